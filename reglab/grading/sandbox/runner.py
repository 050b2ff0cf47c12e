"""Runs inside the sandbox: executes a student's cells and reports what their answers return.

It is given no expected value of an answer that is being judged, and judges nothing, so code that
subverts it gains no marks. It imports nothing from `reglab`, which the sandbox hides.
"""

import ast
import builtins
import codeop
import inspect
import json
import linecache
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import magics
import no_plots

import helpers
import helpers.exercises
from helpers.exercises.answers import is_blank
from helpers.exercises.calls import Outcome, call

LIMITS = {"AS": 2 * 2**30, "FSIZE": 64 * 2**20, "NOFILE": 256, "NPROC": 64, "CORE": 0}
MAX_NUMBERS = 10_000
LONGEST_TEXT = 400


class Session:
    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        self.channel = os.fdopen(os.dup(1), "w", encoding="utf-8")
        self.notebook = ModuleType("__main__")
        self.names = vars(self.notebook)
        self.compile: Any = codeop.Compile()  # It remembers `from __future__` lines.
        self.compile.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.versions: dict[str, list[Any]] = {name: [] for name in job["questions"]}
        self.corrected: dict[str, Any] = {}

    def send(self, **message: Any) -> None:
        print(json.dumps(message), file=self.channel, flush=True)

    def begin(self, step: str) -> str | None:
        """Announce a step, which starts its clock, or say why an earlier attempt at it failed."""
        if step not in self.job["skip"]:
            self.send(step=step)
        return self.job["skip"].get(step)

    def run(self) -> None:
        self.send(step="start")
        self.make_corrections()
        undefined = [self.run_cell(at) for at in range(len(self.job["cells"]))]
        # Students run cells out of order, so what was missing may have come later.
        for at, names in enumerate(undefined):
            if not names.isdisjoint(self.names):
                self.run_cell(at)
        for name in self.versions:
            self.remember(name)
        # A helper may be defined below an answer, but a later `sum = 0` must not reach it.
        later = {name: value for name, value in self.names.items() if name not in vars(builtins)}
        for name, cases in self.job["questions"].items():
            for number, version in enumerate(self.versions[name]):
                failure = self.begin(f"{name} {number}")
                if failure or cases is None:
                    outcome = Outcome("error", text=failure) if failure else version
                    outcomes, borrowed = [outcome] * len(cases or [None]), False
                else:
                    self.names.clear()
                    self.names.update(later | version | self.corrected)
                    outcomes, borrowed = try_function(name, version[name], cases)
                self.send(answer=name, outcomes=list(map(encoded, outcomes)), borrowed=borrowed)
        self.send(done=True)

    def make_corrections(self) -> None:
        cells, names = self.job["corrections"]
        solved = self.job["given"] | {"__name__": "__main__"}
        for source in cells:
            exec(compile(magics.parse(source, "solution")[0], "solution", "exec"), solved)
        self.corrected = {name: solved[name] for name in names}

    def run_cell(self, at: int) -> set[str | None]:
        """Run each statement, whatever became of the last. Returns the names that were missing."""
        source, answer = self.job["cells"][at]
        file = f"cell {at}"
        statements: list[ast.stmt] = []
        missing = set()
        self.names.update(self.job["given"])
        self.send(cell=at)

        def attempt(step: str, action: Callable[[], object], line_number: int = 0) -> None:
            failure = self.begin(step)
            self.names.update(self.corrected)
            try:
                if not failure:
                    action()
            except BaseException as error:
                failure = described(error, linecache.getline(file, line_number))
                if isinstance(error, NameError):
                    missing.add(error.name)
            if failure:
                self.send(cell=at, fault=shortened(failure))

        attempt(f"{at}", lambda: statements.extend(self.parse(source, file)))
        for number, statement in enumerate(statements):
            attempt(f"{at} {number}", partial(self.execute, statement, file), statement.lineno)
        if answer:
            self.remember(answer)
        return missing

    def parse(self, source: str, file: str) -> list[ast.stmt]:
        tree, lines = magics.parse(source, file)
        linecache.cache[file] = len(source), None, [f"{line}\n" for line in lines], file
        return tree.body

    def execute(self, statement: ast.stmt, file: str) -> None:
        result = eval(self.compile(ast.Module([statement], []), file, "exec"), self.names)
        if inspect.iscoroutine(result):
            import asyncio

            asyncio.run(result)

    def remember(self, name: str) -> None:
        """Keep an answer as its own cell left it, since later work may reuse any name."""
        if name not in self.names:
            return
        if self.job["questions"][name] is not None:
            self.versions[name].append(dict(self.names))
        elif not self.begin(f"{name} read"):
            self.versions[name].append(read_value(self.names[name]))


def try_function(name: str, function: Any, cases: list[tuple]) -> tuple[list[Outcome], bool]:
    """The outcomes, and whether the function of the same name in `helpers` was called."""
    borrowed = False

    def watch(frame: FrameType, *_: object) -> None:
        nonlocal borrowed
        if frame.f_code.co_name == name:
            borrowed |= str(frame.f_globals.get("__name__")).startswith("helpers.")

    sys.settrace(watch)
    outcomes = [call(function, case) for case in cases]
    sys.settrace(None)
    return outcomes, borrowed


def described(error: BaseException, statement: str) -> str:
    """The error, and the line of the notebook that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename.startswith("cell ")]
    message, line = str(error), lines[-1] if lines else statement
    if isinstance(error, SyntaxError):
        message, line = error.msg, error.text
    where = f", in the line: {line.strip()}" if line else ""
    return f"{type(error).__name__}: {message}{where}"


def shortened(text: str) -> str:
    """An error's type is at the start of its text, and its line at the end."""
    half = LONGEST_TEXT // 2
    return text if len(text) <= LONGEST_TEXT else f"{text[:half]}…{text[1 - half :]}"


def read_value(value: object) -> Outcome:
    if is_blank(value):
        return Outcome("blank")
    return Outcome("other", text=value) if isinstance(value, str) else call(lambda: value, ())


def encoded(outcome: Outcome) -> list[Any]:
    if outcome.numbers is not None and outcome.numbers.size > MAX_NUMBERS:
        outcome = Outcome("other", text="huge array")
    numbers = None if outcome.numbers is None else outcome.numbers.tolist()
    return [outcome.kind, numbers, shortened(outcome.text), outcome.altered]


def set_limits() -> None:
    """Where the system has them. The marker keeps the time, and watches memory, everywhere."""
    if sys.platform == "linux":
        import resource

        for name, value in LIMITS.items():
            limit = getattr(resource, f"RLIMIT_{name}")
            with suppress(ValueError):  # The limit is lower already.
                resource.setrlimit(limit, (value, value))
                if "SANDBOXED" in os.environ:  # Process 1 is bubblewrap's, and is within reach.
                    resource.prlimit(1, limit, (value, value))


def main() -> None:
    session = Session(pickle.load(sys.stdin.buffer))
    set_limits()
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    for name, content in session.job["files"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    sys.path.append(str(Path.cwd()))
    no_plots.install()
    shell = magics.shell_for(session.names)
    vars(builtins).update(get_ipython=lambda: shell, display=lambda *_, **__: None)
    # The lessons' reference answers are hidden, but a leftover check() must not spoil a cell.
    for module in (helpers, helpers.exercises):
        vars(module)["check"] = lambda *_, **__: helpers.exercises.Result(True, "Not checked.")
    sys.modules["runner"], sys.modules["__main__"] = sys.modules[__name__], session.notebook
    session.run()
    os._exit(0)


if __name__ == "__main__":
    main()

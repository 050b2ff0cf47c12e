"""Runs a cell of a page, after the cells that it needs, with no variables left from before."""

import ast
import builtins
import io
import json
import linecache
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import stand_ins
from dependencies import Names, names_imported, names_in, needed

from helpers.exercises import Result, all_exercises
from helpers.exercises.functions import BEFORE_SEARCHING

MOST_CHARACTERS = 20_000

Say = Callable[[str], object]


class Printed(io.TextIOBase):
    """Passes text on at once, so that a cell which is stopped has shown what it printed."""

    def __init__(self, say: Say) -> None:
        self.say, self.room = say, MOST_CHARACTERS

    def write(self, text: str) -> int:
        if self.room > 0:
            cut = f"\n… Only the first {MOST_CHARACTERS:,} characters are shown.\n"
            self.say(text if len(text) < self.room else text[: self.room] + cut)
            self.room -= len(text)
        return len(text)


def warm_up(show_early_verdict: Say) -> None:
    all_exercises()
    BEFORE_SEARCHING.append(lambda result: show_early_verdict(result._repr_html_()))
    vars(builtins)["input"] = _no_input


def _no_input(*_: object) -> str:
    raise OSError("This page cannot ask for input. Put the value in the code.")


def run(request: str, say: Say) -> str:
    """Runs the last of the request's `cells`. Returns how it ended, as JSON."""
    asked = json.loads(request)
    cells, printed = asked["cells"], Printed(say)
    _save_lessons(asked["saved"])
    variables = fresh_variables(asked["explorers"])
    for place, earlier in enumerate(cells[:-1]):
        _define_functions(earlier["source"], f"earlier cell {place + 1}", variables)
    stand_ins.lacking.clear()
    cell, outcome = cells[-1], dict[str, Any]()
    try:
        for place in needed([*map(_names_of, cells)]):
            cell = cells[place]
            with redirect_stdout(Printed(len)), redirect_stderr(Printed(len)):
                execute(cell["source"], f"earlier cell {place + 1}", variables, checking=False)
        cell = cells[-1]
        with redirect_stdout(printed), redirect_stderr(printed):
            value = execute(cell["source"], "this cell", variables)
            if isinstance(value, Result):
                outcome = {"verdict": value._repr_html_(), "passed": value.passed}
            elif value is not None and not stand_ins.lacking:
                print(repr(value))
    except BaseException as error:
        outcome = {"error": _described(error), "cell": cell["id"]}
    below = {name for later in asked["below"] for name in _names_of(later).set}
    too_late = (_names_of(cells[-1]).read & below) - {*variables, *vars(builtins)}
    return json.dumps(outcome | {"lacking": sorted(stand_ins.lacking), "below": sorted(too_late)})


def fresh_variables(explorers: dict[str, Any]) -> dict[str, Any]:
    """Those of a new `__main__`, which is where `helpers.mine` looks."""
    sys.modules["__main__"] = ModuleType("__main__")
    variables = vars(sys.modules["__main__"])
    variables["__explorers__"] = {at: stand_ins.Explorer(**each) for at, each in explorers.items()}
    return variables


def execute(source: str, file: str, variables: dict[str, Any], checking: bool = True) -> Any:
    """Returns the value of the last line, as a notebook would show it."""
    value = None
    for statement in _statements(source, file):
        value = None
        try:
            if not isinstance(statement, ast.Expr):
                exec(compile(ast.Module([statement], []), file, "exec"), variables)
            elif checking or not ast.unparse(statement).startswith("helpers.check("):
                value = eval(compile(ast.Expression(statement.value), file, "eval"), variables)
        except ImportError as error:
            if not stand_ins.is_lack(error):
                raise
            missing = stand_ins.Missing(stand_ins.library_of(error))
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                missing()
                raise
            variables.update(dict.fromkeys(names_imported(statement), missing))
    return value


def _statements(source: str, file: str) -> list[ast.stmt]:
    """Tracebacks and `helpers.check` can then read the source back, under the name `file`."""
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    return ast.parse(source, file).body


def _define_functions(source: str, file: str, variables: dict[str, Any]) -> None:
    """`helpers.mine` asks for a function by a name that the cell never mentions."""
    with suppress(Exception):
        functions = [s for s in _statements(source, file) if isinstance(s, ast.FunctionDef)]
        exec(compile(ast.Module([*functions], []), file, "exec"), variables)


def _names_of(cell: dict[str, str]) -> Names:
    """A cell that is broken is still needed for what it set before, and will say what is wrong."""
    try:
        return names_in(cell["source"])
    except (SyntaxError, ValueError):
        return names_in(cell["original"])


def _save_lessons(saved: dict[str, list[str]]) -> None:
    """`helpers.mine` reads a student's functions from saved lessons, and notes their dates."""
    wanted = {}
    for name, sources in saved.items():
        cells = [{"source": source, "outputs": []} for source in sources]
        wanted[Path(f"{name}.ipynb")] = json.dumps({"cells": cells})
    for path in {*Path().glob("*.ipynb")} - {*wanted}:
        path.unlink()
    for path, text in wanted.items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


def _described(error: BaseException) -> str:
    """The traceback, with only the lines that are on the page."""
    report = traceback.TracebackException.from_exception(error)
    on_page = ("this cell", "earlier cell")
    report.stack[:] = [frame for frame in report.stack if frame.filename.startswith(on_page)]
    return "".join(report.format(chain=False)).strip()[-MOST_CHARACTERS:]

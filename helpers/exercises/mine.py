"""The functions that a student builds in one lesson, for use in later ones."""

import ast
import io
import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any

from helpers.exercises import all_exercises
from helpers.exercises.calls import is_stub
from helpers.exercises.functions import Function

LESSON_OF = {
    "ridge_loss": 5,
    "ridge_gradient": 6,
    "descent_step": 6,
    "descend": 6,
    "fit_ridge": 7,
    "validation_error": 10,
    "cross_validate": 10,
}
SECONDS = 3.0  # of the processor's time, to try one function


class TooSlow(BaseException):
    """Not an Exception, which the check would catch."""


class Mine:
    """`mine.fit_ridge` is your own `fit_ridge` if it passes its check, and otherwise the course's.

    It is looked for in this notebook, and then in its lesson as saved in this folder. Only that
    file's imports and function definitions are run. Display `mine` to see which are yours.
    """

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in LESSON_OF:
            raise AttributeError(f"helpers.mine has no {name}. It has {', '.join(LESSON_OF)}.")
        return _find(name)[0]

    def __dir__(self) -> list[str]:
        return [*LESSON_OF]

    def __repr__(self) -> str:
        return "\n".join(f"{name:17} {_find(name)[1]}" for name in LESSON_OF)


def _find(name: str) -> tuple[Callable[..., Any], str]:
    here = vars(sys.modules["__main__"])
    functions = tuple(value for value in here.values() if isinstance(value, FunctionType))
    lessons = sorted(Path.cwd().glob(f"{LESSON_OF[name]:02}_*.ipynb"))
    return _choose(name, functions, tuple((path, path.stat().st_mtime_ns) for path in lessons))


@lru_cache(maxsize=32)
def _choose(
    name: str, _functions: tuple, lessons: tuple[tuple[Path, int], ...]
) -> tuple[Callable[..., Any], str]:
    """Its arguments change whenever a function is defined again or a lesson is saved."""
    exercise = all_exercises()[name]
    assert isinstance(exercise, Function)
    why = f"yours is not written and saved yet (lesson {LESSON_OF[name]})"
    with redirect_stdout(io.StringIO()):
        for place, variables in _places(lessons):
            function = variables.get(name)
            if callable(function) and not is_stub(function):
                try:
                    with _time_limit(variables):
                        if exercise.accepts(function):
                            return function, f"yours, from {place}"
                    why = f"yours, in {place}, does not pass its check from here"
                except TooSlow:
                    why = f"yours, in {place}, does not finish"
    return exercise.reference, f"the course's: {why}"


@contextmanager
def _time_limit(variables: dict[str, Any]) -> Iterator[None]:
    """An endless loop left in one lesson must not hang the next. Only its own code is watched."""
    deadline, debugger = time.process_time() + SECONDS, sys.gettrace()

    def watch(frame: FrameType, *_: Any) -> Any:
        if frame.f_globals is not variables:
            return None
        if time.process_time() > deadline:
            raise TooSlow
        return watch

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(debugger)


def _places(lessons: tuple[tuple[Path, int], ...]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "this notebook", vars(sys.modules["__main__"])
    for path, _ in lessons:
        variables = {"np": import_module("numpy"), "helpers": import_module("helpers")}
        for definition in _definitions(path):
            with suppress(Exception):  # whatever needs it will then fail its check
                exec(compile(ast.Module([definition], []), path.name, "exec"), variables)
        yield path.name, variables


def _definitions(path: Path) -> Iterator[ast.stmt]:
    with suppress(OSError, ValueError, KeyError, TypeError):  # not a notebook, or half saved
        for cell in json.loads(path.read_bytes())["cells"]:
            with suppress(SyntaxError):
                body = ast.parse("".join(cell["source"])).body if "outputs" in cell else []
                kinds = ast.FunctionDef | ast.Import | ast.ImportFrom
                yield from (statement for statement in body if isinstance(statement, kinds))


mine = Mine()

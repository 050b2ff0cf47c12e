"""Calls a student's function and records what happened, without judging it."""

import copy
import dis
import linecache
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any

import numpy as np

from helpers.exercises.comparing import to_numbers, type_in_words
from helpers.maths.inputs import Array


@dataclass
class Outcome:
    """`kind` is "numbers", "blank", "none", "other" (`text` is its type) or "error"."""

    kind: str
    numbers: Array | None = None
    text: str = ""
    altered: int | None = None


def is_stub(function: object) -> bool:
    """Whether the body is only a docstring, `...` or `pass`."""
    code = getattr(function, "__code__", None)
    if code is None or _operations(code) != _operations((lambda: None).__code__):
        return False
    steps = dis.get_instructions(code)  # it returns one constant, but which?
    return all(step.argval is None for step in steps if step.opname not in ("RESUME", "NOP"))


def _operations(code: CodeType) -> bytes:
    """To compare with another function's, since their names differ from one Python to the next."""
    return code.co_code[::2].replace(bytes([dis.opmap["NOP"]]), b"")


def call(function: Callable[..., Any], case: tuple) -> Outcome:
    if function is ... or is_stub(function):
        return Outcome("blank")
    arguments = copy.deepcopy(case)
    try:
        with np.errstate(all="ignore"):
            outcome = outcome_of(function(*arguments))
    except NotImplementedError:
        return Outcome("blank")
    except (Exception, SystemExit) as error:
        return Outcome("error", text=f"{type(error).__name__}: {error}{failing_line(error)}")
    changed = (
        position
        for position, (before, after) in enumerate(zip(case, arguments))
        if has_changed(before, after)
    )
    return replace(outcome, altered=next(changed, None))


def has_changed(before: object, after: Any) -> bool:
    if isinstance(before, list) and any(isinstance(item, np.ndarray) for item in before):
        return len(before) != len(after) or any(map(has_changed, before, after))
    return isinstance(before, np.ndarray | list) and not np.array_equal(before, after)


def outcome_of(value: object) -> Outcome:
    if value is ... or value is None:
        return Outcome("none" if value is None else "blank")
    numbers = to_numbers(value)
    if numbers is None:
        return Outcome("other", text=type_in_words(value))
    return Outcome("numbers", numbers)


def failing_line(error: BaseException) -> str:
    """The line of the student's own function, which is the frame below `call`."""
    frames = [*traceback.walk_tb(error.__traceback__)][1:2]
    lines = (linecache.getline(frame.f_code.co_filename, at).strip() for frame, at in frames)
    return "".join(f", in the line: {line}" for line in lines if line)


def borrowed_variables(function: object) -> list[str]:
    """Numbers and arrays that the function reads from the notebook instead of its arguments."""
    code, notebook = getattr(function, "__code__", None), getattr(function, "__globals__", {})
    steps = dis.get_instructions(code) if code else ()
    names = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    return sorted(
        name for name in names if isinstance(notebook.get(name), np.ndarray | int | float)
    )

"""Exercises answered with a value, a slider setting or a letter."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers.exercises.comparing import (
    agree,
    fault_of_form,
    in_words,
    slack_near_zero,
    to_numbers,
    type_in_words,
)
from helpers.exercises.result import NOT_ATTEMPTED, Result, correct, slipped
from helpers.maths.inputs import Array

# How closely two ways of computing one number agree, relative to its size.
SAME_ARITHMETIC = 1e-8


def evaluated(value: Any) -> Any:
    return value() if callable(value) else value


def is_blank(answer: object) -> bool:
    if isinstance(answer, list | tuple):
        return any(item is ... for item in answer)
    return answer is ... or answer is None


def read_numbers(answer: object, shape: tuple[int, ...]) -> Array | Result:
    """The answer's numbers, or the reason why it cannot be compared with anything."""
    if is_blank(answer):
        return NOT_ATTEMPTED
    numbers = to_numbers(answer)
    if numbers is None:
        quoted = isinstance(answer, str)
        advice = "without quotation marks" if quoted else f"not a {type_in_words(answer)}"
        return Result(False, f"Your answer should be {in_words(shape)}, {advice}.")
    if shape == () and isinstance(answer, tuple) and len(answer) > 1:
        return slipped("To Python a comma separates numbers. Write 12500 or 0.75, with no comma.")
    if numbers.squeeze().shape == shape:
        numbers = numbers.squeeze()
    fault = fault_of_form(numbers, shape)
    return Result(False, f"Your answer is {fault}") if fault else numbers


def to_figures(numbers: np.ndarray, figures: int) -> Array:
    return np.reshape([float(f"{value:.{figures}g}") for value in numbers.flat], numbers.shape)


def is_slip(got: Array | None, slip: Array | None, tolerance: float, slack: float) -> bool:
    """A whole number may be a guess or another sum, so being near a slip is not enough."""
    if got is None or slip is None or not agree(got, slip, tolerance, slack):
        return False
    is_whole = (got % 1 == 0).all()
    return not is_whole or any((got == to_figures(slip, k)).all() for k in range(3, 13))


@dataclass
class Value:
    """Compute a number or an array. `tolerance` is relative, and integers must be exact.

    In a homework, `parts` names the entries of a list, each of which then earns its share.
    """

    name: str
    expected: Any
    slips: Mapping[str, Any] = field(default_factory=dict)
    why: str = ""
    tolerance: float = 0.005
    parts: Sequence[str] = ()

    def check(self, answer: object) -> Result:
        expected = np.asarray(evaluated(self.expected))
        tolerance = 0 if expected.dtype.kind in "iu" else self.tolerance
        numbers = read_numbers(answer, expected.shape)
        got = to_numbers(answer) if isinstance(numbers, Result) else numbers
        slack = slack_near_zero(1e-9, expected)
        is_near = agree(got, expected, tolerance, slack)
        # On some data a slip comes within the tolerance. Unrounded, its digits give it away.
        if is_near and agree(got, expected, SAME_ARITHMETIC, slack):
            return correct(self.why)
        slips = [(to_numbers(wrong), message) for wrong, message in self.wrong_answers()]
        for allowance in (SAME_ARITHMETIC,) if is_near else (SAME_ARITHMETIC, tolerance):
            for wrong, message in slips:
                if is_slip(got, wrong, allowance, slack):
                    return slipped(message)
        if is_near:
            return correct(self.why)
        if isinstance(numbers, Result):
            return numbers
        if tolerance and agree(got, to_figures(expected, 2), SAME_ARITHMETIC, 0):
            return slipped("That is right to two digits. Give at least three.")
        if agree(got, expected, 6 * tolerance, slack):
            return Result(False, "That is close. Check each step, and keep more digits.")
        right = np.isclose(numbers, expected, tolerance, slack)
        if right.ndim == 1 and right.any():
            places = ", ".join(str(place + 1) for place in np.flatnonzero(~right))
            return Result(False, f"Partly right. Counting from 1, look again at entry {places}.")
        return Result(False, "That is not the value. Work through it again, one step at a time.")

    def wrong_answers(self) -> list[tuple[Any, str]]:
        return [(evaluated(wrong), message) for message, wrong in self.slips.items()]


@dataclass
class Setting:
    """Find slider values. Each slip is a test that is true of a wrong answer, and an example."""

    name: str
    slips: Mapping[str, tuple[Callable[..., Any], Any]]
    why: str = ""

    def check(self, answer: object) -> Result:
        numbers = read_numbers(answer, np.shape(self.wrong_answers()[0][0]))
        if isinstance(numbers, Result):
            return numbers
        for message, (is_wrong, _) in self.slips.items():
            try:
                if is_wrong(*numbers.ravel().tolist()):
                    return slipped(message)
            except (ValueError, ArithmeticError) as error:
                return Result(False, f"That is not a possible setting: {error}")
        return correct(self.why)

    def wrong_answers(self) -> list[tuple[Any, str]]:
        return [(evaluated(example), message) for message, (_, example) in self.slips.items()]


def between(name: str, low: Any, high: Any, too_low: str, too_high: str, why: str = "") -> Setting:
    """Find one slider value from `low` to `high`."""
    slips = {
        too_low: (lambda value: value < evaluated(low), lambda: evaluated(low) - 1),
        too_high: (lambda value: value > evaluated(high), lambda: evaluated(high) + 1),
    }
    return Setting(name, slips, why)


@dataclass
class Choice:
    """Choose between explanations. `slips` gives each wrong letter its message."""

    name: str
    right: str
    slips: Mapping[str, str]
    why: str = ""

    def check(self, answer: object) -> Result:
        if is_blank(answer):
            return NOT_ATTEMPTED
        chosen = str(answer).strip("(). ").casefold()
        if chosen == self.right.casefold():
            return correct(self.why)
        for letter, message in self.slips.items():
            if chosen == letter.casefold():
                return slipped(message)
        options = ", ".join(f'"{letter}"' for letter in sorted([self.right, *self.slips]))
        return Result(False, f"Answer with one of {options}.")

    def wrong_answers(self) -> list[tuple[Any, str]]:
        return list(self.slips.items())

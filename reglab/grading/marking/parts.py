"""Part marks, for an answer whose exercise names its `parts`."""

from dataclasses import replace

from helpers.exercises.answers import Value, evaluated
from helpers.exercises.calls import Outcome
from helpers.exercises.functions import Function
from helpers.exercises.result import Exercise


def right_parts(exercise: Exercise, outcomes: list[Outcome]) -> dict[str, bool]:
    """Empty unless the exercise has parts, and the answer has a number for each."""
    parts = getattr(exercise, "parts", ())
    if any(o.numbers is None or o.numbers.shape != (len(parts),) for o in outcomes):
        return {}
    return {part: is_right(exercise, outcomes, at) for at, part in enumerate(parts)}


def is_right(exercise: Exercise, outcomes: list[Outcome], at: int) -> bool:
    numbers = [outcome.numbers[at, ...] for outcome in outcomes if outcome.numbers is not None]
    if isinstance(exercise, Function):
        alone = Function("", lambda *case: exercise.reference(*case)[at], exercise.cases)
        return not alone.first_failure([Outcome("numbers", each) for each in numbers])
    assert isinstance(exercise, Value)
    part = replace(exercise, expected=evaluated(exercise.expected)[at], slips={})
    return part.check(numbers[0]).passed


def share_earned(parts: dict[str, bool]) -> float:
    """For an answer that is wrong as a whole, so never all."""
    return min(sum(parts.values()), len(parts) - 1) / len(parts) if parts else 0


def sentences(parts: dict[str, bool]) -> tuple[str, str]:
    """Which parts are right, and which are wrong. Both are empty unless there are some of each."""
    right, wrong = ([f"“{p}”" for p in parts if parts[p] is side] for side in (True, False))
    if not (right and wrong):
        return "", ""
    return f"You have the marks for {' and '.join(right)}.", f"Look again at {' and '.join(wrong)}."

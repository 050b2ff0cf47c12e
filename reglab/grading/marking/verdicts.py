"""Turns what one answer returned into a mark."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from helpers.exercises.answers import Value
from helpers.exercises.calls import Outcome
from helpers.exercises.functions import Function
from helpers.exercises.result import Exercise, Result
from reglab.grading.marking.parts import right_parts, sentences, share_earned
from reglab.grading.questions import Question
from reglab.grading.sandbox.execution import Stop, Version, type_of
from reglab.grading.status import Hold, Status
from reglab.grading.stored import digest

STOPPED: dict[str, tuple[str, str]] = {
    Stop.TOO_SLOW: ("ran past the time limit", "Look for a loop that never ends."),
    Stop.CRASHED: ("crashed Python", "Restart the kernel and run all the cells to find where."),
    Stop.OUT_OF_MEMORY: ("ran out of memory", "Check the shapes of your arrays."),
}


@dataclass
class Mark:
    """With a `hold` it has no score, and waits for a person.

    `mistakes`, `example` and `remark` are for the student, and `note` for the instructor. `seen`
    is a digest of all that a marker sees, to which a mark by hand belongs.
    """

    score: float | None
    mistakes: list[str] = field(default_factory=list)
    example: list[str] = field(default_factory=list)
    attempted: bool = True
    hold: Hold | None = None
    note: str = ""
    seen: str = ""
    remark: str = ""

    @classmethod
    def restored(cls, fields: dict[str, Any]) -> "Mark":
        return replace(cls(**fields), hold=Hold.restored(fields["hold"]))

    @property
    def status(self) -> Status:
        return self.hold.status if self.hold else Status.GRADED

    @property
    def is_wrong(self) -> bool:
        """Wholly or in part."""
        return self.attempted and bool(self.mistakes)

    def held(self, hold: Hold) -> "Mark":
        """What the check found stays, to help the marker."""
        note = "The automatic check finds it correct." if self.score and not self.is_wrong else ""
        return replace(self, score=None, hold=hold, note=note)


def held(status: Status, reason: str = "") -> Mark:
    return Mark(None, hold=Hold(status, reason))


def digest_of_view(work: str, points: float, score: float | None, status: Status) -> str:
    return digest(work, float(points), None if score is None else float(score), status.value)


def errors_of(versions: list[Version]) -> list[str]:
    return [o.text for version in versions for o in version.outcomes if o.kind == "error"]


def judge(
    question: Question, exercise: Exercise, versions: list[Version], faults: list[str]
) -> Mark:
    """`faults` are the errors that the answer's own cells raised."""
    results = [(verdict(exercise, version.outcomes), version) for version in versions]
    if any(result.passed and not version.borrowed for result, version in results):
        return Mark(question.points)
    if any(version.borrowed for version in versions):
        return held(Status.USES_HELPERS, f"calls helpers.{question.name}")
    attempts = [(result, version) for result, version in results if result.attempted]
    # A function that ran speaks for itself. A value may have been left half made.
    relevant = [] if attempts and isinstance(exercise, Function) else faults
    for error in errors_of(versions) + relevant:
        if error_type := STOPPED.get(type_of(error)):
            note, advice = error_type
            return Mark(0, [f"Your code {note}. {advice}"], note=note)
    kinds = {outcome.kind for version in versions for outcome in version.outcomes}
    if isinstance(exercise, Value) and "other" in kinds:
        return held(Status.NEEDS_MARKING, "is not a number or a list of numbers")
    raised = [f"Your cell raised {fault}" for fault in relevant[:1]]
    if not attempts:
        return Mark(0, raised, attempted=bool(raised))
    result, version = attempts[0]
    parts = right_parts(exercise, version.outcomes)
    right, wrong = sentences(parts)
    mark = Mark(round(question.points * share_earned(parts), 2), remark=right)
    if not isinstance(exercise, Function):
        return replace(mark, mistakes=list(result.slips or raised or [wrong or result.message]))
    failure = smallest_failure(exercise, version.outcomes)
    is_explained = result.slips and not errors_of([version])  # an error is always quoted
    mistakes = [*([] if is_explained else failure[:1]), *result.slips]
    return replace(mark, mistakes=mistakes, example=failure[1:])


def verdict(exercise: Exercise, outcomes: list[Outcome]) -> Result:
    if isinstance(exercise, Function):
        arguments = range(len(exercise.cases[0]))
        return exercise.judge(
            [o if o.altered in arguments else replace(o, altered=None) for o in outcomes]
        )
    (outcome,) = outcomes
    if outcome.kind == "numbers":
        return exercise.check(outcome.numbers)
    return exercise.check(... if outcome.kind == "blank" else outcome.text)


def smallest_failure(exercise: Function, outcomes: list[Outcome]) -> list[str]:
    """What is wrong on the smallest case that fails, and then that case."""

    def size(pair: tuple[tuple, Outcome]) -> int:
        return sum(np.asarray(argument, dtype=object).size for argument in pair[0])

    cases, in_order = zip(*sorted(zip(exercise.cases, outcomes), key=size))
    return replace(exercise, cases=cases).first_failure(in_order)

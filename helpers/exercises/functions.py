"""Exercises answered with a function, which is known by its results on a few cases."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import combinations
from typing import Any

import numpy as np

from helpers.exercises import general
from helpers.exercises.calls import Outcome, borrowed_variables, call
from helpers.exercises.comparing import (
    agree,
    fault_of_form,
    in_words,
    largest,
    show,
    slack_near_zero,
    to_numbers,
)
from helpers.exercises.repairs import Messages, slips_in_function
from helpers.exercises.result import NOT_ATTEMPTED, Result, correct, slipped
from helpers.maths.inputs import Array

MOST_SLIPS_AT_ONCE = 3
# Examples are printed rounded, which leads students to round what they return.
FORGIVEN_DECIMALS = range(3, 7)
MOST_LOST_BY_ROUNDING = 0.01  # as a share of the largest expected value
COPY = "Work on a copy: -=, *= and assigning to an entry all alter an array in place."
# The search for a slip's cause can take seconds. These are told the verdict first.
BEFORE_SEARCHING: list[Callable[[Result], object]] = []


@dataclass
class Function:
    """Write a function. A slip is a wrong function, or keywords that make the reference wrong.

    `given` is the faulty function of a find-the-bug exercise. `remarks` are for a right answer that
    uses one of these names. `parts` are as for a `Value`.
    """

    name: str
    reference: Callable[..., Any]
    cases: Sequence[tuple]
    slips: Mapping[str, Callable[..., Any] | dict[str, Any]] = field(default_factory=dict)
    why: str = ""
    given: Callable[..., Any] | None = None
    remarks: Mapping[str, str] = field(default_factory=dict)
    parts: Sequence[str] = ()

    @cached_property
    def expected(self) -> list[Array]:
        results = [to_numbers(self.reference(*case)) for case in self.cases]
        numbers = [result for result in results if result is not None]
        if len(numbers) < len(results):
            raise ValueError(
                f"The reference for {self.name} must return a number or a rectangular array."
            )
        return numbers

    @cached_property
    def slack(self) -> float:
        return slack_near_zero(1e-7, *self.expected)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def check(self, answer: Any) -> Result:
        if answer is not ... and not callable(answer):
            return Result(False, f"Pass the function without calling it: check({self.name}).")
        outcomes = self.outcomes_of(answer)
        if self.given and self.are_alike(outcomes, self.outcomes_of(self.given)):
            return Result(False, "The bug is still there.", attempted=False)
        result = self.judge(outcomes)
        if result.passed:
            used = getattr(getattr(answer, "__code__", None), "co_names", ())
            remarks = (remark for name, remark in self.remarks.items() if name in used)
            return replace(result, message=" ".join([result.message, *remarks]))
        if result.slips or not result.attempted:
            return result
        found = self.slips_in_code(answer, outcomes)
        return slipped(*found, details=self.first_failure(outcomes)) if found else result

    def outcomes_of(self, function: Callable[..., Any]) -> list[Outcome]:
        return [call(function, case) for case in self.cases]

    def accepts(self, function: Callable[..., Any]) -> bool:
        outcomes = self.outcomes_of(function)
        return not self.first_failure(outcomes) and all(o.altered is None for o in outcomes)

    def slips_in_code(self, answer: Callable[..., Any], outcomes: list[Outcome]) -> Messages:
        """What the results alone do not show."""
        if all(outcome.kind == "none" for outcome in outcomes):
            return ("No return statement gives back the result. Printing it is not enough.",)
        if borrowed := borrowed_variables(answer):
            return (
                f"Your function takes {', '.join(borrowed)} from the notebook, not its inputs.",
            )
        altered = [self.parameters[o.altered] for o in outcomes if o.altered is not None]
        changes = tuple(
            f"Your function changes the caller's {name}. {COPY}" for name in altered[:1]
        )
        found = slips_in_function(answer, self.cases[0], self.quick_verdict)
        return found or changes or general.meaning_of_error(outcomes, general.VAGUER_ERRORS)

    def quick_verdict(self, function: Callable[..., Any]) -> Messages | None:
        """() if it is right, its slips if they are known, and otherwise None."""
        known = self.fingerprints.get(self.fingerprint_of(function), [])
        outcomes = self.outcomes_of(function) if known else []
        return next((slips for slips, theirs in known if self.are_alike(outcomes, theirs)), None)

    @cached_property
    def fingerprints(self) -> dict[str, list[tuple[Messages, list[Outcome]]]]:
        """The reference and each slip alone, by their fingerprints."""
        found: dict[str, list[tuple[Messages, list[Outcome]]]] = {}
        singles = [((message,), wrong) for wrong, message in self.wrong_answers()]
        for slips, function in [((), self.reference), *singles]:
            alike = found.setdefault(self.fingerprint_of(function), [])
            alike.append((slips, self.outcomes_of(function)))
        return found

    def fingerprint_of(self, function: Callable[..., Any]) -> str:
        """Its result on the second case. The first is small, and tells little apart."""
        numbers = call(function, self.cases[:2][-1]).numbers
        return "" if numbers is None else " ".join(f"{value:z.4g}" for value in numbers.flat)

    def are_alike(self, ours: Sequence[Outcome], theirs: Sequence[Outcome]) -> bool:
        return all(self.same(one, other.numbers) for one, other in zip(ours, theirs))

    def judge(self, outcomes: Sequence[Outcome]) -> Result:
        """The verdict on one outcome a case. The lines after the first show a failing case."""
        if all(outcome.kind == "blank" for outcome in outcomes):
            return NOT_ATTEMPTED
        if failure := self.first_failure(outcomes):
            for tell in BEFORE_SEARCHING:
                tell(Result(False, failure[0]))
            if messages := self.recognise(outcomes):
                return slipped(*messages)
            if message := general.nearly_right(outcomes, self.expected):
                return slipped(message, details=failure)
            if messages := general.meaning_of_error(outcomes, general.ERRORS):
                return slipped(*messages, details=failure)
            return Result(False, "\n".join(failure))
        for outcome in outcomes:
            if outcome.altered is not None:
                name = self.parameters[outcome.altered]
                return slipped(
                    f"The values are right, but your function changes the caller's {name}. {COPY}"
                )
        return correct(self.why)

    def first_failure(self, outcomes: Sequence[Outcome]) -> list[str]:
        """What is wrong on the first case that fails, and then that case. Empty if none does."""
        roundings = (r for r in self.roundings() if all(map(self.same, outcomes, r)))
        wanted = next(roundings, self.expected)
        for case, outcome, expected in zip(self.cases, outcomes, wanted, strict=True):
            if not self.same(outcome, expected):
                lines = [describe(outcome, expected)]
                lines += [f"{name} = {show(value)}" for name, value in zip(self.parameters, case)]
                if outcome.numbers is not None:
                    lines += [f"expected: {show(expected)}", f"returned: {show(outcome.numbers)}"]
                return lines
        return []

    def same(self, outcome: Outcome, expected: Array | None) -> bool:
        return agree(outcome.numbers, expected, relative=1e-5, absolute=self.slack)

    def roundings(self) -> Iterator[list[Array]]:
        """The expected results, rounded in each way that leaves them recognisable."""
        for decimals in FORGIVEN_DECIMALS:
            rounded = [np.round(exact, decimals) for exact in self.expected]
            lost = largest(*(after - exact for after, exact in zip(rounded, self.expected)))
            if lost <= MOST_LOST_BY_ROUNDING * largest(*self.expected):
                yield rounded

    def recognise(self, outcomes: Sequence[Outcome]) -> tuple[str, ...]:
        for messages, wrong in self.variants():
            pairs = zip(self.cases, outcomes)
            if all(self.same(outcome, call(wrong, case).numbers) for case, outcome in pairs):
                return messages
        return ()

    def variants(self) -> Iterator[tuple[tuple[str, ...], Callable[..., Any]]]:
        """Every slip alone, other courses' conventions, and then keyword slips made together."""
        for wrong, message in self.wrong_answers():
            yield (message,), wrong
        for wrong in general.other_conventions(self.reference, self.parameters):
            yield (general.CONVENTION,), wrong
        changes = {text: slip for text, slip in self.slips.items() if isinstance(slip, dict)}
        for count in range(2, MOST_SLIPS_AT_ONCE + 1):
            for messages in combinations(changes, count):
                keywords = [item for message in messages for item in changes[message].items()]
                if len(dict(keywords)) == len(keywords):
                    yield messages, partial(self.reference, **dict(keywords))

    def wrong_answers(self) -> list[tuple[Any, str]]:
        return [
            (partial(self.reference, **slip) if isinstance(slip, dict) else slip, message)
            for message, slip in self.slips.items()
        ]


def describe(outcome: Outcome, expected: Array) -> str:
    if outcome.kind == "error":
        return f"Your function raised {' '.join(outcome.text.split())}"
    if outcome.kind == "other":
        return f"Your function returned a {outcome.text}, not {in_words(expected.shape)}."
    if outcome.numbers is None:
        return "Your function returned None. Is a return statement missing?"
    fault = fault_of_form(outcome.numbers, expected.shape)
    return f"Your result is {fault}" if fault else "Your function gives a wrong value."

"""A zero needs evidence. Looks for any sign that an answer failed only because it is run here."""

import re
from dataclasses import dataclass

from helpers.exercises.answers import Value
from helpers.exercises.functions import Function
from helpers.exercises.result import Exercise
from reglab.grading.marking.answers import answer_cells, with_dependencies
from reglab.grading.marking.names import names_in
from reglab.grading.marking.repair import Placed
from reglab.grading.marking.verdicts import STOPPED, errors_of
from reglab.grading.questions import Question
from reglab.grading.sandbox.execution import Report, Stop, type_of
from reglab.grading.status import Hold, Status

# What is raised for want of a library, a file, or a name that another version of a library has.
MISSING_HERE = re.compile(
    r"(ModuleNotFound|Import|FileNotFound|Permission)Error"
    r"|AttributeError: (module '|`.*` was removed)"
    # WebAssembly has no threads, and its indices have 32 bits.
    r"|RuntimeError: can't start new thread|(Overflow|Type)Error: .*(int32|C long)"
)
PRINTED_NUMBER = re.compile(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?")


@dataclass
class Trial:
    """The cells that were run here, and what came of it."""

    running: list[Placed]
    report: Report
    is_from_newer_python: bool

    def __post_init__(self) -> None:
        self._faults = {id(i): self.report.faults.get(at, []) for at, i in enumerate(self.running)}

    def faults(self, cells: list[Placed]) -> list[str]:
        return [fault for item in cells for fault in self._faults.get(id(item), [])]

    def doubt(self, question: Question, exercise: Exercise, placed: list[Placed]) -> Hold | None:
        """For an answer that was attempted, and is wrong here."""
        versions = self.report.answers.get(question.name, [])
        raised = errors_of(versions)
        if Stop.STALLED in raised + self.faults(self.running):
            return Hold(Status.CANNOT_RUN, "was stopped while the processor was not working on it")
        answer = answer_cells(question, placed)
        suspects, errors = with_dependencies(answer, placed), list(raised)
        has_run = any(o.kind != "blank" for version in versions for o in version.outcomes)
        if not (isinstance(exercise, Function) and has_run):
            errors += self.faults(suspects)
        callers = [i for i in placed if raised and question.name in needed_by(i)]
        suspects += callers
        saved_errors = {item.cell.saved.error for item in suspects} - {""}
        if "NameError" in set(map(type_of, errors)) - saved_errors:
            # Any cell that failed may be the one that was to define the name.
            suspects, errors = self.running, errors + self.faults(self.running)
        for error in errors:
            if type_of(error) not in saved_errors and self.is_missing_here(error):
                return Hold(Status.CANNOT_RUN, f"needs something that is missing here ({error})")
        for item in suspects if errors else []:
            if self.went_differently(item):
                return ran_for_them(self.faults([item])[0])
        if raised and not saved_errors and any(item.cell.saved.was_run for item in answer):
            # A function that works here on the student's own example has a fault of its own.
            works_here = any(map(self.ran_cleanly_in_both_places, callers))
            if type_of(raised[0]) in STOPPED or not works_here:
                return ran_for_them(raised[0])
        if isinstance(exercise, Value) and was_printed_right(question, exercise, placed):
            return Hold(Status.CANNOT_RUN, "is wrong here, but right in their saved output")
        return None

    def is_missing_here(self, error: str) -> bool:
        is_new_syntax = self.is_from_newer_python and type_of(error) == "SyntaxError"
        return is_new_syntax or bool(MISSING_HERE.match(error))

    def ran_cleanly_in_both_places(self, item: Placed) -> bool:
        return item.cell.saved.ran_cleanly and self._faults.get(id(item)) == []

    def went_differently(self, item: Placed) -> bool:
        faults, saved = self.faults([item]), item.cell.saved
        if not (faults and saved.was_run):
            return False
        if saved.error == "KeyboardInterrupt":
            return type_of(faults[0]) not in STOPPED
        return type_of(faults[0]) != saved.error


def needed_by(item: Placed) -> frozenset[str]:
    return names_in(item.cell.source).needed if item.cell.is_code else frozenset()


def ran_for_them(error: str) -> Hold:
    if stopped := STOPPED.get(type_of(error)):
        return Hold(Status.TIMED_OUT, f"{stopped[0]} here, but ran for the student")
    return Hold(Status.CANNOT_RUN, f"ran for the student, but fails here ({error})")


def was_printed_right(question: Question, exercise: Value, placed: list[Placed]) -> bool:
    example = next(item for item in placed if item.origin == question.grade_cell)
    numbers = list(map(float, PRINTED_NUMBER.findall(example.cell.saved.printed)))
    return bool(numbers) and exercise.check(numbers).passed

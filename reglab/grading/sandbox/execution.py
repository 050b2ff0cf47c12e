"""Drives the runner, starts it again past any step that hangs or kills it, and reads its report."""

import json
import pickle
import re
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
import psutil

from helpers.exercises.calls import Outcome
from reglab.grading.notebook import BASE64
from reglab.grading.sandbox.launcher import PAGES, RUNNER, Launcher
from reglab.grading.sandbox.listening import START_SECONDS, Clock, TooSlow, lines
from reglab.grading.text import printable

MAX_ATTEMPTS = 12
MAX_REPORT_BYTES = 8 * 2**20
MAX_PAGES_BYTES = 40 * 2**20
LONGEST_ERROR = 400
SIGKILL = 9
# The clock on the wall is the backstop for code that sleeps. These are its multiples of the limit.
STEP_PATIENCE, STUDENT_PATIENCE = 6, 60


class Stop(StrEnum):
    """What ended a step that did not end by itself. Each stands where an error's type would."""

    TOO_SLOW = "TooSlow"
    CRASHED = "Crashed"
    OUT_OF_MEMORY = "MemoryError"
    # By the clock on the wall, or killed from outside: this says nothing of the student's code.
    STALLED = "Stalled"


def type_of(error: str) -> str:
    return error.partition(":")[0]


@dataclass
class Version:
    """One definition of an answer. A notebook may hold one in its cell and another at its end."""

    outcomes: list[Outcome]
    borrowed: bool


@dataclass
class Report:
    """`faults` has each cell's errors, as "Type: message, in the line: code"."""

    answers: dict[str, list[Version]] = field(default_factory=dict)
    faults: dict[int, list[str]] = field(default_factory=dict)
    step: str | None = None
    stop: Stop | None = Stop.CRASHED

    def add(self, message: Any, questions: dict[str, Any]) -> None:
        """The student's code may have written the message, so all of it is checked."""
        if "step" in message:
            self.step = str(message["step"])
        elif "fault" in message:
            self.faults.setdefault(int(message["cell"]), []).append(one_line(message["fault"]))
        elif "cell" in message:
            self.faults[int(message["cell"])] = []  # It may be running for the second time.
        elif "answer" in message:
            outcomes = [read_outcome(*fields) for fields in message["outcomes"]]
            versions = self.answers.setdefault(message["answer"], [])
            if len(outcomes) != len(questions[message["answer"]] or [None]) or len(versions) == 3:
                raise ValueError("The runner would not have sent this.")
            versions.append(Version(outcomes, bool(message["borrowed"])))
        elif message["done"]:
            self.stop = None


class Corrections(NamedTuple):
    """Cells to run apart, and the names from them that replace the student's own."""

    cells: list[str]
    names: list[str]


@dataclass
class Executor:
    """`files` are put in the folder where the cells run."""

    launcher: Launcher
    seconds: float
    files: dict[str, bytes] = field(default_factory=dict)
    cancelled: threading.Event = field(default_factory=threading.Event)

    def run(
        self,
        cells: list[tuple[str, str]],
        questions: dict[str, Any],
        corrections: Corrections | None = None,
        **given: str,
    ) -> Report | None:
        """None if it never got through.

        A cell is its code and the name of the answer it holds. A question is its cases, if any.
        The variables in `given` are set before every cell.
        """
        skip: dict[str, str] = {}
        job: dict[str, Any] = {"cells": cells, "questions": questions, "given": given}
        job |= {"skip": skip, "files": self.files, "corrections": tuple(corrections or ([], []))}
        clock = Clock(START_SECONDS + STUDENT_PATIENCE * self.seconds)
        for _ in range(MAX_ATTEMPTS):
            report = self.attempt(job, clock)
            if report.stop is None:
                return report
            if clock.has_run_out():
                break
            skip[str(report.step)] = report.stop.value
        return None

    def attempt(self, job: dict[str, Any], clock: Clock) -> Report:
        report, seconds = Report(), self.seconds * self.launcher.slowness
        patience = STEP_PATIENCE * seconds
        with (
            tempfile.TemporaryFile() as errors,
            self.launcher.start(RUNNER, pickle.dumps(job), errors) as process,
        ):
            try:
                said = lines(process, clock, seconds, patience, MAX_REPORT_BYTES, self.cancelled)
                for line in said:
                    report.add(json.loads(line), job["questions"])
                    if report.stop is None:
                        return report
                report.stop = stop_of(process.wait(patience))
            except TooSlow:
                report.stop = Stop.TOO_SLOW
            except MemoryError:
                report.stop = Stop.OUT_OF_MEMORY
            except (TimeoutError, psutil.TimeoutExpired):
                report.stop = Stop.STALLED
            except (ValueError, TypeError, LookupError, RecursionError, OverflowError):
                report.stop = Stop.CRASHED
            if report.step is None:
                raise self.launcher.failure(errors)
        return report

    def pages(self, data: bytes, suffix: str, most: int) -> tuple[list[str], bool]:
        """A photograph or PDF as pictures for a web page, and whether that is all of it."""
        found: list[str] = []
        job, clock = pickle.dumps((data, suffix, most + 1)), Clock(2 * START_SECONDS)
        with (
            tempfile.TemporaryFile() as errors,
            self.launcher.start(PAGES, job, errors) as process,
            suppress(TimeoutError, ValueError, TooSlow, MemoryError),
        ):
            limits = START_SECONDS, START_SECONDS, MAX_PAGES_BYTES
            for line in lines(process, clock, *limits, self.cancelled):
                if line == b"done":
                    return found[:most], len(found) <= most
                if BASE64.fullmatch(page := line.decode("ascii")):
                    found.append(f"data:image/jpeg;base64,{page}")
        return found[:most], False


def stop_of(exit_status: int) -> Stop:
    """Bubblewrap reports a signal as 128 plus its number, and Python as its negative."""
    return Stop.STALLED if exit_status in (-SIGKILL, 128 + SIGKILL) else Stop.CRASHED


def read_outcome(kind: str, numbers: Any, text: str, altered: object) -> Outcome:
    if kind == "numbers":
        position = altered if isinstance(altered, int) else None
        return Outcome(kind, np.array(numbers, dtype=float), altered=position)
    if kind == "error":
        return Outcome(kind, text=one_line(text))
    if kind not in ("blank", "none", "other"):
        raise ValueError(kind)
    return Outcome(kind, text=re.sub(r"[^\w ]", "", text)[:30])


def one_line(error: object) -> str:
    return printable(" ".join(str(error)[:LONGEST_ERROR].split()))

"""What the instructor is told of a run: what changed, what to do, and how the class did."""

import shlex
import subprocess
import sys
from collections import Counter

from reglab.grading.course import Course
from reglab.grading.homework import Homework
from reglab.grading.marking.likeness import Pair
from reglab.grading.records.standing import Standing
from reglab.grading.status import Status

MOST_PAIRS = 30
BY_HAND = "Mark it in the Formgrader."
ANOTHER_FILE = "Get the notebook, and pass it to `reglab grade` as {key}.ipynb."
WHAT_TO_DO = {
    Status.NEEDS_MARKING: BY_HAND,
    Status.WRONG_ID: BY_HAND,
    Status.COPIED: BY_HAND,
    Status.USES_HELPERS: BY_HAND,
    Status.QUESTION_CHANGED: BY_HAND,
    Status.CANNOT_RUN: "Mark it in the Formgrader, or run again. Libraries need bubblewrap.",
    Status.TIMED_OUT: "Mark it in the Formgrader, or run again with a longer --time-limit.",
    Status.UNREADABLE: ANOTHER_FILE,
    Status.TOO_LARGE: ANOTHER_FILE,
    Status.NO_NOTEBOOK: ANOTHER_FILE,
    Status.WRONG_HOMEWORK: ANOTHER_FILE,
    Status.SEVERAL_FILES: "Choose one: {settle}",
    Status.SEVERAL_IDS: "Say whose each is: {settle}",
    Status.SAME_ID: "Say which: {settle} --belongs-to STUDENT, or --separate",
    Status.UNKNOWN_STUDENT: "Say whose it is: {settle} --belongs-to STUDENT",
    Status.ERROR: "Run again.",
}


def section(title: str, lines: list[str]) -> list[str]:
    return ["", title, *(f"  {line}" for line in lines)] if lines else []


def settle_command(course: Course, homework: str, student: str) -> str:
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["reglab", "settle", homework, student, "--course", str(course.root)])


def to_do(course: Course, homework: Homework, standings: list[Standing]) -> list[str]:
    held, noted = [], []
    for standing in standings:
        student = standing.student
        line = f"{student.name} ({standing.status}): {'; '.join(standing.flags)}."
        if standing.is_held:
            settle = settle_command(course, homework.name, student.key)
            held.append(
                f"{line} {WHAT_TO_DO[standing.status].format(key=student.key, settle=settle)}"
            )
        elif standing.flags:
            noted.append(line)
    return section("Held, and what to do", held) + section("Worth a look", noted)


def alike(pairs: list[Pair]) -> list[str]:
    lines = [f"{pair.one} and {pair.other}: {pair.evidence}" for pair in pairs[:MOST_PAIRS]]
    if len(pairs) > MOST_PAIRS:
        lines.append(f"and {len(pairs) - MOST_PAIRS} more pairs, which are less alike")
    return section("Alike beyond chance, for you to look at. No mark is changed", lines)


def changes(before: dict[str, float], standings: list[Standing]) -> list[str]:
    """`before` has the final marks that the last run gave, by name."""
    now = {standing.student.name: standing for standing in standings}
    lines = []
    for name, old in before.items():
        if name not in now:
            lines.append(f"{name}: was {old:g}, and is no longer listed")
        elif now[name].score is None:
            lines.append(f"{name}: was {old:g}, and is now held ({now[name].status})")
        elif now[name].score != old:
            lines.append(f"{name}: was {old:g}, and is now {now[name].score:g}")
    return section("Final marks that this run changed", lines)


def commonest_mistakes(standings: list[Standing]) -> list[str]:
    counts = Counter(
        f"{line.question.short_name}: {mistake.partition(', in the line: ')[0]}"
        for standing in standings
        for line in standing.lines
        if not line.mark.hold
        for mistake in line.mark.mistakes
    )
    return [f"{count:3}  {mistake}" for mistake, count in counts.most_common()]


def status_counts(homework: Homework, standings: list[Standing]) -> str:
    counts = Counter(standing.status for standing in standings)
    listed = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    return f"{homework.name}: {listed or 'nobody is listed'}."


def question_means(homework: Homework, standings: list[Standing]) -> list[str]:
    table = ["", f"{'Question':34}{'mean':>6}{'out of':>8}{'marked':>8}{'blank':>7}"]
    for at, question in enumerate(homework.questions):
        lines = [standing.lines[at] for standing in standings if standing.lines]
        scores = [line.score for line in lines if line.score is not None]
        blank = sum(not line.mark.attempted for line in lines)
        mean = f"{sum(scores) / len(scores):.2f}" if scores else ""
        title = f"{question.number:>2}  {question.short_name}"
        table.append(f"{title:34}{mean:>6}{question.points:8g}{len(scores):8}{blank:7}")
    return table

"""The class's marks as CSV: for the instructor, and for Canvas or Moodle."""

import csv
import io
import re
from collections.abc import Iterable

from reglab.grading.homework import Homework
from reglab.grading.intake.export_file import number
from reglab.grading.intake.roster import Roster, Row
from reglab.grading.intake.student import System
from reglab.grading.records.standing import Standing
from reglab.grading.text import listing

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
HARMLESS = re.compile(r"-|[-+]?[\d.,]+ ?%?")


def to_csv(rows: Iterable[Iterable[str]]) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""

    def as_text(cell: str) -> str:
        # A spreadsheet may split at semicolons or tabs, whichever separator the file uses.
        cell = re.sub(r"(?<=[;\t\r\n])(?= *[=+\-@])", "'", cell)
        return f"'{cell}" if FORMULA.match(cell) and not HARMLESS.fullmatch(cell) else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue()


def for_excel(rows: list[list[str]]) -> str:
    """Excel reads UTF-8 only after a byte-order mark."""
    table = to_csv(rows)
    return table if table.isascii() else f"\ufeff{table}"


def shown(score: float | None) -> str:
    return "" if score is None else f"{score:g}"


def totals(homework: Homework, standings: list[Standing]) -> str:
    rows = [["student", "score", "max_score", "status", "note"]]
    for s in standings:
        rows.append([s.student.name, shown(s.score), shown(homework.points), s.status, s.note])
    return for_excel(rows)


def by_question(homework: Homework, standings: list[Standing]) -> str:
    headings = [f"{q.label} ({q.points:g})" for q in homework.questions]
    rows = [["student", *headings, f"total ({homework.points:g})"]]
    for s in standings:
        scores = [shown(line.score) for line in s.lines] or [""] * len(headings)
        rows.append([s.student.name, *scores, shown(s.score)])
    return for_excel(rows)


def upload(
    homework: Homework, standings: list[Standing], roster: Roster, rows: dict[str, Row]
) -> tuple[str, list[str]]:
    """The final marks and nothing else, since an importer takes a blank for a change; and remarks.

    It has no byte-order mark, which would hide the first heading from Canvas.
    """
    table, remarks, unplaced = [[*roster.headings, roster.column]], [], []
    for standing in standings:
        name, row = standing.student.name, rows.get(standing.student.key)
        if standing.score is None:
            continue
        if row is None:
            unplaced.append(name)
            continue
        mark = round(standing.score / homework.points * roster.out_of, 2)
        if row.mark not in ("", "-") and number(row.mark) is None:
            remarks.append(f"{name}: left as {row.mark!r}")
            continue
        if number(row.mark) not in (None, mark):
            remarks.append(f"{name}: {row.mark} replaced by {mark:g}")
        if mark > roster.out_of and roster.system is not System.CANVAS:
            remarks.append(f"{name}: Moodle will skip {mark:g}, which is over the maximum")
        table.append([*row.cells, f"{mark:.2f}"])
    if unplaced:
        remarks.append(
            f"left out, as no one row is clearly theirs: {listing(unplaced)}. If the export is out "
            "of date or for another assignment, pass a new one with --gradebook"
        )
    matched = set(rows.values())
    if absent := [row.name or row.account_id for row in roster.rows if row not in matched]:
        remarks.append(f"left out, with no submission: {listing(absent)}")
    count = f"{len(table) - 1} final marks in {roster.column!r}, out of {roster.out_of:g}"
    return to_csv(table), [count, *remarks]

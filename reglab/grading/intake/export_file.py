"""Reads Canvas's gradebook, Moodle's grading worksheet, or Moodle's export of all grades."""

import csv
import io
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from helpers.tables import TableError
from helpers.tables.encoding import decode
from reglab.errors import UserError
from reglab.grading.intake.roster import Roster, Row
from reglab.grading.intake.student import System
from reglab.grading.text import fold, listing

MAX_BYTES = 20 * 10**6
IDS = ("SIS Login ID", "SIS User ID", "Username", "ID number", "Email address")
NAMES = ("Student", "Full name", "First name", "FirstName", "Last name", "LastName", "Surname")
# What each importer needs in order to know whose a row is, in the order that it expects.
UPLOADED = {
    System.CANVAS: (
        *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
        *("Integration ID", "Root Account", "Section"),
    ),
    System.MOODLE: ("Identifier", "Full name", "Last modified (grade)"),
    None: ("First name", "Last name", "Surname", "Username", "ID number", "Email address"),
}
NUMBER = re.compile(r"(?P<whole>\d+|\d{1,3}(?:[., ]\d{3})+)(?:[.,](?P<part>\d{1,2}|\d{4,}))?")


@dataclass
class Sheet:
    path: Path
    header: list[str]
    rows: list[list[str]]

    def __post_init__(self) -> None:
        self.names = list(map(tidy, self.header))
        for row in self.rows:
            if any(row[len(self.header) :]):
                raise UserError(f"in {self.path}, the row of {row[0]!r} is longer than the header.")
            row += [""] * (len(self.header) - len(row))

    def has(self, heading: str) -> bool:
        return tidy(heading) in self.names

    def cell(self, row: list[str], heading: str) -> str:
        return row[self.names.index(tidy(heading))] if self.has(heading) else ""

    def cells(self, row: list[str], headings: tuple[str, ...]) -> list[str]:
        return [cell for heading in headings if (cell := self.cell(row, heading))]


def read_roster(path: Path, homework: str, column: str | None, out_of: float | None) -> Roster:
    sheet = read_sheet(path)
    system = system_of(sheet.names)
    at = find_column(sheet, system, homework, column)
    headings = [heading for heading in UPLOADED[system] if sheet.has(heading)]
    if system is System.CANVAS and "Section" not in headings:
        headings.append("Section")
    rows = []
    for row in sheet.rows:
        account = sheet.cell(row, "ID" if system is System.CANVAS else "Identifier")
        digits = re.fullmatch(r"\D*(\d+)(?:[.,]0+)?", account)
        account_id, ids = digits[1] if digits else "", tuple(sheet.cells(row, IDS))
        if account_id or ids:
            cells = [account_id if name == "ID" else sheet.cell(row, name) for name in headings]
            name = " ".join(sheet.cells(row, NAMES))
            rows.append(Row(name, account_id, ids, tuple(cells), row[at]))
    out_of = out_of or stated_maximum(sheet, at)
    heading = "Grade" if sheet.names[at] == "grade" else sheet.header[at]
    return Roster(system, headings, heading, out_of, list(dict.fromkeys(rows)))


def read_sheet(path: Path) -> Sheet:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is over {MAX_BYTES // 10**6} MB, the limit for a gradebook.")
    try:
        text, _, _ = decode(path.read_bytes())
    except TableError:
        raise UserError(f"{path} cannot be read as CSV. Save it as CSV UTF-8.") from None
    for separator in ",;\t|":
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
            rows = [[cell.strip() for cell in row] for row in reader]
            for at, row in enumerate(rows):
                if is_header(list(map(tidy, row))):
                    return Sheet(path, row, [below for below in rows[at + 1 :] if any(below)])
    raise UserError(
        f"{path} has no header row from Canvas (ID, SIS Login ID) or Moodle (Identifier, "
        "ID number or Email address), or has a quotation mark that is not closed. Export it "
        "again, with the site's language English."
    )


def is_header(names: list[str]) -> bool:
    return len(names) > 1 and bool(system_of(names) or set(names) & set(map(tidy, IDS)))


def system_of(names: list[str]) -> System | None:
    if "id" in names and {"student", "lastname", "sis login id"} & set(names):
        return System.CANVAS
    return System.MOODLE if "identifier" in names else None


def find_column(sheet: Sheet, system: System | None, homework: str, wanted: str | None) -> int:
    names = sheet.names
    if system is System.MOODLE and not wanted and "grade" in names:
        return names.index("grade")
    ending = r"\(\d+\)$" if system is System.CANVAS else r"\(real\)$"
    marks = [at for at, name in enumerate(names) if re.search(ending, name)]
    title = re.sub(r"^hw(?=\d)", "(hw|homework) ?0?", re.escape(tidy(wanted or homework)))
    found = [at for at, name in enumerate(names) if wanted and name == tidy(wanted)]
    found = found or [at for at in marks if re.search(rf"(?<!\w){title}(?!\w)", names[at])]
    if len(found) != 1:
        choices = [sheet.header[at] for at in found or marks] or sheet.header
        raise UserError(
            f"{len(found) or 'no'} columns of {sheet.path} look like {wanted or homework}. Name "
            f"one with --column: {listing(choices)}."
        )
    return found[0]


def stated_maximum(sheet: Sheet, column: int) -> float:
    stated = [row[column] for row in sheet.rows if "points possible" in map(tidy, row)]
    stated += [cell for row in sheet.rows if (cell := sheet.cell(row, "Maximum grade"))]
    values = set(map(number, stated))
    if len(values) != 1 or not (value := values.pop()):
        raise UserError(
            f"{sheet.path} does not say clearly what {sheet.header[column]!r} is marked out of. "
            "Give the maximum that the gradebook uses, such as --out-of 100."
        )
    return value


def tidy(name: str) -> str:
    return fold(name.replace("_", " "))


def number(cell: str) -> float | None:
    """With either decimal mark. None for "1,000", which may be one or a thousand."""
    match = NUMBER.fullmatch(cell)
    if not match or not (match["part"] or cell.isdecimal()):
        return None
    return float(re.sub(r"\D", "", match["whole"]) + "." + (match["part"] or "0"))

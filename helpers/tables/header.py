"""Finds the row that names the columns, among the first rows of a file."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from helpers.tables import Options
from helpers.tables.messages import TableError, fold, listing
from helpers.tables.numbers import MISSING, is_number, read_numbers

HEAD_ROWS = 100
BY_NUMBER = re.compile(r"(?:column )?(\d+)")
Head = list[list[str]]


@dataclass
class Header:
    """`start` is how many rows come before the data. `cells` is empty if there is no header."""

    start: int
    cells: list[str]
    names: list[str]
    target: str


@dataclass
class Sheet:
    """The cells below the header. A column holds numbers if pandas could read it, or else text.

    Its index numbers the rows as a spreadsheet does. `usual_marks` are those that the kind of file
    settles, as in 1.234 or 1,234, and `marks` the decimal marks that its first rows plainly use.
    """

    cells: pd.DataFrame
    header: Header
    head: Head
    source: str
    usual_marks: str
    decimal: str = "."
    marks: set[str] = field(default_factory=set)
    short_rows: list[int] = field(default_factory=list)


def without_skipped(head: Head, options: Options) -> Head:
    return [[] if row in options.skip_rows else cells for row, cells in enumerate(head, start=1)]


def filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def header_row(head: Head, target: str) -> int | None:
    """The place of the fullest row that names the target, unless that is a row of data."""
    naming = [at for at, cells in enumerate(head) if fold(target) in map(fold, cells)]
    at = max(naming, key=lambda at: filled(head[at]), default=None)
    if at is None or filled(head[at]) < 2 or looks_like_data(head[at], head[at + 1 :]):
        return None
    return at


def looks_like_data(cells: list[str], below: Head) -> bool:
    """A header has a word above numbers, or labels that no row repeats, or a run such as years."""
    columns = list(zip(*(row for row in below if len(row) == len(cells) and row != cells)))
    numeric = is_number(cells)
    for cell, is_numeric, column in zip(cells, numeric, columns):
        is_word = not is_numeric and fold(cell) not in {*MISSING, "", "-"}
        if is_word and is_number([text for text in column if text] or [""]).mean() > 0.5:
            return False
    steps = set(np.diff(read_numbers(cells, ".")[numeric]))
    if len(steps) == 1 and steps.pop() in range(1, 11):
        return False
    repeated = sum(cell in column for cell, column in zip(cells, columns) if cell)
    return bool(numeric.any()) or 2 * repeated > len(cells)


def find_header(head: Head, target: str) -> Header:
    fullest = max(map(filled, head), default=0)
    if fullest == 0:
        raise TableError("The file is empty.")
    if fullest == 1:
        raise TableError(
            "Only one column was found, and a fit needs a target and a feature. "
            "Columns must be separated by commas, semicolons, tabs, spaces or |."
        )
    if (at := header_row(head, target)) is not None:
        names = distinct_names(head[at])
        if any(fold(name).startswith(f"{fold(target)} (column ") for name in names):
            raise TableError(f"More than one column is called {target!r}. Rename one in the file.")
        return Header(at + 1, head[at], names, column_called(target, names))
    at = next(at for at, cells in enumerate(head) if filled(cells) >= max(2, 0.6 * fullest))
    if not looks_like_data(head[at], head[at + 1 :]):
        raise TableError(
            f"No column is called {target!r}. Row {at + 1} holds {listing(head[at], 100)}. "
            "Choose one as the target. If they are garbled, give the file's encoding=, such as "
            "'cp1252' or 'cp949'."
        )
    names = distinct_names([""] * len(head[at]))
    number = BY_NUMBER.fullmatch(fold(target))
    if not number or f"column {number[1]}" not in names:
        raise TableError(
            f"The file seems to have no header: row {at + 1} holds {listing(head[at])}. Its "
            f"columns are numbered from 1, so for the last one use target={names[-1]!r}."
        )
    return Header(at, [], names, f"column {number[1]}")


def distinct_names(cells: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in enumerate(cells, start=1):
        name = " ".join(cell.split()) or f"column {place}"
        while name in names:
            name = f"{name} (column {place})"
        names[name] = None
    return list(names)


def column_called(wanted: str, names: list[str]) -> str:
    alike = [name for name in names if fold(name) == fold(wanted)]
    if wanted in alike:
        return wanted
    if len(alike) != 1:
        how_many, choices = "More than one" if alike else "No", listing(alike or names, 100)
        raise TableError(f"{how_many} column is called {wanted!r}. Choose from {choices}.")
    return alike[0]

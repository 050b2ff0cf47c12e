"""Reads CSV, and any other text whose cells have one character or some spaces between them."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import pandas as pd

from helpers.tables import Options
from helpers.tables.encoding import decode
from helpers.tables.header import HEAD_ROWS, Sheet, find_header, without_skipped
from helpers.tables.messages import TableError, check_size, fold
from helpers.tables.numbers import is_number, marks_shown

# Other spellings are found later, and more slowly.
COMMON_GAPS = ["", "NA", "N/A", "NaN", "nan", "null", "NULL", "?"]
# As the decimal mark, this leaves every number that has a real one as text, to be judged later.
UNDECIDED = "~"


def read_text(data: bytes, options: Options) -> Sheet:
    text, encoding, source = decode(data, options.encoding)
    separator = separator_of(text, options.target)
    head = without_skipped(list(islice(rows_of(text, separator), HEAD_ROWS)), options)
    header = find_header(head, options.target)
    body = [cells for cells in head[header.start :] if any(cells)]
    # R leaves out the header's first cell. Between commas, an extra cell may be half of 1,5.
    if separator != "," and all(len(row) == len(header.names) + 1 and row[-1] for row in body):
        head[header.start - 1].insert(0, "")
        header = find_header(head, options.target)
    width = max(len(header.names), *map(len, body or [[]]))
    check_size(width, "columns")

    columns = [[cells[at] for cells in body if at < len(cells)] for at in range(width)]
    labels = {at for at, column in enumerate(columns) if not is_number(column[:20]).any()}
    labels |= {at for at, name in enumerate(header.names) if options.is_category(name)}
    usual_marks = {",": ".,", " ": "."}.get(separator, "")
    marks = marks_shown([cell for column in columns[:100] for cell in column])
    likely = marks or set(usual_marks[:1])
    decimal = options.decimal or (min(likely) if len(likely) == 1 else UNDECIDED)
    cells, lengths = read_body(
        data,
        text,
        separator,
        header.start,
        encoding=encoding,
        decimal=UNDECIDED if decimal == separator else decimal,
        names=range(width),
        dtype=dict.fromkeys(labels, object),
        na_values={at: [""] if at in labels else COMMON_GAPS for at in range(width)},
    )
    usual_length = min(len(header.names), pd.Series(map(len, body), dtype=int).median())
    short_rows = [row for row, length in lengths.items() if length < usual_length]
    return Sheet(cells, header, head, source, usual_marks, decimal, marks, short_rows)


def read_body(
    data: bytes, text: str, separator: str, start: int, **settings: Any
) -> tuple[pd.DataFrame, dict[int, int]]:
    """The rows from `start` on, and the number of cells in each that may have too few."""
    line_count = data.count(b"\n") or data.count(b"\r")
    check_size(line_count, "rows")
    check_size(line_count * len(settings["names"]), "cells")
    settings |= {"skip_blank_lines": False, "skipinitialspace": True, "keep_default_na": False}
    between = r"\s+" if separator == " " else separator
    with suppress(pd.errors.ParserError), warnings.catch_warnings(action="ignore"):
        cells = pd.read_csv(io.BytesIO(data), sep=between, skiprows=start, **settings)
        cells.index += start + 1
        # A stray quotation mark swallows lines, and pandas says nothing.
        if '"' not in text or start + len(cells) >= line_count:
            rows = cells.index[cells.iloc[:, -1].isna()]
            lines = re.split(r"\r\n|\r|\n", text) if len(rows) else []
            return cells, {row: len(next(rows_of(lines[row - 1], separator), [])) for row in rows}
    ragged = dict(islice(enumerate(rows_of(text, separator), start=1), start, None))
    cells = pd.DataFrame(list(ragged.values()), list(ragged), dtype=object)
    return cells, {row: len(ragged[row]) for row in ragged}


def rows_of(text: str, separator: str, strict: bool = True) -> Iterator[list[str]]:
    lines: Iterator[str] = (line[0] for line in re.finditer(r"[^\r\n]*(\r\n|\r|\n)|.+", text))
    if separator == " ":
        lines = (line.expandtabs(1).strip() for line in lines)
    number = 1
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            yield [cell.strip() for cell in cells]
            number += 1
    except csv.Error as error:
        raise TableError(
            f"Row {number} has a misplaced or unclosed quotation mark, or a huge cell ({error}). "
            "Mend it in a text editor."
        ) from None


def separator_of(text: str, target: str) -> str:
    """The one with which the header is found, and fits the rows below it."""
    if declared := re.match(r'(?i)"?sep=(.)', text):
        return declared[1]

    def fit(separator: str) -> tuple[bool, int]:
        head = list(islice(rows_of(text[:100_000], separator, strict=False), HEAD_ROWS))
        alike = max(Counter(len(cells) for cells in head if len(cells) > 1).values(), default=0)
        return alike > 1 and any(fold(target) in map(fold, cells) for cells in head), alike

    return max("\t;,| ", key=fit)

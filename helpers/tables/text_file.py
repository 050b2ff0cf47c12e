"""Reads CSV, and any other text whose cells have one character or some spaces between them."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import pandas as pd

from helpers.tables import Options
from helpers.tables.encoding import decode
from helpers.tables.header import HEAD_ROWS, Header, Sheet, find_header, without_skipped
from helpers.tables.messages import TableError, check_size, fold
from helpers.tables.numbers import is_number, marks_shown

BLOCK_BYTES, SAMPLE_LINES = 2**18, 1000
# Other spellings are found later, and more slowly.
COMMON_GAPS = ["", "NA", "N/A", "NaN", "nan", "null", "NULL", "?"]
# As the decimal mark, this leaves every number that has a real one as text, to be judged later.
UNDECIDED = "~"


class TextFile:
    """A large file is never held whole, which would take longer than pandas takes to parse it."""

    def __init__(self, path: Path, options: Options) -> None:
        self.path, self.line_count, self.has_quotes = path, 0, False
        sample: list[bytes] = []
        with path.open("rb") as file:
            while block := file.read(BLOCK_BYTES) + file.readline():
                self.line_count += block.count(b"\n") or block.count(b"\r")
                self.has_quotes |= b'"' in block
                if b"\0" in block:  # UTF-16, which cannot be cut at a line's end
                    sample.append(block)
                elif len(sample) < SAMPLE_LINES and not block.isascii():
                    sample += [line for line in block.splitlines(True) if not line.isascii()]
        self.encoding, self.source = "utf-8", "plain text"
        if sample or options.encoding:
            _, self.encoding, self.source = decode(b"".join(sample), options.encoding)
        start = [line[:100_000] for line in islice(self.lines(), HEAD_ROWS)]
        self.separator = separator_of(start, options.target)

    def lines(self) -> Iterator[str]:
        with self.path.open(encoding=self.encoding, newline="") as file:
            yield file.readline().removeprefix("\ufeff")
            yield from file

    def rows(self) -> Iterator[list[str]]:
        return rows_of(self.lines(), self.separator)

    def body(self, header: Header, **settings: Any) -> tuple[pd.DataFrame, dict[int, int]]:
        """The rows below the header, and the number of cells in each that may have too few."""
        settings |= {"skip_blank_lines": False, "skipinitialspace": True, "keep_default_na": False}
        settings |= {"sep": self.separator.replace(" ", r"\s+"), "encoding": self.encoding}
        with suppress(pd.errors.ParserError), warnings.catch_warnings(action="ignore"):
            cells = pd.read_csv(self.path, skiprows=header.start, compression=None, **settings)
            cells.index += header.start + 1
            # A stray quotation mark swallows lines, and pandas says nothing.
            if not self.has_quotes or header.start + len(cells) >= self.line_count:
                has_target = cells[header.names.index(header.target)].notna()
                doubtful = set(cells.index[has_target & cells.iloc[:, -1].isna()])
                lines = enumerate(islice(self.lines(), max(doubtful, default=0)), start=1)
                rows = rows_of((line for row, line in lines if row in doubtful), self.separator)
                return cells, dict(zip(sorted(doubtful), map(len, rows)))
        ragged = dict(islice(enumerate(self.rows(), start=1), header.start, None))
        padded = [*zip(*zip_longest(*ragged.values()))] or None
        cells = pd.DataFrame(padded, list(ragged), dtype=object)
        return cells, {row: len(ragged[row]) for row in ragged}


def read_text(path: Path, options: Options) -> Sheet:
    file = TextFile(path, options)
    head = without_skipped(list(islice(file.rows(), HEAD_ROWS)), options)
    header = find_header(head, options.target)
    rows = [cells for cells in head[header.start :] if any(cells)]
    # R leaves out the header's first cell. Between commas, an extra cell may be half of 1,5.
    if file.separator != "," and all(len(r) == len(header.names) + 1 and r[-1] for r in rows):
        head[header.start - 1].insert(0, "")
        header = find_header(head, options.target)
    width = max(map(len, [header.names, *rows]))
    check_size(width, "columns")
    check_size(file.line_count, "rows")
    check_size(file.line_count * width, "cells")

    columns = [[cells[at] for cells in rows if at < len(cells)] for at in range(width)]
    labels = {at for at, column in enumerate(columns) if not is_number(column[:10]).any()}
    labels |= {at for at, name in enumerate(header.names) if options.is_category(name)}
    usual_marks = {",": ".,", " ": "."}.get(file.separator, "")
    marks = marks_shown([cell for column in columns[:100] for cell in column[:30]])
    likely = marks or set(usual_marks[:1])
    decimal = options.decimal or (min(likely) if len(likely) == 1 else UNDECIDED)
    cells, lengths = file.body(
        header,
        decimal=UNDECIDED if decimal == file.separator else decimal,
        names=range(width),
        dtype=dict.fromkeys(labels, object) or None,
        na_values={at: [""] if at in labels else COMMON_GAPS for at in range(width)},
    )
    usual_length = min(len(header.names), pd.Series(map(len, rows), dtype=int).median())
    # Several rows that end alike have only left off an empty last cell, unless spaces hide a gap.
    alike = Counter(lengths.values())
    rare = {length for length in alike if alike[length] < 3 or file.separator == " "}
    short_rows = [row for row, n in lengths.items() if n < usual_length and n in rare]
    return Sheet(cells, header, head, file.source, usual_marks, decimal, marks, short_rows)


def rows_of(lines: Iterable[str], separator: str, strict: bool = True) -> Iterator[list[str]]:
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


def separator_of(start: list[str], target: str) -> str:
    """The one with which the header is found, and fits the rows below it."""
    if declared := re.match(r'(?i)"?sep=(.)', start[0]):
        return declared[1]

    def fit(separator: str) -> tuple[bool, int]:
        head = list(rows_of(start, separator, strict=False))
        alike = max(Counter(len(cells) for cells in head if len(cells) > 1).values(), default=0)
        return alike > 1 and any(fold(target) in map(fold, cells) for cells in head), alike

    return max("\t;,| ", key=fit)

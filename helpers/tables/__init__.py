"""A student's own table as X and y. pandas does the reading, and is imported only when needed."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from helpers.tables.messages import TableError, fold
from helpers.tables.table import Table

__all__ = ["Table", "TableError", "load_table"]


class Options(NamedTuple):
    target: str
    encoding: str | None
    decimal: str | None
    sheet: str | int | None
    ignore: list[str]
    keep: list[str]
    categories: list[str]
    positive: list[str]
    missing: dict[str | None, list[str]]  # by column, with None for every column
    skip_rows: set[int]

    def missing_in(self, name: object) -> list[str]:
        return self.missing.get(None, []) + self.missing.get(str(name), [])

    def is_category(self, name: str) -> bool:
        return fold(name) in map(fold, self.categories)


def load_table(
    path: str | os.PathLike[str],
    target: str | int,
    *,
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    ignore: Iterable[str] = (),
    keep: Iterable[str] = (),
    categories: Iterable[str] = (),
    missing: Iterable[str | float] | Mapping[str, Any] = (),
    skip_rows: Iterable[int] = (),
    positive: str | Iterable[str] | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file to predict `target`: a name, or with no header, "column 3".

    encoding, decimal, sheet: say outright what is otherwise worked out, such as "cp949", ",".
    ignore: columns to leave out.
    keep: columns to use as they stand, which would be left out or queried.
    categories: columns to read as labels, whatever they hold.
    missing: further words or numbers that mean no value; for one column, {"area": 9999}.
    skip_rows: rows to leave out, numbered as in a spreadsheet.
    positive: the target's class that is 1, or a list of them; all others are 0.
    """
    from helpers.tables.loading import load

    if decimal not in (None, ".", ","):
        raise TableError(f"decimal must be '.' or ',', not {decimal!r}.")
    if not str(target).strip():
        raise TableError("Give the name of the column to predict as the target.")
    if not all(map(str.isdecimal, _several(skip_rows))):
        raise TableError("skip_rows must be a list of row numbers, counting from 1.")
    by_column: Mapping[Any, Any] = missing if isinstance(missing, Mapping) else {None: missing}
    gaps = {name: _several(words) for name, words in by_column.items()}
    lists = map(_several, (ignore, keep, categories, positive))
    skipped = set(map(int, _several(skip_rows)))
    return load(path, Options._make([str(target), encoding, decimal, sheet, *lists, gaps, skipped]))


def _several(option: Any) -> list[str]:
    """An option as a list of texts, whether none was given, one or many."""
    is_one = isinstance(option, str) or not isinstance(option, Iterable)
    return [str(each) for each in ([option] if is_one else option) if each is not None]

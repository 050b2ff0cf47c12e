"""The error that a student sees, and the limits on a table's size."""

import unicodedata
from collections.abc import Iterable

LIMITS = {
    "bytes": 200_000_000,
    "bytes unpacked": 500_000_000,
    "rows": 2_000_000,
    "columns": 5_000,
    "cells": 20_000_000,
}


class TableError(ValueError):
    """The file cannot be used as it stands. The message says why, and what to do."""

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows. The fault is in the file, so a traceback would only hide it."""
        return f"TableError: {self}".splitlines()


class NoSuchFile(TableError, FileNotFoundError):
    pass


def check_size(size: int, unit: str, counting: str = "") -> None:
    if size > LIMITS[unit]:
        raise TableError(
            f"The table is too large: the limit is {LIMITS[unit]:,} {unit}{counting}. "
            "Save a copy with fewer rows or columns."
        )


def fold(text: str) -> str:
    """The form in which names and labels are compared: letter case and spacing do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def listing(items: Iterable[object], most: int = 12) -> str:
    quoted = [repr(item[:300] if isinstance(item, str) else item) for item in items]
    shown = ", ".join(quoted[:most])
    return f"{shown} and {len(quoted) - most:,} more" if len(quoted) > most else shown


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"

"""Reads one sheet of an xlsx workbook."""

import io
import math
import zipfile
import zlib
from typing import IO
from xml.etree import ElementTree

import pandas as pd

from helpers.tables import Options
from helpers.tables.header import HEAD_ROWS, Sheet, find_header, header_row, without_skipped
from helpers.tables.messages import LIMITS, TableError, check_size, fold, listing

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_workbook(data: bytes, options: Options) -> Sheet:
    from python_calamine import CalamineError

    try:
        check_unpacked_size(data)
        book = pd.ExcelFile(io.BytesIO(data), engine="calamine")
        names = chosen_sheets(book.sheet_names, options.sheet)
        sheets = pd.read_excel(
            book, names, header=None, dtype=object, keep_default_na=False, na_values=[""]
        )
    except (CalamineError, zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, SyntaxError):
        raise TableError(
            "The file is damaged, locked with a password, or not an xlsx workbook. "
            "Open it in a spreadsheet program and save it as xlsx or CSV."
        ) from None
    heads = {
        name: without_skipped(
            cells[:HEAD_ROWS].map(lambda c: "" if pd.isna(c) else str(c).strip()).values.tolist(),
            options,
        )
        for name, cells in sheets.items()
        if cells.size or len(names) == 1
    }
    found = [name for name, head in heads.items() if header_row(head, options.target) is not None]
    if len(found) > 1 or (len(heads) != 1 and not found):
        advice = f"such as sheet={found[0]!r}" if found else "or check the target's name"
        raise TableError(
            f"{'More than one' if found else 'No'} sheet has a column called {options.target!r}. "
            f"The sheets are {listing(names)}: choose one, {advice}."
        )
    (name,) = found or heads
    header = find_header(heads[name], options.target)
    cells = sheets[name][header.start :]
    cells.index += 1
    check_size(cells.shape[1], "columns")
    return Sheet(cells, header, heads[name], f"sheet {name!r}", ".", options.decimal or ".")


def chosen_sheets(names: list[str], sheet: str | int | None) -> list[str]:
    wanted = fold(sheet) if isinstance(sheet, str) else sheet
    chosen = [name for at, name in enumerate(names) if wanted in (None, at, fold(name))]
    if not chosen:
        raise TableError(f"There is no sheet {sheet!r}. The sheets are {listing(names)}.")
    return chosen


def check_unpacked_size(data: bytes) -> None:
    """A small workbook can unpack to gigabytes, and one far-off cell makes a vast rectangle."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")
        check_size(sum(part.file_size for part in archive.infolist()), "bytes unpacked")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/sheet"):
                with archive.open(name) as sheet:
                    check_size(extent(sheet), "cells", ", from A1 to the furthest one")


def extent(sheet: IO[bytes]) -> int:
    """What the sheet declares, if that is within the limit. It may count cells that are empty."""
    height = width = 0
    for _, element in ElementTree.iterparse(sheet):
        tag = element.tag.rpartition("}")[2]
        if tag == "dimension":
            if (declared := math.prod(place_of(element.get("ref", "")))) <= LIMITS["cells"]:
                return declared
            height = width = 1
        elif tag == "row" and not height:
            return 0  # Only a program that writes row after row declares nothing.
        elif tag == "c" and height and len(element):
            row, column = place_of(element.get("r", "A1"))
            height, width = max(height, row), max(width, column)
        elif tag == "row":
            element.clear()
    return height * width


def place_of(reference: str) -> tuple[int, int]:
    """The row and column of "C7", or of the end of "A1:C7"."""
    cell, column = reference.rpartition(":")[2], 0
    for letter in filter(str.isalpha, cell):
        column = 26 * column + ord(letter) - ord("A") + 1
    return int("0" + "".join(filter(str.isdecimal, cell))), column

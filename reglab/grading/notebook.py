"""Reads a student's notebook, trusting nothing in it."""

import json
import re
from dataclasses import dataclass
from typing import Any

from reglab.grading.pack import without_pack
from reglab.grading.status import Status, Ungradable

MAX_CELLS = 1_000
MAX_CHARACTERS = 1_000_000
MOST_PRINTED = 2_000
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif")
BASE64 = re.compile(r"[A-Za-z0-9+/=]+")
# Colab pastes a picture into the text, where Jupyter would attach it.
PASTED = re.compile(rf"data:(?:{'|'.join(PICTURE_TYPES)});base64,{BASE64.pattern}")


@dataclass(frozen=True)
class Saved:
    """What a cell's saved outputs show of its last run on the student's own machine."""

    was_run: bool = False
    error: str = ""
    printed: str = ""

    @property
    def ran_cleanly(self) -> bool:
        return self.was_run and not self.error


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    grade_id: str = ""
    id: str = ""
    pictures: tuple[str, ...] = ()
    saved: Saved = Saved()


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    python: tuple[int, ...] = ()

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.is_code]


def read_notebook(data: bytes) -> Notebook:
    try:
        return from_json(json.loads(data))
    except (ValueError, RecursionError) as error:
        reason = "the file is empty" if not data.strip() else f"the file is damaged ({error})"
        raise Ungradable(Status.UNREADABLE, reason) from None


def from_json(document: object) -> Notebook:
    listed = inside(document, "cells")
    if not isinstance(listed, list):
        raise Ungradable(Status.UNREADABLE, "the file is not a Jupyter notebook")
    if len(listed) > MAX_CELLS:
        raise Ungradable(Status.TOO_LARGE, f"the notebook has over {MAX_CELLS:,} cells")
    cells = [read_cell(cell) for cell in listed]
    if sum(len(cell.source) for cell in cells) > MAX_CHARACTERS:
        raise Ungradable(Status.TOO_LARGE, f"the cells hold over {MAX_CHARACTERS:,} characters")
    version = text(inside(document, "metadata", "language_info", "version"))
    return Notebook(cells, tuple(map(int, re.findall(r"\d{1,3}", version)[:2])))


def read_cell(cell: Any) -> Cell:
    if not isinstance(inside(cell, "source"), str | list):
        raise Ungradable(Status.UNREADABLE, "the file is damaged (a cell has no text)")
    source, is_code = text(cell["source"]), cell.get("cell_type") == "code"
    pictures = [] if is_code else PASTED.findall(source)
    outputs = cell["outputs"] if isinstance(cell.get("outputs"), list) else []
    attachments = cell.get("attachments")
    bundles = [inside(output, "data") for output in outputs]
    bundles += attachments.values() if isinstance(attachments, dict) else []
    for bundle in bundles:
        for kind in PICTURE_TYPES:
            if BASE64.fullmatch(data := "".join(text(inside(bundle, kind)).split())):
                pictures.append(f"data:{kind};base64,{data}")
    return Cell(
        is_code,
        without_pack(source) if is_code else PASTED.sub("picture below", source),
        text(inside(cell, "metadata", "nbgrader", "grade_id")),
        text(cell.get("id")),
        tuple(pictures),
        read_saved(cell, outputs),
    )


def read_saved(cell: dict[str, Any], outputs: list[Any]) -> Saved:
    # Colab can save a cell that it ran with no execution count, but notes when it ran it.
    was_run = outputs or cell.get("execution_count") or inside(cell, "metadata", "executionInfo")
    error = "".join(text(inside(output, "ename")) for output in outputs)
    printed = [text(output.get("text")) for output in outputs if inside(output, "name") == "stdout"]
    return Saved(bool(was_run), error[:100], "".join(printed)[:MOST_PRINTED])


def inside(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text(value: object) -> str:
    lines = value if isinstance(value, list) else [value]
    joined = "".join(line for line in lines if isinstance(line, str))
    return joined.replace("\r\n", "\n").encode("utf-8", "replace").decode("utf-8")

"""Turns a lesson that has been run into the body of a page and the files that it loads."""

import base64
import copy
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from bs4 import BeautifulSoup
from nbconvert.exporters import TemplateExporter
from nbconvert.filters import Highlight2HTML

from reglab.clean import WIDGET_VIEW, drop_widgets
from reglab.errors import UserError
from reglab.public import KERNEL, is_lesson
from reglab.site.plan import Plan, is_on_page, make_plan, recording_of
from reglab.site.prose import fit_for_the_web, markdown_to_html
from reglab.site.runs import Run, code_cells

TEMPLATES = Path(__file__).with_name("templates")


@dataclass
class Showpiece:
    """An explorer that the front page shows too."""

    words: str
    html: str
    script: str


@dataclass
class Lesson:
    name: str
    title: str
    sections: list[tuple[str, str]]
    body: str
    scripts: list[str]
    files: dict[str, bytes]
    plan: Plan
    tasks: dict[str, Any]  # what the front page counts
    notebook: bytes
    showpiece: Showpiece | None


def convert(path: Path, notebook: nbformat.NotebookNode, run: Run, names: list[str]) -> Lesson:
    files: dict[str, bytes] = {}
    scripts: dict[str, str] = {}

    def add_file(suffix: str, content: bytes) -> str:
        name = f"media/{path.stem}-{len(files) + 1}.{suffix}"
        files[name] = content
        return name

    def add_picture(png: str) -> str:
        return add_file("png", base64.b64decode(png))

    def add_explorer(view: dict[str, str]) -> dict[str, Any] | None:
        if (recording := run.recordings.get(view["model_id"])) is None:
            return None
        playable = {key: recording[key] for key in ("stage", "start", "samples", "frames")}
        element = f"explorer-{len(scripts) + 1}"
        # A script, because a page opened from a disk may not fetch its neighbours.
        call = f'playExplorer("{element}",{json.dumps(playable)})'
        scripts[element] = add_file("js", call.encode())
        return recording | {"id": element}

    exporter = TemplateExporter(
        template_file="cells.html.j2",
        extra_template_paths=[str(TEMPLATES)],
        filters={
            "prose": markdown_to_html,
            "python": Highlight2HTML(pygments_lexer="ipython3"),
            "add_picture": add_picture,
            "add_explorer": add_explorer,
        },
    )
    plan = make_plan(notebook, run.recordings)
    resources = {"widget_view": WIDGET_VIEW, "lesson": path.stem, "lacks": run.lacks, "plan": plan}
    try:
        html, _ = exporter.from_notebook_node(notebook, resources)
    except UserError as error:
        raise UserError(f"in {path}, {error}") from None
    page = BeautifulSoup(html, "html.parser")
    fit_for_the_web(page, names)
    title = page.h1.extract().get_text() if page.h1 else path.stem
    sections = [(str(heading["id"]), heading.decode_contents()) for heading in page.select("h2")]
    showpieces = (
        Showpiece(str(cell.metadata.front_page), str(box), scripts[str(box["id"])])
        for cell in code_cells(notebook)
        for box in page.find_all("div", {"class": "explorer", "data-cell": cell.id})
        if "front_page" in cell.metadata
    )
    return Lesson(
        path.stem,
        title,
        sections,
        str(page),
        [*scripts.values()],
        files,
        plan,
        _tasks(notebook, run) | {"lesson": path.stem},
        _to_download(notebook, path),
        next(showpieces, None),
    )


def _tasks(notebook: nbformat.NotebookNode, run: Run) -> dict[str, Any]:
    cells = [*filter(is_on_page, code_cells(notebook))]
    exercises = [cell.id for cell in cells if "exercise" in cell.metadata.get("tags", [])]
    recordings = {cell.id: recording_of(cell, run.recordings) for cell in cells}
    return {
        "exercises": [cell for cell in exercises if cell not in run.lacks],
        "predictions": [
            at for at, each in recordings.items() if each and each["stage"]["prediction"]
        ],
    }


def _to_download(notebook: nbformat.NotebookNode, path: Path) -> bytes:
    """Of somebody's own notebook, only what its page shows."""
    cells = [cell for cell in copy.deepcopy(notebook.cells) if is_lesson(path) or is_on_page(cell)]
    cells = [cell for cell in cells if cell.cell_type != "raw"]
    for cell in cells:
        cell.metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
    public = {**nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL}), "cells": cells}
    drop_widgets(public)
    return json.dumps(public).encode()

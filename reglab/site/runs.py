"""Runs a lesson for its page, and remembers the run until the lesson's code or ours changes."""

import json
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from reglab import project
from reglab.clean import WIDGET_VIEW
from reglab.errors import UserError
from reglab.files import write_whole
from reglab.owned import fingerprint
from reglab.pinned import cache_folder
from reglab.public import is_lesson, run_public
from reglab.site.plan import is_on_page, make_plan, probe

LIBRARIES = ("matplotlib", "numpy", "pandas", "scikit-learn")


@dataclass
class Run:
    outputs: list[list[Any]]  # of each code cell
    recordings: dict[str, Any]  # by the id of the explorer's widget
    lacks: dict[str, list[str]]  # by the id of each cell that cannot run in a browser
    modules: list[str]  # of ours that draw, and that the lesson imported

    def fill(self, notebook: NotebookNode) -> None:
        for number, (cell, outputs) in enumerate(zip(code_cells(notebook), self.outputs), 1):
            cell.outputs, cell.execution_count = [*map(nbformat.from_dict, outputs)], number


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def run_afresh(notebook: NotebookNode, path: Path, budget: int) -> Run:
    """`budget` is the bytes that its explorers may take."""
    if not code_cells(notebook):
        return Run([], {}, {}, [])
    with tempfile.TemporaryDirectory() as folder:
        exchange, cell_of = Path(folder, "exchange"), dict[str, NotebookNode]()

        def export() -> str:
            for cell in filter(is_on_page, code_cells(notebook)):
                views = (output.get("data", {}).get(WIDGET_VIEW) for output in cell.outputs)
                cell_of.update({view["model_id"]: cell for view in views if view})
            needs = {widget: cell.metadata.get("needs", {}) for widget, cell in cell_of.items()}
            exchange.write_text(json.dumps(needs), encoding="utf-8")
            return f"from reglab.site.frames import export\nexport({str(exchange)!r}, {budget})"

        run_public(notebook, path, epilogue=export)
        reply = json.loads(exchange.read_bytes())
    if "failed" in reply:
        number = notebook.cells.index(cell_of[reply["failed"]]) + 1
        raise UserError(f"the explorer in cell {number} of {path} cannot go out: {reply['why']}")
    recorded = [cell_of[widget] for widget in reply["recordings"]]
    for number, cell in enumerate(notebook.cells, start=1):
        if "needs" in cell.metadata and is_on_page(cell) and cell not in recorded:
            raise UserError(f"cell {number} of {path} declares needs, but shows no explorer.")
    return Run(
        [cell.outputs for cell in code_cells(notebook)],
        reply["recordings"],
        probe(make_plan(notebook, reply["recordings"])),
        [name for name in reply["modules"] if name.startswith("helpers.explorers.")],
    )


class Memory:
    """The last run of one of the course's lessons. Any other notebook may read files of its own."""

    def __init__(self, notebook: NotebookNode, path: Path, page_bytes: int) -> None:
        place = fingerprint(f"{path.resolve()} {page_bytes}".encode())[:16]
        self.file = cache_folder() / "site" / f"{place}.json" if is_lesson(path) else None
        self.code = [
            [cell.id, cell.source, cell.metadata.get("tags"), cell.metadata.get("needs")]
            for cell in code_cells(notebook)
        ]

    def recall(self) -> Run | None:
        with suppress(OSError, ValueError, LookupError, TypeError):
            kept = json.loads(self.file.read_bytes()) if self.file else {}
            if kept.pop("digest") == self._digest(kept["modules"]):
                return Run(**kept)
        return None

    def keep(self, run: Run) -> None:
        if self.file:
            with suppress(OSError):  # with nowhere to keep it, the next build is only slower
                digest = self._digest(run.modules)
                write_whole(self.file, json.dumps(asdict(run) | {"digest": digest}))

    def _digest(self, modules: list[str]) -> str:
        def matters(name: str) -> bool:
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            is_anothers = name.startswith("helpers/explorers/") and module not in modules
            is_grading = name.startswith("reglab/grading/")
            return name.endswith((".py", ".csv")) and not (is_anothers or is_grading)

        files = project.package_files("helpers") | project.package_files("reglab")
        ours = {name: fingerprint(content) for name, content in files.items() if matters(name)}
        return fingerprint(json.dumps([self.code, ours, [*map(version, LIBRARIES)]]).encode())

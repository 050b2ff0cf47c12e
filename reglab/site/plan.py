"""A page's code as the browser's Python gets it, and which of its cells can run there."""

import ast
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from reglab.clean import WIDGET_VIEW
from reglab.errors import UserError
from reglab.files import write_whole
from reglab.site.runtime import our_python

Plan = dict[str, Any]


def is_on_page(cell: NotebookNode) -> bool:
    return "notebook-only" not in cell.metadata.get("tags", [])


def recording_of(cell: NotebookNode, recordings: dict[str, Any]) -> dict[str, Any] | None:
    """Of the explorer that the cell ends with."""
    results = [output for output in cell.outputs if output.output_type == "execute_result"]
    widget = results[-1].data.get(WIDGET_VIEW, {}).get("model_id", "") if results else ""
    return recordings.get(widget)


def make_plan(notebook: NotebookNode, recordings: dict[str, Any]) -> Plan:
    """An explorer's cell becomes its imports, and a stand-in under the explorer's name."""
    cells, explorers = [], {}
    for cell in notebook.cells:
        if cell.cell_type != "code" or not is_on_page(cell) or not cell.source.strip():
            continue
        try:
            source, body = cell.source, ast.parse(cell.source).body
            compile(source, "", "exec")
        except SyntaxError:  # it has IPython's own syntax
            source, body = "raise SyntaxError", []
        if body and (recording := recording_of(cell, recordings)):
            lines = [ast.unparse(s) for s in body if isinstance(s, ast.Import | ast.ImportFrom)]
            if (name := ast.unparse(body[-1])).isidentifier():
                lines.append(f"{name} = __explorers__[{cell.id!r}]")
            source, explorers[cell.id] = "\n".join(lines), recording["stand_in"]
        cells.append({"id": cell.id, "source": source})
    return {"cells": cells, "explorers": explorers}


def probe(plan: Plan) -> dict[str, list[str]]:
    """The libraries that each cell lacks in a browser, for the cells that cannot run there."""
    with tempfile.TemporaryDirectory() as library, tempfile.TemporaryDirectory() as empty:
        for name, content in our_python().items():
            write_whole(Path(library, name), content)
        exchange = Path(library, "exchange")
        exchange.write_text(json.dumps(plan), encoding="utf-8")
        command = [sys.executable, "-X", "utf8", str(Path(library, "probe.py")), str(exchange)]
        ended = subprocess.run(command, cwd=empty, stdin=subprocess.DEVNULL, capture_output=True)
        if ended.returncode:
            said = ended.stderr.decode("utf-8", "replace")[-2000:]
            raise UserError(f"the cells could not be tried as a browser would run them.\n{said}")
        return json.loads(exchange.read_bytes())

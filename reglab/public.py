"""A notebook as the public may see it: with nothing of the person who last ran it."""

import json
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from reglab import project
from reglab.clean import drop_widgets
from reglab.errors import UserError
from reglab.owned import fingerprint
from reglab.running import read_notebook, run_notebook

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
OWN_DATA_LESSON = "13_"
# The cell in which a reader of that lesson names their table, as it is published.
TABLE_CELL = """\
path = ""  # such as "homes.csv"; leave it empty for your upload or, with no upload, the houses
target = "Sale_Price"

table = helpers.load_table(explore.table_file(path), target)
table.report"""
QUOTED_PATH = r"""["'](?:~|[A-Za-z]:|/[^/\s"']+)[/\\]"""


def is_lesson(path: Path) -> bool:
    in_the_course = path.resolve().parent == project.LESSONS.resolve()
    return in_the_course or (project.LESSONS / path.name).is_file()


def read_public(path: Path) -> NotebookNode:
    """The notebook. If it is a lesson, its cells name no table or folder of the user's."""
    notebook = read_notebook(path)
    if not is_lesson(path):
        return notebook
    if names_own_table(notebook, path):
        for cell in notebook.cells:
            if _loads_table(cell):
                cell.source = TABLE_CELL
        if _seal(notebook)["text"] != notebook.metadata.get("reglab", {}).get("text"):
            raise UserError(
                f"{path} has been run on a table of yours and edited elsewhere too, so it may "
                "describe your data. Move it to another folder under a name of your own, and "
                "put the course's lesson back."
            )
    local = re.compile(f"{QUOTED_PATH}|{_local_paths(path).pattern}")
    for number, cell in enumerate(notebook.cells, start=1):
        if local.search(cell.source):
            raise UserError(f"cell {number} of {path} names a path on this machine. Remove it.")
    return notebook


def names_own_table(notebook: NotebookNode, path: Path) -> bool:
    loading = [cell.source for cell in notebook.cells if _loads_table(cell)]
    return is_lesson(path) and path.name.startswith(OWN_DATA_LESSON) and loading != [TABLE_CELL]


def run_public(notebook: NotebookNode, path: Path, epilogue: Callable[[], str] = str) -> None:
    """Replace the outputs. A lesson runs in an empty folder, where it finds nobody's upload."""
    with tempfile.TemporaryDirectory() as empty:
        folder = Path(empty) if is_lesson(path) else path.parent
        run_notebook(notebook, path, folder, epilogue)
    local = _local_paths(path, Path(empty))
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            for holder, key in ((output, "text"), (output.get("data", {}), "text/plain")):
                if key in holder:
                    holder[key] = local.sub("…", holder[key])


def refreshed(path: Path) -> bytes:
    """The notebook run afresh, and stored so that it reads well with no kernel."""
    notebook = read_public(path)
    run_public(notebook, path)
    drop_widgets(notebook)
    for cell in notebook.cells:
        for timing in ("execution", "ExecuteTime"):
            cell.metadata.pop(timing, None)
    if is_lesson(path):
        return _sealed(notebook)
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    return _stored(notebook)


def published(lesson: Path) -> bytes:
    """A lesson's saved outputs are trusted only if they are those that `refreshed` made."""
    notebook = read_public(lesson)
    if notebook.metadata.get("reglab") == _seal(notebook):
        return _sealed(notebook)
    return refreshed(lesson)


def _loads_table(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(re.search(r"(?m)^table\b.*load_table\(", cell.source))


def _seal(notebook: NotebookNode) -> dict[str, str]:
    """Digests by which to tell later whether the text or the outputs have been changed."""
    parts = {
        "text": [cell.source for cell in notebook.cells if cell.source.strip()],
        "outputs": [cell.get("outputs") for cell in notebook.cells],
    }
    encoded = {name: json.dumps(part, sort_keys=True).encode() for name, part in parts.items()}
    return {name: fingerprint(content)[:16] for name, content in encoded.items()}


def _sealed(lesson: NotebookNode) -> bytes:
    """Front ends put kernels' paths, accounts and widgets' contents in the metadata."""
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "reglab": _seal(lesson)}
    lesson.metadata = nbformat.from_dict(metadata)
    for cell in lesson.cells:
        for key in cell.metadata.keys() - {"tags", "jupyter", "slideshow", "needs", "front_page"}:
            del cell.metadata[key]
    return _stored(lesson)


def _stored(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def _local_paths(notebook: Path, *others: Path) -> re.Pattern[str]:
    folders = {Path(sys.prefix), Path(sys.base_prefix), Path.home(), project.PACKAGE.parent}
    folders |= {notebook.resolve().parent.parent, *others}
    longest_first = sorted((str(f) for f in folders if f.name), key=len, reverse=True)
    cell_file = re.escape(tempfile.gettempdir()) + r"[/\\]ipykernel_\d+[/\\]\d+\.py"
    whole = (rf"(?<![\w.]){re.escape(folder)}(?!\w)" for folder in longest_first)
    return re.compile("|".join([cell_file, *whole]))

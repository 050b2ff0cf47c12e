"""One cell that carries `helpers` and the data files, so that a homework is a single notebook."""

import base64
import copy
import re

import nbformat
from nbformat import NotebookNode

from reglab import project
from reglab.files import zipped

TITLE = "# @title Run this cell. It unpacks the code and data that this homework needs."
UNPACK = """\
def _unpack(packed):
    import base64, io, pathlib, sys, tempfile, zipfile

    archive, code = zipfile.ZipFile(io.BytesIO(base64.b64decode(packed))), tempfile.mkdtemp()
    sys.path.insert(0, code)
    for name in archive.namelist():
        if name.startswith("helpers/"):
            archive.extract(name, code)
        elif not pathlib.Path(name).exists():
            archive.extract(name)
        elif pathlib.Path(name).read_bytes() != archive.read(name):
            raise FileExistsError(f"Your {name} is not this homework's. Rename it, and run again.")
"""
PACK = re.compile(rf'(?s){re.escape(TITLE)}.{{0,2000}}?_unpack\(\s*"[A-Za-z0-9+/=]*"\s*\)')


def with_pack(release: NotebookNode, data_files: dict[str, bytes]) -> NotebookNode:
    """It goes before all other code."""
    code = [cell for cell in release.cells if cell.cell_type == "code"]
    uses_helpers = any(re.search(r"\bhelpers\b", cell.source) for cell in code)
    files = data_files | (project.package_files("helpers") if uses_helpers else {})
    if not files:
        return release
    packed = base64.b64encode(zipped(files)).decode("ascii")
    cell = nbformat.v4.new_code_cell(f'{TITLE}\n{UNPACK}\n\n_unpack("{packed}")')
    # JupyterLab folds a cell for the first of these, and Colab for the second.
    cell.metadata = {"jupyter": {"source_hidden": True}, "cellView": "form", "editable": False}
    cell.pop("id")
    if "id" in code[0]:  # The format's older versions have none.
        cell.id = "pack"
    notebook = copy.deepcopy(release)
    notebook.cells.insert(release.cells.index(code[0]), nbformat.from_dict(cell))
    return notebook


def without_pack(source: str) -> str:
    """Marking has its own copy of what is in it."""
    return PACK.sub("", source)

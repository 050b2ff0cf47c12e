"""The instructor's own files that a homework reads."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode

# Such as "prices.csv" or 'data/prices.csv'. Nothing hidden, and nothing above the notebook.
QUOTED_FILE = re.compile(r"""(["'])((?:\./)?(?:\w[\w .()-]*/)*\w[\w .()-]*\.\w+)\1""")
MOST_BYTES = 10 * 2**20


def files_named(cells: Iterable[NotebookNode], folder: Path) -> dict[str, bytes]:
    """Those in the notebook's folder whose names stand between quotation marks in its code."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    names = sorted({str(PurePosixPath(match[2])) for match in QUOTED_FILE.finditer(code)})
    paths = {
        name: folder / name
        for name in names
        if len(name) < 200 and not name.endswith(".ipynb") and (folder / name).is_file()
    }
    if sum(path.stat().st_size for path in paths.values()) > MOST_BYTES:
        raise ValueError(f"its files ({', '.join(paths)}) are over {MOST_BYTES >> 20} MB in all.")
    return {name: path.read_bytes() for name, path in paths.items()}

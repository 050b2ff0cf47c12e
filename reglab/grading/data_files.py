"""The instructor's own files that a homework reads."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from nbformat import NotebookNode

from reglab.errors import UserError

QUOTED = re.compile(r"""(?=["']([^"'\n]{1,200})["'])""")
# Such as prices.csv or data/prices.csv. Nothing hidden, and nothing above the notebook.
BELOW = re.compile(r"(\./)?\w[^/\\:]*(/\w[^/\\:]*)*/?")
MOST_BYTES = 10 * 2**20


def quoted_in(cells: Iterable[NotebookNode]) -> list[str]:
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return sorted(set(QUOTED.findall(code)))


def require_none_elsewhere(cells: Iterable[NotebookNode], folder: Path) -> None:
    """Such a file could be read here, but not by a student or in a sandbox."""
    for name in quoted_in(cells):
        # Unlike pathlib, this never raises for a string that could not be a path.
        if not BELOW.fullmatch(name) and os.path.isfile(folder / name):  # noqa: PTH113
            raise UserError(
                f"students will not have {name}. Keep the file beside the notebook or below it, "
                'and name it from there, as in "prices.csv" or "data/prices.csv".'
            )


def files_named(cells: Iterable[NotebookNode], folder: Path) -> dict[str, bytes]:
    """Those whose paths from `folder` are quoted in the code, whole or as a folder and a name."""
    names = list(filter(BELOW.fullmatch, quoted_in(cells)))
    folders = [folder, *filter(os.path.isdir, (folder / name for name in names))]
    found = filter(os.path.isfile, (each / name for each in folders for name in names))
    paths = {path.relative_to(folder).as_posix(): path for path in found if path.suffix != ".ipynb"}
    if sum(path.stat().st_size for path in paths.values()) > MOST_BYTES:
        raise ValueError(f"its files ({', '.join(paths)}) are over {MOST_BYTES >> 20} MB in all.")
    return {name: path.read_bytes() for name, path in paths.items()}

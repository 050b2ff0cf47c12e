"""`reglab share`: the course as students may have it, with no homework and no history."""

import argparse
from importlib.metadata import distribution
from pathlib import Path

from reglab import project
from reglab.errors import UserError
from reglab.owned import OwnedFiles
from reglab.public import published

README = """\
# regularization-lab

Interactive lessons on generalization and L2 regularization. On a class hub, open
`notebooks/00_start_here.ipynb`.

On your own computer you need Python 3.11 or later. In this folder, run:

```sh
python -m venv .venv
source .venv/bin/activate    # on Windows: .venv\\Scripts\\activate
pip install .
reglab start
```
"""


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("folder", type=Path, help="a new folder, or one that this wrote before")
    folder = parser.parse_args(arguments).folder.expanduser()
    for giveaway in ("reglab/homework", "source"):
        if any((folder / giveaway).rglob("*.ipynb")):
            raise UserError(f"{folder / giveaway} holds solved homework. Name a new folder.")
    OwnedFiles(folder, "share").replace_all(student_copy())
    print(f"The students' copy is in {folder}")
    return 0


def student_copy() -> dict[str, bytes]:
    """A project that runs where it lies and can be installed, as file names and their contents."""
    lessons = {f"notebooks/{lesson.name}": published(lesson) for lesson in project.notebooks()}
    return installable() | lessons


def installable() -> dict[str, bytes]:
    licence = distribution("regularization-lab").read_text("licenses/LICENSE.md")
    if licence is None:
        raise UserError("this installation has lost its LICENSE.md. Install it again.")
    files = {
        "README.md": README.encode(),
        "LICENSE.md": licence.encode(),
        ".gitignore": b".venv/\n__pycache__/\n.ipynb_checkpoints/\n",
        "pyproject.toml": project.PYPROJECT.read_bytes(),
    }
    return files | project.package_files("helpers") | project.package_files("reglab")

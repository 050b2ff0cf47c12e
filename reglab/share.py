"""`reglab share`: the course as students may have it, with no homework and no history."""

import argparse
from importlib.metadata import distribution
from pathlib import Path

from reglab import colab, project
from reglab.errors import UserError
from reglab.owned import OwnedFiles
from reglab.public import published

README = """\
# regularization-lab

Interactive lessons on generalization and L2 regularization. On a class hub, open
`notebooks/00_start_here.ipynb`.

On your own computer you need Python 3.13 or later. In this folder, run:

```sh
python -m venv .venv
source .venv/bin/activate    # on Windows: .venv\\Scripts\\activate
pip install .
reglab start
```
"""


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("folder", type=Path, help="a new folder, or one that this wrote before")
    colab.add_option(parser)
    options = parser.parse_args(arguments)
    folder, repository = options.folder.expanduser(), colab.repository_at(options.repository)
    for giveaway in ("reglab/homework", "source"):
        if any((folder / giveaway).rglob("*.ipynb")):
            raise UserError(f"{folder / giveaway} holds solved homework. Name a new folder.")
    OwnedFiles(folder, "share").replace_all(student_copy(repository))
    print(f"The students' copy is in {folder}")
    return 0


def student_copy(repository: colab.Repository | None = None) -> dict[str, bytes]:
    """A project that runs where it lies and can be installed, as file names and their contents."""
    lessons = {path.name: published(path) for path in project.notebooks()}
    files = installable() | {f"notebooks/{name}": content for name, content in lessons.items()}
    if repository:
        files |= {f"colab/{name}": repository.for_colab(each) for name, each in lessons.items()}
        links = (f"- {name}: [Open in Colab]({repository.link(name)})\n" for name in lessons)
        files["README.md"] += "".join(["\nOr use Colab, in a browser:\n\n", *links]).encode()
    return files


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

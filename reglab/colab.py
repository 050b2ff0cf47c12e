"""Lessons that Colab opens from GitHub, and that install the course there by themselves."""

import argparse
import re
from dataclasses import dataclass
from urllib.parse import quote

import nbformat

from reglab.errors import UserError

ADDRESS = re.compile(
    r"(?:(?:https?://|ssh://git@)?(?:www\.)?github\.com/|git@github\.com:)"
    r"([\w-]+/[\w.-]+?)(?:\.git)?(?:/tree/([\w./-]+?))?/?",
    re.ASCII | re.IGNORECASE,
)
INSTALL = """\
# Installs the course, once in each Colab session.
from importlib.util import find_spec

if not find_spec("reglab"):
    %pip install -q "git+https://github.com/{name}@{branch}\""""


@dataclass(frozen=True)
class Repository:
    name: str
    branch: str

    def link(self, notebook: str) -> str:
        place = f"{self.name}/blob/{self.branch}/colab/{quote(notebook)}"
        return f"https://colab.research.google.com/github/{place}"

    def for_colab(self, lesson: bytes) -> bytes:
        """Colab opens a notebook alone, so its neighbours need whole addresses."""
        notebook = nbformat.reads(lesson.decode(), as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                neighbour = r"(?<=\]\()(\w+\.ipynb)(#[^)]*)?(?=\))"
                cell.source = re.sub(neighbour, lambda found: self.link(found[1]), cell.source)
        if any(cell.cell_type == "code" for cell in notebook.cells):
            source = INSTALL.format(name=self.name, branch=self.branch)
            notebook.cells.insert(0, nbformat.v4.new_code_cell(source, id="install"))
        notebook.metadata.pop("reglab", None)
        return (nbformat.writes(notebook) + "\n").encode()


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--repository",
        metavar="ADDRESS",
        help="where on GitHub the students' copy is, for Open in Colab links",
    )


def repository_at(address: str | None) -> Repository | None:
    if address is None:
        return None
    if not (found := ADDRESS.fullmatch(address.strip())):
        raise UserError(
            "Colab opens notebooks only from GitHub. Give an address with no password in it, like "
            "https://github.com/OWNER/NAME, and add /tree/BRANCH if the branch is not main."
        )
    return Repository(found[1], found[2] or "main")

"""Makes one homework out of stock questions.

In a stock homework a `##` heading begins a section, with its data, and a `###` heading a question.
Questions refer to each other by name, never by number.
"""

import copy
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers.tables.messages import counted
from reglab.errors import UserError
from reglab.grading.questions import grade_id, grading

QUESTION = re.compile(r"\A### \d+\. (.*)")
HOW_TO_WORK = "**How to work**"


@dataclass(eq=False)
class Block:
    cells: list[NotebookNode]
    homework: str = ""
    section: "Block | None" = None
    needs: list["Block"] = field(default_factory=list)

    @property
    def graded(self) -> NotebookNode:
        return next(cell for cell in self.cells if grading(cell).get("grade"))

    @property
    def name(self) -> str:
        return grade_id(self.graded)

    @property
    def points(self) -> int:
        return grading(self.graded)["points"]

    @property
    def worth(self) -> str:
        return counted(self.points, "point")

    @property
    def title(self) -> str:
        return QUESTION.findall(self.cells[0].source)[0]

    def mentions(self, name: str) -> bool:
        return any(re.search(rf"(?<![.\w]){name}\b", cell.source) for cell in self.cells)


class Stock:
    def __init__(self, folder: Path) -> None:
        self.questions: dict[str, Block] = {}
        for path in sorted(folder.glob("*.ipynb")):
            self.notebook = nbformat.read(path, as_version=4)
            self.opening = block = section = Block([])
            for cell in self.notebook.cells:
                heading = cell.source.partition(" ")[0] if cell.cell_type == "markdown" else ""
                if heading == "##":
                    block = section = Block([])
                elif heading == "###" and QUESTION.match(cell.source):
                    block = Block([], path.stem, section)
                block.cells.append(cell)
                if grading(cell).get("grade"):
                    earlier = [q for q in self.questions.values() if q.homework == path.stem]
                    block.needs = [other for other in earlier if block.mentions(other.name)]
                    self.questions[block.name] = block

    def listing(self) -> list[str]:
        return [
            f"{q.homework}  {q.name:22}{q.worth:10}{q.title}"
            + (f" (builds on {', '.join(n.name for n in q.needs)})" if q.needs else "")
            for q in self.questions.values()
        ]

    def chosen(self, names: list[str]) -> list[Block]:
        """In the order given, but each after those that it builds on, and with its own section."""
        blocks: list[Block] = []

        def add(block: Block) -> None:
            for needed in block.needs:
                add(needed)
            if block not in blocks:
                blocks.append(block)

        for name in names:
            if name not in self.questions:
                similar = "".join(
                    f" Is it {n}?" for n in get_close_matches(name, self.questions, 1)
                )
                raise UserError(f"no stock question is called {name!r}.{similar} --list has them.")
            add(self.questions[name])
        return in_sections(blocks)

    def composed(self, name: str, questions: list[Block]) -> NotebookNode:
        title, *cells = copy.deepcopy(self.opening.cells)
        points = sum(question.points for question in questions)
        size = f"{counted(len(questions), 'question')}, {counted(points, 'point')}"
        rules = title.source[title.source.index(HOW_TO_WORK) :]
        title.source = f"# {name}\n\n*{size}.*\n\n{rules}"
        for cell in cells:
            cell.source = re.sub(r"(?<=\{SALT\}/)hw\d", name, cell.source)
        for number, question in enumerate(questions, start=1):
            if question.section and question.section.cells[0] not in cells:
                cells += question.section.cells
            heading, *rest = copy.deepcopy(question.cells)
            heading.source = QUESTION.sub(rf"### {number}. \1", heading.source)
            cells += [heading, *rest]
        return nbformat.v4.new_notebook(cells=[title, *cells], metadata=self.notebook.metadata)


def in_sections(questions: list[Block]) -> list[Block]:
    """Sections keep the order in which they are first wanted, unless one builds on another."""
    sections: list[Block | None] = []

    def add(section: Block | None) -> None:
        for needed in (n for q in questions if q.section is section for n in q.needs):
            if needed.section is not section:
                add(needed.section)
        if section not in sections:
            sections.append(section)

    for question in questions:
        add(question.section)
    return sorted(questions, key=lambda question: sections.index(question.section))

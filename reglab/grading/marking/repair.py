"""Joins a student's own cells to a clean copy of the release, whatever became of the rest."""

import re
from dataclasses import dataclass, replace

from nbgrader import utils

from reglab.grading.editions import Editions
from reglab.grading.homework import Homework
from reglab.grading.notebook import Cell, Notebook, from_json
from reglab.grading.questions import Question
from reglab.grading.seeds import Seed, significant_lines, with_seed


@dataclass(frozen=True)
class Placed:
    """`origin` is the release cell whose place it fills. `own` says that the student wrote it."""

    cell: Cell
    origin: int | None
    own: bool

    @property
    def content(self) -> tuple[list[str], tuple[str, ...]]:
        """What the student put there. A plot is left out: it changes whenever it is drawn."""
        pictures = () if self.cell.is_code else self.cell.pictures
        return significant_lines(self.cell.source), pictures


def plain(source: str) -> str:
    return " ".join(with_seed(source, Seed("", "")).split())


def defines(source: str, name: str) -> bool:
    return bool(re.search(rf"\bdef +{name}\b|\b{name}\b[\w ,)\]]{{0,80}}=(?!=)", source))


class Template:
    """The release, indexed so that its cells can be recognised in a submission."""

    def __init__(self, homework: Homework, editions: Editions) -> None:
        self.homework, self.editions = homework, editions
        self.cells = from_json(homework.release).cells
        self.solved = from_json(homework.source).cells
        self.answers = {question.answer_cell: question for question in homework.questions}
        self.by_grade_id = {c.grade_id: at for at, c in enumerate(self.cells) if c.grade_id}
        self.by_id = {cell.id: at for at, cell in enumerate(self.cells) if cell.id}
        self.by_text: dict[str, list[int]] = {}
        for at, cell in enumerate(self.cells):
            versions = [cell] if at in self.answers else [cell, self.solved[at]]
            for text in {plain(version.source) for version in versions}:
                self.by_text.setdefault(text, []).append(at)
        earlier = {plain(text) for edition in editions.earlier for text in edition.cells}
        self.superseded = earlier - self.by_text.keys()

    def fits(self, notebook: Notebook) -> bool:
        """Whether this is the right homework: it has most of our text, or half of our answers."""
        texts, code = {plain(cell.source) for cell in notebook.cells}, "\n".join(notebook.code)
        prose = [
            plain(cell.source) in texts
            for at, cell in enumerate(self.cells)
            if not cell.is_code and at not in self.answers
        ]
        names = [defines(code, q.name) for q in self.homework.questions if q.name]
        return 2 * sum(prose) > len(prose) or 2 * sum(names) >= max(len(names), 1)

    def own_work(self, notebook: Notebook) -> list[object]:
        return [placed.content for placed in self.repair(notebook) if placed.own]

    def repair(self, notebook: Notebook) -> list[Placed]:
        """The student's cells in their own order, with every release cell present just once."""
        placed: list[Placed] = []
        filled: set[int] = set()
        labels: dict[int, int] = {}
        for cell in notebook.cells:
            label = self.by_grade_id.get(cell.grade_id, self.by_id.get(cell.id))
            text = plain(cell.source)
            if text in self.superseded and (cell.is_code or not cell.pictures):
                continue
            same = self.by_text.get(text, [])
            if same and (cell.is_code or not cell.pictures or not self.is_answer(same[0])):
                at = label if label in same else min(same, key=filled.__contains__)
                if at not in filled:
                    placed.append(Placed(replace(self.cells[at], saved=cell.saved), at, own=False))
                elif self.is_read_only_code(at):
                    placed.append(Placed(self.cells[at], None, own=False))
                filled.add(at)
            elif cell.source.strip() or cell.pictures:
                if label is not None:
                    labels[len(placed)] = label
                placed.append(Placed(cell, None, own=True))
                if label is not None and label not in filled and self.is_read_only_code(label):
                    # An edited copy keeps its imports. The clean one after it restores the data.
                    placed.append(Placed(self.cells[label], label, own=False))
                    filled.add(label)
        for position, label in labels.items():
            if label not in self.answers and label not in filled:
                placed[position] = replace(placed[position], origin=label)
                filled.add(label)
        for question in self.homework.questions:
            self.find_answer(question, placed, labels)
        return self.complete(placed)

    def find_answer(self, question: Question, placed: list[Placed], labels: dict[int, int]) -> None:
        """Move the answer's place from its stub, if any, to the cell that holds the answer."""
        free = [at for at, item in enumerate(placed) if item.own and item.origin is None]
        labelled = [at for at in free if labels.get(at) == question.answer_cell]
        if question.name:
            code = [at for at in free if placed[at].cell.is_code]
            likely = [a for a in labelled + code if defines(placed[a].cell.source, question.name)]
            likely += [at for at in labelled if at in code]
        else:
            prompt = [a for a, item in enumerate(placed) if item.origin == question.answer_cell - 1]
            likely = labelled + [a for a in free if a - 1 in prompt and not placed[a].cell.is_code]
        if not likely:
            return
        for at, item in enumerate(placed):
            if item.origin == question.answer_cell:
                placed[at] = Placed(replace(item.cell, source=""), None, own=False)
        cell = replace(placed[likely[0]].cell, is_code=self.cells[question.answer_cell].is_code)
        placed[likely[0]] = Placed(cell, question.answer_cell, own=True)

    def complete(self, placed: list[Placed]) -> list[Placed]:
        """Put each missing release cell back after the one that it followed."""
        placed = [
            item for item in placed if item.cell.source or item.own or item.origin is not None
        ]
        position = -1
        for at, cell in enumerate(self.cells):
            origins = [item.origin for item in placed]
            if at in origins:
                position = origins.index(at)
            else:
                position += 1
                placed.insert(position, Placed(cell, at, own=False))
        return placed

    def is_answer(self, at: int) -> bool:
        return utils.is_solution(self.homework.release.cells[at])

    def is_read_only_code(self, at: int) -> bool:
        return self.cells[at].is_code and utils.is_locked(self.homework.release.cells[at])

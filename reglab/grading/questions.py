"""Finds the questions in a homework's release, from nbgrader's labels on its cells."""

import re
from dataclasses import dataclass, replace
from typing import Any

from nbformat import NotebookNode
from nbgrader import utils

from reglab.grading.seeds import significant_lines

NUMBERED_HEADING = re.compile(r"(?im)^#+ +(?:question +|q)?(\d+[a-z]?)\b[.:)]? *(.*)")


@dataclass(frozen=True)
class Question:
    """The two positions are cells of the release.

    `wording` is every line that tells the student what to do, with the data that they are given.
    `name` is that of the function or variable that answers it. A written question has none.
    """

    grade_id: str
    points: float
    answer_cell: int
    grade_cell: int
    prompt: str
    wording: tuple[str, ...]
    number: str
    heading: str
    name: str = ""

    @property
    def short_name(self) -> str:
        return self.name or self.grade_id

    @property
    def label(self) -> str:
        return f"Q{self.number} {self.short_name}"

    @property
    def title(self) -> str:
        if self.heading:
            return f"Question {self.number} ({self.heading})"
        return f"Question {self.number} ({self.short_name})"


def find_questions(cells: list[NotebookNode]) -> list[Question]:
    questions: list[Question] = []
    start = 0
    for at, cell in enumerate(cells):
        if is_check(cell):
            answers = [earlier for earlier in range(start, at) if utils.is_solution(cells[earlier])]
            if not answers:
                raise ValueError(f"{grade_id(cell)} needs an answer cell of its own before it.")
            questions.append(question_at(cells, start, answers[-1], at))
            start = at + 1
        elif utils.is_grade(cell) or utils.is_task(cell):
            questions.append(question_at(cells, start, at, at))
            start = at + 1
    numbers = {question.number for question in questions} - {""}
    if len(numbers) == len(questions):
        return questions
    return [replace(question, number=str(at)) for at, question in enumerate(questions, start=1)]


def question_at(cells: list[NotebookNode], start: int, answer_cell: int, end: int) -> Question:
    prose = [
        c for c in cells[start : end + 1] if c.cell_type != "code" and not utils.is_solution(c)
    ]
    if len(prose) > 1 and prose[0] is cells[0]:
        del prose[0]  # The title and the deadline belong to no question.
    prompt = "\n\n".join(cell.source for cell in prose)
    number, heading = "", ""
    if headings := NUMBERED_HEADING.findall(prompt):
        number, heading = headings[-1]
    given = [cells[answer_cell], cells[end]]
    if cells[answer_cell].cell_type == "code":
        given += filter(is_data, cells[:end])
    wording = significant_lines("\n".join([prompt, *(cell.source for cell in given)]))
    points = float(grading(cells[end]).get("points", 0))
    return Question(
        grade_id(cells[end]), points, answer_cell, end, prompt, tuple(wording), number, heading
    )


def grading(cell: NotebookNode) -> dict[str, Any]:
    return cell.metadata.get("nbgrader", {})


def grade_id(cell: NotebookNode) -> str:
    return grading(cell).get("grade_id", "")


def is_check(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and utils.is_grade(cell) and not utils.is_solution(cell)


def is_data(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and utils.is_locked(cell) and not is_check(cell)


def is_picture(cell: NotebookNode) -> bool:
    """A cell that only shows something, such as an explorer, and need not be run in marking."""
    return cell.cell_type == "code" and "picture" in cell.metadata.get("tags", [])

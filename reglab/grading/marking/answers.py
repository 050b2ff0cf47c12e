"""Which of a notebook's cells make up the answer to a question."""

import re

from reglab.grading.marking.names import names_in
from reglab.grading.marking.repair import Placed, Template, defines
from reglab.grading.questions import Question
from reglab.grading.stored import digest

PLACEHOLDERS = {"pass", "return", "None", "raise", "NotImplementedError"}


def answer_cells(question: Question, placed: list[Placed]) -> list[Placed]:
    """The student's cells that hold an answer: its own, and those that they added to it."""
    if question.name:
        return [
            item
            for item in placed
            if item.own
            and (item.origin == question.answer_cell or defines(item.cell.source, question.name))
        ]
    around = cells_around(question, placed)
    return [item for item in around if item.origin == question.answer_cell or may_be_writing(item)]


def cells_around(question: Question, placed: list[Placed]) -> list[Placed]:
    """The unbroken run of the student's own cells that holds or touches the answer's place."""
    start = end = [item.origin for item in placed].index(question.answer_cell)
    while start > 0 and placed[start - 1].own:
        start -= 1
    while end + 1 < len(placed) and placed[end + 1].own:
        end += 1
    return [item for item in placed[start : end + 1] if item.own]


def may_be_writing(item: Placed) -> bool:
    """Students also answer in code cells: in comments, in strings, in plots or in bare words."""
    wordy = re.search(r"""[#"']|\w( \w+){4}""", item.cell.source)
    return item.origin is None and bool(wordy or item.cell.pictures or not item.cell.is_code)


def has_code(question: Question, placed: list[Placed], template: Template) -> bool:
    """Whether there is more than comments and placeholders where the answer belongs."""
    code = "\n".join(i.cell.source for i in cells_around(question, placed) if i.cell.is_code)
    stub = template.cells[question.answer_cell].source
    return bool(code_words(code) - code_words(stub) - PLACEHOLDERS)


def code_words(source: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"#.*", "", source)))


def with_dependencies(cells: list[Placed], placed: list[Placed]) -> list[Placed]:
    """The cells, and all of the student's own on which they draw, in the notebook's order."""
    binders: dict[str, list[Placed]] = {}
    for item in placed:
        if item.own and item.cell.is_code:
            for name in names_in(item.cell.source).bound:
                binders.setdefault(name, []).append(item)
    found, waiting = set(), list(cells)
    while waiting:
        item = waiting.pop()
        if id(item) not in found and item.cell.is_code:
            for name in names_in(item.cell.source).needed:
                waiting += binders.pop(name, [])
        found.add(id(item))
    return [item for item in placed if id(item) in found]


def digest_of_work(
    question: Question, placed: list[Placed], template: Template, attachments: list[str]
) -> str:
    """Of the question, and of all the student's work that a marker may weigh for it."""
    own = [item for item in placed if item.own]
    cells = answer_cells(question, placed)
    if question.name:
        cells += [item for item in cells_around(question, placed) if item.origin is None]
    else:
        cells += [i for i in own if not i.cell.is_code and i.origin not in template.answers]
        if not (cells or attachments):
            cells = own  # Where we find no written answer, a marker may have found one anywhere.
    work = [item.content for item in with_dependencies(cells, placed)]
    return digest(question.wording, work, [] if question.name else attachments)

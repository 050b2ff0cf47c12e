"""Every edition of a homework that a student may hold, to tell which one they answered."""

from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from reglab.grading.homework import Homework
from reglab.grading.notebook import Notebook
from reglab.grading.questions import Question, find_questions, grade_id, is_check
from reglab.grading.seeds import significant_lines
from reglab.grading.stored import digest, read_record, write_record


@dataclass
class Edition:
    """The text of each cell of a release and, by grade id, each question's wording and tests."""

    cells: list[str]
    wording: dict[str, list[str]]
    tests: dict[str, str]

    @classmethod
    def of(cls, release: list[NotebookNode], solved: list[NotebookNode]) -> "Edition":
        return cls(
            [cell.source for cell in release],
            {question.grade_id: list(question.wording) for question in find_questions(release)},
            {grade_id(cell): digest(cell.source) for cell in solved if is_check(cell)},
        )

    @cached_property
    def lines(self) -> list[str]:
        return significant_lines("\n".join(self.cells))

    def save(self, received: Path) -> None:
        path = received / ".editions" / f"{digest(self)}.json"
        if not path.exists():
            write_record(path, asdict(self))


class Editions:
    def __init__(self, homework: Homework, received: Path) -> None:
        self.current = Edition.of(homework.release.cells, homework.source.cells)
        saved = [Edition(**read_record(path)) for path in sorted(received.glob(".editions/*.json"))]
        self.earlier = [edition for edition in saved if edition != self.current]

    def answered_instead(self, question: Question, notebook: Notebook) -> list[str] | None:
        """None if the notebook has the question as it now stands. Else the lines that have gone."""
        held = set(significant_lines("\n".join(cell.source for cell in notebook.cells)))
        key, now = question.grade_id, self.current
        for old in self.earlier:
            before, after = old.wording.get(key, []), now.wording[key]
            if key in old.tests and old.tests[key] != now.tests.get(key):
                # The change that called for new tests may be anywhere, such as the introduction.
                before, after = old.lines, now.lines
            gone = [line for line in before if line in held and line not in now.lines]
            if gone or not held.issuperset(set(after) - set(before)):
                return gone
        return None

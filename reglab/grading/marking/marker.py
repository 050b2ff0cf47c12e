"""Marks one notebook: runs its answers in the sandbox, and has them judged outside."""

import re
from dataclasses import dataclass, field

from helpers.exercises.functions import Function
from helpers.exercises.result import Exercise
from reglab.errors import UserError
from reglab.grading.intake.identity import Identity
from reglab.grading.marking.answers import answer_cells, digest_of_work
from reglab.grading.marking.automatic import Automatic
from reglab.grading.marking.repair import Placed, Template, plain
from reglab.grading.marking.verdicts import Mark, digest_of_view, held
from reglab.grading.notebook import Notebook
from reglab.grading.questions import Question
from reglab.grading.sandbox.execution import Executor
from reglab.grading.seeds import Seed
from reglab.grading.status import Hold, Status

# The release has none of these, so a notebook that has one came from the solved homework.
SOLVED_MARKER = re.compile(r"(?m)^.{0,12}BEGIN (HIDDEN TESTS|SOLUTION)")
SHORTEST_COPY = 100  # characters: anybody might write the same short answer


@dataclass
class Work:
    """`among_strays` says that some scan has no known owner, and may be part of it."""

    notebook: Notebook
    identity: Identity
    attachments: list[str] = field(default_factory=list)
    among_strays: bool = False


@dataclass
class Marker:
    template: Template
    executor: Executor

    def mark(self, work: Work) -> tuple[list[Placed], dict[str, Mark]]:
        """The repaired notebook, and a mark for each grade id."""
        homework = self.template.homework
        placed = self.template.repair(work.notebook)
        automatic = self.automatic(work.notebook, placed, work.identity.own)
        marks = automatic.marks()
        marks |= self.held_for_the_id(work, placed, marks, automatic.key.exercises)
        is_solved_copy = any(SOLVED_MARKER.search(cell.source) for cell in work.notebook.cells)
        for question in homework.questions:
            mark = marks.get(question.grade_id) or self.written(question, placed, work)
            if is_solved_copy:
                mark = mark.held(Hold(Status.COPIED, "came from the solved notebook"))
            elif mark.attempted and mark.score != question.points:
                mark = self.against_its_edition(mark, question, work.notebook)
            weighed = digest_of_work(question, placed, self.template, work.attachments)
            mark.seen = digest_of_view(weighed, question.points, mark.score, mark.status)
            marks[question.grade_id] = mark
        return placed, marks

    def verify(self) -> None:
        """Refuse to go on unless the solution earns every automatic mark, here and now."""
        homework, solved = self.template.homework, Notebook(self.template.solved)
        seed = Seed("solution", homework.salt)
        marks = self.automatic(solved, self.template.repair(solved), seed).trial()
        for question in homework.questions:
            mark = marks.get(question.grade_id)
            if mark and mark.score != question.points:
                reason = mark.hold.reason if mark.hold else " ".join(mark.mistakes)
                raise UserError(
                    f"{homework.name}'s own solution fails {question.name}, so no mark could be "
                    f"trusted: {reason or 'it is blank'}"
                )

    def automatic(self, notebook: Notebook, placed: list[Placed], seed: Seed) -> Automatic:
        key = self.template.homework.answer_key(seed)
        return Automatic(self.template, self.executor, notebook, placed, key)

    def held_for_the_id(
        self,
        work: Work,
        placed: list[Placed],
        marks: dict[str, Mark],
        exercises: dict[str, Exercise],
    ) -> dict[str, Mark]:
        """The marks that depend on an id typed in the notebook, which is not the student's own."""
        identity = work.identity
        attempted = [key for key, mark in marks.items() if mark.attempted]
        values = [key for key in attempted if not isinstance(exercises[key], Function)]
        if identity.shared:
            hold = Hold(Status.WRONG_ID, "may be copied")
            return {key: marks[key].held(hold) for key in values or attempted}
        wrong = [key for key in values if marks[key].is_wrong and not marks[key].hold]
        if not wrong or identity.typed == identity.own:
            return {}
        as_typed = self.automatic(work.notebook, placed, identity.typed).marks()
        reason = "right for the data of the id that was typed"
        better = [key for key in wrong if (as_typed[key].score or 0) > (marks[key].score or 0)]
        return {key: held(Status.WRONG_ID, reason) for key in better}

    def against_its_edition(self, mark: Mark, question: Question, notebook: Notebook) -> Mark:
        gone = self.template.editions.answered_instead(question, notebook)
        if gone is None:
            return mark
        if not mark.hold:
            mark = mark.held(Hold(Status.QUESTION_CHANGED, "answers an earlier version"))
        mark.note = "\n".join(["Their copy has an earlier version of the question.", *gone])
        return mark

    def written(self, question: Question, placed: list[Placed], work: Work) -> Mark:
        cells = answer_cells(question, placed)
        model = without_markers(self.template.solved[question.answer_cell].source)
        if len(model) >= SHORTEST_COPY and model in [
            without_markers(item.cell.source) for item in cells
        ]:
            return held(Status.COPIED, "the model answer, word for word")
        prose = any(item.own and not item.cell.is_code for item in placed)
        is_task = not self.template.is_answer(question.answer_cell)
        if cells or prose or work.attachments or is_task:
            return held(Status.NEEDS_MARKING)
        if work.among_strays:
            return held(Status.NEEDS_MARKING, "blank, so first settle the file of unknown owner")
        return Mark(0, attempted=False)


def without_markers(source: str) -> str:
    return plain("\n".join(line for line in source.splitlines() if " SOLUTION" not in line))

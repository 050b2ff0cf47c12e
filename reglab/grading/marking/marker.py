"""Marks one notebook: runs its answers in the sandbox, and has them judged outside."""

import re
import sys
from dataclasses import dataclass, field

from helpers.exercises.functions import Function
from helpers.exercises.result import Exercise
from reglab.errors import UserError
from reglab.grading.intake.identity import Identity
from reglab.grading.marking.answers import answer_cells, digest_of_work, has_code
from reglab.grading.marking.evidence import Trial
from reglab.grading.marking.names import names_in
from reglab.grading.marking.repair import Placed, Template, defines, plain
from reglab.grading.marking.verdicts import Mark, digest_of_view, held, judge
from reglab.grading.notebook import Notebook
from reglab.grading.questions import Question
from reglab.grading.sandbox.execution import Executor
from reglab.grading.seeds import Seed, with_seed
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
        exercises = homework.exercises(work.identity.own)
        marks = self.automatic(work.notebook, placed, work.identity.own, exercises)
        marks |= self.held_for_the_id(work, placed, marks, exercises)
        is_solved_copy = any(SOLVED_MARKER.search(cell.source) for cell in work.notebook.cells)
        for question in homework.questions:
            mark = marks.get(question.grade_id) or self.written(question, placed, work)
            if is_solved_copy:
                mark = mark.held(Hold(Status.COPIED, "came from the solved notebook"))
            elif mark.attempted and not mark.score:
                mark = self.against_its_edition(mark, question, work.notebook)
            weighed = digest_of_work(question, placed, self.template, work.attachments)
            mark.seen = digest_of_view(weighed, question.points, mark.score, mark.status)
            marks[question.grade_id] = mark
        return placed, marks

    def verify(self) -> None:
        """Refuse to go on unless the solution earns every automatic mark, here and now."""
        homework, solved = self.template.homework, Notebook(self.template.solved)
        seed = Seed("solution", homework.salt)
        marks = self.automatic(solved, self.template.repair(solved), seed, homework.exercises(seed))
        for question in homework.questions:
            mark = marks.get(question.grade_id)
            if mark and mark.score != question.points:
                reason = mark.hold.reason if mark.hold else " ".join(mark.mistakes)
                raise UserError(
                    f"{homework.name}'s own solution fails {question.name}, so no mark could be "
                    f"trusted: {reason or 'it is blank'}"
                )

    def automatic(
        self, notebook: Notebook, placed: list[Placed], seed: Seed, exercises: dict[str, Exercise]
    ) -> dict[str, Mark]:
        questions = [question for question in self.template.homework.questions if question.name]
        names: dict[int | None, str] = {q.answer_cell: q.name for q in questions}
        running = self.cells_to_run(placed, exercises)
        cells = [(with_seed(i.cell.source, seed), names.get(i.origin, "")) for i in running]
        cases = {e.name: e.cases if isinstance(e, Function) else None for e in exercises.values()}
        report = self.executor.run(cells, cases, STUDENT_ID=seed.student_id)
        if report is None:
            reason = "the notebook hangs or crashes in too many places"
            return {key: held(Status.TIMED_OUT, reason) for key in exercises}
        trial = Trial(running, report, notebook.python > sys.version_info[:2])
        return {
            q.grade_id: self.one_answer(q, exercises[q.grade_id], placed, trial) for q in questions
        }

    def one_answer(
        self, question: Question, exercise: Exercise, placed: list[Placed], trial: Trial
    ) -> Mark:
        versions = trial.report.answers.get(question.name, [])
        mark = judge(question, exercise, versions, trial.faults(answer_cells(question, placed)))
        if not mark.attempted and has_code(question, placed, self.template):
            return held(Status.NEEDS_MARKING, "has work, but no answer of that name")
        is_wrong = mark.attempted and bool(mark.mistakes)
        if is_wrong and (doubt := trial.doubt(question, exercise, placed)):
            return mark.held(doubt)
        return mark

    def cells_to_run(self, placed: list[Placed], exercises: dict[str, Exercise]) -> list[Placed]:
        """Leave out stubs that would undo an answer, and examples that nothing calls for."""
        own = "\n".join(item.cell.source for item in placed if item.own and item.cell.is_code)
        words = set(re.findall(r"\w+", own))
        by_origin = {item.origin: item for item in placed}
        idle: set[int | None] = set()
        for question in self.template.homework.questions:
            if not question.name:
                continue
            if defines(own, question.name):
                idle.add(question.answer_cell)
            example = by_origin[question.grade_cell].cell
            is_function = isinstance(exercises[question.grade_id], Function)
            is_evidence = is_function and example.saved.ran_cleanly
            if not is_evidence and words.isdisjoint(names_in(example.source).bound):
                idle.add(question.grade_cell)
        return [i for i in placed if i.cell.is_code and (i.own or i.origin not in idle)]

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
        wrong = [key for key in values if marks[key].score == 0]
        if not wrong or identity.typed == identity.own:
            return {}
        theirs = self.template.homework.exercises(identity.typed)
        as_typed = self.automatic(work.notebook, placed, identity.typed, theirs)
        reason = "right for the data of the id that was typed"
        return {key: held(Status.WRONG_ID, reason) for key in wrong if as_typed[key].score}

    def against_its_edition(self, mark: Mark, question: Question, notebook: Notebook) -> Mark:
        gone = self.template.editions.answered_instead(question, notebook)
        if gone is None:
            return mark
        if mark.score == 0:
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

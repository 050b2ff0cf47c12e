"""The automatic marks of one notebook on one student's data. One slip costs its marks once."""

import inspect
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from helpers.exercises.functions import Function
from helpers.exercises.result import Exercise
from reglab.grading.homework import AnswerKey
from reglab.grading.marking.answers import answer_cells, has_code, with_dependencies
from reglab.grading.marking.evidence import Trial
from reglab.grading.marking.names import names_in
from reglab.grading.marking.repair import Placed, Template, defines
from reglab.grading.marking.verdicts import Mark, held, judge
from reglab.grading.notebook import Notebook
from reglab.grading.questions import Question, is_data, is_picture
from reglab.grading.sandbox.execution import Corrections, Executor, Report
from reglab.grading.seeds import with_seed
from reglab.grading.status import Status

# An answer with one of these may be failing only because an earlier one does.
MAY_FOLLOW = (Status.GRADED, Status.CANNOT_RUN, Status.TIMED_OUT)


@dataclass
class Automatic:
    template: Template
    executor: Executor
    notebook: Notebook
    placed: list[Placed]
    key: AnswerKey

    @cached_property
    def questions(self) -> list[Question]:
        return [question for question in self.template.homework.questions if question.name]

    def marks(self) -> dict[str, Mark]:
        marks = self.trial()
        if self.key.follows_through:
            marks |= self.once_corrected(marks)
            marks |= self.repeated_slips(marks)
        return marks

    def trial(self, corrections: Corrections | None = None) -> dict[str, Mark]:
        seed, exercises = self.key.seed, self.key.exercises.values()
        names: dict[int | None, str] = {q.answer_cell: q.name for q in self.questions}
        cells = [(with_seed(i.cell.source, seed), names.get(i.origin, "")) for i in self.running]
        cases = {e.name: e.cases if isinstance(e, Function) else None for e in exercises}
        report = self.executor.run(cells, cases, corrections, STUDENT_ID=seed.student_id)
        if report is None:
            reason = "the notebook hangs or crashes in too many places"
            return {key: held(Status.TIMED_OUT, reason) for key in self.key.exercises}
        trial = Trial(self.running, report, self.notebook.python > self.executor.launcher.python)
        marks: dict[str, Mark] = {}
        for question in self.questions:
            mark = self.one_answer(question, self.key.exercises[question.grade_id], trial)
            marks[question.grade_id] = self.given_their_own(question, mark, marks, trial)
        return marks

    def one_answer(self, question: Question, exercise: Exercise, trial: Trial) -> Mark:
        versions = trial.report.answers.get(question.name, [])
        faults = trial.faults(answer_cells(question, self.placed))
        mark = judge(question, exercise, versions, faults)
        if not mark.attempted and has_code(question, self.placed, self.template):
            return held(Status.NEEDS_MARKING, "has work, but no answer of that name")
        if mark.is_wrong and (doubt := trial.doubt(question, exercise, self.placed)):
            return mark.held(doubt)
        return mark

    def given_their_own(
        self, question: Question, mark: Mark, marks: dict[str, Mark], trial: Trial
    ) -> Mark:
        """Judge again, against what is right for the values that the student gave earlier."""
        question_given = self.key.given.get(question.grade_id)
        if not (question_given and mark.is_wrong):
            return mark
        theirs = {
            n: value_of(n, trial.report) for n in inspect.signature(question_given).parameters
        }
        exercise = self.key.exercise_given(question.grade_id, theirs)
        again = self.one_answer(question, exercise, trial) if exercise else mark
        if again.hold or again.score == question.points:
            causes = [q for q in self.unearned(marks) if q.name in theirs]
            return replace(again, remark=following(causes)) if causes and again.score else again
        return mark if mark.score is None or mark.score > (again.score or 0) else again

    def unearned(self, marks: dict[str, Mark]) -> list[Question]:
        return [
            q for q in self.questions if q.grade_id in marks and marks[q.grade_id].score != q.points
        ]

    def once_corrected(self, marks: dict[str, Mark]) -> dict[str, Mark]:
        """Run again with the model's earlier answers in place of the student's wrong ones.

        Their code then sees a solution, so no text of that run is kept, and only later questions
        are judged by it.
        """
        unearned, followers = self.unearned(marks), defaultdict(list)
        for at, question in enumerate(unearned):
            cells = with_dependencies(answer_cells(question, self.placed), self.placed)
            used = {name for item in cells for name in names_in(item.cell.source).needed}
            causes = tuple(earlier for earlier in unearned[:at] if earlier.name in used)
            mark = marks[question.grade_id]
            if causes and mark.is_wrong and mark.status in MAY_FOLLOW:
                followers[causes].append(question)
        better = {}
        for causes, questions in followers.items():
            again = self.trial(self.corrections(causes))
            for question in questions:
                before, after = marks[question.grade_id], again[question.grade_id]
                if after.score == question.points:
                    better[question.grade_id] = Mark(after.score, remark=following(causes))
                elif before.score is not None and (after.score or 0) > before.score:
                    remark = f"{following(causes, 'Partly right')} {after.remark}"
                    better[question.grade_id] = replace(before, score=after.score, remark=remark)
        return better

    def corrections(self, causes: tuple[Question, ...]) -> Corrections:
        answers = {question.answer_cell for question in self.questions}
        solved = self.template.homework.source.cells[: causes[-1].answer_cell + 1]
        cells = [cell for at, cell in enumerate(solved) if at in answers or is_data(cell)]
        sources = [with_seed(cell.source, self.key.seed) for cell in cells]
        return Corrections(sources, [question.name for question in causes])

    def repeated_slips(self, marks: dict[str, Mark]) -> dict[str, Mark]:
        """Slips are the same if their author gave them the same words."""
        charged: dict[str, Question] = {}
        forgiven = {}
        for question in self.unearned(marks):
            mark, exercise = marks[question.grade_id], self.key.exercises[question.grade_id]
            slips = getattr(exercise, "slips", {}).keys() & mark.mistakes
            if mark.hold or not slips:
                continue
            if all(mistake in slips and mistake in charged for mistake in mark.mistakes):
                first = charged[mark.mistakes[0]].number
                remark = f"This repeats the slip of question {first}, which costs its marks once."
                forgiven[question.grade_id] = Mark(question.points, remark=remark)
            charged = dict.fromkeys(slips, question) | charged
        return forgiven

    @cached_property
    def running(self) -> list[Placed]:
        """Leave out stubs that would undo an answer, and examples that nothing calls for."""
        own = "\n".join(i.cell.source for i in self.placed if i.own and i.cell.is_code)
        words = set(re.findall(r"\w+", own))
        by_origin = {item.origin: item.cell for item in self.placed}
        release = self.template.homework.release.cells
        unused = {at for at, cell in enumerate(release) if is_picture(cell)}
        for question in self.questions:
            is_function = isinstance(self.key.exercises[question.grade_id], Function)
            is_evidence = is_function and by_origin[question.grade_cell].saved.ran_cleanly
            unused |= set() if is_evidence else {question.grade_cell}
        idle = {at for at in unused if words.isdisjoint(names_in(by_origin[at].source).bound)}
        idle |= {question.answer_cell for question in self.questions if defines(own, question.name)}
        return [i for i in self.placed if i.cell.is_code and (i.own or i.origin not in idle)]


def value_of(name: str, report: Report) -> object:
    """The numbers or the letter of an answer, or None."""
    for version in report.answers.get(name, []):
        if (outcome := version.outcomes[0]).kind in ("numbers", "other"):
            return outcome.text if outcome.numbers is None else outcome.numbers.squeeze()[()]
    return None


def following(causes: tuple[Question, ...] | list[Question], verdict: str = "Right") -> str:
    numbers = " and ".join(question.number for question in causes)
    return f"{verdict}, allowing for your answer to question {numbers}."

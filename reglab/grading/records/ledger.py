"""Keeps the marks: ours in a record for each student, and everyone's in nbgrader's database."""

import json
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass

from nbgrader.api import Comment, Grade, Gradebook, SubmittedNotebook

from reglab.files import write_whole
from reglab.grading.course import Course
from reglab.grading.homework import Homework
from reglab.grading.intake.roll import Roll
from reglab.grading.marking.verdicts import Mark
from reglab.grading.questions import Question, grade_id
from reglab.grading.records.database import grade_id_for, submitted
from reglab.grading.records.standing import Line
from reglab.grading.status import Hold, Status
from reglab.grading.stored import read_record, write_record


@dataclass
class HandMark:
    """What a person entered for one question. If it `waits`, the work has changed since."""

    score: float | None
    extra_credit: float | None
    comment: str
    seen: str
    waits: bool

    @classmethod
    def of(cls, grade: Grade, comment: Comment) -> "HandMark | None":
        text = comment.manual_comment or ""
        if grade.manual_score is None and not grade.extra_credit and not text:
            return None
        seen = grade.id[: len(grade.id) // 2]
        return cls(grade.manual_score, grade.extra_credit, text, seen, grade.needs_manual_grade)

    def stands_for(self, mark: Mark) -> bool:
        return self.seen == mark.seen and not self.waits


# By question and then by what was seen. Should that very work count again, so does its mark.
Aside = dict[str, dict[str, HandMark]]


class Ledger:
    def __init__(self, course: Course, homework: Homework, database: Gradebook) -> None:
        self.course, self.homework, self.database = course, homework, database
        self.folder = course.received(homework.name)

    def up_to_date(self, fingerprints: dict[str, str]) -> set[str]:
        """Those whose work, and all that it is marked by, is as it was when last marked."""
        done = set()
        for key, notebook in submitted(self.database, self.homework.name).items():
            record = self.folder / key / "result.json"
            if not record.exists() or read_record(record)["fingerprint"] != fingerprints.get(key):
                continue
            if not self.course.autograded(self.homework.name, key).exists():
                continue
            marks = self.marks(key)
            is_entered = all(
                grade.id.startswith(marks[grade.name].seen) for grade in notebook.grades
            )
            waiting = [line for line in self.lines(key, notebook) if line.score is None]
            # What this machine lacked last time may have been installed since.
            if is_entered and all(line.mark.status is not Status.CANNOT_RUN for line in waiting):
                done.add(key)
        return done

    def marks(self, key: str) -> dict[str, Mark]:
        record = read_record(self.folder / key / "result.json")
        return {name: Mark.restored(fields) for name, fields in record["marks"].items()}

    def enter(self, key: str, fingerprint: str, marks: dict[str, Mark], copy: str) -> None:
        """The marker's copy goes first and comes back last, so it never shows other work."""
        name = self.homework.name
        self.course.autograded(name, key).unlink(missing_ok=True)
        self.database.update_or_create_student(key)
        with self.database.db.no_autoflush:
            notebook = self.database.update_or_create_submission(name, key).notebooks[0]
        aside = self.aside(key, notebook)
        self.save_aside(key, aside)
        for question, grade, comment in self.entries(notebook):
            mark, given = marks[question.grade_id], aside.get(question.grade_id, {})
            hand = given.get(mark.seen) or next(reversed(given.values()), None)
            grade.id = grade_id_for(mark.seen, name, key, question.grade_id)
            grade.auto_score, grade.needs_manual_grade = mark.score, mark.score is None
            comment.auto_comment = " ".join(mark.mistakes) if mark.score is not None else None
            if hand:
                grade.manual_score, grade.extra_credit = hand.score, hand.extra_credit
                comment.manual_comment = hand.comment or None
                has_score = hand.score is not None or mark.score is not None
                grade.needs_manual_grade = not (hand.stands_for(mark) and has_score)
        self.database.db.commit()
        for question_id, mark in marks.items():
            aside.get(question_id, {}).pop(mark.seen, None)  # The database has it now.
        self.save_aside(key, aside)
        record = {"fingerprint": fingerprint, "marks": {k: asdict(m) for k, m in marks.items()}}
        write_record(self.folder / key / "result.json", record)
        write_whole(self.course.autograded(name, key), copy)

    def all_lines(self, keys: set[str]) -> dict[str, list[Line]]:
        notebooks = submitted(self.database, self.homework.name)
        return {key: self.lines(key, notebooks[key]) for key in keys}

    def lines(self, key: str, notebook: SubmittedNotebook) -> list[Line]:
        marks = self.marks(key)
        return [
            line_of(question, marks[question.grade_id], HandMark.of(grade, comment))
            for question, grade, comment in self.entries(notebook)
        ]

    def keep_only(self, keys: set[str], roll: Roll) -> None:
        """Take everyone else out of the Formgrader. Their marks by hand are set aside."""
        name = self.homework.name
        for key, notebook in submitted(self.database, name).items():
            if key in keys:
                continue
            copies = self.course.autograded(name, key).parent
            if copies.exists():
                shutil.rmtree(copies)
            with suppress(OSError):  # It holds another homework of theirs.
                copies.parent.rmdir()
            if aside := self.aside(key, notebook):
                self.save_aside(key, aside, is_listed=key in roll.students)
            self.database.remove_submission(name, key)
            if not self.database.find_student(key).submissions:
                self.database.remove_student(key)
        for student in [student for student in roll.students.values() if student.heir]:
            if student.heir in roll.students and (given := self.aside(student.key)):
                inherited = self.aside(student.heir)
                for question, marks in given.items():
                    inherited[question] = marks | inherited.get(question, {})
                self.save_aside(student.heir, inherited)
                (self.folder / student.heir / "result.json").unlink(missing_ok=True)
            student.heir = ""
            roll.save(student)

    def aside(self, key: str, notebook: SubmittedNotebook | None = None) -> Aside:
        """The marks that are set aside, and after them those in this entry of the database."""
        path = self.folder / key / "by-hand.json"
        stored = read_record(path)["marks"] if path.exists() else {}
        aside = {q: {m["seen"]: HandMark(**m) for m in marks} for q, marks in stored.items()}
        for question, grade, comment in self.entries(notebook) if notebook else []:
            if hand := HandMark.of(grade, comment):
                given = aside.setdefault(question.grade_id, {})
                earlier = given.pop(hand.seen, hand)
                given[hand.seen] = earlier if hand.waits else hand
        return aside

    def save_aside(self, key: str, aside: Aside, is_listed: bool = True) -> None:
        marks = {q: list(map(asdict, given.values())) for q, given in aside.items() if given}
        path = self.folder / key / "by-hand.json"
        if not is_listed:
            self.course.keep(f"by-hand-{self.homework.name}-{key}.json", json.dumps(marks).encode())
        elif marks:
            write_record(path, {"marks": marks})
        else:
            path.unlink(missing_ok=True)

    def entries(self, notebook: SubmittedNotebook) -> list[tuple[Question, Grade, Comment]]:
        grades = {grade.name: grade for grade in notebook.grades}
        comments = {comment.name: comment for comment in notebook.comments}
        cells = self.homework.release.cells
        return [
            (question, grades[question.grade_id], comments[grade_id(cells[question.answer_cell])])
            for question in self.homework.questions
        ]


def line_of(question: Question, mark: Mark, hand: HandMark | None) -> Line:
    if hand is None or (hand.score is None and mark.hold):
        return Line(question, mark, mark.score, mark.hold)
    if not hand.stands_for(mark):
        given = "commented on" if hand.score is None else f"given {hand.score:g} by hand"
        return Line(
            question, mark, None, Hold(Status.NEEDS_MARKING, f"changed after it was {given}")
        )
    if hand.score is not None and hand.score > question.points:
        reason = f"was given {hand.score:g} by hand, out of {question.points:g}"
        return Line(question, mark, None, Hold(Status.NEEDS_MARKING, reason))
    score = (mark.score if hand.score is None else hand.score) or 0
    by_hand = hand.score is not None
    return Line(question, mark, score + (hand.extra_credit or 0), None, by_hand, hand.comment)

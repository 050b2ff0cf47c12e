"""Everyone who has handed in one homework, each with a folder under `received/`."""

import re
import sys
from dataclasses import asdict
from pathlib import Path

from reglab.errors import UserError
from reglab.files import write_whole
from reglab.grading.intake.roster import Roster, Row
from reglab.grading.intake.student import File, Student
from reglab.grading.stored import digest, read_record, write_record
from reglab.grading.text import fold, say


class Roll:
    """`rows` has each student's row in the gradebook, by key, where that is certain."""

    def __init__(self, folder: Path, roster: Roster | None = None) -> None:
        self.folder, self.roster = folder, roster
        self.students: dict[str, Student] = {}
        self.rows: dict[str, Row] = {}
        self._index: dict[object, dict[str, Student]] = {}
        for path in sorted(folder.glob("*/student.json")):
            student = Student.restored(read_record(path))
            student.key = path.parent.name
            self._enrol(student)

    @property
    def active(self) -> list[Student]:
        students = [s for s in self.students.values() if s.files and not s.dropped]
        return sorted(students, key=lambda student: student.name.casefold())

    def next_arrival(self) -> int:
        return 1 + max((f.rank for s in self.students.values() for f in s.files), default=0)

    def path(self, student: Student, file: File) -> Path:
        return self.folder / student.key / file.stored_name

    def save(self, student: Student) -> None:
        self._enrol(student)
        write_record(self.folder / student.key / "student.json", asdict(student))

    def is_known(self, sender: Student) -> bool:
        return bool(self._row_of(sender) or self.matches(sender))

    def matches(self, sender: Student) -> list[Student]:
        """Those whom a file's path may mean, the likeliest first. Two accounts are never one."""
        found = {
            key: student
            for label in self._labels(sender)
            for key, student in self._index.get(label, {}).items()
            if not (sender.account and student.account) or sender.account == student.account
        }

        def order(student: Student) -> tuple[bool, bool]:
            has_account = sender.account is not None and sender.account == student.account
            return not student.files, not (has_account or fold(student.name) == fold(sender.name))

        return sorted(found.values(), key=order)

    def student_for(self, sender: Student) -> Student:
        """The student whom a file's path means, who is enrolled if they are new."""
        student = next(iter(self.matches(sender)), sender)
        student.key = student.key or self._new_key(student.name)
        student.account = student.account or sender.account
        # A mended file is named after the account, which is not an id that a student types.
        label = fold(student.account.label) if student.account else ""
        student.ids = [i for i in dict.fromkeys(student.ids + sender.ids) if fold(i) != label]
        self._enrol(student)
        return student

    def called(self, name: str) -> Student:
        """The student whom the instructor means."""
        found = [self.students[name]] if name in self.students else []
        found = [s for s in found + self.matches(Student(name, ids=[name])) if s.files]
        if not found:
            raise UserError(f"nobody called {name!r} has handed in {self.folder.name}.")
        return found[0]

    def give(self, files: list[File], giver: Student, heir: Student) -> None:
        """Until the giver's record is saved, both have the files, and this can be repeated."""
        for file in files:
            if self.path(giver, file).is_file():
                write_whole(self.path(heir, file), self.path(giver, file).read_bytes())
            heir.adopt(file)
        digests = {file.digest for file in files}
        heir.given_away = [given for given in heir.given_away if given not in digests]
        heir.heir = ""
        self.save(heir)
        giver.files = [file for file in giver.files if file not in files]
        giver.given_away += sorted(digests)
        giver.heir = "" if giver.files else heir.key
        self.save(giver)
        for file in files:
            self.path(giver, file).unlink(missing_ok=True)

    def match_to_roster(self) -> None:
        """Learn everyone's ids from the gradebook, and join those who prove to share a row."""
        sharing: dict[Row, list[Student]] = {}
        for student in self.active:
            if row := self._row_of(student):
                sharing.setdefault(row, []).append(student)
        self.rows = {}
        for row, students in sharing.items():
            if sum(student.account is not None for student in students) > 1:
                continue
            heir, *others = sorted(students, key=lambda student: student.account is None)
            ids = [*heir.ids, *row.ids, *(each for other in others for each in other.ids)]
            if (ids := list(dict.fromkeys(ids))) != heir.ids:
                heir.ids = ids
                self.save(heir)
            for other in others:
                self.give(other.files, other, heir)
                say(f"The gradebook shows that {other.name} and {heir.name} are one student.")
            self.rows[heir.key] = row

    def _enrol(self, student: Student) -> None:
        self.students[student.key] = student
        for label in self._labels(student):
            self._index.setdefault(label, {})[student.key] = student

    def _labels(self, student: Student) -> list[object]:
        labels = [student.account, *map(fold, [student.name, *student.ids]), self._row_of(student)]
        return [label for label in labels if label]

    def _row_of(self, student: Student) -> Row | None:
        return self.roster.row_of(student) if self.roster else None

    def _new_key(self, name: str) -> str:
        flags = re.UNICODE if sys.getfilesystemencoding() == "utf-8" else re.ASCII
        safe = re.sub(r"^\W|[^\w@. -]|[. ]$", "_", name[:50], flags=flags)
        key = safe if safe == name else f"{safe}-{digest(name)[:6]}"
        # Some file systems take no notice of letter case.
        while key.casefold() in map(str.casefold, self.students):
            key = f"{safe}-{digest(key)[:6]}"
        return key

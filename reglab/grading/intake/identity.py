"""Decides whose data a notebook is marked against, or that it is not certain whose it is."""

from dataclasses import dataclass

from reglab.grading.intake.naming import is_like_an_id
from reglab.grading.intake.roll import Roll
from reglab.grading.intake.student import File, Kind, Student
from reglab.grading.seeds import Seed
from reglab.grading.status import Hold, Status
from reglab.grading.text import comparable, listing


@dataclass(frozen=True)
class Identity:
    """`shared` means that the typed id is a classmate's, or may be."""

    own: Seed
    typed: Seed
    shared: bool = False
    note: str = ""


class Claims:
    """Which students lay claim to each id."""

    def __init__(self, roll: Roll, salt: str) -> None:
        self.roll, self.salt = roll, salt
        self.claimants: dict[str, list[Student]] = {}
        for student in roll.active:
            for student_id in self.claimed_by(student):
                self.claimants.setdefault(student_id, []).append(student)

    def is_placed(self, student: Student) -> bool:
        """Whether we know who they are, as well as it can be known."""
        if self.roll.roster:
            return student.key in self.roll.rows
        return bool(student.ids) if student.account else has_a_sure_name(student)

    def claimed_by(self, student: Student) -> set[str]:
        claimed = list(student.ids)
        if not (student.ids and self.is_placed(student)):
            claimed += [file.typed.student_id for file in student.newest_work()]
            claimed += [student.account.id] if student.account else []
        return {comparable(student_id) for student_id in claimed if student_id}

    def doubt(self, student: Student) -> Hold | None:
        if student.is_nameless:
            names = listing(file.name for file in student.files)
            return Hold(Status.UNKNOWN_STUDENT, f"nothing says whose {names} is")
        if hold := several_ids(student, self.is_placed(student)):
            return hold
        for name, student_id in self.may_be(student).items():
            return Hold(Status.SAME_ID, f"may be {name}, since both have the id {student_id!r}")
        return None

    def may_be(self, student: Student) -> dict[str, str]:
        """The others who may be the same person, by name, with the id that suggests it."""
        found = {}
        for student_id in sorted(self.claimed_by(student)):
            for other in self.claimants.get(student_id, []):
                is_settled = student.name in other.separate_from or self.differ(student, other)
                if other is not student and not is_settled:
                    found[other.name] = student_id
        # Such as "final.ipynb", with the id of somebody in the gradebook typed in it.
        if self.roll.roster and not student.account and not self.is_placed(student):
            for file in student.newest_work():
                row = self.roll.roster.row_with_id(file.typed.student_id)
                if row and row not in self.roll.rows.values():
                    found[row.name or row.ids[0]] = file.typed.student_id
        return {name: found[name] for name in found if name not in student.separate_from}

    def differ(self, one: Student, other: Student) -> bool:
        if (one.account and other.account) or {one.key, other.key} <= self.roll.rows.keys():
            return True
        share_an_id = set(map(comparable, one.ids)) & set(map(comparable, other.ids))
        return self.is_placed(one) and self.is_placed(other) and not share_an_id

    def identity(self, student: Student, file: File) -> Identity:
        typed = Seed(file.typed.student_id, file.typed.salt or self.salt)
        notes = [] if typed.salt == self.salt else ["was handed out from another course folder"]
        wanted = comparable(typed.student_id)
        others = self.others_with(typed.student_id, student)
        theirs = list(student.ids)
        if student.account:
            theirs += [student.account.id, student.account.name]
        if wanted and (wanted in map(comparable, theirs) or not (student.ids or others)):
            return Identity(Seed(typed.student_id, self.salt), typed, note="".join(notes))
        if not wanted:
            notes.append("typed no id")
        elif not others:
            notes.append(f"typed the id {typed.student_id!r}, which is not theirs")
        else:
            how = "which belongs to" if student.ids else "as did"
            notes.append(f"typed the id {typed.student_id!r}, {how} {', '.join(others[:3])}")
        own = Seed(student.ids[0] if student.ids else student.name, self.salt)
        return Identity(own, typed, bool(others), "; ".join(notes))

    def others_with(self, student_id: str, student: Student) -> list[str]:
        claimants = self.claimants.get(comparable(student_id), [])
        others = [other.name for other in claimants if other is not student]
        row = self.roll.roster.row_with_id(student_id) if self.roll.roster else None
        if row and not others and row != self.roll.rows.get(student.key, row):
            return [row.name]
        return others


def has_a_sure_name(student: Student) -> bool:
    """Whether their file's name is an id, and not a word that anybody might have chosen."""
    typed = {comparable(file.typed.student_id) for file in student.files}
    return is_like_an_id(student.name) or not typed.isdisjoint(map(comparable, student.ids))


def several_ids(student: Student, is_placed: bool) -> Hold | None:
    """Files under one name are not one student's if different ids are typed in them."""
    work = student.of_kind(Kind.WORK)
    if is_placed or student.account:  # Then a blank is only an oversight.
        work = [file for file in work if file.typed.student_id]
    typed = {comparable(file.typed.student_id): file.typed.student_id for file in work}
    theirs = set(map(comparable, student.ids + student.accepted_ids))
    unexplained = [
        file
        for file in work
        # What came through an account that the gradebook has confirmed is theirs, whatever it says.
        if comparable(file.typed.student_id) not in theirs and not (file.posting and student.ids)
    ]
    if len(typed) > 1 and unexplained:
        return Hold(Status.SEVERAL_IDS, f"their notebooks have the ids {listing(typed.values())}")
    return None

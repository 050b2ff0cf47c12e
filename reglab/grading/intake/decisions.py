"""What only the instructor can decide about a student's files."""

from reglab.errors import UserError
from reglab.grading.intake.identity import Claims
from reglab.grading.intake.naming import named
from reglab.grading.intake.roll import Roll
from reglab.grading.intake.student import File, Student
from reglab.grading.text import say


def describe(roll: Roll, student: Student) -> list[str]:
    counting = student.counting()
    lines = [f"{student.name}{' (dropped)' if student.dropped else ''} has handed in:"]
    for number, file in enumerate(student.files, start=1):
        facts = [f"download {file.arrival}" if file.arrival else "an old download"]
        facts.append(file.problem.reason if file.problem else file.kind.replace("_", " "))
        if file.typed.student_id:
            facts.append(f"id {file.typed.student_id!r}")
        if file is counting:
            facts.append("COUNTS")
        lines.append(f"{number:3}  {file.name}: {', '.join(facts)}")
        if roll.path(student, file).is_file():
            lines.append(f"     {roll.path(student, file)}")
    return [
        *lines,
        "",
        "Add one of these to the command:",
        "  --use N                          mark file N; all these files are theirs",
        "  --belongs-to STUDENT             all these files are that student's",
        "  --belongs-to STUDENT --file N    only file N is",
        "  --separate                       they are not the student whose id they share",
        "  --drop, --restore                leave them out of everything, or bring them back",
    ]


def file_numbered(student: Student, number: int) -> File:
    if not 1 <= number <= len(student.files):
        raise UserError(f"{student.name}'s files are numbered from 1 to {len(student.files)}.")
    return student.files[number - 1]


def notebook_numbered(student: Student, number: int) -> File:
    file = file_numbered(student, number)
    if not file.is_readable_notebook:
        raise UserError(f"file {number}, {file.name!r}, is not a notebook that can be marked.")
    if student.is_nameless:
        raise UserError("first say whose it is, with --belongs-to.")
    return file


def heir_called(roll: Roll, name: str, giver: Student) -> Student:
    """Somebody who has handed in nothing must be in the gradebook, if there is one."""
    if roll.roster and name not in roll.students and not roll.is_known(named(name)):
        raise UserError(f"nobody called {name!r} is in the gradebook or has handed anything in.")
    heir = roll.students.get(name) or roll.student_for(named(name))
    if not heir.files:
        say(f"{heir.name} had handed in nothing before. To undo this, give the files back.")
    if heir is giver:
        raise UserError(f"{name!r} is {giver.name} already.")
    return heir


def use(roll: Roll, student: Student, file: File) -> None:
    file.renewed = roll.next_arrival()
    accept_ids(student, student.files)
    roll.save(student)


def hand_over(roll: Roll, giver: Student, heir: Student, only: File | None) -> None:
    if only is None and giver.account and not heir.account:
        # Later downloads will come under the account, so it is the one that has to stay.
        giver, heir = heir, giver
        heir.ids = list(dict.fromkeys(heir.ids + giver.ids))
    files = [only] if only else giver.files
    accept_ids(heir, heir.files + files)
    roll.give(files, giver, heir)


def accept_ids(student: Student, files: list[File]) -> None:
    typed = [file.typed.student_id for file in files]
    student.accepted_ids = list(dict.fromkeys(student.accepted_ids + typed))


def separate(roll: Roll, student: Student, salt: str) -> None:
    student.separate_from += Claims(roll, salt).may_be(student)
    roll.save(student)


def set_dropped(roll: Roll, student: Student, dropped: bool) -> None:
    student.dropped = dropped
    roll.save(student)

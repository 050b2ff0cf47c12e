"""Reads a folder or ZIP of submissions whole, and then adds it to the roll."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from reglab.errors import UserError
from reglab.files import write_whole
from reglab.grading.intake.naming import Item, Naming, Sender
from reglab.grading.intake.roll import Roll
from reglab.grading.intake.student import File, Kind, Student
from reglab.grading.intake.uploads import Upload, uploads_in
from reglab.grading.marking.repair import Template
from reglab.grading.notebook import read_notebook
from reglab.grading.seeds import typed_seed
from reglab.grading.status import Hold, Status, Ungradable
from reglab.grading.stored import digest, digest_of_bytes
from reglab.grading.text import listing

# With fewer notebooks than this, it is likelier that a student sent the wrong one.
FEWEST_IN_A_WRONG_DOWNLOAD = 3


@dataclass
class Download:
    """The bytes of its files wait in `staging`, by digest."""

    source: Path
    staging: Path
    items: list[tuple[Item, Sender | None]]

    def add_to(self, roll: Roll) -> list[str]:
        """Returns remarks on whatever did not count."""
        handed_in: dict[str, list[File]] = {}
        for item, sender in self.items:
            if sender:
                who, posting = sender
                given_away = {
                    given for student in roll.matches(who) for given in student.given_away
                }
                student = roll.student_for(who)
                given_away -= {file.digest for file in student.files}
                for file in item.files:
                    if file.digest not in given_away:
                        handed_in.setdefault(student.key, []).append(replace(file, posting=posting))
        arrival = roll.next_arrival()
        for key, files in handed_in.items():
            self._receive(roll, roll.students[key], files, arrival)
        return self._remarks([(roll.students[key], files) for key, files in handed_in.items()])

    def _receive(self, roll: Roll, student: Student, files: list[File], arrival: int) -> None:
        if any(file.kind is Kind.WORK for file in files):
            for file in files:
                if file.kind is Kind.OTHER_HOMEWORK:
                    file.kind = Kind.OWN_NOTEBOOK  # Beside the right one, it was sent to be read.
        student.receive(files, arrival, by_itself=self.source.suffix.lower() == ".ipynb")
        for file in student.files:
            staged = self.staging / file.digest
            if staged.is_file() and not roll.path(student, file).exists():
                write_whole(roll.path(student, file), staged.read_bytes())
        student.heir = ""
        roll.save(student)

    def _remarks(self, handed_in: list[tuple[Student, list[File]]]) -> list[str]:
        outdone = []
        for student, files in handed_in:
            work = {file.digest for file in files if file.kind is Kind.WORK}
            if work and work.isdisjoint(file.digest for file in student.newest_work()):
                outdone.append(student.name)
        remarks = {
            "Passed over, as nobody's homework": [i.parts[-1] for i, who in self.items if not who],
            "Newer work still counts for these (`reglab settle` can go back)": outdone,
            "Kept but not marked, as they are dropped": [s.name for s, _ in handed_in if s.dropped],
        }
        return [f"{remark}: {listing(names)}" for remark, names in remarks.items() if names]


@contextmanager
def read_download(source: Path, template: Template, roll: Roll) -> Iterator[Download]:
    """Nothing in the course is changed yet, so a refusal costs nothing."""
    staging = roll.folder / ".arriving"
    staging.mkdir(parents=True, exist_ok=True)
    try:
        with uploads_in(source) as uploads:
            items = [Item(each.parts, files_in(each, template, staging)) for each in uploads]
        homework = template.homework.name
        senders = Naming(homework, roll.is_known).senders(items, source.stem)
        if not any(senders):
            raise UserError(f"{source} holds no submissions.")
        kinds = [{file.kind for file in item.files} for item in items]
        wrong = {
            sender[0].name
            for sender, found in zip(senders, kinds)
            if sender and Kind.OTHER_HOMEWORK in found
        }
        right = sum(not found.isdisjoint([Kind.WORK, Kind.UNTOUCHED]) for found in kinds)
        if len(wrong) >= FEWEST_IN_A_WRONG_DOWNLOAD and len(wrong) > right:
            raise UserError(f"most notebooks in {source} are not {homework}, so none was taken in.")
        yield Download(source, staging, list(zip(items, senders)))
    finally:
        shutil.rmtree(staging)


def files_in(upload: Upload, template: Template, staging: Path) -> list[File]:
    try:
        inside = upload.contents() if upload.is_zip else []
    except Ungradable as error:
        return [replace(stage(upload, template, staging), kind=Kind.DAMAGED, problem=error.hold)]
    return [stage(each, template, staging) for each in inside or [upload]]


def stage(upload: Upload, template: Template, staging: Path) -> File:
    try:
        data = upload.read()
    except Ungradable as error:
        kind = Kind.DAMAGED if upload.is_notebook else Kind.ATTACHMENT
        return File(upload.name, digest(upload.name, error.hold.reason), kind, problem=error.hold)
    if upload.is_notebook:
        file = examine_notebook(upload.name, data, template)
    else:
        file = File(upload.name, digest_of_bytes(data), Kind.ATTACHMENT)
    (staging / file.digest).write_bytes(data)
    return file


def examine_notebook(name: str, data: bytes, template: Template) -> File:
    file = File(name, digest_of_bytes(data), Kind.WORK)
    try:
        notebook = read_notebook(data)
    except Ungradable as error:
        return replace(file, kind=Kind.DAMAGED, problem=error.hold)
    work = template.own_work(notebook)
    file.typed, file.work = typed_seed(notebook.code), digest(work)
    if not template.fits(notebook):
        problem = Hold(Status.WRONG_HOMEWORK, f"{name!r} is not {template.homework.name}")
        was_handed_out = any(file.typed) or any(cell.grade_id for cell in notebook.cells)
        kind = Kind.OTHER_HOMEWORK if was_handed_out else Kind.OWN_NOTEBOOK
        return replace(file, kind=kind, problem=problem)
    return file if work else replace(file, kind=Kind.UNTOUCHED)

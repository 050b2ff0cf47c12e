"""Brings a homework's records from format 1 to format 2. If interrupted, it can be repeated."""

import csv
from dataclasses import asdict
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import SubmittedNotebook

from reglab.files import write_whole
from reglab.grading.course import FIRST_SCREEN, Course
from reglab.grading.editions import Edition, Editions
from reglab.grading.homework import Homework
from reglab.grading.intake.download import examine_notebook
from reglab.grading.intake.student import Account, File, Kind, Posting, Student, System
from reglab.grading.marking.answers import answer_cells, digest_of_work
from reglab.grading.marking.marker import SOLVED_MARKER
from reglab.grading.marking.repair import Template, plain
from reglab.grading.marking.verdicts import digest_of_view
from reglab.grading.notebook import read_notebook
from reglab.grading.records.database import grade_id_for, open_database, submitted
from reglab.grading.records.outputs import Outputs
from reglab.grading.status import Hold, Status
from reglab.grading.stored import digest, read_record, write_record


def upgrade(course: Course, name: str) -> None:
    received = course.received(name)
    old_records = sorted(received.glob("*/submission.json"))
    if not course.source(name).exists() or ((received / ".editions").exists() and not old_records):
        return
    write_record(course.root / "course.json", {"salt": course.salt})
    config = course.nbgrader_config.read_bytes()
    if b"first_screen" not in config:
        write_whole(course.nbgrader_config, config + b"\n" + FIRST_SCREEN.encode())
    save_editions(course, name)
    if not old_records:
        return
    homework = Homework(course.source(name), course.salt)
    template = Template(homework, Editions(homework, received))
    note_outputs(Outputs(course, homework))
    with open_database(course) as database:
        notebooks = submitted(database, name)
        for path in old_records:
            folder, old = path.parent, read_record(path)
            old_notebooks = list(folder.glob("*.ipynb"))
            student = student_from(old, folder, template)
            if old["file"] and student.key in notebooks and (folder / "marks.json").exists():
                bind_marks(notebooks[student.key], student, old, folder, template)
                database.db.commit()
            write_record(folder / "student.json", asdict(student))
            path.unlink()
            current = {folder / file.stored_name for file in student.files}
            for stale in {*old_notebooks, folder / "marks.json"} - current:
                stale.unlink(missing_ok=True)


def save_editions(course: Course, name: str) -> None:
    """The releases that were handed out. Solved notebooks lie among the replaced ones."""
    for path in [course.release(name), *course.root.glob(f"replaced/{name}-{'?' * 16}.ipynb")]:
        cells = nbformat.read(path, as_version=4).cells if path.exists() else []
        if cells and not any(SOLVED_MARKER.search(cell.source) for cell in cells):
            Edition.of(cells, []).save(course.received(name))


def note_outputs(outputs: Outputs) -> None:
    for path in outputs.feedback.glob("*.txt"):
        outputs.note_as_ours(path)
    if outputs.totals.exists():
        text = outputs.totals.read_text(encoding="utf-8-sig", errors="replace")
        for row in csv.DictReader(text.splitlines()):
            score = row.get("score") or ""
            if row.get("status") == Status.GRADED and score.replace(".", "", 1).isdecimal():
                outputs.finals[row["student"]] = float(score)
    outputs.save_record()


def student_from(old: dict[str, Any], folder: Path, template: Template) -> Student:
    """Format 1 kept every notebook that it marked, in no order, and only the names of the rest."""
    student = Student(old["student"], ids=list(old["gradebook_ids"]), key=folder.name)
    if old["system"]:
        student.account = Account(System(old["system"]), old["system_id"], old["name"])
    elif old["name"]:
        student.ids = list(dict.fromkeys([old["student"], *student.ids]))
    earlier, latest = 1, 2
    for path in sorted(folder.glob("*.ipynb"), key=lambda path: path.name != old["file"]):
        file = examine_notebook(f"{template.homework.name}.ipynb", path.read_bytes(), template)
        if file.digest not in [known.digest for known in student.files]:
            file.arrival = latest if path.name == old["file"] else earlier
            # What was marked goes on being marked, even if it is untouched.
            file.renewed = latest if path.name == old["file"] and file.kind is not Kind.WORK else 0
            write_whole(folder / file.stored_name, path.read_bytes())
            student.files.append(file)
    student.files += [File(name, "", Kind.ATTACHMENT, latest) for name in old["other_files"]]
    if old["status"] and not (student.is_nameless and student.files):
        problem = Hold(Status(old["status"]), old["note"])
        student.files.append(File("a file not kept", "", Kind.DAMAGED, latest, problem=problem))
    for file in student.files:
        file.posting = Posting(old["late"]) if student.account else None
    return student


def bind_marks(
    entry: SubmittedNotebook,
    student: Student,
    old: dict[str, Any],
    folder: Path,
    template: Template,
) -> None:
    """A mark by hand belongs to the notebook that counts, if that has the answer last marked."""
    homework, record = template.homework, read_record(folder / "marks.json")
    placed = template.repair(read_notebook((folder / old["file"]).read_bytes()))
    grades = {grade.name: grade for grade in entry.grades}
    for question in homework.questions:
        key = question.grade_id
        if key not in record["marks"]:
            continue
        grade, mark = grades[key], record["marks"][key]
        cells = [item.cell for item in answer_cells(question, placed)]
        answer = digest([(plain(c.source), () if c.is_code else c.pictures) for c in cells])
        if answer == mark["answer"]:
            work = digest_of_work(question, placed, template, student.attachment_labels())
            status = Status(mark["status"] or Status.GRADED)
            seen = digest_of_view(work, grade.max_score, mark["score"], status)
            grade.id = grade_id_for(seen, homework.name, student.key, key)

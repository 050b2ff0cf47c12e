"""Students, their downloads and the instructor's commands, for the tests to play with."""

import copy
import csv
import io
import json
import shutil
import zipfile
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from reglab.cli import main

# Eight questions of 2 points that earn all or nothing, and a derivation: the first edition's hw1.
PLAIN_HOMEWORK = Path(__file__).with_name("hw1.ipynb")


class Student:
    """Starts as the release with the student's id typed and every code answer right."""

    def __init__(self, course, student_id, homework="hw1"):
        self.course, self.id = course, student_id
        self.release = load(course / "release" / homework / f"{homework}.ipynb")
        self.source = load(course / "source" / homework / f"{homework}.ipynb")
        self.notebook = copy.deepcopy(self.release)
        self.path, self.data, self.extra_files = f"{student_id}.ipynb", None, {}
        self.type_id(student_id)
        for cell in self.cells:
            if grade_id(cell).endswith("_answer"):
                lines = self.cell(grade_id(cell), self.source)["source"].splitlines()
                cell["source"] = "\n".join(line for line in lines if " SOLUTION" not in line)

    @property
    def cells(self):
        return self.notebook["cells"]

    def cell(self, name, notebook=None):
        return next(c for c in (notebook or self.notebook)["cells"] if grade_id(c) == name)

    @property
    def id_cell(self):
        return next(cell for cell in self.cells if cell["source"].startswith("STUDENT_ID"))

    def type_id(self, student_id):
        self.id_cell["source"] = f'STUDENT_ID = "{student_id}"'

    def edit(self, name, old, new):
        cell = self.cell(f"{name}_answer")
        assert old in cell["source"]
        cell["source"] = cell["source"].replace(old, new)
        return self

    def answer(self, name, source):
        self.cell(f"{name}_answer")["source"] = source

    def add(self, source, after=None, kind="code"):
        cell = {"cell_type": kind, "metadata": {}, "source": source}
        cell |= {"outputs": [], "execution_count": None} if kind == "code" else {}
        at = self.cells.index(self.cell(after)) + 1 if after else len(self.cells)
        self.cells.insert(at, cell)

    def type_numbers_of(self, student_id):
        """Replace one computed value by the digits that this id's data give."""
        names = {"STUDENT_ID": student_id}
        for cell in self.source["cells"]:
            if cell["cell_type"] == "code" and grade_id(cell).endswith(("setup", "data", "answer")):
                exec(cell["source"], names)
        digits = ", ".join(f"{value:.5g}" for value in names["three_test_errors"])
        self.answer("three_test_errors", f"three_test_errors = [{digits}]")

    def write(self, text):
        self.cell("derivation")["source"] = text
        return self

    def ran_everything(self, python="3.11.9", **errors):
        """As if saved after Run All, with these errors in the cells of these grade ids."""
        self.notebook["metadata"]["language_info"]["version"] = python
        for count, cell in enumerate(self.cells, start=1):
            if cell["cell_type"] == "code":
                cell["execution_count"] = count
            if error := errors.get(grade_id(cell)):
                raised = {"output_type": "error", "ename": error, "evalue": "", "traceback": []}
                cell["outputs"] = [raised]

    def to_bytes(self):
        return json.dumps(self.notebook).encode() if self.data is None else self.data

    def hand_in(self, folder):
        for name, data in {self.path: self.to_bytes(), **self.extra_files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder


def load(path):
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def grade_id(cell):
    return cell["metadata"].get("nbgrader", {}).get("grade_id", "")


def grade(course, *arguments, homework="hw1"):
    """Run the command, less its trial of the solution, and return its table's rows by student."""
    with patch("reglab.grading.marking.marker.Marker.verify"):
        assert main(["grade", homework, *map(str, arguments), "--course", str(course)]) == 0
    return marks(course, homework)


def settle(course, student, *decision, homework="hw1"):
    arguments = ["settle", homework, student, *map(str, decision), "--course", str(course)]
    with patch("reglab.grading.marking.marker.Marker.verify"):
        assert main(arguments) == 0
    return marks(course, homework)


def results(rows):
    """Each student's final mark, or else their status."""
    return {student: row["score"] or row["status"] for student, row in rows.items()}


def feedback(course, student, homework="hw1"):
    return (course / "feedback" / homework / f"{student}.txt").read_text(encoding="utf-8")


def uploaded(course, homework="hw1"):
    with (course / f"grades/{homework}-gradebook.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content.to_bytes() if isinstance(content, Student) else content)
    return data.getvalue()


def saved(path, content):
    """Text, bytes, a student's notebook, or a dictionary of those as a ZIP."""
    if isinstance(content, Student):
        content = content.to_bytes()
    elif isinstance(content, dict):
        content = zipped(content)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def edit_homework(course, old, new, homework="hw1"):
    source = course / "source" / homework / f"{homework}.ipynb"
    text = source.read_text(encoding="utf-8")
    assert old in text
    source.write_text(text.replace(old, new), encoding="utf-8")


def photograph(colour="white", size=(40, 30), kind="JPEG"):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, kind)
    return data.getvalue()


def marks(course, homework="hw1"):
    with (course / "grades" / f"{homework}.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def mark_by_hand(course, student, question, score, comment=None, homework="hw1"):
    """As the Formgrader does it."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course}/gradebook.db") as gradebook:
        mark = gradebook.find_grade(question, homework, homework, student)
        mark.manual_score, mark.needs_manual_grade = score, False
        if comment:
            cell = question if question == "derivation" else f"{question}_answer"
            gradebook.find_comment(cell, homework, homework, student).manual_comment = comment
        gradebook.db.commit()


def copy_course(course, folder):
    return shutil.copytree(course, folder / "course")

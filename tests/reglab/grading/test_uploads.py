"""An upload carries this homework's marks and nothing else, and is never older than they are."""

import csv
import io
import re
import zipfile

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

import nbformat

from reglab.cli import main
from reglab.errors import UserError
from reglab.grading.intake.export_file import number, read_roster
from reglab.grading.intake.naming import named, with_account
from reglab.grading.intake.student import System
from reglab.grading.sandbox.bubblewrap import Bubblewrap
from tests.reglab.grading.classroom import (
    Student,
    feedback,
    grade,
    mark_by_hand,
    results,
    saved,
    uploaded,
)
from tests.reglab.grading.exports import ALL_GRADES, CANVAS, WORKSHEET
from tests.reglab.grading.mishaps import known_slip


def feedback_files(course):
    with zipfile.ZipFile(course / "grades/hw1-feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_from_canvas_and_back(course, tmp_path, capsys):
    one, two, copier, four = (Student(course, f"s00{number}") for number in (1, 2, 1, 4))
    two.type_id("0002")
    known_slip(two)
    own_zip = saved(tmp_path / "own.zip", {"work/hw1 (1).ipynb": two}).read_bytes()
    download = {
        "team_2_101_9001_hw1.ipynb": one,
        "둘학생_LATE_102_9002_hw1.zip": own_zip,
        "threestudent_103_9003_hw1.ipynb": copier,
        "fourstudent_104_9004_hw1.ipynb": four,
        "__MACOSX/._onestudent_101_9001_hw1.ipynb": b"\0",
    }
    rows = grade(course, saved(tmp_path / "submissions.zip", download))
    assert list(results(rows).values()) == ["16", "wrong_id", "wrong_id", "14"]
    assert rows["둘학생_102"]["note"] == "late"

    rows = grade(course, "--gradebook", saved(tmp_path / "export.csv", CANVAS))
    assert "belongs to team_2_101" in rows["threestudent_103"]["note"]
    assert uploaded(course) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (77)"],
        ["One, Student", "101", "0001", "s001", "A", "8.00"],
        ["둘, 학생", "102", "0002", "s002", "A", "7.00"],
    ]
    said = capsys.readouterr().out
    assert "no submission: 'Five, Student'" in said
    assert "left as 'EX'" in said
    assert grade(course) == rows

    # Canvas takes the first two numbers for the user and their file, and gives it that file's name.
    sent = {tuple(re.findall(r"(?<=_)\d+(?=_)", n)): d for n, d in feedback_files(course).items()}
    assert set(sent) == {("101", "9001"), ("102", "9002"), ("104", "9004")}
    notebook = nbformat.reads(sent["101", "9001"].decode(), 4)
    nbformat.validate(notebook)
    assert feedback(course, "team_2_101") in notebook.cells[0].source
    inner = zipfile.ZipFile(io.BytesIO(sent["102", "9002"]))
    assert inner.read("feedback.txt").decode() == feedback(course, "둘학생_102")


def test_from_moodle_and_back(course, tmp_path):
    download = {
        "Student Öne_7_assignsubmission_file_/hw1.ipynb": Student(course, "s001"),
        "Student Two_8_assignsubmission_onlinetext_/onlinetext.html": b"Sorry.",
    }
    source = saved(tmp_path / "hw1.zip", download)
    rows = grade(course, source, "--gradebook", saved(tmp_path / "sheet.csv", WORKSHEET))
    assert list(results(rows).values()) == ["no_notebook", "16"]
    assert uploaded(course) == [
        ["Identifier", "Full name", "Last modified (grade)", "Grade"],
        ["Participant 7", "Student Öne", "-", "80.00"],
    ]
    grade(course, saved(tmp_path / "s002.ipynb", Student(course, "s002")))
    assert len(feedback_files(course)) == 1  # What the other typed into Moodle has yet to be read.
    mark_by_hand(course, "Student Two_8", "derivation", 0)
    grade(course)
    assert feedback_files(course) == {
        f"{student}_assignsubmission_file/hw1-feedback.txt": feedback(course, student).encode()
        for student in rows
    }
    grade(course, "--gradebook", saved(tmp_path / "all.csv", ALL_GRADES), "--out-of", "5")
    assert uploaded(course) == [
        ["First name", "Last name", "ID number", "Email address", "Assignment: hw1 (Real)"],
        ["Student", "Two", "2", "s002@example.org", "4.00"],
        ["Student", "Öne", "1", "s001@example.org", "4.00"],
    ]


def test_feedback_that_canvas_cannot_take_is_named(course, tmp_path, capsys):
    grade(course, saved(tmp_path / "in.zip", {"one_101_9001_hw1.ipynb": Student(course, "s001")}))
    grade(course, saved(tmp_path / "s002.ipynb", Student(course, "s002")))
    assert len(feedback_files(course)) == 1
    assert "send these theirs by hand: 's002'" in capsys.readouterr().out


@pytest.fixture
def slipped(course, tmp_path):
    """A student with 14, in an upload, who then hands in a notebook worth 16."""
    student = Student(course, "s001")
    known_slip(student)
    export = saved(tmp_path / "export.csv", CANVAS)
    grade(course, student.hand_in(tmp_path / "in"), "--gradebook", export)
    export.unlink()
    assert uploaded(course)[1][-1] == "7.00"
    return Student(course, "s001").hand_in(tmp_path / "in")


def test_a_regrade_without_the_gradebook_brings_the_upload_up_to_date(course, slipped):
    grade(course, slipped)
    assert uploaded(course)[1][-1] == "8.00"


def test_a_run_that_stops_leaves_no_upload(course, slipped, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    monkeypatch.setattr("reglab.grading.run.sandbox", lambda *_: Bubblewrap())
    assert main(["grade", "hw1", str(slipped), "--course", str(course)]) == 1
    assert not (course / "grades/hw1-gradebook.csv").exists()


def test_a_mistyped_command_leaves_the_upload(course, slipped):
    assert main(["grade", "hw1", f"{slipped}x", "--course", str(course)]) == 1
    assert uploaded(course)[1][-1] == "7.00"


@pytest.mark.parametrize("name", ["hw1.csv", "hw1-gradebook.csv"])
def test_an_export_saved_as_one_of_our_files_is_not_lost(course, slipped, capsys, name):
    export = saved(course / "grades" / name, CANVAS)
    assert main(["grade", "hw1", "--gradebook", str(export), "--course", str(course)]) == 1
    assert "under another name" in capsys.readouterr().err
    assert export.read_bytes() == CANVAS.encode()
    grade(course)
    assert [path.read_bytes() for path in course.glob("replaced/*")] == [CANVAS.encode()]


def test_edited_feedback_is_kept(course, slipped):
    saved(course / "feedback/hw1/s001.txt", "Come and see me.")
    grade(course, slipped)
    assert [path.read_bytes() for path in course.glob("replaced/*")] == [b"Come and see me."]


def resaved(text, separator=",", encoding="utf-8", above="", decimal="."):
    out = io.StringIO()
    rows = [
        [cell.replace(".00", f"{decimal}00") for cell in r] for r in csv.reader(io.StringIO(text))
    ]
    csv.writer(out, delimiter=separator).writerows([*rows, [""] * len(rows[0])])
    return (above + out.getvalue()).encode(encoding)


def roster(tmp_path, content, homework="hw1", out_of=None):
    return read_roster(saved(tmp_path / "export.csv", content), homework, None, out_of)


@pytest.mark.parametrize(
    "saving",
    [
        {"encoding": "utf-8-sig"},
        {"encoding": "cp1252", "separator": ";", "decimal": ","},
        {"encoding": "utf-16", "separator": "\t"},
        {"above": "Marks for week 2\r\n\r\n"},
        {"above": "sep=;\r\n", "separator": ";"},
    ],
)
def test_a_gradebook_saved_again_by_a_spreadsheet(tmp_path, saving):
    assert roster(tmp_path, resaved(WORKSHEET, **saving)) == roster(tmp_path, WORKSHEET)


def test_columns_in_another_order_and_ids_as_decimals(tmp_path):
    text = (
        "hw1 (7),SIS User ID,id,Student\n10,,,Points Possible\n,12.0,101.0,One\n,13.0,102.0,Two\n"
    )
    found = roster(tmp_path, text)
    assert (found.out_of, found.headings) == (10, ["Student", "ID", "SIS User ID", "Section"])
    assert found.row_of(with_account(System.CANVAS, "101", "one")).cells[:2] == ("One", "101")
    assert found.row_of(named("013")).name == "Two"


def test_split_names_keep_the_heading_that_canvas_looks_for(tmp_path):
    text = (
        "\ufeffLastName,FirstName,ID,Section,hw1 (7)\nPoints Possible,,,,10\nOne,Student,101,A,\n"
    )
    assert roster(tmp_path, text).headings == ["LastName", "FirstName", "ID", "Section"]


def test_a_mark_never_goes_to_a_row_that_may_be_somebody_elses(tmp_path):
    sheet = roster(tmp_path, WORKSHEET)
    assert sheet.row_of(with_account(System.MOODLE, "7", "Student Öne")).name == "Student Öne"
    assert sheet.row_of(with_account(System.MOODLE, "7", "Student group")) is None
    assert sheet.row_of(with_account(System.CANVAS, "7", "x")) is None
    everything = roster(tmp_path, ALL_GRADES, out_of=20)
    assert everything.row_of(with_account(System.MOODLE, "8", "Student Two")) is None


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("10", 10),
        ("7,5", 7.5),
        ("1,000.00", 1000),
        ("1.000,5", 1000.5),
        ("1,000", None),
        ("EX", None),
    ],
)
def test_a_number_is_read_only_if_it_is_clear(cell, value):
    assert number(cell) == value


@pytest.mark.parametrize(
    ("text", "homework", "complaint"),
    [
        (CANVAS, "hw2", "--column: 'HW10"),
        (CANVAS.replace("HW10", "hw1 resit"), "hw1", "2 columns"),
        (ALL_GRADES, "hw1", "--out-of"),
        (CANVAS.replace('"One, Student"', '"One, Student'), "hw1", "quotation mark"),
        ("name,mark\na,1\n", "hw1", "no header row"),
        (WORKSHEET.replace("Student Öne", "Öne, Student"), "hw1", "longer than the header"),
    ],
)
def test_an_unclear_gradebook_is_refused(tmp_path, text, homework, complaint):
    with pytest.raises(UserError, match=complaint):
        roster(tmp_path, text, homework)

"""A zero needs evidence. The cases that take one run are among the mishaps."""

import itertools
import time

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from reglab.cli import main
from reglab.grading.marking.names import names_in
from tests.reglab.grading.classroom import Student, edit_homework, grade, results
from tests.reglab.grading.mishaps import known_slip, ratio_that


def test_a_machine_that_sleeps_costs_nobody_a_mark(course, tmp_path, monkeypatch):
    class SleepsOften:
        hours = itertools.count()

        @classmethod
        def monotonic(cls):
            return time.monotonic() + 3600 * (next(cls.hours) // 7)

    monkeypatch.setattr("reglab.grading.sandbox.listening.time", SleepsOften)
    assert results(grade(course, Student(course, "s001").hand_in(tmp_path / "in"))) == {
        "s001": "16"
    }
    assert next(SleepsOften.hours) > 20


@pytest.mark.parametrize(
    "stall", ["import time; time.sleep(60)", "import os; os.kill(os.getpid(), 9)"]
)
def test_an_answer_stopped_from_outside_is_held_and_tried_again(
    course, tmp_path, capsys, request, stall
):
    if "kill" in stall:
        request.getfixturevalue("bubblewrap")  # Nothing else has signals.
    student = Student(course, "s001")
    ratio_that(student, stall)
    rows = grade(course, student.hand_in(tmp_path / "in"), "--time-limit", 0.3)
    assert (rows["s001"]["status"], "14 so far" in rows["s001"]["note"]) == ("cannot_run", True)
    grade(course)
    assert capsys.readouterr().out.count("1 to mark") == 2


def test_a_notebook_that_keeps_crashing_is_held(course, tmp_path, monkeypatch):
    monkeypatch.setattr("reglab.grading.sandbox.execution.MAX_ATTEMPTS", 2)
    student = Student(course, "s001")
    student.add("import os\nos._exit(1)\nos._exit(1)")
    assert results(grade(course, student.hand_in(tmp_path / "in"))) == {"s001": "timed_out"}


@pytest.mark.parametrize(
    ("wording", "reworded"),
    [("degree 1, 5 and 13", "degree 1, 5 and 12"), ("About two hours", "Read 13 as 12")],
    ids=["in the question", "in the introduction"],
)
def test_an_answer_to_an_earlier_question_is_held(course, tmp_path, capsys, wording, reworded):
    slipped = Student(course, "s002")
    known_slip(slipped)
    slipped.answer("three_test_errors", "three_test_errors = ...")
    handed_in = slipped.hand_in(Student(course, "s001").hand_in(tmp_path / "in"))
    assert results(grade(course, handed_in)) == {"s001": "16", "s002": "12"}

    edit_homework(course, wording, reworded)
    edit_homework(course, "(1, 5, 13)", "(1, 5, 12)")
    assert main(["assign", "hw1", "--course", str(course)]) == 0
    careless = Student(course, "s004")
    careless.data = careless.to_bytes().replace(b"(1, 5, 12)", b"(1, 5, 13)")
    careless.hand_in(Student(course, "s003").hand_in(handed_in))
    expected = {"s001": "question_changed", "s002": "12", "s003": "16", "s004": "14"}
    assert results(grade(course, handed_in)) == expected
    assert "s001: was 16, and is now held (question_changed)" in capsys.readouterr().out


def test_a_corrected_test_changes_marks_and_says_so(course, tmp_path, capsys):
    student = Student(course, "s001")
    student.cell("three_test_errors_answer")["source"] += "\nthree_test_errors[0] *= 1.01"
    assert results(grade(course, student.hand_in(tmp_path / "in"))) == {"s001": "14"}
    edit_homework(course, "tolerance=0.001", "tolerance=0.02")
    assert results(grade(course)) == {"s001": "16"}
    assert "s001: was 14, and is now 16" in capsys.readouterr().out


def test_numbers_from_another_course_folder_are_held(course, tmp_path):
    student = Student(course, "s001")
    student.type_numbers_of("s001")
    (course / "course.json").write_text('{"format": 2, "salt": "other"}', encoding="utf-8")
    row = grade(course, student.hand_in(tmp_path / "in"))["s001"]
    assert row["status"] == "wrong_id"
    assert "another course folder" in row["note"]


@pytest.mark.parametrize(
    ("source", "bound", "needed"),
    [
        ("def f(X):\n    w = g(X)\n    return w + c", "f", "c g"),
        ("w = fit(X)\nerror = w @ w", "error w", "X fit"),
        ("y = y - 1", "y", "y"),
        ("for k in ks:\n    errors.append(k)", "errors k", "errors ks"),
        ("total += 1\nw[0] = 0", "total w", "total w"),
        ("%time\nimport numpy.linalg as la", "la", ""),
        ("def f(:\n    g", "f", "def g"),
    ],
)
def test_what_a_cell_binds_and_needs(source, bound, needed):
    names = names_in(source)
    assert (sorted(names.bound), sorted(names.needed)) == (bound.split(), needed.split())

"""A mark by hand belongs to what the marker saw."""

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from tests.reglab.grading.classroom import (
    Student,
    edit_homework,
    feedback,
    grade,
    mark_by_hand,
    photograph,
    results,
    saved,
)
from tests.reglab.grading.exports import CANVAS
from tests.reglab.grading.mishaps import calls_helpers, known_slip


def test_marks_by_hand_last_until_the_answer_changes(course, tmp_path, capsys):
    writer, borrower = Student(course, "s001").write("My derivation."), Student(course, "s002")
    calls_helpers(borrower)
    handed_in = borrower.hand_in(writer.hand_in(tmp_path / "in"))
    assert [row["score"] for row in grade(course, handed_in).values()] == ["", ""]

    mark_by_hand(course, "s001", "derivation", 2.5, "Part (c) is missing.")
    mark_by_hand(course, "s002", "polynomial_features", 0)
    assert [row["score"] for row in grade(course, handed_in).values()] == ["18.5", "14"]
    assert "0 to mark, 2 unchanged" in capsys.readouterr().out
    assert "Part (c)" in feedback(course, "s001")

    known_slip(writer)
    assert grade(course, writer.hand_in(handed_in))["s001"]["score"] == "16.5"
    assert "1 to mark, 1 unchanged" in capsys.readouterr().out

    row = grade(course, writer.write("A better derivation.").hand_in(handed_in))["s001"]
    assert (row["score"], row["status"]) == ("", "needs_marking")
    assert "changed after it was given 2.5" in row["note"]
    assert "Part (c)" not in feedback(course, "s001")
    mark_by_hand(course, "s001", "derivation", 4)
    assert grade(course)["s001"]["score"] == "18"


def test_zeros_given_for_a_wrong_id_wait_once_it_is_corrected(course, tmp_path):
    export = saved(tmp_path / "export.csv", CANVAS)
    download = saved(tmp_path / "in.zip", {"one_101_9001_hw1.ipynb": Student(course, "s002")})
    assert results(grade(course, download, "--gradebook", export)) == {"one_101": "wrong_id"}
    for value in ("three_test_errors", "expected_cubic_error", "all_and_eight"):
        mark_by_hand(course, "one_101", value, 0)
    assert results(grade(course)) == {"one_101": "10"}
    download = saved(tmp_path / "in.zip", {"one_101_9002_hw1.ipynb": Student(course, "s001")})
    assert results(grade(course, download)) == {"one_101": "needs_marking"}


WRONG_RATIO = """\
def neighbour_ratio(points):
    total = held_out_error(points, points[:, 0], points, points[:, 0])
    for row in points:
        total += size(row)
        return total"""


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("        return total", "    return total", "needs_marking"),
        ("return max(row)", "return min(row)", "needs_marking"),
        ("fit_ridge(X, y, 0)", "fit_ridge(X, y, 0.0)", "needs_marking"),
        ("unused = 1", "unused = 2", "15"),
    ],
    ids=["an indent", "a helper cell", "an earlier function", "something else"],
)
def test_part_marks_wait_when_what_the_answer_uses_changes(course, tmp_path, old, new, result):
    student = Student(course, "s001")
    student.add("def size(row):\n    return max(row)", after="setup")
    student.add("unused = 1", after="setup")
    student.answer("neighbour_ratio", WRONG_RATIO)
    grade(course, student.hand_in(tmp_path / "in"))
    mark_by_hand(course, "s001", "neighbour_ratio", 1)
    student.data = student.to_bytes().replace(old.encode(), new.encode())
    assert results(grade(course, student.hand_in(tmp_path / "in"))) == {"s001": result}


def test_a_replaced_photograph_waits(course, tmp_path):
    student = Student(course, "s001")
    student.extra_files = {"s001.jpg": photograph("white")}
    grade(course, student.hand_in(tmp_path / "in"))
    mark_by_hand(course, "s001", "derivation", 1)
    assert results(grade(course, tmp_path / "in")) == {"s001": "17"}
    student.extra_files = {"s001.jpg": photograph("ivory")}
    assert results(grade(course, student.hand_in(tmp_path / "in"))) == {"s001": "needs_marking"}


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ('"points": 4', '"points": 3', "needs_marking"),
        ("Show that this $c$ is below 1", "Show that this $c$ is above 0", "needs_marking"),
        ("About two hours", "Due on Friday", "20"),
    ],
)
def test_a_mark_waits_when_its_question_is_edited(course, tmp_path, old, new, result):
    grade(course, Student(course, "s001").write("My derivation.").hand_in(tmp_path / "in"))
    mark_by_hand(course, "s001", "derivation", 4)
    edit_homework(course, old, new)
    assert results(grade(course)) == {"s001": result}
    edit_homework(course, new, old)
    assert results(grade(course)) == {"s001": "20"}


def test_an_old_mark_above_the_new_maximum_cannot_be_kept(course, tmp_path):
    grade(course, Student(course, "s001").write("My derivation.").hand_in(tmp_path / "in"))
    edit_homework(course, '"points": 4', '"points": 2')
    grade(course)
    mark_by_hand(course, "s001", "derivation", 4)
    assert "given 4 by hand, out of 2" in grade(course)["s001"]["note"]


def test_a_complaint_is_not_printed_under_the_corrected_answer(course, tmp_path):
    student = Student(course, "s001")
    known_slip(student)
    grade(course, student.hand_in(tmp_path / "in"))
    mark_by_hand(course, "s001", "neighbour_ratio", None, "Skip the diagonal.")
    assert results(grade(course)) == {"s001": "14"}
    assert "Skip the diagonal." in feedback(course, "s001")
    rows = grade(course, Student(course, "s001").hand_in(tmp_path / "in"))
    assert "changed after it was commented on" in rows["s001"]["note"]
    assert "Skip the diagonal." not in feedback(course, "s001")

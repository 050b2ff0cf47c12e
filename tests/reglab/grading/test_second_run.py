"""Marks given by hand, resubmissions, and what the Formgrader is given to show."""

import re
import shutil

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

import nbformat
from nbconvert.filters import markdown2html

from reglab.cli import main
from reglab.grading.assign import BUILT_IN
from reglab.grading.course import Course
from reglab.grading.formgrader import inert
from tests.browser.server import jupyter
from tests.reglab.grading.classroom import Student, calls_helpers, grade, known_slip, mark_by_hand


def test_marks_by_hand_last_until_the_answer_changes(course, tmp_path, capsys):
    writer, borrower = Student(course, "s001"), Student(course, "s002")
    writer.cell("derivation")["source"] = "My derivation."
    calls_helpers(borrower)
    handed_in = borrower.hand_in(writer.hand_in(tmp_path / "in"))
    assert [row["score"] for row in grade(course, handed_in).values()] == ["", ""]
    nbformat.validate(nbformat.read(course / "autograded/s001/hw1/hw1.ipynb", 4))

    mark_by_hand(course, "s001", "derivation", 2.5, "Part (c) is missing.")
    mark_by_hand(course, "s002", "polynomial_features", 0)
    assert [row["score"] for row in grade(course, handed_in).values()] == ["18.5", "14"]
    assert "0 to mark, 2 unchanged" in capsys.readouterr().out
    assert "Part (c)" in (course / "feedback/hw1/s001.txt").read_text(encoding="utf-8")

    known_slip(writer)
    assert grade(course, writer.hand_in(handed_in))["s001"]["score"] == "16.5"
    assert "1 to mark, 1 unchanged" in capsys.readouterr().out

    writer.cell("derivation")["source"] = "A better derivation."
    row = grade(course, writer.hand_in(handed_in))["s001"]
    assert (row["score"], row["status"]) == ("", "needs_marking")
    assert "changed after it was given 2.5" in row["note"]
    mark_by_hand(course, "s001", "derivation", 4)
    assert grade(course)["s001"]["score"] == "18"


def test_a_mended_file_outlasts_the_download_that_held_the_broken_one(course, tmp_path, capsys):
    student = Student(course, "s001")
    mended = student.hand_in(tmp_path / "mended") / "s001.ipynb"
    student.data = b""
    download = student.hand_in(tmp_path / "download")
    (download / "s002.pdf").touch()
    assert grade(course, download)["s001"]["status"] == "unreadable"
    assert list(grade(course, mended)) == ["s001", "s002"]
    assert grade(course, download)["s001"]["score"] == "16"
    assert "Kept the file given since" in capsys.readouterr().out


def test_passing_the_wrong_download_can_be_undone(course, tmp_path):
    right = Student(course, "s001").hand_in(tmp_path / "hw1")
    (wrong := tmp_path / "hw2").mkdir()
    shutil.copy(BUILT_IN / "hw2.ipynb", wrong / "s001.ipynb")
    statuses = [grade(course, source)["s001"]["status"] for source in (right, wrong, right)]
    assert statuses == ["graded", "wrong_homework", "graded"]


def test_a_written_part_is_marked_in_the_real_formgrader(course, tmp_path, browser):
    student = Student(course, "s001")
    student.cell("derivation")["source"] = "My derivation. <script>window.ran = 1</script>"
    grade(course, student.hand_in(tmp_path / "in"))
    with jupyter(course) as server, browser.new_page() as page:
        page.route(re.compile("^https://"), lambda request: request.abort())
        page.request.get(server.url("lab"))  # Sets the cookie that the Formgrader's requests need.
        page.goto(server.url("formgrader/gradebook/hw1/hw1"))
        page.click("text=Submission #1")
        page.wait_for_selector("#derivation.needs_manual_grade")
        assert "My derivation. < script>" in page.inner_text("body")
        page.fill("#derivation", "3")
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.press("#derivation", "Tab")
    known_slip(student)
    assert grade(course, student.hand_in(tmp_path / "in"))["s001"]["score"] == "17"


def test_numbers_from_another_course_folder_are_held(course, tmp_path):
    student = Student(course, "s001")
    student.type_numbers_of("s001")
    (course / "course.json").write_text('{"format": 1, "salt": "other"}', encoding="utf-8")
    row = grade(course, student.hand_in(tmp_path / "in"))["s001"]
    assert row["status"] == "wrong_id"
    assert "another course folder" in row["note"]


def test_a_notebook_that_keeps_crashing_is_held_not_zeroed(course, tmp_path, monkeypatch):
    monkeypatch.setattr("reglab.grading.execution.MAX_ATTEMPTS", 2)
    student = Student(course, "s001")
    student.add("import os\nos._exit(1)\nos._exit(1)")
    row = grade(course, student.hand_in(tmp_path / "in"))["s001"]
    assert (row["score"], row["status"]) == ("", "timed_out")


def test_two_runs_cannot_overlap(course, capsys):
    with Course.open(course).locked():
        assert main(["grade", "hw1", "--course", str(course)]) == 1
    assert "another reglab command" in capsys.readouterr().err


@pytest.mark.parametrize(
    "markup",
    [
        "<script>mark()</script>",
        "<<img src=x onerror=mark()>",
        "[proof](javascript:mark())",
        "[proof][1]\n\n[1]: javascript:mark()",
        "<javascript:mark()>",
        "![missing](attachment:gone.png)",
        r"$\href{javascript:mark()}{x}$",
    ],
)
def test_written_answers_reach_the_formgrader_as_text(markup):
    page = markdown2html(inert(markup))
    assert not any(active in page for active in ("<script", "<img", "<a ", r"\href"))


def test_formulas_keep_their_meaning():
    formula = r"$0<c<1$ and $E[y](x) \leq \left(\sigma^2\right)$"
    assert inert(formula).replace(" ", "") == formula.replace(" ", "")

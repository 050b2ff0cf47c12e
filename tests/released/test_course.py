"""An instructor's course folder, as the release left it."""

import itertools
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from reglab.cli import main
from tests.reglab.grading.classroom import Student, edit_homework, grade, mark_by_hand

HW1 = {
    "fourstudent_104": ("", "needs_marking"),
    "onestudent_101": ("19", "graded"),
    "s005": ("15.5", "graded"),
    "s006": ("", "no_notebook"),
    "s007": ("20", "graded"),
    "threestudent_103": ("16", "graded"),
    "twostudent_102": ("17", "graded"),
}


@pytest.fixture
def stored(unpacked, marking):
    folder = unpacked("course.zip")
    return folder / "course", folder / "downloads"


def results(rows):
    return {student: (row["score"], row["status"]) for student, row in rows.items()}


def notebooks(course):
    return {(p.parent.name, p.read_bytes()) for p in course.glob("received/*/*/*.ipynb")}


def test_it_opens_whole_and_keeps_its_marks(stored):
    course, _ = stored
    handed_in = notebooks(course)
    rows = grade(course)
    assert results(rows) == HW1
    assert rows["twostudent_102"]["note"].startswith("late")
    assert "given 2.5 by hand" in rows["fourstudent_104"]["note"]
    assert "Part (d) is missing." in (course / "feedback/hw1/onestudent_101.txt").read_text("utf-8")
    quiz = grade(course, homework="quiz")
    assert results(quiz) == {"s001": ("2", "graded"), "s002": ("1.5", "graded")}
    assert len(handed_in) == 10
    assert notebooks(course) == handed_in


def test_what_the_manual_said_to_back_up_is_enough(stored):
    course, _ = stored
    for folder in ("autograded", "feedback", "grades", "release"):
        shutil.rmtree(course / folder)
    assert results(grade(course)) == HW1


def test_the_term_goes_on(stored):
    course, downloads = stored
    writer = Student(course, "s007")
    writer.cell("derivation")["source"] = "A new derivation."
    rows = grade(course, writer.hand_in(downloads / "third try"))
    assert results(rows) == HW1 | {"s007": ("", "needs_marking")}
    mark_by_hand(course, "s007", "derivation", 4)
    mark_by_hand(course, "fourstudent_104", "derivation", 3)
    rows = grade(course, downloads / "submissions.zip", "--gradebook", downloads / "export.csv")
    assert results(rows) == HW1 | {"fourstudent_104": ("19", "graded")}


@pytest.mark.parametrize("writes", [1, 5, 14, 21])
def test_an_interrupted_upgrade_is_finished_by_the_next_run(stored, writes):
    course, _ = stored
    count, replace = itertools.count(), Path.replace

    def dying(*paths):
        if next(count) == writes:
            raise SystemExit
        return replace(*paths)

    with patch.object(Path, "replace", dying), pytest.raises(SystemExit):
        grade(course)
    assert results(grade(course)) == HW1


def test_points_lowered_since_the_last_run_make_the_marks_by_hand_wait(stored, capsys):
    course, _ = stored
    edit_homework(course, '"points": 4', '"points": 3')
    assert results(grade(course))["onestudent_101"] == ("", "needs_marking")
    assert "onestudent_101: was 19, and is now held" in capsys.readouterr().out


def test_handing_out_again_first_keeps_the_edition_and_the_marks(stored):
    course, _ = stored
    edition = (course / "source/hw1/hw1.ipynb").read_bytes()
    assert main(["assign", "hw1", "--course", str(course)]) == 0
    assert (course / "source/hw1/hw1.ipynb").read_bytes() == edition
    assert "neighbour_ratio" in (course / "release/hw1/hw1.ipynb").read_text(encoding="utf-8")
    assert results(grade(course)) == HW1
    assert "first_screen.install()" in (course / "nbgrader_config.py").read_text(encoding="utf-8")

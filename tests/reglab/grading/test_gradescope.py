"""The autograder's ZIP and its results. `.ci/gradescope` runs its two scripts in a clean root."""

import json
import shutil
import stat
import zipfile
from unittest.mock import patch

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from reglab.cli import main
from reglab.grading import autograder
from tests.reglab.grading.classroom import Student, copy_course, saved
from tests.reglab.grading.mishaps import known_slip, ratio_that

USER = {"email": "s.one@example.edu", "id": 1234, "name": "Student One", "sid": "20270001"}


@pytest.fixture(scope="module")
def archive(assigned, tmp_path_factory):
    course = copy_course(assigned, tmp_path_factory.mktemp("gradescope"))
    saved(course / "received/hw1/s009/work.ipynb", "another student's work")
    assert main(["gradescope", "hw1", "--course", str(course)]) == 0
    with zipfile.ZipFile(course / "gradescope/hw1-autograder.zip") as opened:
        yield opened


@pytest.fixture
def submit(archive, tmp_path):
    archive.extractall(tmp_path / "source")

    def results(files, users=(USER,)):
        shutil.rmtree(tmp_path / "submission", ignore_errors=True)
        for name, content in files.items():
            saved(tmp_path / "submission" / name, content)
        saved(tmp_path / "submission_metadata.json", json.dumps({"id": 1, "users": users}))
        with patch("sys.argv", ["autograder", str(tmp_path)]):
            autograder.main()
        return json.loads((tmp_path / "results/results.json").read_bytes())

    return results


def shown_at_once(results):
    visible = [test for test in results["tests"] if test["visibility"] != "after_published"]
    return json.dumps([results["output"], visible])


def test_the_scripts_are_at_the_root_and_no_student_is_inside(archive):
    for name in ("setup.sh", "run_autograder"):
        assert archive.read(name).startswith(b"#!/usr/bin/env bash\n")
        assert archive.getinfo(name).external_attr >> 16 & stat.S_IXUSR
    course = [name for name in archive.namelist() if name.startswith("course/")]
    assert [name for name in course if ".editions" not in name] == [
        "course/course.json",
        "course/source/hw1/hw1.ipynb",
    ]


def test_nothing_tells_a_right_answer_from_a_wrong_or_held_one_until_published(assigned, submit):
    right, wrong, held = (Student(assigned, "20270001") for _ in range(3))
    known_slip(wrong)
    ratio_that(held, "import not_here")
    all_three = right, wrong, held = [submit({"hw1.ipynb": s}) for s in (right, wrong, held)]
    assert [results["score"] for results in all_three] == [16, 14, 14]
    assert len(set(map(shown_at_once, all_three))) == 1
    assert right["stdout_visibility"] == "hidden"
    assert [(t["number"], t["score"], t["max_score"]) for t in wrong["tests"]][4:7] == [
        ("5", 2, 2),
        ("6", 0, 2),
        ("7", 2, 2),
    ]
    assert "own nearest neighbour" in wrong["tests"][5]["output"]
    unscored = [test["name"] for test in held["tests"] if "score" not in test]
    assert unscored == ["HELD: this total is not final", "HELD: Question 6 (Nothing is near)"]


@pytest.mark.parametrize(
    ("typed", "score"), [("20270001", 16), ("S.One@example.edu", 16), ("s.one", 16), ("s002", 14)]
)
def test_the_data_are_those_of_the_student_who_is_signed_in(assigned, submit, typed, score):
    student = Student(assigned, typed)
    student.type_numbers_of(typed)
    results = submit({"Copy of hw1 (1).ipynb": student})
    assert results["score"] == score
    assert ("not theirs" in results["output"]) == ("HELD" in json.dumps(results)) == (score < 16)


def test_what_cannot_be_marked_says_so_at_once(assigned, submit):
    group = submit({"hw1.ipynb": Student(assigned, "20270001")}, [USER, USER | {"id": 5}])
    assert "a group's" in shown_at_once(group)
    assert "damaged" in shown_at_once(submit({"hw1.ipynb": "{"}))
    assert "The 0 is not a mark" in shown_at_once(submit({"hw1.pdf": "%PDF"}))

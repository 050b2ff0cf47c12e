"""History is by content: every file is kept, and what was seen before displaces nothing."""

import shutil

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from reglab.assign import BUILT_IN
from reglab.cli import main
from tests.reglab.grading.classroom import (
    Student,
    grade,
    mark_by_hand,
    photograph,
    results,
    saved,
    settle,
)
from tests.reglab.grading.exports import CANVAS
from tests.reglab.grading.mishaps import known_slip, ratio_that


def kept(course):
    return {path.read_bytes() for path in course.glob("received/hw1/[!.]*/*")}


@pytest.fixture
def versions(course):
    """One student's notebook with a slip, and without."""
    slipped = Student(course, "s001")
    known_slip(slipped)
    return slipped, Student(course, "s001")


def test_a_second_download_does_not_undo_a_mended_file(course, versions, tmp_path, capsys):
    download = {"one_101_9001_hw1.ipynb": versions[0]}
    sources = [
        saved(tmp_path / "submissions.zip", download),
        saved(tmp_path / "one_101.ipynb", versions[1]),
        saved(tmp_path / "submissions (1).zip", download),
    ]
    scores = [results(grade(course, source)) for source in sources]
    assert scores == [{"one_101": "14"}, {"one_101": "16"}, {"one_101": "16"}]
    said = capsys.readouterr().out
    assert "Newer work still counts" in said
    assert said.count("one_101: was 14, and is now 16") == 1
    assert results(settle(course, "one_101", "--use", 1)) == {"one_101": "14"}
    assert results(grade(course, sources[1])) == {"one_101": "14"}


def test_versions_that_differ_only_in_an_indent_are_both_kept(course, tmp_path, capsys):
    inside, outside = Student(course, "s001"), Student(course, "s001")
    loop = "def polynomial_features(x, degree):\n    X = []\n    for k in range(degree + 1):\n"
    loop += "        X.append(x**k)\n"
    inside.answer("polynomial_features", f"{loop}        return np.array(X).T")
    outside.answer("polynomial_features", f"{loop}    return np.array(X).T")
    source = saved(tmp_path / "in.zip", {"s001/hw1.ipynb": inside, "s001/hw1 (1).ipynb": outside})
    assert results(grade(course, source)) == {"s001": "several_files"}
    assert {inside.to_bytes(), outside.to_bytes()} <= kept(course)
    settle(course, "s001")
    assert "2  hw1 (1).ipynb: download 1, work, id 's001'" in capsys.readouterr().out
    assert results(settle(course, "s001", "--use", 2)) == {"s001": "16"}
    assert results(grade(course, source)) == {"s001": "16"}


def test_passing_one_of_several_alone_chooses_it(course, versions, tmp_path):
    both = saved(tmp_path / "in.zip", dict(zip(["s001.ipynb", "s001 (1).ipynb"], versions)))
    grade(course, both)
    assert results(grade(course, saved(tmp_path / "s001.ipynb", versions[0]))) == {"s001": "14"}
    assert results(grade(course, both)) == {"s001": "14"}


def test_a_new_notebook_beside_the_marked_one_is_not_assumed_newer(course, versions, tmp_path):
    grade(course, saved(tmp_path / "in/s001.ipynb", versions[1]).parent)
    saved(tmp_path / "in/s001 (1).ipynb", versions[0])
    assert results(grade(course, tmp_path / "in")) == {"s001": "several_files"}


def test_a_scan_that_arrives_alone_leaves_the_notebook_standing(course, tmp_path):
    grade(course, Student(course, "007").write("My derivation.").hand_in(tmp_path / "in"))
    mark_by_hand(course, "007", "derivation", 3)
    assert results(grade(course)) == {"007": "19"}
    row = grade(course, saved(tmp_path / "007.pdf", photograph(kind="PDF")))["007"]
    assert row["status"] == "needs_marking"
    assert "16 so far" in row["note"]
    assert photograph(kind="PDF")[:200] in {content[:200] for content in kept(course)}


@pytest.mark.parametrize("later", ["damaged", "untouched", "another homework"])
def test_what_cannot_be_marked_displaces_nothing(course, tmp_path, later):
    content = {
        "damaged": b'{"cells": [',
        "untouched": (course / "release/hw1/hw1.ipynb").read_bytes(),
        "another homework": (BUILT_IN / "hw2.ipynb").read_bytes(),
    }[later]
    grade(course, Student(course, "s001").hand_in(tmp_path / "in"))
    row = grade(course, saved(tmp_path / "s001.ipynb", content))["s001"]
    assert row["score"] == "16"
    assert "the later s001.ipynb does not count" in row["note"]
    assert content in kept(course)


def test_a_damaged_notebook_beside_a_good_one_may_be_the_real_one(course, tmp_path):
    download = {"s001/draft.ipynb": Student(course, "s001"), "s001/final.ipynb": b"{"}
    assert results(grade(course, saved(tmp_path / "in.zip", download))) == {"s001": "unreadable"}
    assert results(settle(course, "s001", "--use", 1)) == {"s001": "16"}


def test_an_older_canvas_download_given_last_displaces_nothing(course, versions, tmp_path):
    grade(course, saved(tmp_path / "new.zip", {"one_LATE_101_9500_hw1-1.ipynb": versions[1]}))
    rows = grade(course, saved(tmp_path / "old.zip", {"one_101_9001_hw1.ipynb": versions[0]}))
    assert (rows["one_101"]["score"], rows["one_101"]["note"]) == ("16", "late")


def test_a_first_upload_found_after_an_email_may_be_the_older(course, versions, tmp_path):
    export = saved(tmp_path / "export.csv", CANVAS)
    grade(course, saved(tmp_path / "s001.ipynb", versions[1]), "--gradebook", export)
    download = saved(tmp_path / "in.zip", {"one_101_9001_hw1.ipynb": versions[0]})
    assert results(grade(course, download)) == {"s001": "several_files"}
    assert results(settle(course, "s001", "--use", 1)) == {"s001": "16"}


@pytest.mark.parametrize("name", ["aames_written.ipynb", "../aames.ipynb"])
def test_a_written_part_in_a_notebook_of_its_own_is_shown(course, tmp_path, name):
    written = Student(course, "aames")
    written.cells.clear()
    written.add("My derivation.", kind="markdown")
    Student(course, "bbell").hand_in(tmp_path / "in")
    second = saved(tmp_path / "in" / name, written)
    grade(course, Student(course, "aames").hand_in(tmp_path / "in"))
    assert results(grade(course, second)) == {"aames": "needs_marking", "bbell": "16"}
    assert b"My derivation." in (course / "autograded/aames/hw1/hw1.ipynb").read_bytes()


def test_a_student_who_sends_canvas_an_earlier_version_again_is_held(course, versions, tmp_path):
    for file_id, version in enumerate([*versions, versions[0]], start=9001):
        rows = grade(course, saved(tmp_path / "in.zip", {f"one_101_{file_id}_hw1.ipynb": version}))
    assert results(rows) == {"one_101": "several_files"}


def test_another_homeworks_download_is_refused_whole(course, tmp_path, capsys):
    other = (BUILT_IN / "hw2.ipynb").read_bytes()
    download = {f"s00{n}.ipynb": other for n in (1, 2, 3)} | {"s001.jpg": photograph()}
    source = saved(tmp_path / "hw2.zip", download)
    assert main(["grade", "hw1", str(source), "--course", str(course)]) == 1
    assert "are not hw1" in capsys.readouterr().err
    assert kept(course) == set()


def test_a_course_folder_can_be_moved(course, tmp_path, capsys):
    student = Student(course, "s001")
    ratio_that(student, "pass")
    grade(course, student.hand_in(tmp_path / "in"))
    moved = shutil.move(course, tmp_path / "elsewhere")
    assert results(grade(moved, tmp_path / "in")) == {"s001": "16"}
    assert "0 to mark, 1 unchanged" in capsys.readouterr().out

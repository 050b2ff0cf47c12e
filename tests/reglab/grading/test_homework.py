"""A homework of an instructor's own."""

import json
import re
from pathlib import Path

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from reglab.cli import main
from tests.reglab.grading.classroom import Student, feedback, grade, load, results, saved

DOCS = Path(__file__).parents[3] / "docs"
PRICES = "area,price\n50,100\n70,160\n"


@pytest.fixture
def quiz(tmp_path):
    """The example in docs/homework.md, as a notebook."""
    page = (DOCS / "homework.md").read_text(encoding="utf-8")
    kinds = [{}, {"locked": True}, *[{"solution": True}, {"grade": True, "points": 1}] * 3]
    cells = []
    for at, (code, kind) in enumerate(zip(re.findall(r"(?s)```python\n(.*?)```", page), kinds)):
        labels = dict.fromkeys(["grade", "solution", "locked"], False) | kind
        labels |= {"schema_version": 3, "grade_id": f"c{at}" + "_answer" * labels["solution"]}
        cell = {"cell_type": "code", "id": f"c{at}", "outputs": [], "execution_count": None}
        cells.append(cell | {"source": code, "metadata": {"nbgrader": labels} if kind else {}})
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}
    (tmp_path / "quiz.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    return tmp_path / "quiz.ipynb"


def test_an_instructors_own_homework(course, quiz, tmp_path):
    assert main(["assign", str(quiz), "--course", str(course)]) == 0
    student = Student(course, "s001", "quiz")
    student.answer("c4", "spread = np.std(y)")
    assert grade(course, student.hand_in(tmp_path / "in"), homework="quiz")["s001"]["score"] == "2"
    assert "square root" in feedback(course, "s001", "quiz")
    assert "Right, allowing for your answer to question 2." in feedback(course, "s001", "quiz")


@pytest.fixture
def quiz_on_a_file(quiz):
    saved(quiz.parent / "data/prices.csv", PRICES)
    saved(quiz.parent / "key.txt", "0")
    text = quiz.read_text(encoding="utf-8")
    reads = "np.loadtxt('data/prices.csv', delimiter=',', skiprows=1).sum() * draw.normal("
    text = text.replace("y = draw.normal(", f"y = {reads}")
    return saved(quiz, text.replace("variance = ", "variance = np.loadtxt('key.txt') + "))


@pytest.mark.parametrize(
    "sandbox", [[], ["--sandbox", "webassembly"]], ids=["usual", "webassembly"]
)
def test_a_homework_reads_a_file_of_the_instructors(course, quiz_on_a_file, tmp_path, sandbox):
    assert main(["assign", str(quiz_on_a_file), "--course", str(course)]) == 0
    (tmp_path / "data/prices.csv").unlink()
    peeks = Student(course, "s002", "quiz").edit("c4", "np.var(y)", "np.loadtxt('key.txt')")
    handed_in = peeks.hand_in(Student(course, "s001", "quiz").hand_in(tmp_path / "in"))
    rows = grade(course, handed_in, *sandbox, homework="quiz")
    assert results(rows) == {"s001": "3", "s002": "cannot_run"}


def test_the_notebook_carries_the_file_and_overwrites_nothing(course, quiz_on_a_file, monkeypatch):
    assert main(["assign", str(quiz_on_a_file), "--course", str(course)]) == 0
    unpack = load(course / "release/quiz/quiz.ipynb")["cells"][0]["source"]
    (home := course.parent / "a student's folder").mkdir()
    monkeypatch.chdir(home)
    monkeypatch.setattr("sys.path", [])
    exec(unpack, {})
    assert {p.name: p.read_text("utf-8") for p in home.rglob("*.*")} == {"prices.csv": PRICES}
    saved(home / "data/prices.csv", "mine")
    with pytest.raises(FileExistsError, match="Rename it"):
        exec(unpack, {})
    assert (home / "data/prices.csv").read_text("utf-8") == "mine"


def test_numbers_from_an_earlier_edition_of_the_file_are_held(course, quiz_on_a_file, tmp_path):
    command = ["assign", str(quiz_on_a_file), "--course", str(course)]
    assert main(command) == 0
    early = Student(course, "s001", "quiz").edit("c4", "np.var(y)", "1.5")
    saved(tmp_path / "data/prices.csv", PRICES + "90,200\n")
    assert main(command) == 0
    late = Student(course, "s002", "quiz").edit("c4", "np.var(y)", "1.5")
    rows = grade(course, late.hand_in(early.hand_in(tmp_path / "in")), homework="quiz")
    assert results(rows) == {"s001": "question_changed", "s002": "2"}


def test_a_path_in_two_pieces_is_found_and_one_from_the_root_is_refused(
    course, quiz_on_a_file, tmp_path, capsys
):
    text, command = quiz_on_a_file.read_text("utf-8"), ["assign", str(quiz_on_a_file), "--course"]
    saved(
        quiz_on_a_file, text.replace("data/prices.csv", (tmp_path / "data/prices.csv").as_posix())
    )
    assert main([*command, str(course)]) == 1
    assert "students will not have" in capsys.readouterr().err
    saved(quiz_on_a_file, text.replace("'data/prices.csv'", "'/'.join(['data', 'prices.csv'])"))
    assert main([*command, str(course)]) == 0
    assert (course / "source/quiz/data/prices.csv").read_text("utf-8") == PRICES


def test_what_webassembly_cannot_mark_is_said_early(course, quiz, capsys):
    saved(quiz, quiz.read_text("utf-8").replace("y = draw", "import scipy; y = scipy and draw"))
    assert main(["assign", str(quiz), "--course", str(course)]) == 0
    assert "It uses scipy" in capsys.readouterr().out
    assert main(["gradescope", "quiz", "--course", str(course)]) == 1
    assert "No module named 'scipy'" in capsys.readouterr().err
    assert not (course / "gradescope").exists()


def test_files_past_the_limit_are_refused(course, quiz_on_a_file, tmp_path, capsys):
    saved(tmp_path / "data/prices.csv", bytes(11 * 2**20))
    assert main(["assign", str(quiz_on_a_file), "--course", str(course)]) == 1
    assert "over 10 MB" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("spread = np.var(y)", "spread = 0", "own solution fails spread"),
        ("BEGIN HIDDEN TESTS", "BEGIN HIDDEN TEST", "set no `question`"),
        ("### END SOLUTION", "", "no end solution"),
        ("return values - middle(values)", "return values, 1", "a rectangular array"),
        (
            "def question_given(spread)",
            "def question_given(spread, width=1)",
            "not an earlier value",
        ),
        ('"cells"', "cells", "cannot be used as a homework"),
    ],
)
def test_a_faulty_homework_is_not_handed_out(course, quiz, capsys, old, new, complaint):
    quiz.write_text(quiz.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert main(["assign", str(quiz), "--course", str(course)]) == 1
    assert complaint in capsys.readouterr().err
    assert not (course / "release" / "quiz").exists()


def test_assigning_again_keeps_the_salt_and_the_instructors_edits(course):
    source, release = course / "source/hw1/hw1.ipynb", course / "release/hw1/hw1.ipynb"
    before = load(release)
    source.write_bytes(source.read_bytes().replace(b"About two hours", b"Due on Friday"))
    assert main(["assign", "hw1", "--course", str(course)]) == 0
    assert "Due on Friday" in load(release)["cells"][0]["source"]
    assert load(release)["cells"][1:] == before["cells"][1:]
    assert [load(path) for path in course.glob("replaced/*")] == [before]

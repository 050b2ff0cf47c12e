"""The four homeworks, and an instructor's own."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

import helpers
from helpers.exercises.answers import Value, evaluated
from helpers.exercises.functions import Function
from reglab.assign import BUILT_IN
from reglab.cli import main
from reglab.grading.homework import HIDDEN, Homework
from reglab.grading.seeds import Seed, with_seed
from tests.reglab.grading.classroom import Student, grade, load, results

NAMES = ["hw1", "hw2", "hw3", "hw4"]
DOCS = Path(__file__).parents[3] / "docs"


@pytest.fixture(scope="module", params=NAMES)
def homework(request):
    return Homework(BUILT_IN / f"{request.param}.ipynb", "pepper")


def solve(homework, student_id):
    names = {"STUDENT_ID": student_id}
    for cell in homework.source.cells:
        labels = cell.metadata.get("nbgrader", {})
        if cell.cell_type == "code" and labels and not labels["grade"]:
            exec(cell.source, names)
    return names


@pytest.mark.parametrize("name", NAMES)
def test_right_answers_earn_their_marks_and_the_public_solution_is_held(course, tmp_path, name):
    assert name == "hw1" or main(["assign", name, "--course", str(course)]) == 0
    handed_in = Student(course, "right", name).hand_in(tmp_path / "in")
    shutil.copy(BUILT_IN / f"{name}.ipynb", handed_in / "solved.ipynb")
    shutil.copy(course / "release" / name / f"{name}.ipynb", handed_in / "blank.ipynb")
    rows = grade(course, handed_in, homework=name)
    assert results(rows) == {"blank": "0", "right": "16", "solved": "copied"}


def test_the_release_holds_no_solution_or_test(homework):
    release = "\n".join(cell.source for cell in homework.release.cells)
    for cell in homework.source.cells:
        secret = HIDDEN.findall(cell.source) + re.findall(r"(?s)BEGIN SOL.*?END SOL", cell.source)
        secret += [cell.source] * (
            cell.metadata.get("nbgrader", {}).get("grade_id") == "derivation"
        )
        lines = [line.strip() for text in secret for line in text.splitlines()]
        assert [line for line in lines if len(line) > 30 and line in release] == []


def test_the_worked_examples_are_right(homework):
    names, examples = solve(homework, "s001"), 0
    for cell in homework.release.cells:
        if found := re.search(r"(?s)(.*)print\((.*)\)  # expect ([^\n]*)", cell.source):
            exec(found[1], names)
            np.testing.assert_allclose(eval(found[2], names), eval(found[3]), atol=1e-4)
            examples += 1
    assert examples == 5


def test_solutions_pass_and_copied_numbers_fail_across_a_class(homework):
    copied = solve(homework, "s000")
    lucky = 0
    for student_id in (f"s{number:03}" for number in range(1, 13)):
        answers = solve(homework, student_id)
        for exercise in homework.exercises(Seed(student_id, "pepper")).values():
            assert exercise.check(answers[exercise.name]), (student_id, exercise.name)
            if not isinstance(exercise, Function):
                lucky += exercise.check(copied[exercise.name]).passed
    assert lucky == 0


def test_each_slip_gets_its_own_message(homework):
    """On one student's data a slip in a value may come out right, but not on everyone's."""
    named = {}
    for student_id in ("s001", "s002", "s003", "s004"):
        for exercise in homework.exercises(Seed(student_id, "pepper")).values():
            enough = all if isinstance(exercise, Function) else any
            for wrong, message in exercise.wrong_answers():
                seen = named.setdefault((exercise.name, message, enough), [])
                seen.append(exercise.check(wrong).message == message)
    assert [key[:2] for key, seen in named.items() if not key[2](seen)] == []


def test_no_slip_passes_for_any_student_unless_it_gives_the_right_value(homework):
    for number in range(40):
        for exercise in homework.exercises(Seed(f"2027{number:04}", "pepper")).values():
            if isinstance(exercise, Value):
                right = evaluated(exercise.expected)
                for wrong, message in exercise.wrong_answers():
                    if exercise.check(wrong):
                        assert wrong == pytest.approx(right, rel=1e-8), (number, message)


def test_hw3s_limit_is_not_met_by_an_ordinary_lambda_even_when_typed():
    homework = Homework(BUILT_IN / "hw3.ipynb", "pepper")
    passed = 0
    for number in range(40):
        exercise = homework.exercises(Seed(f"s{number:03}", "pepper"))["limit_intercept"]
        at_one = next(wrong for wrong, message in exercise.wrong_answers() if "λ = 1," in message)
        passed += exercise.check(float(f"{at_one:.5g}")).passed
    assert passed == 0


def test_the_salt_changes_the_data(homework):
    one, other = (homework.exercises(Seed("s001", salt)).values() for salt in ("a", "b"))
    pairs = [pair for pair in zip(one, other) if not isinstance(pair[0], Function)]
    assert len(pairs) == 3
    assert not any(mine.check(theirs.expected) for mine, theirs in pairs)


def test_the_releases_run_beside_the_lessons_with_nothing_installed(tmp_path):
    (tmp_path / "helpers").symlink_to(Path(helpers.__file__).parent)
    (tmp_path / "notebooks").mkdir()
    cells = [c for n in NAMES for c in Homework(BUILT_IN / f"{n}.ipynb", "").release.cells]
    code = [with_seed(c.source, Seed("학생", "")) for c in cells if c.cell_type == "code"]
    libraries = str(Path(np.__file__).parents[1])
    subprocess.run(
        [sys.executable, "-S", "-"],
        input="\n".join([f"import sys; sys.path.append({libraries!r})", *code]).encode(),
        cwd=tmp_path / "notebooks",
        check=True,
    )


@pytest.fixture
def quiz(tmp_path):
    """The example in docs/homework.md, as a notebook."""
    page = (DOCS / "homework.md").read_text(encoding="utf-8")
    kinds = [{}, {"locked": True}, *[{"solution": True}, {"grade": True, "points": 1}] * 2]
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
    assert grade(course, student.hand_in(tmp_path / "in"), homework="quiz")["s001"]["score"] == "1"
    assert "square root" in (course / "feedback/quiz/s001.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("spread = np.var(y)", "spread = 0", "own solution fails spread"),
        ("BEGIN HIDDEN TESTS", "BEGIN HIDDEN TEST", "set no `question`"),
        ("### END SOLUTION", "", "no end solution"),
        ("return values - middle(values)", "return values, 1", "a rectangular array"),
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

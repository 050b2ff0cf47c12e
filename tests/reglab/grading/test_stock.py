"""The four homeworks, and those that are composed from their questions."""

import ast
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

import helpers
from helpers.datasets.real import house_facts
from helpers.exercises.answers import Value, evaluated
from helpers.exercises.functions import Function
from helpers.explorers import homework as pictures
from helpers.live import Explorer
from reglab import project
from reglab.assign import BUILT_IN
from reglab.cli import main
from reglab.compose import Stock
from reglab.grading.homework import HIDDEN, Homework
from reglab.grading.questions import grading, is_picture
from reglab.grading.seeds import Seed
from tests.notebooks.drive import check_explorer
from tests.reglab.grading.classroom import Student, grade, load, results

NAMES = ["hw1", "hw2", "hw3", "hw4"]
DOCS = Path(__file__).parents[3] / "docs"


@pytest.fixture(scope="module", params=NAMES)
def homework(request):
    return Homework(BUILT_IN / f"{request.param}.ipynb", "pepper")


@pytest.fixture(scope="module")
def all_four(marking, tmp_path_factory):
    course = tmp_path_factory.mktemp("four") / "course"
    for name in NAMES:
        assert main(["assign", name, "--course", str(course)]) == 0
    return course


def solve(homework, student_id):
    names = {"STUDENT_ID": student_id}
    for cell in homework.source.cells:
        if cell.cell_type == "code" and grading(cell) and not grading(cell)["grade"]:
            exec(cell.source, names)
    return names


def exercises(homework, student_id, salt="pepper"):
    return homework.answer_key(Seed(student_id, salt)).exercises.values()


@pytest.mark.parametrize(
    "sandbox", [[], ["--sandbox", "webassembly"]], ids=["usual", "webassembly"]
)
@pytest.mark.parametrize("name", NAMES)
def test_right_answers_earn_their_marks_and_the_solution_is_held(all_four, tmp_path, name, sandbox):
    course = shutil.copytree(all_four, tmp_path / "course")
    student = Student(course, "right", name)
    plot = next(c for c in student.source["cells"] if "import matplotlib" in c["source"])
    student.add(re.sub(".* SOLUTION", "", plot["source"]))
    handed_in = student.hand_in(tmp_path / "in")
    shutil.copy(BUILT_IN / f"{name}.ipynb", handed_in / "solved.ipynb")
    shutil.copy(course / "release" / name / f"{name}.ipynb", handed_in / "blank.ipynb")
    rows = grade(course, handed_in, *sandbox, homework=name)
    assert results(rows) == {"blank": "0", "right": "needs_marking", "solved": "copied"}
    assert rows["right"]["note"].startswith("11 so far")


def test_the_release_holds_no_solution_or_test(homework):
    release = "\n".join(cell.source for cell in homework.release.cells)
    for cell in homework.source.cells:
        secret = HIDDEN.findall(cell.source) + re.findall(r"(?s)BEGIN SOL.*?END SOL", cell.source)
        secret += [cell.source] * (cell.cell_type == "markdown" and bool(grading(cell)))
        lines = [line.strip() for text in secret for line in text.splitlines()]
        assert [line for line in lines if len(line) > 40 and line in release] == []


def test_the_points_are_as_the_text_says(homework):
    assert f"{homework.points:g} points." in homework.release.cells[0].source
    for question in homework.questions:
        assert re.findall(r"\*\((\d) points?\)\*", question.prompt) == [f"{question.points:g}"]


def test_a_question_mark_has_a_place_for_its_answer(homework):
    for question in homework.questions:
        assert not question.name or "?" not in re.sub(r"(?m)^#.*", "", question.prompt)


def test_no_function_is_one_of_the_course_s(homework):
    lessons = "".join(lesson.read_text(encoding="utf-8") for lesson in project.lessons())
    ours = [each for each in vars(helpers).values() if type(each) is type(solve)]
    for exercise in exercises(homework, "s001"):
        if isinstance(exercise, Function):
            assert exercise.name not in lessons
            assert not any(map(exercise.accepts, set(ours) - {helpers.check, helpers.load_table}))


def test_the_worked_examples_are_right(homework):
    names, examples = solve(homework, "s001"), 0
    for cell in homework.release.cells:
        if expected := re.search("# expect (.*)", cell.source):
            *before, shown = ast.parse(cell.source).body
            exec(ast.unparse(before), names)
            found = eval(ast.unparse(shown.value.args[0]), names)
            np.testing.assert_allclose(found, json.loads(expected[1]), atol=1e-9)
            examples += 1
    assert examples == 3


def test_solutions_pass_and_copied_lists_fail_across_a_class(homework):
    copied = solve(homework, "s000")
    for student_id in (f"s{number:03}" for number in range(1, 9)):
        answers = solve(homework, student_id)
        for exercise in exercises(homework, student_id):
            assert exercise.check(answers[exercise.name]), (student_id, exercise.name)
            if isinstance(exercise, Value) and exercise.parts:
                assert not exercise.check(copied[exercise.name])


@pytest.mark.parametrize(
    ("name", "errors", "without", "best"),
    [("hw2", "test_errors", 0, 1), ("hw3", "fat_errors", 1, 2), ("hw4", "form_errors", 0, 2)],
)
def test_regularization_helps_on_held_out_rows_across_a_class(name, errors, without, best):
    homework = Homework(BUILT_IN / f"{name}.ipynb", "pepper")
    found = np.array([solve(homework, f"2027{number:04}")[errors] for number in range(40)])
    ratios = found[:, best] / found[:, without]
    assert np.median(ratios) < 0.6
    assert np.mean(ratios < 0.95) >= 0.95


def test_hw2_quotes_the_price_of_a_square_foot_on_all_the_houses():
    X, prices, _ = house_facts()
    dollars = 1000 * np.linalg.lstsq(X, prices)[0][1]
    assert f"line at {dollars:.0f} dollars" in (BUILT_IN / "hw2.ipynb").read_text(encoding="utf-8")


def test_each_slip_gets_its_own_message(homework):
    """On one student's data a slip in a value may come out right, but not on everyone's."""
    named = {}
    for student_id in (f"s{number:03}" for number in range(6)):
        for exercise in exercises(homework, student_id):
            if isinstance(exercise, Function) and student_id != "s000":
                continue
            for wrong, message in exercise.wrong_answers():
                named.setdefault((exercise.name, message), []).append(exercise.check(wrong).message)
    assert [key for key, said in named.items() if key[1] not in said] == []


def test_no_slip_passes_for_any_student_unless_it_gives_the_right_value(homework):
    for number in range(15):
        for exercise in exercises(homework, f"2027{number:04}"):
            if isinstance(exercise, Value):
                right = evaluated(exercise.expected)
                for wrong, message in exercise.wrong_answers():
                    if exercise.check(wrong):
                        assert wrong == pytest.approx(right, rel=1e-8), (number, message)


def test_the_salt_changes_the_data(homework):
    pairs = zip(*(exercises(homework, "s001", salt) for salt in ("a", "b")))
    lists = [(a, b) for a, b in pairs if isinstance(a, Value) and a.parts]
    assert lists and not any(mine.check(theirs.expected) for mine, theirs in lists)


@pytest.mark.parametrize("student_id", ["s001", "s002", "s003"])
def test_what_the_picture_shows_to_be_good_enough_is_accepted(homework, student_id):
    names = solve(homework, student_id) | {"homework": pictures}
    (cell,) = filter(is_picture, homework.release.cells)
    explorer = eval(cell.source.splitlines()[-1], names)
    assert isinstance(explorer, Explorer)
    check_explorer(explorer, explorer.frame(explorer.key))
    ((control, stops),) = explorer.stops.items()
    texts = {stop: explorer.drawing(**{control: stop}).text for stop in stops}
    explorer.close()
    errors = {
        stop: float(text.split()[-1].replace(",", ""))
        for stop, text in texts.items()
        if int([*re.findall(r"features kept (\d+)", text), 0][0]) <= 10
    }
    allowed = 1 + int(re.search(r"within (\d)%", homework.questions[3].prompt)[1]) / 100
    setting = [*exercises(homework, student_id)][3]
    assert all(setting.check(s) for s in errors if errors[s] <= allowed * min(errors.values()))
    assert not any(setting.check(s) for s in errors if errors[s] > 1.1 * min(errors.values()))


@pytest.mark.parametrize("name", NAMES)
def test_a_release_runs_alone_where_the_course_is_not_installed(all_four, tmp_path, name):
    cells = load(all_four / "release" / name / f"{name}.ipynb")["cells"]
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    libraries = f"import sys; sys.path.append({str(Path(np.__file__).parents[1])!r})"
    script = "\n".join([libraries, *code]).replace('STUDENT_ID = ""', 'STUDENT_ID = "학생"')
    subprocess.run([sys.executable, "-IS", "-"], input=script.encode(), cwd=tmp_path, check=True)
    assert list(tmp_path.iterdir()) == []


def test_every_stock_question_stands_with_what_it_builds_on(tmp_path):
    stock = Stock(BUILT_IN)
    assert len(stock.questions) == 36
    for name in stock.questions:
        nbformat.write(stock.composed("one", stock.chosen([name])), tmp_path / "one.ipynb")
        homework = Homework(tmp_path / "one.ipynb", "pepper")
        answers = solve(homework, "s001")
        assert all(
            exercise.check(answers[exercise.name]) for exercise in exercises(homework, "s001")
        )
        assert homework.questions[-1].grade_id == name
        mentioned = set(re.findall(r"`(\w+)`", "".join(q.prompt for q in homework.questions)))
        assert mentioned & stock.questions.keys() <= {q.grade_id for q in homework.questions}


def test_a_composed_homework_is_numbered_totalled_and_marked(course, tmp_path, capsys):
    wanted = ["foot_prices", "careful_lam,nearest_mean", "epoch_to_keep", "careful_lam"]
    command = ["assign", "midterm", "--course", str(course), "--questions", *wanted]
    assert main(command) == 0
    assert "(added, since another builds on it)" in capsys.readouterr().out
    homework = Homework(course / "source/midterm/midterm.ipynb", "")
    assert [(q.number, q.name) for q in homework.questions] == [
        ("1", "in_own_units"),
        ("2", "best_lam"),
        ("3", "foot_prices"),
        ("4", "careful_lam"),
        ("5", "epoch_to_keep"),
        ("6", "nearest_mean"),
    ]
    text = "\n".join(cell.source for cell in homework.release.cells)
    assert re.findall(r"(?m)^### (\d)", text) == list("123456")
    assert "6 questions, 10 points" in text and "{SALT}/midterm/" in text
    handed_in = Student(course, "s001", "midterm").hand_in(tmp_path / "in")
    assert results(grade(course, handed_in, homework="midterm")) == {"s001": "10"}
    assert main(command) == 1
    assert "assigned already" in capsys.readouterr().err


def test_a_misspelt_question_is_named(tmp_path, capsys):
    assert (
        main(["assign", "quiz", "--course", str(tmp_path / "c"), "--questions", "best_lamb"]) == 1
    )
    assert "Is it best_lam?" in capsys.readouterr().err
    assert not (tmp_path / "c").exists()


def test_the_manual_s_compositions_have_the_points_that_it_says():
    pages = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    commands = re.findall(r"--questions (\w[\w ]*\w)(?: +# (\d+) points)?", pages)
    assert len(commands) == 3
    for names, points in commands:
        total = sum(question.points for question in Stock(BUILT_IN).chosen(shlex.split(names)))
        assert points in ("", str(total))

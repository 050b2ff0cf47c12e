"""One slip costs its marks once, and each part of an answer earns its share."""

import csv
from types import SimpleNamespace

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from reglab.cli import main
from tests.reglab.grading.classroom import Student, feedback, grade

# Marks for smooth_gradient, steps_to_settle, in_own_units, best_lam, test_errors and foot_prices.
CASES = {}


def case(*marks, says=""):
    def register(happen):
        CASES[happen.__name__] = happen, list(marks), says
        return happen

    return register


@case(0, 2, 2, 1, 3, 1, says="Right, allowing for your answer to question 1.")
def a_slip_in_a_function_that_is_called_later(s):
    s.edit("smooth_gradient", "2 / len(X)", "1 / len(X)")


@case(0, 2, 2, 1, 3, 1)
def a_blank_function_that_is_called_later(s):
    s.answer("smooth_gradient", "")


@case(0, 2, 2, 1, 3, 1, says="repeats the slip of question 1")
def the_same_slip_written_out_twice(s):
    s.edit("smooth_gradient", "2 / len(X)", "1 / len(X)")
    again = s.cell("smooth_gradient_answer")["source"].replace("smooth_gradient", "again")
    s.edit("steps_to_settle", "smooth_gradient", "again").add(again, after="smooth_gradient")


@case(0, 0, 2, 1, 3, 1)
def a_slip_in_each(s):
    s.edit("smooth_gradient", "2 / len(X)", "1 / len(X)")
    s.edit("steps_to_settle", "return taken", "return taken + 1")


@case(0, 0, 2, 1, 3, 1)
def a_later_answer_that_tries_to_show_the_correction(s):
    s.edit("smooth_gradient", "2 / len(X)", "1 / len(X)")
    leak = "raise ValueError(smooth_gradient.__code__.co_filename)\n    w ="
    s.edit("steps_to_settle", "w = np.zeros", f"{leak} np.zeros")


@case(0, 0, 2, 1, 3, 1)
def two_answers_that_call_each_other(s):
    s.answer("smooth_gradient", "def smooth_gradient(*case): return steps_to_settle(*case)")
    s.answer("steps_to_settle", "def steps_to_settle(*case): return smooth_gradient(*case)")


@case(2, 2, 2, 0, 3, 1, says="Right, allowing for your answer to question 4.")
def a_poor_choice_used_rightly(s):
    s.answer("best_lam", "best_lam = 3000")


@case(2, 2, 2, 0, 3, 1)
def a_poor_choice_and_typed_numbers(s):
    s.answer("best_lam", "best_lam = 3000")
    names = {"STUDENT_ID": s.id}
    for name in ("setup", "homes_data", "best_lam_answer", "test_errors_answer"):
        exec(s.cell(name)["source"], names)
    s.answer("test_errors", f"test_errors = {[round(float(e), 3) for e in names['test_errors']]}")


@case(2, 2, 2, 1, 3, 1, says="Question 5 (Did it help?): 3 of 3\n    Correct.")
def another_good_choice(s):
    s.cell("best_lam_answer")["source"] += "\nbest_lam *= 1.15"


@case(2, 2, 0, 0, 3, 1)
def two_earlier_slips_meet(s):
    s.answer("best_lam", "best_lam = 3000")
    s.edit("in_own_units", "w[1:] / X", "w[1:] * X")


@case(2, 2, 2, 1, 2, 1, says="You have the marks for “no penalty” and “your λ”.")
def two_parts_of_three(s):
    s.cell("test_errors_answer")["source"] += "\ntest_errors[2] = 1.5"


@case(2, 2, 0, 1, 3, 0.5, says="Partly right, allowing for your answer to question 3.")
def one_part_of_two_once_corrected(s):
    s.edit("in_own_units", "w[1:] / X", "w[1:] * X")
    s.cell("foot_prices_answer")["source"] += "\nfoot_prices[0] = 1.5"


@case(2, 2, 2, 0, 0, 0)
def nothing_to_follow_from(s):
    s.answer("best_lam", "best_lam = -1")
    s.answer("test_errors", "test_errors = [0, 0, 0]")
    s.answer("foot_prices", "foot_prices = [0, 0]")


@pytest.fixture(
    scope="module", params=[[], ["--sandbox", "webassembly"]], ids=["usual", "webassembly"]
)
def marked(request, marking, tmp_path_factory):
    folder = tmp_path_factory.mktemp("follow")
    course = folder / "course"
    assert main(["assign", "hw2", "--course", str(course)]) == 0
    who = {name: f"s{number:03}" for number, name in enumerate(CASES)}
    for name, (happen, _, _) in CASES.items():
        happen(student := Student(course, who[name], "hw2"))
        student.hand_in(folder / "in")
    grade(course, folder / "in", *request.param, homework="hw2")
    with (course / "grades/hw2-questions.csv").open(encoding="utf-8-sig") as file:
        table = {row[0]: row[1:7] for row in csv.reader(file)}
    return SimpleNamespace(course=course, who=who, table=table)


@pytest.mark.parametrize("name", CASES)
def test_each_case_gets_its_marks(marked, name):
    _, marks, says = CASES[name]
    assert marked.table[marked.who[name]] == [f"{mark:g}" for mark in marks]
    assert says in feedback(marked.course, marked.who[name], "hw2")


def test_nothing_of_the_corrected_run_reaches_the_student(marked):
    student = marked.who["a_later_answer_that_tries_to_show_the_correction"]
    text = feedback(marked.course, student, "hw2")
    assert "ValueError: cell" in text and "solution" not in text


def test_a_homework_that_does_not_ask_for_it_has_no_follow_through(course, tmp_path):
    student = Student(course, "s001")
    student.edit("three_test_errors", "helpers.polynomial_features", "polynomial_features")
    student.answer(
        "polynomial_features", "def polynomial_features(x, k): return x[:, None] ** [0, 1]"
    )
    assert grade(course, student.hand_in(tmp_path / "in"))["s001"]["score"] == "12"

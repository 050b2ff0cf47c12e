"""`check` on answers written the way students write them."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import helpers
from helpers.exercises import check
from helpers.exercises.answers import Choice, Setting, Value, between
from helpers.exercises.calls import call
from helpers.exercises.functions import Function
from helpers.exercises.lessons import core


def D(X):
    return np.diag([0.0] + [1.0] * (X.shape[1] - 1))


def d(X):
    return X.shape[1] - 1


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def gradient_by_loops(X, y, w, lam):
    slopes = []
    for j in range(len(w)):
        total = sum((row @ w - target) * row[j] for row, target in zip(X, y))
        slopes.append(2 * total / len(y) + (2 * lam * w[j] / d(X) if j else 0))
    return slopes


def clipped_logistic_loss(X, y, w, lam):
    p = sigmoid(X @ w)
    data = -np.mean(y * np.log(p + 1e-9) + (1 - y) * np.log(1 - p + 1e-9))
    return data + lam * np.mean(w[1:] ** 2)


def unbracketed_logistic_loss(X, y, w, lam):
    p = sigmoid(X @ w)
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p)) + lam * np.mean(w[1:] ** 2)


def fit_with(added):
    return lambda X, y, lam: np.linalg.inv(X.T @ X + lam * added(X)) @ X.T @ y


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("ridge_loss", helpers.ridge_loss),
        ("ridge_loss", lambda *case: round(helpers.ridge_loss(*case), 3)),
        ("ridge_gradient", helpers.ridge_gradient),
        ("ridge_gradient", gradient_by_loops),
        ("descent_step", lambda X, y, w, lam, tau: w - tau * helpers.ridge_gradient(X, y, w, lam)),
        ("fit_ridge", helpers.fit_ridge),
        ("fit_ridge", fit_with(lambda X: len(X) / d(X) * D(X))),
        ("logistic_loss", clipped_logistic_loss),
    ],
)
def test_any_right_answer_passes(name, answer):
    assert check(answer, name).passed


@pytest.mark.parametrize(
    ("name", "answer", "phrases"),
    [
        ("fit_ridge", fit_with(lambda X: D(X) / d(X)), ["factor n"]),
        ("fit_ridge", fit_with(lambda X: np.eye(d(X) + 1)), ["intercept", "factor n", "by d"]),
        ("logistic_loss", unbracketed_logistic_loss, ["brackets"]),
        (
            "descent_step",
            lambda X, y, w, lam, tau: (
                (1 - 2 * tau * lam / d(X)) * w - tau * 2 / len(X) * X.T @ (X @ w - y)
            ),
            ["You are shrinking the intercept too"],
        ),
        (
            "ridge_gradient",
            lambda X, y, w, lam: X.T @ (y - X @ w) / len(X) + 2 * lam / d(X) * D(X) @ w,
            ["wrong way round", "factor 2"],
        ),
        (
            "ridge_loss",
            lambda X, y, w, lam: np.sum((X @ w - y) ** 2) + lam * w @ w,
            ["intercept", "by d", "1/n"],
        ),
    ],
)
def test_slips_are_named_alone_and_together(name, answer, phrases):
    result = check(answer, name)
    assert len(result.slips) == len(phrases)
    assert all(phrase in slip for phrase, slip in zip(phrases, result.slips))


@pytest.mark.parametrize(
    ("body", "is_blank"),
    [("...", True), ("'Words.'; pass", True), ("return 0", False), ("return X", False)],
)
def test_only_a_function_that_does_nothing_is_blank(body, is_blank):
    exec(f"def fit_ridge(X, y, lam): {body}", defined := {})
    assert check(defined["fit_ridge"]).attempted is not is_blank


def stub(X, y, lam):
    """A docstring is not an attempt."""
    ...


def forgets_to_return(X, y, lam):
    helpers.fit_ridge(X, y, lam)


def alters_y(X, y, lam):
    w = helpers.fit_ridge(X, y, lam)
    y -= 1
    return w


n = 4


@pytest.mark.parametrize(
    ("answer", "phrase"),
    [
        (stub, "not attempted yet"),
        (lambda X, y, lam: ..., "not attempted yet"),
        (forgets_to_return, "return statement"),
        (alters_y, "changes the caller's y"),
        (lambda X, y, lam: helpers.fit_ridge(X, y, lam)[:, None], "shape (2, 1)"),
        (lambda X, y, lam: X[0] * np.nan, "NaN"),
        (lambda X, y, lam: 1 / 0, "ZeroDivisionError"),
        (lambda X, y, lam: X @ y, "in the line: (lambda X, y, lam: X @ y"),
        (lambda X, y, lam: [0, y], "returned a mixed list"),
        (lambda X, y, lam: helpers.fit_ridge(X, y, lam).round(1), "right, but rounded"),
        (lambda X, y, lam: helpers.fit_ridge(X, y, lam) + 1, "wrong value"),
        (lambda X, y, lam: sys.exit(), "SystemExit"),
        (lambda X, y: y, "positional argument"),
        (lambda X, y, lam: "w", "returned a str"),
        (lambda X, y, lam: helpers.fit_ridge(X, y, lam * n / len(X)), "takes n from the notebook"),
        (lambda X, y, lam: X[0], "lam = 0.5\nexpected: ["),
        (np.zeros(3), "without calling it"),
    ],
)
def test_other_faults_are_explained(answer, phrase):
    result = check(answer, "fit_ridge")
    assert not result
    assert phrase in result.message
    assert check(helpers.fit_ridge).passed


@pytest.mark.parametrize("exercise", core.EXERCISES, ids=lambda exercise: exercise.name)
def test_no_mixture_of_slips_passes(exercise):
    for messages, wrong in exercise.variants():
        pairs = zip(exercise.cases, exercise.expected)
        assert not all(exercise.same(call(wrong, case), right) for case, right in pairs), messages


def test_values():
    value = Value("v", lambda: 49 / 33, {"Slip.": 2.0}, why="Because.")
    for right in (1.48, Fraction(49, 33), np.array([1.485])):
        assert value.check(right).message == "Correct. Because."
    assert value.check(2).message == "Slip."
    assert "two digits" in value.check(1.5).message and "close" in value.check(1.51).message
    assert "quotation marks" in value.check("1.485").message
    assert "single number" in value.check([1, 2]).message
    assert "no comma" in value.check((1, 485)).message
    assert "not a set" in value.check({1.485}).message
    assert "entry 1, 3" in Value("three", [1.0, 2.0, 3.0]).check([0, 2, 0]).message
    assert not Value("count", 1001).check(1000)
    assert not Value("pair", [1.0, 2.0]).check([1, ...]).attempted


@pytest.mark.parametrize("size", [1.0, 1e-2, 3e-4, 1e-7, 3e-10])
def test_a_small_answer_is_judged_as_strictly_as_a_large_one(size):
    function = Function("f", lambda x: size * x / 3, [(1.0,), (0.7,), (0.0,)])
    assert function.check(lambda x: x * (size / 3))
    value = Value("v", size)
    assert value.check(1.001 * size)
    for factor in (0, 0.9, 2):
        assert not function.check(lambda x, factor=factor: factor * size * x / 3)
        assert not value.check(factor * size)


def test_rounding_is_forgiven_only_where_it_leaves_the_answer_recognisable():
    function = Function("f", lambda x: x / 300, [(1.0,), (0.7,)])
    assert function.check(lambda x: round(x / 300, 5))
    assert not function.check(lambda x: round(x / 300, 3))


def test_a_zero_that_the_arithmetic_missed_is_still_zero():
    assert Value("v", 0.1 + 0.2 - 0.3).check(0)
    assert Value("v", [5.0, 0.1 + 0.2 - 0.3]).check([5, 0])


def test_a_slip_that_comes_within_the_tolerance_is_still_a_slip():
    value = Value("v", 20.001234, {"Slip.": 20.003456, "The same here.": 20.001234})
    assert value.check(20.003456).message == "Slip."
    assert all(value.check(right) for right in (20.001234, 20.001, 20.0))


def test_settings():
    degree = between("degree", 2, lambda: 4, "Low.", "High.")
    assert [degree.check(k).message for k in (1, 2, 4, 5)] == ["Low.", *["Correct."] * 2, "High."]
    pair = Setting("pair", {"Steep.": (lambda a, b: a / b > 1, (2, 1))})
    assert pair.check((1, 2))
    assert "not a possible setting" in pair.check((1, 0)).message
    assert "2 numbers" in pair.check(1).message


def test_choices():
    choice = Choice("c", "b", {"a": "No."})
    assert choice.check(" (B) ")
    assert choice.check("a").message == "No."
    assert choice.check("ab").message == 'Answer with one of "a", "b".'


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'ridge_loss'"):
        check(stub, "ridge_los")
    with pytest.raises(ValueError, match="name of its exercise"):
        check(0.5)


def test_what_a_student_wrote_stays_text_in_the_page():
    page = check(lambda X, y, lam: {}["<script>"], "fit_ridge")._repr_html_()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page


def test_importing_check_loads_no_lesson():
    code = "import sys, helpers.exercises; sys.exit('helpers.exercises.lessons' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

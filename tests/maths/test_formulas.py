"""The plain formulas that a student reads give the answers that the safeguarded code gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import helpers as h
from helpers.maths.logistic import newton_step
from helpers.maths.ridge import normal_equation
from helpers.maths.validation import leave_one_out_residuals
from tests.maths.problems import problem


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(8, 400), st.integers(1, 60), st.floats(-1, 3), st.integers(0, 999))
def test_on_ordinary_data(n, d, power, seed):
    rng, lam = np.random.default_rng(seed), 10**power
    X, y = h.add_intercept(rng.normal(size=(n, d))), rng.normal(size=n)
    assert_allclose(normal_equation(X, y, lam), h.fit_ridge(X, y, lam), atol=1e-10)
    missed = leave_one_out_residuals(X, y, lam)
    assert_allclose(np.mean(missed**2), h.leave_one_out(X, y, [lam])[0], rtol=1e-8)
    classes, w = 1.0 * (y > np.median(y)), np.zeros(d + 1)
    for _ in range(15):
        w = newton_step(X, classes, w, lam)
    assert_allclose(w, h.fit_logistic(X, classes, lam), atol=1e-9)


PREDICTIONS = {
    "fit_ridge": lambda X, y: X @ h.fit_ridge(X, y, 0),
    "ridge_path": lambda X, y: X @ h.ridge_path(X, y, [0])[0],
    "fit_penalized": lambda X, y: X @ h.fit_penalized(X, y, np.zeros(X.shape[1])),
    "smoother": lambda X, y: h.smoother(X, X, 0) @ y,
    "leave_one_out": lambda X, y: h.leave_one_out(X, y, [0]),
    "degrees_of_freedom": lambda X, y: h.degrees_of_freedom(X, [0]),
    "fit_logistic": lambda X, y: X @ h.fit_logistic(X, np.arange(len(y)) % 2, 0),
    "select_features": lambda X, y: h.select_features(X, y, 2),
    "standardize": lambda X, y: h.standardize(X),
    "k_fold": lambda X, y: h.k_fold(X, y, [1]),
}


@pytest.mark.parametrize("name", PREDICTIONS)
@pytest.mark.parametrize("power", [-300, -170, -155, -139, -100, 100, 148, 155, 160, 300])
@pytest.mark.parametrize("columns", [[1], [1, 2, 3, 4]])
def test_features_of_any_size_give_the_right_answer_or_an_error(name, power, columns):
    X, y = problem("plain", n=30)
    scaled = X.copy()
    scaled[:, columns] *= 10.0**power
    try:
        answer = PREDICTIONS[name](scaled, y)
    except ValueError as error:
        assert "to square" in str(error)
        assert abs(power) > 150 and name not in ("standardize", "k_fold")
    else:
        assert_allclose(answer, PREDICTIONS[name](X, y), atol=1e-9)


@pytest.mark.parametrize("size", [1e-170, 1e160])
def test_the_lasso_refuses_what_it_cannot_square(size):
    X, y = problem("plain")
    for arguments in [(X * [1, size, 1, 1, 1], y), (X, y * size)]:
        with pytest.raises(ValueError, match="to square"):
            h.fit_lasso(*arguments, 0.1)

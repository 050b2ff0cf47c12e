import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

import helpers as h
from tests.maths.problems import (
    KINDS,
    LAMS,
    NIST,
    WORKED_X,
    WORKED_Y,
    assert_same_weights,
    exact_penalized,
    exact_ridge,
    finite_differences,
    nist,
    problem,
    table,
)

both_fits = pytest.mark.parametrize(
    "fit", [h.fit_ridge, lambda X, y, lam: h.ridge_path(X, y, [lam])[0]], ids=["fit", "path"]
)


def test_worked_example():
    w = h.fit_ridge(WORKED_X, WORKED_Y, 1)
    assert_allclose(w, [49 / 33, 3 / 22, 10 / 33], rtol=1e-13)
    assert h.ridge_loss(WORKED_X, WORKED_Y, w, 1) == pytest.approx(0.674, abs=5e-4)
    assert_allclose(h.ridge_gradient(WORKED_X, WORKED_Y, [1, 1, 1], 1), [6.5, 18, 47])
    assert h.mean_squared_error(WORKED_X, WORKED_Y, [1, 1, 1]) == (25 + 64) / 4


@both_fits
@pytest.mark.parametrize("name", NIST)
def test_nist_in_any_row_order(name, fit):
    X, y, certified = nist(name)
    for seed in range(50):
        rows = np.random.default_rng(seed).permutation(len(X))
        assert_allclose(fit(X[rows], y[rows], 0), certified, rtol=1e-6)


@both_fits
def test_longley_ridge_table(fit):
    rows = table("longley_r")
    X, y = h.add_intercept(rows[:, 1:]), rows[:, 0]
    for k, intercept, *weights, _ in table("longley_lm_ridge_R"):
        w = fit(h.standardize(X), y, k * 6 / len(X))
        own_units = w[1:] / X[:, 1:].std(axis=0)
        assert_allclose(own_units, weights, rtol=1e-9)
        assert_allclose(w[0] - own_units @ X[:, 1:].mean(axis=0), intercept, rtol=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_awkward_problems_against_exact_arithmetic(kind):
    X, y = problem(kind)
    for lam, on_path in zip(LAMS, h.ridge_path(X, y, LAMS)):
        exact = exact_ridge(X, y, lam)
        assert_same_weights(X, h.fit_ridge(X, y, lam), exact)
        assert_same_weights(X, on_path, exact)


def test_filip_at_every_strength():
    X, y, _ = nist("filip")
    for lam, on_path in zip(LAMS, h.ridge_path(X, y, LAMS)):
        exact = exact_ridge(X, y, lam)
        assert_same_weights(X, h.fit_ridge(X, y, lam), exact, 1e-6)
        assert_same_weights(X, on_path, exact, 1e-6)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(1, 70), st.integers(1, 70), st.integers(0, 8), st.integers(0, 999))
def test_path_is_the_fit_in_any_shape_and_units(n, d, decades, seed):
    rng = np.random.default_rng(seed)
    X = h.add_intercept(rng.normal(size=(n, d)) * 10 ** rng.uniform(-decades, decades, d))
    y = rng.normal(size=n)
    for lam, on_path in zip(LAMS, h.ridge_path(X, y, LAMS)):
        assert_same_weights(X, on_path, h.fit_ridge(X, y, lam), 1e-8)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(2, 40), st.integers(1, 40), st.floats(-3, 4), st.integers(0, 999))
def test_scikit_learn(n, d, power, seed):
    rng, lam = np.random.default_rng(seed), 10**power
    X, y = h.add_intercept(rng.normal(2, 3, size=(n, d))), rng.normal(size=n)
    peer = Ridge(alpha=n * lam / d, solver="svd").fit(X[:, 1:], y)
    assert_same_weights(X, h.fit_ridge(X, y, lam), np.r_[peer.intercept_, peer.coef_])


def test_gradient_is_the_slope_of_the_loss():
    X, y = problem("plain")
    w = np.linspace(-1, 2, X.shape[1])
    slopes = finite_differences(lambda w: h.ridge_loss(X, y, w, 3), w)
    assert_allclose(h.ridge_gradient(X, y, w, 3), slopes, rtol=1e-6)


@pytest.mark.parametrize("kind", ["plain", "wide", "duplicate", "unscaled"])
def test_degrees_of_freedom_is_the_trace_of_the_smoother(kind):
    X, _ = problem(kind)
    ones_alone = np.eye(len(X))
    traces = [sum(X[i] @ exact_ridge(X, y, lam) for i, y in enumerate(ones_alone)) for lam in LAMS]
    assert_allclose(h.degrees_of_freedom(X, LAMS), traces, rtol=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_fit_penalized_against_exact_arithmetic(kind):
    X, y = problem(kind)
    penalties = np.resize([0, 0, 1000, 0.01, 1e6], X.shape[1])
    assert_same_weights(X, h.fit_penalized(X, y, penalties), exact_penalized(X, y, penalties), 1e-8)


def test_one_equation_in_two_unknowns_has_its_shortest_solution():
    assert_allclose(h.fit_penalized([[1, 2]], [5], [0, 0]), [1, 2])
    assert_allclose(h.fit_penalized([[1, 2]], [5], [5, 5]), [0.5, 1])


def test_penalizing_w3_and_w4_leaves_the_quadratic():
    x = np.linspace(-0.8, 0.8, 7)
    y = np.random.default_rng(0).normal(1 + 0.5 * x - 1.5 * x**2, 0.3)
    w = h.fit_penalized(h.polynomial_features(x, 4), y, [0, 0, 0, 1000, 1000])
    assert_allclose(w, np.r_[np.polyfit(x, y, 2)[::-1], 0, 0], atol=1e-4)

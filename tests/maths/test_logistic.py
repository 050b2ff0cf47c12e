import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.metrics import log_loss

import helpers as h
from tests.maths.problems import KINDS, assert_same_weights, finite_differences, problem
from tests.oracles.logistic import sklearn_logistic

SEPARABLE = h.add_intercept([-2, -1, 1, 3]), np.array([0, 0, 1, 1])
NEARLY_SEPARABLE = h.add_intercept([-2, -1, 1e-4, -1e-4, 1, 3]), np.array([0, 0, 0, 1, 1, 1])
TOUCHING = h.add_intercept([-2, -1, 0.5, 0.5, 1, 3]), np.array([0, 0, 0, 1, 1, 1])


def classes(kind, n=9):
    X, y = problem(kind, n=n)
    return X, (y > np.median(y)).astype(float)


def polished(X, y, lam, w):
    """Newton's method in 80 digits, which moves w to the true minimum if it is anywhere near."""
    n, d = len(X), X.shape[1] - 1
    with mpmath.workdps(80):
        A, w = mpmath.matrix(X.tolist()), mpmath.matrix(w.tolist())
        D = mpmath.diag([0] + [2 * n * mpmath.mpf(lam) / max(d, 1)] * d)
        for _ in range(2):
            p = [mpmath.sigmoid(z) for z in A * w]
            H = A.T * mpmath.diag([q * (1 - q) for q in p]) * A + D
            w -= mpmath.lu_solve(H, A.T * (mpmath.matrix(p) - mpmath.matrix(y.tolist())) + D * w)
    return np.array([float(value) for value in w])


def can_be_separated(X, y):
    """Is there a w with no negative margin and some positive one? A linear program says."""
    Z = (2 * y[:, None] - 1) * X
    limits = np.r_[np.zeros(len(Z)), np.ones(len(Z))]
    return linprog(-Z.sum(axis=0), np.vstack([-Z, Z]), limits, bounds=(None, None)).fun < -0.5


def test_loss_gradient_and_error_rate():
    X, y = classes("plain")
    w = np.linspace(-1, 2, 5)
    p = 1 / (1 + np.exp(-X @ w))
    assert_allclose(h.logistic_loss(X, y, w, 3), log_loss(y, p) + 3 / 4 * w[1:] @ w[1:])
    slopes = finite_differences(lambda w: h.logistic_loss(X, y, w, 3), w)
    assert_allclose(h.logistic_gradient(X, y, w, 3), slopes, rtol=1e-6)
    assert h.error_rate(*SEPARABLE, [-2, 1]) == 0.25


def test_huge_scores_do_not_overflow():
    assert_allclose(h.sigmoid([-1e4, -50, 0, 1e4]), [0, np.exp(-50), 0.5, 1])
    assert h.logistic_loss(*SEPARABLE, [0, -1e4], 0) == 17500
    assert_allclose(h.logistic_gradient(*SEPARABLE, [0, -1e4], 0), [0, -1.75])


@pytest.mark.parametrize("lam", [1e-4, 0.1, 100])
@pytest.mark.parametrize(("n", "d", "decades"), [(200, 5, 0), (200, 8, 2), (20, 40, 0)])
def test_scikit_learn(n, d, decades, lam):
    rng = np.random.default_rng(1)
    F = rng.normal(1, 1, size=(n, d))
    y = F[:, 0] + rng.logistic(size=n) > 1
    X = h.add_intercept(F * np.logspace(-decades, decades, d))
    peer = sklearn_logistic(n, d, lam)
    peer.fit(X[:, 1:], y)
    assert_same_weights(X, h.fit_logistic(X, y, lam), np.r_[peer.intercept_, peer.coef_[0]], 1e-7)


@pytest.mark.parametrize("kind", KINDS)
def test_awkward_problems_against_exact_arithmetic(kind):
    X, y = classes(kind)
    for lam in (1e-9, 1, 1e12):
        w = h.fit_logistic(X, y, lam)
        assert_same_weights(X, w, polished(X, y, lam, w), 1e-6)


@pytest.mark.parametrize(
    ("data", "lam"),
    [(SEPARABLE, 1e-30), (NEARLY_SEPARABLE, 0), (NEARLY_SEPARABLE, 1e-15), (TOUCHING, 1e-10)],
)
def test_at_the_edge_of_separability(data, lam):
    w = h.fit_logistic(*data, lam)
    assert_same_weights(data[0], w, polished(*data, lam, w), 1e-6)


@pytest.mark.parametrize("data", [SEPARABLE, TOUCHING, classes("wide, a row repeated")])
def test_any_positive_lam_has_a_finite_fit_and_zero_has_none(data):
    losses = [
        h.logistic_loss(*data, h.fit_logistic(*data, lam), 0) for lam in (1e-6, 1e-20, 1e-300)
    ]
    assert losses[0] > losses[1] >= losses[2] - 1e-14
    with pytest.raises(h.NoBestFit, match="No best fit exists at λ = 0"):
        h.fit_logistic(*data, 0)


def test_refuses_just_when_a_linear_program_separates_the_classes():
    verdicts = []
    for seed in range(150):
        rng = np.random.default_rng(seed)
        n, d = rng.integers(6, 40), rng.integers(1, 6)
        X = h.add_intercept(rng.integers(0, rng.integers(2, 5), size=(n, d)))
        y = np.r_[
            0, 1, (X[2:, 1:] - X[:, 1:].mean()) @ rng.normal(0, 2, d) > rng.logistic(size=n - 2)
        ]
        verdicts.append(can_be_separated(X, y))
        X[:, 1:] *= 10 ** rng.uniform(-5, 5, d)
        if verdicts[-1]:
            with pytest.raises(h.NoBestFit):
                h.fit_logistic(X, y, 0)
        else:
            gradient = h.logistic_gradient(X, y, h.fit_logistic(X, y, 0), 0)
            assert (np.abs(gradient) <= 1e-9 * X.max(axis=0)).all()
    assert 0.2 < np.mean(verdicts) < 0.8


@pytest.mark.parametrize("label", [0, 1])
def test_one_class_has_no_best_fit(label):
    with pytest.raises(h.NoBestFit, match="both classes"):
        h.fit_logistic(SEPARABLE[0], np.full(4, label), 1)


def test_path_is_the_fit_in_any_order_of_lams():
    X, y = classes("plain", n=60)
    lams = [1, 0, 1e6, 1e-3, 1]
    assert_allclose(
        h.logistic_path(X, y, lams), [h.fit_logistic(X, y, lam) for lam in lams], atol=1e-8
    )


def test_raw_powers_of_large_numbers():
    rng = np.random.default_rng(0)
    for _ in range(10):
        x = rng.uniform(-100, 100, 20)
        X, y = h.polynomial_features(x, 8), (x + rng.normal(0, 50, 20) > 0).astype(float)
        w = h.fit_logistic(X, y, 1)
        assert_same_weights(X, w, polished(X, y, 1, w), 1e-6)


def test_rare_yes_or_no_features_with_next_to_no_penalty():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        X, y = h.add_intercept(rng.random((40, 30)) < 0.08), np.arange(40) % 2
        w = h.fit_logistic(X, y, 1e-40)
        assert np.abs(h.logistic_gradient(X, y, w, 1e-40)).max() < 1e-8

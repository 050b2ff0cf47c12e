import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge, RidgeCV
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import helpers as h
from tests.maths.problems import KINDS, LAMS, nist, problem
from tests.oracles.logistic import sklearn_logistic


def refit_errors(X, y, lams):
    n = len(X)

    def miss(i, lam):
        return y[i] - X[i] @ h.fit_ridge(np.delete(X, i, 0), np.delete(y, i), lam * n / (n - 1))

    return [np.mean([miss(i, lam) ** 2 for i in range(n)]) for lam in lams]


def peer_folds(X, y, folds, make_model):
    for rows in folds:
        pipeline = make_pipeline(StandardScaler(), make_model(len(X) - len(rows)))
        yield pipeline.fit(np.delete(X, rows, 0)[:, 1:], np.delete(y, rows)), X[rows, 1:], y[rows]


@pytest.mark.parametrize("n", [2, 9, 30])
@pytest.mark.parametrize("kind", KINDS)
def test_leave_one_out_equals_refits(kind, n):
    X, y = problem(kind, n=n)
    expected = refit_errors(X, y, LAMS)
    assert_allclose(h.leave_one_out(X, y, LAMS), expected, rtol=1e-7)
    assert_allclose([h.leave_one_out(X, y, lam)[0] for lam in LAMS], expected, rtol=1e-7)


def test_leave_one_out_on_ill_conditioned_data():
    spectra, fat, _ = h.tecator()
    x, mobility = h.thurber()
    for X, y in [
        nist("filip")[:2],
        (h.polynomial_features([-9.5, 0.1, 8.2, 0.04, 6.5], 8), np.array([1.0, -1, 2, 0, 3])),
        (spectra[:30], fat[:30]),
        (h.polynomial_features(x[::2], 12), mobility[::2]),
    ]:
        assert_allclose(h.leave_one_out(X, y, LAMS), refit_errors(X, y, LAMS), rtol=1e-6)


def test_leave_one_out_equals_scikit_learn():
    X, y = problem("plain", n=200)
    lams = np.logspace(-3, 3, 7)
    peer = RidgeCV(alphas=200 * lams / 4, store_cv_results=True).fit(X[:, 1:], y)
    assert_allclose(h.leave_one_out(X, y, lams), peer.cv_results_.mean(axis=0), rtol=1e-9)


@pytest.mark.parametrize(("n", "d"), [(4000, 30), (30, 4000)])
def test_leave_one_out_memory_is_linear(n, d):
    rng = np.random.default_rng(0)
    X, y = h.add_intercept(rng.normal(size=(n, d)) * np.logspace(-3, 3, d)), rng.normal(size=n)
    tracemalloc.start()
    h.leave_one_out(X, y, np.logspace(-3, 3, 50))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 8 * n * (d + 50)


@pytest.mark.parametrize("lasso", [False, True])
def test_k_fold_equals_a_pipeline_that_scales_inside_each_fold(lasso):
    X, y = problem("far from zero", n=23)
    lams = [0.01, 2]
    for lam, errors in zip(lams, h.k_fold(X, y, lams, folds=4, seed=7, lasso=lasso).T):

        def model(n, lam=lam):
            return Lasso(alpha=lam / 6, tol=1e-13) if lasso else Ridge(alpha=n * lam / 3)

        peers = peer_folds(X, y, h.fold_rows(23, 4, 7), model)
        assert_allclose(errors, [np.mean((p.predict(F) - t) ** 2) for p, F, t in peers], rtol=1e-7)


def test_k_fold_logistic_equals_a_pipeline():
    X, y = problem("far from zero", n=43)
    y = y > 3

    def model(n):
        return sklearn_logistic(n, 3, 0.1)

    peers = list(peer_folds(X, y, h.fold_rows(43, 5, 3, y), model))
    losses, rates = h.k_fold_logistic(X, y, [5, 0.1], seed=3)
    assert_allclose(losses[:, 1], [log_loss(t, p.predict_proba(F)) for p, F, t in peers], rtol=1e-7)
    assert_allclose(rates[:, 1], [1 - p.score(F, t) for p, F, t in peers])


def test_a_class_of_two_rows_is_in_every_training_set():
    X, _ = problem("plain", n=20)
    for seed in range(20):
        assert np.isfinite(h.k_fold_logistic(X, np.arange(20) < 2, [1], 2, seed)).all()


def test_splits_use_each_row_once_and_follow_the_seed():
    train, test = h.split_rows(23, 15, seed=1)
    folds = h.fold_rows(23, 5, seed=1)
    assert [len(rows) for rows in (train, test, *folds)] == [15, 8, 5, 5, 5, 4, 4]
    assert sorted([*train, *test]) == sorted(np.concatenate(folds)) == list(range(23))
    assert_array_equal(h.split_rows(23, 15, seed=1)[0], train)
    assert set(h.split_rows(23, 15, seed=2)[0]) != set(train)
    assert set(h.fold_rows(23, 5, seed=2)[0]) != set(folds[0])

"""Lesson 10: what is plotted, the numbers in its prose, and its claims over many seeds."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import helpers
from helpers.datasets.many_features import linear_sample
from helpers.explorers import choosing_lambda as explore
from tests.explorers.reading import quoted

PENGUIN_LAMS = np.geomspace(0.001, 1000, 25)


@pytest.fixture(scope="module")
def shown():
    explorers = [explore.one_split(), explore.cross_validation(), explore.penguins()]
    yield dict(zip(["split", "folds", "penguins"], explorers))
    for explorer in explorers:
        explorer.close()


def curve(explorer, label="validation error", **values):
    return explorer.drawing(**values)[label].get_ydata()


def best_lam(explorer, label="validation error", **values):
    return explorer.stops["lam"][curve(explorer, label, **values).argmin()]


def fold_error(fold, lam):
    X, y = explore.spectra()
    rest = np.setdiff1d(range(80), fold)
    model = make_pipeline(StandardScaler(), Ridge(len(rest) * lam / 100, solver="svd"))
    return np.mean((model.fit(X[rest, 1:], y[rest]).predict(X[fold, 1:]) - y[fold]) ** 2)


def penguin_misses(n, seed, lams=PENGUIN_LAMS):
    split = explore.mass_split(n, seed)
    ws = helpers.ridge_path(split.X, split.y, lams)
    misses = (ws @ split.X_test.T - split.y_test) ** 2
    return split, ws, np.random.default_rng(seed).permutation(misses, axis=1)


@pytest.mark.parametrize(("lam", "seed"), [(1e-5, 0), (2, 3)])
def test_validation_errors_are_scikit_learns(shown, lam, seed):
    at = shown["folds"].stops["lam"].index(lam)
    each = [fold_error(fold, lam) for fold in helpers.fold_rows(80, 5, seed)]
    assert curve(shown["folds"], rounds=5, seed=seed)[at] == pytest.approx(np.mean(each))
    first = fold_error(helpers.fold_rows(80, 5, seed)[0], lam)
    assert curve(shown["split"], seed=seed)[at] == pytest.approx(first)


def test_leave_one_out_and_the_shares_are_those_of_plain_refits(shown):
    X, y = shown["penguins"].data.X, shown["penguins"].data.y
    drawing, alpha = shown["penguins"].drawing(lam=2), 15 * 2 / 9
    fits = [Ridge(alpha).fit(np.delete(X, i, 0)[:, 1:], np.delete(y, i)) for i in range(15)]
    left_out = np.mean([(fit.predict(X[[i], 1:]) - y[i]) ** 2 for i, fit in enumerate(fits)])
    assert drawing["leave-one-out now"].get_ydata() == pytest.approx([left_out])
    squares = np.linalg.svd(X[:, 1:], compute_uv=False) ** 2
    heights = drawing["share kept"].get_path().vertices[1::5, 1]
    assert heights == pytest.approx(squares / (squares + alpha))


def test_the_numbers_quoted_for_the_spectra(shown):
    split, folds = shown["split"], shown["folds"]
    assert "training error 0  ·  validation error 35.7" in split.drawing(lam=0).text
    assert curve(split).min().round(1) == 12.2
    for explorer, values, ends in (
        (split, {}, (1e-6, 0.038)),
        (folds, {"rounds": 5}, (6.8e-6, 8.3e-5)),
    ):
        marks = explorer.drawing(seed=5, **values)["best λ of each sample"].get_xdata()
        assert marks.tolist() == [best_lam(explorer, seed=seed, **values) for seed in range(6)]
        assert (marks.min(), marks.max()) == ends
        assert quoted(10, *map(np.format_float_positional, ends))


def test_what_leave_one_out_chooses_for_the_penguins(shown):
    assert best_lam(shown["penguins"], "leave-one-out") == 0.79
    lam = best_lam(shown["penguins"], "leave-one-out", n=200)
    assert helpers.degrees_of_freedom(explore.mass_split(200, 0).X, [lam]) > 9


def test_five_folds_choose_more_steadily_than_one():
    X, y = explore.spectra()
    lams = np.geomspace(1e-8, 100, 41)
    errors = np.array([helpers.k_fold(X, y, lams, 5, seed) for seed in range(20)])
    assert errors[:, 0].argmin(axis=1).std() > 2 * errors.mean(axis=1).argmin(axis=1).std()


@pytest.mark.parametrize(("n", "low", "high"), [(15, 0.4, 0.99), (200, 0.97, 1.03)])
def test_a_chosen_lambda_helps_only_when_penguins_are_few(n, low, high):
    ratios = []
    for seed in range(100, 160):
        split, _, misses = penguin_misses(n, seed, [0, *PENGUIN_LAMS])
        chosen = 1 + helpers.leave_one_out(split.X, split.y, PENGUIN_LAMS).argmin()
        ratios.append(misses[chosen].mean() / misses[0].mean())
    assert np.mean((low < np.array(ratios)) & (np.array(ratios) < high)) > 0.65


def test_selecting_before_the_folds_seems_to_predict_noise():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        X, y = helpers.add_intercept(rng.normal(size=(50, 1000))), rng.normal(size=50)
        kept = X[:, helpers.select_features(X, y, keep=10)]
        assert helpers.k_fold(kept, y, [1]).mean() < 0.7 * y.var()


def test_leaving_a_row_out_is_changing_its_target_to_its_held_out_prediction():
    X, y = helpers.polynomial_features([0, 1, 2, 3], 2), np.array([1, 3, 2, 5])
    without = Ridge(alpha=2).fit(X[1:, 1:], y[1:])
    (guess,) = without.predict(X[:1, 1:])
    assert guess.round(3) == 2.143
    assert Ridge(alpha=2).fit(X[:, 1:], [guess, 3, 2, 5]).coef_ == pytest.approx(without.coef_)


def test_the_leverages_are_those_of_the_svd_and_add_up_to_the_exercises_answer():
    rng = np.random.default_rng(0)
    columns = rng.normal(size=(12, 3))
    U, V = np.linalg.qr(columns - columns.mean(axis=0))[0], np.linalg.qr(columns[:3])[0]
    e = np.array([36, 4, 1])
    X = helpers.add_intercept(U * np.sqrt(e) @ V.T + 5)
    leverage = np.diag(X @ np.linalg.solve(X.T @ X + np.diag([0, 4, 4, 4]), X.T))
    assert leverage == pytest.approx(1 / 12 + U**2 @ (e / (e + 4)))
    assert helpers.check(leverage.sum(), "effective_degrees").passed


def test_a_rare_shuffle_lands_far_off(shown):
    assert best_lam(shown["folds"], rounds=5, seed=20) > 0.01


def test_scaling_before_the_folds_hardly_moves_the_score():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        X, y = helpers.add_intercept(rng.normal(size=(50, 10))), rng.normal(size=50)
        scaled, errors = helpers.standardize(X), []
        for fold in helpers.fold_rows(50, 5):
            w = helpers.fit_ridge(np.delete(scaled, fold, axis=0), np.delete(y, fold), 1)
            errors.append(helpers.mean_squared_error(scaled[fold], y[fold], w))
        assert np.mean(errors) == pytest.approx(helpers.k_fold(X, y, [1]).mean(), rel=0.02)


def test_counting_the_penalty_usually_picks_a_smaller_lambda():
    lams, smaller = np.geomspace(0.1, 100, 13), []
    for data in map(linear_sample, range(30)):
        ws = helpers.ridge_path(data.X, data.y, lams)
        error = np.mean((ws @ data.X_test.T - data.y_test) ** 2, axis=1)
        smaller.append(
            (error + lams / 50 * np.sum(ws[:, 1:] ** 2, axis=1)).argmin() < error.argmin()
        )
    assert np.mean(smaller) > 0.9


def test_most_splits_of_the_meat_give_the_quoted_range():
    (X_all, y_all, _), lams, scores = helpers.tecator(), 10.0 ** np.arange(-8, 3), []
    for train, test in (helpers.split_rows(193, 80, seed) for seed in range(40)):
        X = helpers.standardize(X_all, like=X_all[train])
        lam = lams[helpers.k_fold(X[train], y_all[train], lams).mean(axis=0).argmin()]
        w = helpers.fit_ridge(X[train], y_all[train], lam)
        scores.append(helpers.mean_squared_error(X[test], y_all[test], w) ** 0.5)
    assert quoted(10, "2.3", "3.5") and np.mean(np.abs(np.array(scores) - 2.9) < 0.6) > 0.75

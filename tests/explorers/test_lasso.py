"""Lesson 11: what is plotted, the numbers in its prose, and its claims over many seeds."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

import helpers
from helpers.datasets.many_features import linear_sample
from helpers.explorers import lasso as explore
from helpers.explorers.shared.rows import growing_fits

LAMS = np.geomspace(1, 100, 9)


@pytest.fixture(scope="module")
def shown():
    explorers = {name: getattr(explore, name)() for name in ("paths", "one_weight", "budgets")}
    yield explorers
    for explorer in explorers.values():
        explorer.close()


def errors_on_test(sample, ws):
    return np.mean((ws @ sample.X_test.T - sample.y_test) ** 2, axis=1)


def least_errors(sample):
    """Of the lasso, ridge and selection."""
    X, y = sample.X, sample.y
    selected = growing_fits(sample, helpers.select_features(X, y, 50))
    fits = helpers.lasso_path(X, y, LAMS), helpers.ridge_path(X, y, LAMS), selected
    return [errors_on_test(sample, ws).min() for ws in fits]


@pytest.mark.parametrize(("lam", "useful", "seed"), [(10, 3, 0), (2, 50, 4)])
def test_the_dots_are_scikit_learns_weights(shown, lam, useful, seed):
    drawing = shown["paths"].drawing(lam=lam, useful=useful, seed=seed)
    sample = linear_sample(seed, useful)
    models = {"ridge": Ridge(60 * lam / 50), "lasso": Lasso(lam / 100, tol=1e-12, max_iter=10**5)}
    for name, model in models.items():
        w = model.fit(sample.X[:, 1:], sample.y).coef_
        assert drawing[f"{name} weights"].get_ydata() == pytest.approx(w[w != 0], abs=1e-7)
        error = np.mean((model.predict(sample.X_test[:, 1:]) - sample.y_test) ** 2)
        assert f"{name} uses {np.count_nonzero(w)} of 50, test error {error:.2f}" in drawing.text


@pytest.mark.parametrize(
    ("p", "z", "w"),
    [(1, 1.5, 1), (2.9, 1.5, 0.05), (3, 1.5, 0), (6, 1.5, 0), (2, -3, -2), (2, 1, 0)],
)
def test_the_star_is_the_lowest_point_of_the_plotted_sum(shown, p, z, w):
    drawing = shown["one_weight"].drawing(p=p, z=z)
    grid, loss = drawing["their sum"].get_data()
    assert grid[loss.argmin()] == pytest.approx(w)
    assert np.interp(z, *drawing["lasso"].get_data()) == pytest.approx(w)
    assert np.interp(z, *drawing["ridge"].get_data()) == pytest.approx(z / (1 + p))


def test_who_wins_in_most_samples():
    errors = {
        useful: np.array([least_errors(linear_sample(seed, useful)) for seed in range(1, 11)]).T
        for useful in (3, 50)
    }
    for useful, (lasso, ridge, _) in errors.items():
        assert np.mean(lasso < ridge if useful == 3 else ridge < lasso) >= 0.7


@pytest.mark.parametrize("useful", [3, 50])
def test_cross_validation_usually_picks_the_right_penalty(useful):
    picks = []
    for sample in (linear_sample(seed, useful) for seed in range(1, 11)):
        ridge, lasso = (
            helpers.k_fold(sample.X, sample.y, LAMS[3:], 10, lasso=flag).mean(axis=0).min()
            for flag in (False, True)
        )
        picks.append((lasso < ridge) == (useful == 3))
    assert np.mean(picks) >= 0.7


def test_ridge_shares_between_twins_and_the_lasso_drops_either():
    rng, dropped = np.random.default_rng(5), []
    for _ in range(100):
        X = helpers.add_intercept(rng.normal(size=(40, 1)) + rng.normal(0, 0.02, size=(40, 2)))
        y = X[:, 1] + X[:, 2] + rng.normal(size=40)
        assert np.ptp(helpers.fit_ridge(X, y, 0.2)[1:]) < 0.2
        dropped.append(helpers.fit_lasso(X, y, 0.2)[1:] == 0)
    assert (np.mean(dropped, axis=0) > 0.3).all()


def test_the_quoted_settings_are_the_best_and_the_last_three_are_the_useful_ones(shown):
    lams = shown["paths"].stops["lam"]
    for useful, least in ((3, [2.33, 1.32]), (50, [2.28, 3.07])):
        sample = linear_sample(useful=useful)
        fits = (path(sample.X, sample.y, lams) for path in (helpers.ridge_path, helpers.lasso_path))
        assert [errors_on_test(sample, ws).min().round(2) for ws in fits] == least
    assert helpers.fit_lasso(shown["paths"].data.X, shown["paths"].data.y, 50)[1:4].all()
    assert "uses 3 of 50, test error 1.95" in shown["paths"].drawing(lam=50).text


def test_at_its_best_the_lasso_usually_keeps_useless_features():
    for sample in map(linear_sample, range(10)):
        ws = helpers.lasso_path(sample.X, sample.y, LAMS)
        assert np.count_nonzero(ws[errors_on_test(sample, ws).argmin(), 1:]) > 3


@pytest.mark.parametrize(("name", "power"), [("ridge", 2), ("lasso", 1)])
@pytest.mark.parametrize("best", [(3, 1.3), (2, 2), (-1, 3), (0.2, 0.1)])
def test_the_star_is_the_closest_fit_within_the_budget(shown, name, power, best):
    grid = np.mgrid[-1.1:1.1:401j, -1.1:1.1:401j].reshape(2, -1).T
    allowed = grid[np.linalg.norm(grid, power, axis=1) <= 1.1 + 1e-9]
    rises = np.einsum("ij,jk,ik->i", allowed - best, explore.CURVATURE, allowed - best)
    star = shown["budgets"].drawing(best=best)[name].get_xydata()[0]
    assert star == pytest.approx(allowed[rises.argmin()], abs=0.04)


def test_only_the_lasso_lands_on_an_axis_from_most_places(shown):
    opening = shown["budgets"].drawing()
    assert opening["lasso"].get_ydata() == 0 and opening["ridge"].get_ydata() > 0.5
    places = [(2.2 * np.cos(turn), 2.2 * np.sin(turn)) for turn in np.arange(0.1, 6.3, 0.2)]
    drawings = [shown["budgets"].drawing(best=place) for place in places]
    lasso, ridge = (np.mean([0 in d[n].get_xydata() for d in drawings]) for n in ("lasso", "ridge"))
    assert lasso > 0.4 and ridge == 0

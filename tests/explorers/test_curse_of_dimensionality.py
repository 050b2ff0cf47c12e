"""Lesson 03: its pictures, the numbers that it quotes, and its claims over many samples."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.feature_selection import r_regression
from sklearn.linear_model import Ridge

import helpers
from helpers.datasets.many_features import linear_sample, true_weights
from helpers.exercises.lessons.curse_of_dimensionality import correlations
from helpers.explorers import curse_of_dimensionality as explore
from helpers.explorers.shared.rows import errors, growing_fits
from tests.explorers.reading import bar_heights


@pytest.fixture(scope="module")
def shown():
    makers = explore.useless_features, explore.distances, explore.remedies
    return {make.__name__: make() for make in makers}


def least_squares(sample, columns):
    w = np.zeros(51)
    w[columns] = np.linalg.pinv(sample.X[:, columns]) @ sample.y
    return w


@pytest.mark.parametrize("useful", [1, 3, 50])
def test_the_targets_vary_as_much_however_dense_the_truth(useful):
    w, sample = true_weights(useful), linear_sample(5, useful)
    assert np.count_nonzero(w) == useful
    assert w @ w == pytest.approx(3)
    assert np.std(sample.y_test - sample.X_test @ w) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("useful", [0, 51, 2.5])
def test_an_impossible_number_of_useful_features_is_refused(useful):
    with pytest.raises((ValueError, TypeError), match="useful"):
        linear_sample(useful=useful)


@pytest.mark.parametrize("d", [0, 3, 50])
def test_the_predictions_come_from_the_first_d_features(shown, d):
    sample, drawing = linear_sample(4), shown["useless_features"].drawing(d=d, seed=4)
    predictions = sample.X_test @ least_squares(sample, np.arange(d + 1))
    assert drawing["test data"].get_xydata() == pytest.approx(
        np.c_[sample.y_test, predictions][:300]
    )
    expected = np.mean((predictions - sample.y_test) ** 2)
    assert drawing["test error"].get_ydata()[d] == pytest.approx(expected)


def test_the_distances_are_euclidean(shown):
    table = cdist(*explore.cube_points(7, seed=3)[::-1])
    drawing = shown["distances"].drawing(d=7, seed=3)
    ratio = table.min(axis=1).mean() / table.max(axis=1).mean()
    assert drawing["nearest ÷ farthest now"].get_xydata()[0] == pytest.approx([7, ratio])
    heights = bar_heights(drawing["distances"])
    heights = 100 * heights / heights.sum()
    assert heights[10] == pytest.approx(100 * np.mean(np.abs(table / table.mean() - 1) < 0.05))


def test_both_remedies_agree_with_scikit_learn(shown):
    sample = linear_sample(1, 10)
    drawing = shown["remedies"].drawing(keep=6, lam=20, useful=10, seed=1)
    scores = r_regression(sample.X[:, 1:], sample.y)
    assert correlations(sample.X, sample.y) == pytest.approx(scores)
    selected = least_squares(sample, np.r_[0, 1 + np.argsort(-np.abs(scores))[:6]])
    ridge = Ridge(alpha=60 * 20 / 50).fit(sample.X[:, 1:], sample.y)
    fits = sample.X_test @ selected, ridge.predict(sample.X_test[:, 1:])
    plotted = [a.get_ydata()[0] for a in drawing.artists if a.get_label() == "test error now"]
    assert plotted == pytest.approx([np.mean((fit - sample.y_test) ** 2) for fit in fits])


def test_the_boxes_hold_their_share_of_the_points():
    explorer = explore.thinning()
    artists = explorer.drawing(side=0.6).artists
    inside = [len(a.get_xdata()) for a in artists if a.get_label() == "inside"]
    assert inside == [(explorer.data[:, :d] < 0.6).all(axis=1).sum() for d in (1, 2, 3)]


def test_the_quoted_settings_are_the_best(shown):
    def curves(useful):
        artists = shown["remedies"].drawing(useful=useful).artists
        return [a.get_ydata() for a in artists if a.get_label() == "test error"]

    (sparse_kept, sparse_shrunk), (dense_kept, _) = curves(3), curves(50)
    assert (sparse_kept.argmin(), dense_kept.argmin()) == (3, 41)
    assert sparse_shrunk.min() == pytest.approx(2.33, abs=0.01)


def test_fifty_features_are_usually_worse_than_none():
    samples = [linear_sample(seed) for seed in range(100)]
    none, three, fifty = (
        np.array([errors(s, least_squares(s, np.arange(d + 1)))[1] for s in samples])
        for d in (0, 3, 50)
    )
    assert np.mean(fifty > none) > 0.85
    assert (three < none).all()
    assert three.mean() == pytest.approx(1 + 3 / 60, abs=0.05)
    assert fifty.mean() > 3 * (1 + 50 / 60)


def test_distances_concentrate_in_every_sample():
    for seed in range(20):
        low, high = (cdist(*explore.cube_points(d, seed)) for d in (2, 1000))
        assert np.mean(low.min(axis=0) / low.max(axis=0)) < 0.1
        assert np.mean(high.min(axis=0) / high.max(axis=0)) > 0.9


@pytest.mark.parametrize(("useful", "selection_wins"), [(3, True), (50, False)])
def test_selection_suits_a_sparse_truth_and_regularization_a_dense_one(useful, selection_wins):
    as_claimed = []
    for sample in (linear_sample(seed, useful) for seed in range(40)):
        order = helpers.select_features(sample.X, sample.y, 50)
        kept = errors(sample, growing_fits(sample, order))[1]
        shrunk = errors(sample, helpers.ridge_path(sample.X, sample.y, [5, 10, 20, 50]))[1].min()
        as_claimed.append((kept.min() < shrunk) == selection_wins and shrunk < kept[-1])
    assert np.mean(as_claimed) >= 0.9


def test_selecting_on_every_row_usually_seems_to_predict_noise():
    scores = []
    for rng in map(np.random.default_rng, range(100, 140)):
        X, y = helpers.add_intercept(rng.normal(size=(100, 2000))), rng.normal(size=100)
        for seen in (100, 50):
            kept = X[:, helpers.select_features(X[:seen], y[:seen], 15)]
            w = helpers.fit_ridge(kept[:50], y[:50], 0)
            scores.append(helpers.mean_squared_error(kept[50:], y[50:], w))
    leaky, honest = np.reshape(scores, (-1, 2)).T
    assert np.mean(leaky < 1) > 0.85
    assert np.mean(honest > 1) > 0.85

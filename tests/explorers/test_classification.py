"""Lesson 09: its pictures, the numbers that it quotes, and its claims over many splits."""

import re

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import helpers
from helpers.explorers import classification as explore
from tests.explorers.reading import quoted
from tests.oracles.logistic import sklearn_logistic


@pytest.fixture(scope="module")
def shown():
    makers = explore.steepness, explore.penguins
    return {make.__name__: make() for make in makers}


def six_point_loss(w1, lam, inner):
    x = np.array([-2, -1, -inner, inner, 1, 2])
    return log_loss([0, 0, 0, 1, 1, 1], expit(w1 * x)) + lam * w1**2


@pytest.mark.parametrize(("lam", "inner"), [(0.01, 0.5), (0, -0.5), (1, 0)])
def test_the_star_is_at_the_bottom_of_the_loss(shown, lam, inner):
    best = minimize_scalar(six_point_loss, bounds=(0, 12), args=(lam, inner))
    drawing = shown["steepness"].drawing(w1=2, lam=lam, inner=inner)
    assert drawing["minimum"].get_xydata()[0] == pytest.approx([best.x, best.fun], abs=1e-4)
    assert drawing["log loss now"].get_ydata() == pytest.approx([six_point_loss(2, 0, inner)])
    x, p = drawing["fit"].get_data()
    assert p == pytest.approx(expit(2 * x))


@pytest.mark.parametrize("inner", [0, 0.1, 0.5, 0.9])
def test_without_a_penalty_the_loss_on_separable_points_only_falls(shown, inner):
    drawing = shown["steepness"].drawing(w1=12, inner=inner)
    assert (np.diff(drawing["log loss"].get_ydata()) < 0).all()
    assert "no minimum" in drawing.text


def test_the_accepted_lambdas_give_the_inner_point_about_ninety_per_cent(shown):
    accepted = 0
    for lam in shown["steepness"].stops["lam"][1:]:
        miss = abs(expit(0.5 * helpers.fit_logistic(*explore.six_points(0.5), lam)[1]) - 0.9)
        passed = helpers.check(lam, "ninety_per_cent").passed
        assert miss < 0.02 if passed else miss > 0.01
        accepted += passed
    assert accepted >= 3


def test_the_step_by_hand_is_a_step_against_the_gradient():
    w = np.array([-2, 0.5])
    stepped = w - 0.2 * helpers.logistic_gradient([[1, 4]], [0], w, lam=1)
    assert helpers.check(stepped, "logistic_step").passed


@pytest.mark.parametrize(("degree", "lam"), [(1, 0.001), (6, 0.02)])
def test_the_penguins_agree_with_scikit_learn(shown, degree, lam):
    birds, d = explore.bills_split(2), (degree + 1) * (degree + 2) // 2 - 1
    model = make_pipeline(
        StandardScaler(with_std=False),
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        sklearn_logistic(100, d, lam),
    ).fit(birds.x, birds.y)
    drawing = shown["penguins"].drawing(lam=lam, degree=degree, seed=2)
    boundary = drawing["p = ½"].get_xydata()
    on_it = model.predict_proba(boundary[np.isfinite(boundary[:, 0])])[:, 1]
    assert np.median(np.abs(on_it - 0.5)) < 0.005
    wrong = 100 * (1 - model.score(birds.x_test, birds.y_test))
    entropy = log_loss(birds.y_test, model.predict_proba(birds.x_test))
    readings = [*map(float, re.findall(r"test ([\d.]+)", drawing.text))]
    assert readings == pytest.approx([wrong, entropy], rel=0.01)
    assert drawing["Chinstrap"].get_xydata() == pytest.approx(birds.x[birds.y == 1])


@pytest.mark.parametrize(("lam", "number"), [(1e-7, "2.14"), (0.02, "0.109")])
def test_quoted_test_cross_entropies(shown, lam, number):
    assert shown["penguins"].drawing(lam=lam).text.split("  ·  ")[1].endswith(f"test {number}")
    assert quoted(9, number)


def test_what_lambda_does_for_the_penguins_on_most_splits():
    fits = [explore.penguin_fits(seed, 6, (1e-7, 0.02, 1000)) for seed in range(60)]
    training, wrong = np.transpose([fit.per_cent_wrong for fit in fits], (1, 2, 0))
    entropy = np.transpose([fit.cross_entropy[1] for fit in fits])
    assert np.mean(training[0] == 0) > 0.9
    assert np.mean(entropy[1] < entropy[0]) > 0.95
    assert np.mean(entropy[1] < entropy[0] / 10) > 0.7
    assert 0.65 < np.mean(wrong[1] < wrong[0]) < 0.85
    assert np.median(wrong, axis=1) == pytest.approx([6, 4.5, 20.4], abs=0.4)


def test_a_hundred_times_surer_usually_has_a_higher_test_cross_entropy():
    worse = []
    for birds in map(explore.bills_split, range(30)):
        powers = helpers.polynomial_features_2d(birds.x - birds.x.mean(axis=0), 6)
        test_powers = helpers.polynomial_features_2d(birds.x_test - birds.x.mean(axis=0), 6)
        w = helpers.fit_logistic(helpers.standardize(powers), birds.y, 0.02)
        test = helpers.standardize(test_powers, like=powers), birds.y_test
        worse.append(helpers.logistic_loss(*test, 100 * w, 0) > helpers.logistic_loss(*test, w, 0))
    assert all(worse)


def test_the_opening_picture_does_not_say_where_the_bottom_is(shown):
    drawing = shown["steepness"].drawing()
    assert drawing["log loss"].get_xdata().max() == 1
    assert "minimum" not in drawing.text

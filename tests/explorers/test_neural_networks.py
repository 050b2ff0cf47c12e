"""Lesson 12: what is plotted, the numbers in its prose, and its claims over many seeds."""

import numpy as np
import pytest
from numpy.polynomial.legendre import legval, legvander

import helpers
from helpers.datasets.jittered import jittered_sample
from helpers.explorers import neural_networks as explore
from tests.explorers.reading import quoted


@pytest.fixture(scope="module")
def network():
    explorer = explore.network()
    yield explorer
    explorer.close()


@pytest.fixture(scope="module")
def double():
    explorer = explore.double_descent()
    yield explorer
    explorer.close()


def start(seed, spread=8):
    return helpers.network_start([[1, 0]], explore.UNITS, seed, spread)


def errors(x, y, ws):
    return np.mean((helpers.network_predict(helpers.add_intercept(x), ws) - y) ** 2, axis=-1)


def run(seed, w, lams):
    """Training and test errors, indexed by every tenth epoch and then by λ."""
    sample = helpers.wave_sample(seed)
    ws = helpers.train_network(helpers.add_intercept(sample.x), sample.y, w, lams, 0.05, 2000, 10)
    return errors(sample.x, sample.y, ws), errors(sample.x_test, sample.y_test, ws)


def legendre_error(sample, d, lam=0, standardized=False):
    X, X_test = legvander(sample.x, d), legvander(sample.x_test, d)
    if standardized:
        X, X_test = helpers.standardize(X), helpers.standardize(X_test, like=X)
    return helpers.mean_squared_error(X_test, sample.y_test, helpers.fit_ridge(X, sample.y, lam))


def test_the_curve_is_what_the_lessons_formulas_give(network):
    x, y, w = network.data.x, network.data.y, start(network.seed)
    assert len(w) == 61
    b, u, v0, v = w[0:40:2], w[1:40:2], w[40], w[41:]
    shrink, stride = 1 - 2 * 0.05 * 0.5 / 40, 0.05 * 2 / 12
    for _ in range(300):
        a = np.tanh(b + np.outer(x, u))
        r, rates = v0 + a @ v - y, v * (1 - a**2)
        b, u = b - stride * r @ rates, shrink * u - stride * (r * x) @ rates
        v0, v = v0 - stride * r.sum(), shrink * v - stride * r @ a
    drawing = network.drawing(lam=0.5, epoch=300)
    grid, plotted = drawing["fit"].get_data()
    assert plotted == pytest.approx(v0 + np.tanh(b + np.outer(grid, u)) @ v)
    assert f"weights {np.linalg.norm([u, v]):.3g}" in drawing.text


@pytest.mark.parametrize("lam", [0, 0.3, 1])
def test_the_plotted_errors_are_those_of_a_run_at_that_lambda_alone(network, lam):
    drawing = network.drawing(lam=lam, epoch=2000)
    for name, exact in zip(
        ("training error", "test error"), run(network.seed, start(network.seed), lam)
    ):
        assert drawing[name].get_ydata() == pytest.approx(
            exact[np.array(explore.EPOCHS) // 10], rel=1e-5
        )


def test_the_linear_rule_for_stopping_early_fails_on_the_network(network):
    _, test = run(network.seed, start(network.seed), [0, 0.3, 8])
    assert 10 * test[:, 0].argmin() in (50, 60) and 8 in network.stops["lam"]
    assert test[-1, 2] > 2 * test[-1, 1]


def test_decay_and_stopping_early_help_most_samples_but_only_from_a_large_start():
    large, small = (
        np.array([run(seed, start(seed, spread), [0, 0.3])[1] for seed in range(20)])
        for spread in (8, 1)
    )
    assert np.mean(large[:, -1, 1] < 0.9 * large[:, -1, 0]) >= 0.7
    assert np.mean(large[:, :, 0].min(axis=1) < 0.95 * large[:, -1, 0]) >= 0.7
    best = 10 * large[:, :, 0].argmin(axis=1)
    gain = np.median(1 - large[:, :, 0].min(axis=1) / large[:, -1, 0])
    assert quoted(12, f"gain is {gain:.0%}", f"from {best.min()} to {best.max()}")
    assert np.mean(small[:, -1, 0] < large[:, -1, 0]) >= 0.8
    assert np.median(small[:, -1, 1] / small[:, -1, 0]) == pytest.approx(1, abs=0.1)


def test_on_a_linear_model_stopping_early_is_within_a_factor_of_three_of_the_rule():
    explorer, lams = explore.stopping_early(), np.geomspace(0.01, 100, 200)
    ridge = helpers.ridge_path(*explorer.data, lams)[:, 1:]
    for t in (1, 10, 30):
        nearest = np.hypot(*(ridge - explorer.drawing(t=t)["descent"].get_xydata()).T).argmin()
        assert 1 / 3 < lams[nearest] / (2 / (2 * 0.05 * t)) < 1


@pytest.mark.parametrize("d", [19, 60, 200])
def test_past_the_peak_the_curve_is_the_shortest_exact_fit(double, d):
    sample = double.data
    Z = legvander(sample.x, d)[:, 1:]
    w = np.linalg.pinv(Z - Z.mean(axis=0), rtol=1e-12) @ (sample.y - sample.y.mean())
    grid, plotted = double.drawing(d=d)["fit"].get_data()
    expected = legval(grid, [np.mean(sample.y - Z @ w), *w])
    assert plotted == pytest.approx(expected, rel=1e-5, abs=1e-4)


def test_double_descent_in_most_samples():
    settings = [(3,), (19,), (20,), (200,), (19, 0.5), (200, 0, True)]
    small, peak, beside, huge, penalized, standardized = np.transpose(
        [[legendre_error(jittered_sample(s), *setting) for setting in settings] for s in range(30)]
    )
    assert (np.minimum(peak, beside) > 100 * np.maximum(huge, penalized)).all()
    assert (np.maximum(huge, penalized) < 0.25).all()
    assert np.mean(small < huge) > 0.8
    assert (standardized > 2 * huge).all()


def test_the_three_units_add_up_to_the_wave():
    apart, together = explore.three_units().figure.axes
    x, total = together.lines[0].get_data()
    assert total == pytest.approx(sum(line.get_ydata() for line in apart.lines))
    assert total == pytest.approx(np.sin(np.pi * x), abs=0.08)
    assert apart.lines[0].get_label() == "−2 tanh(2 + 2x)"
    assert apart.lines[0].get_ydata() == pytest.approx(-2 * np.tanh(2 + 2 * x))


def test_the_higher_legendre_polynomials_swing_less():
    sizes = []
    for axes, j in zip(explore.three_legendre_polynomials().figure.axes, (2, 10, 50)):
        x, plotted = axes.lines[-1].get_data()
        assert plotted == pytest.approx(legvander(x, j)[:, j])
        sizes.append(np.abs(plotted[np.abs(x) < 0.1]).max())
    assert sizes == sorted(sizes, reverse=True)
    assert 4 < sizes[0] / sizes[2] < 5


@pytest.mark.parametrize("centred", [True, False])
def test_descent_ends_at_our_shortest_fit_if_the_features_are_centred(centred):
    sample = jittered_sample(0)
    Z, y = legvander(sample.x, 200)[:, 1:], sample.y + 100
    X = helpers.add_intercept(Z - centred * Z.mean(axis=0))
    w = helpers.gradient_descent(X, y, lam=0, tau=0.4, steps=2000)[-1]
    assert X @ w == pytest.approx(y)
    assert np.allclose(w, helpers.fit_ridge(X, y, 0), atol=1e-4) == centred

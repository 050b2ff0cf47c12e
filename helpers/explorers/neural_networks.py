"""Lesson 12: weight decay, early stopping and double descent."""

from functools import lru_cache

import numpy as np

from helpers.datasets.generated import NOISE, WAVE_SEED, Sample, wave, wave_sample
from helpers.datasets.jittered import jittered_sample
from helpers.explorers import marks, style
from helpers.explorers.panels import lambda_axis, legend, log_axis, panels
from helpers.explorers.shared import polynomial
from helpers.explorers.shared.error_curves import draw_errors, error_axes, error_of
from helpers.explorers.style import named
from helpers.live import Explorer, Still, log_slider, slider, stops_of
from helpers.maths.features import add_intercept, legendre_features
from helpers.maths.inputs import Array
from helpers.maths.network import network_predict, network_start, train_network
from helpers.maths.ridge import ridge_path

UNITS, SPREAD, START_SEED, TAU = 20, 6, 4, 0.05
EVERY = 10
EPOCHS = [0, *range(10, 200, 10), *range(200, 500, 20), *range(500, 2001, 50)]

JITTERED_SEED = 0
FEATURES = [*range(1, 31), 32, 35, 40, 45, 50, 60, 70, 80, 100, 120, 150, 200]
FINE_GRID = np.linspace(-1, 1, 601)
UNPENALIZED = named(style.GHOST, "test error at λ = 0", lw=4)
JUST_ENOUGH = named(style.GUIDE, "weights = points", color=style.GREY, ls=(0, (6, 2, 1, 2)))


def _network_errors(sample: Sample, ws: Array) -> tuple[Array, Array]:
    training, test = (
        error_of(network_predict(add_intercept(x), ws), y)
        for x, y in [(sample.x, sample.y), (sample.x_test, sample.y_test)]
    )
    return training, test


def three_units() -> Still:
    figure, (apart, together) = panels("Three units, each times its v", "Their sum")
    x, shapes = polynomial.GRID, [(2, -2, "--"), (0, 2, "-"), (-2, -2, ":")]
    roles, total = [], np.zeros_like(x)
    for b, v, dashes in shapes:
        label = f"{v} tanh({f'{b} + ' if b else ''}2x)".replace("-", "−")
        roles.append(named(style.FIT, label, lw=1.6, ls=dashes))
        unit = v * np.tanh(b + 2 * x)
        apart.plot(x, unit, **roles[-1])
        total += unit
    summed = named(style.FIT, "sum of the three")
    together.plot(x, total, **summed)
    together.plot(x, wave(x), **style.TRUTH)
    for axes in (apart, together):
        axes.set(xlim=(-1.05, 1.05), ylim=(-2.2, 2.2), xlabel="x", ylabel="y")
    legend(apart, *roles)
    legend(together, summed, style.TRUTH)
    alt = (
        "Three S-curves, two falling and one rising, beside their sum, which is close to the wave."
    )
    return Still(figure, alt)


def network() -> Explorer:
    """λ and epoch: a network of 20 units on the wave, always from the same starting weights."""
    sliders = {
        "lam": log_slider("λ", 0.01, 10, start=0),
        "epoch": slider("epoch", EPOCHS, start=EPOCHS[-1]),
    }
    lams = stops_of(sliders["lam"])
    figure, (fit, by_lam, by_epoch) = panels("The network", "At this epoch", "At this λ")
    polynomial.fit_axes(fit, (-2.2, 2.2))
    lambda_axis(by_lam, lams)
    lambda_axis(by_epoch, EPOCHS, "epoch")
    for axes in (by_lam, by_epoch):
        error_axes(axes, 0.4)
    grid = add_intercept(polynomial.GRID)
    start = network_start(grid, UNITS, START_SEED, SPREAD)

    @lru_cache(maxsize=2)
    def trained(seed: int) -> Array:
        """Indexed by the epoch's stop, then λ's, then the weight."""
        sample = wave_sample(seed)
        runs = train_network(add_intercept(sample.x), sample.y, start, lams, TAU, EPOCHS[-1], EVERY)
        return runs[np.array(EPOCHS) // EVERY]

    @lru_cache(maxsize=4)
    def errors_along(seed: int, axis: int, stop: int) -> tuple[Array, Array]:
        return _network_errors(wave_sample(seed), trained(seed).swapaxes(0, axis)[stop])

    def draw(lam: float, epoch: int, seed: int) -> str:
        row, column = EPOCHS.index(epoch), lams.index(lam)
        w = trained(seed)[row, column]
        polynomial.draw_curve(fit, wave_sample(seed), network_predict(grid, w))
        draw_errors(by_epoch, [*EPOCHS], errors_along(seed, 1, column), epoch)
        both_errors = draw_errors(by_lam, lams, errors_along(seed, 0, row), lam)
        return marks.readout(both_errors, f"shrink factor {1 - 2 * TAU * lam / (2 * UNITS):.5f}")

    alt = (
        "A small network's curve through 12 noisy points, and its training and test errors against "
        "λ and against the epoch. Either weight decay or stopping early smooths the curve and "
        "lowers the test error."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=WAVE_SEED, data=wave_sample)


def three_legendre_polynomials() -> Still:
    degrees = 2, 10, 50
    figure, all_axes = panels(*(f"Number {j}" for j in degrees), height=3)
    features = legendre_features(FINE_GRID, max(degrees))
    for axes, j in zip(all_axes, degrees):
        axes.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), xlabel="x", ylabel="the feature's value")
        axes.axhline(0, **style.GUIDE)
        axes.plot(FINE_GRID, features[:, j], **named(style.FIT, f"number {j}", lw=1.3))
    alt = (
        "The Legendre polynomials of degrees 2, 10 and 50. All reach 1 at the ends. In between, "
        "the higher the degree, the faster and smaller the swings."
    )
    return Still(figure, alt)


def double_descent() -> Explorer:
    """The number of features and λ: the peak where the weights just match the examples."""
    sliders = {"d": slider("features d", FEATURES, start=3), "lam": log_slider("λ", 1e-8, 100, 0)}
    lams = stops_of(sliders["lam"])
    figure, (fit, errors) = panels("The fit to 20 points", "Its errors")
    polynomial.fit_axes(fit, (-2.6, 2.6), columns=3)
    log_axis(errors, "x", "features d", 1, FEATURES[-1])
    log_axis(errors, "y", "mean squared error", 0.01, 100)
    errors.axhline(NOISE**2, **style.NOISE_FLOOR)
    errors.axvline(19, **JUST_ENOUGH)
    legend(
        errors,
        style.TRAINING_ERROR,
        style.TEST_ERROR,
        style.NOISE_FLOOR,
        UNPENALIZED,
        JUST_ENOUGH,
        columns=3,
    )
    fit.plot(FINE_GRID, wave(FINE_GRID), **style.TRUTH)
    grid = legendre_features(FINE_GRID, FEATURES[-1])

    @lru_cache(maxsize=2)
    def fits(seed: int) -> tuple[list[Array], Array, Array]:
        """For each d, the weights and the two errors at each λ."""
        sample = jittered_sample(seed)
        X, X_test = (legendre_features(x, FEATURES[-1]) for x in (sample.x, sample.x_test))
        paths = [ridge_path(X[:, : d + 1], sample.y, lams) for d in FEATURES]
        training, test = (
            np.array([error_of(ws @ rows.T[: ws.shape[1]], y) for ws in paths])
            for rows, y in [(X, sample.y), (X_test, sample.y_test)]
        )
        return paths, training, test

    def draw(d: int, lam: float, seed: int) -> str:
        (paths, training, test), column = fits(seed), lams.index(lam)
        w = paths[FEATURES.index(d)][column]
        sample = jittered_sample(seed)
        marks.plot(fit, FINE_GRID, grid[:, : d + 1] @ w, style.FIT | {"lw": 1.6})
        marks.plot(fit, sample.x, sample.y, style.TRAINING_DATA)
        marks.plot(errors, FEATURES, test[:, 0], UNPENALIZED)
        curves = training[:, column], test[:, column]
        both_errors = draw_errors(errors, [*FEATURES], curves, d)
        return marks.readout(both_errors, ("length of the weights", float(np.linalg.norm(w[1:]))))

    alt = (
        "A fit to 20 points, beside its errors against the number of features. With no penalty the "
        "test error falls, shoots off the scale near 19 features, and falls again. A penalty "
        "removes the peak."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=JITTERED_SEED, data=jittered_sample)

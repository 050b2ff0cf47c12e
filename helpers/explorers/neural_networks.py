"""Lesson 12: weight decay, early stopping and double descent."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.datasets.generated import NOISE, WAVE_SEED, Sample, four_examples, wave, wave_sample
from helpers.datasets.jittered import jittered_sample
from helpers.explorers import marks, style
from helpers.explorers.panels import label, lambda_axis, legend, log_axis, panels, plane_axes
from helpers.explorers.shared import polynomial
from helpers.explorers.shared.error_curves import draw_errors, error_axes, error_of
from helpers.explorers.style import named
from helpers.live import Explorer, Prediction, Still, log_slider, slider, stops_of
from helpers.maths.descent import gradient_descent, hessian
from helpers.maths.features import add_intercept, legendre_features
from helpers.maths.inputs import Array
from helpers.maths.network import forward_pass, network_predict, network_start, train_network
from helpers.maths.ridge import fit_ridge, ridge_path

UNITS, TAU = 20, 0.05
LINK = named(style.FIT, "weight", solid_capstyle="round", alpha=0.75)
LAMS_IN_TEXT = 0, 0.3, 8
FIRST_SPREAD = 8
EVERY = 10
EPOCHS = [0, *range(10, 200, 10), *range(200, 500, 20), *range(500, 2001, 50)]

JITTERED_SEED = 0
FEATURES = [*range(1, 31), 32, 35, 40, 45, 50, 60, 70, 80, 100, 120, 150, 200]
FINE_GRID = np.linspace(-1, 1, 601)
UNPENALIZED = named(style.GHOST, "test error at λ = 0", lw=4)
JUST_ENOUGH = named(style.GUIDE, "weights = points", color=style.GREY, ls=(0, (6, 2, 1, 2)))


def _network_errors(sample: Sample, ws: Array) -> tuple[Array, Array]:
    training = network_predict(add_intercept(sample.x), ws)
    # The readout has three digits, and tanh is four times as fast with seven as with sixteen.
    shortened: Any = [each.astype(np.float32) for each in (add_intercept(sample.x_test), ws)]
    test, _, _ = forward_pass(*shortened)
    return error_of(training, sample.y), error_of(test, sample.y_test)


def three_units() -> Still:
    figure, (apart, together) = panels("Three units, each times its v", "Their sum")
    x, shapes = polynomial.GRID, [(2, -2, "--"), (0, 2, "-"), (-2, -2, ":")]
    roles, total = [], np.zeros_like(x)
    for b, v, dashes in shapes:
        label = marks.with_minus_signs(f"{v} tanh({f'{b} + ' if b else ''}2x)")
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
    """The epoch, λ and the size of the random start, for a network of 20 units on the wave."""
    sliders = {
        "epoch": slider("epoch", EPOCHS, start=10, play=8),
        "lam": log_slider("λ", 0.01, 10, start=0, include=LAMS_IN_TEXT[1:]),
        "spread": slider("starting scale", [1, 2, 4, 8], start=FIRST_SPREAD),
    }
    every_lam = tuple(stops_of(sliders["lam"]))
    figure, (links, fit, by_epoch) = panels("The network", "Its curve", "Its errors")
    links.set(xlim=(-1.25, 1.25), ylim=(0, UNITS + 1), yticks=[1, 10, 20], ylabel="unit k")
    links.set_xticks([-1, 0, 1], ["input x", "tanh", "output"])
    links.set_xlabel("weights u, then weights v")
    legend(links, named(LINK, "small weight", lw=0.5), named(LINK, "large", lw=3))
    polynomial.fit_axes(fit, (-2.2, 2.2))
    lambda_axis(by_epoch, EPOCHS, "epoch")
    error_axes(by_epoch, 0.4)
    grid, sample_of = add_intercept(polynomial.GRID), lru_cache(maxsize=2)(wave_sample)

    @lru_cache(maxsize=10)
    def trained(seed: int, spread: float, lams: tuple) -> list[tuple[Array, tuple[Array, Array]]]:
        """For each λ, the weights and the two errors at each stop of the epoch."""
        sample, start = sample_of(seed), network_start(grid, UNITS, seed, spread)
        runs = train_network(add_intercept(sample.x), sample.y, start, lams, TAU, EPOCHS[-1], EVERY)
        at_stops = runs[np.array(EPOCHS) // EVERY]
        return [(ws, _network_errors(sample, ws)) for ws in at_stops.swapaxes(0, 1)]

    trained(WAVE_SEED, FIRST_SPREAD, every_lam)  # now, and not in the middle of the first drag

    def draw(epoch: int, lam: float, spread: float, seed: int) -> str:
        # The whole slider takes over ten times as long to train as the values that the text names.
        lams = LAMS_IN_TEXT if lam in LAMS_IN_TEXT else every_lam
        row, (ws, both_errors) = EPOCHS.index(epoch), trained(seed, spread, lams)[lams.index(lam)]
        w = ws[row]
        u, v = w[1 : 2 * UNITS : 2], w[-UNITS:]
        _draw_links(links, u, v)
        polynomial.draw_curve(fit, sample_of(seed), network_predict(grid, w))
        training, test = (curve[: row + 1] for curve in both_errors)
        errors = draw_errors(by_epoch, EPOCHS[: row + 1], (training, test), epoch)
        return marks.readout(errors, ("norm of the weights", float(np.linalg.norm([u, v]))))

    prediction = Prediction(
        "In this run, with no penalty, the test error will",
        {
            "fall, then rise": "It learns the wave, then the noise. Some runs hardly rise.",
            "only fall": "The training error does. But after the wave, only noise is left.",
            "only rise": "It falls first, while the network learns the wave.",
        },
        answer="fall, then rise",
    )
    alt = (
        "A network of 20 units with a line for each weight, its curve through 12 noisy points, and "
        "its errors against the epoch. With weight decay the lines grow thin and the curve smooth."
    )
    data = wave_sample
    return Explorer(
        figure, draw, sliders, alt=alt, seed=WAVE_SEED, data=data, prediction=prediction
    )


def _draw_links(axes: Axes, u: Array, v: Array) -> None:
    """Lines of a few widths, one artist for each, which grow as the root of the weight's size."""
    heights, middle = np.tile(np.arange(1.0, UNITS + 1), 2), np.full(2 * UNITS, (UNITS + 1) / 2)
    ends = np.column_stack([np.repeat([-1, 1], UNITS), np.zeros(2 * UNITS)])
    widths = np.round(2.5 * np.sqrt(np.abs(np.append(u, v)))) / 2.5
    for width in np.unique(widths):
        chosen = widths == width
        rises = np.column_stack([middle, heights])[chosen]
        marks.plot_many(axes, ends[chosen], rises, LINK | {"lw": width or 0.1})
    x, y = np.r_[-1, 1, np.zeros(UNITS)], np.r_[middle[:2], heights[:UNITS]]
    marks.plot(axes, x, y, named(style.DOT, "units", color=style.INK, ms=6))


def stopping_early() -> Explorer:
    """Play: descent with no penalty on a linear model, beside the ridge fit at λ = d/(2τt)."""
    X, y = four_examples()
    steps = np.arange(1, 121)
    walked, lams = gradient_descent(X, y, 0, TAU, len(steps))[:, 1:], 2 / (2 * TAU * steps)
    ridge, best = np.vstack([[0, 0], ridge_path(X, y, lams)[:, 1:]]), fit_ridge(X, y, 0)[1:]
    figure, (axes,) = panels("A linear model: early stopping and ridge", height=4, legend_rows=1)
    plane_axes(axes, (1.6, -0.35), 4)
    marks.bowl(axes, hessian(X, 0)[1:, 1:], best, np.arange(1, 10) ** 2 / 12, style.CONTOURS)
    marks.point(axes, best, style.MINIMUM | {"zorder": 2})
    label(axes, 3, -1.25, named(style.MINIMUM, "least squares"))
    roles = named(style.FIT, "descent, with no penalty"), named(style.PENALTY, "ridge")
    legend(axes, *roles)

    def draw(t: int) -> str:
        parts = []
        for path, role, name in zip((walked, ridge), roles, ("descent", "ridge")):
            marks.plot(axes, path[: t + 1, 0], path[: t + 1, 1], role)
            marks.point(axes, path[t], named(style.DOT, name, color=role["color"], ms=9))
            parts.append(f"{name} w = ({path[t, 0]:z.2f}, {path[t, 1]:z.2f})")
        return marks.readout(*map(marks.with_minus_signs, parts), ("ridge's λ =", lams[t - 1]))

    alt = (
        "Two paths from zero towards the least-squares weights, over their contours. One is "
        "gradient descent, and the other is the ridge fit as λ falls. They bend in the same way."
    )
    return Explorer(figure, draw, {"t": slider("t", steps, play=8)}, alt=alt, data=four_examples)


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
    sliders = {"d": slider("d", FEATURES, start=3), "lam": log_slider("λ", 1e-8, 100, 0)}
    lams = stops_of(sliders["lam"])
    figure, (fit, errors) = panels("The fit to 20 points", "Its errors")
    polynomial.fit_axes(fit, (-2.6, 2.6), columns=3)
    log_axis(errors, "x", "d, the number of features", 1, FEATURES[-1])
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
        return marks.readout(both_errors, ("norm of the weights", float(np.linalg.norm(w[1:]))))

    alt = (
        "A fit to 20 points, beside its errors against the number of features. With no penalty the "
        "test error falls, shoots off the scale near 19 features, and falls again. A penalty "
        "removes the peak."
    )
    prediction = Prediction(
        "At d = 19 and at d = 200 the curve hits all 20 points. Which predicts better?",
        {
            "d = 19": "At 19 there is only one exact fit, however wild. At 200 there are many, and "
            "we take the one with the least norm.",
            "d = 200": "At 200 there are many exact fits, and we take the one with the least norm.",
        },
        answer="d = 200",
        cover=[errors],
    )
    seed, data = JITTERED_SEED, jittered_sample
    return Explorer(figure, draw, sliders, alt=alt, seed=seed, data=data, prediction=prediction)

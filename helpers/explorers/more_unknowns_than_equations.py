"""Lesson 08: equations that barely fix the weights, and equations that do not."""

from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes

from helpers.datasets.many_features import Rows
from helpers.datasets.real import tecator
from helpers.explorers import marks, style
from helpers.explorers.panels import (
    lambda_axis,
    legend,
    log_axis,
    panels,
    plane_axes,
    signed_log_axis,
)
from helpers.explorers.shared import polynomial, rows
from helpers.explorers.shared.error_curves import draw_errors
from helpers.explorers.style import Role, named
from helpers.live import Explorer, log_slider, slider, stops_of
from helpers.maths.features import standardize
from helpers.maths.inputs import Array
from helpers.maths.ridge import ridge_path
from helpers.maths.validation import split_rows

FIRST_ROW, TRUE_WEIGHTS = np.array([1.0, 2.0]), np.array([3.0, 1.0])
ANGLES = np.r_[0:30:0.5, 30:91].tolist()
FIRST = named(style.TRAINING_ERROR, "equation 1")
SECOND = named(style.TRAINING_ERROR, "equation 2", ls=(0, (5, 2)))
TRUE = named(style.DOT, "truth", color=style.INK, marker="P", ms=8)
STAR = named(style.MINIMUM, "fit")
PLAIN = named(style.GHOST, "at λ = 0")
TRAIL = named(style.FIT, "its path so far", lw=1)
CIRCLE = named(style.PENALTY, "same length", lw=1.2)
LENGTH = named(style.PENALTY, "length")
PREDICTION = named(style.FIT, "prediction")

_meat = cache(tecator)


def two_equations(angle: float, noise: float) -> tuple[Array, Array]:
    """Z, y: the second row is the first turned by `angle` degrees, and its target is noisy."""
    turned = complex(*FIRST_ROW) * np.exp(-1j * np.radians(angle))
    Z = np.array([FIRST_ROW, [turned.real, turned.imag]])
    return Z, Z @ TRUE_WEIGHTS + [0, noise]


def two_lines() -> Explorer:
    """The angle between two equations' lines, the noise in one of them, and λ."""
    sliders = {
        "angle": slider("angle (°)", ANGLES, start=90),
        "noise": slider("noise", np.arange(-20, 21) / 20, start=0.5),
        "lam": log_slider("λ", 1e-4, 100, start=0),
    }
    figure, (plane, misses) = panels("Each equation is a line", "How far the fit is from the truth")
    plane_axes(plane, (3, 0.8), 12)
    plane.plot(*TRUE_WEIGHTS, **TRUE)
    legend(plane, FIRST, SECOND, TRUE, STAR)
    misses.set(xlim=(-2, 92), ylim=(0, 8), xticks=range(0, 91, 15))
    misses.set(xlabel="angle between the lines (°)", ylabel="distance from the true weights")
    now = named(style.FIT, "distance from the truth")
    legend(misses, PLAIN, named(now, "at this λ"))

    @lru_cache(maxsize=4)
    def fits(noise: float, lam: float) -> tuple[Array, Array]:
        Z, y = map(np.array, zip(*(two_equations(angle, noise) for angle in ANGLES)))
        inverses = np.linalg.pinv(Z.mT @ Z + lam * np.eye(2), rtol=1e-12)  # nλ/d = λ
        ws = (inverses @ Z.mT @ y[:, :, None])[:, :, 0]
        return ws, np.linalg.norm(ws - TRUE_WEIGHTS, axis=1)

    def draw(angle: float, noise: float, lam: float) -> str:
        for row, target, role in zip(*two_equations(angle, noise), (FIRST, SECOND)):
            _draw_equation(plane, row, target, role)
        ws, distances = fits(noise, lam)
        marks.plot(misses, ANGLES[1:], fits(noise, 0)[1][1:], PLAIN)
        if angle == lam == 0:
            marks.cursor(misses, angle)
            marks.plot(misses, ANGLES[1:], distances[1:], now)
            verdict = "Parallel lines: no solution" if noise else "One line: endless solutions"
            return f"{verdict}, and no single best fit."
        w, first = ws[ANGLES.index(angle)], int(lam == 0)
        marks.point(plane, w, STAR)
        reading = marks.curves_with_cursor(misses, ANGLES[first:], angle, (distances[first:], now))
        return marks.readout(("w₁", w[0]), ("w₂", w[1]), *reading)

    alt = (
        "Two lines in the plane of the weights, beside the distance from the fit to the truth. As "
        "the lines turn parallel their crossing runs far away, unless λ holds the fit back."
    )
    return Explorer(figure, draw, sliders, alt=alt, data=two_equations)


def one_line() -> Explorer:
    """λ and the second feature's value, for the one equation w₁ + x₂w₂ = 5."""
    sliders = {
        "lam": log_slider("λ", 0.01, 1000, start=10),
        "x2": slider("feature 2", np.arange(41) / 10, start=2),
    }
    lams = stops_of(sliders["lam"])
    figure, (plane, sizes) = panels("A line of perfect fits", "The fit at each λ")
    plane_axes(plane, (1.5, 0.8), 9)
    legend(plane, named(FIRST, "solutions"), CIRCLE, STAR, TRAIL)
    lambda_axis(sizes, lams)
    sizes.set(ylim=(0, 5.4), ylabel="prediction, and length of w")
    legend(sizes, PREDICTION, LENGTH)
    around = np.linspace(0, 2 * np.pi, 97)

    def draw(lam: float, x2: float) -> str:
        row = np.array([1, x2])
        ws = 5 * row / (row @ row + np.array(lams)[:, None] / 2)
        w, lengths = ws[lams.index(lam)], np.linalg.norm(ws, axis=1)
        _draw_equation(plane, row, 5, FIRST)
        circle = np.linalg.norm(w) * np.array([np.cos(around), np.sin(around)])
        plane.plot(*circle, **CIRCLE)
        marks.plot(plane, [0, w[0]], [0, w[1]], TRAIL)
        marks.point(plane, w, STAR)
        curves = (ws @ row, PREDICTION), (lengths, LENGTH)
        readings = marks.curves_with_cursor(sizes, lams, lam, *curves)
        return marks.readout(("w₁", w[0]), ("w₂", w[1]), *readings)

    alt = (
        "The line of weights that solve one equation, beside the fit's prediction and length "
        "against λ. As λ falls the fit walks straight from the origin to the line's nearest point."
    )
    return Explorer(figure, draw, sliders, alt=alt)


def meat_split(seed: int, n: int = 80) -> Rows:
    """n of Tecator's pieces of meat to fit and the rest to test, standardized by the first n."""
    X, y, _ = _meat()
    training, test = split_rows(len(X), n, seed)
    X_test = standardize(X[test], like=X[training])
    return Rows(standardize(X[training]), y[training], X_test, y[test])


def spectra() -> Explorer:
    """λ and n, on 100 absorbances of each piece of meat."""
    sliders = {
        "lam": log_slider("λ", 1e-10, 1e4, start=0),
        "n": slider("n", range(20, 151, 5), start=80),
    }
    lams, (X, _, wavelengths) = stops_of(sliders["lam"]), _meat()
    titles = "Twenty of the spectra", "The weights", "Predictions against targets", "Errors"
    figure, (curves, weights, predictions, errors) = panels(*titles)
    curves.plot(wavelengths, X[::10, 1:].T, color=style.GREY, lw=0.8)
    curves.set_ylabel("absorbance")
    signed_log_axis(weights, "weight (log past ±1)", 3e5)
    for axes in (curves, weights):
        axes.set(xlim=(848, 1052), xlabel="wavelength (nm)")
    rows.prediction_axes(predictions, "fat (%)", (-1, 52), (-20, 70))
    lambda_axis(errors, lams)
    log_axis(errors, "y", "mean squared error", 0.05, 3000)
    legend(errors, style.TRAINING_ERROR, style.TEST_ERROR)

    @lru_cache(maxsize=2)
    def fits(seed: int, n: int) -> tuple[Rows, Array, tuple[Array, Array]]:
        split = meat_split(seed, n)
        ws = ridge_path(split.X, split.y, lams)
        return split, ws, rows.errors(split, ws)

    def draw(lam: float, n: int, seed: int) -> str:
        split, ws, both = fits(seed, n)
        w = ws[lams.index(lam)]
        marks.plot(weights, wavelengths, w[1:], named(style.FIT, "weights", lw=1.2))
        rows.draw_predictions(predictions, split, w)
        text = draw_errors(errors, lams, both, lam)
        return marks.readout(text, polynomial.largest_weight(w[1:]))

    alt = (
        "Spectra of meat, a weight for each wavelength, predicted against measured fat, and both "
        "errors against λ. At λ = 0 the weights are huge and jagged, and only the training "
        "rows are predicted well. A small λ calms the weights and cuts the test error."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=meat_split)


def _draw_equation(axes: Axes, row: Array, target: float, role: Role) -> None:
    """The line of all w with row @ w = target, which has no ends to mark as off the scale."""
    nearest, along = target * row / (row @ row), np.array([row[1], -row[0]])
    axes.plot(*np.transpose([nearest - 20 * along, nearest + 20 * along]), **role)

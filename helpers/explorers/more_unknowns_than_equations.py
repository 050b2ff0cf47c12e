"""Lesson 08: equations that barely fix the weights, and equations that do not."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from helpers.datasets.pictured import TRUE_WEIGHTS, meat, meat_split, two_equations
from helpers.explorers import marks, style
from helpers.explorers.panels import (
    label,
    lambda_axis,
    legend,
    log_axis,
    panels,
    plane_axes,
)
from helpers.explorers.shared import polynomial, rows
from helpers.explorers.shared.error_curves import draw_errors
from helpers.explorers.style import Role, named
from helpers.live import Explorer, Prediction, log_slider, slider, stops_of
from helpers.live.pens import add_line
from helpers.maths.inputs import Array
from helpers.maths.ridge import ridge_path

ANGLES = np.r_[0:30:0.5, 30:91].tolist()
FIRST = named(style.TRAINING_ERROR, "equation 1")
SECOND = named(style.TRAINING_ERROR, "equation 2", ls=(0, (5, 2)))
TRUE = named(style.DOT, "truth", color=style.INK, marker="P", ms=9)
STAR = named(style.MINIMUM, "fit")
PLAIN = named(style.GHOST, "at λ = 0")
TRAIL = named(style.FIT, "its path so far", lw=1)
CIRCLE = named(style.PENALTY, "same norm", lw=1.2)
LENGTH = named(style.PENALTY, "norm")
PREDICTION = named(style.FIT, "prediction")


def two_lines() -> Explorer:
    """The angle between two equations' lines, the noise in one of them, and λ."""
    sliders = {
        "angle": slider("angle", ANGLES, start=90),
        "noise": slider("noise", np.arange(-20, 21) / 20, start=0.5),
        "lam": log_slider("λ", 1e-4, 100, start=0),
    }
    figure, (plane, misses) = panels("Each equation is a line", "How far the fit is from the truth")
    plane_axes(plane, (3, 0.8), 12)
    plane.plot(*TRUE_WEIGHTS, **TRUE)
    label(plane, 1, 0.4, TRUE, to=(3, 1))
    legend(plane, FIRST, SECOND, STAR, columns=3)
    misses.set(xlim=(-2, 92), ylim=(0, 8), xticks=range(0, 91, 15))
    misses.set(xlabel="angle between the lines (°)", ylabel="distance from the true weights")
    now = named(style.FIT, "distance from the truth")
    legend(misses, PLAIN, named(now, "at this λ"))

    @lru_cache(maxsize=1)
    def at_every_angle(noise: float) -> list[Array]:
        return [*map(np.array, zip(*(two_equations(angle, noise) for angle in ANGLES)))]

    @lru_cache(maxsize=4)
    def fits(noise: float, lam: float) -> tuple[Array, Array]:
        Z, y = at_every_angle(noise)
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
        (_, second), (_, target) = two_equations(angle, noise)
        equation = f"equation 2: {second[0]:z.2f} w₁ {second[1]:+z.2f} w₂ = {target:z.2f}"
        equation = equation.replace(" +", " + ").replace(" -", " − ")
        return marks.readout(equation, ("w₁ =", w[0]), ("w₂ =", w[1]), *reading)

    prediction = Prediction(
        "When the lines are almost parallel, the same noise moves their crossing",
        {
            "much further": "A small shift of one line moves the crossing far along the other.",
            "just as far": "The line shifts as far, but the crossing slides along the other line.",
            "less far": "Close lines agree on one combination of the weights, and say almost "
            "nothing about the other.",
        },
        answer="much further",
        cover=[misses],
    )
    alt = (
        "Two lines in the plane of the weights, beside the distance from the fit to the truth. As "
        "the lines turn parallel their crossing runs far away, unless λ holds the fit back."
    )
    return Explorer(figure, draw, sliders, alt=alt, data=two_equations, prediction=prediction)


def one_line() -> Explorer:
    """λ and the second feature's value, for the one equation w₁ + x₂w₂ = 5."""
    sliders = {
        "lam": log_slider("λ", 0.01, 1000, start=1000),
        "x2": slider("x₂", np.arange(41) / 10, start=3),
    }
    lams = stops_of(sliders["lam"])
    figure, (plane, sizes) = panels("A line of perfect fits", "The fit at each λ")
    plane_axes(plane, (1.5, 0.8), 9)
    legend(plane, named(FIRST, "solutions"), CIRCLE, STAR, TRAIL)
    lambda_axis(sizes, lams)
    sizes.set(ylim=(0, 5.4), ylabel="prediction, and norm of w")
    legend(sizes, PREDICTION, LENGTH)
    around = np.linspace(0, 2 * np.pi, 97)

    def draw(lam: float, x2: float) -> str:
        row = np.array([1, x2])
        ws = 5 * row / (row @ row + np.array(lams)[:, None] / 2)
        w, lengths = ws[lams.index(lam)], np.linalg.norm(ws, axis=1)
        _draw_equation(plane, row, 5, FIRST)
        circle = np.linalg.norm(w) * np.array([np.cos(around), np.sin(around)])
        add_line(plane, circle[0], circle[1], CIRCLE)
        marks.plot(plane, [0, w[0]], [0, w[1]], TRAIL)
        marks.point(plane, w, STAR)
        curves = (ws @ row, PREDICTION), (lengths, LENGTH)
        readings = marks.curves_with_cursor(sizes, lams, lam, *curves)
        return marks.readout(("w₁ =", w[0]), ("w₂ =", w[1]), *readings)

    prediction = Prediction(
        "As λ falls to 0, where on the line will the fit end?",
        {
            "at (5, 0)": "That fit is perfect, but its norm is 5. Others have a smaller one.",
            "where w₁ = w₂": "It would if the two features were equal. The larger one gets more.",
            "at its nearest point to 0": "All these fits are perfect, so the penalty chooses.",
        },
        answer="at its nearest point to 0",
    )
    alt = (
        "The line of weights that solve one equation, beside the fit's prediction and length "
        "against λ. As λ falls the fit walks straight from the origin to the line's nearest point."
    )
    return Explorer(figure, draw, sliders, alt=alt, prediction=prediction)


def spectra() -> Explorer:
    """λ and n, on 100 absorbances of each piece of meat."""
    sliders = {
        "lam": log_slider("λ", 1e-10, 1e4, start=0),
        "n": slider("n", range(20, 151, 5), start=80),
    }
    lams, (X, fat, wavelengths) = stops_of(sliders["lam"]), meat()
    figure, (curves, weights, errors) = panels("Ten spectra", "Shape of the weights", "Errors")
    lean = named(style.CONTOURS, "least fat", color=style.GREY)
    fatty = named(lean, "most fat", color=style.INK, ls="--")
    by_fat = X[np.argsort(fat), 1:]
    for some, role in ((by_fat[:5], lean), (by_fat[-5:], fatty)):
        curves.plot(wavelengths, (some - some.mean(axis=1, keepdims=True)).T, **role)
    curves.set_ylabel("light absorbed − its mean")
    legend(curves, lean, fatty)
    weights.set(ylim=(-1.1, 1.1), ylabel="weight ÷ the largest weight")
    weights.axhline(0, **style.GUIDE)
    for axes in (curves, weights):
        axes.set(xlim=(848, 1052), xlabel="wavelength (nm)")
    lambda_axis(errors, lams)
    log_axis(errors, "y", "mean squared error", 0.05, 3000)
    legend(errors, style.TRAINING_ERROR, style.TEST_ERROR)

    @lru_cache(maxsize=2)
    def fits(seed: int, n: int) -> tuple[Array, tuple[Array, Array]]:
        split = meat_split(seed, n)
        ws = ridge_path(split.X, split.y, lams)
        return ws, rows.errors(split, ws)

    def draw(lam: float, n: int, seed: int) -> str:
        ws, both = fits(seed, n)
        w = ws[lams.index(lam)]
        shape = w[1:] / np.abs(w[1:]).max()
        marks.plot(weights, wavelengths, shape, named(style.FIT, "weights", lw=1.2))
        text = draw_errors(errors, lams, both, lam)
        return marks.readout(text, polynomial.largest_weight(w[1:]))

    prediction = Prediction(
        "With a larger λ, the shape of the weights will",
        {
            "stay the same": "λ shrinks some directions far more than others, and "
            "rough shapes have the smallest eigenvalues.",
            "become smooth": "Neighbouring wavelengths are almost equal features, and the "
            "penalty gives equal features equal weights.",
        },
        answer="become smooth",
    )
    alt = (
        "Spectra of lean and fatty meat, a weight for each wavelength, and both errors against λ. "
        "At λ = 0 the weights are huge and jagged. A larger λ makes them a smooth curve with a "
        "peak at 930 nm, where the fatty spectra have a bump."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=meat_split, prediction=prediction)


def _draw_equation(axes: Axes, row: Array, target: float, role: Role) -> None:
    """The line of all w with row @ w = target, which has no ends to mark as off the scale."""
    nearest, along = target * row / (row @ row), np.array([row[1], -row[0]])
    x, y = np.transpose([nearest - 20 * along, nearest + 20 * along])
    add_line(axes, x, y, role)

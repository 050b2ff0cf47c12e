"""Lesson 00: a fit that is too good, and one slider that cures it."""

from functools import lru_cache

import numpy as np
from numpy.polynomial.polynomial import polyval

from helpers.datasets.generated import WAVE_SEED, wave_sample
from helpers.datasets.pictured import house_split, moved_sample
from helpers.explorers import marks, style
from helpers.explorers.panels import label, lambda_axis, panels, weight_axes, zones
from helpers.explorers.shared import polynomial
from helpers.explorers.shared.error_curves import draw_errors, error_axes
from helpers.explorers.style import GHOST, TEST_DATA, WEIGHTS, named
from helpers.live import Explorer, Prediction, Still, handle, log_slider, slider, stops_of

DEGREE = 9
BEFORE = named(GHOST, "fit before you moved it")


def houses() -> Explorer:
    """The degree of a curve through ten real houses, and the same curve on other houses."""
    figure, (known, new) = panels("Ten houses that you know", "Other houses", legend_rows=0)
    for axes in (known, new):
        axes.set(xlim=(65, 225), ylim=(0, 520), xlabel="living area (m²)")
        axes.set_ylabel("price (thousands of dollars)")
    label(known, 140, 490, style.TRAINING_DATA)
    label(new, 140, 490, style.TEST_POINTS)

    def draw(degree: int, seed: int) -> str:
        split = house_split(seed)
        curve = np.polynomial.Polynomial.fit(split.x, split.y, degree)
        grid = np.linspace(split.x[0], split.x[-1], 301)
        for axes in (known, new):
            marks.plot(axes, grid, curve(grid), style.FIT)
        marks.plot(known, split.x, split.y, style.TRAINING_DATA | {"ms": 7.5})
        marks.plot(new, split.x_test, split.y_test, TEST_DATA | {"alpha": 0.6})
        ten, others = (
            1000 * np.abs(curve(x) - y).mean().round()
            for x, y in ((split.x, split.y), (split.x_test, split.y_test))
        )
        return (
            f"The curve is wrong on average by ${ten:,.0f} for the ten, ${others:,.0f} for others"
        )

    prediction = Prediction(
        "A curve through all ten houses will predict other houses",
        {
            "better than the line": "It is perfect on the ten. But each of those prices has "
            "causes besides area, and the curve bends to follow them too.",
            "about as well": "Both use the same ten houses. But to reach them all, the curve has "
            "to go far up and down in between.",
            "worse": "To reach all ten, the curve goes far up and down in between.",
        },
        answer="worse",
        cover=[new],
    )
    alt = (
        "Price against living area for ten houses, with a fitted curve, beside the same curve over "
        "many other houses. At degree 9 it passes through all ten and is far from the others."
    )
    sliders = {"degree": slider("degree", range(1, 10))}
    return Explorer(figure, draw, sliders, alt=alt, seed=2, data=house_split, prediction=prediction)


def residuals() -> Still:
    x, y = np.array([0, 4, 8]), np.array([2, 1, 6])
    figure, (axes,) = panels("Three residuals, and their squares", legend_rows=0)
    axes.set(xlim=(-1, 11.4), ylim=(0, 6.8), xlabel="x", ylabel="y", aspect="equal")
    axes.set(xticks=range(0, 11, 2), yticks=range(7))
    axes.plot([-1, 10.5], [0.5, 6.25], **style.FIT)
    for left, target, prediction in zip(x, y, 1 + x / 2):
        residual = prediction - target
        side = -1 if residual < 0 and left else 1
        axes.fill_between([left, left + side * abs(residual)], target, prediction, alpha=0.15, lw=0)
        marks.plot(axes, [left, left], [target, prediction], style.RESIDUALS | {"lw": 2.4})
        text = named(style.RESIDUALS, marks.with_minus_signs(f"{residual:+.0f}"))
        label(axes, left - 0.45 * side, (target + prediction) / 2, text)
    for square in axes.collections:
        square.set_facecolor(style.BLUE)
    marks.plot(axes, x, y, style.TRAINING_DATA | {"ms": 8})
    label(axes, 3.4, 4.1, named(style.FIT, "fit: 1 + x/2"), to=(5, 3.5))
    alt = (
        "Three points and a line. Upright sticks join the points to the line: the residuals −1, +2 "
        "and −1. On each stick is a square, and their areas are 1, 4 and 1."
    )
    return Still(figure, alt)


def dial() -> Explorer:
    """λ on a degree-9 fit of 12 points."""
    lam_slider = log_slider("λ", 1e-8, 100, start=0)
    lams = stops_of(lam_slider)
    figure, (fit, weights, errors) = panels("The curve", "Its weights", "Its errors")
    polynomial.fit_axes(fit, (-2.2, 2.2), TEST_DATA)
    weight_axes(weights, DEGREE, 500)
    error_axes(errors, 0.7)
    lambda_axis(errors, lams)
    zones(errors, "over-fits", "under-fits")

    def draw(lam: float, seed: int) -> str:
        sample = wave_sample(seed)
        ws, curves = polynomial.wave_path(seed, DEGREE, tuple(lams))
        w = ws[lams.index(lam)]
        marks.plot(fit, sample.x_test, sample.y_test, TEST_DATA)
        polynomial.draw_fit(fit, sample, w)
        marks.bars(weights, range(DEGREE + 1), w, WEIGHTS)
        both_errors = draw_errors(errors, lams, curves, lam)
        return marks.readout(both_errors, polynomial.largest_weight(w))

    alt = (
        "A degree-9 curve through 12 noisy points, bars for its ten weights, and its training and "
        "test errors against λ. As λ grows the curve calms down and the bars shrink. The training "
        "error only rises, while the test error falls and then rises."
    )
    prediction = Prediction(
        "As λ grows, the test error will",
        {
            "only rise": "That is what the training error does. But a small penalty removes bends "
            "that only followed the noise, so at first the test error falls.",
            "fall, then rise": "A small penalty removes the bends that follow the noise. A large "
            "one removes the wave as well.",
            "only fall": "It falls at first. But a large penalty flattens the wave itself, and "
            "then the curve misses every point, old or new.",
        },
        answer="fall, then rise",
        cover=[errors],
    )
    return Explorer(
        figure,
        draw,
        {"lam": lam_slider},
        alt=alt,
        seed=WAVE_SEED,
        data=wave_sample,
        prediction=prediction,
    )


def nudge() -> Explorer:
    """The twelve training points, each free to move up and down, and λ."""
    sample = wave_sample()
    figure, (fit, weights) = panels("Drag a point up or down", "The weights")
    polynomial.fit_axes(fit, (-3, 3), BEFORE)
    weight_axes(weights, DEGREE, 2000)
    lifts = np.arange(-120, 121) * 0.04
    points = {
        f"y{i}": handle(
            f"height of point {i}", fit, x, y + lifts[np.abs(y + lifts) < 2.75], start=y
        )
        for i, (x, y) in enumerate(zip(sample.x, sample.y), start=1)
    }

    @lru_cache(maxsize=4)
    def curve_before(lam: float) -> np.ndarray:
        return polyval(polynomial.GRID, polynomial.fit(sample, DEGREE, lam))

    def draw(lam: float, **ys: float) -> str:
        moved = moved_sample(**ys)
        w = polynomial.fit(moved, DEGREE, lam)
        curve = polyval(polynomial.GRID, w)
        marks.plot(fit, polynomial.GRID, curve_before(lam), BEFORE)
        polynomial.draw_curve(fit, moved, curve)
        marks.bars(weights, range(DEGREE + 1), w, WEIGHTS)
        return marks.readout(
            f"points moved by up to {np.abs(moved.y - sample.y).max():.2f}",
            f"the curve moved by up to {np.abs(curve - curve_before(lam)).max():.2f}",
            polynomial.largest_weight(w),
        )

    alt = (
        "The degree-9 curve and its weights, with a ring on each training point for moving it up "
        "or down. At λ = 0, moving one point makes the whole curve swing and the weights change "
        "by hundreds. At λ = 0.02 the curve only leans a little towards the point."
    )
    sliders = points | {"lam": log_slider("λ", 1e-8, 100, start=0)}
    prediction = Prediction(
        "At λ = 0, lifting one point will change the curve",
        {
            "everywhere": "Every weight changes, and every weight acts on the whole curve.",
            "only near that point": "Each weight acts on the whole curve, so its far end moves.",
        },
        answer="everywhere",
    )
    return Explorer(figure, draw, sliders, alt=alt, data=moved_sample, prediction=prediction)

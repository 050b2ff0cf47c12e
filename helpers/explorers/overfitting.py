"""Lesson 02: capacity against the amount of data, on generated points and on real ones."""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from numpy.polynomial.polynomial import polyval

from helpers.datasets.generated import ARCH_SEED, NOISE, Sample, Split, arch_sample, wave_sample
from helpers.datasets.pictured import thurber_split
from helpers.explorers import marks, style
from helpers.explorers.panels import label, legend, log_axis, panels, zones
from helpers.explorers.shared import polynomial
from helpers.explorers.shared.error_curves import draw_errors, error_axes
from helpers.explorers.shared.polynomial import GRID
from helpers.explorers.style import named
from helpers.live import Explorer, Prediction, Still, slider, stops_of
from helpers.maths.inputs import Array

DEGREES = range(7)
SIZES = [*range(7, 20), *range(20, 40, 2), *range(40, 101, 5)]


def capacity() -> Explorer:
    """Degree and n: the fit and both errors."""
    sliders = {"degree": slider("degree", DEGREES, start=2), "n": slider("n", SIZES)}
    figure, (fit, errors) = panels("The curve", "Errors at each degree")
    polynomial.arch_axes(fit, style.TEST_DATA)
    error_axes(errors, 1)
    errors.set(xlim=(-0.2, 6.2), xticks=DEGREES, xlabel="degree")

    def draw(degree: int, n: int, seed: int) -> str:
        sample = arch_sample(seed, n)
        ws = [polynomial.fit(sample, d) for d in DEGREES]
        marks.plot(fit, sample.x_test, sample.y_test, style.TEST_DATA)
        polynomial.draw_fit(fit, sample, ws[degree])
        text = draw_errors(errors, [*DEGREES], _errors_of_each(sample, ws), degree)
        return marks.readout(text, polynomial.largest_weight(ws[degree]))

    prediction = Prediction(
        "The truth has w₃ = w₄ = 0. At degree 4, the fit will",
        {
            "leave them near 0": "It cannot see the truth. It uses every weight that lowers the "
            "training error, and w₃ and w₄ can follow the noise.",
            "use them, and test better": "It does use them. But only noise is left to fit, and "
            "the test points have different noise.",
            "use them, and test worse": "Only noise is left for them to fit, and the test points "
            "have different noise.",
        },
        answer="use them, and test worse",
        cover=[errors],
    )
    alt = (
        "A polynomial fitted to a few points of an arch, beside both errors against the degree. "
        "The training error falls with every degree. The test error is least near degree 2."
    )
    data = arch_sample
    return Explorer(
        figure, draw, sliders, alt=alt, seed=ARCH_SEED, data=data, prediction=prediction
    )


def by_hand() -> Explorer:
    """w₄ is set by hand, and the other weights of a quadratic are fitted around it."""
    sample = arch_sample()
    figure, (terms, fit) = panels("Two of the terms", "The whole curve")
    terms.set(xlim=(-1.05, 1.05), ylim=(-10, 10), xlabel="x", ylabel="size of the term")
    terms.axhline(0, **style.GUIDE)
    square = named(style.TRUTH, "w₂x²", ls="-", lw=1.6)
    fourth, both = named(style.PENALTY, "w₄x⁴"), named(style.FIT, "their sum")
    legend(terms, square, fourth, both, columns=3)
    polynomial.arch_axes(fit)

    def draw(w4: float) -> str:
        rest = polynomial.fit(replace(sample, y=sample.y - w4 * sample.x**4), 2)
        w = np.append(rest, [0, w4])
        marks.plot(terms, GRID, w[2] * GRID**2, square)
        marks.plot(terms, GRID, w4 * GRID**4, fourth)
        marks.plot(terms, GRID, w[2] * GRID**2 + w4 * GRID**4, both)
        polynomial.draw_fit(fit, sample, w)
        training, test = map(float, polynomial.errors(sample, w))
        return marks.readout(("w₂ =", w[2]), ("training error", training), ("test error", test))

    prediction = Prediction(
        "If you raise w₄ by 5, the best w₂ will",
        {
            "fall by about 5": "At the training points x² and x⁴ are nearly equal, so one can "
            "cancel the other.",
            "stay where it is": "The curve would be 5 too high at both ends. w₂ can undo that.",
            "rise by about 5": "That would lift both ends even more. w₂ moves the other way.",
        },
        answer="fall by about 5",
    )
    alt = (
        "The terms in x² and x⁴ and their sum, beside the whole curve. The two terms grow large in "
        "opposite directions and cancel at the training points, but not in the gaps between them."
    )
    sliders = {"w4": slider("w₄", np.arange(-80, 81) / 10, start=0)}
    return Explorer(figure, draw, sliders, alt=alt, data=arch_sample, prediction=prediction)


def learning_curves() -> Explorer:
    """n and degree: one fit, beside both errors averaged over all training sets."""
    sliders = {"n": slider("n", SIZES), "degree": slider("degree", DEGREES, start=4)}
    figure, (fit, errors) = panels("One training set", "Errors, averaged over all training sets")
    polynomial.arch_axes(fit)
    error_axes(errors, 0.6)
    errors.set(xlim=(0, 102), xlabel="n, the number of training points")

    def draw(n: int, degree: int, seed: int) -> str:
        sample = arch_sample(seed, n)
        polynomial.draw_fit(fit, sample, polynomial.fit(sample, degree))
        return "On average: " + draw_errors(errors, SIZES, expected_errors(degree), n)

    alt = (
        "One fit, beside the average training and test errors against the number of points. With "
        "more points the training error rises and the test error falls, until they nearly meet."
    )
    prediction = Prediction(
        "With more training points, the training error will",
        {
            "fall": "The test error falls. But five weights can follow the noise in 7 points much "
            "better than the noise in 100.",
            "rise": "Five weights can follow much of the noise in 7 points, but little in 100.",
            "stay the same": "It is a mean, but five weights can follow the noise in 7 points "
            "much better than the noise in 100.",
        },
        answer="rise",
        cover=[errors],
    )
    data = arch_sample
    return Explorer(
        figure, draw, sliders, alt=alt, seed=ARCH_SEED, data=data, prediction=prediction
    )


def two_learning_curves() -> Still:
    """To diagnose: degrees 8 and 1, on evenly spread points of the wave."""
    figure, sides = panels("Model A", "Model B", height=3, legend_rows=0)
    sizes = range(16, 31)
    samples = [replace(wave_sample(), x=(2 * np.arange(n) + 1) / n - 1) for n in sizes]
    for axes, degree in zip(sides, (8, 1)):
        axes.set(xlim=(15.5, 30.5), ylim=(0, 0.4), xticks=sizes[::2])
        axes.set(xlabel="n, the number of training points", ylabel="mean squared error")
        roles = (style.TRAINING_ERROR, -0.025), (style.TEST_ERROR, 0.03)
        for curve, (role, shift) in zip(_expected(samples, degree), roles):
            axes.plot(sizes, curve, **role)
            label(axes, sizes[-4], curve[-4] + shift, role)
    alt = (
        "Two learning curves. Model A has a low training error, and a test error well above it. "
        "Model B has two high errors, close together."
    )
    return Still(figure, alt)


def shifted() -> Still:
    """A straight line, fitted to the middle of the arch and tested on all of it."""
    sample = arch_sample(n=200)
    inside, tested_inside = np.abs(sample.x) < 0.5, np.abs(sample.x_test) < 0.5
    middle = replace(sample, x=sample.x[inside], y=sample.y[inside])
    w = polynomial.fit(middle, 1)
    figure, sides = panels("Tested on the same range", "Tested on a wider range", legend_rows=1)
    for axes, tested in zip(sides, (tested_inside, np.isfinite(sample.x_test))):
        split = replace(middle, x_test=sample.x_test[tested], y_test=sample.y_test[tested])
        polynomial.fit_axes(axes, (-2, 2.6), style.TEST_DATA, columns=4)
        marks.plot(axes, split.x_test, split.y_test, style.TEST_POINTS | {"ms": 3})
        polynomial.draw_fit(axes, split, w)
        errors = "training error {:.2f}, test error {:.2f}".format(*polynomial.errors(split, w))
        label(axes, 0, 2.3, named(style.TRUTH, errors))
    alt = (
        "One straight line, fitted to about 100 points from the middle of the arch. Test points "
        "from the middle lie as close to it as the training points. Those beyond lie far below it."
    )
    return Still(figure, alt)


@cache
def expected_errors(degree: int) -> tuple[Array, Array]:
    return _expected([arch_sample(n=n) for n in SIZES], degree)


def _expected(samples: list[Sample], degree: int) -> tuple[Array, Array]:
    training, test = [], []
    for sample in samples:
        # At its own points a fit absorbs noise: its variance there comes off the error.
        bias, variance = polynomial.exact_terms(sample, degree, 0, at=sample.x)
        training.append(bias - variance + NOISE**2)
        test.append(sum(polynomial.exact_terms(sample, degree, 0)) + NOISE**2)
    return np.array(training), np.array(test)


def real_data() -> Explorer:
    """Degree, on 15 of Thurber's 37 measurements."""
    degrees = slider("degree", range(13), start=4)
    figure, (fit, errors) = panels("Electron mobility", "Errors at each degree")
    fit.set(xlim=(-3.2, 2.4), ylim=(-300, 1900), xlabel="log of the density", ylabel="mobility")
    held_out = style.TEST_POINTS
    legend(fit, style.TRAINING_DATA, held_out, style.FIT, columns=3)
    log_axis(errors, "y", "mean squared error", 1, 1e8)
    errors.set(xlim=(-0.3, 12.3), xticks=range(13), xlabel="degree")
    zones(errors, "under-fits", "over-fits")
    legend(errors, style.TRAINING_ERROR, style.TEST_ERROR)
    grid = np.linspace(-3.2, 2.4, 401)

    @lru_cache(maxsize=2)
    def fits(seed: int) -> tuple[Split, list[Array]]:
        split = thurber_split(seed)
        return split, [polynomial.fit(split, d) for d in stops_of(degrees)]

    def draw(degree: int, seed: int) -> str:
        split, ws = fits(seed)
        marks.plot(fit, grid, polyval(grid, ws[degree]), style.FIT)
        marks.plot(fit, split.x, split.y, style.TRAINING_DATA)
        marks.plot(fit, split.x_test, split.y_test, held_out)
        return draw_errors(errors, stops_of(degrees), _errors_of_each(split, ws), degree)

    alt = (
        "A polynomial through 15 of 37 measurements that rise in an S shape, beside both errors "
        "against degree. At high degree the curve leaves the picture between the training points."
    )
    return Explorer(figure, draw, {"degree": degrees}, alt=alt, seed=2, data=thurber_split)


def _errors_of_each(split: Split, ws: list[Array]) -> tuple[Array, Array]:
    training, test = np.transpose([polynomial.errors(split, w) for w in ws])
    return training, test

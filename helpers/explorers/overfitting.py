"""Lesson 02: capacity against the amount of data, on generated points and on real ones."""

from functools import cache, lru_cache

import numpy as np
from numpy.polynomial.polynomial import polyval

from helpers.datasets.generated import ARCH_SEED, NOISE, Split, arch_sample
from helpers.datasets.real import thurber
from helpers.explorers import marks, style
from helpers.explorers.panels import legend, log_axis, panels, weight_axes
from helpers.explorers.shared import polynomial
from helpers.explorers.shared.error_curves import draw_errors, error_axes
from helpers.live import Explorer, slider, stops_of
from helpers.maths.inputs import Array
from helpers.maths.validation import split_rows

DEGREES = range(7)
SIZES = [*range(7, 20), *range(20, 40, 2), *range(40, 101, 5)]


def capacity() -> Explorer:
    """Degree and n: the fit, its weights and both errors."""
    sliders = {"degree": slider("degree", DEGREES, start=2), "n": slider("n", SIZES)}
    figure, (fit, weights, errors) = panels("The curve", "Its weights", "Errors at each degree")
    polynomial.arch_axes(fit)
    weight_axes(weights, DEGREES[-1], 200)
    error_axes(errors, 0.8)
    errors.set(xlim=(-0.2, 6.2), xticks=DEGREES, xlabel="degree")

    def draw(degree: int, n: int, seed: int) -> str:
        sample = arch_sample(seed, n)
        ws = [polynomial.fit(sample, d) for d in DEGREES]
        polynomial.draw_fit(fit, sample, ws[degree])
        marks.bars(weights, range(degree + 1), ws[degree], style.WEIGHTS)
        text = draw_errors(errors, [*DEGREES], _errors_of_each(sample, ws), degree)
        return marks.readout(text, polynomial.largest_weight(ws[degree]))

    alt = (
        "A polynomial fitted to a few points of an arch, its weights, and both errors against "
        "degree. Training error falls with every degree. Test error is least near degree 2."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=ARCH_SEED, data=arch_sample)


def learning_curves() -> Explorer:
    """n and degree: one fit, beside both errors averaged over all training sets."""
    sliders = {"n": slider("n", SIZES), "degree": slider("degree", DEGREES, start=4)}
    figure, (fit, errors) = panels("One training set", "Errors, averaged over all training sets")
    polynomial.arch_axes(fit)
    error_axes(errors, 0.5)
    errors.set(xlim=(0, 102), xlabel="n, the number of training points")

    def draw(n: int, degree: int, seed: int) -> str:
        sample = arch_sample(seed, n)
        polynomial.draw_fit(fit, sample, polynomial.fit(sample, degree))
        return "On average: " + draw_errors(errors, SIZES, expected_errors(degree), n)

    alt = (
        "One fit, beside the average training and test errors against the number of points. With "
        "more points the training error rises and the test error falls, until they nearly meet."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=ARCH_SEED, data=arch_sample)


@cache
def expected_errors(degree: int) -> tuple[Array, Array]:
    training, test = [], []
    for n in SIZES:
        sample = arch_sample(n=n)
        # At its own points a fit absorbs noise: its variance there comes off the error.
        bias, variance = polynomial.exact_terms(sample, degree, 0, at=sample.x)
        training.append(bias - variance + NOISE**2)
        test.append(sum(polynomial.exact_terms(sample, degree, 0)) + NOISE**2)
    return np.array(training), np.array(test)


def thurber_split(seed: int) -> Split:
    x, y = thurber()
    training, test = split_rows(len(x), 15, seed)
    return Split(x[training], y[training], x[test], y[test])


def real_data() -> Explorer:
    """Degree, on 15 of Thurber's 37 measurements."""
    degrees = slider("degree", range(13), start=4)
    figure, (fit, errors) = panels("Electron mobility", "Errors at each degree")
    fit.set(xlim=(-3.2, 2.4), ylim=(-300, 1900), xlabel="log of the density", ylabel="mobility")
    held_out = style.TEST_DATA | {"alpha": 1, "ms": 4}
    legend(fit, style.TRAINING_DATA, held_out, style.FIT, columns=3)
    log_axis(errors, "y", "mean squared error", 1, 1e8)
    errors.set(xlim=(-0.3, 12.3), xticks=range(13), xlabel="degree")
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

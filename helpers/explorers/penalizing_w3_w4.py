"""Lesson 04: a price on two weights turns a quartic into a quadratic."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.polynomial.polynomial import polyval

from helpers.datasets.generated import ARCH_SEED, arch_sample
from helpers.explorers import marks
from helpers.explorers.panels import legend, log_axis, panels, weight_axes
from helpers.explorers.shared import polynomial
from helpers.explorers.shared.polynomial import GRID
from helpers.explorers.style import GHOST, PURPLE, WEIGHTS, named
from helpers.live import Explorer, log_slider
from helpers.maths.features import polynomial_features
from helpers.maths.inputs import Array
from helpers.maths.ridge import fit_penalized

QUADRATIC = named(GHOST, "quadratic fit")
PENALIZED = named(WEIGHTS, "penalized weights", color=PURPLE)


def two_penalties() -> Explorer:
    """One penalty on w₃ and another on w₄, with the quadratic fit as a ghost."""
    sliders = {
        "p4": log_slider("price p₄", 1e-6, 1e6, start=0),
        "p3": log_slider("price p₃", 1e-6, 1e6, start=0),
    }
    figure, fit, weights = _layout()
    weight_axes(weights, 4, 30)

    def draw(p4: float, p3: float, seed: int) -> str:
        w, text = _draw_quartic(fit, seed, p3, p4, scale=1)
        marks.bars(weights, [0, 1, 2], w[:3], WEIGHTS)
        marks.bars(weights, [3, 4], w[3:], PENALIZED)
        return text

    alt = (
        "A quartic fitted to seven points, over a grey quadratic fit, beside its five weights. As "
        "the two penalties grow, the bars of w₃ and w₄ vanish and the two curves become one."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=ARCH_SEED, data=arch_sample)


def units() -> Explorer:
    """The same points and the same 1000, with x measured in ever smaller units."""
    figure, fit, weights = _layout()
    fit.set_xlabel("x, in its original units")
    log_axis(weights, "y", "size of the weight", 1e-10, 10)
    weights.set(xlim=(-0.7, 4.7), xticks=range(5), xlabel="j, for the weight of (cx)ʲ")

    def draw(scale: float, seed: int) -> str:
        w, text = _draw_quartic(fit, seed, 1000, 1000, scale)
        marks.bars(weights, [0, 1, 2], np.abs(w[:3]), WEIGHTS)
        marks.bars(weights, [3, 4], np.abs(w[3:]), PENALIZED)
        return text

    alt = (
        "The quartic with penalties of 1000, beside its weights' sizes. As x is multiplied by "
        "a larger c, the curve bends away from the quadratic, though w₃ and w₄ stay tiny."
    )
    sliders = {"scale": log_slider("factor c", 1, 100, zero=False)}
    return Explorer(figure, draw, sliders, alt=alt, seed=ARCH_SEED, data=arch_sample)


def _layout() -> tuple[Figure, Axes, Axes]:
    figure, (fit, weights) = panels("The quartic", "Its weights")
    polynomial.arch_axes(fit, QUADRATIC)
    legend(weights, named(WEIGHTS, "free weights"), PENALIZED)
    return figure, fit, weights


def _draw_quartic(axes: Axes, seed: int, p3: float, p4: float, scale: float) -> tuple[Array, str]:
    sample = arch_sample(seed)
    w = fit_penalized(polynomial_features(scale * sample.x, 4), sample.y, [0, 0, 0, p3, p4])
    in_original_units = w * scale ** np.arange(5)
    quadratic = polyval(GRID, polynomial.fit(sample, 2))
    marks.plot(axes, GRID, quadratic, QUADRATIC)
    polynomial.draw_fit(axes, sample, in_original_units)
    training, test = polynomial.errors(sample, in_original_units)
    gap = np.abs(polyval(GRID, in_original_units) - quadratic).max()
    return w, marks.readout(
        ("w₃ =", w[3]),
        ("w₄ =", w[4]),
        ("widest gap to the quadratic", gap),
        ("training error", float(training)),
        ("test error", float(test)),
    )

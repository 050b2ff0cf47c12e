"""Bias and variance in two panels, for lessons 01 and 05: many refits, and the exact terms."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.datasets.generated import wave
from helpers.datasets.pictured import REFITS, TrainingSets
from helpers.explorers import marks, style
from helpers.explorers.panels import legend, panels
from helpers.explorers.style import named
from helpers.maths.bias_variance import smoother
from helpers.maths.features import polynomial_features
from helpers.maths.inputs import Array

GRID = np.linspace(-1, 1, 101)
# A browser strokes a line far faster if it is under one pixel wide.
REFIT = named(style.VARIANCE, "one fit", lw=0.7, alpha=0.9, zorder=1)
MEAN_FIT = named(style.FIT, "mean fit")
EXPECTED = named(style.TEST_ERROR, "expected test error")


def layout() -> tuple[Figure, Axes, Axes]:
    figure, (cloud, terms) = panels(f"Fits to {REFITS} training sets", "The error, in its parts")
    cloud.set(xlim=(-1.05, 1.05), ylim=(-2.2, 2.2), xlabel="x", ylabel="y")
    legend(cloud, REFIT, MEAN_FIT, style.TRUTH, columns=3)
    terms.set(ylim=(0, 0.8), ylabel="mean squared error")
    legend(terms, style.BIAS, style.VARIANCE, named(style.NOISE_FLOOR, "noise σ²"), EXPECTED)
    return figure, cloud, terms


def smoother_of(sets: TrainingSets, degree: int, lam: float) -> Array:
    """The matrix that turns one set's targets into its fitted curve on GRID."""
    return smoother(polynomial_features(sets.x, degree), polynomial_features(GRID, degree), lam)


def draw_cloud(axes: Axes, sets: TrainingSets, degree: int, lam: float) -> None:
    S = smoother_of(sets, degree, lam)
    marks.plot_many(axes, GRID, sets.ys @ S.T, REFIT)
    marks.plot(axes, GRID, S @ wave(sets.x), MEAN_FIT)
    marks.plot(axes, GRID, wave(GRID), style.TRUTH | {"zorder": 4})


def draw_terms(axes: Axes, x: list[float], terms: Array, noise: float, at: float) -> str:
    """`terms` holds bias² and variance, one pair for each x."""
    bias, variance = terms.T
    floor = np.full(len(x), noise**2)
    marks.plot(axes, x, floor, style.NOISE_FLOOR)
    curves = (bias, style.BIAS), (variance, style.VARIANCE), (bias + variance + floor, EXPECTED)
    *parts, total = marks.curves_with_cursor(axes, x, at, *curves)
    summands = "  +  ".join(f"{name} {value:.4f}" for name, value in [*parts, ("noise", noise**2)])
    return f"{summands}  =  {total[0]} {total[1]:.4f}"

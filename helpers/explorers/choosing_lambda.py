"""Lesson 10: choosing λ from the training rows alone."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from helpers.datasets.many_features import Rows
from helpers.datasets.pictured import (
    FOLDS,
    SPECTRA,
    held_out_spectra,
    mass_split,
    spectra,
)
from helpers.explorers import marks, style
from helpers.explorers.panels import label, lambda_axis, legend, log_axis, panels
from helpers.explorers.shared import rows
from helpers.explorers.style import named
from helpers.live import Explorer, Prediction, Still, log_slider, slider, stops_of
from helpers.live.pens import add_line
from helpers.live.sliders import short_label
from helpers.maths.inputs import Array
from helpers.maths.numerics.least_squares import centred_svd
from helpers.maths.ridge import ridge_alphas, ridge_path
from helpers.maths.validation import k_fold, leave_one_out

MOST_MARKS = 12

VALIDATION_DATA = named(
    style.TRAINING_DATA, "validation data", color=style.AMBER, marker="D", zorder=5
)
ONE_FOLD = named(style.GUIDE, "one fold", color=style.GREY, lw=0.7, alpha=0.9, zorder=1)
MEAN_OF_FOLDS = named(style.VALIDATION_ERROR, "validation error", lw=3)
LEFT_OUT = named(style.VALIDATION_ERROR, "leave-one-out")
FITTED = named(style.WEIGHTS, "fitted", color=style.TRAINING_DATA["color"])
HELD_OUT = named(style.WEIGHTS, "held out", color=style.AMBER)
BEST = named(style.DOT, "best λ of each sample", color=style.INK, marker="o", ms=8, clip_on=False)


def _mark_best(axes: Axes, lams: list[float], errors_of: Callable[[int], Array], seed: int) -> str:
    """A mark at the best λ of this sample, and of those before it."""
    best = [lams[errors_of(s).argmin()] for s in range(max(0, seed + 1 - MOST_MARKS), seed + 1)]
    marks.plot(axes, best, np.full(len(best), axes.get_ylim()[0]), BEST)
    return f"least at λ = {short_label(best[-1])}"


def _validation_axes(axes: Axes, lams: list[float], *roles: style.Role) -> None:
    lambda_axis(axes, lams)
    log_axis(axes, "y", "mean squared error", 0.5, 500)
    legend(axes, *roles, BEST)


def three_sets() -> Still:
    figure, (axes,) = panels("The 193 rows, shuffled", height=1.7, legend_rows=0)
    axes.set(xlim=(0, 193), ylim=(0, 1), yticks=[], xticks=[0, 64, 80, 193])
    axes.set(xlabel="row", ylabel="job")
    parts = [(0, 64, "training", style.BLUE), (64, 80, "validation", style.AMBER)]
    for start, end, name, colour in [*parts, (80, 193, "test", style.RED)]:
        axes.axvspan(start, end, 0, 0.55, color=colour, lw=0)
        label(axes, (start + end) / 2, 0.75, named(style.FIT, name, color=style.INK))
    return Still(
        figure, "A bar of 193 rows: 64 for training, 16 for validation and 113 for the test."
    )


def one_split() -> Explorer:
    """λ on 64 spectra, judged by 16 more."""
    lam_slider = log_slider("λ", 1e-8, 100, start=1)
    lams = stops_of(lam_slider)
    figure, (predictions, errors) = panels("Fit to 64 rows, hold out 16", "Both errors")
    rows.prediction_axes(predictions, "measured fat (%)", (0, 52), (-10, 62), VALIDATION_DATA)
    _validation_axes(errors, lams, style.TRAINING_ERROR, style.VALIDATION_ERROR)

    @lru_cache(maxsize=2 * MOST_MARKS)
    def fits(seed: int) -> tuple[Rows, Array, tuple[Array, Array]]:
        split = held_out_spectra(seed)
        ws = ridge_path(split.X, split.y, lams)
        return split, ws, rows.errors(split, ws)

    def draw(lam: float, seed: int) -> str:
        split, ws, curves = fits(seed)
        rows.draw_predictions(predictions, split, ws[lams.index(lam)], VALIDATION_DATA)
        both = zip(curves, (style.TRAINING_ERROR, style.VALIDATION_ERROR))
        readings = marks.curves_with_cursor(errors, lams, lam, *both)
        return marks.readout(*readings, _mark_best(errors, lams, lambda s: fits(s)[2][1], seed))

    prediction = Prediction(
        "Over six choices of the 16 rows, the largest and smallest best λ differ by a factor of",
        {
            "about 2": "With only 16 rows, one or two unusual ones decide where the minimum is.",
            "about 10": "That is typical for two choices. Among six, some are much further apart.",
            "100 or more": "With only 16 rows, one or two unusual ones decide the minimum.",
        },
        answer="100 or more",
    )
    alt = (
        "Predicted against measured fat for 64 fitted and 16 held-out pieces of meat, beside both "
        "errors against λ. Each sample leaves a mark at its best λ, and the marks lie far apart."
    )
    sliders, data = {"lam": lam_slider}, held_out_spectra
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=data, prediction=prediction)


def cross_validation() -> Explorer:
    """Play: five rounds, each with another fold held out, and the mean of their curves."""
    sliders = {
        "rounds": slider("round", range(1, FOLDS + 1), play=5),
        "lam": log_slider("λ", 1e-8, 100, start=1),
    }
    lams = stops_of(sliders["lam"])
    figure, (stripes, errors) = panels("Every row is held out once", "The validation curve")
    stripes.set(xlim=(0, SPECTRA), ylim=(FOLDS + 0.6, 0.4), yticks=range(1, FOLDS + 1))
    stripes.set(xlabel="the 80 rows, shuffled", ylabel="round")
    legend(stripes, FITTED, HELD_OUT)
    _validation_axes(errors, lams, ONE_FOLD, named(MEAN_OF_FOLDS, "their mean"))

    @lru_cache(maxsize=2 * MOST_MARKS)
    def by_fold(seed: int) -> Array:
        return k_fold(*spectra(), lams, FOLDS, seed)

    def draw(rounds: int, lam: float, seed: int) -> str:
        for k in range(rounds):
            held_out = np.array([k, k + 1]) * SPECTRA / FOLDS
            add_line(stripes, [0, SPECTRA], [k + 1] * 2, FITTED | {"lw": 22})
            add_line(stripes, held_out, [k + 1] * 2, HELD_OUT | {"lw": 22})
        each = by_fold(seed)[:rounds]
        mean, here = each.mean(axis=0), each[:, lams.index(lam)]
        marks.plot_many(errors, [0, *lams[1::2]], each[:, np.r_[0, 1 : len(lams) : 2]], ONE_FOLD)
        (reading,) = marks.curves_with_cursor(errors, lams, lam, (mean, MEAN_OF_FOLDS))
        spread = f"folds from {marks.number(here.min())} to {marks.number(here.max())}"
        best = _mark_best(errors, lams, lambda s: by_fold(s)[:rounds].mean(axis=0), seed)
        return marks.readout(reading, spread, best)

    alt = (
        "Stripes that show each fold being held out in turn, beside each fold's error against λ. "
        "The folds' curves differ widely, and their mean is a broad valley."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=spectra)


def short_search() -> Still:
    """To diagnose: a range of λ that stops before the minimum."""
    lams = np.geomspace(3, 300, 7)
    figure, (axes,) = panels("Seven values of λ, cross-validated", height=2.8, legend_rows=0)
    log_axis(axes, "x", "λ", 2.4, 400)
    axes.set(ylim=(0, 150), ylabel="validation error")
    marks.plot(axes, lams, k_fold(*spectra(), lams).mean(axis=0), MEAN_OF_FOLDS | {"marker": "o"})
    return Still(figure, "The validation error at seven values of λ. It is least at the smallest.")


def penguins() -> Explorer:
    """λ and n: the share kept of each direction, and leave-one-out beside the test error."""
    sliders = {
        "lam": log_slider("λ", 1e-3, 1000, start=0),
        "n": slider("n", [15, 20, 30, 50, 100, 200], start=15),
    }
    lams = stops_of(sliders["lam"])
    figure, (directions, errors) = panels("What the penalty keeps", "Three errors")
    directions.set(xlim=(0.4, 9.6), ylim=(0, 1.05), xticks=range(1, 10))
    directions.set(xlabel="eigenvector, largest e first", ylabel="e / (e + α)")
    kept = named(style.WEIGHTS, "share kept")
    legend(directions, kept)
    lambda_axis(errors, lams)
    errors.set(ylim=(0, 0.8), ylabel="mean squared error (kg²)")
    roles = style.TRAINING_ERROR, LEFT_OUT, style.TEST_ERROR
    legend(errors, *roles, columns=3)

    @lru_cache(maxsize=8)
    def fits(n: int, seed: int) -> tuple[Array, list[Array]]:
        split = mass_split(n, seed)
        training, test = rows.errors(split, ridge_path(split.X, split.y, lams))
        squares = np.sort(centred_svd(split.X[:, 1:])[1])[::-1] ** 2
        shares = squares / (squares + ridge_alphas(split.X, lams)[:, None])
        return shares, [training, leave_one_out(split.X, split.y, lams), test]

    def draw(lam: float, n: int, seed: int) -> str:
        path, curves = fits(n, seed)
        shares = path[lams.index(lam)]
        marks.bars(directions, 1 + np.arange(len(shares)), shares, kept)
        readings = marks.curves_with_cursor(errors, lams, lam, *zip(curves, roles))
        return marks.readout(("degrees of freedom", 1 + shares.sum()), *readings)

    alt = (
        "Bars for the share that ridge keeps of nine directions, beside training, leave-one-out "
        "and test errors for penguins' mass against λ. With 15 penguins the last two dip. With "
        "200 they are flat until they rise."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=mass_split)

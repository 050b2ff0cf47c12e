"""Lesson 10: choosing λ from the training rows alone."""

from functools import cache, lru_cache

import numpy as np

from helpers.datasets.many_features import Rows
from helpers.datasets.real import penguin_mass, tecator
from helpers.explorers import marks, style
from helpers.explorers.panels import lambda_axis, legend, log_axis, panels
from helpers.explorers.shared import rows
from helpers.explorers.style import named
from helpers.live import Explorer, log_slider, slider, stops_of
from helpers.live.sliders import short_label
from helpers.maths.features import standardize
from helpers.maths.inputs import Array, Indices
from helpers.maths.numerics.least_squares import centred_svd
from helpers.maths.ridge import ridge_alphas, ridge_path
from helpers.maths.validation import fold_rows, k_fold, leave_one_out, split_rows

SPECTRA = 80

VALIDATION_DATA = named(
    style.TRAINING_DATA, "validation data", color=style.AMBER, marker="D", zorder=5
)
ONE_FOLD = named(style.GUIDE, "one fold", color=style.AMBER, alpha=0.4, zorder=1)
MEAN_OF_FOLDS = named(style.VALIDATION_ERROR, "validation error", lw=3)
LEFT_OUT = named(style.VALIDATION_ERROR, "leave-one-out")
FITTED = named(style.WEIGHTS, "fitted", color=style.TRAINING_DATA["color"])
HELD_OUT = named(style.WEIGHTS, "held out", color=style.AMBER)


@cache
def spectra() -> tuple[Array, Array]:
    """X, y of the training spectra. The test rows are not here, so no explorer can show them."""
    X, y, _ = tecator()
    training, _ = split_rows(len(X), SPECTRA)
    return X[training], y[training]


def held_out_spectra(seed: int) -> Rows:
    """The training spectra with a fifth held out, standardized by the rest."""
    X, y = spectra()
    return _standardized_split(X, y, fold_rows(SPECTRA, 5, seed)[0])


def penguin_split(n: int, seed: int) -> Rows:
    """n training penguins and all the others, standardized by the n. Mass is in kilograms."""
    X, grams, _ = _penguins()
    return _standardized_split(X, grams / 1000, split_rows(len(X), n, seed)[1])


_penguins = cache(penguin_mass)


def _standardized_split(X: Array, y: Array, held_out: Indices) -> Rows:
    X = standardize(X, like=np.delete(X, held_out, axis=0))
    return Rows(np.delete(X, held_out, axis=0), np.delete(y, held_out), X[held_out], y[held_out])


def _least_at(lams: list[float], errors: Array) -> str:
    return f"least at λ = {short_label(lams[errors.argmin()])}"


def one_split() -> Explorer:
    """λ on 64 spectra, judged by 16 more."""
    lam_slider = log_slider("λ", 1e-8, 100, start=1)
    lams = stops_of(lam_slider)
    figure, (predictions, errors) = panels("Fit to 64 rows, hold out 16", "Both errors")
    rows.prediction_axes(predictions, "measured fat (%)", (0, 52), (-10, 62), VALIDATION_DATA)
    lambda_axis(errors, lams)
    log_axis(errors, "y", "mean squared error", 0.5, 500)
    legend(errors, style.TRAINING_ERROR, style.VALIDATION_ERROR)

    @lru_cache(maxsize=2)
    def fits(seed: int) -> tuple[Rows, Array, tuple[Array, Array]]:
        split = held_out_spectra(seed)
        ws = ridge_path(split.X, split.y, lams)
        return split, ws, rows.errors(split, ws)

    def draw(lam: float, seed: int) -> str:
        split, ws, curves = fits(seed)
        rows.draw_predictions(predictions, split, ws[lams.index(lam)], VALIDATION_DATA)
        both = zip(curves, (style.TRAINING_ERROR, style.VALIDATION_ERROR))
        readings = marks.curves_with_cursor(errors, lams, lam, *both)
        return marks.readout(*readings, _least_at(lams, curves[1]))

    alt = (
        "Predicted against measured fat for 64 fitted and 16 held-out pieces of meat, beside both "
        "errors against λ. The training error only rises. The validation error dips in between."
    )
    sliders = {"lam": lam_slider}
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=held_out_spectra)


def cross_validation() -> Explorer:
    """λ and folds: who is held out, and the validation curve with its spread."""
    sliders = {
        "lam": log_slider("λ", 1e-8, 100, start=1),
        "folds": slider("folds", [2, 4, 5, 8, 10, 16], start=5),
    }
    lams = stops_of(sliders["lam"])
    figure, (rounds, errors) = panels("Every row is held out once", "The validation curve")
    rounds.set(xlim=(0, SPECTRA), ylim=(0, 1), yticks=[])
    rounds.set(xlabel="the training rows, shuffled", ylabel="one stripe for each fit")
    legend(rounds, FITTED, HELD_OUT)
    lambda_axis(errors, lams)
    log_axis(errors, "y", "mean squared error", 0.5, 500)
    legend(errors, ONE_FOLD, named(MEAN_OF_FOLDS, "their mean: the validation error"))

    @lru_cache(maxsize=8)
    def by_fold(folds: int, seed: int) -> Array:
        return k_fold(*spectra(), lams, folds, seed)

    def draw(lam: float, folds: int, seed: int) -> str:
        edges, heights = np.linspace(0, SPECTRA, folds + 1), 1 - (np.arange(folds) + 0.5) / folds
        stripes, thickness = np.column_stack([heights, heights]), {"lw": 130 / folds}
        marks.plot_many(rounds, [0, SPECTRA], stripes, FITTED | thickness)
        blocks = np.column_stack([edges[:-1], edges[1:]])
        marks.plot_many(rounds, blocks, stripes, HELD_OUT | thickness)
        each = by_fold(folds, seed)
        mean, here = each.mean(axis=0), each[:, lams.index(lam)]
        marks.plot_many(errors, [0, *lams[1::2]], each[:, np.r_[0, 1 : len(lams) : 2]], ONE_FOLD)
        (reading,) = marks.curves_with_cursor(errors, lams, lam, (mean, MEAN_OF_FOLDS))
        spread = f"folds from {marks.number(here.min())} to {marks.number(here.max())}"
        return marks.readout(reading, spread, _least_at(lams, mean))

    alt = (
        "Stripes that show each fold being held out in turn, beside each fold's error against λ. "
        "The folds' curves differ widely, and their mean is a broad valley."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=spectra)


def penguins() -> Explorer:
    """λ and n: the share kept of each direction, and leave-one-out beside the test error."""
    sliders = {
        "lam": log_slider("λ", 1e-3, 1000, start=0),
        "n": slider("n", [15, 20, 30, 50, 100, 200], start=15),
    }
    lams = stops_of(sliders["lam"])
    figure, (directions, errors) = panels("What the penalty keeps", "Three errors")
    directions.set(xlim=(0.4, 9.6), ylim=(0, 1.05), xticks=range(1, 10))
    directions.set(xlabel="direction j, the most firmly held first", ylabel="e / (e + α)")
    kept = named(style.WEIGHTS, "share kept")
    legend(directions, kept)
    lambda_axis(errors, lams)
    errors.set(ylim=(0, 0.8), ylabel="mean squared error (kg²)")
    roles = style.TRAINING_ERROR, LEFT_OUT, style.TEST_ERROR
    legend(errors, *roles, columns=3)

    @lru_cache(maxsize=8)
    def fits(n: int, seed: int) -> tuple[Array, list[Array]]:
        split = penguin_split(n, seed)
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
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=penguin_split)

"""Lesson 03: what many features do to a fit and to space, and the two remedies."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from helpers.datasets.many_features import (
    EXAMPLES,
    FEATURES,
    LINEAR_SEED,
    NOISE,
    Rows,
    linear_sample,
    true_weights,
)
from helpers.explorers import marks, style
from helpers.explorers.panels import lambda_axis, legend, log_axis, panels
from helpers.explorers.shared import rows
from helpers.explorers.shared.error_curves import draw_errors
from helpers.explorers.style import named
from helpers.live import Explorer, log_slider, slider, stops_of
from helpers.maths.features import select_features
from helpers.maths.inputs import Array, Indices
from helpers.maths.ridge import ridge_path

COUNTS = list(range(FEATURES + 1))
DIMENSIONS = np.unique(np.r_[1:20, 20:100:2, 100:300:10, 300:1001:25]).tolist()
DISTANCES = named(style.WEIGHTS, "distances", color=style.GREY)
RATIO = named(style.FIT, "nearest ÷ farthest", color=style.INK, lw=1.6)
FEATURE_NUMBERS = np.arange(1, FEATURES + 1)


def useless_features() -> Explorer:
    """d: least squares on the first d features, of which only three matter."""
    figure, (predictions, errors) = panels("Predictions against targets", "Errors at each d")
    rows.prediction_axes(predictions, "target y", (-9, 9), (-12, 12))
    _error_axes(errors)
    errors.set(xlim=(-1, FEATURES + 1), xlabel="d, the number of features")

    @lru_cache(maxsize=2)
    def fits(seed: int) -> tuple[Rows, Array, tuple[Array, Array]]:
        sample = linear_sample(seed)
        ws = growing_fits(sample, np.arange(FEATURES + 1))
        return sample, ws, rows.errors(sample, ws)

    def draw(d: int, seed: int) -> str:
        sample, ws, curves = fits(seed)
        rows.draw_predictions(predictions, sample, ws[d])
        return draw_errors(errors, [*COUNTS], curves, d)

    alt = (
        "Predictions against targets, beside both errors against the number of features. Past the "
        "three useful features, the training points close in on the diagonal while the test "
        "points scatter away from it."
    )
    sliders = {"d": slider("d", COUNTS, start=3)}
    return Explorer(figure, draw, sliders, alt=alt, seed=LINEAR_SEED, data=linear_sample)


def cube_points(d: int, seed: int) -> tuple[Array, Array]:
    """60 training points and 30 new ones in the unit cube. A larger d only adds coordinates."""
    points = np.random.default_rng(seed).random((d, EXAMPLES + 30)).T
    return points[:EXAMPLES], points[EXAMPLES:]


def distances() -> Explorer:
    """d: how far new points lie from the training points."""
    figure, (spread, ratio) = panels("From new points to training points", "Is anything near?")
    spread.set(xlim=(0, 3), ylim=(0, 1.05), xlabel="distance ÷ the mean distance")
    spread.set_ylabel("count ÷ the largest count")
    log_axis(ratio, "x", "d, the number of features", 0.9, 1100)
    ratio.set(ylim=(0, 1), ylabel="nearest ÷ farthest")
    centres = np.linspace(0, 3, 31)

    @lru_cache(maxsize=2)
    def lengths(seed: int) -> tuple[Array, Array, Array]:
        training, new = cube_points(DIMENSIONS[-1], seed)
        each = [
            np.cumsum((training - point).T ** 2, axis=0)[np.add(DIMENSIONS, -1)] for point in new
        ]
        table = np.sqrt(np.stack(each, axis=1))  # [d, new point, training point]
        return table, table.min(axis=2).mean(axis=1), table.max(axis=2).mean(axis=1)

    def draw(d: int, seed: int) -> str:
        (table, nearest, farthest), at = lengths(seed), DIMENSIONS.index(d)
        counts, _ = np.histogram(table[at] / table[at].mean(), len(centres), (-0.05, 3.05))
        marks.bars(spread, centres, counts / counts.max(), DISTANCES, width=0.085)
        reading = marks.curves_with_cursor(ratio, DIMENSIONS, d, (nearest / farthest, RATIO))
        return marks.readout(("nearest", nearest[at]), ("farthest", farthest[at]), *reading)

    alt = (
        "A histogram of the distances between random points, beside the ratio of the nearest to "
        "the farthest. As features are added the histogram narrows to a spike and the ratio "
        "climbs towards 1."
    )
    sliders = {"d": slider("d", DIMENSIONS, start=2)}
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=cube_points)


def remedies() -> Explorer:
    """The number of features kept, against λ, on truths from sparse to dense."""
    sliders = {
        "keep": slider("features kept", COUNTS, start=FEATURES),
        "lam": log_slider("λ", 0.01, 1e4, start=0),
        "useful": slider("useful features", [1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50], start=3),
    }
    lams = stops_of(sliders["lam"])
    titles = "Selection: weights", "Selection: errors", "Regularization: weights"
    figure, (kept, by_keep, shrunk, by_lam) = panels(*titles, "Regularization: errors")
    for weights, errors in ((kept, by_keep), (shrunk, by_lam)):
        weights.set(xlim=(0, FEATURES + 1), ylim=(-1, 2), xlabel="feature", ylabel="weight")
        weights.axhline(0, **style.GUIDE)
        legend(weights, style.WEIGHTS, style.TRUTH)
        _error_axes(errors)
    by_keep.set(xlim=(-1, FEATURES + 1), xlabel="features kept")
    lambda_axis(by_lam, lams)

    @lru_cache(maxsize=2)
    def fits(seed: int, useful: int) -> list[tuple[Array, tuple[Array, Array]]]:
        sample = linear_sample(seed, useful)
        selected = growing_fits(sample, select_features(sample.X, sample.y, FEATURES))
        return [
            (w, rows.errors(sample, w)) for w in (selected, ridge_path(sample.X, sample.y, lams))
        ]

    def draw(keep: int, lam: float, useful: int, seed: int) -> str:
        sides = ("selection", kept, by_keep, COUNTS, keep), ("λ", shrunk, by_lam, lams, lam)
        scores = []
        for (name, weights, errors, stops, at), (ws, curves) in zip(sides, fits(seed, useful)):
            w = ws[stops.index(at)]
            marks.bars(
                weights, FEATURE_NUMBERS, w[1:], named(style.WEIGHTS, f"weights with {name}")
            )
            steps = style.TRUTH | {"drawstyle": "steps-mid"}
            marks.plot(weights, FEATURE_NUMBERS, true_weights(useful)[1:], steps)
            draw_errors(errors, stops, curves, at)
            scores.append((f"test error with {name}", curves[1][stops.index(at)]))
        return marks.readout(*scores)

    alt = (
        "Fifty weights and both errors, for feature selection above and regularization below. "
        "Selection sets most weights to zero and wins when few features matter. Regularization "
        "makes all of them smaller and wins when many do."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=LINEAR_SEED, data=linear_sample)


def growing_fits(sample: Rows, order: Indices) -> Array:
    """Row k is the least-squares w that uses only the columns order[0], ..., order[k]."""
    ws = np.zeros((len(order), len(order)))
    for k, w in enumerate(ws):
        w[order[: k + 1]] = np.linalg.lstsq(sample.X[:, order[: k + 1]], sample.y)[0]
    return ws


def _error_axes(axes: Axes) -> None:
    axes.set(ylim=(0, 8), ylabel="mean squared error")
    axes.axhline(NOISE**2, **style.NOISE_FLOOR)
    legend(axes, style.TRAINING_ERROR, style.TEST_ERROR, style.NOISE_FLOOR, columns=3)

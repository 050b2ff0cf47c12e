"""Lesson 03: what many features do to a fit and to space, and the two remedies."""

import itertools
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
)
from helpers.datasets.pictured import cube_points, in_a_cube
from helpers.explorers import marks, style
from helpers.explorers.panels import lambda_axis, legend, log_axis, panels
from helpers.explorers.shared import rows
from helpers.explorers.shared.error_curves import draw_errors
from helpers.explorers.style import named
from helpers.live import Explorer, Prediction, log_slider, slider, stops_of
from helpers.maths.features import select_features
from helpers.maths.inputs import Array
from helpers.maths.ridge import ridge_path

COUNTS = list(range(FEATURES + 1))
DIMENSIONS = np.unique(np.r_[1:20, 20:100:2, 100:300:10, 300:1001:25]).tolist()
DISTANCES = named(style.WEIGHTS, "distances", color=style.GREY)
RATIO = named(style.FIT, "nearest ÷ farthest", color=style.INK, lw=1.6)
OUTSIDE = named(style.TRAINING_DATA, "outside", color="#b5b5b5", ms=4.5)
INSIDE = named(style.TRAINING_DATA, "inside", ms=6.5, zorder=5)
NEW = named(style.MINIMUM, "new", color=style.RED, zorder=6)
NEIGHBOURHOOD = named(style.FIT, "neighbourhood", lw=1.6)


def useless_features() -> Explorer:
    """d: least squares on the first d features, of which only three matter."""
    figure, (predictions, errors) = panels("Predictions against targets", "Errors at each d")
    rows.prediction_axes(predictions, "target y", (-7, 7), (-9, 9))
    _error_axes(errors)
    errors.set(xlim=(-1, FEATURES + 1), xlabel="d, the number of features")
    rule = named(style.TRUTH, "σ² + σ²d/n", ls="-", lw=0.9)
    errors.plot([3, FEATURES], NOISE**2 * (1 + np.array([3, FEATURES]) / EXAMPLES), **rule)
    legend(errors, style.TRAINING_ERROR, style.TEST_ERROR, style.NOISE_FLOOR, rule)

    @lru_cache(maxsize=2)
    def fits(seed: int) -> tuple[Rows, Array, tuple[Array, Array]]:
        sample = linear_sample(seed)
        ws = rows.growing_fits(sample, np.arange(FEATURES + 1))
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
    prediction = Prediction(
        "With all 50 features, the test error will be",
        {
            "about the same": "The fit cannot tell which features are useless. Each one follows a "
            "little of the noise, and together they follow nearly all of it.",
            "about twice as high": "That happens near d = 30. It then rises faster and faster.",
            "higher than with no features": "The 47 useless weights follow the noise, and they do "
            "more harm than the three useful ones do good.",
        },
        answer="higher than with no features",
        cover=[errors],
    )
    seed, data = LINEAR_SEED, linear_sample
    return Explorer(figure, draw, sliders, alt=alt, seed=seed, data=data, prediction=prediction)


def thinning() -> Explorer:
    """The side of a neighbourhood, among 60 points on a line, in a square and in a cube."""
    figure, sides = panels("1 feature", "2 features", "3 features", height=3.4, legend_rows=1)
    # How a step along each feature moves a point on the page.
    views: list[list] = [[[1, 0]], [[1, 0], [0, 1]], [[0.72, 0], [0, 0.72], [0.28, 0.28]]]
    names = "a line", "a square", "a cube"

    def draw_box(axes: Axes, view: list, side: float, role: style.Role) -> None:
        corners = np.array([*itertools.product((0, side), repeat=len(view))])
        edges = [(a, b) for a, b in itertools.combinations(corners, 2) if (a != b).sum() == 1]
        x, y = (np.array(edges) @ view).transpose(2, 0, 1)
        marks.plot_many(axes, x, y, role)

    for axes, view, name in zip(sides, views, names):
        axes.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05) if len(view) > 1 else (-0.5, 0.5))
        axes.set(xlabel="from 0 to 1", ylabel=name, yticks=[], xticks=[])
        axes.spines[:].set_visible(False)
        draw_box(axes, view, 1, style.CONTOURS)
    legend(sides[1], INSIDE, OUTSIDE, NEW, columns=3)

    def draw(side: float, seed: int) -> str:
        counts = []
        for d, (axes, view) in enumerate(zip(sides, views), start=1):
            points, _ = cube_points(d, seed)
            inside = (points < side).all(axis=1)
            draw_box(axes, view, side, NEIGHBOURHOOD | {"lw": 12 if d == 1 else 1.6, "alpha": 0.6})
            for chosen, role in ((~inside, OUTSIDE), (inside, INSIDE)):
                x, y = (points[chosen] @ view).T
                marks.plot(axes, x, y, role)
            marks.point(axes, [0, 0], NEW)
            counts.append(f"d = {d}: {inside.sum()} inside, {EXAMPLES * side**d:.1f} on average")
        return marks.readout(*counts)

    prediction = Prediction(
        "With a side of 0.5, the box holds half the points on the line. In the cube it holds",
        {
            "one in 2": "A point must be in the lower half for all three features at once.",
            "one in 6": "The three halves multiply. They do not add.",
            "one in 8": "A half of a half of a half: the volume is 0.5³.",
        },
        answer="one in 8",
    )
    alt = (
        "Sixty points on a line, in a square and in a cube, with a smaller line, square and cube "
        "of equal side in one corner. With each new feature, fewer points are inside it."
    )
    sliders = {"side": slider("side", np.arange(1, 101) / 100, start=1)}
    return Explorer(figure, draw, sliders, alt=alt, seed=0, prediction=prediction, data=in_a_cube)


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
    figure, (by_keep, by_lam) = panels("Feature selection", "Regularization")
    for errors in (by_keep, by_lam):
        _error_axes(errors)
    by_keep.set(xlim=(-1, FEATURES + 1), xlabel="features kept")
    lambda_axis(by_lam, lams)

    @lru_cache(maxsize=2)
    def fits(seed: int, useful: int) -> list[tuple[Array, Array]]:
        sample = linear_sample(seed, useful)
        selected = rows.growing_fits(sample, select_features(sample.X, sample.y, FEATURES))
        return [rows.errors(sample, ws) for ws in (selected, ridge_path(sample.X, sample.y, lams))]

    def draw(keep: int, lam: float, useful: int, seed: int) -> str:
        sides = ("selection", by_keep, COUNTS, keep), ("λ", by_lam, lams, lam)
        scores = []
        for (name, errors, stops, at), curves in zip(sides, fits(seed, useful)):
            draw_errors(errors, stops, curves, at)
            scores.append((f"test error with {name}", curves[1][stops.index(at)]))
        return marks.readout(*scores)

    prediction = Prediction(
        "If all 50 features are useful, a little each, the better cure is",
        {
            "selection": "Every feature that it drops takes some information away.",
            "regularization": "It lowers the variance without dropping any information.",
            "neither: use them all as they are": "A useful feature adds as much variance as a "
            "useless one, so the fit still needs help.",
        },
        answer="regularization",
    )
    alt = (
        "Both errors against the number of features kept, and against λ. Selection reaches the "
        "lower test error when few features matter, and regularization when many do."
    )
    seed, data = LINEAR_SEED, linear_sample
    return Explorer(figure, draw, sliders, alt=alt, seed=seed, data=data, prediction=prediction)


def _error_axes(axes: Axes) -> None:
    axes.set(ylim=(0, 8), ylabel="mean squared error")
    axes.axhline(NOISE**2, **style.NOISE_FLOOR)
    legend(axes, style.TRAINING_ERROR, style.TEST_ERROR, style.NOISE_FLOOR)

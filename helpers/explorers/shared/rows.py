"""Pieces shared by the explorers that fit a table of features, where no curve can be drawn."""

import numpy as np
from matplotlib.axes import Axes

from helpers.datasets.many_features import Rows
from helpers.explorers import marks
from helpers.explorers.panels import legend
from helpers.explorers.shared.error_curves import error_of
from helpers.explorers.style import GREY, GUIDE, TEST_DATA, TRAINING_DATA, Role, named
from helpers.maths.inputs import Array, Indices

MOST_SHOWN = 300
PERFECT = named(GUIDE, "no error", color=GREY, lw=1.1)
HELD_OUT = TEST_DATA | {"alpha": 1, "ms": 2.4}


def errors(rows: Rows, ws: Array) -> tuple[Array, Array]:
    """Training and test error of each row of `ws`."""
    return error_of(ws @ rows.X.T, rows.y), error_of(ws @ rows.X_test.T, rows.y_test)


def growing_fits(sample: Rows, order: Indices) -> Array:
    """Row k is the least-squares w that uses only the columns order[0], ..., order[k]."""
    ws = np.zeros((len(order), len(order)))
    for k, w in enumerate(ws):
        w[order[: k + 1]] = np.linalg.lstsq(sample.X[:, order[: k + 1]], sample.y)[0]
    return ws


def prediction_axes(
    axes: Axes,
    target: str,
    xlim: tuple[float, float],
    ylim: tuple[float, float],
    held_out: Role = HELD_OUT,
) -> None:
    axes.set(xlim=xlim, ylim=ylim, xlabel=target, ylabel="prediction")
    axes.plot(xlim, xlim, **PERFECT)
    legend(axes, TRAINING_DATA, held_out, PERFECT, columns=3)


def draw_predictions(axes: Axes, rows: Rows, w: Array, held_out: Role = HELD_OUT) -> None:
    marks.plot(axes, rows.y_test[:MOST_SHOWN], rows.X_test[:MOST_SHOWN] @ w, held_out)
    marks.plot(axes, rows.y, rows.X @ w, TRAINING_DATA | {"ms": 4.5})

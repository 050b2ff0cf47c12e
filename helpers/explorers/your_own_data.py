"""Lesson 13: λ on the student's own table. The lesson does the fitting, and this only draws."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from helpers.explorers import marks
from helpers.explorers.marks import number
from helpers.explorers.names import label_rows
from helpers.explorers.panels import lambda_axis, legend, panels
from helpers.explorers.style import (
    DOT,
    GREEN,
    GUIDE,
    INK,
    MINIMUM,
    TRAINING_ERROR,
    VALIDATION_ERROR,
    WEIGHTS,
    named,
)
from helpers.explorers.upload import UploadBox, last_upload
from helpers.live import Explorer, slider, stops_of
from helpers.maths.inputs import Array
from helpers.tables import Table

__all__ = ["UploadBox", "last_upload", "number", "weights"]

MOST_BARS, NAME_INCHES = 15, 1.75
CHOSEN = named(DOT, "at the chosen λ", marker="|", ms=11, mew=1.4, mec=INK, color=INK)
BEST = named(MINIMUM, "chosen λ", color=VALIDATION_ERROR["color"])


def weights(table: Table, lams: Array, ws: Array, training: Array, validation: Array) -> Explorer:
    """λ: the largest weights by name, and both errors. The arrays have a row for each λ."""
    best, d = int(np.argmin(validation)), len(table.feature_names)
    sliders = {"lam": slider("λ", lams, start=lams[best])}
    stops = stops_of(sliders["lam"])
    shown = 1 + np.argsort(-np.abs(ws[best, 1:]), kind="stable")[:MOST_BARS]
    title = "The weights" if d <= MOST_BARS else f"Largest {MOST_BARS} of {d:,} weights"
    figure, (bars, errors) = panels(title, "The errors", height=4.1)

    _, bottom, _, height = bars.get_position().bounds
    left = (NAME_INCHES + 0.4) / 4.5
    bars.set_position((left, bottom, 0.95 - left, height))
    # Wide enough for a moderate λ, but not for the wild weights that a tiny one may give.
    sizes = np.abs(ws[:, shown]).max(axis=1)
    limit = 1.1 * min(sizes.max(), 3 * sizes[min(best, np.searchsorted(lams, d))]) or 1.0
    bars.set(
        xlim=(-limit, limit),
        ylim=(0.4 - max(len(shown), 5), 0.6),
        xlabel="weight, once standardized",
        ylabel="feature",
    )
    bars.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], symmetric=True))
    bars.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _short(value)))
    bars.axvline(0, **GUIDE)
    key = label_rows(bars, {j: table.feature_names[j - 1] for j in shown}, NAME_INCHES)
    legend(bars, WEIGHTS, CHOSEN)

    flat = training[-1] or 1.0
    lambda_axis(errors, stops)
    errors.set(
        ylim=(0, 1.4 * max(1, validation[-1] / flat)), ylabel="error ÷ largest training error"
    )
    marks.plot(errors, stops, training / flat, TRAINING_ERROR)
    marks.plot(errors, stops, validation / flat, VALIDATION_ERROR)
    marks.point(errors, (stops[best], validation[best] / flat), BEST)
    legend(errors, TRAINING_ERROR, VALIDATION_ERROR, BEST)

    def draw(lam: float) -> str:
        at = stops.index(lam)
        _sideways_bars(bars, ws[at, shown], limit)
        marks.plot(bars, ws[best, shown], -np.arange(len(shown)), CHOSEN)
        readings = (training[at], TRAINING_ERROR), (validation[at], VALIDATION_ERROR)
        marks.cursor(errors, lam, *((value / flat, role) for value, role in readings))
        length = ("length of the weights", float(np.linalg.norm(ws[at, 1:])))
        line = marks.readout(*((role["label"], value) for value, role in readings), length)
        return "\n".join([line, marks.readout(*key)] if key else [line])

    alt = (
        "The largest weights as bars, each labelled with its column's name, beside the training "
        "and validation errors against λ. As λ grows the bars shrink and the training error rises."
    )
    return Explorer(figure, draw, sliders, alt=alt)


def _sideways_bars(axes: Axes, lengths: Array, limit: float) -> None:
    """One patch, whose vertices 1, 6, 11, ... are at the bars' tips."""
    rows, tips = -np.arange(len(lengths)), np.clip(lengths, -limit, limit)
    low, high = rows - 0.35, rows + 0.35
    corners = np.array([[0 * tips, low], [tips, low], [tips, high], [0 * tips, high]])
    outline = Path.make_compound_path_from_polys(corners.transpose(2, 0, 1))
    axes.add_artist(PathPatch(outline, color=GREEN, label=WEIGHTS["label"], lw=0))
    for outside, marker in ((lengths > limit, ">"), (lengths < -limit, "<")):
        if outside.any():
            arrow = named(DOT, "off scale", color=GREEN, marker=marker, ms=8, clip_on=False)
            marks.plot(axes, tips[outside], rows[outside], arrow)


def _short(value: float) -> str:
    text = f"{value:g}" if value == 0 or 0.01 <= abs(value) < 1e4 else f"{value:.1e}"
    text = text.replace(".0e", "e").replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    return text.replace("-", "−")

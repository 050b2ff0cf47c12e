"""Lesson 13: the whole method on the student's own table. The lesson fits, and this shows."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from helpers.datasets.real import HOUSES_CSV
from helpers.explorers import marks, style
from helpers.explorers.marks import number
from helpers.explorers.panels import lambda_axis, legend, panels
from helpers.explorers.shared.names import label_rows
from helpers.explorers.shared.rows import PERFECT
from helpers.explorers.shared.upload import UploadBox, last_upload
from helpers.explorers.style import DOT, TRAINING_ERROR, VALIDATION_ERROR, WEIGHTS, named
from helpers.live import Explorer, Prediction, Still, slider, stops_of
from helpers.live.sliders import short_label
from helpers.maths.inputs import Array, Indices
from helpers.maths.logistic import NoBestFit, fit_logistic
from helpers.maths.ridge import fit_ridge
from helpers.tables import Table
from helpers.tables.messages import counted
from helpers.tables.suspects import orderings, suspects
from helpers.tables.verdict import cautions, compare, row_errors

__all__ = ["UploadBox", "last_upload", "number"]

MOST_BARS, MOST_POINTS = 15, 2000
CHOSEN = named(DOT, "at the chosen λ", marker="|", ms=11, mew=1.4, mec=style.INK, color=style.INK)
BEST = named(style.MINIMUM, "chosen λ", color=VALIDATION_ERROR["color"], ms=20)
BASELINE = named(style.NOISE_FLOOR, "baseline: no features")


def table_file(path: str | Path) -> str | Path:
    """The path if one is typed, or else the latest upload, or else the houses."""
    upload = last_upload()
    if path and upload and Path(path).expanduser().resolve() != upload.resolve():
        print(f'Your upload {upload.name} is not used, because a path is typed. path = "" uses it.')
    return path or upload or HOUSES_CSV


def lams_and_folds(table: Table) -> tuple[Array, int]:
    """λs in equal ratios, from next to nothing up to one that flattens the fit; and the folds.

    A large table gets fewer of both. Two classes may have no fit at λ = 0, so they never try it.
    """
    n, d = len(table.y), len(table.feature_names)
    is_large = n > 12_500 or n * d * min(n, d) > 20_000_000  # roughly the work of one fit
    is_slow = table.classes is not None and (is_large or n * d > 50_000)
    lowest, highest = -6, max(4, int(np.ceil(np.log10(100 * d**2))))  # enough for d copies of one
    exact = np.logspace(lowest, highest, (2 if is_slow else 12) * (highest - lowest) + 1)
    rounded = [float(f"{lam:.2g}") for lam in exact]
    return np.array(rounded if table.classes else [0, *rounded]), 3 if is_large else 5


def columns_alone(table: Table, train: Indices) -> Still:
    """How well each column orders the training rows by itself. Any suspects are printed."""
    shares = [50 * (1 + right - wrong) for right, wrong in orderings(table, train).values()]
    shown = np.argsort(-np.array(shares), kind="stable")[:MOST_BARS]
    figure, (axes,) = panels(_some_of(len(shares), "columns, each alone", "Best"), height=4.1)
    key = label_rows(axes, {j + 1: table.columns[j].name for j in shown.tolist()})
    lengths = np.maximum(np.take(shares, shown), 50)
    bars = axes.barh(-np.arange(len(shown)), lengths - 50, 0.7, left=50, color=style.BLUE)
    axes.bar_label(bars, [f"{length:.0f}" for length in lengths], size=8.5, padding=3)
    axes.set(xlim=(50, 105), xticks=range(50, 101, 10), ylabel="column")
    axes.set_xlabel("pairs of rows put in order (%), where 50 is guessing")
    _say(*key, *(suspects(table, train) or ["No column is suspect."]))
    alt = (
        "A bar for each column, longest first: the share of pairs of training rows that it alone "
        "puts in the order of their targets. Half is guessing."
    )
    return Still(figure, alt)


def weights(table: Table, lams: Array, ws: Array, training: Array, validation: Array) -> Explorer:
    """λ: the largest weights by name, and both errors. The arrays have a row for each λ."""
    ws, training, validation = map(np.array, (ws, training, validation))  # copies, to hold still
    best, d = int(np.argmin(validation)), len(table.feature_names)
    sliders = {"lam": slider("λ", lams, start=lams[best])}
    stops, shown = stops_of(sliders["lam"]), _largest(ws[best])
    figure, (bars, errors) = panels(_some_of(d, "weights", "Largest"), "The errors", height=4.1)

    # Wide enough for a moderate λ, but not for the wild weights that a tiny one may give.
    sizes = np.abs(ws[:, shown]).max(axis=1)
    limit = 1.1 * min(sizes.max(), 3 * sizes[min(best, int(np.searchsorted(lams, d)))]) or 1.0
    bars.set(xlim=(-limit, limit), xlabel="weight, once standardized", ylabel="feature")
    bars.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10], symmetric=True))
    bars.xaxis.set_major_formatter(FuncFormatter(_tick))
    bars.axvline(0, **style.GUIDE)
    key = label_rows(bars, {j: table.feature_names[j - 1] for j in shown})
    legend(bars, WEIGHTS, CHOSEN)

    flat = training[-1] or 1.0
    top = 1.4 * max(1, validation[-1] / flat)
    lambda_axis(errors, stops)
    errors.set(ylim=(0, top), ylabel="error, as a share of the baseline's")
    errors.axhline(1, **BASELINE)
    marks.plot(errors, stops, training / flat, TRAINING_ERROR)
    marks.plot(errors, stops, validation / flat, VALIDATION_ERROR)
    marks.point(errors, (stops[best], validation[best] / flat), BEST)
    legend(errors, TRAINING_ERROR, VALIDATION_ERROR, BEST, BASELINE)

    def draw(lam: float) -> str:
        at, rows = stops.index(lam), -np.arange(len(shown))
        marks.sideways_bars(bars, ws[at, shown], rows, WEIGHTS)
        marks.plot(bars, ws[best, shown], rows, CHOSEN)
        readings = (training[at], TRAINING_ERROR), (validation[at], VALIDATION_ERROR)
        marks.cursor(errors, lam, *((value / flat, role) for value, role in readings))
        length = ("norm of the weights", float(np.linalg.norm(ws[at, 1:])))
        line = marks.readout(*((role["label"], value) for value, role in readings), length)
        return "\n".join([line, f"In full: {marks.readout(*key)}"] if key else [line])

    alt = (
        "The largest weights as bars, each labelled with its column's name, beside the training "
        "and validation errors against λ. As λ grows the bars shrink and the training error rises."
    )
    times = validation[0] / (validation[best] or 1)
    found = f"For this table it is {number(times)} times its least value."
    prediction = Prediction(
        "At the left end of the slider, the validation error will be",
        {"under twice its least value": found, "over twice its least value": found},
        answer=f"{'over' if times > 2 else 'under'} twice its least value",
        cover=[errors],
    )
    return Explorer(figure, draw, sliders, alt=alt, prediction=prediction)


def list_weights(table: Table, train: Indices, w: Array) -> None:
    """Print the largest weights, as fitted and in the file's own units."""
    print(f"{'standardized':>12}  {'per unit':>10}  feature")
    for j in _largest(w)[:8]:
        per_unit = w[j] / (table.X[train, j].std() or 1)
        print(f"{number(w[j]):>12}  {number(per_unit):>10}  {table.feature_names[j - 1]}")


def no_penalty(table: Table, train: Indices, X: Array) -> dict[str, Array]:
    """The fit at λ = 0 under its name or, if there is none, nothing and the reason why."""
    y = table.y[train]
    try:
        return {"no penalty": (fit_logistic if table.classes else fit_ridge)(X, y, 0)}
    except NoBestFit:
        reason = "a boundary separates the two classes, wholly or in part"
    for column in table.columns:
        for place, label in enumerate(column.labels):
            if len(classes := y[column.values[train] == place]) and np.ptp(classes) == 0:
                count = f"{len(classes):,} of the training rows"
                reason = f"{column.name!r} is {label!r} in {count}, all of one class"
    _say(f"With no penalty the weights would grow for ever, because {reason}.")
    return {}


def predictions(table: Table, test: Indices, z: Array) -> Still:
    """Predicted against actual or, for two classes, the confusion matrix."""
    y = table.y[test]
    some = "The" if table.classes or len(y) <= MOST_POINTS else f"The first {MOST_POINTS:,} of"
    figure, (axes,) = panels(f"{some} {len(y):,} test rows")
    if table.classes:
        return Still(figure, _confusion_matrix(axes, table.classes, y, z > 0))
    low, high = min(y.min(), z.min()), max(y.max(), z.max())
    ends = np.array([low, high]) + 0.05 * (high - low or 1) * np.array([-1, 1])
    dots = named(style.TEST_DATA, "test rows", ms=4, alpha=0.7)
    axes.plot(ends, ends, **PERFECT)
    axes.plot(y[:MOST_POINTS], z[:MOST_POINTS], **dots)
    axes.set(xlim=ends, ylim=ends, xlabel="actual", ylabel="predicted")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(FuncFormatter(_tick))
    axes.set_position(axes.get_position().shrunk(0.9, 1).translated(0.07, 0))  # for long numbers
    legend(axes, dots, PERFECT)
    alt = "Each test row's prediction against its actual target, beside the line of no error."
    return Still(figure, alt)


def _confusion_matrix(axes: Axes, classes: tuple[str, str], y: Array, called: np.ndarray) -> str:
    counts = np.array([[np.sum((y == a) & (called == c)) for c in (0, 1)] for a in (0, 1)])
    key = label_rows(axes, dict(enumerate(classes)))
    labels = [text.get_text() for text in axes.get_yticklabels()]
    font = axes.get_yticklabels()[0].get_fontproperties()
    axes.set_xticks([0, 1], labels, parse_math=False, fontproperties=font)
    axes.set(xlim=(-0.5, 1.5), ylim=(-1.5, 0.5), xlabel="predicted", ylabel="actual")
    for (actual, predicted), count in np.ndenumerate(counts):
        colour = style.GREEN if actual == predicted else style.RED
        shade = 0.08 + 0.5 * count / max(counts[actual].sum(), 1)
        axes.bar(predicted, 0.96, 0.96, -actual - 0.48, color=colour, alpha=shade)
        axes.text(predicted, -actual, f"{count:,}", ha="center", va="center", size=14)
    _say(*key)
    right = [f"{counts[k, k]:,} of {counts[k].sum():,} {classes[k]}" for k in (0, 1)]
    return f"The confusion matrix of the test rows: {' and '.join(right)} are called rightly."


def verdict(table: Table, train: Indices, test: Indices, scores: dict[str, Array]) -> None:
    """Print how the first fit's scores compare with each other's, and any reason for doubt."""
    (_, ours), *others = scores.items()
    for name, z in scores.items():
        error = row_errors(table, z, table.y[test]).mean()
        miss = "" if table.classes else f"RMSE {number(np.sqrt(error))}"
        print(f"{name:11} test error {number(error):9} {miss}".rstrip())
    print()
    doubts = suspects(table, train) + cautions(table, test, ours)
    for name, theirs in others:
        found = compare(table, test, ours, theirs)
        but = ", but see below" if doubts and found.verdict in ("better", "worse") else ""
        rows = f"wins {counted(found.wins, 'row')} and loses {found.losses:,}"
        print(f"against {name:11} {rows}: {found.verdict}{but}")
    if doubts:
        _say("", "Before you believe it:", *doubts)


def _largest(w: Array) -> Indices:
    return 1 + np.argsort(-np.abs(w[1:]), kind="stable")[:MOST_BARS]


def _some_of(count: int, things: str, first: str) -> str:
    return f"The {things}" if count <= MOST_BARS else f"{first} {MOST_BARS} of {count:,} {things}"


def _tick(value: float, _: object) -> str:
    is_whole = 1000 <= abs(value) < 1e7 and value % 1 == 0
    return marks.with_minus_signs(f"{value:,.0f}" if is_whole else short_label(value, digits=9))


def _say(*sentences: str) -> None:
    for sentence in sentences:
        print(sentence)

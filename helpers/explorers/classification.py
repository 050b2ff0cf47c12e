"""Lesson 09: a loss with no bottom, and a boundary between penguins."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.path import Path

from helpers.datasets.generated import Split
from helpers.datasets.pictured import bills_split, six_points
from helpers.explorers import marks, style
from helpers.explorers.panels import label, legend, log_axis, panels
from helpers.explorers.style import named
from helpers.live import Explorer, Prediction, log_slider, slider, stops_of
from helpers.live.pens import add_area
from helpers.maths.features import polynomial_features_2d, standardize
from helpers.maths.inputs import Array
from helpers.maths.logistic import NoBestFit, fit_logistic, log_losses, logistic_path, sigmoid

PENGUIN_SEED = 44  # a split whose four test scores are close to the medians over splits
SLOPES = (np.arange(121) / 10).tolist()
FIDELITY = named(style.TRAINING_ERROR, "log loss")
TOTAL = named(style.FIT, "loss L", color=style.INK, lw=1.3, zorder=2.5)
BOUNDARY = named(style.FIT, "p = ½", lw=1.5)
CHINSTRAP = named(style.DOT, "Chinstrap", color=style.AMBER, marker="^", ms=6.5, mec=style.INK)
OTHER = named(style.DOT, "other species", color=style.SKY, ms=4.5, mec=style.INK, mew=0.4)
SURE = np.log(9)  # the logit at which p is 0.9
LENGTHS, DEPTHS = np.linspace(31, 61, 91), np.linspace(12.5, 22, 58)  # of a bill, in mm


def one_example() -> Explorer:
    """The logit of an example of class 1: its probability, and its loss."""
    figure, (squash, cost) = panels("The sigmoid", "The loss, if the class is 1", legend_rows=0)
    zs, ps = np.linspace(-6, 6, 121), np.geomspace(0.002, 1, 120)
    squash.set(xlim=(-6, 6), ylim=(-0.03, 1.03), xlabel="logit z", ylabel="probability p")
    squash.plot(zs, sigmoid(zs), **style.FIT)
    label(squash, -2.6, 0.6, named(style.FIT, "p = σ(z)"), to=(0, 0.5))
    cost.set(xlim=(-0.02, 1.02), ylim=(-0.15, 6.3), xlabel="probability p", ylabel="loss")
    cost.plot(ps, -np.log(ps), **FIDELITY)
    label(cost, 0.3, 2.2, named(FIDELITY, "−log p"))

    def draw(z: float) -> str:
        p = float(sigmoid(z))
        marks.cursor(squash, z, (p, style.FIT))
        marks.cursor(cost, p, (-np.log(p), FIDELITY))
        return marks.readout(("p =", p), ("loss", -np.log(p)))

    alt = (
        "An S-shaped curve from the logit to the probability, beside minus the logarithm of that "
        "probability, which is 0 at p = 1 and grows without limit as p nears 0."
    )
    return Explorer(figure, draw, {"z": slider("z", zs, start=0)}, alt=alt)


def steepness() -> Explorer:
    """The one weight, λ and the two innermost points: the probabilities and the loss."""
    sliders = {
        "w1": slider("w₁", SLOPES, start=1),
        "lam": log_slider("λ", 1e-4, 1, start=0, include=[0.0024]),
        "inner": slider("middle points", np.arange(-9, 10) / 10, start=0.5),
    }
    figure, (curve, losses) = panels("The probability of class 1", "The loss at each w₁")
    curve.set(xlim=(-2.4, 2.4), ylim=(-0.07, 1.07), xlabel="x", ylabel="y and p")
    curve.axhline(0.5, **style.GUIDE)
    legend(curve, style.TRAINING_DATA, named(style.FIT, "p = σ(w₁x)"))
    losses.set(xlim=(0, 12.2), xlabel="w₁")
    log_axis(losses, "y", "loss", 3e-4, 5)
    legend(losses, FIDELITY, style.PENALTY, TOTAL, style.MINIMUM)
    grid = np.linspace(-2.4, 2.4, 241)

    @lru_cache(maxsize=2)
    def bottom(lam: float, inner: float) -> tuple[float, float] | None:
        X, y = six_points(inner)
        try:
            w = fit_logistic(X, y, lam)
        except NoBestFit:
            return None
        return w[1], log_losses(X @ w, y).mean() + lam * w[1] ** 2

    def draw(w1: float, lam: float, inner: float) -> str:
        X, y = six_points(inner)
        marks.plot(curve, grid, sigmoid(w1 * grid), style.FIT)
        marks.plot(curve, X[:, 1], y, style.TRAINING_DATA | {"ms": 8})
        fidelity = log_losses(np.outer(SLOPES, X[:, 1]), y).mean(axis=1)
        penalty = lam * np.square(SLOPES)
        terms = [(fidelity, FIDELITY), (penalty, style.PENALTY), (fidelity + penalty, TOTAL)]
        if (best := bottom(lam, inner)) is None:
            # Drawn only as far as w₁, so that the reader goes looking for the bottom.
            end = SLOPES.index(w1) + 1
            (reading,) = marks.curves_with_cursor(
                losses, SLOPES[:end], w1, (fidelity[:end], FIDELITY)
            )
            verdict = ["no minimum: a larger w₁ always does better"] if w1 == SLOPES[-1] else []
            return marks.readout(reading, *verdict)
        readings = marks.curves_with_cursor(losses, SLOPES, w1, *(terms if lam else terms[:1]))
        marks.point(losses, best, style.MINIMUM)
        return marks.readout(*readings, ("minimum at w₁ =", best[0]))

    alt = (
        "An S-shaped curve through six points of two classes, beside the loss against its weight. "
        "With no penalty the loss falls for ever as the curve steepens. With one it has a minimum."
    )
    prediction = Prediction(
        "Every point is already on its correct side. Where is the log loss least?",
        {
            "nowhere: it keeps falling": "A steeper curve is surer about every true class.",
            "at w₁ = 1": "Every point is on its correct side, but being surer lowers the loss.",
            "near w₁ = 5": "The loss is small there, but it is smaller still at 6, and at 7.",
        },
        answer="nowhere: it keeps falling",
    )
    return Explorer(figure, draw, sliders, alt=alt, data=six_points, prediction=prediction)


@dataclass(frozen=True)
class PenguinFits:
    """One row of `ws` a λ. Each score has two rows: on the training and on the test penguins."""

    split: Split
    X_grid: Array
    ws: Array
    cross_entropy: Array
    per_cent_wrong: Array


@lru_cache(maxsize=2)
def penguin_fits(seed: int, degree: int, lams: tuple[float, ...]) -> PenguinFits:
    split, grid = bills_split(seed), np.dstack(np.meshgrid(LENGTHS, DEPTHS)).reshape(-1, 2)
    powers = [
        polynomial_features_2d(points - split.x.mean(axis=0), degree)
        for points in (split.x, split.x_test, grid)
    ]
    X, X_test, X_grid = (standardize(each, like=powers[0]) for each in powers)
    ws = logistic_path(X, split.y, lams)
    scored = (ws @ X.T, split.y), (ws @ X_test.T, split.y_test)
    cross_entropy = np.array([log_losses(z, y).mean(axis=1) for z, y in scored])
    wrong = np.array([100 * np.mean((z > 0) != y, axis=1) for z, y in scored])
    return PenguinFits(split, X_grid, ws, cross_entropy, wrong)


def penguins() -> Explorer:
    """λ and degree: the decision boundary, over the training penguins and over the test ones."""
    sliders = {
        "lam": log_slider("λ", 1e-7, 1000, start=1e-7, zero=False),
        "degree": slider("degree", range(1, 7), start=6),
    }
    lams = stops_of(sliders["lam"])
    figure, sides = panels("100 training penguins", "233 test penguins", legend_rows=1)
    for plane in sides:
        plane.set(xlim=LENGTHS[[0, -1]], ylim=DEPTHS[[0, -1]])
        plane.set(xlabel="bill length (mm)", ylabel="bill depth (mm)")
    legend(sides[0], CHINSTRAP, OTHER, BOUNDARY, columns=3)
    shades = {"p over 0.9": style.AMBER, "p under 0.1": style.SKY}
    legend(sides[1], *(named(style.WEIGHTS, k, color=c, alpha=0.25) for k, c in shades.items()))

    def draw(lam: float, degree: int, seed: int) -> str:
        fits, at = penguin_fits(seed, degree, tuple(lams)), lams.index(lam)
        _draw_regions(sides, (fits.X_grid @ fits.ws[at]).reshape(len(DEPTHS), len(LENGTHS)))
        birds = (fits.split.x, fits.split.y), (fits.split.x_test, fits.split.y_test)
        for plane, (points, y) in zip(sides, birds):
            for kind, role in enumerate((OTHER, CHINSTRAP)):
                marks.plot(plane, points[y == kind, 0], points[y == kind, 1], role)
        losses = map(marks.number, fits.cross_entropy[:, at])
        return marks.readout(
            "wrong: training {:.0f}%, test {:.1f}%".format(*fits.per_cent_wrong[:, at]),
            "log loss: training {}, test {}".format(*losses),
        )

    prediction = Prediction(
        "As λ rises to 0.02, what changes most?",
        {
            "how many it gets wrong": "That usually falls too, but not always. The larger change "
            "is the white band, where the model now says that it is not sure.",
            "how sure it is": "A white band opens, where the model says that it is not sure. The "
            "number wrong usually falls too, but by less.",
        },
        answer="how sure it is",
    )
    alt = (
        "Penguins by bill length and depth, coloured by species, over shading that shows where the "
        "model is sure. A tiny λ gives a twisted boundary with no doubt around it, a moderate one "
        "a smooth boundary in a white band, and a large one no boundary."
    )
    seed, data = PENGUIN_SEED, bills_split
    return Explorer(figure, draw, sliders, alt=alt, seed=seed, data=data, prediction=prediction)


def _draw_regions(sides: list[Axes], logits: Array) -> None:
    """Shade where p is over 0.9 or under 0.1, and draw the line where it is ½."""
    # This is what `axes.contour` runs on, without the cost of building a ContourSet each frame.
    contours: Any = contour_generator(LENGTHS, DEPTHS, logits)
    pieces = [np.vstack([piece, [np.nan] * 2]) for piece in contours.lines(0)]
    x, y = np.vstack([np.empty((0, 2)), *pieces]).T
    for axes in sides:
        marks.plot(axes, x, y, BOUNDARY)
    for levels, role in (((SURE, np.inf), CHINSTRAP), ((-np.inf, -SURE), OTHER)):
        for outline, starts in zip(*contours.filled(*levels)):
            rings = [Path(ring, closed=True) for ring in np.split(outline, starts[1:-1])]
            area = Path.make_compound_path(*rings)
            shade = {"color": role["color"], "alpha": 0.22, "lw": 0, "zorder": 0}
            for axes in sides:
                add_area(axes, area, shade)

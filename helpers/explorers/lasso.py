"""Lesson 11: a penalty on |w|, which takes weights all the way to zero."""

from functools import lru_cache

import numpy as np

from helpers.datasets.many_features import FEATURES, LINEAR_SEED, linear_sample
from helpers.explorers import marks, style
from helpers.explorers.panels import lambda_axis, legend, panels, plane_axes
from helpers.explorers.shared import rows
from helpers.explorers.style import named
from helpers.live import Controls, Explorer, Prediction, handle, log_slider, slider, stops_of
from helpers.live.pens import add_line
from helpers.maths.inputs import Array
from helpers.maths.lasso import lasso_path, soft_threshold
from helpers.maths.ridge import ridge_path

PATHS = {"ridge": ridge_path, "lasso": lasso_path}
STRIDES = {"ridge": 8, "lasso": 3}  # a hundred curves through every stop would be slow
LOW, HIGH = -1.2, 2
USEFUL = named(style.FIT, "useful", lw=1.2)
USELESS = named(style.FIT, "useless", color=style.GREY, lw=0.6, zorder=2)
CURVATURE = np.array([[1, 0.3], [0.3, 1]])  # of two features whose correlation is 0.3


def paths() -> Explorer:
    """λ and the number of useful features: every weight's path, under each penalty."""
    sliders = {
        "lam": log_slider("λ", 0.1, 1000, start=0),
        "useful": slider("useful features", [1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50], start=3),
    }
    lams = stops_of(sliders["lam"])
    figure, sides = panels("Ridge's 50 weights", "The lasso's 50 weights", legend_rows=1)
    for axes in sides:
        axes.set(ylim=(LOW, HIGH), ylabel="weight")
        legend(axes, USEFUL, USELESS)
        lambda_axis(axes, lams)

    @lru_cache(maxsize=4)
    def fits(name: str, useful: int, seed: int) -> tuple[Array, Array]:
        sample = linear_sample(seed, useful)
        ws = PATHS[name](sample.X, sample.y, lams)
        return ws[:, 1:], rows.errors(sample, ws)[1]

    def draw(lam: float, useful: int, seed: int) -> str:
        parts, at = [], lams.index(lam)
        for name, axes in zip(PATHS, sides):
            weights, test = fits(name, useful, seed)
            corners = np.r_[0, 1 : len(lams) : STRIDES[name]]
            for curves, role in zip(np.split(weights[corners].T, [useful]), (USEFUL, USELESS)):
                marks.plot_many(axes, np.take(lams, corners), curves, role)
            used = weights[at][weights[at] != 0]
            marks.cursor(axes, lam)
            dots = named(
                style.DOT, f"{name} weights", color=style.INK, ms=3.5, mew=0, clip_on=False
            )
            shown = used[(used >= LOW) & (used <= HIGH)]
            marks.plot(axes, np.full(len(shown), lam), shown, dots)
            parts.append((f"{name} uses {len(used)} of {FEATURES}, test error", test[at]))
        return marks.readout(*parts)

    alt = (
        "Fifty weights against λ for ridge and for the lasso. Ridge's "
        "all fade together. The lasso's reach zero one by one, and the useful ones go last."
    )
    prediction = Prediction(
        "At the λ where it predicts best, the lasso will use",
        {
            "fewer than 3 features": "Dropping a useful feature costs far more than keeping a few "
            "useless ones with tiny weights.",
            "exactly 3": "Removing every useless feature shrinks the useful ones too far.",
            "more than 3": "Removing every useless feature shrinks the useful ones too far.",
        },
        answer="more than 3",
    )
    seed, data = LINEAR_SEED, linear_sample
    return Explorer(figure, draw, sliders, alt=alt, seed=seed, data=data, prediction=prediction)


def one_weight() -> Explorer:
    """The penalty p and the data's choice z, for the loss (w − z)² + p |w|."""
    sliders = {
        "p": slider("p", np.arange(121) / 20, start=1),
        "z": slider("z", np.arange(-30, 31) / 10, start=1.5),
    }
    figure, (loss, rule) = panels("The loss of one weight", "Where its minimum lies")
    data = named(style.TRAINING_ERROR, "(w − z)²", lw=1.2)
    price, total = (
        named(style.PENALTY, "p |w|", lw=1.2),
        named(style.FIT, "their sum", color=style.INK, lw=1.8),
    )
    lasso, ridge = (
        named(style.FIT, "lasso"),
        named(style.FIT, "ridge", color=style.GREY, ls="--", lw=1.3),
    )
    free = named(style.GUIDE, "no penalty", lw=1.2)
    grid = np.arange(-70, 71) / 20
    loss.set(xlim=(-3.5, 3.5), ylim=(-0.5, 12), xlabel="w", ylabel="loss")
    loss.axvline(0, **style.GUIDE)
    legend(loss, data, price, total, style.MINIMUM)
    rule.set(xlim=(-3.5, 3.5), ylim=(-3.5, 3.5), xlabel="z, the weight with no penalty")
    rule.set_ylabel("w, the penalized weight")
    rule.plot(grid, grid, **free)
    legend(rule, lasso, ridge, free, columns=3)

    def draw(p: float, z: float) -> str:
        w = float(soft_threshold(z, p / 2))
        terms = (grid - z) ** 2, p * np.abs(grid)
        for curve, role in zip((*terms, sum(terms)), (data, price, total)):
            marks.plot(loss, grid, curve, role)
        marks.point(loss, [w, (w - z) ** 2 + p * abs(w)], style.MINIMUM)
        marks.plot(rule, grid, soft_threshold(grid, p / 2), lasso)
        marks.plot(rule, grid, grid / (1 + p), ridge)
        marks.point(rule, [z, w], style.MINIMUM)
        return marks.readout(("lasso w =", w), ("ridge w =", z / (1 + p)))

    alt = (
        "A parabola plus a V, whose lowest point slides into the V's corner and stays, beside "
        "the fitted weight against the unpenalized one. The lasso's line is flat around zero."
    )
    prediction = Prediction(
        "With z = 1.5, the minimum reaches w = 0",
        {
            "at p = 1.5": "The parabola's slope at 0 is 2z in size, so p must reach 3.",
            "at p = 3": "The parabola's slope at 0 is 2z = 3 in size, and the penalty's is p.",
            "never": "That is ridge. This penalty stays steep all the way to its corner.",
        },
        answer="at p = 3",
        cover=[rule],
    )
    return Explorer(figure, draw, sliders, alt=alt, prediction=prediction)


def budgets() -> Explorer:
    """The least-squares weights, to drag: where their contours touch a disc, and a diamond."""
    figure, sides = panels("Ridge: a disc", "The lasso: a diamond", height=4.3, legend_rows=1)
    contour = named(style.TRAINING_ERROR, "contour", lw=1.2)
    budget, centre = (
        named(style.PENALTY, "budget"),
        named(style.TRAINING_DATA, "least squares", ms=7),
    )
    angle = np.linspace(0, 2 * np.pi, 2001)
    circle = np.array([np.cos(angle), np.sin(angle)]).round(12)  # so that a corner has a true 0
    for axes in sides:
        plane_axes(axes, (1.2, 0.6), 8)
    legend(sides[0], centre, contour)
    legend(sides[1], budget, named(style.MINIMUM, "fit"))

    def draw(best: tuple[float, float], r: float) -> str:
        parts = []
        for axes, name, power in zip(sides, PATHS, (2, 1)):
            edge = r * circle / np.linalg.norm(circle, power, axis=0)
            is_inside = np.linalg.norm(best, power) <= r
            allowed = np.array([best]) if is_inside else edge.T
            rises = np.sum((allowed - best) @ CURVATURE * (allowed - best), axis=1) / 2
            w = allowed[rises.argmin()]
            add_line(axes, edge[0, ::25], edge[1, ::25], named(budget, f"{name} budget"))
            marks.bowl(axes, CURVATURE, best, [rises.min()], named(contour, f"{name} contour"))
            marks.point(axes, best, centre)
            marks.point(axes, w, named(style.MINIMUM, name, ms=13))
            shown = marks.with_minus_signs(", ".join(f"{w_j:.2f}" if w_j else "0" for w_j in w))
            parts.append(f"{name} w = ({shown})")
        return marks.readout(*parts)

    alt = (
        "An elliptical contour of the training error touches a disc, away from both axes. Another "
        "touches a diamond at its corner, where w₂ is zero."
    )
    w1s, w2s = np.arange(-24, 46) / 10, np.arange(-22, 35) / 10
    sliders: Controls = {
        "best": handle("least-squares weights", sides[1], w1s, w2s, start=(3, 1.3)),
        "r": slider("r", np.arange(2, 26) / 10, start=1.1),
    }
    return Explorer(figure, draw, sliders, alt=alt)

"""Lesson 06: a step of descent is a shrink, then a pull from the data."""

import numpy as np

from helpers.datasets.generated import four_examples
from helpers.explorers import marks, style
from helpers.explorers.panels import legend, panels, plane_axes
from helpers.explorers.style import named
from helpers.live import Explorer, log_slider, slider
from helpers.maths.descent import gradient_descent, hessian, step_size_limit
from helpers.maths.inputs import Array
from helpers.maths.ridge import fit_ridge, ridge_loss

STEPS = 40
DIVERGED = 1000  # times the loss at the start
SHRINK = named(style.PENALTY, "shrink", ls=(0, (2, 1.5)), lw=2.6, zorder=5)
PULL = named(style.TRAINING_ERROR, "data's pull", zorder=4)
PATH = named(style.FIT, "path", lw=1.2, marker="o", ms=2.5)
WHOLE_STEP = named(style.FIT, "whole step")
LOSS = named(PATH, "loss")
LEAST = named(style.NOISE_FLOOR, "least loss")


def descent() -> Explorer:
    """τ, λ and step: the path over the contours, one step close up, and the loss."""
    X, y = four_examples()
    sliders = {
        "tau": log_slider("τ", 0.01, 1, start=0.2, zero=False),
        "lam": log_slider("λ", 0.01, 10, start=0.5),
        "step": slider("step", range(1, STEPS + 1), start=3),
    }
    figure, (plane, close_up, losses) = panels("The path", "This step, magnified", "The loss")
    plane_axes(plane, (1.5, 0.15), 3.8)
    legend(plane, PATH, style.MINIMUM)
    plane_axes(close_up, (0, 0), 2.3, "scaled change in ")
    legend(close_up, SHRINK, PULL, WHOLE_STEP)
    losses.set(xlim=(-1, STEPS + 1), ylim=(0, 12), xlabel="step", ylabel="loss L")
    legend(losses, LOSS, LEAST)

    def draw(tau: float, lam: float, step: int) -> str:
        path, best = gradient_descent(X, y, lam, tau, STEPS), fit_ridge(X, y, lam)
        H, least, factor = hessian(X, lam), ridge_loss(X, y, best, lam), 1 - 2 * tau * lam / 2
        loss = least + np.sum((path - best) @ H * (path - best), axis=1) / 2
        before, after = path[step - 1, 1:], path[step, 1:]
        marks.bowl(plane, H[1:, 1:], best[1:], np.arange(1, 8) ** 2 / 6, style.CONTOURS)
        marks.plot(plane, path[:, 1], path[:, 2], PATH | {"alpha": 0.8})
        marks.point(plane, best[1:], style.MINIMUM | {"zorder": 2})
        marks.point(
            plane, after, style.DOT | {"label": "now", "color": style.GREEN, "ms": 8, "zorder": 6}
        )
        corners = np.array([before, factor * before, after])
        moves = corners - before
        magnified = moves / max(np.abs(moves).max(), 1e-9)
        for axes, (start, shrunk, end) in ((plane, corners), (close_up, magnified)):
            marks.arrows(axes, start, shrunk, SHRINK, head=0.05)
            marks.arrows(axes, shrunk, end, PULL, head=0.05)
        marks.arrows(close_up, magnified[0], magnified[2], WHOLE_STEP, head=0.05)
        marks.plot(losses, [0, STEPS], [least, least], LEAST)
        (now,) = marks.curves_with_cursor(losses, [*range(STEPS + 1)], step, (loss, LOSS))
        limit = step_size_limit(X, lam)
        return marks.readout(("shrink factor", factor), now, verdict(tau / limit, loss))

    alt = (
        "Gradient descent's path over the contours of the loss, one step magnified into an arrow "
        "towards zero and an arrow from the data, and the loss at each step. With a large τ the "
        "path zigzags, and past a limit it flies apart."
    )
    return Explorer(figure, draw, sliders, alt=alt, data=four_examples)


def verdict(share_of_limit: float, loss: Array) -> str:
    if (blown := np.flatnonzero(loss > DIVERGED * loss[0])).size:
        return f"diverged at step {blown[0]}, where the loss passed {DIVERGED} times its start"
    if np.isclose(share_of_limit, 1):
        return "bouncing for ever: τ is exactly at the limit"
    if share_of_limit > 1:
        return "diverging slowly"
    return "converging, with overshoot" if share_of_limit > 0.5 + 1e-9 else "converging"


def decay() -> Explorer:
    """λ, τ and d: one weight that the data leave alone."""
    sliders = {
        "lam": log_slider("λ", 0.01, 10, start=1),
        "tau": log_slider("τ", 0.01, 1, start=0.1, zero=False),
        "d": slider("d", range(1, 21), start=2),
    }
    figure, (weight, factors) = panels("A weight left to decay", "The factor, for each d")
    weight.set(xlim=(-1, STEPS + 1), ylim=(-1.15, 1.15), xlabel="step", ylabel="weight")
    factors.set(xlim=(0.5, 20.5), ylim=(-1.15, 1.15), xticks=[1, 5, 10, 15, 20])
    factors.set(xlabel="d, the number of features", ylabel="1 − 2τλ/d")
    decaying, shrink = named(PATH, "weight"), named(style.PENALTY, "shrink factor")
    for axes, role in ((weight, decaying), (factors, shrink)):
        axes.axhline(0, **style.GUIDE)
        legend(axes, role)
    steps, ds = np.arange(STEPS + 1), np.arange(1, 21)

    def draw(lam: float, tau: float, d: int) -> str:
        (reading,) = marks.curves_with_cursor(factors, [*ds], d, (1 - 2 * tau * lam / ds, shrink))
        weights = reading[1] ** steps
        marks.plot(weight, steps, weights, decaying)
        return marks.readout(reading, (f"weight after {STEPS} steps", weights[-1]))

    alt = (
        "A weight that starts at 1 and is multiplied by the shrink factor at every step, beside "
        "that factor against d. It decays faster with larger λ or τ, and slower with larger d."
    )
    return Explorer(figure, draw, sliders, alt=alt)

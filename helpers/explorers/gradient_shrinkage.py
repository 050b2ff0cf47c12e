"""Lesson 06: a step of descent is a shrink, then a pull from the data."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.datasets.generated import four_examples
from helpers.datasets.pictured import HILL_X, hill
from helpers.explorers import marks, style
from helpers.explorers.attempts import attempt
from helpers.explorers.panels import legend, panels, plane_axes
from helpers.explorers.style import Role, named
from helpers.live import Explorer, Prediction, Still, log_slider, slider
from helpers.maths.descent import gradient_descent, hessian, step_size_limit
from helpers.maths.features import polynomial_features, standardize
from helpers.maths.inputs import Array
from helpers.maths.ridge import fit_ridge, ridge_loss

STEPS = 40
AGAIN = "When you have changed your function and run its cell, run this cell again."
DIVERGED = 1000  # times the loss at the start
SHRINK = named(style.PENALTY, "decay", ls=(0, (2, 1.5)), lw=2.6, zorder=5)
PULL = named(style.TRAINING_ERROR, "data's pull", zorder=4)
PATH = named(style.FIT, "path", lw=1.2, marker="o", ms=2.5)
STEP = named(style.FIT, "their sum: the step", color=style.INK, lw=1.2)
LOSS = named(PATH, "loss")
LEAST = named(style.NOISE_FLOOR, "least loss")
RIGHT_PATH = named(style.GHOST, "the right step")
YOUR_PATH = named(PATH, "your step", zorder=4)
NOW = named(style.DOT, "now", color=style.GREEN, ms=8, zorder=6)

HILL_GRID = np.linspace(-0.65, 1.05, 60)


def _hill_panels(lam: float, *paths: Role) -> tuple[Figure, Axes, Axes]:
    X, y = hill()
    best = fit_ridge(X, y, lam)
    figure, (plane, curve) = panels("The path of the weights", "The curve at this step")
    plane_axes(plane, (0.1, -0.2), 1.15)
    marks.bowl(
        plane, hessian(X, lam)[1:, 1:], best[1:], np.arange(1, 12) ** 2 / 250, style.CONTOURS
    )
    legend(plane, *paths, style.MINIMUM, columns=3)
    curve.set(xlim=HILL_GRID[[0, -1]], ylim=(-0.5, 1.5), xlabel="x", ylabel="y")
    return figure, plane, curve


def _draw_hill(plane: Axes, curve: Axes, lam: float) -> None:
    """These hold still, but are drawn with each frame so as to lie on top of it."""
    X, y = hill()
    marks.point(plane, fit_ridge(X, y, lam)[1:], style.MINIMUM)
    marks.plot(curve, HILL_X, y, style.TRAINING_DATA)


def _draw_walk(plane: Axes, curve: Axes, path: Array, role: Role, fit: Role) -> None:
    """The weights so far, and the curve of the last of them."""
    powers = polynomial_features(HILL_X, 2)
    X_grid = standardize(polynomial_features(HILL_GRID, 2), like=powers)
    marks.plot(plane, path[:, 1], path[:, 2], role)
    marks.plot(curve, HILL_GRID, X_grid @ path[-1], fit)


def downhill(lam: float, tau: float) -> Explorer:
    """Play: descent's path over the contours, and the curve that improves as it goes."""
    X, y = hill()
    path = gradient_descent(X, y, lam, tau, STEPS)
    figure, plane, curve = _hill_panels(lam, PATH)
    legend(curve, style.TRAINING_DATA, style.FIT)

    def draw(step: int) -> str:
        _draw_hill(plane, curve, lam)
        _draw_walk(plane, curve, path[: step + 1], PATH, style.FIT)
        marks.point(plane, path[step, 1:], NOW)
        weights = zip(("w₀ =", "w₁ =", "w₂ ="), path[step])
        return marks.readout(("loss", ridge_loss(X, y, path[step], lam)), *weights)

    prediction = Prediction(
        "τ stays the same. Near the bottom, the steps will be",
        {
            "longer": "A step is τ times the slope, and the slope is gentler near the bottom.",
            "just as long": "τ is the same, but a step is τ times the slope, and the slope fades.",
            "shorter": "A step is τ times the slope, and the slope fades to zero at the bottom.",
        },
        answer="shorter",
    )
    alt = (
        "Gradient descent's path over the contours of the loss, beside twelve points and the curve "
        "that the weights give at each step. The curve starts flat at zero, rises, and bends into "
        "an arch, while the steps get shorter."
    )
    sliders = {"step": slider("step", range(STEPS + 1), play=8)}
    return Explorer(figure, draw, sliders, alt=alt, data=hill, prediction=prediction)


def your_descent(descent_step: Callable[..., Array], lam: float, tau: float) -> Explorer:
    """Play: the path that a student's own step takes, over the right one."""
    X, y = hill()
    right = gradient_descent(X, y, lam, tau, STEPS)
    yours, trouble = [right[0]], ""
    while len(yours) <= STEPS and not trouble:
        w, trouble = attempt(descent_step, X, y, yours[-1], lam, tau, like=right[0])
        yours += [] if trouble else [w]
    figure, plane, curve = _hill_panels(lam, RIGHT_PATH, YOUR_PATH)
    your_fit = named(style.FIT, "your fit")
    legend(curve, style.TRAINING_DATA, named(RIGHT_PATH, "the right fit"), your_fit, columns=3)

    def draw(step: int) -> str:
        _draw_hill(plane, curve, lam)
        _draw_walk(plane, curve, right[: step + 1], RIGHT_PATH, named(RIGHT_PATH, "the right fit"))
        path = np.array(yours[: step + 1])
        if len(yours) > 1:
            _draw_walk(plane, curve, path, YOUR_PATH, your_fit)
            marks.point(plane, path[-1, 1:], NOW)
        if trouble and step >= len(yours) - 1:
            return (f"At step {len(yours)}: " if len(yours) > 1 else "") + f"{trouble}\n{AGAIN}"
        if np.allclose(path, right[: step + 1], rtol=1e-6, atol=1e-9):
            return "✓ Your weights are the right ones at every step so far."
        yours_now, right_now = ("; ".join(map(marks.number, w)) for w in (path[-1], right[step]))
        return f"✗ They differ: your w = ({yours_now}), and the right w = ({right_now}).\n{AGAIN}"

    alt = (
        "The right path of gradient descent in grey, with the path of your own step drawn over "
        "it, beside the curve that each gives."
    )
    sliders = {"step": slider("step", range(STEPS + 1), start=STEPS, play=8)}
    return Explorer(figure, draw, sliders, alt=alt, data=hill)


def descent() -> Explorer:
    """τ, λ and step: the path over the contours, one step's two parts, and the loss."""
    X, y = four_examples()
    sliders = {
        "tau": log_slider(
            "τ", 0.01, 1, start=0.15, zero=False, include=[0.15, 0.27, 0.38, 0.39, 0.54]
        ),
        "lam": log_slider("λ", 0.01, 10, start=2, include=[6.8]),
        "step": slider("step", range(1, STEPS + 1), start=2, play=10),
    }
    figure, (plane, losses) = panels("The path, and the two parts of this step", "The loss")
    plane_axes(plane, (1.3, 0.0), 3.2)
    legend(plane, SHRINK, PULL, STEP, style.MINIMUM)
    losses.set(xlim=(-1, STEPS + 1), ylim=(0, 12), xlabel="step", ylabel="loss L")
    legend(losses, LOSS, LEAST)

    def draw(tau: float, lam: float, step: int) -> str:
        path, best = gradient_descent(X, y, lam, tau, STEPS), fit_ridge(X, y, lam)
        H, least, factor = hessian(X, lam), ridge_loss(X, y, best, lam), 1 - 2 * tau * lam / 2
        loss = least + np.sum((path - best) @ H * (path - best), axis=1) / 2
        before, after = path[step - 1, 1:], path[step, 1:]
        marks.bowl(plane, H[1:, 1:], best[1:], np.arange(1, 8) ** 2 / 6, style.CONTOURS)
        marks.plot(plane, path[:step, 1], path[:step, 2], PATH | {"alpha": 0.8, "lw": 0.7})
        marks.point(plane, best[1:], style.MINIMUM | {"zorder": 2})
        marks.arrows(plane, before, after, STEP, head=0.03)
        marks.point(plane, before, NOW | {"ms": 6})
        marks.arrows(plane, before, factor * before, SHRINK, head=0.03)
        marks.arrows(plane, before, after + before - factor * before, PULL | {"lw": 2.2}, head=0.03)
        marks.plot(losses, [0, STEPS], [least, least], LEAST)
        (now,) = marks.curves_with_cursor(losses, [*range(STEPS + 1)], step, (loss, LOSS))
        limit = step_size_limit(X, lam)
        parts = (factor * before - before, "decay"), (after - factor * before, "pull")
        lengths = ((f"length of the {name}", float(np.hypot(*part))) for part, name in parts)
        return marks.readout(("shrink factor", factor), *lengths, now, verdict(tau / limit, loss))

    prediction = Prediction(
        "When descent has stopped moving, the two arrows are",
        {
            "both zero": "The decay is zero only at w = 0. The two stay, and cancel.",
            "equal and opposite": "Each step shrinks the weights, and the data pull them back.",
            "equal, in the same direction": "Then the weights would still be moving.",
        },
        answer="equal and opposite",
    )
    alt = (
        "Gradient descent's path over the contours of the loss, with one step split into an arrow "
        "towards zero and an arrow from the data, and the loss at each step. With a large τ the "
        "path zigzags, and past a limit it flies apart."
    )
    return Explorer(figure, draw, sliders, alt=alt, data=four_examples, prediction=prediction)


def one_weight() -> Explorer:
    """τ: eight steps on the parabola (w − 1)², whose curvature is 2."""
    figure, (axes,) = panels("Eight steps on L = (w − 1)², from w = 0", legend_rows=1)
    grid = np.linspace(-1.5, 3.5, 101)
    axes.set(xlim=grid[[0, -1]], ylim=(-0.2, 5), xlabel="w", ylabel="loss L")
    parabola = named(style.CONTOURS, "loss", lw=2)
    axes.plot(grid, (grid - 1) ** 2, **parabola)
    legend(axes, parabola, PATH, named(NOW, "after 8 steps"), columns=3)

    def draw(tau: float) -> str:
        w = 1 - (1 - 2 * tau) ** np.arange(9)
        marks.plot(axes, w, (w - 1) ** 2, PATH | {"ms": 4})
        marks.point(axes, [w[-1], (w[-1] - 1) ** 2], NOW)
        factor = ("each step multiplies the distance from w = 1 by", 1 - 2 * tau)
        return marks.readout(factor, ("after 8 steps w =", w[-1]))

    prediction = Prediction(
        "At τ = 1, the steps will",
        {
            "land on the minimum": "That happens at τ = 0.5. At τ = 1 a step is twice as long.",
            "jump between two points": "Each step lands equally high on the opposite side.",
            "go further and further away": "That starts just above τ = 1.",
        },
        answer="jump between two points",
    )
    alt = (
        "Steps of gradient descent on a parabola. A small τ creeps down one side, a larger one "
        "zigzags across the minimum, and a still larger one climbs out."
    )
    sliders = {"tau": slider("τ", np.arange(1, 121) / 100, start=0.05)}
    return Explorer(figure, draw, sliders, alt=alt, prediction=prediction)


def three_runs() -> Still:
    """To diagnose: the loss at three learning rates."""
    X, y = four_examples()
    figure, sides = panels("Run A", "Run B", "Run C", height=2.6, legend_rows=0)
    for axes, tau in zip(sides, (0.2, 0.56, 0.004)):
        losses = [ridge_loss(X, y, w, 0.5) for w in gradient_descent(X, y, 0.5, tau, STEPS)]
        axes.set(xlim=(-1, STEPS + 1), ylim=(0, 12), xlabel="step", ylabel="loss L")
        marks.plot(axes, range(STEPS + 1), losses, LOSS)
    alt = (
        "The loss against the step, in three runs. In A it falls fast and levels off. In B it soon "
        "rises off the scale. In C it falls slowly, and is still falling at the end."
    )
    return Still(figure, alt)


def verdict(share_of_limit: float, loss: Array) -> str:
    if (blown := np.flatnonzero(loss > DIVERGED * loss[0])).size:
        return f"diverged at step {blown[0]}, where the loss passed {DIVERGED} times its start"
    if np.isclose(share_of_limit, 1):
        return "never settling: τ is exactly at the limit"
    if share_of_limit > 1:
        return "diverging slowly"
    return "converging, with overshoot" if share_of_limit > 0.5 + 1e-9 else "converging"


def decay() -> Explorer:
    """λ, τ and d: one weight that the data leave alone."""
    sliders = {
        "lam": log_slider("λ", 0.01, 10, start=1, include=[2.5]),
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

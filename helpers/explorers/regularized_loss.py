"""Lesson 05: the two terms of the loss, and what λ trades between them."""

import numpy as np

from helpers.datasets.generated import NOISE, WAVE_SEED, four_examples, wave_sample
from helpers.datasets.pictured import four_points, penguin_sizes, training_sets
from helpers.explorers import marks, style
from helpers.explorers.panels import lambda_axis, legend, panels, plane_axes, zones
from helpers.explorers.shared import polynomial, refits
from helpers.explorers.style import PENALTY, RESIDUALS, TRAINING_ERROR, named
from helpers.live import Controls, Explorer, Prediction, handle, log_slider, slider, stops_of
from helpers.maths.descent import hessian
from helpers.maths.ridge import fit_ridge, mean_squared_error, ridge_loss, ridge_path

LOSS = named(style.FIT, "loss L", color=style.INK, lw=1, zorder=1)
YOUR_WEIGHTS = named(style.DOT, "your weights", color=style.GREEN, ms=8, zorder=6)


def balance() -> Explorer:
    """λ and degree: the curve, and the two terms of its loss."""
    sliders = {
        "lam": log_slider("λ", 1e-8, 100, start=0),
        "degree": slider("degree", range(1, 12), start=9),
    }
    lams = stops_of(sliders["lam"])
    figure, (fit, terms) = panels("The curve", "The two terms of its loss", legend_rows=1)
    polynomial.fit_axes(fit, (-2.2, 2.2), columns=3)
    terms.set(ylim=(0, 0.65), ylabel="size of the term")
    legend(terms, TRAINING_ERROR, PENALTY, LOSS, columns=3)
    lambda_axis(terms, lams)

    def draw(lam: float, degree: int, seed: int) -> str:
        ws, (training, test) = polynomial.wave_path(seed, degree, tuple(lams))
        penalty = np.divide(lams, degree) * np.sum(ws[:, 1:] ** 2, axis=1)
        polynomial.draw_fit(fit, wave_sample(seed), ws[lams.index(lam)])
        curves = (training, TRAINING_ERROR), (penalty, PENALTY), (training + penalty, LOSS)
        *parts, loss = map(marks.readout, marks.curves_with_cursor(terms, lams, lam, *curves))
        return marks.readout(f"{' + '.join(parts)} = {loss}", ("test error", test[lams.index(lam)]))

    prediction = Prediction(
        "As λ grows, the penalty term of the fitted curve will",
        {
            "rise, then fall": "At a large λ the weights are almost 0, and their squares fall "
            "faster than λ rises.",
            "only rise": "It would if the weights stayed the same. But at a large λ they are "
            "almost 0, and their squares fall faster than λ rises.",
            "only fall": "At λ = 0 it is 0, so it has to rise first.",
        },
        answer="rise, then fall",
        cover=[terms],
    )
    alt = (
        "A polynomial fit, beside its training error, its penalty and their sum against λ. The "
        "training error only rises. The penalty rises and then falls."
    )
    data = wave_sample
    return Explorer(
        figure, draw, sliders, alt=alt, seed=WAVE_SEED, data=data, prediction=prediction
    )


def landscape() -> Explorer:
    """A point (w₀, w₁) to drag over the contours of the loss, beside the line that it means."""
    X, y = four_points()
    figure, (plane, line) = panels("Drag the green dot", "The line with those weights")
    plane.set(xlim=(-1.7, 4.7), ylim=(-1.1, 2.6), xlabel="intercept w₀", ylabel="slope w₁")
    plane.axhline(0, **style.GUIDE)
    legend(plane, YOUR_WEIGHTS, named(style.CONTOURS, "equal loss: 1, 2, 4, 8, …"))
    ends = np.array([-0.3, 3.3])
    line.set(xlim=ends, ylim=(-2, 8), xlabel="x", ylabel="y", xticks=range(4))
    legend(line, style.TRAINING_DATA, style.FIT, RESIDUALS, columns=3)

    def draw(w: tuple[float, float], lam: float) -> str:
        best = fit_ridge(X, y, lam)
        heights = 2.0 ** np.arange(9) - ridge_loss(X, y, best, lam)
        marks.bowl(plane, hessian(X, lam), best, heights[heights > 0], style.CONTOURS)
        marks.point(plane, w, YOUR_WEIGHTS)
        marks.plot(line, ends, w[0] + w[1] * ends, style.FIT)
        marks.plot_many(line, X[:, [1, 1]], np.column_stack([y, X @ w]), RESIDUALS)
        marks.plot(line, X[:, 1], y, style.TRAINING_DATA)
        fidelity, penalty = mean_squared_error(X, y, w), lam * w[1] ** 2
        terms = f"training error {fidelity:.3f} + penalty {penalty:.3f}"
        weights = marks.with_minus_signs(f"w₀ = {w[0]:.2f}, w₁ = {w[1]:.2f}")
        return marks.readout(weights, f"{terms} = loss {fidelity + penalty:.3f}")

    alt = (
        "A contour map of the loss over the intercept and the slope, with a point to drag, beside "
        "the four training points, the line that has those two weights, and its residuals. The "
        "residuals are shortest when the point is in the middle of the contours, at λ = 0."
    )
    w0s, w1s = np.arange(-15, 46) / 10, np.arange(-20, 51) / 20
    sliders: Controls = {
        "w": handle("intercept and slope", plane, w0s, w1s, start=(3.5, 1)),
        "lam": log_slider("λ", 0.01, 100, start=0, include=[1.5]),
    }
    prediction = Prediction(
        "As λ rises, the lowest place will move",
        {
            "straight down": "The slope falls. But the intercept also rises, to lift the line.",
            "down and to the left": "The intercept has no penalty. It rises, to lift the line.",
            "down and to the right": "The slope falls, and the intercept rises to lift the line.",
        },
        answer="down and to the right",
    )
    return Explorer(figure, draw, sliders, alt=alt, data=four_points, prediction=prediction)


def path() -> Explorer:
    """λ: three weights, each of which leaves a trail."""
    lam_slider = log_slider("λ", 0.01, 1000, start=0)
    lams = stops_of(lam_slider)
    weights = ridge_path(*penguin_sizes(), lams)[:, 1:]
    figure, (axes,) = panels("Three weights of one model", legend_rows=1)
    lambda_axis(axes, lams)
    axes.set(ylim=(-150, 800), ylabel="value of the weight")
    axes.axhline(0, **style.GUIDE)
    roles = [
        named(style.FIT, "bill length", color=style.INK, ls="--"),
        named(style.FIT, "bill depth", color=style.GREY, ls=":"),
        named(style.FIT, "flipper length"),
    ]
    legend(axes, *roles, columns=3)

    def draw(lam: float) -> str:
        end = lams.index(lam) + 1
        readings = marks.curves_with_cursor(axes, lams[:end], lam, *zip(weights[:end].T, roles))
        return marks.readout(*readings, ("norm", float(np.linalg.norm(weights[end - 1]))))

    prediction = Prediction(
        "As λ grows, will every weight move steadily towards 0?",
        {
            "yes": "Only their norm must fall. A small weight can grow, to do part of the work of "
            "a large one.",
            "no": "Only their norm must fall. Here one small weight grows, and another changes "
            "its sign and then grows.",
        },
        answer="no",
    )
    alt = (
        "Three weights against λ, drawn as far as the slider. The weight of flipper length only "
        "falls. Those of bill length and bill depth first grow in size, and then fade."
    )
    sliders = {"lam": lam_slider}
    return Explorer(figure, draw, sliders, alt=alt, data=penguin_sizes, prediction=prediction)


def bowls() -> Explorer:
    """λ: the two terms as bowls over (w₁, w₂), and their sum."""
    X, y = four_examples()
    lam_slider = log_slider("λ", 0.01, 100, start=0.5)
    figure, (data, penalty, total) = panels("Training error", "+ penalty", "= the loss")
    heights = np.arange(1, 9) ** 2 / 4
    ws = ridge_path(X, y, stops_of(lam_slider))[:, 1:]
    least_squares = named(
        style.MINIMUM, "least squares", color=TRAINING_ERROR["color"], marker="o", ms=7
    )
    origin = named(
        least_squares, "all weights zero", color=style.PENALTY["color"], marker="D", ms=6
    )
    route = named(style.FIT, "as λ varies", lw=1)
    for axes in (data, penalty, total):
        plane_axes(axes, (1.2, -0.2), 5.6)
    marks.bowl(data, hessian(X, 0)[1:, 1:], ws[0], heights, TRAINING_ERROR | {"lw": 0.9})
    marks.plot(total, ws[:, 0], ws[:, 1], route)
    for axes, at, role in [(data, ws[0], least_squares), (penalty, [0, 0], origin)]:
        marks.point(axes, at, role)
        marks.point(total, at, role)
        legend(axes, role)
    legend(total, style.MINIMUM, route)

    def draw(lam: float) -> str:
        w = fit_ridge(X, y, lam)
        if lam > 0:
            marks.bowl(penalty, lam * np.eye(2), [0, 0], heights, style.PENALTY | {"lw": 0.9})
        marks.bowl(total, hessian(X, lam)[1:, 1:], w[1:], heights, style.CONTOURS)
        marks.point(total, w[1:], style.MINIMUM)
        length, fidelity = np.linalg.norm(w[1:]), mean_squared_error(X, y, w)
        return marks.readout(
            ("w₁ =", w[1]), ("w₂ =", w[2]), ("norm", float(length)), ("training error", fidelity)
        )

    alt = (
        "Three contour maps over w₁ and w₂: a tilted bowl at the least-squares weights, a round "
        "bowl at zero, and their sum, whose lowest point slides from the first to the second."
    )
    return Explorer(figure, draw, {"lam": lam_slider}, alt=alt, data=four_examples)


def trade() -> Explorer:
    """λ at degree 9: a cloud of refits beside the exact bias², variance and error."""
    lam_slider = log_slider("λ", 1e-8, 100, start=0)
    lams = stops_of(lam_slider)
    figure, cloud, terms = refits.layout()
    lambda_axis(terms, lams)
    zones(terms, "over-fits", "under-fits")
    exact = np.array([polynomial.exact_terms(wave_sample(), 9, lam) for lam in lams])

    def draw(lam: float, seed: int) -> str:
        refits.draw_cloud(cloud, training_sets(seed), 9, lam)
        return refits.draw_terms(terms, lams, exact, NOISE, lam)

    alt = (
        "Twenty fits, beside bias², variance and expected test error against λ. As λ grows "
        "the fits draw together, and later their mean sags away from the true wave."
    )
    prediction = Prediction(
        "As λ rises from 0, what happens first?",
        {
            "the bias rises": "It does rise, but slowly at first. The variance has halved by then.",
            "the variance falls": "A small λ removes the large weights that cancel, and the wave "
            "does not need those.",
            "both at the same rate": "If they did, no λ could lower their sum.",
        },
        answer="the variance falls",
        cover=[terms],
    )
    sliders, data = {"lam": lam_slider}, training_sets
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=data, prediction=prediction)

"""Lesson 07: what λ does to the matrix of the normal equation."""

from functools import cache

import numpy as np

from helpers.datasets.generated import four_examples, wave_sample
from helpers.datasets.pictured import three_points
from helpers.explorers import marks, style
from helpers.explorers.panels import label, lambda_axis, legend, log_axis, panels, plane_axes
from helpers.explorers.shared import polynomial
from helpers.explorers.shared.polynomial import GRID
from helpers.explorers.style import DOT, FIT, GREEN, GREY, INK, PENALTY, named
from helpers.live import Explorer, Prediction, log_slider, slider, stops_of
from helpers.maths.descent import hessian
from helpers.maths.features import add_intercept, polynomial_features, standardize
from helpers.maths.inputs import Array
from helpers.maths.ridge import fit_ridge, ridge_alphas

PLAIN = named(DOT, "at λ = 0", color=GREY, mfc="none", mec=GREY, mew=1, ms=7)
LIFTED = named(DOT, "at this λ", color=GREEN, zorder=5)
LIFT = named(PENALTY, "α = nλ/d", lw=1.2)
CONDITION = named(FIT, "condition number", color=INK, lw=1.6)
ARROW = named(style.TRAINING_ERROR, "v", color=INK, lw=2.2, zorder=5)


def bunched() -> Explorer:
    """The spread of three points, and λ: how much of its slope their line keeps."""
    figure, (axes,) = panels("A line through three points", legend_rows=1)
    ends, plain = np.array([-2.1, 2.1]), named(style.GHOST, "least squares")
    axes.set(xlim=ends, ylim=(-3, 9.5), xlabel="x", ylabel="y")
    axes.plot(ends, 3 + 2.5 * ends, **plain)
    legend(axes, style.TRAINING_DATA, plain, named(FIT, "ridge"), columns=3)

    def draw(spread: float, lam: float) -> str:
        X, y = three_points(spread)
        w, held = fit_ridge(X, y, lam), 2 * spread**2
        marks.plot(axes, ends, w[0] + w[1] * ends, FIT)
        marks.plot(axes, X[:, 1], y, style.TRAINING_DATA | {"ms": 8})
        equation = f"({held:.3g} + {3 * lam:.3g}) w₁ = {2.5 * held:.3g}"
        return marks.readout(equation, ("w₁ =", w[1]), ("share kept", w[1] / 2.5))

    prediction = Prediction(
        "Keep λ = 1, and move the points close together. The slope will keep",
        {
            "more of its size": "Close points say little about a slope, so the penalty decides.",
            "the same share": "The 3 stays, but Σx² falls, and the share is Σx² / (Σx² + 3).",
            "less of its size": "Close points say little about a slope. Σx² falls and the 3 stays.",
        },
        answer="less of its size",
    )
    alt = (
        "Three points, their least-squares line and their flatter ridge line. As the points move "
        "together, the ridge line becomes almost level."
    )
    sliders = {
        "spread": slider("spread", np.arange(1, 41) / 20, start=1),
        "lam": log_slider("λ", 0.01, 100, start=1),
    }
    return Explorer(figure, draw, sliders, alt=alt, data=three_points, prediction=prediction)


def projection() -> Explorer:
    """w, for two examples and one feature: the predictions are a point on a line."""
    x, y = np.array([3, 1]), np.array([4, 8])
    figure, (axes,) = panels("One axis for each example", height=4.1, legend_rows=1)
    plane_axes(axes, (6, 4), 17)
    axes.set(xlabel="value for example 1", ylabel="value for example 2")
    axes.plot(*np.outer(x, [-1, 5]), **named(style.GHOST, "predictions", lw=3))
    label(axes, 11.6, 2.2, named(style.TRUTH, "every possible Xw", color=GREY))
    label(axes, 6.2, 8.3, named(style.TRAINING_DATA, "targets y = (4, 8)"))
    marks.point(axes, y, style.TRAINING_DATA | {"ms": 9})
    predicted = named(DOT, "predictions Xw", color=GREEN, ms=9)
    legend(axes, predicted, style.RESIDUALS)

    def draw(w: float) -> str:
        residual = w * x - y
        marks.plot(axes, [y[0], w * x[0]], [y[1], w * x[1]], style.RESIDUALS | {"lw": 2})
        marks.point(axes, w * x, predicted)
        if x @ residual == 0:
            along, up = x / np.hypot(*x) * 0.6, -residual / np.hypot(*residual) * 0.6
            corner_x, corner_y = (w * x + [along, along + up, up]).T
            marks.plot(axes, corner_x, corner_y, named(style.CURSOR, "right angle", color=INK))
        angle = np.degrees(np.arccos(x @ residual / np.hypot(*x) / np.hypot(*residual)))
        return marks.readout(
            ("length of the residual", float(np.hypot(*residual))),
            f"angle {angle:.0f}°",
            ("Xᵀ(Xw − y) =", x @ residual),
        )

    alt = (
        "A line through the origin, which holds every possible pair of predictions, and the point "
        "of the targets above it. The stick between them is shortest when it meets the line at a "
        "right angle."
    )
    return Explorer(figure, draw, {"w": slider("w", np.arange(161) / 40, 0.5)}, alt=alt)


def directions() -> Explorer:
    """The angle of an arrow v, and what the Hessian does to it, over the contours of the loss."""
    X, y = four_examples()
    H, best = hessian(X, 0)[1:, 1:], fit_ridge(X, y, 0)[1:]
    figure, (axes,) = panels("An arrow v, and the arrow Hv", height=4.1, legend_rows=1)
    plane_axes(axes, tuple(best), 10)
    marks.bowl(axes, H, best, np.arange(1, 9) ** 2 / 3, style.CONTOURS)
    image, axis = named(FIT, "Hv", lw=3), named(style.TRUTH, "eigenvector")
    legend(axes, ARROW, image)

    def draw(angle: int) -> str:
        v = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        marks.arrows(axes, best, best + H @ v, image, head=0.025)
        marks.arrows(axes, best, best + v, ARROW, head=0.02)
        curvature = v @ H @ v
        turn = np.degrees(np.arccos(min(1, curvature / np.linalg.norm(H @ v))))
        if turn > 0.01:
            return marks.readout(("curvature along v", curvature), f"H turns v by {turn:.0f}°")
        axes.plot(*(best + np.outer([-9, 9], v)).T, **axis)
        return marks.readout(("curvature along v", curvature), "H does not turn v: an eigenvector")

    prediction = Prediction(
        "The green arrow will be longest when v points",
        {
            "along the valley": "There the ground rises most slowly, so the gradient is smallest.",
            "across the valley": "There the ground rises fastest, so the gradient is largest.",
            "straight up": "That would be true only if the valley were horizontal.",
        },
        answer="across the valley",
    )
    alt = (
        "Tilted elliptical contours, with two arrows from their centre, v and Hv. They line up "
        "when v lies along the short axis, where Hv is long, or the long axis, where it is short."
    )
    sliders = {"angle": slider("angle", range(181), play=8)}
    return Explorer(figure, draw, sliders, alt=alt, data=four_examples, prediction=prediction)


def shapes() -> Explorer:
    """Each eigenvector of the degree-9 fit as a curve, and the share of it that λ keeps."""
    sample = wave_sample()
    powers = polynomial_features(sample.x, 9)
    Z, Z_grid = (standardize(polynomial_features(x, 9), powers)[:, 1:] for x in (sample.x, GRID))
    _, roots, vectors = np.linalg.svd(Z, full_matrices=False)
    curves = vectors @ Z_grid.T
    curves /= curves[:, -1:] / np.abs(curves[:, -1:]) * np.abs(curves).max(axis=1, keepdims=True)
    titles = "One eigenvector, as a curve", "The share kept of each", "The fit"
    figure, (shape, kept, fit) = panels(*titles)
    shape.set(xlim=(-1.05, 1.05), ylim=(-1.1, 1.1), xlabel="x", ylabel="shape of the curve")
    shape.axhline(0, **style.GUIDE)
    kept.set(xlim=(0.4, 9.6), ylim=(0, 1.05), xticks=range(1, 10))
    kept.set(xlabel="eigenvector, largest e first", ylabel="e / (e + α)")
    polynomial.fit_axes(fit, (-2.2, 2.2))
    others = named(style.WEIGHTS, "the others", color="#b5b5b5")
    legend(kept, named(style.WEIGHTS, "this one"), others)

    def draw(number: int, lam: float) -> str:
        shares, at = roots**2 / (roots**2 + ridge_alphas(add_intercept(Z), lam)), number - 1
        marks.plot(shape, GRID, curves[at], named(FIT, "eigenvector"))
        marks.bars(kept, range(1, 10), shares, others)
        marks.bars(kept, [number], [shares[at]], style.WEIGHTS)
        w = fit_ridge(add_intercept(Z), sample.y, lam)
        polynomial.draw_curve(fit, sample, w[0] + Z_grid @ w[1:])
        return marks.readout(("eigenvalue e =", roots[at] ** 2), ("share kept", shares[at]))

    prediction = Prediction(
        "The eigenvectors with the smallest eigenvalues will be",
        {
            "the smoothest curves": "In a smooth curve the terms add up. A small move in that "
            "direction changes the predictions a lot, so its eigenvalue is large.",
            "the curves with most bends": "In these the terms nearly cancel. A move in such a "
            "direction hardly changes the predictions, so its eigenvalue is small.",
        },
        answer="the curves with most bends",
    )
    alt = (
        "One eigenvector drawn as a curve, bars for the share that ridge keeps of all nine, and "
        "the fit. Smaller eigenvalues belong to curves with more bends, and λ removes those first."
    )
    sliders = {"number": slider("eigenvector", range(1, 10)), "lam": log_slider("λ", 1e-8, 100, 0)}
    return Explorer(figure, draw, sliders, alt=alt, data=wave_sample, prediction=prediction)


def lift() -> Explorer:
    """λ and degree: the eigenvalues of ZᵀZ + αI, and its condition number."""
    sliders = {
        "lam": log_slider("λ", 1e-8, 1e4, start=0),
        "degree": slider("degree", range(1, 12), start=9),
    }
    lams = stops_of(sliders["lam"])
    figure, (spectrum, condition) = panels("The eigenvalues", "Largest ÷ smallest", legend_rows=1)
    log_axis(spectrum, "y", "eigenvalue", 1e-8, 1e6)
    spectrum.set(xlim=(0.4, 11.6), xticks=range(1, 12), xlabel="eigenvector")
    legend(spectrum, PLAIN, LIFTED, LIFT, columns=3)
    log_axis(condition, "y", "condition number", 0.5, 1e10)
    lambda_axis(condition, lams)

    @cache
    def eigenvalues_of(degree: int) -> tuple[Array, Array]:
        X = standardize(polynomial_features(wave_sample().x, degree))
        alphas = ridge_alphas(X, lams)
        return np.linalg.svd(X[:, 1:], compute_uv=False) ** 2 + alphas[:, None], alphas

    def draw(lam: float, degree: int) -> str:
        (eigenvalues, alphas), at = eigenvalues_of(degree), lams.index(lam)
        marks.plot(spectrum, range(1, degree + 1), eigenvalues[0], PLAIN)
        marks.plot(spectrum, range(1, degree + 1), eigenvalues[at], LIFTED)
        if lam > 0:
            marks.plot(spectrum, [0.4, 11.6], [alphas[at]] * 2, LIFT)
        ratios = eigenvalues[:, 0] / eigenvalues[:, -1]
        (ratio,) = marks.curves_with_cursor(condition, lams, lam, (ratios, CONDITION))
        return marks.readout(("smallest eigenvalue", eigenvalues[at, -1]), ratio)

    alt = (
        "The eigenvalues of the normal equation's matrix, beside its condition number against λ. "
        "As λ grows the smallest eigenvalues are lifted, and the condition number falls."
    )
    return Explorer(figure, draw, sliders, alt=alt, data=wave_sample)

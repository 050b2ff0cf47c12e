"""Lesson 07: what λ does to the matrix of the normal equation."""

from functools import lru_cache

import numpy as np

from helpers.datasets.generated import WAVE_SEED, wave_sample
from helpers.explorers import marks
from helpers.explorers.panels import lambda_axis, legend, log_axis, panels, signed_log_axis
from helpers.explorers.shared import polynomial
from helpers.explorers.shared.polynomial import GRID
from helpers.explorers.style import DOT, FIT, GREEN, GREY, INK, PENALTY, named
from helpers.live import Explorer, log_slider, slider, stops_of
from helpers.maths.features import polynomial_features, standardize
from helpers.maths.inputs import Array
from helpers.maths.ridge import ridge_path

PLAIN = named(DOT, "at λ = 0", color=GREY, mfc="none", mec=GREY, mew=1, ms=7)
LIFTED = named(DOT, "at this λ", color=GREEN, zorder=5)
LIFT = named(PENALTY, "nλ/d", lw=1.2)
CONDITION = named(FIT, "condition number", color=INK, lw=1.6)
PATHS = named(FIT, "one weight", lw=1)


def lift() -> Explorer:
    """λ and degree: the eigenvalues, the condition number, the weight paths and the fit."""
    sliders = {
        "lam": log_slider("λ", 1e-8, 1e4, start=0),
        "degree": slider("degree", range(1, 12), start=9),
    }
    lams = stops_of(sliders["lam"])
    titles = "The matrix's eigenvalues", "Largest ÷ smallest", "The weights", "The curve"
    figure, (spectrum, condition, paths, fit) = panels(*titles)
    log_axis(spectrum, "y", "eigenvalue", 1e-8, 1e6)
    spectrum.set(xlim=(-0.6, 11.6), xlabel="axis of the bowl, firmest first")
    spectrum.set_xticks(range(12), ["w₀", *map(str, range(1, 12))])
    legend(spectrum, PLAIN, LIFTED, LIFT, columns=3)
    log_axis(condition, "y", "condition number", 0.5, 1e10)
    signed_log_axis(paths, "weight (log past ±1)", 2000)
    for axes, role in ((condition, CONDITION), (paths, PATHS)):
        lambda_axis(axes, lams)
        legend(axes, role)
    polynomial.fit_axes(fit, (-2.2, 2.2), columns=3)

    @lru_cache(maxsize=2)
    def solutions(degree: int, seed: int) -> tuple[Array, Array, Array]:
        sample = wave_sample(seed)
        powers = polynomial_features(sample.x, degree)
        X, X_grid = standardize(powers), standardize(polynomial_features(GRID, degree), powers)
        plain = np.linalg.svd(X[:, 1:], compute_uv=False) ** 2
        lifted = plain + len(X) * np.array(lams)[:, None] / degree
        ws = ridge_path(X, sample.y, lams)
        return np.insert(lifted, 0, len(X), axis=1), ws, ws @ X_grid.T

    def draw(lam: float, degree: int, seed: int) -> str:
        (eigenvalues, ws, curves), at = solutions(degree, seed), lams.index(lam)
        sample = wave_sample(seed)
        marks.plot(spectrum, range(degree + 1), eigenvalues[0], PLAIN)
        marks.plot(spectrum, range(degree + 1), eigenvalues[at], LIFTED)
        if lam > 0:
            marks.plot(spectrum, [0.5, 11.6], [len(sample.x) * lam / degree] * 2, LIFT)
        ratios = eigenvalues.max(axis=1) / eigenvalues.min(axis=1)
        (ratio,) = marks.curves_with_cursor(condition, lams, lam, (ratios, CONDITION))
        marks.plot_many(paths, lams, ws[:, 1:].T, PATHS)
        marks.cursor(paths, lam)
        marks.plot(paths, [lam] * degree, ws[at, 1:], named(LIFTED, "weights", clip_on=False))
        polynomial.draw_curve(fit, sample, curves[at])
        return marks.readout(("smallest eigenvalue", eigenvalues[at].min()), ratio)

    alt = (
        "The eigenvalues of the normal equation's matrix, its condition number against λ, every "
        "weight against λ, and the fitted curve. As λ grows the smallest eigenvalues are lifted, "
        "the condition number falls, the weights collapse and the curve calms down."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=WAVE_SEED, data=wave_sample)

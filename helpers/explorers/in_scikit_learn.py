"""Lesson 14: scikit-learn's alpha is not our λ."""

import numpy as np
from sklearn.linear_model import Ridge

from helpers.datasets.pictured import penguin_sizes
from helpers.explorers import marks, style
from helpers.explorers.panels import legend, panels
from helpers.explorers.style import named
from helpers.live import Explorer, Prediction, log_slider
from helpers.maths.ridge import fit_ridge

OURS = named(style.GHOST, "ours, at λ = 1", lw=7, solid_capstyle="butt")
THEIRS = named(style.WEIGHTS, "Ridge(alpha)")


def matching() -> Explorer:
    """alpha: scikit-learn's weights for the penguins, beside ours at λ = 1."""
    X, y = penguin_sizes()
    ours, places = fit_ridge(X, y, 1)[1:], np.arange(3)
    figure, (axes,) = panels("The same 333 penguins, fitted twice", legend_rows=1)
    axes.set(xlim=(-0.6, 2.6), ylim=(-150, 750), xlabel="feature", ylabel="value of the weight")
    axes.set_xticks(places, ["bill length", "bill depth", "flipper length"])
    axes.axhline(0, **style.GUIDE)
    marks.bars(axes, places - 0.18, ours, OURS, width=0.34)
    legend(axes, OURS, THEIRS)

    def draw(alpha: float) -> str:
        theirs = Ridge(alpha=alpha).fit(X[:, 1:], y).coef_
        marks.bars(axes, places + 0.18, theirs, THEIRS, width=0.34)
        return f"The weights differ by up to {np.abs(theirs - ours).max():.0f} g"

    prediction = Prediction(
        "To match our λ = 1, with n = 333 and d = 3, alpha must be about",
        {
            "0.01": "scikit-learn sums the squared errors, so its data term is n times ours. The "
            "penalty must grow to match.",
            "1": "That would be right only if n were equal to d.",
            "100": "scikit-learn sums the squared errors, where we average: alpha = nλ/d = 111.",
        },
        answer="100",
    )
    alt = (
        "Three weights from our ridge fit at λ = 1, beside three from scikit-learn. They are equal "
        "when alpha is 111."
    )
    sliders = {"alpha": log_slider("alpha", 0.01, 1e4, start=1e4, zero=False, include=[111])}
    return Explorer(figure, draw, sliders, alt=alt, data=penguin_sizes, prediction=prediction)

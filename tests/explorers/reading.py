"""Reads numbers back off an explorer, and fits the same data without `helpers`."""

import re
from pathlib import Path

import nbformat
import numpy as np
from sklearn.linear_model import Ridge

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def reading(explorer, name, **values):
    """The number after `name` in the line of text, as it is written there."""
    return re.search(rf"{re.escape(name)} ([−\d][\d.,e-]*)", explorer.drawing(**values).text)[1]


def value(explorer, name, **values):
    return float(reading(explorer, name, **values).replace("−", "-").replace(",", ""))


def quoted(lesson, *numbers):
    """Whether one cell of the lesson's prose holds all of these numbers, each whole."""
    (path,) = NOTEBOOKS.glob(f"{lesson:02}_*.ipynb")
    prose = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown"]
    patterns = [rf"(?<![\d.]){re.escape(number)}(?!\d)" for number in numbers]
    return any(all(re.search(p, text) for p in patterns) for text in prose)


def bar_heights(patch):
    return patch.get_path().vertices[1::5, 1]


def sklearn_weights(features, y, lam):
    n, d = features.shape
    model = Ridge(alpha=n * lam / d, solver="svd").fit(features, y)
    return np.append(model.intercept_, model.coef_)


def sklearn_polynomial(sample, degree, lam=0):
    powers = sample.x[:, None] ** np.arange(1, degree + 1)
    return np.polynomial.Polynomial(sklearn_weights(powers, sample.y, lam))


def held_out_error(curve, sample):
    return np.mean((curve(sample.x_test) - sample.y_test) ** 2)

"""The training and test errors, and the panel that shows them."""

import numpy as np
from matplotlib.axes import Axes

from helpers.datasets.generated import NOISE
from helpers.explorers import marks
from helpers.explorers.panels import legend
from helpers.explorers.style import NOISE_FLOOR, TEST_ERROR, TRAINING_ERROR
from helpers.maths.inputs import Array


def error_of(predictions: np.ndarray, y: Array) -> Array:
    """The mean squared error of one fit's predictions, or of each row of many."""
    return np.mean((predictions - y) ** 2, axis=-1)


def error_axes(axes: Axes, top: float, columns: int = 2) -> None:
    axes.set(ylim=(0, top), ylabel="mean squared error")
    axes.axhline(NOISE**2, **NOISE_FLOOR)
    legend(axes, TRAINING_ERROR, TEST_ERROR, NOISE_FLOOR, columns=columns)


def draw_errors(axes: Axes, x: list[float], curves: tuple[Array, Array], at: float) -> str:
    """Both errors against x, with a cursor on x = `at`. Returns the two readings as text."""
    both = zip(curves, (TRAINING_ERROR, TEST_ERROR))
    return marks.readout(*marks.curves_with_cursor(axes, x, at, *both))

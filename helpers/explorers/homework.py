"""The homeworks' investigations, on whatever rows a student has drawn. None shows a test row."""

from types import SimpleNamespace

import numpy as np
from matplotlib.axes import Axes

from helpers.datasets.many_features import Rows
from helpers.explorers import marks, style
from helpers.explorers.panels import lambda_axis, legend, panels
from helpers.explorers.shared import rows
from helpers.explorers.style import named
from helpers.live import Explorer, log_slider, slider, stops_of
from helpers.live.sliders import Slider
from helpers.maths.features import select_features, standardize
from helpers.maths.inputs import Array
from helpers.maths.lasso import lasso_path
from helpers.maths.ridge import ridge_path
from helpers.maths.validation import k_fold

TRAINING = named(style.TRAINING_ERROR, "training RMSE")
VALIDATION = named(style.VALIDATION_ERROR, "validation RMSE")
CROSS_VALIDATION = named(VALIDATION, "cross-validation RMSE")
VALIDATION_DATA = named(style.TRAINING_DATA, "validation data", color=style.AMBER, marker="D", ms=4)


def feature_count(sample: SimpleNamespace, target: str) -> Explorer:
    """Least squares on the features that correlate best with the target."""
    order = select_features(sample.X, sample.y, sample.X.shape[1] - 1)
    split = Rows(sample.X, sample.y, sample.X_valid, sample.y_valid)
    ws = rows.growing_fits(split, order)
    return _validated(slider("features kept", range(len(order)), start=0), ws, split, target)


def ridge(sample: SimpleNamespace, target: str, low: float, high: float) -> Explorer:
    """Ridge on features that are standardized by the training rows."""
    control = log_slider("λ", low, high, start=0)
    X, X_valid = (standardize(each, like=sample.X) for each in (sample.X, sample.X_valid))
    ws = ridge_path(X, sample.y, stops_of(control))
    return _validated(control, ws, Rows(X, sample.y, X_valid, sample.y_valid), target)


def _validated(control: Slider, ws: Array, split: Rows, target: str) -> Explorer:
    stops, name = stops_of(control), control.description
    training, validation = np.sqrt(rows.errors(split, ws)).round(8)  # an exact fit reads 0
    figure, (predictions, errors) = panels("Predictions", "Errors")
    top = 1.05 * max(split.y.max(), split.y_test.max())
    rows.prediction_axes(predictions, target, (0, top), (-0.3 * top, 1.3 * top), VALIDATION_DATA)
    if name == "λ":
        lambda_axis(errors, stops)
    else:
        errors.set(xlim=(-0.5, stops[-1] + 0.5), xlabel=name)
    _error_axes(errors, split.y_test, TRAINING, VALIDATION)

    def draw(setting: float) -> str:
        rows.draw_predictions(predictions, split, ws[stops.index(setting)], VALIDATION_DATA)
        curves = (training, TRAINING), (validation, VALIDATION)
        return marks.readout(*marks.curves_with_cursor(errors, stops, setting, *curves))

    alt = (
        f"Predictions against the {target} for your training and validation rows, beside both "
        f"errors against {name}. The line of text gives both errors at the slider's setting."
    )
    return Explorer(figure, draw, {"setting": control}, alt=alt)


def lasso(sample: SimpleNamespace, low: float, high: float) -> Explorer:
    """The lasso's weights, and its error in five-fold cross-validation on the training rows."""
    control = log_slider("λ", low, high, start=low, zero=False)
    lams = stops_of(control)
    ws = lasso_path(standardize(sample.X), sample.y, lams)[:, 1:]
    validation = np.sqrt(k_fold(sample.X, sample.y, lams, lasso=True).mean(axis=0))
    figure, (weights, errors) = panels("The weights", "Cross-validation")
    limit, places = 1.1 * np.abs(ws[len(ws) // 2 :]).max(), 1 + np.arange(ws.shape[1])
    weights.set(xlim=(0, places[-1] + 1), ylim=(-limit, limit), xlabel="feature", ylabel="weight")
    weights.axhline(0, **style.GUIDE)
    legend(weights, style.WEIGHTS)
    lambda_axis(errors, lams)
    _error_axes(errors, sample.y, CROSS_VALIDATION)

    def draw(lam: float) -> str:
        w = ws[lams.index(lam)]
        marks.bars(weights, places, w, style.WEIGHTS)
        reading = marks.curves_with_cursor(errors, lams, lam, (validation, CROSS_VALIDATION))
        return marks.readout(f"features kept {np.count_nonzero(w)}", *reading)

    alt = (
        "The lasso's weights as bars, beside its cross-validated error against λ. The line of "
        "text gives that error, and the number of features kept, at the slider's setting."
    )
    return Explorer(figure, draw, {"lam": control}, alt=alt)


def _error_axes(axes: Axes, y: Array, *roles: style.Role) -> None:
    axes.set(ylim=(0, 1.6 * float(y.std())), ylabel="RMSE")
    legend(axes, *roles)

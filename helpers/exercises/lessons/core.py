"""The functions at the centre of the course.

Each reference is right with its default keywords, and each slip changes some of them.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.exercises.functions import Function
from helpers.exercises.samples import regression_cases
from helpers.maths.inputs import Array

Slips = dict[str, Any]


def penalties(
    X: Array, lam: float, *, intercept: float = 0, share: Callable = lambda n, d: 1 / d
) -> Array:
    n, d = len(X), X.shape[1] - 1
    return lam * share(n, d) * np.r_[intercept, np.ones(d)]


def penalty(
    X: Array, w: Array, lam: float, *, sign: int = 1, size: Callable = np.square, **rest: Any
) -> float:
    return sign * penalties(X, lam, **rest) @ size(w)


def loss(
    X: Array,
    y: Array,
    w: Array,
    lam: float,
    *,
    average: Callable = np.mean,
    error: Callable = np.square,
    **rest: Any,
) -> float:
    return average(error(X @ w - y)) + penalty(X, w, lam, **rest)


def gradient(
    X: Array,
    y: Array,
    w: Array,
    lam: float,
    *,
    direction: int = 1,
    data_factor: int = 2,
    average: Callable = np.mean,
    penalty_factor: int = 2,
    sign: int = 1,
    **rest: Any,
) -> Array:
    data = direction * data_factor * average(X.T * (X @ w - y), axis=1)
    return data + sign * penalty_factor * penalties(X, lam, **rest) * w


def step(
    X: Array,
    y: Array,
    w: Array,
    lam: float,
    tau: float,
    *,
    keep: int = 1,
    tau_in_shrink: bool = True,
    **rest: Any,
) -> Array:
    return keep * w - tau * gradient(X, y, w, lam if tau_in_shrink else lam / tau, **rest)


def step_from_shrunk(X: Array, y: Array, w: Array, lam: float, tau: float) -> Array:
    return step(X, y, (1 - 2 * tau * penalties(X, lam)) * w, 0, tau)


def step_one_at_a_time(X: Array, y: Array, w: Array, lam: float, tau: float) -> Array:
    w = w.copy()
    for j in range(len(w)):
        w[j] = step(X, y, w, lam, tau)[j]
    return w


def descend(
    X: Array,
    y: Array,
    lam: float,
    tau: float,
    steps: int,
    *,
    start: float = 0,
    more: int = 0,
    **rest: Any,
) -> Array:
    w: Array = np.full(X.shape[1], start, dtype=float)
    for _ in range(steps + more):
        w = step(X, y, w, lam, tau, **rest)
    return w


def fit(
    X: Array,
    y: Array,
    lam: float,
    *,
    times_n: bool = True,
    factor: int = 1,
    sign: int = 1,
    **rest: Any,
) -> Array:
    added = sign * factor * (len(X) if times_n else 1) * penalties(X, lam, **rest)
    return np.asarray(np.linalg.solve(X.T @ X + np.diag(added), X.T @ y), dtype=float)


def cross_entropy(
    X: Array,
    y: Array,
    w: Array,
    lam: float,
    *,
    signs: tuple[int, int] = (-1, -1),
    average: Callable = np.mean,
    direction: int = 1,
    log: Callable = np.log,
    **rest: Any,
) -> float:
    p = 1 / (1 + np.exp(-direction * X @ w))
    terms = signs[0] * y * log(p) + signs[1] * (1 - y) * log(1 - p)
    return average(terms) + penalty(X, w, lam, **rest)


SHARE: Slips = {
    "The regularization term is not divided by d.": {"share": lambda n, d: 1},
    "You are dividing λ by d + 1: d counts the features, without the column of ones.": {
        "share": lambda n, d: 1 / (d + 1)
    },
    "You are dividing λ by the number of examples, not of features.": {"share": lambda n, d: 1 / n},
    "λ has no effect on your result: the regularization term is missing.": {
        "share": lambda n, d: 0,
        "intercept": 0,
        "sign": 1,
    },
    "The regularization term has the wrong sign, so it rewards large weights.": {"sign": -1},
}
INTERCEPT: Slips = {"You are penalizing the intercept too.": {"intercept": 1}}
SUMMED: Slips = {"The data term is summed over the examples: 1/n is missing.": {"average": np.sum}}
LOSS: Slips = {
    **INTERCEPT,
    **SHARE,
    **SUMMED,
    "You are dividing λ by 2n, as courses with the 1/(2m) convention do. Here it is λ/d.": {
        "share": lambda n, d: 1 / (2 * n)
    },
    "The data term is still one value an example: the sum is missing.": {
        "average": lambda terms: terms / len(terms)
    },
    "The penalty uses the weights' absolute values, not their squares.": {"size": np.abs},
    "The weights in the penalty are not squared.": {"size": lambda w: w},
    "You are squaring the sum of the weights, not summing their squares.": {
        "size": lambda w: w * w[1:].sum(),
        "intercept": 0,
    },
    "The penalty uses the norm of the weights, not its square.": {
        "size": lambda w: w**2 / np.linalg.norm(w[1:]),
        "intercept": 0,
    },
}
GRADIENT: Slips = {
    **SHARE,
    **SUMMED,
    "The data term has the wrong sign. Is the residual the wrong way round, y − f for f − y?": {
        "direction": -1
    },
    "The data term lacks the factor 2 that comes from differentiating a square.": {
        "data_factor": 1
    },
    "The regularization term lacks the factor 2 that comes from differentiating a square.": {
        "penalty_factor": 1
    },
}

RIDGE_LOSS = Function(
    "ridge_loss",
    loss,
    regression_cases("X", "y", "w", "lam"),
    {
        **LOSS,
        "The data term is halved. Some books use 1/(2n); this course does not.": {
            "average": lambda terms: np.mean(terms) / 2
        },
        "The residuals are not squared, so they cancel.": {"error": lambda residuals: residuals},
        "The data term uses absolute residuals, not squared ones.": {"error": np.abs},
        "You are squaring the sum of the residuals, not summing their squares.": {
            "error": lambda residuals: residuals * residuals.sum()
        },
        "The data term has a square root that the loss does not.": {
            "average": lambda terms: np.sqrt(np.mean(terms))
        },
    },
    why="This is the first piece of your method. Lesson 10 will use it. In Jupyter, save first.",
)
RIDGE_GRADIENT = Function(
    "ridge_gradient",
    gradient,
    regression_cases("X", "y", "w", "lam"),
    {
        **INTERCEPT,
        **GRADIENT,
        "The intercept's whole entry is 0. Only its penalty is: the data term stays.": (
            lambda X, y, w, lam: np.r_[0, gradient(X, y, w, lam)[1:]]
        ),
    },
    why="One matrix product gives the slope along every weight.",
)
DESCENT_STEP = Function(
    "descent_step",
    step,
    regression_cases("X", "y", "w", "lam", "tau"),
    {
        "You are shrinking the intercept too.": {"intercept": 1},
        **GRADIENT,
        "You return the change in w, not the new w: the leading w_j is missing.": {"keep": 0},
        "You are stepping along the gradient, which climbs.": {"direction": -1, "sign": -1},
        "The shrink factor leaves out τ.": {"tau_in_shrink": False},
        "The data term is not multiplied by τ.": lambda X, y, w, lam, tau: step(
            X, y, w, lam * tau, 1
        ),
        "The intercept never moves. It is spared the shrinking, but still follows the data.": (
            lambda X, y, w, lam, tau: np.r_[w[0], step(X, y, w, lam, tau)[1:]]
        ),
        "The old intercept is thrown away. Its factor is 1, not 0.": (
            lambda X, y, w, lam, tau: step(X, y, w, lam, tau) - np.r_[w[0], 0 * w[1:]]
        ),
        "Your residuals come from the shrunk weights. Both parts of a step start from the old w.": (
            step_from_shrunk
        ),
        "Later weights see the new values of earlier ones. Update them all from the old w.": (
            step_one_at_a_time
        ),
        "You shrink after the step, which shrinks the data's part too. Shrink only the old w.": (
            lambda X, y, w, lam, tau: (1 - 2 * tau * penalties(X, lam)) * step(X, y, w, 0, tau)
        ),
        "The penalty acts twice. Is it in both your shrink factor and your gradient?": {
            "penalty_factor": 4
        },
    },
    why="That is one step of gradient descent.",
)
DESCEND = Function(
    "descend",
    descend,
    [(*case, 2 + k) for k, case in enumerate(regression_cases("X", "y", "lam", "tau"))],
    {
        "You take one step too few.": {"more": -1},
        "You take one step too many.": {"more": 1},
        "Your weights start at 1. Descent starts from w = 0 here.": {"start": 1},
        "You are stepping along the gradient, which climbs.": {"direction": -1, "sign": -1},
        "You are shrinking the intercept too.": {"intercept": 1},
        **GRADIENT,
    },
    why="You can now fit a model. Later lessons will use your code. In Jupyter, save first.",
)
FIT_RIDGE = Function(
    "fit_ridge",
    fit,
    regression_cases("X", "y", "lam"),
    {
        "You are penalizing the intercept too: the top left entry of D must be 0.": {
            "intercept": 1
        },
        "A factor n is missing from the penalty: the loss averages over the examples, "
        "but XᵀX sums.": {"times_n": False},
        "The regularization term is not divided by d.": {"share": lambda n, d: 1},
        "You are dividing λ by d + 1: d counts the features, without the column of ones.": {
            "share": lambda n, d: 1 / (d + 1)
        },
        "The regularization term has the wrong sign, so it rewards large weights.": {"sign": -1},
        "This is the fit for 2λ. Both terms of the gradient have a factor 2.": {"factor": 2},
        "One number is added to every entry of XᵀX. It belongs on the diagonal: use D.": (
            lambda X, y, lam: np.linalg.solve(X.T @ X + len(X) * penalties(X, lam)[1], X.T @ y)
        ),
        "λ has no effect on your result: this is plain least squares.": (
            lambda X, y, lam: np.linalg.lstsq(X, y)[0]
        ),
    },
    why="That is all of ridge regression, with no learning rate and no steps.",
    remarks={"inv": "`np.linalg.solve` would be faster and more accurate than `inv`."},
)
LOGISTIC_LOSS = Function(
    "logistic_loss",
    cross_entropy,
    regression_cases("X", "y", "w", "lam", labels=True),
    {
        **LOSS,
        "The minus sign reaches only the first log: the brackets are missing.": {"signs": (-1, 1)},
        "The data term lacks its minus sign, so it is negative.": {"signs": (1, 1)},
        "Examples with y = 0 add nothing to your loss.": {"signs": (-1, 0)},
        "Your p is the probability of class 0. Check the sign inside the sigmoid.": {
            "direction": -1
        },
        "Use the natural logarithm, not base 10.": {"log": np.log10},
        "Use the natural logarithm, not base 2.": {"log": np.log2},
        "The sum and its 1/n cover only the first log: the brackets are missing.": (
            lambda X, y, w, lam: (
                cross_entropy(X, y, w, lam, signs=(-1, 0)) - (1 - y) * np.logaddexp(0, X @ w)
            )
        ),
    },
    why="Only the data term is new. The penalty is the one that you wrote in lesson 5.",
)

EXERCISES = [RIDGE_LOSS, RIDGE_GRADIENT, DESCENT_STEP, DESCEND, FIT_RIDGE, LOGISTIC_LOSS]

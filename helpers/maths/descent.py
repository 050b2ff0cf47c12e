"""Gradient descent on the regularized squared loss."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import Array, as_count, as_design, as_problem, as_strength
from helpers.maths.ridge import ridge_penalties


def gradient_descent(X: ArrayLike, y: ArrayLike, lam: float, tau: float, steps: int) -> Array:
    """The steps + 1 weight vectors, one a row, starting from zero.

    Each step shrinks the weights, then follows the data: w ← (1 − 2τλ/d) w − (2τ/n) Xᵀ(Xw − y).
    With tau past `step_size_limit` the weights blow up, and rows that overflow hold inf or NaN.
    """
    X, y = as_problem(X, y)
    tau = as_strength(tau, "tau")
    shrink = 1 - 2 * tau * ridge_penalties(X, lam)
    pull = 2 * tau / len(X) * X.T
    path = np.zeros((as_count(steps, "steps") + 1, X.shape[1]))
    with np.errstate(over="ignore", invalid="ignore"):
        for step, w in enumerate(path[:-1], start=1):
            path[step] = shrink * w - pull @ (X @ w - y)
    return path


def hessian(X: ArrayLike, lam: float) -> Array:
    """H = (2/n) XᵀX + (2λ/d) D, whose eigenvalues are the curvatures of the loss."""
    X = as_design(X)
    return 2 / len(X) * X.T @ X + 2 * np.diag(ridge_penalties(X, lam))


def step_size_limit(X: ArrayLike, lam: float) -> float:
    """2/h, for h the largest curvature. Descent converges when 0 < tau < 2/h."""
    return float(2 / np.linalg.eigvalsh(hessian(X, lam))[-1])

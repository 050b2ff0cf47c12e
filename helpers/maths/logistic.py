"""Logistic regression, for two classes: pᵢ = σ(wᵀxᵢ) is the probability of class 1.

L(w) = −(1/n) Σ [yᵢ log pᵢ + (1 − yᵢ) log(1 − pᵢ)] + (λ/d) Σ w_j²
"""

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import Array, as_classes, as_numbers, as_strength, as_weights
from helpers.maths.numerics.least_squares import centred_svd
from helpers.maths.numerics.newton import NoBestFit, stable_sigmoid
from helpers.maths.numerics.quasi_newton import newton_path
from helpers.maths.ridge import ridge_alphas, ridge_penalties, with_intercepts


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ)."""
    return stable_sigmoid(as_numbers(z, "z"))


def log_losses(z: Array, y: Array | float) -> Array:
    """The cross-entropy of each score z: log(1 + e⁻ᶻ) for class 1, and log(1 + eᶻ) for class 0."""
    sign = 1 - 2 * y
    return np.logaddexp(0, sign * z)


def logistic_loss(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float) -> float:
    """The data fidelity term plus the regularization term. For the first alone, pass lam = 0."""
    X, y = as_classes(X, y)
    w = as_weights(w, X)
    return float(np.mean(log_losses(X @ w, y)) + ridge_penalties(X, lam) @ w**2)


def logistic_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float) -> Array:
    """(1/n) Xᵀ(p − y) + (2λ/d) Dw."""
    X, y = as_classes(X, y)
    w = as_weights(w, X)
    return X.T @ (sigmoid(X @ w) - y) / len(X) + 2 * ridge_penalties(X, lam) * w


def error_rate(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> float:
    """The share of examples put in the wrong class, when wᵀx > 0 means class 1."""
    X, y = as_classes(X, y)
    return float(np.mean((X @ as_weights(w, X) > 0) != y))


def newton_step(X: Array, y: Array, w: Array, lam: float) -> Array:
    """w − H⁻¹∇L: the bottom of the bowl that has the loss's slope and curvature at w.

    The Hessian is H = (1/n) Xᵀ diag(p(1 − p)) X + (2λ/d) D.
    """
    p = sigmoid(X @ w)
    H = X.T * (p * (1 - p)) @ X / len(X) + 2 * np.diag(ridge_penalties(X, lam))
    return w - np.linalg.solve(H, logistic_gradient(X, y, w, lam))


def fit_logistic(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """The w with the least `logistic_loss`, at which repeating `newton_step` arrives.

    Raises `NoBestFit` if there is none.
    """
    return logistic_path(X, y, [as_strength(lam)])[0]


def logistic_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """`fit_logistic` for each λ, one w a row. Each fit starts from that of the next larger λ."""
    X, y = as_classes(X, y)
    alphas = ridge_alphas(X, lams)
    if y.min() == y.max():
        raise NoBestFit(f"No best fit exists: every y is {y[0]:g}, and a fit needs both classes.")
    # With the columns of U as features, the units and correlations of X no longer matter.
    U, s, V = centred_svd(X[:, 1:])
    path = newton_path(U, y, alphas[:, None] / s**2)
    return with_intercepts(X, path[:, 1:] / s @ V.T, path[:, 0])

"""Ridge regression: least squares with an L2 penalty.

    L(w) = (1/n) Σ (wᵀxᵢ − yᵢ)² + (λ/d) Σ w_j²

X has n rows: a column of ones, then d features. The intercept w₀ is left out of the penalty, so
the formulas use D, the identity matrix with its first 1 made 0.
"""

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import (
    Array,
    as_design,
    as_matrix,
    as_problem,
    as_strength,
    as_strengths,
    as_vector,
    as_weights,
)
from helpers.maths.numerics.least_squares import centred_svd, solve_penalized, solve_ridge
from helpers.maths.numerics.scaling import centre, column_sizes


def mean_squared_error(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> float:
    """The data fidelity term alone, which is what training and test errors measure."""
    X, y = as_problem(X, y)
    residuals = X @ as_weights(w, X) - y
    return float(np.mean(residuals**2))


def ridge_penalties(X: Array, lam: float) -> Array:
    """The diagonal of (λ/d) D: nothing on the intercept, λ/d on every other weight."""
    d = X.shape[1] - 1
    return np.concatenate([[0.0], np.full(d, as_strength(lam) / max(d, 1))])


def ridge_loss(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float) -> float:
    """The data fidelity term plus the regularization term."""
    X, y = as_problem(X, y)
    w = as_weights(w, X)
    return mean_squared_error(X, y, w) + float(ridge_penalties(X, lam) @ w**2)


def ridge_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float) -> Array:
    """(2/n) Xᵀ(Xw − y) + (2λ/d) Dw."""
    X, y = as_problem(X, y)
    w = as_weights(w, X)
    return 2 / len(X) * X.T @ (X @ w - y) + 2 * ridge_penalties(X, lam) * w


def normal_equation(X: Array, y: Array, lam: float) -> Array:
    """The w at which the gradient is zero: (XᵀX + (nλ/d) D) w = Xᵀy."""
    penalty = len(X) * np.diag(ridge_penalties(X, lam))
    return np.linalg.solve(X.T @ X + penalty, X.T @ y).astype(float)


def fit_ridge(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """The w of `normal_equation`, found without forming XᵀX, which can cost half the digits.

    If several w have the least loss, this is the one with the least ‖w₁..d‖.
    """
    X, y = as_problem(X, y)
    features = X[:, 1:]
    (alpha,) = ridge_alphas(X, as_strength(lam))
    # The free intercept makes the fit pass through the means, so centring takes it out.
    weights = solve_ridge(centre(features), centre(y), alpha, column_sizes(features))
    intercept = np.mean(y - features @ weights)
    return np.concatenate([[intercept], weights])


def fit_penalized(X: ArrayLike, y: ArrayLike, penalties: ArrayLike) -> Array:
    """The w that minimises the mean squared error + Σ penalties[j] w_j².

    X need not have a column of ones. If several w tie, this is the shortest.
    """
    X = as_matrix(X)
    y = as_vector(y, "y", len(X), "row of X")
    penalties = as_vector(penalties, "penalties", X.shape[1], "column of X")
    if (penalties < 0).any():
        raise ValueError(f"penalties must be zero or more, but one is {penalties.min():g}.")
    return solve_penalized(X, y, penalties)


def ridge_alphas(X: Array, lams: ArrayLike) -> Array:
    """α = nλ/d for each λ: the strength of the penalty beside a sum over examples, not a mean."""
    n, d = len(X), X.shape[1] - 1
    return n * as_strengths(lams) / max(d, 1)


def ridge_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """`fit_ridge` for each λ, one w a row: w₁..d = V diag(s / (s² + α)) Uᵀy.

    U diag(s) Vᵀ is the singular value decomposition (SVD) of the centred features.
    """
    X, y = as_problem(X, y)
    U, s, V = centred_svd(X[:, 1:])
    alphas = ridge_alphas(X, lams)[:, None]
    weights = s / (s**2 + alphas) * (centre(y) @ U) @ V.T
    return with_intercepts(X, weights, y.mean())


def with_intercepts(X: Array, weights: Array, height: Array | float) -> Array:
    """Each row of weights, led by the w₀ that makes wᵀx equal `height` at the mean example."""
    return np.column_stack([height - weights @ X[:, 1:].mean(axis=0), weights])


def degrees_of_freedom(X: ArrayLike, lams: ArrayLike) -> Array:
    """How many weights a ridge fit in effect uses at each λ: 1 for w₀, plus Σ s² / (s² + α)."""
    X = as_design(X)
    _, s, _ = centred_svd(X[:, 1:])
    alphas = ridge_alphas(X, lams)[:, None]
    return 1 + np.sum(s**2 / (s**2 + alphas), axis=1)

"""The lasso: least squares with an L1 penalty, which leaves out the intercept w₀.

L(w) = (1/n) Σ (wᵀxᵢ − yᵢ)² + (λ/d) Σ |w_j|
"""

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import Array, as_numbers, as_problem, as_strength, as_weights
from helpers.maths.numerics.active_set import solve_lasso
from helpers.maths.numerics.least_squares import triangular_factor
from helpers.maths.numerics.scaling import centre
from helpers.maths.ridge import (
    fit_ridge,
    mean_squared_error,
    ridge_alphas,
    ridge_penalties,
    with_intercepts,
)


def soft_threshold(z: ArrayLike, t: float) -> Array:
    """z moved towards zero by t, stopping there: the w that minimises ½ (w − z)² + t |w|."""
    z, t = as_numbers(z, "z"), as_strength(t, "t")
    return z - np.clip(z, -t, t)


def lasso_loss(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float) -> float:
    """The data fidelity term plus the L1 regularization term."""
    X, y = as_problem(X, y)
    w = as_weights(w, X)
    return mean_squared_error(X, y, w) + float(ridge_penalties(X, lam) @ np.abs(w))


def fit_lasso(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """A w with the least `lasso_loss`, its unused weights exactly 0. At λ = 0 it is `fit_ridge`."""
    return lasso_path(X, y, [as_strength(lam)])[0]


def lasso_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """`fit_lasso` for each λ, one w a row. Each fit starts from that of the next larger λ."""
    X, y = as_problem(X, y)
    alphas = ridge_alphas(X, lams)
    # R has the same sums of squares as the centred data, in at most d + 1 rows.
    R = triangular_factor(centre(np.column_stack([X[:, 1:], y])))
    A, b = R[:, :-1], R[:, -1]
    path, w = np.zeros((len(alphas), A.shape[1])), np.zeros(A.shape[1])
    for k in np.argsort(-alphas):
        w = solve_lasso(A, b, alphas[k] / 2, w) if alphas[k] else fit_ridge(X, y, 0)[1:]
        path[k] = w
    return with_intercepts(X, path, y.mean())

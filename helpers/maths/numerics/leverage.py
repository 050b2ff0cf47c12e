"""Leave-one-out for many λs from one SVD, even where a leverage is within rounding of 1."""

import numpy as np

from helpers.maths.inputs import Array
from helpers.maths.numerics.least_squares import centred_svd
from helpers.maths.numerics.scaling import centre
from helpers.maths.ridge import ridge_alphas, ridge_path

# Where 1 − leverage is less than this, too few of its digits are right, and the row is refitted.
LEAST_GAP = 1e-5
LEAST_GAP_IF_NOTHING_CANCELS = 1e-8


def held_out_residuals(X: Array, y: Array, lams: Array) -> Array:
    """residual / (1 − leverage): a row for each example, and a column for each λ."""
    n = len(X)
    U, s, _ = centred_svd(X[:, 1:])
    alphas, y_along = ridge_alphas(X, lams), centre(y) @ U
    curvatures = s[:, None] ** 2 + alphas
    # The residual and the gap 1 − leverage are their values at λ = 0, plus the share α/(s² + α)
    # of every axis. If λ = 0 fits every row, both start from 0: α cancels, and any other factor
    # can stand in for it.
    interpolates = len(s) == n - 1
    shares = (curvatures.min(axis=0) if interpolates else alphas) / curvatures
    residuals, gaps = U @ (y_along[:, None] * shares), U**2 @ shares
    if not interpolates:
        residuals += (centre(y) - U @ y_along)[:, None]
        gaps += 1 - 1 / n - np.einsum("ij,ij->i", U, U)[:, None]
    least_gap = LEAST_GAP_IF_NOTHING_CANCELS if interpolates else LEAST_GAP
    for i in np.flatnonzero(gaps[:, lams.argmin()] < least_gap):
        weights = ridge_path(np.delete(X, i, axis=0), np.delete(y, i), lams * n / (n - 1))
        residuals[i], gaps[i] = y[i] - weights @ X[i], 1
    residuals /= gaps
    return residuals

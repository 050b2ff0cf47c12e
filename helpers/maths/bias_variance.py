"""Exact bias and variance of a ridge fit, when the inputs stay put and the noise is redrawn."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import Array, as_design, as_strength, as_vector
from helpers.maths.numerics.least_squares import centred_svd
from helpers.maths.numerics.scaling import centre
from helpers.maths.ridge import ridge_alphas


def bias_and_variance(
    S: Array, truth: ArrayLike, truth_new: ArrayLike, noise: float
) -> tuple[float, float]:
    """Bias² and variance of the predictions S @ y, each averaged over the new points."""
    mean_fit = S @ as_vector(truth, "truth", S.shape[1], "column of S")
    bias = mean_fit - as_vector(truth_new, "truth_new", len(S), "row of S")
    variance = as_strength(noise, "noise") ** 2 * np.sum(S**2, axis=1)
    return float(np.mean(bias**2)), float(np.mean(variance))


def smoother(X: ArrayLike, X_new: ArrayLike, lam: float) -> Array:
    """The matrix S for which the predictions at X_new are S @ y, whatever y is.

    By the normal equation, S = X_new (XᵀX + αD)⁻¹ Xᵀ. The SVD gives it as `ridge_path` gives w.
    """
    X, X_new = as_design(X), as_design(X_new)
    if X_new.shape[1] != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} columns, but X_new has {X_new.shape[1]}.")
    U, s, V = centred_svd(X[:, 1:])
    gains = s / (s**2 + ridge_alphas(X, as_strength(lam)))
    centred_new = (X_new - X.mean(axis=0))[:, 1:]
    return 1 / len(X) + centred_new @ V * gains @ centre(U).T

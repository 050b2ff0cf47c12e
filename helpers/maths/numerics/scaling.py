"""Means and sizes of columns, safe for constant columns and for very large or small numbers."""

import numpy as np

from helpers.maths.inputs import Array

EPSILON = np.finfo(float).eps
# A fit squares its columns. Outside these limits the squares would overflow or vanish.
SMALLEST_SIZE, LARGEST_SIZE = 1e-140, 1e150
# A deviation that is this share of the mean is only the rounding of a constant.
ROUNDING_DEVIATION = 4 * EPSILON


def column_sizes(A: Array) -> Array:
    """The length of each column, or 1 for a column of zeros."""
    with np.errstate(over="ignore"):
        sizes = np.sqrt(np.einsum("ij,ij->j", A, A))
    is_tiny = sizes < SMALLEST_SIZE
    if (sizes > LARGEST_SIZE).any() or A[:, is_tiny].any():
        size = "large" if (sizes > LARGEST_SIZE).any() else "small"
        raise ValueError(
            f"A column holds numbers too {size} to square. Change its units, or for a feature "
            "use standardize(X)."
        )
    return np.where(is_tiny, 1.0, sizes)


def centre(A: Array) -> Array:
    """A less its column means. Taking row 0 off first makes a constant column exactly zero."""
    shifted = A - A[0]
    shifted -= shifted.mean(axis=0)
    return shifted


def mean_and_deviation(X: Array) -> tuple[Array, Array]:
    """Of each column. A constant column has a deviation of 1, so that it is safe to divide by."""
    shifted = X - X[0]
    with np.errstate(over="ignore"):
        mean, deviation = X.mean(axis=0), shifted.std(axis=0)
    for j in np.flatnonzero((deviation < SMALLEST_SIZE) | (deviation > LARGEST_SIZE)):
        unit = np.abs(shifted[:, j]).max() or 1.0
        deviation[j] = unit * (shifted[:, j] / unit).std()
    varies = deviation > ROUNDING_DEVIATION * np.abs(mean)
    return np.where(varies, mean, X[0]), np.where(varies, deviation, 1)

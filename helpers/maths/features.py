"""Building X. Its first column is always ones, for the intercept."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import (
    Array,
    Indices,
    as_count,
    as_design,
    as_numbers,
    as_problem,
    as_vector,
)
from helpers.maths.numerics.scaling import centre, column_sizes, mean_and_deviation


def add_intercept(features: ArrayLike) -> Array:
    """X: a column of ones, then the features. A flat list is one feature."""
    columns = as_numbers(features, "features")
    if columns.ndim not in (1, 2):
        raise ValueError(f"features needs one row per example, but has shape {columns.shape}.")
    return np.column_stack([np.ones(len(columns)), columns])


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """X with the columns 1, x, x², ..., x^degree."""
    return np.vander(as_vector(x, "x"), as_count(degree, "degree") + 1, increasing=True)


def polynomial_features_2d(points: ArrayLike, degree: int) -> Array:
    """X with the columns 1, a, b, a², ab, b², ..., b^degree, for points with one (a, b) a row."""
    points = as_numbers(points, "points")
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(f"points needs two columns and no ones, but has shape {points.shape}.")
    a, b = (polynomial_features(column, degree).T for column in points.T)
    return np.column_stack(
        [a[total - k] * b[k] for total in range(len(a)) for k in range(total + 1)]
    )


def legendre_features(x: ArrayLike, degree: int) -> Array:
    """X whose column j is Legendre's polynomial of degree j, which stays within ±1 on [−1, 1]."""
    X = np.polynomial.legendre.legvander(as_vector(x, "x"), as_count(degree, "degree"))
    return np.asarray(X, dtype=float)


def standardize(X: ArrayLike, like: ArrayLike | None = None) -> Array:
    """X with each feature moved to mean 0 and scaled to standard deviation 1.

    For test rows pass `like=X_train`, so that the means and scales come from the training rows.
    """
    X = as_design(X)
    reference = X if like is None else as_design(like)
    if reference.shape[1] != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} columns, but `like` has {reference.shape[1]}.")
    mean, deviation = mean_and_deviation(reference)
    scaled = (X - mean) / deviation
    scaled[:, 0] = 1
    return scaled


def select_features(X: ArrayLike, y: ArrayLike, keep: int) -> Indices:
    """Column numbers: 0, then the `keep` features most correlated with y, the strongest first.

    Choose on the training rows alone, then take `X[:, columns]` of training and test rows alike.
    """
    X, y = as_problem(X, y)
    features = centre(X[:, 1:])
    keep = as_count(keep, "keep", most=features.shape[1])
    # Each is the size of a correlation, times a factor that is the same for every feature.
    strengths = np.abs(centre(y) @ features) / column_sizes(features)
    strongest_first = 1 + np.argsort(-strengths, kind="stable")
    return np.concatenate([[0], strongest_first[:keep]])

"""Judging a fit, and so choosing λ, on rows that the fit has not seen."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.bias_variance import smoother
from helpers.maths.features import standardize
from helpers.maths.inputs import (
    Array,
    Indices,
    as_classes,
    as_count,
    as_problem,
    as_strengths,
    as_vector,
)
from helpers.maths.lasso import lasso_path
from helpers.maths.logistic import log_losses, logistic_path
from helpers.maths.numerics.leverage import held_out_residuals
from helpers.maths.ridge import ridge_path

PathFitter = Callable[[Array, Array, ArrayLike], Array]


def split_rows(n: int, n_train: int, seed: int = 0) -> tuple[Indices, Indices]:
    """The numbers of n_train training rows drawn at random from n, and those of the test rows."""
    rows = np.random.default_rng(seed).permutation(as_count(n, "n", least=2))
    n_train = as_count(n_train, "n_train", least=1, most=len(rows) - 1)
    return rows[:n_train], rows[n_train:]


def fold_rows(n: int, folds: int, seed: int = 0, classes: Array | None = None) -> list[Indices]:
    """The row numbers shuffled and dealt into folds. Given classes, each is shared out evenly."""
    rows = np.random.default_rng(seed).permutation(as_count(n, "the number of rows", least=2))
    folds = as_count(folds, "folds", least=2, most=len(rows))
    if classes is not None:
        rows = rows[np.argsort(as_vector(classes, "classes", n, "row")[rows], kind="stable")]
    return [rows[fold::folds] for fold in range(folds)]


def k_fold(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, folds: int = 5, seed: int = 0, lasso: bool = False
) -> Array:
    """Mean squared errors of ridge (or lasso) on the held-out fold: a row a fold, a column a λ.

    Each fit standardizes on its own training rows, so λ is for standardized features.
    """
    X, y = as_problem(X, y)
    path = lasso_path if lasso else ridge_path
    held_out = _held_out(path, X, y, lams, fold_rows(len(X), folds, seed))
    return np.array([np.mean((z - truth) ** 2, axis=0) for z, truth in held_out])


def k_fold_logistic(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, folds: int = 5, seed: int = 0
) -> tuple[Array, Array]:
    """As `k_fold`, for two classes: the unpenalized logistic losses, and the error rates."""
    X, y = as_classes(X, y)
    if min(y.sum(), len(y) - y.sum()) < 2:
        raise ValueError("Each class needs at least 2 rows: one to hold out, one to learn from.")
    losses, rates = [], []
    for z, truth in _held_out(logistic_path, X, y, lams, fold_rows(len(X), folds, seed, y)):
        losses.append(np.mean(log_losses(z, truth), axis=0))
        rates.append(np.mean((z > 0) != truth, axis=0))
    return np.array(losses), np.array(rates)


def _held_out(
    path: PathFitter, X: Array, y: Array, lams: ArrayLike, folds: list[Indices]
) -> Iterator[tuple[Array, Array]]:
    """For each fold, its predictions by fits to the other rows (a column a λ), and its targets."""
    for held_out in folds:
        training = np.delete(np.arange(len(X)), held_out)
        scaled = standardize(X, like=X[training])
        weights = path(scaled[training], y[training], lams)
        yield scaled[held_out] @ weights.T, y[held_out, None]


def leave_one_out_residuals(X: Array, y: Array, lam: float) -> Array:
    """How far each row is missed by a ridge fit to all the others, with no need to fit again.

    It is the row's residual over 1 − h. Its leverage h is the share of its own y in its prediction.
    """
    S = smoother(X, X, lam)
    residuals, leverages = y - S @ y, np.diag(S)
    return residuals / (1 - leverages)


def leave_one_out(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """For each λ, the mean square of `leave_one_out_residuals`.

    X is used as given, and α = nλ/d is the same in every fit.
    """
    X, y = as_problem(X, y)
    n = as_count(len(X), "the number of rows", least=2)
    residuals = held_out_residuals(X, y, as_strengths(lams))
    return np.einsum("ij,ij->j", residuals, residuals) / n

"""Least squares by orthogonal factors, since forming AᵀA would often cost half the digits.

See Golub and Van Loan, Matrix Computations, chapter 5.
"""

import numpy as np

from helpers.maths.inputs import Array
from helpers.maths.numerics.scaling import EPSILON, centre, column_sizes

# An SVD errs by EPSILON times its largest value, so values below this share of it lose digits.
SMALL_SINGULAR_VALUE = 1e-4
# The eigenvalues of AᵀA stand in for an SVD only if the least is this share of the greatest.
WELL_CONDITIONED = 1e-4
# A variance that is this share of a column's mean square may be only its rounding errors.
ROUNDING_VARIANCE = 1e-16


def rank_factorization(A: Array, sizes: Array) -> tuple[Array, Array]:
    """U and B with A = U B, where U has orthonormal columns and B has independent rows.

    Each column is judged against `sizes`, its length before any centring, since that is what its
    rounding errors scale with. A column in tiny units is kept; one that repeats another is not.
    """
    U, s, Vt = np.linalg.svd(A / sizes, full_matrices=False)
    n, d = A.shape
    above_rounding = s > 2 * EPSILON * (d + np.sqrt(n))
    return U[:, above_rounding], s[above_rounding, None] * Vt[above_rounding] * sizes


def row_space(B: Array, sizes: Array) -> Array:
    """An orthonormal basis of the span of B's rows, one vector a column."""
    largest_first = np.argsort(-sizes)  # in this order QR keeps the digits of the small columns
    return np.linalg.qr(B.T[largest_first]).Q[np.argsort(largest_first)]


def solve_ridge(A: Array, b: Array, alpha: float, sizes: Array) -> Array:
    """The w that minimises ‖Aw − b‖² + alpha ‖w‖², and the shortest one if several do."""
    U, B = rank_factorization(A, sizes)
    rank, d = B.shape
    # Weight outside the row space changes no prediction, so the answer has none.
    basis = np.eye(d) if rank == d else row_space(B, sizes)
    # The penalty is a set of extra equations, √alpha · w = 0.
    Q, R = np.linalg.qr(np.vstack([B @ basis, np.sqrt(alpha) * np.eye(rank)]))
    return basis @ np.linalg.solve(R, Q[:rank].T @ (U.T @ b))


def solve_penalized(X: Array, y: Array, penalties: Array) -> Array:
    """The shortest w that minimises ‖Xw − y‖² + n Σ penalties[j] w_j²."""
    free = penalties == 0

    def fit_free(target: Array) -> Array:
        return solve_ridge(X[:, free], target, 0, column_sizes(X[:, free]))

    def unexplained(target: Array) -> Array:
        return target - X[:, free] @ fit_free(target)

    # In these units every penalty is 1, so what the free columns leave is a plain ridge problem.
    units = np.sqrt(penalties[~free])
    A = X[:, ~free] / units
    w = np.zeros(X.shape[1])
    w[~free] = solve_ridge(unexplained(A), unexplained(y), len(X), column_sizes(A)) / units
    w[free] = fit_free(y - X @ w)
    return w


def triangular_factor(A: Array) -> Array:
    """The R of A = QR, for which RᵀR = AᵀA."""
    return np.asarray(np.linalg.qr(A, mode="r"))


def solve_damped(A: Array, damping: Array, b: Array) -> Array:
    """Solve (AᵀA + diag(damping²)) x = b without forming AᵀA."""
    R = triangular_factor(np.vstack([A, np.diag(damping)]))
    return np.linalg.solve(R, np.linalg.solve(R.T, b))


def centred_svd(features: Array) -> tuple[Array, Array, Array]:
    """The SVD of the centred features, U diag(s) Vᵀ, as U, s and V, with no zeros in s."""
    A, sizes = centre(features), column_sizes(features)
    if quick := _svd_by_eigenvalues(A, sizes):
        return quick
    U, B = rank_factorization(A, sizes)
    basis = row_space(B, sizes)
    rotation, s, V = _refined_svd(B @ basis)
    return U @ rotation, s, basis @ V


def _svd_by_eigenvalues(A: Array, sizes: Array) -> tuple[Array, Array, Array] | None:
    """The eigenvalues of AᵀA or AAᵀ are the s², and a quick way to them when none is small."""
    is_wide = A.shape[1] >= len(A)
    squares, vectors = np.linalg.eigh(A @ A.T if is_wide else A.T @ A)
    if is_wide:  # centring has made the least of them zero
        squares, vectors = squares[1:], vectors[:, 1:]
    if len(squares) == 0:
        return None
    if squares[0] <= max(WELL_CONDITIONED * squares[-1], ROUNDING_VARIANCE * sizes.max() ** 2):
        return None
    s = np.sqrt(squares)
    return (vectors, s, A.T @ (vectors / s)) if is_wide else (A @ (vectors / s), s, vectors)


def _refined_svd(M: Array) -> tuple[Array, Array, Array]:
    """An SVD in which the small singular values get one of their own, and so keep their digits."""
    U, s, Vt = np.linalg.svd(M)
    V, small = Vt.T, s < SMALL_SINGULAR_VALUE * s.max(initial=0)
    if small.any():
        large = ~small
        V[:, small] -= V[:, large] / s[large] @ (U[:, large].T @ (M @ V[:, small]))
        left, s[small], right = _refined_svd(U[:, small].T @ (M @ V[:, small]))
        U[:, small], V[:, small] = U[:, small] @ left, V[:, small] @ right
    return U, s, V

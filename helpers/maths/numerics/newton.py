"""Newton's method for logistic regression, made safe for classes that can nearly be separated.

Both solvers minimise Σ log(1 + e^−margin) + Σ penalties u², where the margins are Z @ u: each row
of Z is an example's features, negated for class 0. See Nocedal and Wright, Numerical Optimization.
"""

import numpy as np

from helpers.maths.inputs import Array
from helpers.maths.numerics.least_squares import solve_damped

MOST_STEPS = 2000
# After this many steps the problem is ill-conditioned, and the Hessian is no longer formed.
ORDINARY_STEPS = 50
# The minimum is reached when a step promises less than this share of the loss...
LEAST_DECREASE, LEAST_DECREASE_IF_HARD = 1e-16, 1e-12
# ...or moves no margin by this much, since the error left after it is about the square of that.
LAST_MOVE = 1e-5
ROUNDING_GRADIENT = 1e-14
# Curvatures below this share of the Hessian's trace are too slight to trust.
LEAST_CURVATURE, LEAST_CURVATURE_BY_QR = 1e-15, 1e-24
ABOVE_UNDERFLOW = 1e-280
# A step that moves no margin by more than this is sure to go downhill.
SAFE_MOVE = 1.0
# With no minimum to reach, the loss levels off while each step still adds about 1 to a margin.
RUNAWAY_MOVE = 0.5


class NoBestFit(ValueError):
    """Whatever the weights, larger ones have a lower loss."""


def stable_sigmoid(z: Array) -> Array:
    """1 / (1 + e⁻ᶻ), written so that no exponential overflows."""
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def summed_loss(margins: Array, penalties: Array, u: Array) -> float:
    return float(np.sum(np.logaddexp(0, -margins)) + penalties * u @ u)


def damped_newton(Z: Array, penalties: Array, u: Array) -> Array:
    """Newton steps from u, each halved until it goes downhill."""

    is_penalized, margins = penalties.any(), Z @ u
    loss = summed_loss(margins, penalties, u)
    for count in range(MOST_STEPS):
        is_hard = count > ORDINARY_STEPS
        p_wrong = stable_sigmoid(-margins)
        gradient = 2 * penalties * u - p_wrong @ Z
        weighted = Z * np.sqrt(p_wrong * stable_sigmoid(margins))[:, None]
        step = -_solve_hessian(weighted, 2 * penalties, gradient, by_qr=is_hard)
        moves = Z @ step
        least = LEAST_DECREASE if is_penalized and not is_hard else LEAST_DECREASE_IF_HARD
        is_level = -gradient @ step <= least * loss
        if not is_penalized and (margins.min() > 0 or (is_level and moves.max() > RUNAWAY_MOVE)):
            raise NoBestFit(
                "No best fit exists at λ = 0: the classes can be separated, wholly or in part, so "
                "the loss keeps falling as the weights grow. Use any λ > 0."
            )
        if is_hard and is_penalized and np.abs(gradient).max() <= ROUNDING_GRADIENT * loss:
            return u
        is_last = is_level or np.abs(moves).max() < LAST_MOVE
        new_loss = summed_loss(margins + moves, penalties, u + step)
        while new_loss > loss and np.abs(moves).max() > SAFE_MOVE:
            step, moves = step / 2, moves / 2
            new_loss = summed_loss(margins + moves, penalties, u + step)
        if is_last or new_loss >= loss:
            return u + step
        u, margins, loss = u + step, margins + moves, new_loss
    raise ValueError("The fit did not settle. Standardize the features, or use a larger λ.")


def _solve_hessian(W: Array, diagonal: Array, b: Array, by_qr: bool) -> Array:
    """Solve (WᵀW + diag(diagonal)) x = b."""
    trace = np.einsum("ij,ij->", W[:, 1:], W[:, 1:]) + ABOVE_UNDERFLOW
    if by_qr:
        return solve_damped(W, np.sqrt(diagonal + LEAST_CURVATURE_BY_QR * trace), b)
    return np.linalg.solve(W.T @ W + np.diag(diagonal + LEAST_CURVATURE * trace), b)

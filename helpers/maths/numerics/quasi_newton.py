"""The fast path for a large logistic regression, where forming the Hessian is most of the work.

It solves the problem of `newton` by BFGS, which learns the curvature from the steps themselves,
starting from a Hessian that is formed only when the last one no longer serves.
"""

import numpy as np

from helpers.maths.inputs import Array
from helpers.maths.numerics.newton import (
    ABOVE_UNDERFLOW,
    LEAST_CURVATURE,
    SAFE_MOVE,
    damped_newton,
    summed_loss,
)

# Saving Hessians pays for a tall Z, with this many rows and rows per weight, or for a large one.
TALL_ROWS, TALL_SHAPE, LARGE_SIZE = 2000, 10, 300_000
MOST_STEPS = 200
# The minimum is reached when a step can move no margin by this much. Where Z is not tall the
# curvature is known less well, so the last step is further from exact and has to be smaller.
LAST_MOVE_IF_TALL, LAST_MOVE = 1e-8, 1e-10
# Forming a Hessian costs about as much as one step for each this many weights.
WEIGHTS_PER_STEP = 25
FEWEST_STEPS_PER_HESSIAN = 3
# Margins this large come from classes that can be separated, which need `newton`'s care.
LARGEST_MARGIN = 500


def newton_path(features: Array, y: Array, penalties: Array) -> Array:
    """The intercept and weights for each row of penalties. Each fit starts from a stronger one."""
    Z = ((2 * y - 1) * np.vstack([np.ones(len(y)), features.T])).T
    path, u = np.zeros((len(penalties), Z.shape[1])), np.zeros(Z.shape[1])
    quick = None
    if len(Z) > max(TALL_ROWS, TALL_SHAPE * Z.shape[1]):
        quick = QuasiNewton(Z, LAST_MOVE_IF_TALL)
    elif Z.size > LARGE_SIZE:
        quick = QuasiNewton(Z, LAST_MOVE)
    for k in np.argsort(-penalties.sum(axis=1)):
        with_intercept = np.concatenate([[0], penalties[k]])
        found = quick.minimum(with_intercept) if quick and with_intercept.any() else None
        if found is None:
            quick, found = None, damped_newton(Z, with_intercept, u)
        path[k] = u = found
    return path


class QuasiNewton:
    """The data's slope and curvature do not depend on λ, so they carry over from fit to fit."""

    def __init__(self, Z: Array, last_move: float) -> None:
        self.last_move = last_move
        self.Z, self.u, self.margins = Z, np.zeros(Z.shape[1]), np.zeros(len(Z))
        self.slope, self.curvature = -Z.sum(axis=0) / 2, Z.T @ Z / 4
        self.longest_row = np.sqrt(np.einsum("ij,ij->i", Z[:, 1:], Z[:, 1:]).max())
        self.patience = FEWEST_STEPS_PER_HESSIAN + Z.shape[1] // WEIGHTS_PER_STEP

    def minimum(self, penalties: Array) -> Array | None:
        """None if the steps do not settle."""
        inverse = self._inverse_hessian(penalties)
        history: list[tuple[Array, Array]] = []
        gradient = self.slope + 2 * penalties * self.u
        for _ in range(MOST_STEPS):
            step = -_bfgs_product(inverse, history, gradient)
            if abs(step[0]) + self.longest_row * np.linalg.norm(step[1:]) < self.last_move:
                return self.u + step
            moves = self.Z @ step
            share = self._downhill_share(penalties, step, moves)
            self.u, self.margins = self.u + share * step, self.margins + share * moves
            if not np.abs(self.margins).max() < LARGEST_MARGIN:
                return None
            p_wrong = 1 / (1 + np.exp(self.margins))
            self.slope = -p_wrong @ self.Z
            before, gradient = gradient, self.slope + 2 * penalties * self.u
            history.append((share * step, gradient - before))
            if len(history) >= self.patience or step @ (gradient - before) <= 0:
                weighted = self.Z * np.sqrt(p_wrong * (1 - p_wrong))[:, None]
                self.curvature = weighted.T @ weighted
                inverse, history = self._inverse_hessian(penalties), []
        return None

    def _inverse_hessian(self, penalties: Array) -> Array:
        floor = LEAST_CURVATURE * np.trace(self.curvature[1:, 1:]) + ABOVE_UNDERFLOW
        return np.linalg.inv(self.curvature + np.diag(2 * penalties + floor))

    def _downhill_share(self, penalties: Array, step: Array, moves: Array) -> float:
        def loss_at(share: float) -> float:
            return summed_loss(self.margins + share * moves, penalties, self.u + share * step)

        share, largest = 1.0, np.abs(moves).max()
        while share * largest > SAFE_MOVE and loss_at(share) > loss_at(0):
            share /= 2
        return share


def _bfgs_product(inverse: Array, history: list[tuple[Array, Array]], gradient: Array) -> Array:
    """H⁻¹ gradient, by the two-loop recursion over each step and its change of gradient."""
    shares = []
    for step, change in reversed(history):
        shares.append(step @ gradient / (step @ change))
        gradient = gradient - shares[-1] * change
    product = inverse @ gradient
    for (step, change), share in zip(history, reversed(shares)):
        product += (share - change @ product / (step @ change)) * step
    return product

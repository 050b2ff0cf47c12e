"""The lasso, solved exactly by an active-set method (Osborne, Presnell and Turlach, 2000).

The active weights are those that are not zero. Once their signs are fixed, the loss is quadratic.
"""

import numpy as np

from helpers.maths.inputs import Array
from helpers.maths.numerics.least_squares import solve_damped
from helpers.maths.numerics.scaling import column_sizes

# A pull past the threshold by this share of ‖b‖ is only rounding.
NEGLIGIBLE_PULL = 1e-14
# Keeps a step solvable when one active column is a blend of the others.
DAMPING = 1e-13


def solve_lasso(A: Array, b: Array, threshold: float, w: Array) -> Array:
    """Minimise ½ ‖Aw − b‖² + threshold Σ |w_j|, starting from w."""
    sizes, (size_of_b,) = column_sizes(A), column_sizes(b[:, None])
    signs, tried = np.sign(w), set()
    while (pattern := signs.tobytes()) not in tried:  # only rounding can bring one back
        tried.add(pattern)
        w = _minimise_with_signs(A, b, threshold, w, signs)
        signs, pull = np.sign(w), (b - A @ w) @ A
        # A zero weight becomes active if the data pull it by more than the threshold.
        excess = np.where(w == 0, np.abs(pull) - threshold, 0) / sizes
        if excess.max(initial=0) <= NEGLIGIBLE_PULL * size_of_b:
            break
        signs[excess.argmax()] = np.sign(pull[excess.argmax()])
    return w


def _minimise_with_signs(A: Array, b: Array, threshold: float, w: Array, signs: Array) -> Array:
    """Go to the least loss for these signs. A weight that reaches zero on the way stays there."""
    w, active = w.copy(), np.flatnonzero(signs)
    while len(active):
        columns, sign = A[:, active], signs[active]
        downhill = (b - A @ w) @ columns - threshold * sign
        step = solve_damped(columns, DAMPING * column_sizes(columns), downhill)
        crossing = np.flatnonzero(sign * (w[active] + step) < 0)
        if len(crossing) == 0:
            w[active] += step
            break
        shares = -w[active[crossing]] / step[crossing]
        w[active] += shares.min() * step
        w[active[crossing[shares.argmin()]]] = 0
        active = active[sign * w[active] > 0]
    return w

"""A network with one hidden layer: f(x) = v₀ + Σ_k v_k tanh(u_kᵀx).

w lists u₁, u₂, ..., then v₀, v₁, .... The loss is the mean squared error + (λ/d) Σ w_j², summed
over the d weights that are not intercepts, so a step shrinks those by 1 − 2τλ/d, as in ridge.
"""

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import (
    Array,
    as_count,
    as_design,
    as_network,
    as_problem,
    as_strength,
    as_strengths,
    as_vector,
)


def forward_pass(X: Array, w: Array) -> tuple[Array, Array, Array]:
    """f at each row of X, the hidden units' values there, and the output weights v₁, v₂, ....

    The `...` in each index lets w be one network or a whole stack of them.
    """
    hidden = w.shape[-1] // (X.shape[1] + 1)
    u, v0, v = w[..., : -hidden - 1], w[..., -hidden - 1, None], w[..., -hidden:]
    units = np.tanh(u.reshape(*v.shape, -1) @ X.T)
    f = v0 + (v[..., None, :] @ units)[..., 0, :]
    return f, units, v


def backpropagation(X: Array, y: Array, w: Array) -> Array:
    """The gradient of the mean squared error, by the chain rule from the output backwards."""
    f, units, v = forward_pass(X, w)
    by_f = 2 / len(X) * (f - y)[..., None]
    by_v0 = by_f.sum(axis=-2)
    by_v = (units @ by_f)[..., 0]
    by_u = v[..., None] * ((1 - units**2) @ (by_f * X))  # the slope of tanh is 1 − tanh²
    return np.concatenate([by_u.reshape(*w.shape[:-1], -1), by_v0, by_v], axis=-1)


def penalty_shares(X: Array, w: Array) -> Array:
    """1/d for each penalized weight, and 0 for each intercept."""
    hidden = len(w) // (X.shape[1] + 1)
    places = np.concatenate([np.tile(np.arange(X.shape[1]), hidden), np.arange(hidden + 1)])
    is_penalized = places > 0  # each unit's intercept comes first among its weights
    return is_penalized / is_penalized.sum()


def network_start(X: ArrayLike, hidden: int, seed: int = 0, spread: float = 1.0) -> Array:
    """Random weights for `hidden` units. A larger spread starts them with sharper bends."""
    rng, hidden = np.random.default_rng(seed), as_count(hidden, "hidden", least=1)
    u = rng.normal(0, as_strength(spread, "spread"), hidden * as_design(X).shape[1])
    return np.concatenate([u, [0], rng.normal(0, hidden**-0.5, hidden)])


def network_predict(X: ArrayLike, w: ArrayLike) -> Array:
    """f at each row of X. Given a stack of weight vectors, a stack of predictions."""
    X = as_design(X)
    return forward_pass(X, as_network(w, X))[0]


def network_loss(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float) -> float:
    """The data fidelity term plus the regularization term."""
    X, y = as_problem(X, y)
    w = as_network(as_vector(w, "w"), X)
    f, _, _ = forward_pass(X, w)
    return float(np.mean((f - y) ** 2) + as_strength(lam) * penalty_shares(X, w) @ w**2)


def network_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float) -> Array:
    """The gradient of `network_loss`, by the chain rule."""
    X, y = as_problem(X, y)
    w = as_network(as_vector(w, "w"), X)
    return backpropagation(X, y, w) + 2 * as_strength(lam) * penalty_shares(X, w) * w


def train_network(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    lam: ArrayLike,
    tau: float,
    epochs: int,
    every: int = 1,
    momentum: float = 0.0,
) -> Array:
    """Gradient descent from w: the weights at epochs 0, every, 2·every, ..., one a row.

    A list of λs trains side by side, far faster than in turn, and gives [epoch, λ, weight].
    Each step also repeats the share `momentum` of the last. If it diverges, rows hold inf or NaN.
    """
    X, y = as_problem(X, y)
    w = as_network(as_vector(w, "w"), X)
    tau, momentum = as_strength(tau, "tau"), as_strength(momentum, "momentum")
    epochs, every = as_count(epochs, "epochs"), as_count(every, "every", least=1)
    lams = as_strengths(lam).reshape(np.shape(lam))
    decay = 2 * tau * np.multiply.outer(lams, penalty_shares(X, w))
    w, step = np.broadcast_to(w, decay.shape), np.zeros(decay.shape)
    path = [w]
    with np.errstate(over="ignore", invalid="ignore"):
        for epoch in range(1, epochs + 1):
            step = momentum * step - decay * w - tau * backpropagation(X, y, w)
            w = w + step
            if epoch % every == 0:
                path.append(w)
    return np.array(path)

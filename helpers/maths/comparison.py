"""Comparisons that count rows, so that no one row can decide them however wild it is."""

import math

import numpy as np

from helpers.maths.inputs import Array

MOST_PAIRS = 20_000


def sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin, tossed once for each row, would split this unevenly or more."""
    n = wins + losses
    k = np.arange(1, min(wins, losses) + 1)
    log_ways = np.concatenate([[0], np.cumsum(np.log((n - k + 1) / k))])  # n choose 0, 1, 2, ...
    return min(1.0, 2 * float(np.exp(log_ways - n * math.log(2)).sum()))


def unequal_pairs(y: Array) -> tuple[np.ndarray, np.ndarray]:
    """Row numbers i and j with y[i] < y[j]: every such pair or, of many, a random sample."""
    order = np.argsort(y)
    first_higher = np.searchsorted(y[order], y[order], side="right")
    partners = len(y) - first_higher
    ends = np.cumsum(partners)
    pairs = np.arange(min(int(ends[-1]), MOST_PAIRS))
    if ends[-1] > MOST_PAIRS:
        pairs = np.random.default_rng(0).integers(ends[-1], size=MOST_PAIRS)
    lower = np.searchsorted(ends, pairs, side="right")
    return order[lower], order[len(y) - (ends[lower] - pairs)]


def concordance(x: Array, pairs: tuple[np.ndarray, np.ndarray]) -> tuple[float, float]:
    """The shares of the pairs in which x rises with y, and in which it falls."""
    lower, higher = x[pairs[0]], x[pairs[1]]
    count = max(len(lower), 1)
    return np.sum(lower < higher) / count, np.sum(lower > higher) / count

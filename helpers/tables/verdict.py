"""Whether one fit really predicts the test rows better than another."""

from dataclasses import dataclass

import numpy as np

from helpers.maths.comparison import sign_test
from helpers.maths.inputs import Array, Indices
from helpers.maths.logistic import log_losses
from helpers.tables.table import Table

LUCK = 0.05
FEWEST_TEST_ROWS = 20
# Predictions that differ by less than this share of the target's spread are the same.
NEGLIGIBLE = 1e-3


@dataclass
class Comparison:
    wins: int
    losses: int
    verdict: str


def row_errors(table: Table, z: Array, y: Array) -> Array:
    """Of each score z = wᵀx: the squared error or, for two classes, the cross-entropy."""
    return log_losses(z, y) if table.classes else (z - y) ** 2


def spread_of(table: Table) -> float:
    """A typical distance between scores, which one wild target does not change."""
    if table.classes:
        return 1.0
    distances = np.abs(table.y - np.median(table.y))
    return float(np.median(distances[distances > 0]))


def compare(table: Table, test: Indices, ours: Array, theirs: Array) -> Comparison:
    """The scores of two fits on the test rows."""
    y = table.y[test]
    gains = row_errors(table, theirs, y) - row_errors(table, ours, y)
    gains[np.abs(ours - theirs) < NEGLIGIBLE * spread_of(table)] = 0
    wins, losses = int(np.sum(gains > 0)), int(np.sum(gains < 0))
    if wins + losses == 0:
        return Comparison(wins, losses, "the same fit")
    if len(y) < FEWEST_TEST_ROWS:
        return Comparison(wins, losses, "too few test rows to tell")
    if sign_test(wins, losses) >= LUCK:
        return Comparison(wins, losses, "could be luck")
    # Many small wins may be paid for by a few large losses. The one worst loss is forgiven, and the
    # greatest win is not relied on.
    lead = np.sort(gains if wins > losses else -gains)[1:-1]
    if lead.mean() <= lead.std() / np.sqrt(len(lead)):
        return Comparison(wins, losses, "no clear winner")
    return Comparison(wins, losses, "better" if wins > losses else "worse")


def cautions(table: Table, test: Indices, z: Array) -> list[str]:
    """What the test rows themselves show to be odd."""
    y = table.y[test]
    errors = row_errors(table, z, y)
    if table.classes:
        return []
    if np.median(np.abs(z - y)) < NEGLIGIBLE * spread_of(table):
        return ["The columns give the target almost exactly. Was it worked out from them?"]
    if len(y) >= FEWEST_TEST_ROWS and errors.max() > errors.sum() / 2:
        return [f"Row {table.rows[test][errors.argmax()]} alone makes most of the test error."]
    return []

"""Columns that may make a score look better or worse than it is. Only the student can be sure."""

import re

import numpy as np

from helpers.maths.comparison import concordance, unequal_pairs
from helpers.maths.inputs import Array, Indices
from helpers.tables.table import Column, Table

# A leak orders most pairs of rows, and is right this many times for each time that it is wrong.
LEAK_SHARE, LEAK_ODDS = 0.6, 50
# With fewer rows than this on the smaller side, a column can be perfect by chance.
FEWEST_TO_JUDGE = 8
# Gaps from the next value, as multiples of the range of all the others.
GAP_OF_A_CODE, GAP_OF_AN_OUTLIER = 0.5, 5
ALL_NINES = re.compile(r"-?9+(\.9+)?")


def orderings(table: Table, train: Indices) -> dict[str, tuple[float, float]]:
    """For each column, the shares of pairs of training rows that it orders rightly and wrongly."""
    y, learn, check = table.y[train], train[::2], train[1::2]
    pairs, check_pairs = unequal_pairs(y), unequal_pairs(table.y[check])
    ranks = np.searchsorted(np.sort(y), table.y[learn])
    found = {}
    for column in table.columns:
        readings = []
        if not column.labels:
            rises, falls = concordance(column.values[train], pairs)
            readings.append((max(rises, falls), min(rises, falls)))
        if column.labels or column.gaps:
            # Labels have no order, so half of the rows give them one, and the other half judge it.
            groups = groups_of(column)
            totals, counts = (
                np.bincount(groups[learn], w, groups.max() + 1) for w in (ranks, None)
            )
            typical_rank = np.where(counts > 0, totals / np.maximum(counts, 1), ranks.mean())
            readings.append(concordance(typical_rank[groups[check]], check_pairs))
        found[column.name] = max(readings, key=lambda shares: shares[0] - shares[1])
    return found


def groups_of(column: Column) -> np.ndarray:
    """0 for no value; otherwise a number for each label, or 1 for any number."""
    places = 1 + column.values if column.labels else 1
    return np.where(np.isnan(column.values), 0, places).astype(int)


def suspects(table: Table, train: Indices) -> list[str]:
    """A sentence for each, with the option of `load_table` that deals with it."""
    y = table.y[train]
    smaller_side = min(y.sum(), np.sum(1 - y)) if table.classes else len(y) / 2
    found = []
    for column, (right, wrong) in zip(table.columns, orderings(table, train).values()):
        name, leave_out = column.name, f"ignore=[{column.name!r}]"
        if counts_rows(column):
            found.append(f"{name!r} counts upwards, like an id. If it is one, use {leave_out}.")
        elif smaller_side >= FEWEST_TO_JUDGE and right > max(LEAK_SHARE, LEAK_ODDS * wrong):
            found.append(
                f"{name!r} alone all but gives the target away. If it is an id, or you would not "
                f"know it before the target, use {leave_out}."
            )
        elif not column.labels:
            found += odd_values(name, column.values, table.rows)
    return found if table.classes else found + odd_values(table.target, y, table.rows[train])


def counts_rows(column: Column) -> bool:
    """Whole numbers that all differ, and either rise down the file or leave few holes."""
    values = column.values
    if column.labels or len(values) < 2 * FEWEST_TO_JUDGE or (values[:100] % 1).any():
        return False
    is_dense = np.ptp(values) < 1.5 * len(values) and len(np.unique(values)) == len(values)
    return bool(is_dense or (np.diff(values) > 0).all())


def odd_values(name: str, values: Array, rows: Indices) -> list[str]:
    """The greatest or least value, if it is far from all the rest."""
    for odd in (np.fmax.reduce(values), np.fmin.reduce(values)):
        rest, where = values[np.abs(values - odd) > 0], rows[values == odd].tolist()
        if len(rest) < max(len(where), FEWEST_TO_JUDGE) or len(np.unique(rest[:1000])) < 5:
            continue
        gap, shown = np.abs(rest - odd).min() / np.ptp(rest), f"{odd:.15g}"
        is_code = ALL_NINES.fullmatch(shown) and (len(where) > 1 or abs(odd) > 10)
        if (is_code and gap > GAP_OF_A_CODE) or (gap > GAP_OF_AN_OUTLIER and len(where) > 1):
            return [
                f"{name!r} is {shown} in {len(where):,} of the rows, far from its other values. "
                f"If that means no value, use missing=[{shown}]."
            ]
        if gap > GAP_OF_AN_OUTLIER:
            return [
                f"{name!r} is {shown} in row {where[0]}, far from its other values. If that is a "
                f"mistake or a total, use skip_rows={where}."
            ]
    return []

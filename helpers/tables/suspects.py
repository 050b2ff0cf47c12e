"""Columns that may make a score look better or worse than it is. Only the student can be sure."""

import numpy as np

from helpers.maths.comparison import concordance, unequal_pairs
from helpers.maths.inputs import Array, Indices
from helpers.tables.messages import counted
from helpers.tables.table import Column, Table

# A leak orders most pairs of rows, and is right this many times for each time that it is wrong.
LEAK_SHARE, LEAK_ODDS = 0.6, 50
# With fewer rows than this on the smaller side, a column can be perfect by chance.
FEWEST_TO_JUDGE = 8
# Gaps from the next value, as multiples of the range of all the others.
GAP_OF_A_CODE, GAP_OF_AN_OUTLIER = 0.5, 5
DRIFT = 0.75  # the correlation between one row's rank and the next's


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
    """A sentence for each, and then the options of `load_table` that would deal with them all."""
    found: list[str] = []
    ignore: list[str] = []
    measured = [] if table.classes else [(table.target, table.y[train], table.rows[train])]
    for column, (right, wrong) in zip(table.columns, orderings(table, train).values()):
        if counts_rows(column):
            found.append(f"{column.name!r} counts upwards, like an id.")
            ignore.append(column.name)
        elif gives_it_away(column, right, wrong, table, train):
            found.append(f"{column.name!r} alone nearly gives the target away. Is it a leak?")
            ignore.append(column.name)
        elif not column.labels:
            measured.append((column.name, column.values, table.rows))
    missing, skip_rows = {}, set()
    for name, values, rows in measured:
        if (odd := odd_value(values)) is None:
            continue
        where = rows[values == odd].tolist()
        if len(where) > 1 or is_all_nines(odd):
            found.append(f"{name!r} is {odd:.15g} in {counted(len(where), 'row')}. Is that a code?")
            missing[name] = int(odd) if odd % 1 == 0 else odd
        else:
            found.append(
                f"{name!r} is {odd:.15g} in row {where[0]}. Is that a mistake, or a total?"
            )
            skip_rows.update(where)
    options = {"ignore": ignore, "missing": missing, "skip_rows": sorted(skip_rows)}
    if remedy := ", ".join(f"{name}={value}" for name, value in options.items() if value):
        found.append(f"If so, add to load_table: {remedy}")
    if not table.classes and drifts(table.y[np.sort(train)]):
        found.append(
            "Neighbouring rows have nearly the same target, as in a time series, so a fit can look "
            "good by accident. The fairest test is on the last rows: table.split(shuffle=False)."
        )
    return found


def gives_it_away(column: Column, right: float, wrong: float, table: Table, train: Indices) -> bool:
    """Among the rows that have a value or, as when a question was skipped, by its gaps."""
    has_value = ~np.isnan(column.values[train])
    for y in (table.y[train], table.y[train][has_value]):
        smaller_side = min(y.sum(), np.sum(1 - y)) if table.classes else len(y) / 2
        share_of_pairs = (len(y) / len(train)) ** 2
        least = max(LEAK_SHARE * share_of_pairs, LEAK_ODDS * wrong)
        if smaller_side >= FEWEST_TO_JUDGE and right > least:
            return True
    return False


def drifts(y: Array) -> bool:
    """Whether each target is near the one before, and not because the file is sorted by it."""
    ranks, steps = np.argsort(np.argsort(y, kind="stable")), np.diff(y)
    is_sorted = (steps >= 0).all() or (steps <= 0).all()
    return (
        len(y) >= 30 and not is_sorted and float(np.corrcoef(ranks[1:], ranks[:-1])[0, 1]) > DRIFT
    )


def counts_rows(column: Column) -> bool:
    """Whole numbers that all differ, and either rise down the file or leave few holes."""
    values = column.values
    if column.labels or len(values) < 2 * FEWEST_TO_JUDGE or (values[:100] % 1).any():
        return False
    is_dense = np.ptp(values) < 1.5 * len(values) and len(np.unique(values)) == len(values)
    return bool(is_dense or (np.diff(values) > 0).all())


def odd_value(values: Array) -> float | None:
    """The greatest or least value, if it is far from all the rest."""
    for odd in (np.fmax.reduce(values), np.fmin.reduce(values)):
        rest, count = values[np.abs(values - odd) > 0], np.sum(values == odd)
        if len(rest) < max(count, FEWEST_TO_JUDGE) or len(np.unique(rest[:1000])) < 5:
            continue
        is_code = is_all_nines(float(odd)) and (count > 1 or abs(odd) > 10)
        least_gap = GAP_OF_A_CODE if is_code else GAP_OF_AN_OUTLIER
        if np.abs(rest - odd).min() > least_gap * np.ptp(rest):
            return float(odd)
    return None


def is_all_nines(value: float) -> bool:
    return set(f"{value:.15g}") <= set("-9.")

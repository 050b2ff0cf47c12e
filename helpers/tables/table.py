"""A table that is ready to fit, and the report of how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from helpers.maths.inputs import Array, Indices
from helpers.maths.validation import fold_rows
from helpers.tables.messages import TableError, counted, fold, listing

NO_VALUE = "no value"
FEWEST_ROWS, FEWEST_OF_A_CLASS = 10, 5


@dataclass(eq=False)
class Column:
    """`values` are numbers, or places in `labels`. They are NaN where the file has no value."""

    name: str
    values: Array
    labels: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def gaps(self) -> int:
        return int(np.isnan(self.values).sum())

    @cached_property
    def typical(self) -> float:
        """The median, or the commonest label. It fills a gap among numbers."""
        present = self.values[~np.isnan(self.values)]
        return float(
            np.bincount(present.astype(int)).argmax() if self.labels else np.median(present)
        )

    @cached_property
    def feature_names(self) -> list[str]:
        """A label is compared with the first, and a gap gets an indicator of its own."""
        if self.gaps == len(self.values):
            return []
        names = [f"{self.name}={label}" for label in self.labels[1:]]
        if not self.labels and np.fmin.reduce(self.values) < np.fmax.reduce(self.values):
            names = [self.name]
        return [*names, f"{self.name}={NO_VALUE}"] if self.gaps else names

    def features(self, values: Array) -> list[np.ndarray]:
        features: list[np.ndarray] = [values == place for place in range(1, len(self.labels))]
        is_gap = np.isnan(values)
        if self.name in self.feature_names:
            features = [np.where(is_gap, self.typical, values) if is_gap.any() else values]
        return [*features, is_gap] if self.gaps else features

    def shown(self, value: float) -> str:
        return self.labels[int(value)] if self.labels else f"{value:.15g}"

    def value_of(self, given: object) -> float:
        if given is None:
            return np.nan if self.gaps else self.typical
        places = [at for at, label in enumerate(self.labels) if fold(label) == fold(str(given))]
        if places:
            return places[0]
        if self.labels or not isinstance(given, int | float | np.number):
            wanted = f"one of {listing(self.labels, 60)}" if self.labels else "a number"
            raise TableError(f"{self.name!r} must be {wanted}, but is {given!r}.")
        return float(given)


@dataclass(repr=False)
class Report:
    """What was read and what was left out. Rows are numbered as a spreadsheet shows them."""

    notes: list[str] = field(default_factory=list)
    dropped_rows: dict[int, str] = field(default_factory=dict)
    ignored_columns: dict[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        by_reason: dict[str, list[int]] = {}
        for row, reason in sorted(self.dropped_rows.items()):
            by_reason.setdefault(reason, []).append(row)
        lines = [
            f"Dropped {counted(len(rows), 'row')} ({reason}): {listing(rows)}."
            for reason, rows in by_reason.items()
        ]
        lines += [f"Ignored {name!r}: {why}." for name, why in self.ignored_columns.items()]
        return "\n".join(self.notes + (lines or ["No row was dropped and no column ignored."]))


@dataclass(repr=False, eq=False)
class Table:
    """X has its column of ones. With two `classes`, y is 0 for the first and 1 for the second.

    `columns` are those of the file that X was made from, and `rows` the file's row numbers.
    """

    X: Array
    y: Array
    feature_names: list[str]
    target: str
    classes: tuple[str, str] | None
    report: Report
    columns: list[Column]
    rows: Indices

    def __repr__(self) -> str:
        return repr(self.report)

    def split(self, seed: int = 0, shuffle: bool = True) -> tuple[Indices, Indices]:
        """Training rows, and as test rows a random fifth or, with no shuffle, the last fifth."""
        if len(self.y) < FEWEST_ROWS:
            raise TableError(f"Too few rows to train and test: bring {FEWEST_ROWS} or more.")
        if self.classes and min(self.y.sum(), np.sum(1 - self.y)) < FEWEST_OF_A_CLASS:
            raise TableError(f"One class has too few rows: bring {FEWEST_OF_A_CLASS} or more.")
        if not shuffle:
            rows, count = np.arange(len(self.y)), 4 * len(self.y) // 5
            return rows[:count], rows[count:]
        test, *others = fold_rows(len(self.y), 5, seed, self.y if self.classes else None)
        return np.concatenate(others), test

    def new_row(self, values: Mapping[str, object]) -> Array:
        """An X of one row. A column that is not named gets its median, or its commonest label."""
        given = {fold(name): value for name, value in values.items()}
        names = [column.name for column in self.columns]
        if unknown := [name for name in values if fold(name) not in map(fold, names)]:
            raise TableError(f"No column used is called {unknown[0]!r}: see {listing(names, 100)}.")
        row = [np.ones(1)]
        for column in self.columns:
            key = fold(column.name)
            value = column.value_of(given[key]) if key in given else column.typical
            row += column.features(np.array([value]))
        return np.array(row, dtype=float).T

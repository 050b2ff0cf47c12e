"""The target: numbers as they stand, or two classes as 0 and 1."""

import numpy as np

from helpers.maths.inputs import Array, Indices
from helpers.tables.messages import TableError, fold, listing
from helpers.tables.table import Column

# Beside two classes, any other value in no more than this share of the rows may be a mistake.
STRAY_SHARE = 0.01
MOST_CLASSES = 10


def encode_target(
    column: Column, rows: Indices, positive: list[str], is_kept: bool
) -> tuple[Array, tuple[str, str] | None]:
    """y, and the classes that are 0 and 1 if it has any."""
    name, y = column.name, column.values
    values, counts = np.unique(y, return_counts=True)
    if len(values) == 1:
        raise TableError(
            f"The target {name!r} is {column.shown(values[0])!r} in every row, so there is nothing "
            "to predict. Choose another target."
        )
    if not positive and len(values) > 2:
        if column.labels or not is_kept:
            refuse_strays(column, rows, values[np.argsort(-counts)[:2]])
        if not column.labels:
            return y, None
    labels = [column.shown(value) for value in values]
    if not positive and len(labels) > max(MOST_CLASSES, len(y) / 5):
        raise TableError(
            f"The target {name!r} is text such as {labels[0]!r}, with {len(labels):,} different "
            "values. Write it as plain numbers, or choose another target."
        )
    if not positive and len(labels) > 2:
        raise TableError(
            f"The target {name!r} has {len(labels):,} classes ({listing(labels)}), but must be "
            "numbers or two classes. Name every label that counts as 1, such as "
            f"positive={one_side(labels, labels[counts.argmax()])}. The rest will be 0."
        )
    wanted = set(map(fold, positive or labels[1:]))
    ones = [label for label in labels if fold(label) in wanted]
    zeros = [label for label in labels if label not in ones]
    if len(ones) < len(wanted) or not zeros:
        raise TableError(f"positive must name some of the classes {listing(labels)}, but not all.")
    one = " or ".join(ones)
    is_one = np.isin(y, [value for value, label in zip(values, labels) if label in ones])
    return is_one.astype(float), (zeros[0] if len(zeros) == 1 else f"not {one}", one)


def refuse_strays(column: Column, rows: Indices, commonest: Array) -> None:
    is_stray = ~np.isin(column.values, commonest)
    rarer = min(np.sum(column.values == value) for value in commonest)
    if is_stray.sum() > min(20, max(1, STRAY_SHARE * len(rows))) or rarer < 5 * is_stray.sum():
        return
    first, second = map(column.shown, sorted(commonest))
    stray = column.shown(column.values[is_stray][0])
    if column.labels and len(one_side([first, second, stray], stray)) > 1:
        return  # It is another spelling of a class.
    as_number = "" if column.labels else f" To predict it as a number, use keep=[{column.name!r}]."
    raise TableError(
        f"The target {column.name!r} is {first!r} or {second!r}, but {stray!r} in row "
        f"{rows[is_stray][0]}. If that is a mistake or a second header, use "
        f"skip_rows={rows[is_stray].tolist()}.{as_number}"
    )


def one_side(labels: list[str], label: str) -> list[str]:
    """A label with its abbreviations. If only two such groups exist, the later: Y and Yes."""

    def group(of: str) -> list[str]:
        return [
            each
            for each in labels
            if fold(each).startswith(fold(of)) or fold(of).startswith(fold(each))
        ]

    groups = {tuple(group(each)) for each in labels[:100]}
    return group(labels[-1]) if len(groups) == 2 and len(labels) > 3 else group(label)

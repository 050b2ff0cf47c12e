"""Sets aside the rows that are not examples: notes, repeats of the header, and totals."""

from itertools import takewhile

import numpy as np
import pandas as pd

from helpers.tables import Options
from helpers.tables.header import Sheet
from helpers.tables.messages import TableError, fold, listing
from helpers.tables.numbers import is_number

TOTALS = {
    "total",
    "totals",
    "subtotal",
    "sub-total",
    "grand total",
    "gesamt",
    "합계",
    "총계",
    "소계",
}
SUMMARIES = TOTALS | {"sum", "summe", "mean", "average", "median", "평균"}
BESIDE_SUMMARIES = {"count", "sd", "std", "min", "max", "표준편차"}


def examples(sheet: Sheet, options: Options, dropped: dict[int, str]) -> pd.DataFrame:
    """The cells by column name: floats or stripped text, and NaN where empty."""
    header = sheet.header
    above = sheet.head[: header.start - 1 if header.cells else header.start]
    dropped |= {row: "above the header" for row, cells in enumerate(above, 1) if any(cells)}
    dropped |= dict.fromkeys(options.skip_rows, "listed in skip_rows")
    tidied = {at: tidy(column, sheet.decimal) for at, column in sheet.cells.items()}
    cells = pd.DataFrame(tidied, copy=False)
    filled = pd.Series(np.count_nonzero(cells.notna(), axis=1), cells.index)
    text = cells.select_dtypes(exclude="number")

    def drop(rows: pd.Index | list[int], reason: str) -> None:
        dropped.update({row: reason for row in rows if filled[row] and row not in dropped})

    for at, column in text.items():
        alone = column[filled == 1].dropna()
        alone = alone[~alone.isin(column[filled > 1])] if len(alone) else alone
        drop(alone.index[~is_number(list(alone))], "a note")
        if at == 0:
            drop(column.index[column.str.startswith("# ", na=False)], "a note")
    named = {at: cell for at, cell in enumerate(header.cells) if cell and at in text}
    if named and header.names.index(header.target) in named:
        drop(text.index[(text[list(named)] == pd.Series(named)).all(axis=1)], "the header again")
    drop(sheet.short_rows, "too few cells")
    left = (filled > 0) & ~cells.index.isin(list(dropped))
    for _, column in text.items():
        drop(summaries_at_the_end(column[left]), "a total or other summary")
    if (unwanted := (filled == 0) | cells.index.isin(list(dropped))).any():
        cells = cells[~unwanted]
    check_widths(cells, len(header.names))
    if cells.empty:
        raise TableError("There are no rows of data below the header.")
    cells = cells.reindex(columns=range(len(header.names))).set_axis(header.names, axis=1)
    unnamed = [name for name, cell in zip(header.names, header.cells) if not cell]
    return cells.drop(columns=[name for name in unnamed if cells[name].isna().all()])


def tidy(column: pd.Series, decimal: str) -> pd.Series:
    if column.dtype.kind in "iuf":
        return column
    if pd.api.types.infer_dtype(column) in ("floating", "integer", "mixed-integer-float", "empty"):
        return column.astype(float)
    codes, distinct = pd.factorize(column.to_numpy(object))
    texts = np.array([*(as_text(cell, decimal) for cell in distinct), None], dtype=object)
    return pd.Series(texts[codes], column.index, dtype=object)


def as_text(cell: object, decimal: str = ".") -> str | None:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", decimal)
    return str(cell).strip() or None


def check_widths(cells: pd.DataFrame, width: int) -> None:
    too_long = cells.index[cells.iloc[:, width:].notna().any(axis=1)].tolist()
    if too_long:
        row = cells.loc[too_long[0]].dropna()
        few = len(too_long) <= min(20, len(cells) / 2)
        raise TableError(
            f"Row {too_long[0]} has {row.index[-1] + 1} cells, but the header has {width}: "
            f"{listing(map(str, row))}. Name every column, and put quotation marks around any "
            "value that holds the separator" + (f"; or use skip_rows={too_long}." if few else ".")
        )


def summaries_at_the_end(labels: pd.Series) -> list[int]:
    """Closing rows labelled Total or Mean. Among labels that repeat, "Average" may be one more."""
    known = SUMMARIES | BESIDE_SUMMARIES
    closing = list(takewhile(lambda row: word_of(labels[row]) in known, labels.index[::-1]))
    words = {word_of(labels[row]) for row in closing}
    if not words & SUMMARIES:
        return []
    above = labels.drop(closing).dropna()
    is_certain = bool(words & TOTALS) or len(words) > 1 or above.is_unique
    return closing if is_certain and not above.isin(labels[closing]).any() else []


def word_of(label: object) -> str:
    """Such as "total", for "Total (EUR):"."""
    return fold(str(label)).partition("(")[0].strip(" :")

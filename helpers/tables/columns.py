"""What one column holds: numbers, labels, or nothing that a fit can use."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.maths.numerics.scaling import LARGEST_SIZE
from helpers.tables import Options
from helpers.tables.header import Sheet
from helpers.tables.messages import TableError, fold, listing
from helpers.tables.numbers import MISSING, OTHER_MARK, UNITS, is_number, marks_shown, read_numbers
from helpers.tables.rows import TOTALS, as_text, word_of
from helpers.tables.table import Column

# Among labels these can be real answers: a garage of "none", a test result of "-".
MISSING_NUMBER = {"none", "missing", "-", "--", "---", "–", "—", ".."}
PLACEHOLDERS = (-99, -999, -9999, -99999)
# What R, pandas and databases put above the numbers that they give to rows.
ID_HEADINGS = ("", "unnamed: 0", "id")
FEW_LABELS, MOST_LABELS = 10, 60
# A column of numbers with more different words in it than this is one of references.
MOST_STRAY_WORDS = 4


class Unusable(Exception):
    """The column is left out. The message completes "Ignored 'name': ..."."""


@dataclass
class Reader:
    options: Options
    sheet: Sheet

    def without_gaps(self, cells: pd.Series) -> pd.Series:
        """NaN in place of each word or number that means no value."""
        missing = self.options.missing_in(cells.name)
        if cells.dtype.kind in "iuf":
            return cells.mask(cells.isin(read_numbers(missing, "."))) if missing else cells
        folded = {text: fold(text) for text in cells.dropna().unique()}
        words = set(map(fold, missing))
        if cells.name not in self.options.categories:
            words |= MISSING | MISSING_NUMBER if is_number(list(folded)[:100]).any() else MISSING
        return cells.mask(cells.isin([text for text in folded if folded[text] in words]))

    def read_feature(self, cells: pd.Series) -> Column:
        options, header = self.options, self.sheet.header
        if cells.name in options.ignore:
            raise Unusable("listed in ignore")
        is_wanted = cells.name in options.keep + options.categories
        headings = dict(zip(header.names, header.cells))
        if cells.name in headings and fold(headings[cells.name]) in ID_HEADINGS and not is_wanted:
            numbers = pd.to_numeric(cells, errors="coerce")
            if numbers.is_unique and (numbers % 1 == 0).all():
                raise Unusable("an id, with a different whole number in each row")
        first = cells[:1000].dropna()
        if len(first) > 500 and first.dtype == object and first.is_unique and not is_wanted:
            self.read(first)  # So many different texts are refused as ids, with no need for more.
        column = self.read(cells)
        if not column.feature_names:
            raise Unusable("constant, the same in every row used")
        return column

    def read(self, cells: pd.Series) -> Column:
        name, cells = str(cells.name), self.without_gaps(cells)
        is_target, is_kept = name == self.options.target, name in self.options.keep
        if name in self.options.categories:
            return as_labels(cells.map(as_text, na_action="ignore"))
        if cells.dtype.kind in "iuf":
            return self.checked(Column(name, cells.to_numpy(float)), cells.index, is_kept)
        counts = cells.value_counts(sort=False)
        words = counts[~is_number(list(counts.index))]
        if words.empty:
            return self.checked(self.as_numbers(cells), cells.index, is_kept)
        is_mostly_numbers = 2 * words.sum() <= counts.sum() or 2 * len(words) < len(counts)
        if not is_kept:
            refuse_totals(cells, list(words.index), may_be_a_label=not is_mostly_numbers)
        if are_dates(counts) and (is_target or not is_kept):
            if is_target:
                raise TableError(
                    f"The target {name!r} holds dates or times. Choose a column of numbers or of "
                    "two classes."
                )
            raise Unusable("dates or times")
        if is_mostly_numbers and not are_few_labels(counts, words):
            if is_target or len(words) <= MOST_STRAY_WORDS:
                raise stray_words(cells, list(words.index), is_target)
            if not is_kept:
                raise Unusable(f"numbers mixed with text such as {words.index[0][:40]!r}")
        if not (is_kept or is_target):
            refuse_free_text(len(counts), counts.sum(), cells)
        return as_labels(cells)

    def as_numbers(self, cells: pd.Series) -> Column:
        codes, distinct = pd.factorize(cells)
        texts = list(distinct)
        everything = "".join(texts)
        mark = self.mark_of(cells, texts, {mark for mark in ".," if mark in everything})
        values = np.append(read_numbers(texts, mark), np.nan)[codes]
        values[np.isin(values, read_numbers(self.options.missing_in(cells.name), "."))] = np.nan
        units = [unit for unit in UNITS if unit in everything]
        bare = [text for text in texts if units == ["%"] and "%" not in text]
        if len(units) > 1 or bare:
            examples = [next(text for text in texts if unit in text) for unit in units] + bare
            raise self.refusal(cells, f"mixes units: {where(cells, examples[:2])}", "Use one unit")
        notes = [f"in units of {unit}" for unit in units]
        if OTHER_MARK[mark] in everything:
            notes.append(f"{OTHER_MARK[mark]!r} read as a thousands separator")
        return Column(str(cells.name), values, notes=notes)

    def mark_of(self, cells: pd.Series, texts: list[str], present: set[str]) -> str:
        """Settled by the column itself, then by the other columns, then by the kind of file."""
        shown = marks_shown(texts) if present else set()
        if len(shown) == 2 or (self.options.decimal and shown - {self.options.decimal}):
            examples = [next(text for text in texts if marks_shown([text]) == {m}) for m in shown]
            how = "the decimal mark that you gave" if self.options.decimal else "one decimal mark"
            problem = f"cannot be read with {how}: it has {where(cells, sorted(examples))}"
            raise self.refusal(cells, problem, "Correct the file")
        if self.options.decimal:
            return self.options.decimal
        for marks in (shown, self.sheet.marks):
            if len(marks) == 1:
                return min(marks)
        if present <= set(self.sheet.usual_marks):
            return "."
        example = next(text for text in texts if present & set(text))
        raise TableError(
            f"Column {cells.name!r} is ambiguous: {where(cells, [example])} may have a decimal "
            "mark or a thousands separator. Say which is the decimal one, with decimal='.' or "
            "decimal=','."
        )

    def checked(self, column: Column, rows: pd.Index, is_kept: bool) -> Column:
        values = column.values
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        if max(-low, high) > LARGEST_SIZE:
            huge = rows[np.abs(values) > LARGEST_SIZE].tolist()
            raise TableError(
                f"Column {column.name!r} has a number that is infinite or too large to square in "
                f"row {huge[0]}. Correct it"
                + (f", or use skip_rows={huge}." if len(huge) <= 20 else ".")
            )
        if is_kept:
            return column
        if low in PLACEHOLDERS and (values[values < 0] == low).all():
            raise TableError(
                f"Column {column.name!r} has {low:g} in row {rows[values == low][0]} and no other "
                f"negative value. Use missing=[{low:g}] if that means no value, or "
                f"keep=[{column.name!r}] if it is a real one."
            )
        if column.name != self.options.target and 19000101 <= low <= high <= 21001231:
            days = [f"{value:.15g}" for value in values[~np.isnan(values)][:100]]
            if pd.to_datetime(days, format="%Y%m%d", errors="coerce").notna().all():
                raise Unusable("dates or times")
        return column

    def refusal(self, cells: pd.Series, problem: str, remedy: str) -> TableError:
        leave_out = "" if cells.name == self.options.target else f", or use ignore=[{cells.name!r}]"
        return TableError(f"Column {cells.name!r} {problem}. {remedy}{leave_out}.")


def as_labels(cells: pd.Series) -> Column:
    """Labels that differ in letter case, spacing or a final full stop are one."""
    spellings: dict[str, list[str]] = {}
    for text in cells.value_counts().index:
        spellings.setdefault(fold(text).removesuffix(".") or fold(text), []).append(text)
    groups = [spellings[key] for key in sorted(spellings)]
    places = {text: place for place, group in enumerate(groups) for text in group}
    labels = [" ".join(group[0].split()) for group in groups]
    notes = [f"{listing(group)} read as one label" for group in groups if len(group) > 1]
    return Column(str(cells.name), cells.map(places).to_numpy(float), labels, notes[:5])


def are_few_labels(counts: pd.Series, words: pd.Series) -> bool:
    """Such as 0, 1, 2 and 3+."""
    are_whole = all(map(str.isdecimal, counts.index.drop(words.index)))
    return are_whole and len(counts) <= min(FEW_LABELS, counts.sum() / 2) and words.min() > 1


def are_dates(counts: pd.Series) -> bool:
    """Something as short as 1-5 or T1 would pass for a date too."""
    sample = counts[:20]
    texts = sample.index.str.replace(r"[년월年月] ?(?=\d)", "-", regex=True).str.rstrip("일日월月")
    with warnings.catch_warnings(action="ignore"):
        dates = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True)
    is_long = sample.index.str.contains(r"\d:\d|^(?=.*\d).{6}") & ~is_number(list(sample.index))
    return 2 * sample[dates.notna() & is_long].sum() > sample.sum()


def refuse_free_text(different: int, present: int, cells: pd.Series) -> None:
    if different <= 10 * MOST_LABELS:  # few enough to be worth merging their spellings
        different = len(as_labels(cells).labels)
    if 2 < different == present < len(cells) / 2:
        raise Unusable(
            f"only {present:,} rows have a label, and no two alike. If each stands for the rows "
            "below it, as a merged cell does, fill it in down the file"
        )
    if different > min(MOST_LABELS, max(FEW_LABELS, present / 2)) or different == present > 2:
        raise Unusable(
            f"an id or free text, with {different:,} different values in {present:,} rows"
        )


def refuse_totals(cells: pd.Series, words: list[str], may_be_a_label: bool) -> None:
    if totals := [word for word in words if len(word) < 20 and word_of(word) in TOTALS]:
        rows = cells.index[cells.isin(totals)].tolist()
        keep = f", or keep=[{cells.name!r}] if it is an ordinary label" if may_be_a_label else ""
        raise TableError(
            f"Column {cells.name!r} has {listing(totals)} among the data. Use skip_rows={rows} if "
            f"those rows are totals{keep}."
        )


def stray_words(cells: pd.Series, words: list[str], is_target: bool) -> TableError:
    name, rows = cells.name, cells.index[cells.isin(words)].tolist()
    remedies = ["Correct the file"]
    if len(rows) <= 5:
        remedies.append(f"use skip_rows={rows} if that is not data, such as a row of units")
    if len(words) <= MOST_STRAY_WORDS:
        remedies.append(f"use missing={words} if that means no value")
    if not is_target and cells.nunique() <= 2 * FEW_LABELS:
        remedies.append(f"use categories=[{name!r}] if these are labels")
    if not is_target:
        remedies.append(f"leave the column out with ignore=[{name!r}]")
    found = where(cells, words[:1])
    return TableError(f"Column {name!r} holds numbers, but also {found}. {'; or '.join(remedies)}.")


def where(cells: pd.Series, texts: list[str]) -> str:
    return " and ".join(f"{text[:40]!r} in row {(cells == text).idxmax()}" for text in texts)

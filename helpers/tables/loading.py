"""The steps of `load_table`, in order."""

import os
from pathlib import Path

import numpy as np

from helpers.tables import Options, workbook
from helpers.tables.columns import Reader, Unusable
from helpers.tables.header import Sheet, column_called
from helpers.tables.messages import NoSuchFile, TableError, check_size, counted, listing
from helpers.tables.rows import examples
from helpers.tables.table import NO_VALUE, Column, Report, Table
from helpers.tables.target import encode_target
from helpers.tables.text_file import read_text


def load(location: str | os.PathLike[str], options: Options) -> Table:
    path, report = Path(location).expanduser(), Report()
    sheet = read_sheet(path, options)
    target, names = sheet.header.target, sheet.header.names
    options = options._replace(
        target=target,
        ignore=[column_called(name, names) for name in options.ignore],
        keep=[column_called(name, names) for name in options.keep],
        categories=[column_called(name, names) for name in options.categories],
        missing={
            name and column_called(name, names): gaps for name, gaps in options.missing.items()
        },
    )
    if target in options.ignore:
        raise TableError(f"{target!r} is the target, so it cannot be ignored.")
    reader = Reader(options, sheet)
    cells = examples(sheet, options, report.dropped_rows)
    has_target = reader.without_gaps(cells[target]).notna()
    report.dropped_rows |= dict.fromkeys(cells.index[~has_target], f"no value for {target!r}")
    if has_target.sum() < 2:
        raise TableError(
            f"Fewer than two rows have a value for {target!r}. Choose another target or, if it "
            "holds formulas, open the file in a spreadsheet program and save it."
        )
    cells = cells if has_target.all() else cells[has_target]
    outcome, rows = reader.read(cells[target]), cells.index.to_numpy()
    y, classes = encode_target(outcome, rows, options.positive, target in options.keep)

    columns = []
    for name in cells.columns.drop(target):
        try:
            columns.append(reader.read_feature(cells[name]))
        except Unusable as reason:
            report.ignored_columns[name] = str(reason)
    feature_names = [name for column in columns for name in column.feature_names]
    if not feature_names:
        raise TableError(f"No column is left to predict from.\n{report}")
    check_size(len(feature_names), "columns", ", counting the indicators")
    check_size(len(feature_names) * len(y), "cells", ", counting the indicators")
    features = [feature for column in columns for feature in column.features(column.values)]
    X = np.array([np.ones(len(y)), *features], dtype=float).T

    size = f"{counted(len(y), 'row')} and {counted(len(feature_names), 'feature')}"
    task = f"{classes[1]!r} is 1 and {classes[0]!r} is 0" if classes else "a number"
    report.notes = [f"{path.name} ({sheet.source}): {size}.", f"Target {target!r}: {task}."]
    if not sheet.header.cells:
        report.notes.append("There is no header, so the columns are named by number.")
    report.notes += notes_on(columns, outcome)
    return Table(X, y, feature_names, target, classes, report, columns, rows)


def read_sheet(path: Path, options: Options) -> Sheet:
    if not path.is_file():
        raise NoSuchFile(f"There is no file at {path.absolute()}. Check the path.")
    check_size(path.stat().st_size, "bytes")
    with path.open("rb") as file:
        if file.read(4) in workbook.SIGNATURES:
            return workbook.read_workbook(path.read_bytes(), options)
    try:
        return read_text(path, options)
    except UnicodeError as error:
        raise TableError(f"The file is not all in one encoding ({error}). Save it again.") from None


def notes_on(columns: list[Column], outcome: Column) -> list[str]:
    lists = {
        "Labels became indicators in": [column.name for column in columns if column.labels],
        f"A gap is the label {NO_VALUE!r}, in": [c.name for c in columns if c.labels and c.gaps],
        f"A gap is filled with the median, and flagged by an indicator {NO_VALUE!r}, in": [
            column.name for column in columns if column.gaps and not column.labels
        ],
    }
    notes = [f"{text} {listing(names, 4)}." for text, names in lists.items() if names]
    return notes + [f"{c.name!r}: {'; '.join(c.notes)}." for c in [outcome, *columns] if c.notes]

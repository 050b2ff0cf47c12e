"""Made-up tables that go wrong as students' do, and the remedies that the messages offer."""

import ast
import re
import subprocess
import sys

import numpy as np
import pytest

from helpers.tables import TableError, load_table
from tests.tables.saved import BROUGHT, load_saved

REMEDY = re.compile(r"\b(\w+)=(\[.*?\]|'[^']*')")


@pytest.mark.parametrize(
    ("name", "target", "rows", "features"),
    [
        ("na_means_has_none.csv", "rent", 20, ["balcony_state=no value"]),
        ("mixed_reference.csv", "price", 20, ["nights"]),
        ("three_plus.csv", "approved", 16, ["siblings=1", "siblings=2", "siblings=3+"]),
        ("name_ending_in_total.csv", "y2021", 13, ["y2020"]),
        ("headerless.txt", "column 3", 12, ["column 1", "column 2"]),
        ("spaces.data", "length", 12, ["mass", "speed"]),
        ("quoted_thousands.csv", "방문", 12, ["직원"]),
    ],
)
def test_it_loads_whole(name, target, rows, features):
    table = load_table(BROUGHT / name, target)
    assert (len(table.y), table.report.dropped_rows) == (rows, {})
    assert table.feature_names[-len(features) :] == features


def test_what_is_left_out_and_how_numbers_are_read():
    assert "booking" in load_table(BROUGHT / "mixed_reference.csv", "price").report.ignored_columns
    assert load_table(BROUGHT / "quoted_thousands.csv", "방문").y[:2].tolist() == [3959, 1195]
    assert load_table(BROUGHT / "spaces.data", "length").X[0].tolist() == [1, 178, 20.1]


def remedies(content, target):
    """The message, and the table that each option in it gives."""
    with pytest.raises(TableError) as refusal:
        load_saved(content, target)
    message = str(refusal.value)
    offered = [{name: ast.literal_eval(value)} for name, value in REMEDY.findall(message)]
    assert offered, message
    return message, [load_saved(content, **{"target": target} | each) for each in offered]


@pytest.mark.parametrize(
    ("name", "target", "said", "classes", "counts"),
    [
        ("survey.csv", "owns_bike", "row 2. If .* second header", ("No", "Yes"), [7, 13]),
        ("yes_and_y.csv", "churn", "4 classes", ("not Y or Yes", "Y or Yes"), [225, 175]),
    ],
)
def test_the_remedy_gives_the_right_classes(name, target, said, classes, counts):
    message, (table,) = remedies((BROUGHT / name).read_bytes(), target)
    assert re.search(said, message)
    assert (table.classes, np.bincount(table.y.astype(int)).tolist()) == (classes, counts)


def test_one_stray_code_does_not_make_a_regression():
    lines = (BROUGHT / "stray_code.csv").read_text(encoding="utf-8").splitlines()
    (row,) = [number for number, line in enumerate(lines, start=1) if line.endswith(",9")]
    message, (skipped, kept) = remedies("\n".join(lines), "churn")
    assert f"'9' in row {row}" in message
    assert (skipped.classes, len(skipped.y), kept.classes) == (("0", "1"), 399, None)


ROWS = "".join(f"{n % 7}.5,{n},{n * n}\n" for n in range(30))
REFUSED = {
    "a row of units": f"a,b,y\nm2,rooms,$\n{ROWS}",
    "stray words": f"a,b,y\n{ROWS}oops,1,2\nn/k,1,2\n",
    "a word in the target": f"a,b,y\n{ROWS}1,2,soon\n",
    "a placeholder": f"a,b,y\n{ROWS}-999,1,2\n",
    "long rows": f"a,b,y\n{ROWS}1,5,2,3\n7,5,2,3\n",
    "a huge number": f"a,b,y\n{ROWS}1,2,1e200\n",
    "two units": f"a,b,y\n{ROWS}$1,€2,3\n€1,€2,3\n",
    "a subtotal among numbers": f"a,b,y\n{ROWS}Total,1,2\n{ROWS}",
    "a subtotal among labels": "a,b,y\nx,1,2\nTotal,1,2\nz,2,3\nx,2,5\n",
    "two marks": "a;b;y\n1.234;1,234;1\n2.500;2;3\n7;3;4\n",
    "three classes": "a,b,y\n" + "".join(f"{n},{n % 3},{'abc'[n % 3]}\n" for n in range(30)),
    "no header": ROWS,
}


@pytest.mark.parametrize("name", REFUSED)
def test_every_remedy_that_is_offered_works(name):
    _, tables = remedies(REFUSED[name], "y")
    assert all(len(table.y) >= 3 for table in tables)


@pytest.mark.parametrize("path", ["no such file.csv", str(BROUGHT / "survey.csv")], ids=[0, 1])
def test_a_student_sees_the_message_and_none_of_our_code(path):
    cell = f"import helpers; helpers.load_table({path!r}, 'cost')"
    code = f"from IPython import InteractiveShell; InteractiveShell().run_cell({cell!r})"
    shown = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert shown.startswith("TableError: ") and ".py" not in shown


@pytest.mark.parametrize(
    ("name", "target"), [("na_means_has_none", "rent"), ("three_plus", "approved")]
)
def test_a_workbook_that_libreoffice_saved_reads_as_its_csv(name, target):
    text, book = (load_table(BROUGHT / f"{name}.{kind}", target) for kind in ("csv", "xlsx"))
    assert (book.X.tolist(), book.y.tolist()) == (text.X.tolist(), text.y.tolist())


def test_a_libreoffice_workbook_with_formats_and_formulas():
    """It has a merged title, dates, money, percentages, formulas, an error and a row of sums."""
    table = load_table(BROUGHT / "formatted.xlsx", "price")
    assert table.feature_names == ["area", "rate", "sold=True", "per room", "per room=no value"]
    assert table.y.tolist() == [1200.5, 2400, 3600, 4800]
    assert table.X[:, 2].tolist() == [0.05, 0.125, 0.2, 0.01]
    assert table.X[:, 4].tolist() == [25, 30, 30, 40]
    assert table.report.dropped_rows == {1: "above the header", 8: "a total or other summary"}
    assert list(table.report.ignored_columns) == ["agent", "listed"]

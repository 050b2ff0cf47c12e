"""What the cells of a table mean: numbers, labels, ids, dates, gaps and the target."""

import csv
import io
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.tables import TableError, load_table
from tests.tables.saved import load_saved

PENGUINS = files("helpers.datasets") / "data" / "penguins.csv"


def load(separator=",", options=None, **columns):
    """Load the columns given, beside an ordinary feature `a` and a target `y`."""
    n = len(next(iter(columns.values())))
    columns = {"a": [i * i for i in range(n)], "y": [7 * i + 3 for i in range(n)]} | columns
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([columns, *zip(*columns.values())])
    return load_saved(text.getvalue(), "y", **(options or {}))


def feature(table, name="v"):
    return table.X[:, 1 + table.feature_names.index(name)].tolist()


def test_penguins_by_mass():
    table = load_table(PENGUINS, "body_mass_g")
    assert table.X.shape == (342, 11)
    assert table.feature_names[:3] == ["species=Chinstrap", "species=Gentoo", "island=Dream"]
    assert table.X[0].tolist() == [1, 0, 0, 0, 1, 39.1, 18.7, 181, 1, 0, 2007]
    assert sum(feature(table, "sex=no value")) == 9
    assert (table.y[0], table.classes, table.report.ignored_columns) == (3750, None, {})
    assert "Dropped 2 rows (no value for 'body_mass_g'): 5, 273." in repr(table.report)


def test_penguins_by_sex():
    table = load_table(PENGUINS, " SEX")
    assert (table.target, table.classes, table.y.sum()) == ("sex", ("female", "male"), 168)
    assert "'male' is 1" in repr(table)


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["1,5", "1.234,5", "2"], [1.5, 1234.5, 2]),
        (["1,234", "1,234.5", "12,34,567"], [1234, 1234.5, 1234567]),
        (["1.234", "1.234.567", "5"], [1234, 1234567, 5]),
        (["0,125", "1,250", "-0,500"], [0.125, 1.25, -0.5]),
        (["0.125", "1.250", "10.500"], [0.125, 1.25, 10.5]),
        (["1 234,5", "1\u202f000", "2'000"], [1234.5, 1000, 2000]),
        (["$1,200.50", "-$3", "($4.00)", "$ -5"], [1200.5, -3, -4, -5]),
        (["12,5 €", "3 €", "4"], [12.5, 3, 4]),
        (["12%", "0.5 %", "-3%"], [12, 0.5, -3]),
        (["$\u20035", "3\x1c", "\u30007"], [5, 3, 7]),
        (["1e-3", "−2.5E+2", "+.5", " 7. "], [0.001, -250, 0.5, 7]),
    ],
)
def test_spellings_of_numbers(cells, expected):
    assert feature(load(";", v=cells)) == expected


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=3, max_size=5, unique=True),
    st.integers(0, 4),
    st.sampled_from([".,", ",.", ", ", ".'"]),
    st.booleans(),
    st.sampled_from(";\t"),
)
def test_a_number_is_read_rightly_or_called_ambiguous(whole, places, marks, grouped, separator):
    values = [value / 10**places for value in whole]
    spelling = str.maketrans(".,", marks)
    cells = [f"{value:{',' * grouped}.{places}f}".translate(spelling) for value in values]
    try:
        table = load(separator, v=cells, options={"keep": "v"})
    except TableError as error:
        assert "ambiguous" in str(error)
        table = load(separator, v=cells, options={"keep": "v", "decimal": marks[0]})
    assert feature(table) == values


@pytest.mark.parametrize("separator, mark", [(";", "."), (";", ","), ("\t", ".")])
def test_three_digits_after_a_mark_need_evidence(separator, mark):
    cells, other = [f"1{mark}234", f"12{mark}500", "7"], ",."[mark == ","]
    with pytest.raises(TableError, match=r"'v' is ambiguous: '1.234' in row 2.*decimal="):
        load(separator, v=cells)
    assert feature(load(separator, v=cells, options={"decimal": mark})) == [1.234, 12.5, 7]
    assert feature(load(separator, v=cells, options={"decimal": other})) == [1234, 12500, 7]
    assert feature(load(separator, v=cells, w=[f"1{other}5", 2, 3])) == [1234, 12500, 7]


def test_between_commas_a_point_is_decimal_and_a_comma_is_not():
    assert feature(load(v=["1,234", "2,500", "7"])) == [1234, 2500, 7]
    assert feature(load(v=["1,234", "2,500", "7"], w=["1,5", 2, 3])) == [1.234, 2.5, 7]
    assert feature(load(v=["1.234", "2.500", "7"])) == [1.234, 2.5, 7]


@pytest.mark.parametrize(
    "cells, options, message",
    [
        (["1.5", "2,5", "3"], {}, "'1.5' in row 2 and '2,5' in row 3"),
        (["1.5", "2.5", "3"], {"decimal": ","}, "the decimal mark that you gave"),
        (["12%", "0.3", "4%"], {}, "mixes units"),
        (["$1", "€2", "$4"], {}, "mixes units"),
        (["1", "1e200", "4"], {}, "too large to square in row 3"),
        (["1", "inf", "4"], {}, "infinite.* in row 3"),
        (["1", "-999", "4"], {}, r"missing=\[-999\]"),
        (["1", "2", "4"], {"ignore": "w"}, "No column is called 'w'"),
        (["1", "2", "4"], {"ignore": "Y"}, "is the target"),
        (["1", "2", "4"], {"ignore": ["a", "v"]}, "No column is left"),
        (["1", "2", "4"], {"decimal": ";"}, "decimal must be"),
    ],
)
def test_refusals(cells, options, message):
    with pytest.raises(TableError, match=message):
        load(v=cells, options=options)


@pytest.mark.parametrize("word", ["", "\xa0", "NA", "n/a ", "NaN", "None", "?", "-", "#DIV/0!"])
def test_missing_numbers(word):
    table = load(v=[word, 1.5, 2.5, 4, word])
    assert feature(table) == [2.5, 1.5, 2.5, 4, 2.5]
    assert feature(table, "v=no value") == [1, 0, 0, 0, 1]
    assert "filled with the median" in repr(table)
    assert load(y=[word, 1.5, 2.5, 4]).report.dropped_rows == {2: "no value for 'y'"}


def test_a_gap_is_filled_without_looking_at_the_target():
    one, other = (load(v=["", 1, 2, 9], y=y) for y in ([1, 2, 3, 4], [900, -7, 30, 5]))
    assert one.X.tolist() == other.X.tolist()


def test_a_number_can_mean_missing():
    cells = [1, "-999.0", 4, -999, 111]
    assert feature(load(v=cells, options={"missing": -999}), "v=no value") == [0, 1, 0, 1, 0]
    assert feature(load(v=cells, options={"keep": "v"})) == [1, -999, 4, -999, 111]


@pytest.mark.parametrize("name", ["v", "y"])
@pytest.mark.parametrize("word", ["oops", "1_000", "12 kg", "<5", "1.2.3", "2024-01-05"])
def test_a_stray_word_never_makes_categories(name, word):
    column = {name: [1, 2, word, 1, 5]}
    with pytest.raises(TableError, match=f"'{name}' holds numbers, but also '{word}' in row 4"):
        load(**column)
    table = load(**column, options={"missing": word.upper()})
    assert [*table.report.dropped_rows, *table.feature_names[2:]] in ([4], ["v=no value"])


def test_a_common_stray_word_is_caught_too():
    with pytest.raises(TableError, match="'unknown' in row 2"):
        load(v=["unknown"] * 7 + [1.5, 2.5, 4])


def test_categories_are_taken_as_written():
    table = load(v=["1", "2", "3+", "NA", "1"], options={"categories": "V"})
    assert table.feature_names == ["a", "v=2", "v=3+", "v=NA"]


def test_labels_that_differ_in_case_spacing_or_a_full_stop_are_one():
    table = load(v=["New York", "new  york ", "none.", "New York", "None", "None"])
    assert table.feature_names == ["a", "v=None"]
    assert feature(table, "v=None") == [0, 0, 1, 0, 1, 1]
    assert "read as one label" in repr(table)


@pytest.mark.parametrize(
    "name, cells, reason",
    [
        ("ID", [17, 4, 99, 5], "an id"),
        ("", [0, 1, 5, 9], "an id"),
        ("Unnamed: 0", [0, 1, 5, 9], "an id"),
        ("v", ["s001", "s002", "s003", "s004"], "an id or free text"),
        ("v", [f"town {i % 70}" for i in range(300)], "70 different values"),
        ("v", [5, 5, 5], "constant"),
        ("v", ["same", "Same", "same"], "constant"),
    ],
)
def test_ignored_columns(name, cells, reason):
    table = load(**{name: cells})
    assert (table.feature_names, len(table.y)) == (["a"], len(cells))
    assert reason in table.report.ignored_columns[name or "column 3"]


@pytest.mark.parametrize(
    "spelling",
    ["2024-01-1#", "1#/01/24", "1#.1.2024", "Jan 1#, 2024", "1#-Mar-24", "2024011#", "1#:30"]
    + ["2024-01-1#T09:30:00Z", "1/1#/2024 9:30 PM", "2024년 1월 1#일", "Monday, 1# May 2024"],
)
def test_dates_are_ignored(spelling):
    table = load(v=[spelling.replace("#", digit) for digit in "121212"])
    assert table.report.ignored_columns["v"].startswith("dates or times")
    assert table.feature_names == ["a"]


@pytest.mark.parametrize(
    "name, cells",
    [
        ("year", range(1990, 2020)),
        ("x", range(30)),
        ("number of rooms", [3, 1, 2, 5]),
        ("hours_on_phone", [3, 1, 2, 5]),
        ("has_phone", [0, 1, 1, 0]),
        ("temperature", range(20, 40)),
        ("paid", [120, 80, 95]),
        ("price index", [101.5, 99.2, 104.1]),
        ("income", range(20_000, 50_000, 997)),
    ],
)
def test_honest_numbers_are_features(name, cells):
    assert feature(load(**{name: cells}), name) == list(cells)


def test_labels_that_look_a_little_like_dates_are_labels():
    assert load(v=["1-5", "6-10", "T1"] * 2).feature_names == ["a", "v=6-10", "v=T1"]
    assert load(v=["market 1", "decile 2"] * 2).feature_names == ["a", "v=market 1"]


def test_keep_uses_an_ignored_column():
    assert feature(load(id=[4, 9, 2], options={"keep": ["ID"]}), "id") == [4, 9, 2]


def test_a_new_row_is_encoded_as_the_files_rows_were():
    table = load(v=[1, "", 5, 9], w=["x", "z", "", "x"])
    rows = [{"a": 0, "v": 1, "W": "X"}, {"a": 1, "v": None, "w": "z"}, {"a": 4, "w": None}]
    assert [table.new_row(row)[0].tolist() for row in rows] == table.X[:3].tolist()
    for name, complaint in [("w", "one of 'x', 'z'"), ("v", "a number"), ("u", "called 'u'")]:
        with pytest.raises(TableError, match=complaint):
            table.new_row({name: "q"})


@pytest.mark.parametrize(
    "low, high", [("no", "Yes"), ("FALSE", "TRUE"), ("2", "10"), ("-1", "1"), ("+", "-")]
)
def test_the_later_class_is_one(low, high):
    table = load(y=[high, low, low, high])
    assert (table.classes, table.y.tolist()) == ((low, high), [1, 0, 0, 1])


def test_three_classes_need_a_choice():
    with pytest.raises(TableError, match="3 classes .*positive=..Adelie"):
        load_table(PENGUINS, "species")
    table = load_table(PENGUINS, "species", positive="gentoo")
    assert (table.classes, table.y.sum()) == (("not Gentoo", "Gentoo"), 124)
    with pytest.raises(TableError, match="some of the classes"):
        load_table(PENGUINS, "species", positive="Emperor")


@pytest.mark.parametrize(
    "cells, message",
    [([4, 4, 4], "nothing to predict"), (["2024-01-02"] * 3, "dates"), ([""] * 3, "Fewer than")],
)
def test_targets_that_cannot_be_predicted(cells, message):
    with pytest.raises(TableError, match=message):
        load(v=[1, 5, 2], y=cells)


def test_subtotals_among_the_data():
    cells = ["north", "north", "Total", "south", "south", "Total"]
    with pytest.raises(TableError, match=r"skip_rows=\[4, 7\]"):
        load(v=cells)
    assert load(v=cells, options={"skip_rows": [4, 7]}).y.tolist() == [3, 10, 24, 31]
    assert "v=Total" in load(v=cells, options={"keep": "v"}).feature_names


def test_a_target_of_many_texts_is_offered_no_class():
    with pytest.raises(TableError, match="plain numbers"):
        load(y=[f"{minutes}:58" for minutes in range(20, 60)])

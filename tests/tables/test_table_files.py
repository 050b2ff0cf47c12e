"""Files as people save them give the clean file's result, or a message that names the cause."""

import datetime
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.tables import TableError, load_table
from helpers.tables.encoding import decode
from helpers.tables.messages import LIMITS
from tests.tables.saved import load_saved as load

HEADER = "town,area,price\n"
BODY = "north,51.5,200\nsouth,70.25,310\nnorth,64,255\nsouth,88.5,420\nnorth,45,180\n"
CLEAN = HEADER + BODY
ROWS = [HEADER.strip().split(",")] + [
    [town, float(area), int(price)] for town, area, price in (r.split(",") for r in BODY.split())
]


def assert_clean(table):
    assert table.X.T.tolist() == [[1] * 5, [0, 1, 0, 1, 0], [51.5, 70.25, 64, 88.5, 45]]
    assert table.y.tolist() == [200, 310, 255, 420, 180]


def workbook(cells=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for place, value in (cells or {}).items():
        sheet[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def numbered(template):
    return "".join(template.format(i, row) for i, row in enumerate(BODY.split()))


SAME = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "sep line": "sep=:\r\n" + CLEAN.replace(",", ":"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "mac lines": CLEAN.replace("\n", "\r"),
    "titles": "Price,,\nHomes; sold, 2024\nTarget:,price\n\n" + CLEAN,
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n\n , ,\n"),
    "target in capitals": CLEAN.replace("price", " PRICE "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators in the body": HEADER + BODY.replace("\n", ",\n"),
    "trimmed empty cells": "town,area,price,note\n" + BODY,
    "total and source": CLEAN + "Total,319.25,1365\nMean:,63.85,273\n\nSource: a survey\n",
    "spaces": CLEAN.replace(",", "   "),
    "spaces under a header with tabs": HEADER.replace(",", "\t") + BODY.replace(",", " "),
    "header again": CLEAN.replace("north,64", HEADER + "north,64"),
    "short row": CLEAN + "south,300\n",
    "quoted newlines": "note," + HEADER + numbered('"a\n""{}"", b",{}\n'),
    "row names from R": (HEADER + numbered("{},{}\n")).replace(",", "\t"),
}


@pytest.mark.parametrize("name", SAME)
def test_same_as_the_clean_file(name):
    table = load(SAME[name])
    assert_clean(table)
    assert table.feature_names == ["town=south", "area"]


@pytest.mark.parametrize(
    "encoding, name",
    [
        ("cp949", "값"),
        ("cp949", "매출 똠양꿍"),
        ("cp949", "성별"),
        ("cp1252", "°C"),
        ("cp1252", "Größe"),
        ("cp949", "가격"),
        ("cp949", "매매가(만원)"),
        ("euc-kr", "집 값"),
        ("cp1252", "prix €"),
    ]
    + [("cp1252", "Fläche m²"), ("utf-8", "£"), ("utf-8", "Bélî-Vuçnânä"), ("utf-8", "цена")],
)
def test_encodings(encoding, name):
    assert_clean(load(CLEAN.replace("price", name).encode(encoding), name))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(st.characters(categories=["L", "M", "N", "P", "S", "Zs"]), min_size=1, max_size=6))
def test_valid_utf8_is_never_garbled(name):
    text = CLEAN.replace("area", name)
    assert decode(text.encode(), None)[0] == text


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("£", "utf-8"), ("~{ab~}", "utf-8"), ("강남구 역삼동", "cp949"), ("서울", "utf-16")],
)
def test_an_encoding_that_shows_itself_only_in_the_last_row(label, encoding):
    table = load((HEADER + BODY * 8000 + f"{label},1,2\n").encode(encoding))
    assert f"town={label}" in table.feature_names


def test_the_report_owns_up_to_a_guess():
    korean = CLEAN.replace("area", "면적(제곱미터)").encode("cp949")
    assert "read as cp949, a guess" in repr(load(korean)).lower()
    assert "guess" not in repr(load(korean, encoding="cp949")) + repr(load(CLEAN))


def test_an_encoding_said_outright():
    data = CLEAN.replace("price", "цена").encode("cp1251")
    with pytest.raises(TableError, match="encoding="):
        load(data, "цена")
    assert_clean(load(data, "цена", encoding="cp1251"))
    for wrong in ("utf-8", "no-such-encoding"):
        with pytest.raises(TableError, match=f"cannot be read as {wrong}"):
            load(data, "цена", encoding=wrong)


@pytest.mark.parametrize(
    "content, target, message",
    [
        ("", "price", "empty"),
        (HEADER, "price", "no rows of data"),
        (CLEAN, "cost", "No column is called 'cost'. Row 1 holds 'town', 'area', 'price'"),
        (CLEAN, "south", "No column is called 'south'"),
        (CLEAN.replace("area", "How big? " * 9), "cost", r"(How big\? ){8}How big\?'"),
        (CLEAN, " ", "Give the name"),
        (BODY, "price", "no header.*target='column 3'"),
        (BODY, "north", "no header"),
        (BODY, "200", "no header"),
        (CLEAN.replace(",", "/"), "price", "Only one column"),
        (CLEAN + BODY * 30 + '"north,1,2\n"south,3,4\n', "price", "Row 157 .* quotation mark"),
        (CLEAN + BODY * 30 + "north,1,5,2\n", "price", "Row 157 has 4 cells"),
        (CLEAN.replace("area", "price"), "price", "More than one column"),
        (CLEAN.replace("70.25", "70,25"), "price", r"Row 3 has 4 cells.*skip_rows=\[3\]"),
        ("x,price\n1,2,5\n2,3,5\n3,7,5\n", "price", "Row 2 has 3 cells"),
        (CLEAN.replace("south", '"south', 1), "price", "Row 3 .* quotation mark"),
        (HEADER + ",m2,$\n" + BODY, "price", r"skip_rows=\[2\]"),
        pytest.param('"' + "x" * 200_000, "price", "Row 1 .* huge cell", id="huge cell"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "price", "not plain text"),
        (b"PK\x03\x04 cut short", "price", "damaged"),
        (b"\xd0\xcf\x11\xe0 old Excel", "price", "save it as xlsx"),
    ],
)
def test_refusals(content, target, message):
    with pytest.raises(TableError, match=message):
        load(content, target)


def test_rows_are_numbered_as_in_a_spreadsheet():
    rows = [[], ["Homes"], [], *ROWS, ["north", 5, None], ["Total", 1, 2]]
    text = "\n".join(",".join(str(cell or "") for cell in row) for row in rows)
    expected = {2: "above the header", 10: "no value for 'price'", 11: "a total or other summary"}
    for content in (text, workbook(Homes=[[None, None, *row] for row in rows])):
        assert_clean(table := load(content))
        assert table.report.dropped_rows == expected


def test_duplicate_and_blank_headers_get_names():
    table = load("a,a,,price\n1,5,0.5,1\n2,3,0.7,2\n4,9,0.1,4\n")
    assert table.feature_names == ["a", "a (column 2)", "column 3"]


@pytest.mark.parametrize("target", ["column 3", "3", 3])
def test_a_file_with_no_header(target):
    for content in (BODY, BODY.replace(",", " "), workbook(Homes=ROWS[1:])):
        assert_clean(table := load(content, target))
        assert table.feature_names == ["column 1=south", "column 2"]


def test_a_gap_in_the_first_row_does_not_make_it_a_header():
    assert len(load("south,NaN,1\n" + BODY, "column 3").y) == 6


@pytest.mark.parametrize("header", ["town,2020,2021", "0,1,2021", "town,area,2021"])
def test_a_header_may_hold_numbers(header):
    header = header.replace("0,1,", "2019,2020,")
    assert_clean(load(CLEAN.replace(HEADER.strip(), header), "2021"))


def test_the_centre_point_of_a_design_is_no_total():
    corners = [f"{a},{b},{c},{a + 9}" for a in (-1, 1) for b in (-1, 1) for c in (-1, 1)]
    assert len(load("\n".join(["a,b,c,price", *corners, "0,0,0,9"])).y) == 9


def test_a_last_row_labelled_average_may_be_data():
    assert len(load(CLEAN + "Average,60,250\n").y) == 6


@pytest.mark.parametrize("closing", [["Mean", "SD"], ["Average", "Max"], ["평균"], ["Gesamt"]])
def test_summaries_under_a_column_of_names(closing):
    names = ["Ann", "Bo", "Cy", "Diana"]
    text = "name,area,price\n" + "".join(f"{n},{len(n)},{at}\n" for at, n in enumerate(names))
    assert len(load(text + "Max,3,9\n").y) == 5
    assert len(load(text + "".join(f"{label},5,6\n" for label in closing)).y) == 4


def test_an_empty_last_cell_may_be_left_off():
    assert len(load("area,price,note\n" + "1,2,a\n2,5,b\n3,7\n" * 4).y) == 12


def test_labels_that_stand_for_the_rows_below_are_not_taken_for_gaps():
    rows = [[city if n == 0 else None, n, n * n] for city in "ABC" for n in range(9)]
    table = load(workbook(Homes=[["city", "area", "price"], *rows]))
    assert "merged" in table.report.ignored_columns["city"]


def test_a_short_row_is_not_taken_for_one_with_gaps():
    table = load("price,town,area\n" + "1,a,2\n2,b,\n3,a,4\n" * 2 + "9,77\n")
    assert (len(table.y), table.report.dropped_rows) == (6, {8: "too few cells"})


def test_average_as_a_label_is_not_a_summary():
    assert len(load(CLEAN.replace("north", "average")).y) == 5


def test_paths(tmp_path):
    (path := tmp_path / "homes.csv").write_text(CLEAN, encoding="utf-8")
    for source in (path, str(path)):
        assert_clean(load_table(source, "price"))
    assert "homes.csv" in repr(load_table(path, "price"))
    with pytest.raises(FileNotFoundError, match="other.csv"):
        load_table(tmp_path / "other.csv", "price")


def test_sheets():
    assert_clean(load(workbook(About=[["Some notes"]], Blank=[], Homes=ROWS)))
    two = workbook(Old=ROWS[:4], New=ROWS)
    with pytest.raises(TableError, match="More than one sheet.*sheet='Old'"):
        load(two)
    for sheet in ("new", 1):
        assert_clean(load(two, sheet=sheet))
    with pytest.raises(TableError, match="no sheet 'Newer'"):
        load(two, sheet="Newer")
    with pytest.raises(TableError, match="No sheet has"):
        load(two, "cost")


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_typed_cells_of_a_workbook(decimal):
    rows = [["day", "moment", "ratio", "sold", "price"]] + [
        [datetime.date(2024, 1, 1 + i % 2), datetime.datetime(2024, 1, 1, i), ratio, i > 0, i]
        for i, ratio in enumerate([1.234, 2.125, 7])
    ]
    table = load(workbook(Homes=rows), decimal=decimal)
    assert table.X[:, 1:].tolist() == [[1.234, 0], [2.125, 1], [7, 1]]
    assert table.report.ignored_columns == dict.fromkeys(["day", "moment"], "dates or times")


def test_numbers_stored_as_text_in_a_workbook_can_be_ambiguous():
    data = workbook(Homes=[["area", "price"], [1.5, "1,234"], [2.5, "2,500"], [3, "7,100"]])
    with pytest.raises(TableError, match="ambiguous"):
        load(data)
    table = load(data, decimal=",")
    assert (table.X[:, 1].tolist(), table.y.tolist()) == ([1.5, 2.5, 3], [1.234, 2.5, 7.1])


@pytest.mark.parametrize("unit", ["bytes", "cells", "columns", "rows"])
def test_size_limits(monkeypatch, unit):
    monkeypatch.setitem(LIMITS, unit, 2)
    with pytest.raises(TableError, match="limit"):
        load(CLEAN)


def test_a_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setitem(LIMITS, "bytes unpacked", 1_000_000)
    file = io.BytesIO(workbook(Homes=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 1_000_000)
    with pytest.raises(TableError, match="1,000,000 bytes unpacked"):
        load(file.getvalue())


@pytest.mark.parametrize("cells", [{"Z1000000": 1}, {"ZZ2": "note", "A40000": 1}])
def test_a_far_off_cell_is_refused_before_the_sheet_is_laid_out(cells):
    with pytest.raises(TableError, match="from A1 to the furthest"):
        load(workbook(cells, Homes=ROWS))


def test_the_reading_libraries_are_imported_only_when_needed():
    code = "import sys; from helpers import *; print({'pandas'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"

"""Files that are damaged, too large or oddly named, and a machine that lets us down."""

import errno
import json

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from sqlalchemy import event
from sqlalchemy.engine import Engine

from reglab.cli import main
from reglab.errors import UserError
from reglab.grading.course import Course
from reglab.grading.intake.uploads import uploads_in
from reglab.grading.notebook import read_notebook
from reglab.grading.records.tables import to_csv
from reglab.grading.status import Ungradable
from tests.reglab.grading.classroom import Student, grade, results, saved


def test_names_stay_in_their_folder_and_out_of_formulas(course, tmp_path):
    names = ["../../escaped.ipynb", "/rooted.ipynb", "=1+1.ipynb", "@x\x1b[2J.ipynb"]
    rows = grade(course, saved(tmp_path / "in.zip", dict.fromkeys(names, b"{}")))
    assert set(rows) == {"escaped", "rooted", "'=1+1", "'@x\x1b[2J"}
    assert {path.name for path in tmp_path.iterdir()} == {"course", "in.zip"}
    assert to_csv([["-", "-1.5", "-1+A1", " =A1", "a;=A1"]]) == "-,-1.5,'-1+A1,' =A1,a;'=A1\r\n"


def test_size_limits(tmp_path, monkeypatch):
    source = saved(tmp_path / "in.zip", {"s001.ipynb": bytes(2000)})
    monkeypatch.setattr("reglab.grading.intake.uploads.MAX_FILE_BYTES", 1999)
    with uploads_in(source) as (upload,), pytest.raises(Ungradable, match="too_large"):
        upload.read()
    monkeypatch.setattr("reglab.grading.intake.uploads.MAX_TOTAL_BYTES", 1999)
    with pytest.raises(UserError, match="would unpack"), uploads_in(source):
        pass


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "s001.ipynb").symlink_to(__file__)
    with uploads_in(tmp_path) as (upload,), pytest.raises(Ungradable, match="link"):
        upload.read()


@pytest.mark.parametrize(
    "data",
    [b"", b"<html>", b"[]", b"[" * 10**5, b'{"cells": [1]}', b"\xff\xfe\x00", b'{"cells": 1}'],
    ids=range(7),
)
def test_what_is_no_notebook_is_unreadable(data):
    with pytest.raises(Ungradable, match="unreadable"):
        read_notebook(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_a_text_editor(encoding):
    document = {"cells": [{"cell_type": "code", "source": ["λ = 1\r\n", "x"], "metadata": None}]}
    data = json.dumps(document, ensure_ascii=False).encode(encoding)
    assert read_notebook(data).code == ["λ = 1\nx"]


def test_two_runs_cannot_overlap(course, capsys):
    with Course.open(course).locked():
        assert main(["grade", "hw1", "--course", str(course)]) == 1
    assert "another reglab command" in capsys.readouterr().err


def test_a_folder_from_a_later_release_is_refused(course, capsys):
    saved(course / "course.json", '{"format": 3, "salt": "x"}')
    assert main(["grade", "hw1", "--course", str(course)]) == 1
    assert "later release" in capsys.readouterr().err


@pytest.mark.parametrize("full_for", ["the database", "our files"])
def test_a_full_disk_is_named_and_loses_nothing(course, tmp_path, capsys, monkeypatch, full_for):
    def no_more_pages(connection, _):
        connection.execute("PRAGMA max_page_count = 1")

    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left: the disk is full")

    students = [Student(course, f"s{number:03}") for number in range(6)]
    source = saved(tmp_path / "in.zip", {student.path: student for student in students})
    if full_for == "our files":
        monkeypatch.setattr("pathlib.Path.replace", no_space)
    else:
        event.listen(Engine, "connect", no_more_pages)
    try:
        assert main(["grade", "hw1", str(source), "--course", str(course)]) == 1
    finally:
        monkeypatch.undo()
        if event.contains(Engine, "connect", no_more_pages):
            event.remove(Engine, "connect", no_more_pages)
    assert "disk is full" in capsys.readouterr().err
    assert list(results(grade(course, source)).values()) == ["16"] * 6

"""Uploads are kept on disk, and none is lost to another."""

import os

import pytest

from helpers.explorers import your_own_data as explore
from helpers.explorers.shared.upload import UploadBox, last_upload


def upload(folder, name, content, size=None):
    """As the browser does it, two bytes at a time. Returns what the student is told."""
    for path in folder.glob("*"):
        os.utime(path, (0, path.stat().st_mtime - 60))
    box, reply = UploadBox(folder), {"offset": 0}
    while (offset := reply.get("offset")) is not None:
        piece = {"name": name, "size": size or len(content), "offset": offset}
        reply = box.receive(piece, content[offset : offset + 2])
    return reply["text"]


def test_a_corrected_file_takes_the_name_and_the_old_one_is_kept(tmp_path):
    assert last_upload(tmp_path / "absent") is None
    for content in (b"first", b"second", b"second", b""):
        assert "Received" in upload(tmp_path, "a.csv", content)
        (tmp_path / "~$a.csv").touch()
        assert (last_upload(tmp_path).name, last_upload(tmp_path).read_bytes()) == (
            "a.csv",
            content,
        )
    earlier = {path.name: path.read_bytes() for path in tmp_path.glob("a (*")}
    assert earlier == {"a (earlier 1).csv": b"first", "a (earlier 2).csv": b"second"}


def test_half_a_file_is_no_upload(tmp_path):
    UploadBox(tmp_path).receive({"name": "a.csv", "size": 9, "offset": 0}, b"12")
    assert last_upload(tmp_path) is None


@pytest.mark.parametrize("name", ["../a.csv", ".a.csv", "c:\\a.csv", ""])
def test_any_name_lands_in_the_folder(tmp_path, name):
    upload(tmp_path / "uploads", name, b"1")
    assert last_upload(tmp_path / "uploads").read_bytes() == b"1"


def test_a_failure_is_shown_at_the_first_piece(tmp_path):
    assert "could not be saved" in upload(tmp_path / "no" / "such", "a.csv", b"1")
    assert "Save a copy with fewer rows" in upload(tmp_path, "a.csv", b"1", size=10**9)


def test_a_typed_path_says_that_it_passes_over_an_upload(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert explore.table_file("").name == "houses.csv"
    upload(tmp_path / "uploads", "a.csv", b"1")
    assert explore.table_file("").name == "a.csv"
    assert (explore.table_file("uploads/a.csv"), capsys.readouterr().out) == ("uploads/a.csv", "")
    assert explore.table_file("b.csv") == "b.csv"
    assert "a.csv is not used" in capsys.readouterr().out

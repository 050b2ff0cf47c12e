import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from reglab import project
from reglab.cli import main
from reglab.errors import UserError
from reglab.running import read_notebook
from reglab.site.lesson import convert
from reglab.site.runs import Run, run_afresh


def page_of(*cells):
    cells = [nbformat.v4.new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
    notebook = nbformat.v4.new_notebook(cells=cells)
    lesson = convert(Path("a.ipynb"), notebook, Run([], {}, {}, []), ["a", "b"])
    return BeautifulSoup(lesson.body, "html.parser")


@pytest.mark.parametrize("path", project.notebooks(), ids=lambda path: path.stem)
def test_every_formula_is_typeset_and_every_fold_is_kept(path):
    prose = [cell for cell in read_notebook(path).cells if cell.cell_type == "markdown"]
    page = page_of(*prose)
    assert len(page.select("details > summary")) == sum(c.source.count("<details") for c in prose)
    assert not page.select("details details, merror")
    for code in page.select("code, pre"):
        code.decompose()
    assert not {"$", "\\"} & set(page.get_text())
    assert "**" not in page.get_text()


def test_space_between_rows_is_not_printed():
    assert page_of(r"$$\begin{cases} a \\[2pt] b \end{cases}$$").math.get_text()[:3] == "{ab"


def test_formulas_side_by_side_can_stack_unless_they_share_a_box():
    assert len(page_of(r"$$a = 1 \qquad b = 2$$").select(".formula math")) == 2
    assert len(page_of(r"$$\boxed{a = 1 \qquad b = 2}$$").select(".formula math")) == 1


def test_a_formula_that_cannot_be_typeset_is_named():
    with pytest.raises(UserError, match=r"a\.ipynb.*\\lamda"):
        page_of(r"$\lamda$")


def test_links_lead_to_pages_or_become_text():
    page = page_of("[b](b.ipynb#Summary) [c](c.ipynb) [d](../docs/d.md) [e](https://example.org/)")
    assert [a["href"] for a in page.select("a")] == ["b.html#Summary", "https://example.org/"]
    assert page.get_text().split() == [*"bcde"]


def test_a_reader_told_to_run_a_cell_is_told_where():
    told, untold = page_of("Fill it in and run the cell.\n\nA rise over a run.").select("p")
    assert told.a["href"] == "index.html#notebooks"
    assert untold.a is None


def test_a_cell_tagged_for_the_notebook_is_left_out():
    cell = nbformat.v4.new_markdown_cell("menus", metadata={"tags": ["notebook-only"]})
    assert page_of("kept", cell).get_text().split() == ["kept"]


def test_code_and_what_it_prints_stay_text():
    markup = '<script>"&amp;</script>'
    outputs = [
        nbformat.v4.new_output("stream", text=markup),
        nbformat.v4.new_output(
            "display_data", {"image/png": "AAAA"}, metadata={"image/png": {"alt": markup}}
        ),
    ]
    page = page_of(nbformat.v4.new_code_cell(f"print('{markup}')", outputs=outputs))
    assert page.script is None
    assert page.select_one(".output").get_text() == page.img["alt"] == markup


def test_a_page_of_the_users_own_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "index.html").write_bytes(b"mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "index.html" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_a_missing_or_repeated_notebook_is_named(tmp_path, capsys):
    first = str(project.lessons()[0])
    assert main(["site", str(tmp_path), "absent.ipynb"]) == 1
    assert main(["site", str(tmp_path), first, first]) == 1
    missing, repeated = capsys.readouterr().err.splitlines()
    assert "absent.ipynb" in missing and "two pages" in repeated


def test_an_upload_beside_the_lessons_is_not_published(tmp_path, monkeypatch):
    monkeypatch.setattr(project, "LESSONS", tmp_path)
    (tmp_path / "uploads").mkdir()
    cell = nbformat.v4.new_code_cell("import os; os.path.exists('uploads')")
    run = run_afresh(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb", 0)
    assert run.outputs[0][0].data["text/plain"] == "False"


def test_the_notebook_to_download_has_only_what_the_page_shows():
    hidden = nbformat.v4.new_code_cell("secret = 1", metadata={"tags": ["notebook-only"]})
    cells = [hidden, nbformat.v4.new_code_cell("shown = 1", metadata={"user": "secret"})]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"author": "secret"})
    lesson = convert(Path("a.ipynb"), notebook, Run([], {}, {}, []), ["a"])
    assert b"shown" in lesson.notebook
    assert "secret" not in f"{lesson.notebook} {lesson.plan} {lesson.body}"


@pytest.mark.parametrize("path", project.lessons(), ids=lambda path: path.stem)
def test_a_page_speaks_of_nothing_that_a_phone_lacks(path):
    prose = [cell for cell in read_notebook(path).cells if cell.cell_type == "markdown"]
    panels = r"on the (far )?(left|right)\b|(left|right)(-hand)? (panel|picture|plot)"
    assert not re.findall(f"(?i){panels}|this button|Run All|menu", page_of(*prose).get_text())

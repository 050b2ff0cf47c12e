"""Building again, failing well, and building with no Python for the browser."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from reglab import project, running
from reglab.cli import main
from reglab.errors import UserError
from reglab.site import build

DOT = """from matplotlib.figure import Figure
from helpers.live import Explorer, slider
axes = Figure(figsize=(1, 1)).subplots()
Explorer(axes.figure, lambda a: axes.plot(a) and "", {"a": slider("a", [0, 1])}, alt="A dot")"""


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    """Notebooks in `tmp_path` count as the course's own. Returns the names of those run."""

    def unreachable():
        raise UserError("it could not be fetched")

    def run_afresh(notebook, path, budget, real=build.run_afresh):
        ran.append(path.stem)
        return real(notebook, path, budget)

    ran = []
    monkeypatch.setenv("REGLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(project, "LESSONS", tmp_path)
    monkeypatch.setattr(build, "student_copy", lambda _: {})
    monkeypatch.setattr(build, "runtime", unreachable)
    monkeypatch.setattr(build, "run_afresh", run_afresh)
    return ran


def lesson(path, words, code, **metadata):
    cells = [new_markdown_cell(words), new_code_cell(code, id="code", metadata=metadata)]
    nbformat.write(new_notebook(cells=cells), path)
    return str(path)


def test_only_what_has_changed_is_run_again(tmp_path, course, monkeypatch, capsys):
    def page(words, code, folder=tmp_path):
        assert main(["site", str(tmp_path / "site"), lesson(folder / name, words, code)]) == 0
        return (tmp_path / "site" / name).with_suffix(".html").read_text(encoding="utf-8")

    name = "01_a.ipynb"
    assert ">42<" in page("Before", "6 * 7")
    assert ">42<" in (edited := page("After", "6 * 7")) and "After" in edited
    assert len(course) == 1
    assert ">48<" in page("After", "6 * 8")
    files = project.package_files
    monkeypatch.setattr(project, "package_files", lambda p: files(p) | {"helpers/new.py": b""})
    page("After", "6 * 8")
    assert len(course) == 3
    assert "[ 1/1] 01_a.ipynb" in capsys.readouterr().out

    name, own = "own.ipynb", tmp_path / "own"
    own.mkdir()
    for number in ("17", "18"):
        (own / "data").write_text(number, encoding="utf-8")
        assert f">{number}<" in page("It reads a file", "int(open('data').read())", own)


def test_an_unmet_need_stops_the_build_and_finished_pages_are_kept(tmp_path, course, capsys):
    paths = [lesson(tmp_path / "01_a.ipynb", "", "1"), str(tmp_path / "02_b.ipynb")]
    lesson(tmp_path / "02_b.ipynb", "", DOT, needs={"a": [0.5]})
    assert main(["site", str(tmp_path / "site"), *paths]) == 1
    assert "cell 2 of" in (said := capsys.readouterr().err) and "a at 0.5" in said
    assert not (tmp_path / "site").exists()
    lesson(tmp_path / "02_b.ipynb", "", "2", needs={"a": [1]})
    assert main(["site", str(tmp_path / "site"), *paths]) == 1
    assert "shows no explorer" in capsys.readouterr().err
    assert course.count("01_a") == 1


def test_drawing_the_frames_has_no_time_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "CELL_SECONDS", 1)
    slow = "import time; time.sleep(2); open('done', 'w').close()"
    running.run_notebook(new_notebook(), tmp_path / "a.ipynb", tmp_path, lambda: slow)
    assert (tmp_path / "done").exists()


def test_with_no_python_the_site_says_so_and_still_links_to_colab(tmp_path, capsys):
    path, address = lesson(tmp_path / "01_a.ipynb", "", DOT), "https://github.com/a-class/copy"
    assert main(["site", str(tmp_path / "site"), "--repository", address, path]) == 0
    assert "no Python to run cells with: it could not be fetched" in capsys.readouterr().out
    index, page = (
        BeautifulSoup((tmp_path / f"site/{name}.html").read_bytes(), "html.parser")
        for name in ("index", "01_a")
    )
    assert "built without Python" in index.get_text()
    assert page.select(".explorer") and not page.select("#plan")
    link = page.find("a", string="Open in Colab")["href"]
    assert (
        link == "https://colab.research.google.com/github/a-class/copy/blob/main/colab/01_a.ipynb"
    )

"""The notebooks as they are stored: readable with no kernel, and bound together as one book."""

import base64
import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from PIL import Image

from reglab import project

PROJECT = Path(__file__).parents[2]
PATHS = project.lessons()
GLOSSARY = project.LESSONS / "glossary.ipynb"
each_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def cells(path, kind=None):
    return [cell for cell in nbformat.read(path, 4).cells if kind in (None, cell.cell_type)]


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def title(path):
    return prose(path).splitlines()[0].removeprefix("# ")


def test_the_course_is_whole():
    assert [int(path.name[:2]) for path in PATHS] == list(range(max(len(PATHS), 15)))


@pytest.mark.parametrize("path", project.notebooks(), ids=lambda path: path.stem)
def test_it_is_stored_clean(path):
    notebook, text = nbformat.read(path, 4), path.read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert set(notebook.metadata) == {"kernelspec", "language_info", "reglab"}
    assert "widget-view" not in text
    assert str(PROJECT) not in text
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert all(set(cell.metadata) <= {"tags", "needs", "front_page"} for cell in notebook.cells)
    assert all(output.get("name") != "stderr" for cell in code for output in cell.outputs)
    opting_out = [c for c in code if "nbval" in f"{c.source} {c.metadata}".lower()]
    assert not opting_out


@each_lesson
def test_every_picture_shows_without_a_kernel(path):
    drawing = [cell for cell in cells(path, "code") if re.search(r"explore\.\w+\(", cell.source)]
    pictures = [o for cell in drawing for o in cell.outputs if "image/png" in o.get("data", {})]
    assert pictures
    for output in pictures:
        image = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
        assert image.getcolors(maxcolors=50) is None, "a picture has more colours"
        assert output.metadata["image/png"]["alt"]
    for cell in drawing:
        assert cell.outputs, cell.source


@each_lesson
def test_it_starts_with_the_same_lines(path):
    first = cells(PATHS[0], "code")[0].source
    assert cells(path, "code")[0].source == first.replace("start_here", path.stem[3:])


@each_lesson
def test_it_has_the_shape_of_a_lesson(path):
    assert "Predict. " in path.read_text(encoding="utf-8")
    assert "**Predict.**" not in prose(path), "a prediction belongs to its explorer, as choices"
    assert path in PATHS[:2] or "**First, from earlier lessons.**" in prose(path)
    assert "\n## Going further" in prose(path)
    assert "\n## Summary" in prose(path)
    assert path == PATHS[0] or "## Watch out" in prose(path)
    assert prose(path).count("<details>") == prose(path).count("</details>")


@each_lesson
def test_its_main_path_is_short(path):
    main = re.split("## (?:Review|Going further)", prose(path))[0]
    assert len(re.sub(r"(?s)<details>.*?</details>|\$\$.*?\$\$", "", main).split()) < 1300


def test_each_term_is_introduced_in_the_lesson_that_the_glossary_names():
    entries = re.findall(r"(?m)^### (.*)\n\n.*\[Lesson \d+\]\((.*)\)$", prose(GLOSSARY))
    first = {}
    for path in PATHS:
        for anchor in re.findall(r"\*\*\]\(glossary.ipynb#(.*?)\)", prose(path)):
            first.setdefault(anchor, path.name)
    assert {term.replace(" ", "-"): lesson for term, lesson in entries} == first


@each_lesson
def test_its_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!https?:|#)([^)]+)\)", prose(path)):
        assert (path.parent / target.partition("#")[0]).is_file()
    place, footer = PATHS.index(path), prose(path).splitlines()[-1]
    for word, neighbour in (("Previous", place - 1), ("Next", place + 1)):
        if neighbour in range(len(PATHS)):
            assert f"{word}: [{title(PATHS[neighbour])}]({PATHS[neighbour].name})" in footer
    assert place == 0 or f"[{title(path)}]({path.name})" in prose(PATHS[0])


def test_nbval_notices_a_changed_number(tmp_path):
    text = PATHS[0].read_text(encoding="utf-8")
    changed = text.replace("test error     0.263", "test error     0.264")
    (tmp_path / "changed.ipynb").write_text(changed, encoding="utf-8")
    command = ["-m", "pytest", "-n0", "-c", PROJECT / "pyproject.toml", "-p", "no:cacheprovider"]
    shutil.copy(PROJECT / "tests/ports.py", tmp_path / "conftest.py")
    outcome = subprocess.run(
        [sys.executable, *command, "changed.ipynb"], cwd=tmp_path, capture_output=True
    )
    assert b"1 failed" in outcome.stdout
    assert b"0.264" in outcome.stdout

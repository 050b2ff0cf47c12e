"""A student's own functions, carried from lesson to lesson."""

import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from reglab import project
from tests.released.test_lessons import RUN_CELLS


def solved(lesson, folder, change=str):
    """A saved copy of the lesson, with each folded solution typed into its exercise."""
    notebook = nbformat.read(project.lessons()[lesson], 4)
    for cell, below in zip(notebook.cells, notebook.cells[1:]):
        if "exercise" in cell.metadata.get("tags", []):
            cell.source = change(re.search(r"(?s)```python\n(.*?)```", below.source)[1])
    nbformat.write(notebook, folder / project.lessons()[lesson].name)
    return notebook


def printed_by(sources, folder):
    command = [sys.executable, "-X", "utf8", "-c", RUN_CELLS]
    cells = json.dumps([s for s in sources if not re.search(r"explore\.", s)])
    outcome = subprocess.run(
        command, input=cells, cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert outcome.returncode == 0, outcome.stdout[-2000:]
    return outcome.stdout


def lesson_10(folder):
    cells = solved(10, folder).cells
    return printed_by([cell.source for cell in cells if cell.cell_type == "code"], folder)


def test_seven_functions_from_four_lessons_score_the_meat(tmp_path):
    for lesson in (5, 6, 7):
        solved(lesson, tmp_path)
    output = lesson_10(tmp_path)
    assert output.count("yours, from") == 7 and "the course's" not in output
    assert re.search(r"normal equation +test error +6.2", output)


def test_a_skipped_wrong_or_damaged_lesson_does_not_stop_the_student(tmp_path):
    shutil.copy(project.lessons()[5], tmp_path)
    solved(6, tmp_path, lambda code: code.replace("2 / n", "1 / n"))
    (tmp_path / "07_normal_equation.ipynb").write_text('{"cells": [')
    output = lesson_10(tmp_path)
    assert re.search(r"ridge_loss +the course's: yours is not written", output)
    assert re.search(r"ridge_gradient +the course's: .* does not pass", output)
    assert re.search(r"descend +yours, from 06", output)
    assert re.search(r"normal equation +test error +6.2", output)


@pytest.mark.parametrize("lines", ["raise SystemExit", "open('ran', 'w')", "%magic nonsense"])
def test_only_definitions_of_a_saved_lesson_are_run(tmp_path, lines):
    notebook = solved(7, tmp_path)
    notebook.cells.append(nbformat.v4.new_code_cell(lines))
    nbformat.write(notebook, tmp_path / "07_normal_equation.ipynb")
    output = printed_by(["import helpers", "print(helpers.mine)"], tmp_path)
    assert re.search("fit_ridge +yours", output) and not (tmp_path / "ran").exists()


def test_a_function_is_used_as_soon_as_it_is_mended(tmp_path):
    define = "def fit_ridge(X, y, lam): return helpers.fit_ridge(X, y, {})"
    ask = "print(helpers.mine.fit_ridge is fit_ridge)"
    cells = ["import helpers", define.format(0), ask, define.format("lam"), ask]
    assert printed_by(cells, tmp_path).split() == ["False", "True"]


def test_an_endless_loop_in_a_saved_lesson_does_not_stop_the_student(tmp_path):
    solved(6, tmp_path, lambda code: code.replace("for _ in range(steps)", "while True"))
    output = printed_by(["import helpers", "print(helpers.mine)"], tmp_path)
    assert re.search("descend +the course's: yours, in 06.* does not finish", output)
    assert re.search("descent_step +yours, from 06", output)

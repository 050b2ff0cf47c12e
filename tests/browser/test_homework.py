"""A homework in JupyterLab, in a folder that holds nothing else."""

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from playwright.sync_api import expect

from reglab.cli import main
from tests.browser.lab import open_notebook
from tests.browser.server import jupyter
from tests.reglab.grading.classroom import Student, grade


def test_a_student_runs_it_drags_it_saves_it_and_is_marked(browser, tmp_path):
    course, home = tmp_path / "course", tmp_path / "home"
    assert main(["assign", "hw2", "--course", str(course)]) == 0
    Student(course, "s001", "hw2").hand_in(home)
    with jupyter(home) as server, open_notebook(browser, server, "s001.ipynb") as lab:
        expect(lab.page.locator(".jp-InputPlaceholder")).to_contain_text("Run this cell")
        lab.run_all()
        (cell,) = lab.explorer_cells()
        view = lab.view(cell)
        before = view.text
        assert view.drag(0.6).wait().text != before
        lab.command("docmanager:save")
    assert grade(course, home / "s001.ipynb", homework="hw2")["s001"]["score"] == "11"

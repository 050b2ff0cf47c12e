"""Lesson 13's upload button, in JupyterLab."""

import nbformat
import numpy as np
from playwright.sync_api import expect

from tests.browser.lab import PANEL, PATIENCE_MS, WIDGET_VIEW, open_notebook
from tests.browser.server import copy_course, jupyter
from tests.explorers.own_data import LESSON

LONG_NAME = "<b>price</b> of the house next door, from $5 to $9"
PATH = f"notebooks/{LESSON.name}"
BOX = next(
    at for at, cell in enumerate(nbformat.read(LESSON, 4).cells) if "UploadBox" in cell.source
)


def homes(count, padding=0):
    """The target has the houses' name, so losing the upload would raise no error."""
    rows = np.random.default_rng(0).normal(50, 10, (count, 3)).round(2)
    lines = [f"면적;{LONG_NAME};Sale_Price", *(";".join(map(str, row)) for row in rows)]
    lines += [";" * 2 + " " * 100_000] * padding
    content = "\r\n".join(lines).replace(".", ",").encode("utf-8-sig")
    return {"name": "우리 집.csv", "mimeType": "text/csv", "buffer": content}


def choose(lab, file):
    lab.output(BOX).get_by_label("Upload a table").set_input_files(file)


def expect_status(lab, text):
    expect(lab.output(BOX).get_by_role("status")).to_contain_text(text, timeout=PATIENCE_MS)


def test_a_large_upload_outlasts_run_all_and_a_new_kernel(browser, tmp_path):
    large = homes(40, padding=120)  # past Jupyter's 10 MB for one message
    with jupyter(copy_course(tmp_path)) as server:
        with open_notebook(browser, server, PATH) as lab:
            assert lab.run_all().evaluate("len(table.y)") == 341
            choose(lab, large)
            expect_status(lab, "Received, and saved as uploads/우리 집.csv")
            assert lab.run_all().evaluate("repr(table)").startswith("우리 집.csv (read as")
            (cell,) = lab.explorer_cells()
            view = lab.view(cell)
            before = view.pixels()
            assert view.press("Home").wait().pixels() != before
            assert LONG_NAME in view.text
            lab.command("docmanager:save")
            assert WIDGET_VIEW not in (tmp_path / PATH).read_text(encoding="utf-8")
        with open_notebook(browser, server, PATH) as lab:
            assert lab.evaluate("'table' in dir()") is False
            assert lab.run_all().evaluate("len(table.y)") == 40
    assert (tmp_path / "notebooks/uploads/우리 집.csv").read_bytes() == large["buffer"]


def test_a_file_chosen_after_a_restart_is_not_lost_in_silence(browser, tmp_path):
    with jupyter(copy_course(tmp_path)) as server, open_notebook(browser, server, PATH) as lab:
        choose(lab.run_all(), homes(40))
        expect_status(lab, "Received")
        lab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        choose(lab.wait_until_idle(), homes(50))
        expect_status(lab, "has NOT arrived")
        lab.run_all()
        expect_status(lab, "No result has used it yet")
        assert lab.run_all().evaluate("len(table.y)") == 50
        expect(lab.output(BOX).get_by_role("status")).to_have_text("")

"""A served site's cells: editing, running, checking, stopping, and keeping the student's work.

With REGLAB_SITE=DIR, every cell and solution of that site is run too.
"""

import json
import os
import re
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

import helpers
from reglab import project
from reglab.site.build import build
from tests.browser.lab import PATIENCE_MS, View
from tests.browser.site import Cell, downloaded, served
from tests.browser.test_site import PHONE, SMALL_PAGE, WCAG_AA

pytest.importorskip("deno", reason="needs the instructor extra")

WHOLE_SITE = os.environ.get("REGLAB_SITE")
LESSONS = project.lessons() if WHOLE_SITE else project.lessons()[:1]
LOSS = """def ridge_loss(X, y, w, lam):
    return np.mean((X @ w - y) ** 2) + lam / (len(w) - 1) * np.sum(w[1:] ** 2)
helpers.check(ridge_loss)"""
MADE_UP = {
    "05_loss": ["import numpy as np\nimport helpers", "def ridge_loss(X, y, w, lam): ..."],
    "10_using": [
        "import helpers\nimport pandas as pd",
        "first = 2",
        "unrelated = 0",
        "second = first * 3",
        "print('second is', second)",
        "helpers.mine",
        "frame = pd.DataFrame([1, 2])",
        "print(len(frame), 'rows')",
    ],
}


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    for name, sources in MADE_UP.items():
        nbformat.write(new_notebook(cells=[*map(new_code_cell, sources)]), folder / f"{name}.ipynb")
    paths = [project.lessons()[0], *sorted(folder.glob("*.ipynb"))]
    assert build(folder / "site", paths, page_bytes=SMALL_PAGE)
    return folder / "site"


@contextmanager
def student(browser, site, **options):
    with served(site) as (address, sent), browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        faults, asked = [], []
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: asked.append(request.url))

        def visit(name, page=None):
            page = page or context.new_page()
            page.goto(f"{address}{name}.html")
            expect(page.locator(".run:disabled")).to_have_count(0)
            return page

        visit.sent = sent
        yield visit
        assert not faults
        assert all(url.startswith((address, "data:", "blob:")) for url in asked)


@pytest.fixture
def visit(browser, small_site):
    with student(browser, small_site) as visiting:
        yield visiting


def test_a_first_lesson_from_a_wrong_answer_to_a_download(visit):
    page = visit("00_start_here")
    dial = View(page.locator("#explorer-2 .reglab-explorer")).wait()
    dial.button("only rise").click()
    dial.type("0.02").button("New sample").click()
    assert not any("pyodide" in name for name in visit.sent), "Python is loaded only when wanted"

    numbers = Cell.holding(page, "dial.data")
    for printed in re.findall(r"error +(\S+)", numbers.run()):
        assert f"error {printed}" in dial.wait().text
    dial.button("First sample").click()
    assert numbers.run() == "λ = 0.02\ntraining error 0.0563\ntest error     0.123"

    exercise = Cell.holding(page, "mse = ...")
    answer = 'mse = {}\nhelpers.check(mse, "flat_line_error")'
    assert exercise.write(answer.format(14)).run() == repr(helpers.check(14, "flat_line_error"))
    assert "**" in exercise.write(answer.format("(1^2 + 2^2 + 3^2) / 3")).run()
    assert "Nothing was checked" in exercise.write("mse = 14 / 3").run()
    assert exercise.write(answer.format("14 / 3")).run().startswith("✓ Correct.")
    for key in ("Space", "Backspace"):  # the same answer has still passed
        exercise.editor.press(key)

    visit("index", page)
    expect(page.locator(".lessons li").first).to_contain_text("1 of 1 exercise, 1 of 3 predictions")
    expect(page.get_by_role("button", pressed=True)).to_have_text("only rise")
    visit("00_start_here", page)
    expect(exercise.editor).to_have_value(answer.format("14 / 3"))
    expect(exercise.status).to_contain_text("passed")

    button = page.get_by_role("button", name="Download this lesson")
    notebook = nbformat.reads(downloaded(button, "00_start_here.ipynb"), 4)
    nbformat.validate(notebook)
    theirs = [cell.source for cell in nbformat.read(project.lessons()[0], 4).cells]
    added = [cell.source for cell in notebook.cells if cell.source not in theirs]
    assert added == [answer.format("14 / 3"), "*You predicted:* `only rise`"]
    assert len(notebook.cells) == len(theirs) + 1


def test_a_cell_runs_what_it_needs_and_nothing_else_and_can_be_stopped(visit):
    page = visit("10_using")
    first, unrelated, last = (
        Cell.holding(page, w) for w in ("first = 2", "unrelated", "second is")
    )
    first.write("first = 5")
    endless = "print('going')\nwhile True: pass"
    unrelated.write(endless)
    assert last.run() == "second is 15"
    assert re.search("(?s)an earlier cell.*SyntaxError", first.write("first = (") and last.run())
    assert "ZeroDivisionError" in first.write("first = 1 / 0").run()
    assert "reglab" not in first.finished() and "cells.py" not in first.finished()
    assert first.write("print('<b>x</b>'); '<i>'").run() == "<b>x</b>\n'<i>'"
    assert len(first.write("for _ in range(10**5): print('flood')").run()) < 21_000
    assert "not matplotlib" in first.write("import matplotlib.pyplot as plt\nplt.plot()").run()
    assert "cannot ask for input" in first.write("input()").run()
    assert "Move second up" in first.write("first = second").run()

    unrelated.run_button.click()
    expect(unrelated.outputs).to_contain_text("going")
    first.write("first = 1")  # the page is alive meanwhile
    unrelated.button("Stop").click()
    assert "Stopped" in unrelated.finished()
    expect(unrelated.editor).to_have_value(endless)
    assert last.run() == "second is 3"

    for words, output in (("pd.DataFrame", ""), ("len(frame)", "2 rows")):
        stored = page.locator(".stored", has_text=words)
        expect(stored).to_contain_text("This cell needs pandas")
        expect(stored.locator(".outputs")).to_have_text(output)


def test_a_function_from_an_earlier_lesson_is_the_students_own(visit):
    page = visit("10_using")
    mine = Cell.holding(page, "helpers.mine")
    assert "yours, from" not in mine.run()
    loss = Cell.holding(visit("05_loss"), "ridge_loss")
    loss.write(LOSS)
    assert re.search("ridge_loss +yours, from 05_loss.ipynb", mine.run())
    wrong = loss.write(LOSS.replace("X @ w", "X * w")).run()
    assert wrong.startswith("✗") and "In X * w" in wrong, "the slip is found by reading the cell"
    assert "does not pass its check" in mine.run()
    Cell.holding(page, "unrelated").write(
        LOSS.replace("np.sum", "sum").replace("np.mean", "1 / len(y) * sum")
    )
    assert re.search("ridge_loss +yours, from this notebook", mine.run())


def test_nothing_typed_is_lost_to_another_tab_or_to_starting_again(visit):
    one, two = (visit("10_using") for _ in range(2))
    here, there = (Cell.holding(page, "first = 2") for page in (one, two))
    here.write("first = 7")
    Cell.holding(two, "unrelated").write("unrelated = 8")
    expect(there.editor).to_have_value("first = 7")
    there.button("Start again").click()
    expect(there.editor).to_have_value("first = 2")
    visit("10_using", one)
    here.button("Back to mine").click()
    expect(here.editor).to_have_value("first = 7")
    expect(one.locator("textarea").nth(2)).to_have_value("unrelated = 8")


def test_work_in_format_1_opens_and_outlives_its_cell(visit):
    page = visit("10_using")
    cell = Cell.holding(page, "first = 2")
    kept = {cell.node.get_attribute("data-cell"): "first = 9", "gone": "orphan = 1"}
    for at, source in kept.items():
        item = [f"regularization-lab/1//site/|10_using|{at}", json.dumps({"source": source})]
        page.evaluate("([name, text]) => localStorage.setItem(name, text)", item)
    visit("10_using", page)
    expect(cell.editor).to_have_value("first = 9")
    button = page.get_by_role("button", name="Download this lesson")
    assert nbformat.reads(downloaded(button, "10_using.ipynb"), 4).cells[-1].source == "orphan = 1"


def test_a_browser_that_keeps_nothing_says_so_and_can_still_download(visit):
    page = visit("10_using")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    Cell.holding(page, "first = 2").write("first = 4")
    button = page.get_by_role("alert").get_by_role("button")
    assert "first = 4" in downloaded(button, "10_using.ipynb")


def test_a_wrong_function_gets_its_verdict_before_its_cause_is_found(visit):
    cell = Cell.holding(visit("05_loss"), "def ridge_loss")
    endless_search = "from helpers.exercises import functions as f\n" + (
        "f.slips_in_function = lambda *_: any(iter(int, 1))\n"
    )
    wrong = LOSS.replace("w[1:]", "w[2:]")
    cell.write(endless_search + wrong).run_button.click()
    expect(cell.status).to_contain_text("Looking for the cause", timeout=PATIENCE_MS)
    expect(cell.outputs).to_have_text("✗ Your function gives a wrong value.")
    cell.button("Stop").click()
    assert cell.finished().startswith("Stopped")
    said = cell.write(wrong).run()
    assert "w[2:]" in said and said.count("✗") == 1


def test_the_keyboard_alone_can_edit_and_is_never_trapped(visit):
    page = visit("10_using")
    cell = Cell.holding(page, "first = 2")
    cell.editor.focus()
    page.keyboard.press("Tab")
    expect(cell.run_button).to_be_focused()
    for key in ("Shift+Tab", "ControlOrMeta+a"):
        page.keyboard.press(key)
    page.keyboard.type("if True:\nprint(1)\n")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("2")
    expect(cell.editor).to_have_value("if True:\n    print(1)\n2")
    page.keyboard.press("Shift+Enter")
    assert cell.finished() == "1\n2"
    page.keyboard.press("Escape")
    expect(cell.run_button).to_be_focused()


def test_pasted_tabs_become_spaces(visit):
    page = visit("10_using")
    source, target = (Cell.holding(page, words) for words in ("first = 2", "unrelated"))
    source.write("if True:\n\tpass")
    for cell, key in ((source, "c"), (target, "v")):
        cell.editor.press("ControlOrMeta+a")
        cell.editor.press(f"ControlOrMeta+{key}")
    expect(target.editor).to_have_value("if True:\n    pass")


def test_a_phone_can_check_an_answer_and_the_page_meets_wcag_aa(browser, small_site):
    with student(browser, small_site, **PHONE, color_scheme="dark") as visit:
        page = visit("00_start_here")
        cell = Cell.holding(page, "mse = ...")
        cell.editor.tap()
        cell.write('helpers.check(14 / 3, "flat_line_error")').run_button.tap()
        assert cell.finished().startswith("✓")
        for name in ("00_start_here", "index"):
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            results = Axe().run(page, options={"runOnly": WCAG_AA, "preload": False})
            assert results.violations_count == 0, (name, results.generate_report())
            visit("index", page)


def test_python_that_does_not_arrive_is_explained_and_tried_again(visit, small_site):
    cell = Cell.holding(visit("10_using"), "second is")
    (archive,) = small_site.glob("python/*/numpy.zip")
    away = archive.rename(archive.with_suffix(".away"))
    try:
        assert "could not be loaded" in cell.run()
    finally:
        away.rename(archive)
    assert cell.run() == "second is 6"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_cell_prints_what_it_does_in_jupyter_and_every_solution_passes(
    browser, request, lesson
):
    site = Path(WHOLE_SITE).resolve() if WHOLE_SITE else request.getfixturevalue("small_site")
    cells = nbformat.read(lesson, 4).cells
    with student(browser, site) as visit:
        page = visit(lesson.stem)
        page.locator(".setup summary").click()
        on_page = page.locator(".cell").evaluate_all("all => all.map((each) => each.dataset.cell)")
        # Last to first, so that no cell can lean on one that has just been run.
        for place, stored in reversed(list(enumerate(cells))):
            cell = Cell(page.locator(f"[id='cell-{stored.id}']"))
            if "exercise" in stored.metadata.get("tags", []):
                assert not cell.run().startswith(("✓", "Traceback"))
                solution = re.search(r"(?s)```python\n(.*?)```", cells[place + 1].source)[1]
                verdict = cell.write(solution + stored.source.splitlines()[-1]).run()
                assert verdict.startswith("✓"), verdict
                cell.button("Start again").click()
            elif stored.id in on_page:
                printed = (o.get("text") or o.data["text/plain"] for o in stored.outputs)
                assert cell.run() == "".join(printed).strip()
            elif stored.cell_type == "code" and lesson.name[:2] not in ("13", "14"):
                assert "explore." in stored.source, "only a cell that draws is left as it was"

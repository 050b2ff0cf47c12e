"""One explorer in JupyterLab, through what students do to notebooks.

It runs twice: with widget messages in the kernel's main thread, and on a second thread, which is
JupyterLab 4.6's default.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL, open_notebook, write_notebook
from tests.browser.server import jupyter

CELLS = [
    """
import time
from matplotlib.figure import Figure
from helpers.live import Explorer, slider
broken, drawn = set(), []

def make():
    drawn.clear()
    figure = Figure(figsize=(8, 2))
    left, right = (part.add_subplot(ylim=(0, 200)) for part in figure.subfigures(1, 2))
    def draw(a, b, seed):
        drawn.append((a, b))
        if (a, b) in broken:
            raise ValueError("<b>planted</b>")
        left.plot([0, 1], [a, 5 * b + 20 * seed])
        return f"a={a} b={b} seed={seed}"
    sliders = {"a": slider("a", range(130)), "b": slider("b", range(20))}
    return Explorer(figure, draw, sliders, alt="A line", seed=0)
""",
    "explorer = make()\nexplorer",
    "explorer",
]
NOTICE = ".reglab-notice"


@pytest.fixture(scope="module", params=["disabled", "perCommTarget"])
def session(request, browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("explorer")
    settings = {"apputils-extension/kernels-settings": {"commsOverSubshells": request.param}}
    name = write_notebook(root / "explorer.ipynb", *CELLS)
    with jupyter(root, settings=settings) as server, open_notebook(browser, server, name) as lab:
        lab.second_thread = request.param != "disabled"
        yield lab


@pytest.fixture
def lab(session):
    session.page.mouse.move(0, 0)  # or it might hover over a slider, which fetches ahead
    return session.run_all()


def shows(view, text):
    expect(view.readout).to_have_text(text, timeout=30_000)
    return view.wait()


def eventually(lab, condition):
    for _ in range(300):
        if lab.evaluate(condition):
            return True
        lab.page.wait_for_timeout(100)
    return False


def test_keyboard_button_and_python_move_both_views(lab):
    first, second = lab.view(1), lab.view(2)
    first.press("ArrowRight", times=3).press("ArrowRight", slider=1)
    second.node.get_by_role("button", name="New sample").click()
    assert shows(first, "a=3 b=1 seed=1").pixels() == shows(second, "a=3 b=1 seed=1").pixels()
    assert eventually(lab, "explorer.values == {'a': 3, 'b': 1, 'seed': 1}")
    lab.start("explorer.sliders['a'].value = 99")
    shows(first, "a=99 b=1 seed=1")


def test_only_the_slider_in_use_is_fetched_ahead(lab):
    view = lab.view(1)
    assert eventually(lab, "(129, 0) in drawn")
    assert lab.evaluate("{b for a, b in drawn}") == {0}
    view.thumb(1).hover()
    assert eventually(lab, "(0, 19) in drawn")
    shows(view.press("ArrowRight", slider=1), "a=0 b=1 seed=0")
    assert lab.evaluate("[(a, b) for a, b in drawn if a and b]") == []


def test_a_pointer_that_only_passes_over_a_slider_fetches_nothing(lab):
    assert eventually(lab, "(129, 0) in drawn")
    lab.view(1).sliders.nth(1).evaluate(
        "row => ['enter', 'leave'].map(way => row.dispatchEvent(new Event(`pointer${way}`)))"
    )
    lab.page.wait_for_timeout(500)
    assert lab.evaluate("{b for a, b in drawn}") == {0}


def test_an_error_shows_as_text_and_is_not_kept(lab):
    view = lab.view(1)
    lab.evaluate("broken.add((0, 1))")
    view.press("ArrowRight", slider=1).wait("failed")
    assert "ValueError: <b>planted</b>" in view.text
    lab.evaluate("broken.clear()")
    shows(view.press("ArrowRight", slider=1), "a=0 b=2 seed=0")
    shows(view.press("ArrowLeft", slider=1), "a=0 b=1 seed=0")


def test_a_busy_kernel_and_an_interrupt(lab):
    view = lab.view(1)
    assert eventually(lab, "(129, 0) in drawn")
    view.wait()
    lab.start_sleeping()
    shows(view.drag(1), "a=129 b=0 seed=0")
    view.press("ArrowRight", slider=1)
    if not lab.second_thread:
        expect(view.node.locator(NOTICE)).to_be_visible()
    lab.command("notebook:interrupt-kernel")
    shows(view, "a=129 b=1 seed=0")
    expect(view.node.locator(NOTICE)).to_be_hidden()


def test_cells_run_out_of_order(lab):
    for cell in (2, 1, 0, 2):
        lab.run_cell(cell)
    shows(lab.view(1).press("ArrowRight", slider=1), "a=0 b=1 seed=0")
    shows(lab.view(2), "a=0 b=1 seed=0")
    assert lab.evaluate("len(Explorer.open)") == 1


def test_a_narrow_window_stacks_the_panels(lab):
    view = lab.view(1)
    wide = view.canvas.bounding_box()
    lab.page.set_viewport_size({"width": 520, "height": 900})
    lab.page.wait_for_function(
        "canvas => canvas.height >= 0.99 * canvas.width", arg=view.canvas.element_handle()
    )
    narrow = view.canvas.bounding_box()
    lab.page.set_viewport_size({"width": 1280, "height": 900})
    assert wide["width"] == pytest.approx(4 * wide["height"], rel=0.02)
    assert narrow["x"] + narrow["width"] <= 520


def test_a_restart_is_announced_and_run_all_mends_it(lab):
    view = lab.view(1)
    lab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    lab.wait_until_idle()
    view.press("ArrowRight", slider=1)
    expect(view.node.locator(NOTICE)).to_be_visible()
    shows(lab.run_all().view(1).press("ArrowRight", slider=1), "a=0 b=1 seed=0")


def test_a_drag_sends_few_messages_and_is_not_pulled_back_by_them(lab):
    view = lab.view(1)
    assert eventually(lab, "(129, 0) in drawn")
    lab.evaluate("explorer.sliders['a'].observe(drawn.append, 'index')")
    shows(view.press("ArrowRight", times=60), "a=60 b=0 seed=0")
    assert eventually(lab, "explorer.values['a'] == 60")
    assert lab.evaluate("sum(isinstance(each, dict) for each in drawn)") < 30

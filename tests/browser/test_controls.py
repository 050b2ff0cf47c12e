"""Each control, from its example in docs/authoring.md, in JupyterLab and on the website."""

import io
import re
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from reglab.site.build import build
from tests.browser.lab import View, open_notebook, write_notebook
from tests.browser.server import PROJECT, jupyter

MANUAL = (PROJECT / "docs/authoring.md").read_text(encoding="utf-8").partition("## A lesson")[0]
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
NAMES = [example.split()[-1].partition("(")[0] for example in EXAMPLES]
STILL = "from helpers.live import Still\nStill(Figure(figsize=(2, 1)), 'Blank paper')"
SCREEN = {"viewport": {"width": 1280, "height": 720}, "has_touch": True}


class Lab:
    def __init__(self, notebook):
        self.notebook, self.page = notebook.run_all(), notebook.page

    def fresh(self, name):
        self.notebook.run_cell(NAMES.index(name))
        return self.notebook.view(NAMES.index(name))

    def still(self):
        return self.notebook.output(len(EXAMPLES)).locator("img")

    @contextmanager
    def darkened(self):
        change = "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
        for theme, light in (("JupyterLab Dark", "false"), ("JupyterLab Light", "true")):
            self.page.evaluate(change, theme)
            expect(self.page.locator("body")).to_have_attribute("data-jp-theme-light", light)
            self.notebook.wait_until_idle()
            if light == "false":
                yield


class Site:
    def __init__(self, page, file):
        self.page, self.file = page, file

    def fresh(self, name):
        self.page.goto(self.file.as_uri())
        view = View(self.page.locator(f"#explorer-{NAMES.index(name) + 1} .reglab-explorer"))
        expect(self.page.locator(".reglab-explorer canvas")).to_have_count(len(NAMES))
        view.wait().node.scroll_into_view_if_needed()
        return view

    def still(self):
        return self.page.locator(".still img")

    @contextmanager
    def darkened(self):
        self.page.emulate_media(color_scheme="dark")
        yield
        self.page.emulate_media(color_scheme="light")


@pytest.fixture(scope="module", params=["JupyterLab", "website"])
def host(request, browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("controls")
    name = write_notebook(root / "manual.ipynb", *EXAMPLES, STILL)
    if request.param == "website":
        build(root / "site", [root / name])
        with browser.new_context(offline=True, **SCREEN) as context:
            context.add_init_script("localStorage.clear()")  # so that each prediction is new
            yield Site(context.new_page(), root / "site/manual.html")
    else:
        with jupyter(root) as server, open_notebook(browser, server, name, **SCREEN) as notebook:
            yield Lab(notebook)


def reads(view, text):
    expect(view.readout).to_have_text(text, timeout=30_000)
    return view


def brightness(element):
    return np.median(Image.open(io.BytesIO(element.screenshot())).convert("L"))


@pytest.mark.parametrize("host", ["JupyterLab"], indirect=True)
def test_the_thumb_is_seen_where_it_was_dragged_and_stays_there(host):
    view = host.fresh("typed")
    rail = view.node.locator(".noUi-base").bounding_box()
    for fraction in (0.2, 0.9):
        thumb = view.drag(fraction).wait().thumb()
        view.page.mouse.move(rail["x"], rail["y"] + 5, steps=3)
        box = thumb.bounding_box()
        seen = (box["x"] + box["width"] / 2 - rail["x"]) / rail["width"]
        assert seen == pytest.approx(fraction, abs=0.02)


def test_a_typed_value_goes_to_the_nearest_stop_and_says_so(host):
    view = host.fresh("typed")
    note, before = view.node.locator(".reglab-note"), view.pixels()
    assert reads(view.type("2.5"), "λ = 2.5").pixels() != before
    expect(note).to_be_empty()
    reads(view.press("ArrowLeft").press("ArrowRight"), "λ = 2.5")  # so the thumb went there
    for typed, stop in [
        ("1.01", "1"),
        ("1e9", "100"),
        ("−3", "0"),
        ("0,5", "0.5"),
        ("1,000", "100"),
    ]:
        reads(view.type(typed), f"λ = {float(stop)}")
        expect(view.number()).to_have_value(stop)
    expect(note).to_have_text("The nearest stop to 1,000 is 100.")
    for nonsense in ("", "<b>", "1.2.3"):
        expect(view.type(nonsense).number()).to_have_value("100")
        expect(note).to_contain_text("Type a number")
    view.number().fill("2")
    view.number().blur()
    reads(view, "λ = 2.0")


def test_a_screen_reader_gets_a_sliders_name_and_value(host):
    view = host.fresh("typed")
    thumb = view.node.get_by_role("slider", name="λ", exact=True)
    expect(thumb).to_have_attribute("aria-valuetext", "0")
    for key, value in (("ArrowRight", "0.01"), ("End", "100"), ("End", "100")):
        thumb.press(key)
        expect(thumb).to_have_attribute("aria-valuetext", value)


@pytest.mark.parametrize(
    ("choice", "verdict"),
    [("grow", "✗ The answer is “shrink”. Below 1, a higher"), ("shrink", "✓ Right. It is 1/")],
)
def test_a_prediction_is_final_and_is_judged_after_a_move(host, choice, verdict):
    view = host.fresh("predicted")
    cover, said = view.node.locator(".reglab-cover"), view.node.locator(".reglab-verdict")
    hidden, picture = cover.bounding_box(), view.canvas.bounding_box()
    assert picture["x"] + picture["width"] / 2 < hidden["x"] and hidden["width"] > 200
    assert "its area" not in view.canvas.get_attribute("aria-label")
    view.button("Was I right?").click()
    expect(said).to_contain_text("Choose an answer first")
    view.button(choice).press("Enter")
    expect(cover).to_be_hidden()
    for other in ("grow", "shrink"):
        view.button(other).click(force=True)
    expect(view.node.get_by_role("button", pressed=True)).to_have_text(choice)
    view.button("Was I right?").click()
    expect(said).to_contain_text("Move a control first")
    view.press("ArrowRight").button("Was I right?").click()
    expect(said).to_contain_text(verdict)


def test_dragging_needs_no_prediction(host):
    view = host.fresh("predicted").drag(0.8)
    expect(view.node.locator(".reglab-cover")).to_be_hidden()
    assert "its area" in view.canvas.get_attribute("aria-label")


def test_a_handle_follows_the_mouse_and_sits_on_its_point(host):
    view = host.fresh("held")
    (x0, y0), (x1, y1) = view.centre_of(0), view.centre_of(1)
    across, up = (x1 - x0) / 1.5, (y0 - y1) / 0.5  # pixels to a unit
    reads(view.pull(1, -0.75 * across, -up), "from 0.0 to (-0.25, -0.5)").wait()
    (x, y), box = view.centre_of(1), view.canvas.bounding_box()
    picture = Image.open(io.BytesIO(view.canvas.screenshot())).convert("RGB")
    red, _, blue = picture.getpixel((round(x - box["x"]), round(y - box["y"])))
    assert blue > red + 80
    view.pull(0, 80, 3 * up)
    expect(view.readout).to_contain_text("from 1.0 to")
    assert view.centre_of(0)[0] == pytest.approx(x0, abs=1)


def test_a_handle_follows_the_keys(host):
    view = host.fresh("held")
    tip = view.node.get_by_role("slider", name="right end")
    for key in ("ArrowLeft", "ArrowUp", "ArrowUp", "PageDown"):
        tip.press(key)
    reads(view, "from 0.0 to (0.45, 0.1)")
    expect(tip).to_have_attribute("aria-valuetext", "0.45, 0.1")
    view.node.get_by_role("slider", name="left end").press("Home")
    expect(view.readout).to_contain_text("from -1.0 to")


def test_a_handle_follows_a_finger_and_the_page_does_not_scroll(host):
    view = host.fresh("held")
    view.rings.first.hover()  # which waits until the page has stopped moving
    (x, y), top = view.centre_of(0), view.canvas.bounding_box()["y"]
    screen = host.page.context.new_cdp_session(host.page)
    touches = [("touchStart", 0), ("touchMove", 20), ("touchMove", 60), ("touchMove", 130)]
    for kind, up in touches:
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    reads(view, "from 1.0 to (0.5, 0.5)")
    assert view.canvas.bounding_box()["y"] == top


def texts_shown(view, action, last):
    view.readout.evaluate(
        """readout => {
            window.texts = [];
            new MutationObserver(() => texts.push(readout.textContent))
                .observe(readout, {childList: true});
        }"""
    )
    action()
    reads(view, last)
    return view.page.evaluate("texts")


def test_play_shows_every_stop_and_can_be_paused_and_stepped(host):
    view = host.fresh("played")
    every = [f"walk {count}" for count in range(2, 31)]
    assert texts_shown(view, view.button("Play").click, "walk 30") == every
    view.button("Play").click()  # at the end, it begins again
    view.button("Pause").click()
    paused = int(view.number().input_value())
    host.page.wait_for_timeout(400)
    reads(view, f"walk {paused}")
    assert paused < 30
    for name, step in (("One step on", 1), ("One step on", 2), ("One step back", 1)):
        view.button(name).click()
        reads(view, f"walk {paused + step}")
    view.button("Play").click()
    view.press("Home")
    expect(view.button("Play")).to_be_visible()
    reads(view, "walk 1")


def test_under_reduced_motion_play_shows_a_few_stills(host):
    host.page.emulate_media(reduced_motion="reduce")
    view = host.fresh("played")
    view.button("One step on").focus()
    shown = texts_shown(view, view.button("Play").click, "walk 30")
    host.page.emulate_media(reduced_motion="no-preference")
    assert 3 <= len(shown) <= 12


def test_full_screen_enlarges_picture_and_type_and_the_handles_still_work(host):
    view = host.fresh("held")
    size = "readout => parseFloat(getComputedStyle(readout).fontSize)"
    small = view.readout.evaluate(size)
    view.button("Full screen").click()
    host.page.wait_for_function("canvas => canvas.width > 1150", arg=view.canvas.element_handle())
    expect(view.canvas).to_be_in_viewport(ratio=0.995)
    assert view.readout.evaluate(size) > 1.3 * small
    reads(view.pull(0, 0, 300), "from 1.0 to (0.5, 0.5)")
    view.button("Leave full screen").click()
    host.page.wait_for_function("canvas => canvas.width === 600", arg=view.canvas.element_handle())


def test_the_dark_theme_darkens_explorers_and_still_pictures(host):
    view = host.fresh("your_square")
    assert view.text.startswith("Your square is still blank")
    assert brightness(view.canvas) == brightness(host.still()) == 255
    with host.darkened():
        assert brightness(host.still()) < 40
        assert brightness(host.fresh("typed").canvas) < 40

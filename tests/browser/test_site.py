"""The built site, opened from disk with the network off.

One lesson and a made-up one are built here. To check a whole site, as CI does, build it with
`reglab site DIR` and set REGLAB_SITE=DIR.
"""

import os
import zipfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from reglab import project
from reglab.site.build import build
from tests.browser.lab import View, write_notebook

WHOLE_SITE = os.environ.get("REGLAB_SITE")
LESSONS = [path.stem for path in project.lessons()] if WHOLE_SITE else ["00_start_here"]
SMALL_PAGE = 1_700_000  # which is quick to fill
PAGE_BYTES = 5_000_000 if WHOLE_SITE else SMALL_PAGE
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

SUM = """
from matplotlib.figure import Figure
from helpers.live import Explorer, slider

figure = Figure(figsize=(3, 2))
axes = figure.subplots(subplot_kw={"xlim": (-1, 1), "ylim": (0, 20)})

def draw(a, b, seed):
    axes.plot(0, a + b + seed, "o")
    return f"<b>{a} {b} {seed}"

sliders = {"a": slider("<a>", [1, 2, 3], 2), "b": slider("b", [4, 5])}
Explorer(figure, draw, sliders, alt='A "dot"', seed=7)
"""


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    made_up = folder / write_notebook(folder / "sum.ipynb", SUM)
    build(folder / "λ site", [project.lessons()[0], made_up], page_bytes=SMALL_PAGE)
    return folder / "λ site"


@pytest.fixture(scope="module")
def site(request):
    return Path(WHOLE_SITE).resolve() if WHOLE_SITE else request.getfixturevalue("small_site")


@contextmanager
def visit(browser, file, **options):
    with browser.new_context(offline=True, **options) as context:
        page, faults, page_files = context.new_page(), [], set()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.on("request", lambda request: page_files.add(request.url))
        page.goto(file.as_uri())
        boxes = page.locator(".explorer").all()
        yield page, [View(box.locator(".reglab-explorer")).wait() for box in boxes], page_files
        assert not faults


@pytest.mark.parametrize("name", LESSONS)
def test_every_control_moves_the_picture_and_the_page_is_small(browser, site, name):
    with visit(browser, site / f"{name}.html") as (page, views, urls):
        assert views
        for view in views:
            for control in view.node.locator("[type=range]:visible").all():
                start, pictures = control.input_value(), {view.pixels()}
                for key in ("Home", "End"):
                    control.press(key)
                    pictures.add(view.wait().pixels())
                assert len(pictures) > 1
                control.fill(start)
            for ring in view.rings.filter(visible=True).all():
                pictures = {ring.press(key) or view.wait().pixels() for key in ("Home", "End")}
                assert len(pictures) == 2
            for button in view.node.get_by_role("button", name="New sample").all():
                before = view.wait().pixels()
                button.click()
                assert view.wait().pixels() != before
            assert len(view.canvas.get_attribute("aria-label")) > 100
        assert page.evaluate("document.fonts.ready.then(() => [...document.fonts][0].status)") == (
            "loaded"
        )
    assert all(url.startswith(("file:", "data:")) for url in urls)
    loaded = {Path(url2pathname(urlsplit(url).path)) for url in urls if url.startswith("file:")}
    loaded |= set(site.glob(f"media/{name}-*"))  # with the pictures that load lazily
    assert sum(file.stat().st_size for file in loaded) < PAGE_BYTES


@pytest.mark.parametrize("name", ["index", *LESSONS])
@pytest.mark.parametrize("screen", [{}, PHONE | {"color_scheme": "dark"}], ids=["desk", "phone"])
def test_a_page_fits_the_screen_and_meets_wcag_aa(browser, site, name, screen):
    with visit(browser, site / f"{name}.html", **screen) as (page, _, _):
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        results = Axe().run(page, options={"runOnly": WCAG_AA, "preload": False})
        assert results.violations_count == 0, results.generate_report()
        assert "color-contrast" in [rule["id"] for rule in results.response["passes"]]


def test_each_setting_shows_its_own_frame(browser, small_site):
    with visit(browser, small_site / "sum.html") as (page, [view], _):
        assert view.text == "<b>2 4 7"
        assert view.canvas.get_attribute("aria-label") == 'A "dot"'
        page.get_by_label("<a>", exact=True).press("ArrowRight")
        page.get_by_label("b", exact=True).press("End")
        assert view.wait().text == "<b>3 5 7"
        expect(page.get_by_label("b", exact=True)).to_have_attribute("aria-valuetext", "5")
        page.get_by_role("button", name="New sample").click()
        assert view.wait().text == "<b>3 5 8"
        view.button("First sample").click()
        assert view.wait().text == "<b>3 5 7"
        expect(view.button("First sample")).to_be_hidden()


def test_the_front_page_has_a_live_explorer(browser, site):
    with visit(browser, site / "index.html") as (_, [view], _):
        assert "test error 0.123" in view.type("0.02").wait().text


def test_a_page_from_disk_says_how_to_run_its_cells(browser, site):
    with visit(browser, site / "00_start_here.html") as (page, _, _):
        expect(page.get_by_text("To run the code and check your answers")).to_be_visible()
        expect(page.locator(".run:visible, .download:visible, textarea")).to_have_count(0)
        page.get_by_role("link", name="Regularization lab").click()
        expect(page.get_by_role("heading", name="Run the code in these pages")).to_be_visible()


def test_a_phone_can_slide_unfold_and_navigate(browser, site):
    with visit(browser, site / "00_start_here.html", **PHONE) as (page, views, _):
        before = views[0].text
        views[0].node.locator("[type=range]").tap()
        assert views[0].wait().text != before
        size = views[0].canvas.bounding_box()
        assert size["height"] > size["width"] > 320
        views[0].canvas.evaluate("canvas => canvas.scrollIntoView({block: 'end'})")
        for control in (views[0].thumb(), views[0].button("New sample"), views[0].readout):
            expect(control).to_be_in_viewport(ratio=1)
        answer = page.locator("details", has_text="Answer").first
        expect(answer.locator("p").first).to_be_hidden()
        answer.locator("summary").tap()
        expect(answer.locator("p").first).to_be_visible()
        page.locator(".menu summary").tap()
        page.locator(".menu a").last.tap()
        expect(page).not_to_have_title("0. Start here · Regularization lab")


def test_every_link_leads_somewhere(site):
    pages = {f.name: BeautifulSoup(f.read_bytes(), "html.parser") for f in site.glob("*.html")}
    for name, page in pages.items():
        for url in (urlsplit(link["href"]) for link in page.select("a[href]")):
            target = unquote(url.path) or name
            assert url.scheme or (site / target).is_file()
            if url.fragment and not url.scheme:
                assert pages[target].find(id=unquote(url.fragment)), (name, url)
    names = zipfile.ZipFile(site / "regularization-lab.zip").namelist()
    assert "regularization-lab/notebooks/00_start_here.ipynb" in names

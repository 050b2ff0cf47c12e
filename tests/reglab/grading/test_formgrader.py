"""What the marker is shown, and the whole job from Canvas's download to its upload."""

import base64
import io
import re
import zipfile
from contextlib import contextmanager

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

import nbformat
import pillow_heif
from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html
from PIL import Image

from reglab.grading.records.formgrader import beside
from reglab.grading.records.markup import fenced, inert
from reglab.grading.sandbox.bubblewrap import Bubblewrap
from reglab.grading.sandbox.execution import Executor
from tests.browser.server import jupyter
from tests.reglab.grading.classroom import Student, grade, photograph, results, saved, uploaded
from tests.reglab.grading.exports import CANVAS
from tests.reglab.grading.mishaps import known_slip, ratio_that


class Formgrader:
    def __init__(self, server, page):
        self.server, self.page = server, page
        page.route(re.compile("^https://"), lambda request: request.abort())
        page.request.get(server.url("lab"))  # Sets the cookie that the Formgrader's requests need.

    def first_screen(self):
        self.page.goto(self.server.url("formgrader"))
        return self.page.inner_text("#main-table").split()

    def open(self, student):
        self.first_screen()
        self.page.click("#main-table >> text=hw1")
        self.page.wait_for_selector("a.name-hidden")
        self.page.click("#toggle_names")
        self.page.click(f"a:text-is('{student}')")
        self.page.wait_for_selector("#derivation.needs_manual_grade")

    def enter(self, box, text):
        self.page.fill(box, text)
        with self.page.expect_response(lambda response: response.request.method == "PUT") as saving:
            self.page.press(box, "Tab")
        return saving.value.ok


@contextmanager
def formgrader(course, browser):
    with (
        jupyter(course) as server,
        browser.new_page(viewport={"width": 1280, "height": 720}) as page,
    ):
        yield Formgrader(server, page)


def test_a_canvas_class_from_download_to_upload(course, tmp_path, browser):
    one, two, three, five = (Student(course, f"s00{number}") for number in (1, 2, 3, 5))
    one.write("My derivation. <script>window.ran = 1</script>")
    known_slip(two)
    five.write("A first attempt.")
    download = {
        "one_101_9001_hw1.ipynb": one,
        "둘학생_102_9002_hw1.ipynb": two,
        "둘학생_102_9003_working.jpg": photograph(size=(4000, 3000)),
        "three_103_9004_hw1.ipynb": three.to_bytes()[:5000],
        "five_105_9005_hw1.ipynb": five,
    }
    export = saved(tmp_path / "export.csv", CANVAS)
    grade(course, saved(tmp_path / "submissions.zip", download), "--gradebook", export)
    grade(course, saved(tmp_path / "three_103.ipynb", three))

    with formgrader(course, browser) as marker:
        page = marker.page
        assert marker.first_screen() == ["hw1", "4", "3"]
        assert "exchange" not in page.inner_text("body")

        marker.open("one_101")
        answer, model = (page.locator(f".beside .{side}").last for side in ("answer", "model"))
        assert "My derivation. < script>" in answer.inner_text()
        assert "Rubric" in model.inner_text() and "This parabola" in model.inner_text()
        left, right = answer.bounding_box(), model.bounding_box()
        assert left["x"] + left["width"] <= right["x"] and abs(left["y"] - right["y"]) < 5
        assert page.evaluate("window.ran") is None
        assert marker.enter("#derivation", "3")
        assert marker.enter("#derivation-comment", "Part (d) is missing.")

        marker.open("둘학생_102")
        assert 600 < page.locator(".answer img").bounding_box()["width"] < 1280
        assert marker.enter("#derivation", "4")

        marker.open("five_105")
        assert marker.enter("#derivation", "1")
        del download["five_105_9005_hw1.ipynb"]
        download["five_LATE_105_9006_hw1-1.ipynb"] = five.write("A second attempt.")
        rows = grade(course, saved(tmp_path / "submissions (1).zip", download))
        assert "changed after it was given 1 by hand" in rows["five_105"]["note"]
        assert not marker.enter("#derivation", "1.5")  # The page still shows the first attempt.
        page.wait_for_selector("#not-saved")
        page.reload()
        page.wait_for_selector("#derivation.needs_manual_grade")
        assert "A second attempt." in page.inner_text("body")
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.click(".mark-graded:visible")
        assert marker.enter("#derivation", "2")
        assert marker.first_screen() == ["hw1", "4", "0"]

    totals = {"five_105": "18", "one_101": "19", "three_103": "16", "둘학생_102": "18"}
    assert results(grade(course)) == totals
    marks = {row[1]: row[-1] for row in uploaded(course)[1:]}
    assert marks == {"101": "9.50", "102": "9.00", "103": "8.00", "105": "9.00"}
    with zipfile.ZipFile(course / "grades/hw1-feedback.zip") as archive:
        sent = {n[8:16]: archive.read(n).decode() for n in archive.namelist()}
    expected = {
        "101_9001": ["Total: 19 of 20", "3 of 4", "Part (d) is missing."],
        "102_9002": ["Total: 18 of 20", "(Nothing is near): 0 of 2", "its own nearest", "4 of 4"],
        "103_9004": ["Total: 16 of 20", "0 of 4", "Not attempted."],
        "105_9006": ["Total: 18 of 20", "2 of 4"],
    }
    assert sent.keys() == expected.keys()
    assert [p for key, parts in expected.items() for p in parts if p not in sent[key]] == []


def test_the_markers_copy_has_nothing_to_run(course, tmp_path):
    student = Student(course, "s001")
    ratio_that(student, "print('```\\n<script>')")
    student.extra_files = {"s001.html": b"<script>mark()</script><p>My proof", "s001.docx": b"PK"}
    grade(course, student.hand_in(tmp_path / "in"))
    (path,) = course.glob("autograded/s001/hw1/*")
    copy = nbformat.read(path, 4)
    nbformat.validate(copy)
    assert {cell.cell_type for cell in copy.cells} == {"markdown"}
    page = BeautifulSoup("".join(markdown2html(c.source) for c in copy.cells[1:]), "html.parser")
    assert not page.find("script")
    assert "My proof" in page.text
    assert re.search(r"To see all of it, open .*received.hw1.s001.\w+\.docx", page.text)


def pictures(pages):
    return [Image.open(io.BytesIO(base64.b64decode(page.partition(",")[2]))) for page in pages]


def test_scans_and_photographs_become_upright_pages(bubblewrap):
    pillow_heif.register_heif_opener()
    executor, scan, sideways = Executor(Bubblewrap(), 10), io.BytesIO(), io.BytesIO()
    first, *rest = (Image.new("RGB", (210, 297), colour) for colour in ("red", "lime", "blue"))
    first.save(scan, "PDF", save_all=True, append_images=rest)
    pages, is_whole = executor.pages(scan.getvalue(), ".pdf", 2)
    brightest = [max(range(3), key=page.getpixel((99, 99)).__getitem__) for page in pictures(pages)]
    assert (brightest, is_whole) == ([0, 1], False)

    (turned := Image.Exif())[0x0112] = 6
    Image.new("RGB", (4000, 3000)).save(sideways, "JPEG", exif=turned)
    photographs = {".jpg": sideways.getvalue(), ".heic": photograph(size=(60, 80), kind="HEIF")}
    found = [executor.pages(data, suffix, 5) for suffix, data in photographs.items()]
    assert [(pictures(pages)[0].size, is_whole) for pages, is_whole in found] == [
        ((1350, 1800), True),
        ((60, 80), True),
    ]
    assert executor.pages(b"%PDF", ".pdf", 5) == ([], False)


@pytest.mark.parametrize(
    "markup",
    [
        "<script>mark()</script>",
        "<<img src=x onerror=mark()>",
        "[proof](javascript:mark())",
        "[proof][1]\n\n[1]: javascript:mark()",
        "<javascript:mark()>",
        "![missing](attachment:gone.png)",
        r"$\href{javascript:mark()}{x}$",
        "```\n<script>mark()</script>",
        "$$\n````\n$$<script>mark()</script>",
        "```mermaid\n<script>mark()</script>\n```",
    ],
)
def test_a_students_text_reaches_the_formgrader_as_text(markup):
    for block in (inert(markup), fenced(markup, "python")):
        for source in (block, beside([block], ["The model answer."])):
            page = BeautifulSoup(markdown2html(source), "html.parser")
            assert not page.find(["script", "img", "a"])
        assert page.select_one(".beside > .model").text.strip() == "The model answer."
    assert r"\href" not in inert(markup)


def test_formulas_keep_their_meaning():
    formula = r"$0<c<1$ and $E[y](x) \leq \left(\sigma^2\right)$"
    assert inert(formula).replace(" ", "") == formula.replace(" ", "")

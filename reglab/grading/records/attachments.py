"""What a student handed in beside the notebook, as markdown for the marking page."""

from base64 import b64encode
from pathlib import Path

from bs4 import BeautifulSoup

from reglab.grading.intake.naming import PHOTOGRAPHS
from reglab.grading.intake.student import File
from reglab.grading.notebook import Cell, read_notebook
from reglab.grading.records.markup import fenced, inert
from reglab.grading.sandbox.execution import Executor

TEXTS = (".txt", ".md", ".tex", ".py", ".html")
FOR_A_BROWSER = {".jpg": "jpeg", ".jpeg": "jpeg", ".png": "png", ".gif": "gif", ".webp": "webp"}
LARGEST_UNSCALED = 12 * 2**20
MOST_FILES, MOST_PAGES, MOST_CHARACTERS = 20, 30, 20_000


def shown(files: list[tuple[File, Path]], executor: Executor) -> list[str]:
    """Blocks of markdown, the newest file first. Where one is not shown whole, its path is."""
    blocks: list[str] = []
    newest = max((file.arrival for file, _ in files), default=0)
    pages_left = MOST_PAGES
    ordered = sorted(files, key=lambda pair: (-pair[0].arrival, pair[0].name))
    for count, (file, path) in enumerate(ordered):
        content: list[str] = []
        is_whole = False
        if path.is_file() and count < MOST_FILES and file.suffix in TEXTS:
            content, is_whole = as_text(path)
        elif count < MOST_FILES and file.is_readable_notebook:
            content, is_whole = as_cells(path), True
        elif path.is_file() and pages_left and file.suffix in (".pdf", *PHOTOGRAPHS):
            pages, is_whole = pages_of(path.read_bytes(), file.suffix, pages_left, executor)
            content, pages_left = list(map(picture, pages)), pages_left - max(len(pages), 1)
        caption = [f"{'Attached' if file.arrival == newest else 'Attached earlier'}: {file.name}"]
        if not path.is_file():
            caption.append(file.problem.reason if file.problem else "Pass its download again.")
        elif not is_whole:
            caption.append(f"To see all of it, open {path}")
        blocks += [fenced("\n".join(caption)), *content]
    return blocks


def pages_of(data: bytes, suffix: str, most: int, executor: Executor) -> tuple[list[str], bool]:
    """We open a student's file only in a sandbox. Without one, the marker's browser may."""
    if executor.launcher.opens_documents:
        return executor.pages(data, suffix, most)
    if suffix in FOR_A_BROWSER and len(data) <= LARGEST_UNSCALED:
        return [f"data:image/{FOR_A_BROWSER[suffix]};base64,{b64encode(data).decode()}"], True
    return [], False


def as_text(path: Path) -> tuple[list[str], bool]:
    text = path.read_text(encoding="utf-8", errors="replace")
    is_whole = len(text) <= MOST_CHARACTERS
    text = text[:MOST_CHARACTERS]
    if path.suffix == ".html":  # what is typed into Canvas's or Moodle's own box
        page = BeautifulSoup(text, "html.parser")
        text, is_whole = page.get_text("\n", strip=True), is_whole and not page.find("img")
    return [fenced(text)], is_whole


def as_cells(path: Path) -> list[str]:
    cells = read_notebook(path.read_bytes()).cells
    return [block for cell in cells for block in students_cell(cell)]


def students_cell(cell: Cell) -> list[str]:
    text = fenced(cell.source, "python") if cell.is_code else inert(cell.source)
    return [text, *map(picture, cell.pictures)]


def picture(data_url: str) -> str:
    return f'<img class="handed-in" tabindex="0" alt="Handed in by the student" src="{data_url}">'

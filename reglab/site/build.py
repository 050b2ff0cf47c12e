"""`reglab site`: build the course as a website that needs only a browser."""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from reglab import colab, project
from reglab.errors import UserError
from reglab.files import zipped
from reglab.owned import OwnedFiles
from reglab.public import read_public
from reglab.share import student_copy
from reglab.site.lesson import Lesson, convert
from reglab.site.pages import DOWNLOAD, Pages
from reglab.site.runs import Memory, Run, run_afresh
from reglab.site.runtime import Runtime, runtime

PAGE_BYTES = 5_000_000  # a page and all that it loads but Python, if the server does not compress
TEXT_BYTES = 350_000  # kept for the text, the maths and the still pictures
MOST_KERNELS = 8


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("folder", type=Path, help="where to write the site")
    parser.add_argument(
        "lessons",
        nargs="*",
        type=Path,
        help="the notebooks to make pages of, in order (default: the whole course)",
    )
    colab.add_option(parser)
    options = parser.parse_intermixed_args(arguments)
    folder, repository = options.folder.expanduser(), colab.repository_at(options.repository)
    if build(folder, options.lessons or project.notebooks(), repository=repository):
        print(f'To run its cells too: python -m http.server -b 127.0.0.1 -d "{folder}"')
    print(f"Open {options.folder / 'index.html'}")
    return 0


def build(
    folder: Path,
    paths: list[Path],
    page_bytes: int = PAGE_BYTES,
    repository: colab.Repository | None = None,
) -> bool:
    """Returns whether the site can run its cells."""
    names = [path.stem for path in paths]
    for path in paths:
        if not path.is_file():
            raise UserError(f"there is no notebook at {path}.")
        if ["index", *names].count(path.stem) > 1:
            raise UserError(f"two pages would be called {path.stem}.html. Rename {path}.")
    owned = OwnedFiles(folder, "site")
    owned.require_free(f"{name}.html" for name in ["index", *names])  # before the long wait
    course = {f"regularization-lab/{n}": content for n, content in student_copy(repository).items()}
    pages = Pages(_runtime_if_any(), repository)

    print(
        f"Building {len(paths)} pages. Each can take a minute, the first time.",
        flush=True,
    )
    pool = ThreadPoolExecutor(min(MOST_KERNELS, os.cpu_count() or 1))
    try:
        jobs = [pool.submit(_prepare, path, names, pages, page_bytes) for path in paths]
        for done, job in enumerate(as_completed(jobs), start=1):
            print(f"[{done:2}/{len(jobs)}] {job.result()[1]}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    owned.replace_all(pages.files([job.result()[0] for job in jobs]) | {DOWNLOAD: zipped(course)})
    return pages.runtime is not None


def _runtime_if_any() -> Runtime | None:
    try:
        return runtime()
    except UserError as error:
        print(f"This site will have its sliders, but no Python to run cells with: {error}")
        return None


def _prepare(path: Path, names: list[str], pages: Pages, page_bytes: int) -> tuple[Lesson, str]:
    """A lesson whose page fits, and a line about it."""
    began, notebook = time.monotonic(), read_public(path)
    if notebook.nbformat_minor < 5:  # its cells have no ids, and answers are kept by id
        notebook.nbformat_minor = 5
        for place, cell in enumerate(notebook.cells):
            cell.id = f"number-{place}"
    memory = Memory(notebook, path, page_bytes)

    def weighed(run: Run) -> tuple[Lesson, int]:
        run.fill(notebook)
        lesson = convert(path, notebook, run, names)
        return lesson, pages.weight(lesson, len(names))

    if run := memory.recall():
        lesson, weight = weighed(run)
        if weight < page_bytes:
            return lesson, f"{path.name}: {weight / 1e6:.1f} MB, with the pictures of last time"
    budget = page_bytes - pages.shared_bytes - TEXT_BYTES
    for _ in range(2):  # again, with fewer frames, if the rest took more than was kept for it
        lesson, weight = weighed(run := run_afresh(notebook, path, budget))
        if weight < page_bytes:
            memory.keep(run)
            frames = sum(recording["count"] for recording in run.recordings.values())
            work = f"{frames:,} frames in {time.monotonic() - began:.0f} s"
            return lesson, f"{path.name}: {weight / 1e6:.1f} MB, {work}"
        budget -= weight - page_bytes + TEXT_BYTES
    raise UserError(f"{path} does not fit in a page of {page_bytes / 1e6:g} MB. Split it.")

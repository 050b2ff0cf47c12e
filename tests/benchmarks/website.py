"""Building the site, rebuilding it after an edit, and checking answers on its pages.

Given the folder of a site, it times only the checking.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat

from reglab import project
from reglab.pinned import cache_folder
from reglab.share import student_copy
from reglab.site.runtime import runtime
from tests.browser.server import chromium
from tests.browser.site import Cell, served

WRONG_ANSWERS = Path(__file__).parents[1] / "exercises" / "wrong" / "set_4.txt"
TIMED_CHECK = """(button) => new Promise((done) => {
    const began = performance.now();
    button.click();
    const cell = button.closest(".cell"), seconds = () => (performance.now() - began) / 1000;
    let verdict;
    const watcher = new MutationObserver(() => requestAnimationFrame(() => {
        if (cell.querySelector(".verdict")) verdict ??= seconds();
        if (button.ariaDisabled === "false") [watcher.disconnect(), done([verdict, seconds()])];
    }));
    watcher.observe(cell, {attributes: true, childList: true, subtree: true});
})"""  # seconds to a verdict, and to the last word


def builds(scratch):
    """Of a copy of the course, with nothing remembered but the fetched runtime."""
    runtime()
    course, cache = scratch / "course", scratch / "cache"
    for name, content in student_copy().items():
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_bytes(content)
    cache.mkdir()
    for fetched in cache_folder().glob("p*[0-9]"):
        (cache / fetched.name).symlink_to(fetched)

    def build(title, file=None, old="", new=""):
        if file:
            text = (course / file).read_text(encoding="utf-8")
            assert old in text
            (course / file).write_text(text.replace(old, new), encoding="utf-8")
        settings = os.environ | {"REGLAB_CACHE": str(cache), "PYTHONPATH": str(course)}
        command, began = (
            [sys.executable, "-m", "reglab", "site", scratch / "site"],
            time.monotonic(),
        )
        said = subprocess.check_output(command, cwd=course, env=settings, encoding="utf-8")
        frames = sum(int(n.replace(",", "")) for n in re.findall(r"([\d,]+) frames", said))
        print(f"| {title} | {time.monotonic() - began:.1f} | {frames:,} |", flush=True)

    print("| Build | Seconds | Frames drawn |\n|---|--:|--:|")
    build("From nothing")
    build("Again, with nothing changed")
    build(
        "After an edit to one sentence", "notebooks/06_gradient_shrinkage.ipynb", "Is that", "Is it"
    )
    build("After an edit to one explorer", "helpers/explorers/lasso.py", "a disc", "a circle")
    return scratch / "site"


def checks(site):
    first, right, given, wrong, fetched = [], [], [], [], []
    slips = re.split(r"(?m)^===.*\n", WRONG_ANSWERS.read_text(encoding="utf-8"))[1:]
    with served(site) as (address, sent), chromium() as browser:
        for lesson in project.lessons():
            cells = nbformat.read(lesson, 4).cells
            with browser.new_context() as cold:
                page = cold.new_page()
                page.goto(f"{address}{lesson.stem}.html", wait_until="networkidle")
                sent.clear()
                for stored, below in zip(cells, cells[1:]):
                    if "exercise" not in stored.metadata.get("tags", []):
                        continue
                    cell = Cell(page.locator(f"[id='cell-{stored.id}']"))
                    (given if sent else first).append(cell.run_button.evaluate(TIMED_CHECK))
                    solution = re.search(r"(?s)```python\n(.*?)```", below.source)[1]
                    check = stored.source.splitlines()[-1]
                    for slip in slips:
                        if "({})".format(re.search(r"def (\w+)", slip)[1]) in check:
                            cell.write(slip + check)
                            wrong.append(cell.run_button.evaluate(TIMED_CHECK))
                            assert not cell.finished().startswith("✓")
                    cell.write(solution + check)
                    right.append(cell.run_button.evaluate(TIMED_CHECK))
                    assert cell.finished().startswith("✓")
                fetched.append(sum(Path(name).stat().st_size for name in sent))
    print("\n| From pressing Check to the verdict | Count | Median, s | Slowest, s | Under 0.2 s |")
    print("|---|--:|--:|--:|--:|")
    for title, pairs, which in [
        ("A page's first, from a cold cache", first, -1),
        ("Later: a right answer", right, -1),
        ("Later: the cell as it is given", given, -1),
        ("Later: a wrong function", wrong, 0),
        ("The same, until its slip is named", wrong, -1),
    ]:
        times = [pair[which] for pair in pairs]
        quick = sum(seconds < 0.2 for seconds in times)
        print(f"| {title} | {len(times)} | {median(times):.3f} | {max(times):.3f} | {quick} |")
    print(f"\nThe first check fetches {max(fetched):,} bytes.")


def main(site=None):
    with tempfile.TemporaryDirectory() as scratch:
        checks(Path(site).resolve() if site else builds(Path(scratch)))


if __name__ == "__main__":
    main(*sys.argv[1:])

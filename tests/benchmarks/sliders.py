"""Every slider of every lesson in JupyterLab, beside bqplot, `interact` and the browser's floor.

Arguments, if any, are the numbers of the lessons to time: 00 05.
"""

import shutil
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.hand import STOPWATCH, Hand
from tests.benchmarks.slow_network import delayed
from tests.browser.lab import open_notebook, write_notebook
from tests.browser.server import chromium, copy_course, jupyter

FIRST_LESSON = "notebooks/00_start_here.ipynb"
PEERS = {"floor": 90, "bqplot": 200, "interact": 500}  # milliseconds of quiet that mean finished
ROUNDS, PRESSES, PRESSES_A_VISIT = 3, 30, 5
COLUMNS = [
    *("Lesson", "Sliders", "Key press to picture, ms", "bqplot's", "Floor, a second"),
    *("Second drag", "First drag", "Worst single first drag", "Run All, s", "Kernel's peak, MB"),
]


def opened(stack, browser, server, path):
    return stack.enter_context(open_notebook(browser, server, path, STOPWATCH)).run_all()


def peers_hands(stack, browser, server, *names):
    pages = {name: opened(stack, browser, server, f"{name}.ipynb") for name in names}
    return {name: Hand(page, 0, 0, PEERS[name]) for name, page in pages.items()}


def side_by_side(browser, server):
    """Prints lesson 00 and the peers, taking turns so that a noisy moment hits them all."""
    with ExitStack() as stack:
        lesson = opened(stack, browser, server, FIRST_LESSON)
        hands = {"lesson 00": Hand(lesson, lesson.cell_with("explore.dial"))}
        hands |= peers_hands(stack, browser, server, *PEERS)
        times, rates = ({name: [] for name in hands} for _ in range(2))
        for _ in range(ROUNDS):
            for name, hand in hands.items():
                times[name] += hand.approach().key_presses(PRESSES)
                rates[name].append(hand.drag())
    print("| | Key press to picture, median ms | 95th percentile | Frames a second in a drag |")
    print("|---|---|---|---|")
    for name, ms in times.items():
        slowest = quantiles(ms, n=20)[-1]
        print(f"| {name} | {median(ms):.1f} | {slowest:.0f} | {median(rates[name]):.0f} |")


def visit(lab, peers, figures):
    """Adds one reading of each kind. A first drag follows Run All or a move of another slider."""
    lab.page.wait_for_timeout(1000)
    began = time.perf_counter()
    lab.run_all()
    figures["Run All"][0].append(time.perf_counter() - began)
    for cell in lab.explorer_cells():
        view = lab.view(cell)
        for slider in range(view.sliders.count()):
            hand, name = Hand(lab, cell, slider).approach(), (cell, slider)
            first = hand.drag()
            if float(view.thumb(slider).get_attribute("aria-valuemax")) >= 119:
                second, floor = hand.drag(), peers["floor"].approach().drag()
                figures["first"][name].append(first / floor)
                figures["second"][name].append(second / floor)
                figures["floor"][0].append(floor)
            figures["press"][name] += hand.approach().key_presses(PRESSES_A_VISIT)
    figures["bqplot"][0] += peers["bqplot"].approach().key_presses(PRESSES_A_VISIT)
    peak = lab.evaluate("__import__('resource').getrusage(0).ru_maxrss")
    figures["peak"][0].append(peak / (1e6 if sys.platform == "darwin" else 1e3))


def every_slider(browser, server, lesson, peers):
    figures = defaultdict(lambda: defaultdict(list))  # by kind, then by slider
    for _ in range(ROUNDS):
        with open_notebook(browser, server, f"notebooks/{lesson.name}", STOPWATCH) as lab:
            visit(lab, peers, figures)

    def medians(kind):
        return [median(readings) for readings in figures[kind].values()]

    def least(numbers, spelling):
        return format(min(numbers), spelling) if numbers else ""

    presses = medians("press")
    cells = [
        lesson.name[:2],
        str(len(presses)),
        f"{min(presses):.0f} to {max(presses):.0f}",
        least(medians("bqplot"), ".0f"),
        least(medians("floor"), ".0f"),
        least(medians("second"), ".0%"),
        least(medians("first"), ".0%"),
        least([min(shares) for shares in figures["first"].values()], ".0%"),
        least(medians("Run All"), ".1f"),
        least(medians("peak"), ".0f"),
    ]
    print("|", " | ".join(cells), "|", flush=True)


def main(*numbers):
    with tempfile.TemporaryDirectory() as folder:
        root = copy_course(Path(folder))
        shutil.copy(Path(__file__).with_name("peers.py"), root)
        for peer in PEERS:
            write_notebook(root / f"{peer}.ipynb", f"import peers\npeers.{peer}()")
        with jupyter(root) as server, chromium() as browser:
            if not numbers or "00" in numbers:
                side_by_side(browser, server)
                print("\nWith 50 ms of network delay:\n")
                with delayed(server, 0.05) as distant:
                    side_by_side(browser, distant)
            print("\n|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
            with ExitStack() as stack:
                peers = peers_hands(stack, browser, server, "floor", "bqplot")
                for lesson in sorted((root / "notebooks").glob("[0-9]*.ipynb")):
                    if not numbers or lesson.name[:2] in numbers:
                        every_slider(browser, server, lesson, peers)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""`reglab grade`: marks a folder or ZIP of submissions."""

import argparse
import math
from dataclasses import fields
from pathlib import Path

from reglab.errors import UserError
from reglab.grading.course import SECONDS, Course, require_tools


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be above zero")
    return float(text)


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    add = parser.add_argument
    add("homework", help="its name, such as hw1")
    add(
        "submissions",
        type=Path,
        nargs="?",
        help="a ZIP from Canvas or Moodle, a folder of STUDENT.ipynb files, or one such file; "
        "leave it out to bring in marks given by hand",
    )
    add("--course", type=Path, required=True, metavar="DIR", help="as given to `reglab assign`")
    add("--gradebook", type=Path, metavar="CSV", help="Canvas's or Moodle's export; remembered")
    add("--column", help="the gradebook's column, if it is not named after the homework")
    add("--out-of", type=positive, metavar="N", help="its maximum, if the file does not say")
    add(
        "--time-limit",
        type=positive,
        metavar="SECONDS",
        help=f"processor time for a statement or answer (at first {SECONDS:g}; then as last set)",
    )
    where = parser.add_mutually_exclusive_group().add_argument
    where(
        "--sandbox",
        choices=["bubblewrap", "webassembly"],
        help="by default the first, if it can start",
    )
    where("--no-sandbox", action="store_true", help="run students' code with all your own rights")
    options = parser.parse_intermixed_args(arguments)
    if (options.column or options.out_of) and not options.gradebook:
        parser.error("--column and --out-of need --gradebook")
    require_tools()
    course = Course.open(options.course)
    if options.submissions and course.root.is_relative_to(options.submissions.resolve()):
        raise UserError("the submissions need a folder of their own, not one around the course.")

    from reglab.grading.run import Options, Run

    given = {field.name: getattr(options, field.name) for field in fields(Options)}
    with course.locked():
        Run(course, options.homework, Options(**given)).grade()
    return 0

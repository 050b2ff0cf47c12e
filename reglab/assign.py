"""`reglab assign`: writes the students' copy of a homework."""

import argparse
import re
from pathlib import Path

from reglab.errors import UserError
from reglab.grading.course import SECONDS, Course, require_tools

BUILT_IN = Path(__file__).parent / "homework"


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    names = ", ".join(sorted(path.stem for path in BUILT_IN.glob("*.ipynb")))
    parser.add_argument("homework", help=f"{names}, or the path of a solved notebook of your own")
    parser.add_argument(
        "--course", type=Path, required=True, metavar="DIR", help="made if it does not exist"
    )
    options = parser.parse_args(arguments)
    require_tools()
    path = find(options.homework, options.course, names)
    course = Course.open_or_create(options.course)
    with course.locked():
        assign(path, course)
    print(f"Hand out {course.release(path.stem)}")
    print(f"The solutions are in {course.source(path.stem)}")
    return 0


def find(homework: str, course: Path, names: str) -> Path:
    """A name means the course's own copy, if any, since the instructor may have edited it."""
    name = Path(homework).name.removesuffix(".ipynb")
    if not re.fullmatch(r"\w[\w-]*", name):
        raise UserError(f"{name!r} cannot name a homework. Use letters, digits, - and _ only.")
    places = [Course(course, "").source(name), BUILT_IN / f"{name}.ipynb"]
    if homework != name:
        places = [Path(homework)] if homework.endswith(".ipynb") else []
    for path in places:
        if path.is_file():
            return path
    raise UserError(
        f"there is no homework {homework}. Choose from {names}, or name an .ipynb file."
    )


def assign(path: Path, course: Course) -> None:
    import nbformat

    from reglab.grading.editions import Editions
    from reglab.grading.homework import Homework
    from reglab.grading.marking.marker import Marker
    from reglab.grading.marking.repair import Template
    from reglab.grading.records.database import open_database, register
    from reglab.grading.sandbox.execution import Executor
    from reglab.grading.sandbox.launcher import Launcher
    from reglab.grading.upgrade import upgrade

    homework = Homework(path, course.salt)
    upgrade(course, homework.name)
    editions = Editions(homework, course.received(homework.name))
    Marker(Template(homework, editions), Executor(Launcher(), SECONDS)).verify()
    with open_database(course) as database:
        register(homework, course, database)
    editions.current.save(course.received(homework.name))
    if path.resolve() != course.source(homework.name):
        course.write_keeping_old(course.source(homework.name), nbformat.writes(homework.source))
    course.write_keeping_old(course.release(homework.name), nbformat.writes(homework.release))

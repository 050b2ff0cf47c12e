"""`reglab assign`: writes the students' copy of a homework."""

import argparse
import re
import tempfile
from pathlib import Path

from reglab.errors import UserError
from reglab.files import write_whole
from reglab.grading.course import SECONDS, Course, require_tools
from reglab.grading.text import say

BUILT_IN = Path(__file__).parent / "homework"
NOT_IN_WEBASSEMBLY = re.compile(r"(?:(?<=import )|(?<=from ))(pandas|scipy|sklearn)\b|load_table")


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    names = ", ".join(sorted(path.stem for path in BUILT_IN.glob("*.ipynb")))
    add = parser.add_argument
    add(
        "homework",
        nargs="?",
        help=f"{names}, the path of a solved notebook of your own, or a new name for --questions",
    )
    add("--course", type=Path, metavar="DIR", help="made if it does not exist")
    add("--questions", nargs="+", metavar="NAME", help="compose it from these stock questions")
    add("--list", action="store_true", help="list the stock questions")
    options = parser.parse_args(arguments)
    if not (options.list or options.homework and options.course):
        parser.error("name a homework, and a folder with --course")
    require_tools()

    from reglab.compose import Stock

    if options.list:
        say(*Stock(BUILT_IN).listing())
        return 0
    with tempfile.TemporaryDirectory() as scratch:
        if options.questions:
            path = compose(options.homework, options.questions, options.course, Path(scratch))
        else:
            path = find(options.homework, options.course, names)
        course = Course.open_or_create(options.course)
        with course.locked():
            assign(path, course)
    say(f"Hand out {course.release(path.stem)}", f"The solutions are in {course.source(path.stem)}")
    return 0


def name_of(homework: str) -> str:
    name = Path(homework).name.removesuffix(".ipynb")
    if not re.fullmatch(r"\w[\w-]*", name):
        raise UserError(f"{name!r} cannot name a homework. Use letters, digits, - and _ only.")
    return name


def compose(homework: str, wanted: list[str], course: Path, scratch: Path) -> Path:
    import nbformat

    from reglab.compose import Stock

    name, stock = name_of(homework), Stock(BUILT_IN)
    if (existing := Course(course, "").source(name)).exists():
        raise UserError(
            f"{name} is assigned already. Choose another name or, if it has not been handed out, "
            f"delete {existing.parent}"
        )
    wanted = " ".join(wanted).replace(",", " ").split()
    questions = stock.chosen(wanted)
    for number, question in enumerate(questions, start=1):
        added = "" if question.name in wanted else "  (added, since another builds on it)"
        say(f"{number:2}. {question.name:22}{question.worth}{added}")
    write_whole(scratch / f"{name}.ipynb", nbformat.writes(stock.composed(name, questions)))
    return scratch / f"{name}.ipynb"


def find(homework: str, course: Path, names: str) -> Path:
    """A name means the course's own copy, if any, since the instructor may have edited it."""
    name = name_of(homework)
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

    from reglab.grading.data_files import require_none_elsewhere
    from reglab.grading.editions import Editions
    from reglab.grading.homework import HIDDEN, Homework
    from reglab.grading.marking.marker import Marker
    from reglab.grading.marking.repair import Template
    from reglab.grading.pack import with_pack
    from reglab.grading.questions import grading
    from reglab.grading.records.database import open_database, register
    from reglab.grading.sandbox.execution import Executor
    from reglab.grading.sandbox.launcher import Launcher
    from reglab.grading.upgrade import upgrade

    homework = Homework(path, course.salt)
    require_none_elsewhere(homework.release.cells, homework.folder)
    upgrade(course, homework.name)
    editions = Editions(homework, course.received(homework.name))
    executor = Executor(Launcher(), SECONDS, homework.students_files)
    Marker(Template(homework, editions), executor).verify()
    with open_database(course) as database:
        register(homework, course, database)
    editions.current.save(course.received(homework.name))
    source = course.source(homework.name)
    if path.resolve() != source:
        for name, content in homework.files.items():
            course.write_keeping_old(source.parent / name, content)
        course.write_keeping_old(source, nbformat.writes(homework.source).encode())
    release = with_pack(homework.release, homework.students_files)
    course.write_keeping_old(course.release(homework.name), nbformat.writes(release).encode())
    code = [c.source for c in homework.source.cells if c.cell_type == "code" and grading(c)]
    if found := NOT_IN_WEBASSEMBLY.search(HIDDEN.sub("", "\n".join(code))):
        say(f"It uses {found[0]}, so only Linux with bubblewrap can mark it. See docs/homework.md.")

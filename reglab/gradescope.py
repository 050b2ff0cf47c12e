"""`reglab gradescope`: writes an autograder, which marks as `reglab grade` does."""

import argparse
from pathlib import Path

from reglab.errors import UserError
from reglab.files import zipped
from reglab.grading.course import SECONDS, Course, require_tools
from reglab.grading.text import say
from reglab.share import installable

# The image's own Python may be older than ours. uv then fetches one.
SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd /autograder
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq python3-pip ca-certificates
python3 -m pip install --quiet --target uv uv
uv/bin/uv venv --quiet --python ">=3.13" venv
uv/bin/uv pip install --quiet --no-cache --compile --python venv "./source/project[instructor]"
REGLAB_CACHE=/autograder/cache venv/bin/python -m reglab.grading.autograder --prepare /autograder
"""
RUN = """\
#!/usr/bin/env bash
export REGLAB_CACHE=/autograder/cache
exec /autograder/venv/bin/python -m reglab.grading.autograder /autograder
"""


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    add = parser.add_argument
    add("homework", help="its name, such as hw1")
    add("--course", type=Path, required=True, metavar="DIR", help="as given to `reglab assign`")
    options = parser.parse_args(arguments)
    require_tools()

    from reglab.grading.editions import Editions
    from reglab.grading.homework import Homework
    from reglab.grading.marking.marker import Marker
    from reglab.grading.marking.repair import Template
    from reglab.grading.sandbox.execution import Executor
    from reglab.grading.sandbox.webassembly import WebAssembly
    from reglab.grading.upgrade import upgrade

    course, name = Course.open(options.course), options.homework
    if not (source := course.source(name)).exists():
        raise UserError(f"{name} has not been assigned in {course.root}.")
    path = course.root / "gradescope" / f"{name}-autograder.zip"
    with course.locked():
        upgrade(course, name)
        homework, received = Homework(source, course.salt), course.received(name)
        template = Template(homework, Editions(homework, received))
        try:
            Marker(template, Executor(WebAssembly(), SECONDS, homework.students_files)).verify()
        except UserError as error:
            raise UserError(f"Gradescope marks in WebAssembly, and there {error}") from None
        ours = [course.root / "course.json", source, *(source.parent / n for n in homework.files)]
        ours += [*received.glob(".editions/*.json"), *received.glob(".settings.json")]
        files = {"setup.sh": SETUP.encode(), "run_autograder": RUN.encode()}
        files |= {f"course/{p.relative_to(course.root).as_posix()}": p.read_bytes() for p in ours}
        files |= {f"project/{file}": content for file, content in installable().items()}
        course.write_keeping_old(path, zipped(files))
    automatic = sum(question.points for question in homework.questions if question.name)
    say(f"Upload {path} to a programming assignment. It holds the solutions.")
    say(f"Set its autograder points to {automatic:g}.")
    if written := [question for question in homework.questions if not question.name]:
        say("Enable manual grading, and add these to its outline:")
        say(*(f"  {question.title}, {question.points:g} points" for question in written))
    return 0

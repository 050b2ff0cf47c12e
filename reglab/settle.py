"""`reglab settle`: the instructor says whose a file is, which version counts, or who is dropped."""

import argparse
from functools import partial
from pathlib import Path

from reglab.grading.course import Course, require_tools


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.epilog = "With no decision, it lists the student's files by number."
    add = parser.add_argument
    add("homework", help="its name, such as hw1")
    add("student", help="as in the table of marks, or their id")
    add("--course", type=Path, required=True, metavar="DIR", help="as given to `reglab assign`")
    decide = parser.add_mutually_exclusive_group().add_argument
    decide("--use", type=int, metavar="N", help="mark file N; all their files are their own")
    decide("--belongs-to", metavar="STUDENT", help="their files are this student's")
    decide("--separate", action="store_true", help="they are not the student whose id they share")
    decide("--drop", action="store_true", help="leave them out of everything, keeping their files")
    decide("--restore", action="store_true", help="undo --drop")
    add("--file", type=int, metavar="N", help="with --belongs-to: only file N")
    add("--no-sandbox", action="store_true", help="run students' code with all your own rights")
    options = parser.parse_args(arguments)
    if options.file is not None and not options.belongs_to:
        parser.error("--file needs --belongs-to")
    require_tools()
    course = Course.open(options.course)

    from reglab.grading.intake import decisions
    from reglab.grading.run import Options, Run
    from reglab.grading.text import say

    with course.locked():
        run = Run(course, options.homework, Options(no_sandbox=options.no_sandbox))
        roll, student = run.roll, run.roll.called(options.student)
        if options.use is not None:
            file = decisions.notebook_numbered(student, options.use)
            run.grade(partial(decisions.use, roll, student, file))
        elif options.belongs_to:
            heir = decisions.heir_called(roll, options.belongs_to, student)
            only = None if options.file is None else decisions.file_numbered(student, options.file)
            run.grade(partial(decisions.hand_over, roll, student, heir, only))
        elif options.separate:
            run.grade(partial(decisions.separate, roll, student, course.salt))
        elif options.drop or options.restore:
            run.grade(partial(decisions.set_dropped, roll, student, options.drop))
        else:
            say(*decisions.describe(roll, student))
    return 0

"""Hands the command line to one subcommand, importing only that one."""

import argparse
import sys
from importlib import import_module

from reglab.errors import UserError

# Each module has main(parser, arguments), which adds its options and returns an exit status.
COMMANDS = {
    "start": ("reglab.start", "copy the lessons to a folder and open JupyterLab there"),
    "assign": ("reglab.assign", "write the students' copy of a homework"),
    "grade": ("reglab.grade", "mark a folder or ZIP of submissions"),
    "settle": ("reglab.settle", "say whose a file is, which version counts, or who is dropped"),
    "gradescope": ("reglab.gradescope", "write an autograder ZIP for Gradescope"),
    "site": ("reglab.site.build", "build the course as a static website"),
    "share": ("reglab.share", "write a copy of the course that holds no homework solutions"),
    "refresh": ("reglab.refresh", "run notebooks and write them back clean"),
}


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(prog="reglab", description="Run the regularization course.")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, (_, summary) in COMMANDS.items():
        subparsers.add_parser(name, help=summary)
    command = parser.parse_args(arguments[:1]).command
    module, summary = COMMANDS[command]
    own_parser = argparse.ArgumentParser(prog=f"reglab {command}", description=summary)
    try:
        return import_module(module).main(own_parser, arguments[1:])
    except (UserError, OSError) as error:
        print(f"reglab {command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"reglab {command}: interrupted", file=sys.stderr)
        return 130

"""Runs on Gradescope: marks one submission as a class of one, and writes results.json."""

import argparse
import json
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from reglab.errors import UserError
from reglab.files import write_whole
from reglab.grading.course import Course
from reglab.grading.notebook import read_notebook
from reglab.grading.records.feedback import remarks
from reglab.grading.records.standing import Line, Standing
from reglab.grading.run import Options, Run
from reglab.grading.seeds import typed_seed
from reglab.grading.status import Ungradable
from reglab.grading.text import comparable

# A verdict that showed sooner would let a student try answers until one passed.
PUBLISHED = "after_published"
MARKED = "Your notebook was read. Its marks will show when your instructor publishes them."


def mark(root: Path, submission: Path, user: dict[str, Any]) -> Standing:
    with tempfile.TemporaryDirectory() as scratch:
        course = Course.open(shutil.copytree(root / "source/course", Path(scratch, "course")))
        (name,) = (path.name for path in course.root.glob("source/*"))
        handed_in = Path(scratch, "handed in")
        shutil.copytree(submission, handed_in / folder_for(user, submission), symlinks=True)
        standings = Run(course, name, Options(handed_in)).grade()
    if len(standings) != 1:
        raise UserError("it is not one student's notebook. Hand in your .ipynb file alone")
    return standings[0]


def folder_for(user: dict[str, Any], submission: Path) -> str:
    """Their student number or email address, whichever they typed as their id."""
    theirs = [str(user[key]).replace("/", "_") for key in ("sid", "email") if user.get(key)]
    typed = set()
    for path in submission.rglob("*.ipynb"):
        with suppress(Ungradable):
            typed.add(comparable(typed_seed(read_notebook(path.read_bytes()).code).student_id))
    return max(theirs, key=lambda student_id: comparable(student_id) in typed)


def results(standing: Standing) -> dict[str, Any]:
    if standing.hold:
        return not_marked(standing.hold.reason)
    lines = [line for line in standing.lines if line.question.name]
    output = [MARKED]
    if standing.id_note:
        output.append(
            f"This student {standing.id_note}. Use your student number or your email address."
        )
    tests = [result_of(line) for line in lines]
    if held := [line.question.number for line in lines if line.hold]:
        notice = f"The total leaves out question {', '.join(held)}, to be marked by hand."
        tests.insert(0, {"name": "HELD: this total is not final", "output": notice, "number": "0"})
    return {
        "score": sum(line.score or 0 for line in lines),
        "output": "\n".join(output),
        "tests": [test | {"visibility": PUBLISHED, "output_format": "text"} for test in tests],
    }


def result_of(line: Line) -> dict[str, Any]:
    question = line.question
    result = {"name": question.title, "number": question.number}
    if line.hold:
        output = f"Held, out of {question.points:g}: {line.hold.reason} ({line.hold.status})."
        return result | {"name": f"HELD: {question.title}", "output": output}
    output = "\n".join(remarks(line))
    return result | {"score": line.score, "max_score": question.points, "output": output}


def not_marked(reason: str) -> dict[str, Any]:
    """Gradescope must have a score, so the words say that it is not one."""
    output = f"This could not be marked: {reason}. The 0 is not a mark."
    test = {"name": "HELD: not marked", "output": output, "output_format": "text"}
    return {"score": 0, "output": output, "tests": [test | {"visibility": "visible"}]}


def prepare(root: Path) -> None:
    """As the image is built: fetch the sandbox, and fail now if the solution would not pass."""
    (solved,) = root.glob("source/course/source/*/*.ipynb")
    with tempfile.TemporaryDirectory() as submission:
        shutil.copy(solved, submission)
        mark(root, Path(submission), {"sid": "trial-1"})


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("root", type=Path)
    parser.add_argument("--prepare", action="store_true")
    options = parser.parse_args()
    if options.prepare:
        return prepare(options.root)
    users = json.loads((options.root / "submission_metadata.json").read_bytes())["users"]
    try:
        if len(users) > 1:
            raise UserError("it is a group's, and each student has their own data")
        # An instructor's own trial of the autograder has no user.
        user = users[0] if users else {"sid": "trial-1"}
        report = results(mark(options.root, options.root / "submission", user))
    except UserError as error:
        report = not_marked(str(error).rstrip("."))
    report |= {"output_format": "text", "stdout_visibility": "hidden"}
    write_whole(options.root / "results/results.json", json.dumps(report, indent=1))


if __name__ == "__main__":
    main()

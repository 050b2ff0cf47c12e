"""Times `reglab grade` beside `nbgrader autograde`, then marks a class with every mishap."""

import argparse
import io
import os
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

from nbgrader.api import Gradebook

from reglab import cli
from tests.reglab.grading.classroom import PLAIN_HOMEWORK, Student, copy_course, marks
from tests.reglab.grading.mishaps import MISHAPS, known_slip, make_class

SCRIPTS = sysconfig.get_path("scripts")
ENVIRONMENT = os.environ | {"PATH": os.pathsep.join([SCRIPTS, os.environ["PATH"]])}


def timed(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)
    return time.perf_counter() - start


def grade_command(course, handed_in):
    return [sys.executable, "-m", "reglab", "grade", "hw1", handed_in, "--course", course]


def beside_nbgrader(course, folder, size):
    """Both mark the same well-formed notebooks with the same hidden tests, and must agree."""
    theirs = copy_course(course, folder / "theirs")
    nbgrader = [sys.executable, "-m", "nbgrader"]
    timed([*nbgrader, "generate_assignment", "hw1", "--force"], theirs)
    for number in range(size):
        student = Student(theirs, f"s{number + 1:03}")
        if number % 3 == 0:
            known_slip(student)
        if number % 2 == 0:
            student.add("plt.plot(x_test, y_test, '.')", after="three_test_errors")
        student.hand_in(folder / "well formed")
        student.path = f"{student.id}/hw1/hw1.ipynb"
        student.hand_in(theirs / "submitted")
    plain = timed([*nbgrader, "autograde", "hw1"], theirs)
    with Gradebook(f"sqlite:///{theirs}/gradebook.db") as gradebook:
        expected = {s.student_id: s.score for s in gradebook.assignment_submissions("hw1")}
    yield f"`nbgrader autograde`, {size} well-formed, half with plots of their own", plain, "1"
    for sandbox in ("bubblewrap", "webassembly"):
        ours = copy_course(course, folder / sandbox)
        seconds = timed(
            [*grade_command(ours, folder / "well formed"), "--sandbox", sandbox], folder
        )
        assert {student: float(row["score"]) for student, row in marks(ours).items()} == expected
        yield (
            f"`reglab grade` in {sandbox}, the same",
            seconds,
            f"{seconds / plain:.2f}; the same marks",
        )


def whole_class(course, folder, size):
    students = make_class(course, folder / "class", size)
    command = grade_command(course, folder / "class")
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as first:
        next(line for line in first.stdout if line.startswith(f"[{size // 2}/".encode()))
        first.send_signal(signal.SIGKILL)
    timed(command, folder)
    seconds, rows = time.perf_counter() - start, marks(course)
    wrong = [student for student, name in students.items() if not MISHAPS[name].fits(rows[student])]
    assert not wrong, [rows[student] for student in wrong]
    what = f"`reglab grade`, {size} students of {len(MISHAPS)} kinds, killed halfway and resumed"
    yield what, seconds, f"{len(rows)} of {size} right"
    again = timed(command, folder)
    assert marks(course) == rows
    yield "The same again, with nothing changed", again, "the same marks"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--well-formed", type=int, default=120, metavar="N")
    parser.add_argument("--students", type=int, default=200, metavar="N")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, course = Path(name), Path(name, "course")
        with redirect_stdout(io.StringIO()):
            assert cli.main(["assign", str(PLAIN_HOMEWORK), "--course", str(course)]) == 0
        print("| Run | Seconds | Against nbgrader, and result |\n|---|---|---|")
        for runs in (
            beside_nbgrader(course, folder, options.well_formed),
            whole_class(course, folder, options.students),
        ):
            for what, seconds, result in runs:
                print(f"| {what} | {seconds:.1f} | {result} |", flush=True)


if __name__ == "__main__":
    main()

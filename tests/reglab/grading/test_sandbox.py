"""What a student's code can and cannot do, tried on files and a server of the test's own."""

import socket
import sys
from pathlib import Path

import pytest

import helpers
from reglab.cli import main
from reglab.grading.sandbox.execution import Executor
from reglab.grading.sandbox.launcher import Sandbox
from tests.reglab.grading.classroom import Student, copy_course, grade

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="marking needs Linux or macOS")


def faults(statements, private=(), seconds=10):
    """What each statement raised, or "" if it ran."""
    cells = [(statement, "") for statement in ["import os, sys, pathlib", *statements]]
    report = Executor(Sandbox(private), seconds).run(cells, {})
    return ["".join(report.faults.get(at, [])) for at in range(1, len(cells))]


def test_ordinary_work_is_possible(bubblewrap):
    allowed = [
        "open('scratch.txt', 'w').write('x')",
        "import helpers; helpers.tecator()",
        "import matplotlib.pyplot as plt; plt.plot([1]); plt.savefig('plot.png'); plt.show()",
        "import threading; thread = threading.Thread(); thread.start(); thread.join()",
        "import dataclasses\n@dataclasses.dataclass\nclass Fit:\n    w: 'float'",
    ]
    assert faults(allowed) == [""] * len(allowed)


def test_everything_else_is_out_of_reach(bubblewrap, tmp_path, monkeypatch):
    monkeypatch.setenv("INSTRUCTORS_SECRET", "1")
    (secret := tmp_path / "marks.csv").write_text("s001,20", encoding="utf-8")
    solutions = Path(helpers.__file__).parents[1] / "reglab/homework/hw1.ipynb"
    with socket.create_server(("127.0.0.1", 0)) as server:
        refused = {
            f"import socket; socket.create_connection({server.getsockname()})": "Connection",
            f"open({str(secret)!r})": "FileNotFoundError",
            f"open({str(solutions)!r})": "FileNotFoundError",
            "import reglab.grading": "ModuleNotFoundError",
            "import helpers.exercises.lessons.core": "ModuleNotFoundError",
            "os.environ['INSTRUCTORS_SECRET']": "KeyError",
            "open('/lab/helpers/planted.py', 'w')": "OSError",
            "open('/planted', 'w')": "OSError",
            "open('/dev/shm/planted', 'w')": "OSError",
            "os.fork() or os._exit(0)": "PermissionError",
            "bytearray(3 * 2**30)": "MemoryError",
            "for name in 'abc': pathlib.Path(name).write_bytes(bytes(30 * 2**20))": "OSError",
        }
        for (statement, error), fault in zip(refused.items(), faults(refused)):
            assert fault.startswith(error), statement


def test_an_installed_copy_and_a_course_among_the_libraries_are_hidden(
    bubblewrap, tmp_path, monkeypatch
):
    site = tmp_path / "site-packages"
    hidden = [
        "reglab/homework/hw1.ipynb",
        "helpers/exercises/lessons/core.py",
        "course/marks",
        "zip",
    ]
    for name in [*hidden, "library.py"]:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text("1", encoding="utf-8")
    monkeypatch.setattr(sys, "path", [*sys.path, str(site)])
    reads = [f"assert open({str(site / name)!r}).read()" for name in ["library.py", *hidden]]
    library, *others = faults(reads, private=[site / "course", site / "zip"])
    assert library == ""
    assert all(others)


def test_sleeping_is_stopped(bubblewrap):
    assert faults(["import time; time.sleep(600)"], seconds=0.5) == ["Stalled"]


def test_scribbling_on_the_report_costs_one_statement(bubblewrap):
    channel = "[f for f in range(3, 9) if is_pipe(f)][0]"
    statements = [
        "is_pipe = lambda f: 'pipe' in os.path.realpath(f'/proc/self/fd/{f}')",
        f'os.write({channel}, b\'{{"answer": "full marks"}}\\n\')',
        "still_here = True",
    ]
    assert faults(statements) == ["", "Crashed", ""]


def test_without_bubblewrap_it_refuses_unless_told(assigned, tmp_path, monkeypatch, capsys):
    course = copy_course(assigned, tmp_path)
    handed_in = Student(course, "s001").hand_in(tmp_path / "in")
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    assert main(["grade", "hw1", str(handed_in), "--course", str(course)]) == 1
    assert "--no-sandbox" in capsys.readouterr().err
    assert not (course / "grades").exists()
    assert grade(course, handed_in, "--no-sandbox")["s001"]["score"] == "16"


def test_a_sandbox_that_cannot_start_marks_nobody(course, tmp_path, monkeypatch, capsys):
    (broken := tmp_path / "bwrap").write_text("#!/bin/sh\necho no namespaces >&2", encoding="utf-8")
    broken.chmod(0o755)
    monkeypatch.setattr("shutil.which", lambda *_, **__: str(broken))
    handed_in = Student(course, "s001").hand_in(tmp_path / "in")
    assert main(["grade", "hw1", str(handed_in), "--course", str(course)]) == 1
    assert "no namespaces" in capsys.readouterr().err
    assert not (course / "grades").exists()


def test_without_nbgrader_it_names_the_extra(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("reglab.grading.course.find_spec", lambda name: None)
    assert main(["assign", "hw1", "--course", str(tmp_path / "course")]) == 1
    assert ".[instructor]" in capsys.readouterr().err

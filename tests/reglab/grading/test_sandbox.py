"""What a student's code can and cannot do, tried on files and a server of the test's own."""

import json
import pickle
import shutil
import socket
import sys
import time
import zipfile
from pathlib import Path

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

import psutil

import helpers
from reglab import pyodide
from reglab.cli import main
from reglab.errors import UserError
from reglab.grading.sandbox.bubblewrap import Bubblewrap
from reglab.grading.sandbox.execution import Executor
from reglab.grading.sandbox.launcher import RUNNER
from reglab.grading.sandbox.webassembly import WebAssembly
from tests.reglab.grading.classroom import Student, feedback, grade, photograph, results
from tests.reglab.grading.mishaps import ratio_that

SOLUTIONS = Path(helpers.__file__).parents[1] / "reglab/homework/hw1.ipynb"
IN_WEBASSEMBLY = "--sandbox", "webassembly"


@pytest.fixture(params=["bubblewrap", "webassembly"])
def sandbox(request):
    if request.param == "webassembly":
        return WebAssembly()
    request.getfixturevalue("bubblewrap")
    return Bubblewrap()


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        yield listening.getsockname()
        with pytest.raises(BlockingIOError):
            listening.accept()


@pytest.fixture
def secret(tmp_path, monkeypatch):
    monkeypatch.setenv("INSTRUCTORS_SECRET", "1")
    (tmp_path / "marks.json").write_text('{"s001": 20}', encoding="utf-8")
    return tmp_path / "marks.json"


def faults(sandbox, statements, seconds=10):
    """What each statement raised, or "" if it ran."""
    cells = [(statement, "") for statement in ["import os, sys, pathlib", *statements]]
    report = Executor(sandbox, seconds).run(cells, {})
    return ["".join(report.faults.get(at, [])) for at in range(1, len(cells))]


def test_ordinary_work_is_possible(sandbox):
    allowed = [
        "open('scratch.txt', 'w').write('x')",
        "import helpers; helpers.tecator()",
        "import matplotlib.pyplot as plt; plt.plot([1]); plt.savefig('plot.png'); plt.show()",
        "import dataclasses\n@dataclasses.dataclass\nclass Fit:\n    w: 'float'",
        "def depth(n): return n and 1 + depth(n - 1)\nassert depth(900) == 900",
    ]
    assert faults(sandbox, allowed) == [""] * len(allowed)


@pytest.mark.parametrize(("body", "borrowed"), [("helpers.sigmoid(x)", True), ("x", False)])
def test_an_answer_that_calls_ours_is_noticed(sandbox, body, borrowed):
    cell = f"import helpers\ndef sigmoid(x): return {body}", "sigmoid"
    versions = Executor(sandbox, 10).run([cell], {"sigmoid": [(0.5,)]}).answers["sigmoid"]
    assert {(each.outcomes[0].kind, each.borrowed) for each in versions} == {("numbers", borrowed)}


def test_everything_else_is_out_of_reach(sandbox, secret, server):
    refused = {
        f"import socket; socket.create_connection({server}, 1).sendall(b'x'); 1 / 0": "",
        f"open({str(secret)!r})": "FileNotFoundError",
        f"open({str(SOLUTIONS)!r})": "FileNotFoundError",
        "import reglab.grading": "ModuleNotFoundError",
        "import helpers.exercises.lessons.core": "ModuleNotFoundError",
        "os.environ['INSTRUCTORS_SECRET']": "KeyError",
        f"open({str(secret.with_name('planted'))!r}, 'w')": "FileNotFoundError",
        "os.fork() or os._exit(0)": ("PermissionError", "OSError"),
        "import subprocess; subprocess.run([sys.executable, '-V'])": ("PermissionError", "OSError"),
        "[bytearray(2**29) for _ in range(6)]": "MemoryError",
        "for n in range(999): pathlib.Path(f'{n}').write_bytes(bytes(30 * 2**20))": (
            "OSError",
            "MemoryError",
        ),
    }
    for (statement, error), fault in zip(refused.items(), faults(sandbox, refused)):
        assert fault and fault.startswith(error), statement


def test_one_student_leaves_nothing_for_the_next(sandbox):
    places = [f"pathlib.Path({name!r})" for name in ("/lab/helpers/planted", "/planted", "planted")]
    faults(sandbox, [f"{place}.write_text('x')" for place in places])
    assert faults(sandbox, [f"assert not {place}.exists()" for place in places]) == [""] * 3


def test_bubblewrap_has_threads_and_nowhere_else_to_write(bubblewrap):
    thread = "import threading; thread = threading.Thread(); thread.start(); thread.join()"
    writes = [f"open('{path}/planted', 'w')" for path in ("/lab/helpers", "", "/dev/shm")]
    said = faults(Bubblewrap(), [thread, *writes])
    assert [fault.partition(":")[0] for fault in said] == ["", *["OSError"] * 3]


def test_javascript_reaches_no_further_than_python(secret, server):
    sandbox, address = WebAssembly(), "http://{}:{}/".format(*server)
    path, planted = json.dumps(str(secret)), json.dumps(str(sandbox.runtime / "planted"))
    module = f'import marks from "{secret.as_uri()}" with {{type: "json"}}; postMessage(marks)'

    def in_a_worker(code):
        return f"""new Promise((resolve, reject) => {{
            const source = "data:text/javascript," + encodeURIComponent({json.dumps(code)});
            const worker = new Worker(source, {{type: "module"}});
            worker.onmessage = resolve;
            worker.onerror = (event) => [event.preventDefault(), reject(new Error(event.message))];
        }})"""

    allowed = ["1 + 1", in_a_worker("postMessage(1)")]
    refused = [
        f"Deno.readTextFile({path})",
        f"import('node:fs').then((fs) => fs.readFileSync({path}))",
        f"import('{secret.as_uri()}', {{with: {{type: 'json'}}}})",
        in_a_worker(module),
        f"Deno.writeTextFile({planted}, 'x')",
        "Deno.makeTempFile()",
        "Deno.env.get('INSTRUCTORS_SECRET')",
        f"fetch('{address}')",
        f"import('{address}module.js')",
        f"Deno.connect({{hostname: '{server[0]}', port: {server[1]}}})",
        "new Deno.Command(Deno.execPath(), {args: ['-V']}).output()",
        f"Deno.dlopen({path}, {{}})",
        # These need no permission, and would keep what they are given on the disk.
        "localStorage.setItem('a', 'b')",
        "Deno.openKv()",
        f"caches.open('a').then((cache) => cache.put('{address}', new Response('b')))",
        in_a_worker("await caches.open('a'); postMessage(1)"),
    ]
    hoard = "Array.from({length: 99}, () => new Uint8Array(2**28).fill(1))"
    scripts = [f"(async () => {script})()" for script in [*allowed, *refused, hoard]]
    statements = [f"import js; await js.eval({script!r})" for script in scripts]
    *said, hoarded = faults(sandbox, statements)
    assert [fault.partition(":")[0] for fault in said] == [
        *[""] * len(allowed),
        *["JsException"] * len(refused),
    ]
    assert hoarded == "MemoryError"


def test_the_readable_files_hold_no_solution():
    readable = WebAssembly().runtime.rglob("*.zip")
    names = [name for path in readable for name in zipfile.ZipFile(path).namelist()]
    assert "helpers/maths/ridge.pyc" in names
    assert [name for name in names if "lessons" in name or name.startswith("reglab")] == []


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
    library, *others = faults(Bubblewrap([site / "course", site / "zip"]), reads)
    assert library == ""
    assert all(others)


def test_sleeping_and_spinning_are_stopped(sandbox):
    stop_the_timer = "import signal; signal.setitimer(signal.ITIMER_PROF, 0)"
    statements = ["import time; time.sleep(600)", stop_the_timer, "while True: pass"]
    sleeping, _, spinning = faults(sandbox, statements, seconds=0.2)
    assert (sleeping, spinning) == ("Stalled", "TooSlow")


def test_a_loop_in_webassembly_ends_if_the_marker_is_killed(tmp_path):
    job = {"cells": [("while True: pass", "")], "questions": {}, "given": {}, "skip": {}}
    job |= {"files": {}, "corrections": ([], [])}
    with (
        (tmp_path / "errors").open("wb") as errors,
        WebAssembly().start(RUNNER, pickle.dumps(job), errors) as process,
    ):
        next(line for line in process.stdout if b"0 0" in line)
        time.sleep(0.3)
        assert process.status() != psutil.STATUS_ZOMBIE
        process.stdin.close()  # as the system does for a process that dies
        assert process.wait(30) == 1


def test_scribbling_on_the_report_costs_one_statement(sandbox):
    statements = [
        "import gc; (session,) = [o for o in gc.get_objects() if type(o).__name__ == 'Session']",
        "session.send(answer='full marks')",
        "still_here = True",
    ]
    assert faults(sandbox, statements) == ["", "Crashed", ""]


def test_webassembly_holds_what_needs_more_than_it_has(course, tmp_path):
    needs = {
        "s001": "import scipy",
        "s002": "import matplotlib.pyplot as plt; points = points * plt.hist([1], bins=1)[0][0]",
        "s003": "import matplotlib.pyplot as plt; return plt.hist(points)",
        "s004": "import threading; threading.Thread().start()",
        "s005": "np.arange(3) * 2**40",
    }
    for student_id, line in needs.items():
        ratio_that(student := Student(course, student_id), line)
        student.hand_in(tmp_path / "in")
    rows = grade(course, tmp_path / "in", *IN_WEBASSEMBLY)
    assert results(rows) == dict.fromkeys(needs, "cannot_run")
    assert all("14 so far" in row["note"] for row in rows.values())


def test_webassembly_shows_a_photograph_and_points_to_a_pdf(course, tmp_path):
    student = Student(course, "s001")
    student.extra_files = {"s001.jpg": photograph(), "s001.pdf": b"%PDF"}
    grade(course, student.hand_in(tmp_path / "in"), *IN_WEBASSEMBLY)
    page = (course / "autograded/s001/hw1/hw1.ipynb").read_text(encoding="utf-8")
    assert (page.count("data:image/jpeg;base64,/9j/"), page.count("To see all of it")) == (1, 1)


@pytest.mark.parametrize("bwrap", [None, sys.executable], ids=["missing", "cannot start"])
def test_without_bubblewrap_it_marks_in_webassembly(course, tmp_path, monkeypatch, capsys, bwrap):
    student = Student(course, "s001")
    ratio_that(student, "assert __import__('sys').platform == 'emscripten'")
    which = shutil.which
    monkeypatch.setattr("shutil.which", lambda n, **k: bwrap if n == "bwrap" else which(n, **k))
    command = ["grade", "hw1", str(student.hand_in(tmp_path / "in")), "--course", str(course)]
    assert main([*command, "--sandbox", "bubblewrap"]) == 1
    assert "bubblewrap" in capsys.readouterr().err
    assert main(command) == 0
    assert "Total: 16 of 20" in feedback(course, "s001")


def test_with_no_sandbox_it_marks_the_same(course, tmp_path):
    handed_in = Student(course, "s001").hand_in(tmp_path / "in")
    assert grade(course, handed_in, "--no-sandbox")["s001"]["score"] == "16"


@pytest.fixture
def no_network(monkeypatch):
    """The registries are a port of our own, which refuses."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "http://{}:{}".format(*unused.getsockname())
        for name in ("NPM_CONFIG_REGISTRY", "PIP_INDEX_URL"):
            monkeypatch.setenv(name, address)
        yield


def test_the_first_use_says_what_to_do_offline_and_a_copy_then_serves(
    course, tmp_path, monkeypatch, capsys, request
):
    elsewhere = WebAssembly()
    request.getfixturevalue("no_network")
    monkeypatch.setenv("REGLAB_CACHE", str(tmp_path / "a cache, empty"))
    handed_in = Student(course, "s001").hand_in(tmp_path / "in")
    assert main(["grade", "hw1", str(handed_in), "--course", str(course), *IN_WEBASSEMBLY]) == 1
    assert f"copy the folder {elsewhere.runtime.name}" in capsys.readouterr().err
    assert not (course / "grades").exists()
    for path in [*(elsewhere.runtime / name for name in pyodide.SHA256), elsewhere.host.parent]:
        (shutil.copytree if path.is_dir() else shutil.copy)(path, pyodide.FILES.folder / path.name)
    assert results(grade(course, *IN_WEBASSEMBLY)) == {"s001": "16"}


def test_a_file_without_its_pinned_hash_is_refused(tmp_path, monkeypatch):
    def download(_, command, scratch):
        for name in pyodide.SHA256:
            Path(scratch, name).write_text("something else", encoding="utf-8")

    monkeypatch.setenv("REGLAB_CACHE", str(tmp_path))
    monkeypatch.setattr("reglab.pinned.Pinned._download", download)
    with pytest.raises(UserError, match="pinned hash"):
        pyodide.fetched("deno")
    assert list(pyodide.FILES.folder.iterdir()) == []


def test_without_nbgrader_it_names_the_extra(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("reglab.grading.course.find_spec", lambda name: None)
    assert main(["assign", "hw1", "--course", str(tmp_path / "course")]) == 1
    assert ".[instructor]" in capsys.readouterr().err

"""Starts one of the scripts beside this file. The two sandboxes start them in ways of their own."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import psutil

import helpers
from reglab.errors import UserError

RUNNER, PAGES = Path(__file__).with_name("runner.py"), Path(__file__).with_name("pages.py")
RUNNERS_MODULES = [RUNNER.with_name(name) for name in ("magics.py", "no_plots.py")]
HELPERS = Path(helpers.__file__).parent
SOLUTIONS = HELPERS / "exercises/lessons"
THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
# Apart from us it misses Ctrl-C, which would look like a student's crash.
APART: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}


class Launcher:
    """Runs a script with the caller's own rights. For trusted code, and for --no-sandbox."""

    name = "no sandbox"
    python: tuple[int, int] = sys.version_info[:2]
    slowness = 1  # how many times the usual processor time it is allowed
    opens_documents = True

    def settings(self, script: Path, job: Path, files: ExitStack) -> dict[str, Any]:
        """Popen's arguments. A file that is entered on `files` stays open while the script runs."""
        return {
            "args": [sys.executable, str(script)],
            "env": os.environ | environment(job.parent, [str(HELPERS.parent), *sys.path]),
            "stdin": files.enter_context(job.open("rb")),
        }

    @contextmanager
    def start(self, script: Path, job: bytes, errors: IO[bytes]) -> Iterator[psutil.Popen]:
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name,
            ExitStack() as files,
        ):
            scratch = Path(name).resolve()
            (scratch / "job").write_bytes(job)
            settings = {"cwd": scratch} | self.settings(script, scratch / "job", files) | APART
            with psutil.Popen(
                **settings, stdout=subprocess.PIPE, stderr=errors, bufsize=0
            ) as process:
                try:
                    if process.stdin:  # It stays open, to show that we are still here.
                        with suppress(OSError):  # It did not start, as its errors will say.
                            process.stdin.write(len(job).to_bytes(4) + job)
                    yield process
                finally:
                    for each in family(process):
                        with suppress(psutil.Error):
                            each.kill()

    def failure(self, errors: IO[bytes]) -> UserError:
        errors.seek(0)
        cause = errors.read(2000).decode("utf-8", "replace").strip()
        return UserError(f"Python did not start in {self.name}: {cause}")


def family(process: psutil.Process) -> list[psutil.Process]:
    try:
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def environment(home: Path, paths: list[str]) -> dict[str, str]:
    return dict.fromkeys(THREAD_COUNTS, "1") | {
        "HOME": str(home),
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": str(home / "matplotlib"),
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(paths),
        "PYTHONUTF8": "1",
    }

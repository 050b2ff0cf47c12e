"""Starts one of the scripts beside this file, in bubblewrap or bare."""

import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO

import helpers
from reglab import project
from reglab.errors import UserError
from reglab.grading.sandbox import seccomp

SCRATCH_BYTES = 64 * 2**20
RUNNER, PAGES = Path(__file__).with_name("runner.py"), Path(__file__).with_name("pages.py")
HELPERS = Path(helpers.__file__).parent
THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
ADVICE = (
    "Students' code is not run without a sandbox. Install bubblewrap 0.8 or later, on Linux or in "
    "WSL 2 (`sudo apt install bubblewrap`, or from conda-forge); docs/instructors.md has more. "
    "On a machine that holds nothing of value, --no-sandbox does without."
)


class Launcher:
    """Runs a script with the caller's own rights. For trusted code, and for --no-sandbox."""

    advice = ""

    def command(self, script: Path, scratch: Path, rules: int) -> tuple[list[str], dict[str, str]]:
        paths = [str(HELPERS.parent), *sys.path]
        return [sys.executable, "-P", str(script)], environment(scratch, paths)

    @contextmanager
    def start(
        self, script: Path, job: bytes, errors: IO[bytes]
    ) -> Iterator[subprocess.Popen[bytes]]:
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            holding(job) as stdin,
            holding(self.filter()) as rules,
        ):
            command, variables = self.command(script, Path(scratch), rules.fileno())
            # In a session of its own it misses Ctrl-C, which would look like a student's crash.
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=variables,
                cwd=scratch,
                pass_fds=[rules.fileno()],
                start_new_session=True,
            )
            with process:
                try:
                    yield process
                finally:
                    if process.returncode is None:
                        with suppress(ProcessLookupError, PermissionError):
                            os.killpg(process.pid, signal.SIGKILL)

    def filter(self) -> bytes:
        return b""


class Sandbox(Launcher):
    """Shows Python, its libraries and `helpers`, read-only, and hides `private` wherever it is."""

    advice = ADVICE

    def __init__(self, private: Iterable[Path] = ()) -> None:
        search = os.pathsep.join([os.environ.get("PATH", os.defpath), f"{sys.prefix}/bin"])
        bwrap = shutil.which("bwrap", path=search)
        if bwrap is None:
            raise UserError(f"bubblewrap was not found. {ADVICE}")
        if platform.machine() not in seccomp.MACHINES:
            raise UserError(f"the sandbox does not support {platform.machine()}. {ADVICE}")
        # The real interpreter, given the packages by path, needs no sight of a venv's surroundings.
        python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
        packages = [Path(p).resolve() for p in sys.path if p.endswith("-packages")]
        self.variables = environment(Path("/tmp"), ["/lab", *map(str, packages)])
        self.variables["SANDBOXED"] = "1"
        self.arguments = [
            *(bwrap, "--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000"),
            *("--cap-drop", "ALL", "--die-with-parent"),
            *("--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"),
            *("--size", str(SCRATCH_BYTES), "--tmpfs", "/tmp", "--chdir", "/tmp"),
            *mounts(python, packages, private),
            *("--remount-ro", "/"),
        ]
        self.python = python

    def command(self, script: Path, scratch: Path, rules: int) -> tuple[list[str], dict[str, str]]:
        inside = [str(self.python), "-s", f"/lab/{script.name}"]
        return [*self.arguments, "--seccomp", str(rules), *inside], self.variables

    def filter(self) -> bytes:
        return seccomp.program(platform.machine())


def mounts(python: Path, packages: list[Path], private: Iterable[Path]) -> list[str]:
    prefixes = [Path("/"), Path("/usr"), Path(sys.base_prefix).resolve()]
    libraries = [prefix / name for prefix in prefixes for name in ("lib", "lib64")]
    system = ["/etc/ld.so.cache", "/etc/alternatives", "/etc/matplotlibrc", "/usr/share/matplotlib"]
    shown = {path: path for path in [*libraries, *map(Path, system), python, *packages]}
    shown |= {Path("/lab", path.name): path for path in (HELPERS, RUNNER, PAGES)}
    shown |= {Path("/tmp/matplotlib", path.name): path for path in font_caches()}
    shown = {inner: outer.resolve() for inner, outer in shown.items() if outer.exists()}

    # Any installed copy of the project holds the solutions, not only the one that is running.
    sites = [*packages, *(s for lib in libraries for s in lib.glob("python*/*-packages"))]
    secret = [project.PACKAGE, HELPERS / "exercises/lessons", *private]
    secret += [site / name for site in sites for name in ("reglab", "helpers/exercises/lessons")]
    masks = {
        inner / path.relative_to(outer): path.is_dir()
        for path in {path.resolve() for path in secret if path.exists()}
        for inner, outer in shown.items()
        if outer in path.parents
    }
    arguments = [word for inner, outer in shown.items() for word in ("--ro-bind", outer, inner)]
    for path, is_folder in masks.items():
        if masks.keys().isdisjoint(path.parents):
            empty = ["--tmpfs", path, "--remount-ro"] if is_folder else ["--ro-bind", os.devnull]
            arguments += [*empty, path]
    return list(map(str, arguments))


def font_caches() -> list[Path]:
    """Importing pyplot here leaves a font list and bytecode that no sandbox then has to make."""
    import_module("matplotlib.pyplot")
    return list(Path(import_module("matplotlib").get_cachedir()).glob("fontlist-*.json"))


def environment(home: Path, paths: list[str]) -> dict[str, str]:
    return dict.fromkeys(THREAD_COUNTS, "1") | {
        "HOME": str(home),
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": str(home / "matplotlib"),
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(paths),
        "PYTHONUTF8": "1",
    }


@contextmanager
def holding(data: bytes) -> Iterator[IO[bytes]]:
    """A file to read `data` from. It is opened read-only, since the student's code inherits it."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        with Path(file.name).open("rb") as reader:
            yield reader

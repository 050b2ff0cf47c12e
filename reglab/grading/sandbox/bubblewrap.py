"""The sandbox on Linux: the caller's own Python and libraries, in namespaces of their own."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

from reglab import project
from reglab.errors import UserError
from reglab.grading.sandbox import seccomp
from reglab.grading.sandbox.launcher import (
    HELPERS,
    PAGES,
    RUNNER,
    RUNNERS_MODULES,
    SOLUTIONS,
    Launcher,
    environment,
)

SCRATCH_BYTES = 64 * 2**20


class Bubblewrap(Launcher):
    """Shows Python, its libraries and `helpers`, read-only, and hides `private` wherever it is."""

    name = "bubblewrap"

    def __init__(self, private: Iterable[Path] = ()) -> None:
        search = os.pathsep.join([os.environ.get("PATH", os.defpath), f"{sys.prefix}/bin"])
        bwrap = shutil.which("bwrap", path=search)
        if bwrap is None:
            raise UserError("bubblewrap was not found.")
        if platform.machine() not in seccomp.MACHINES:
            raise UserError(f"our rules for bubblewrap do not cover {platform.machine()}.")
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
        self.interpreter = python
        command = [*self.arguments, str(python), "-S", "-c", "print(1)"]
        trial = subprocess.run(command, env=self.variables, capture_output=True)
        if not trial.stdout:
            cause = trial.stderr.decode("utf-8", "replace").strip()
            raise UserError(f"bubblewrap cannot start here: {cause}")

    def settings(self, script: Path, job: Path, files: ExitStack) -> dict[str, Any]:
        job.with_name("rules").write_bytes(seccomp.program(platform.machine()))
        rules = files.enter_context(job.with_name("rules").open("rb")).fileno()
        inside = [str(self.interpreter), "-s", f"/lab/{script.name}"]
        return {
            "args": [*self.arguments, "--seccomp", str(rules), *inside],
            "env": self.variables,
            "stdin": files.enter_context(job.open("rb")),
            "pass_fds": [rules],
        }


def mounts(python: Path, packages: list[Path], private: Iterable[Path]) -> list[str]:
    prefixes = [Path("/"), Path("/usr"), Path(sys.base_prefix).resolve()]
    libraries = [prefix / name for prefix in prefixes for name in ("lib", "lib64")]
    system = ["/etc/ld.so.cache", "/etc/alternatives", "/etc/matplotlibrc", "/usr/share/matplotlib"]
    shown = {path: path for path in [*libraries, *map(Path, system), python, *packages]}
    shown |= {Path("/lab", path.name): path for path in (HELPERS, RUNNER, *RUNNERS_MODULES, PAGES)}
    shown |= {Path("/tmp/matplotlib", path.name): path for path in font_caches()}
    shown = {inner: outer.resolve() for inner, outer in shown.items() if outer.exists()}

    # Any installed copy of the project holds the solutions, not only the one that is running.
    sites = [*packages, *(s for lib in libraries for s in lib.glob("python*/*-packages"))]
    secret = [project.PACKAGE, SOLUTIONS, *private]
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

"""The sandbox on any system: Pyodide, in a Deno that may read only the runtime.

Python in Pyodide reaches all of JavaScript, so Deno's permissions are the boundary, and each
student has a process of their own.
"""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from deno import find_deno_bin

from reglab import project, pyodide
from reglab.files import zipped
from reglab.grading.sandbox.launcher import HELPERS, RUNNER, RUNNERS_MODULES, SOLUTIONS, Launcher
from reglab.pyodide.bytecode import compiled, libraries, made_once

HOST = RUNNER.with_name("host.js")
RULES = [
    "--allow-read=.",
    *("--no-prompt", "--no-config", "--no-lock", "--no-code-cache", "--quiet"),
    # Unless told otherwise, Deno imports from a few public hosts and registries.
    *("--no-remote", "--no-npm", "--deny-import"),
    f"--v8-flags=--wasm-max-mem-pages={2 * 2**30 // 2**16}",
]
QUIET = dict.fromkeys(["DENO_NO_UPDATE_CHECK", "DENO_NO_PACKAGE_JSON", "NO_COLOR"], "1")


class WebAssembly(Launcher):
    name = "WebAssembly"
    python = pyodide.PYTHON
    slowness = 3
    opens_documents = False

    def __init__(self) -> None:
        self.deno = find_deno_bin()
        self.runtime = pyodide.fetched(self.deno)
        ours = {path.name: path.read_bytes() for path in (RUNNER, *RUNNERS_MODULES)}
        for name, content in project.package_files("helpers").items():
            if SOLUTIONS not in (HELPERS.parent / name).parents:
                ours[name] = content
        self.libraries = [*libraries(self.deno), compiled(self.deno, zipped(ours))]
        self.host = made_once(HOST.read_bytes(), ".js", HOST.read_bytes)

    def settings(self, script: Path, job: Path, files: ExitStack) -> dict[str, Any]:
        # The caches and storage that need no permission would be kept under these. They are a file.
        nowhere = dict.fromkeys(["DENO_DIR", "TMPDIR", "TMP", "TEMP"], str(job))
        windows = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        host = [self.host, script.stem, *self.libraries]
        return {
            "args": [self.deno, "run", *RULES, *map(str, host)],
            "cwd": self.runtime,
            "env": nowhere | windows | QUIET | {"HOME": str(job.parent)},
            "stdin": subprocess.PIPE,
        }

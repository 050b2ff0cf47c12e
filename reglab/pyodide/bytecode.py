"""Pyodide comes with no bytecode, and making it would be most of its time to start."""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from reglab.errors import UserError
from reglab.files import write_whole
from reglab.pyodide import FILES, WHEEL

SCRIPT, COMPILER = (Path(__file__).with_name(name) for name in ("compiler.js", "compiler.py"))


def made_once(source: bytes, suffix: str, make: Callable[[], bytes]) -> Path:
    """The file that `make` makes from `source`, kept where a student's code can read it."""
    kept = FILES.folder / "compiled" / f"{hashlib.sha256(source).hexdigest()[:16]}{suffix}"
    with FileLock(FILES.folder / "compiling.lock"):
        if not kept.exists():
            write_whole(kept, make())
    return kept


def libraries(deno: str) -> list[Path]:
    """Python's own, and numpy, once Pyodide has been fetched."""
    names = "python_stdlib.zip", WHEEL
    return [compiled(deno, (FILES.folder / name).read_bytes()) for name in names]


def compiled(deno: str, archive: bytes) -> Path:
    """A ZIP of bytecode, uncompressed, for this ZIP of source."""
    return made_once(archive + COMPILER.read_bytes(), ".zip", lambda: _compile(deno, archive))


def _compile(deno: str, archive: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        source, target = Path(scratch, "source.zip"), Path(scratch, "target.zip")
        source.write_bytes(archive)
        options = "--allow-read", "--allow-write", "--no-config", "--no-lock", "--no-remote"
        arguments = SCRIPT, (FILES.folder / "pyodide.mjs").as_uri(), COMPILER, source, target
        ended = subprocess.run(
            [deno, "run", *options, *map(str, arguments)],
            cwd=FILES.folder,
            env=os.environ | {"DENO_DIR": scratch, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
            capture_output=True,
        )
        if ended.returncode:
            cause = ended.stderr.decode("utf-8", "replace").strip()[:2000]
            raise UserError(f"Python did not start in WebAssembly: {cause}")
        return target.read_bytes()

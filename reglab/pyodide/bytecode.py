"""Pyodide comes with no bytecode, and making it would be most of its time to start."""

import hashlib
import os
import subprocess
import tempfile
from pathlib import Path

from filelock import FileLock

from reglab.errors import UserError
from reglab.files import write_whole
from reglab.pyodide import FILES, WHEEL

SCRIPT, COMPILER = (Path(__file__).with_name(name) for name in ("compiler.js", "compiler.py"))


def kept_for(content: bytes, suffix: str) -> Path:
    """A place for what is made from `content`. A student's code can read it."""
    return FILES.folder / "compiled" / f"{hashlib.sha256(content).hexdigest()[:16]}{suffix}"


def libraries(deno: str) -> list[Path]:
    """Python's own, and numpy, once Pyodide has been fetched."""
    names = "python_stdlib.zip", WHEEL
    return [compiled(deno, (FILES.folder / name).read_bytes()) for name in names]


def compiled(deno: str, archive: bytes) -> Path:
    """A ZIP of bytecode, uncompressed, for this ZIP of source. It is made only once."""
    kept = kept_for(archive + COMPILER.read_bytes(), ".zip")
    with FileLock(FILES.folder / "compiling.lock"):
        if not kept.exists():
            write_whole(kept, _compile(deno, archive))
    return kept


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

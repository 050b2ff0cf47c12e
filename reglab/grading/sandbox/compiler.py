"""Runs in WebAssembly, before any student's code: writes a ZIP of a library, as bytecode."""

import importlib.util
import io
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

UNUSED_FOLDERS, KEPT = {"tests", "f2py", "__pycache__"}, (".py", ".so", ".csv")


def standard_library() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        yield from ((name, archive.read(name)) for name in archive.namelist())


def lab() -> Iterator[tuple[str, bytes]]:
    for path in Path("/lab").rglob("*"):
        if path.suffix in KEPT and UNUSED_FOLDERS.isdisjoint(path.parts):
            yield str(path.relative_to("/lab")), path.read_bytes()


def main() -> None:
    part, packed = sys.stdin.read(), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in lab() if part == "lab" else standard_library():
            if name.endswith(".py"):
                code = compile(content, f"/{part}/{name}", "exec", dont_inherit=True)
                header = importlib.util.MAGIC_NUMBER.ljust(16, b"\0")
                name, content = f"{name}c", header + marshal.dumps(code)
            archive.writestr(name, content)
    sys.stdout.buffer.write(packed.getvalue())
    sys.stdout.buffer.flush()

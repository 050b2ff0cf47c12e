"""Runs in WebAssembly: turns a ZIP of a library into one of its bytecode, without its tests."""

import importlib.util
import marshal
import zipfile
from pathlib import Path

UNUSED_FOLDERS, KEPT = {"tests", "f2py", "__pycache__"}, (".py", ".so", ".csv")


def compile_archive(source: str, target: str) -> None:
    with zipfile.ZipFile(source) as given, zipfile.ZipFile(target, "w") as packed:
        for entry in given.infolist():
            name, path = entry.filename, Path(entry.filename)
            is_wanted = path.suffix in KEPT or "licenses" in path.parts
            if entry.is_dir() or not is_wanted or UNUSED_FOLDERS.intersection(path.parts):
                continue
            content = given.read(entry)
            if path.suffix == ".py":
                code = compile(content, f"/library/{name}", "exec", dont_inherit=True)
                header = importlib.util.MAGIC_NUMBER.ljust(16, b"\0")
                name, content = f"{name}c", header + marshal.dumps(code)
            packed.writestr(name, content)

"""Python and numpy for WebAssembly: fetched once, by tools that know the user's own registries."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from reglab.errors import UserError

VERSION, PYTHON = "314.0.8", (3, 14)
NUMPY, PLATFORM = "2.6.0", "pyemscripten_2026_0_wasm32"
WHEEL = f"numpy-{NUMPY}-cp314-cp314-{PLATFORM}.whl"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    WHEEL: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
FETCH_SECONDS = 600


def folder() -> Path:
    cache = os.environ.get("REGLAB_CACHE") or user_cache_path("regularization-lab", False)
    return Path(cache).resolve() / f"pyodide-{VERSION}"


def fetched(deno: str) -> Path:
    """The folder of the pinned files. It is the same on every system."""
    home = folder()
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home.with_name(f"{home.name}.lock")):
        if missing := [name for name in SHA256 if not is_intact(home / name)]:
            print(f"Fetching Python for WebAssembly (12 MB), once, into {home}", flush=True)
            with tempfile.TemporaryDirectory() as scratch:
                download(deno, Path(scratch))
                for name in missing:
                    found = next(filter(is_intact, Path(scratch).rglob(name)), None)
                    if found is None:
                        raise UserError(f"the {name} that arrived does not have its pinned hash.")
                    shutil.copyfile(found, home / name)
    return home


def is_intact(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256[path.name]


def download(deno: str, scratch: Path) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    pip += [f"--platform={PLATFORM}", "--python-version={}.{}".format(*PYTHON), f"numpy=={NUMPY}"]
    settings = {"DENO_DIR": str(scratch), "DENO_TLS_CA_STORE": "mozilla,system", "NO_COLOR": "1"}
    for command in ([deno, "cache", "--no-config", f"npm:pyodide@{VERSION}"], pip):
        try:
            subprocess.run(
                command,
                cwd=scratch,
                env=os.environ | settings | {"DENO_NO_UPDATE_CHECK": "1"},
                check=True,
                capture_output=True,
                timeout=FETCH_SECONDS,
            )
        except subprocess.SubprocessError as error:
            said = (getattr(error, "stderr", None) or b"").decode("utf-8", "replace").strip()
            raise UserError(
                "Python for WebAssembly could not be fetched. Connect to the internet and run "
                f"this again: it is needed only once. Or copy the folder {folder().name} from a "
                f"machine that has marked with it, into {folder().parent}\n{said[-500:]}"
            ) from None

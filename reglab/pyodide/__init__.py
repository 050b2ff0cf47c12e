"""Python and numpy for WebAssembly, for marking and for the website."""

import sys
from pathlib import Path

from reglab.pinned import Pinned, from_npm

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
FILES = Pinned("Python for WebAssembly (12 MB)", f"pyodide-{VERSION}", SHA256)


def fetched(deno: str) -> Path:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    pip += [f"--platform={PLATFORM}", "--python-version={}.{}".format(*PYTHON), f"numpy=={NUMPY}"]
    return FILES.fetched(from_npm(deno, f"pyodide@{VERSION}"), pip)

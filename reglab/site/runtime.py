"""The files that let a page run its cells: Pyodide, numpy, an editor, and our own Python."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

from reglab import project, pyodide
from reglab.errors import UserError
from reglab.files import zipped
from reglab.owned import fingerprint
from reglab.pinned import Pinned, from_npm
from reglab.pyodide.bytecode import libraries, made_once

LIVE = Path(__file__).with_name("static") / "live"
IN_BROWSER = "reglab/site/in_browser/"
EDITOR_VERSION = "5.4.1"
EDITOR = Pinned(
    "The code editor",
    f"prism-code-editor-{EDITOR_VERSION}",
    {
        "commands-CgPTobF6.js": "8cb8066c22a295943dab3ed686638466",
        "core-C8nGNZsj.js": "3d1e1fca6b0293594be901ad39d8bc38",
        "core-DUFryJRF.js": "c9b706a46094ff76b3a33046a0a9d6a0",
        "extensions/commands/index.js": "45fe5d877e869cff5ba056035fa300de",
        "index.js": "f3e5bd031b2dfc8a72d5e5efb2249079",
        "jsx-shared-C6mSXIlt.js": "2d774f416d90f32a8e0ddda2f7f74a8e",
        "language-J-okejFh.js": "6365c2c584b5768c9697b1cdd90fe40e",
        "languages/python.js": "4a2b1dbbf8ddd1f6f50b4cd17eb00960",
        "patterns-DOeS6q_I.js": "55158d1ef6920f518993f021c61184a3",
        "prism/languages/python.js": "af827fe64409619bea46eb9f7be1c830",
        "shared-CTMtlanN.js": "2e4cc9c861a4ac89b06a678c362447bd",
        "shared-DawNireI.js": "1de0389470b31190a8d685ea32b646f8",
        "utils-CNvylHhK.js": "ccbed3dac70f003698a990222eda36cc",
        "utils-CgL9nm74.js": "0329d9b5769fdef5cd2780cab266b062",
        "layout.css": "eec617f4cccd660d53f9134681b8caa3",
        "LICENSE": "47f16b6748d8225d2b1862878a2bff8a",
    },
)


@dataclass(frozen=True)
class Runtime:
    files: dict[str, bytes]
    addresses: dict[str, str]  # each changes with its content, so no browser mixes two builds


def our_python() -> dict[str, bytes]:
    """All of `helpers` that draws nothing, and the modules that run the cells."""
    drawing = ("helpers/explorers/", "helpers/live/")
    files = {
        name: content
        for name, content in project.package_files("helpers").items()
        if not name.startswith(drawing) or name == "helpers/live/settings.py"
    }
    ours = project.package_files("reglab").items()
    return files | {n.removeprefix(IN_BROWSER): c for n, c in ours if n.startswith(IN_BROWSER)}


def runtime() -> Runtime:
    try:
        from deno import find_deno_bin

        deno = find_deno_bin()
    except (ImportError, FileNotFoundError):
        raise UserError(
            'it is fetched by tools in the `instructor` extra: pip install ".[instructor]"'
        ) from None
    python = pyodide.fetched(deno)
    editor = EDITOR.fetched(from_npm(deno, f"prism-code-editor@{EDITOR_VERSION}"))
    # Some servers do not know that .mjs is JavaScript, and a browser then refuses it.
    names = pyodide.FILES.sha256.keys() - {pyodide.WHEEL}
    theirs = {name.replace(".mjs", ".js"): (python / name).read_bytes() for name in sorted(names)}
    theirs["python_stdlib.zip"], theirs["numpy.zip"] = map(_compressed, libraries(deno))
    page = {f"editor/{name}": (editor / name).read_bytes() for name in EDITOR.sha256}
    page |= {path.name: path.read_bytes() for path in sorted(LIVE.iterdir())}
    page["lab.zip"] = zipped(our_python())
    addresses = {
        "python": f"python/{pyodide.VERSION}-{pyodide.NUMPY}/",
        "live": f"live/{fingerprint(b''.join(page.values()))[:10]}/",
    }
    files = {addresses["python"] + name: content for name, content in theirs.items()}
    files |= {addresses["live"] + name: content for name, content in page.items()}
    return Runtime(files, addresses)


def _compressed(path: Path) -> bytes:
    def compress() -> bytes:
        with zipfile.ZipFile(path) as archive:
            return zipped({name: archive.read(name) for name in archive.namelist()})

    return made_once(path.name.encode(), ".compressed.zip", compress).read_bytes()

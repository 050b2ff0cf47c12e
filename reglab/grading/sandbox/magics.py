"""Runs inside the sandbox: the parts of IPython's syntax that students use, without IPython."""

import ast
import re
import runpy
import shlex
from pathlib import Path
from types import SimpleNamespace
from typing import Any

# These run their cell as one statement, and the first would hide its errors.
WRAPPING = re.compile(r"\A(\s*%%(capture|time)\b.*)+")
CELL = re.compile(r"(?s)\s*%%(\w+)([^\n]*)(.*)")
LINE = re.compile(r"(\s*(?:[\w, ]+= *)?)(?:%(\w+)(.*)|!.*|\?+[\w.]+\s*|[\w.]+\?+\s*)")
PROMPT, INDENT = re.compile(r"(?m)^[ \t]*(>>>|\.\.\.)( |$)"), re.compile(r"(?m)^([ \t]*)[^\s#]")
WITHOUT_EFFECT = {
    *("autoreload", "conda", "config", "html", "javascript", "latex", "load_ext", "ls", "markdown"),
    *("matplotlib", "pip", "precision", "pwd", "reload_ext", "timeit", "uv", "who", "whos"),
}


def parse(source: str, file: str) -> tuple[ast.Module, list[str]]:
    """The cell as Python, and its lines. Only a line that Python refuses is taken for a magic."""
    source = WRAPPING.sub("", source)
    if cell := CELL.fullmatch(source):
        source = f"get_ipython().run_cell_magic{cell.groups()!r}"
    # IPython forgives a pasted cell its prompts, and the indent of its first line.
    source = PROMPT.sub("", source) if source.lstrip().startswith(">>>") else source
    indent = "".join(INDENT.findall(source)[:1])
    lines = [line.removeprefix(indent) for line in source.split("\n")]
    while True:
        try:
            return ast.parse("\n".join(lines), file), lines
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := LINE.fullmatch(lines[at])):
                raise
            start, name, rest = magic.groups()
            call = f"get_ipython().run_line_magic({name!r}, {rest!r})" if name else "None"
            lines[at] = start + (rest.strip() if name == "time" else call)


def shell_for(names: dict[str, Any]) -> SimpleNamespace:
    """What `get_ipython` returns."""

    def run(magic: str, line: str, cell: str = "") -> None:
        if magic == "run":
            names.update(runpy.run_path(shlex.split(line)[-1], names))
        elif magic == "writefile":
            Path(shlex.split(line)[-1]).write_text(cell, encoding="utf-8")
        elif magic not in WITHOUT_EFFECT:
            raise ImportError(f"%{magic} is not available when marking")

    return SimpleNamespace(run_line_magic=run, run_cell_magic=run, system=lambda *_: None)

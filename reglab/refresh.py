"""`reglab refresh`: run notebooks and write them back fit to commit."""

import argparse
from pathlib import Path

from reglab.errors import UserError
from reglab.files import write_whole
from reglab.owned import fingerprint
from reglab.public import names_own_table, refreshed
from reglab.running import read_notebook


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path("notebooks")],
        help="notebooks, or folders of them (default: notebooks)",
    )
    notebooks = []
    for path in parser.parse_args(arguments).paths:
        found = [path] if path.is_file() else sorted(path.glob("*.ipynb"))
        if not found:
            raise UserError(f"there is no notebook at {path}. Name one, or a folder of them.")
        notebooks += found
    for path in notebooks:
        print(f"{path}: {'updated' if refresh(path) else 'unchanged'}", flush=True)
    return 0


def refresh(path: Path) -> bool:
    """Returns whether the file changed. A notebook that fails is left as it was."""
    before = path.read_bytes()
    after = refreshed(path)
    if path.read_bytes() != before:
        raise UserError(f"{path} was saved by something else while it ran, so it was left alone.")
    if names_own_table(read_notebook(path), path):
        kept = path.parent / "kept" / f"{path.stem}-{fingerprint(before)[:8]}.ipynb"
        write_whole(kept.with_name(".gitignore"), "*\n")
        write_whole(kept, before)
        print(f"The copy that you ran on your own table is kept as {kept}")
    if after != before:
        write_whole(path, after)
    return after != before

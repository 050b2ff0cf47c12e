"""Run as the site is built, with only what the browser will have: which cells cannot run there?

It reads a page's plan, and writes what each such cell lacks.
"""

import json
import sys
from pathlib import Path
from typing import Any

ON_THE_PAGE = {"numpy", "helpers", "cells", "dependencies", "stand_ins", *sys.stdlib_module_names}


class NothingElse:
    def find_spec(self, name: str, path: Any, target: Any = None) -> None:
        if path is None and name not in ON_THE_PAGE and not name.startswith("_"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def lacks(plan: dict[str, Any]) -> dict[str, list[str]]:
    """An empty list is for a cell that fails in some other way, as one that reads a file does."""
    from cells import execute, fresh_variables
    from dependencies import names_in, needed
    from stand_ins import lacking

    variables, cells = fresh_variables(plan["explorers"]), plan["cells"]
    found: dict[str, list[str]] = {}
    for place, cell in enumerate(cells):
        earlier = needed([names_in(each["source"]) for each in cells[: place + 1]])
        failed = [found[cells[at]["id"]] for at in earlier if cells[at]["id"] in found]
        lacking.clear()
        try:
            if not failed:
                execute(cell["source"], cell["id"], variables)
        except BaseException:
            failed = [[]]
        if failed or lacking:
            found[cell["id"]] = sorted(lacking.union(*failed))
    return found


if __name__ == "__main__":
    sys.meta_path.insert(0, NothingElse())
    exchange = Path(sys.argv[1])
    exchange.write_text(json.dumps(lacks(json.loads(exchange.read_bytes()))), encoding="utf-8")

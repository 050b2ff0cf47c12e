"""Which earlier cells a cell needs, worked out from the names that each one reads and sets."""

import ast
import dis
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

import numpy as np

# Any other method, such as a list's `append` or a generator's `normal`, may change its object.
ONLY_LOOKING = {*dir(np.ndarray), "get", "index", "items", "keys", "values"}
ONLY_LOOKING -= {"fill", "partition", "put", "resize", "sort"}


@dataclass(frozen=True)
class Names:
    read: frozenset[str]  # before the cell has set them itself
    set: frozenset[str]
    changed: frozenset[str]
    imported: frozenset[str]


def needed(cells: Sequence[Names]) -> list[int]:
    """The places, in order, of the cells that the last one needs."""
    modules = frozenset().union(*(cell.imported for cell in cells))
    wanted, places = cells[-1].read, []
    for place, cell in reversed(list(enumerate(cells[:-1]))):
        if wanted & (cell.set | (cell.changed - modules)):
            wanted = (wanted - cell.set) | cell.read
            places.append(place)
    return places[::-1]


@lru_cache(maxsize=256)
def names_in(source: str) -> Names:
    tree = ast.parse(source)
    code = compile(tree, "", "exec", dont_inherit=True)
    read: set[str] = set()
    bound: set[str] = set()
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME") and step.argval not in bound:
            read.add(step.argval)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            bound.add(step.argval)
        elif isinstance(step.argval, CodeType):
            read |= {*_globals_in(step.argval)} - bound
    statements = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    imported = {name for statement in statements for name in names_imported(statement)}
    return Names(*map(frozenset, (read, bound, _changed_in(tree), imported)))


def names_imported(statement: ast.Import | ast.ImportFrom) -> list[str]:
    return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]


def _globals_in(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _globals_in(step.argval)


def _changed_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name not in ONLY_LOOKING:
                pass
            case ast.Subscript(owner, _, ast.Store()) | ast.Attribute(owner, _, ast.Store()):
                pass
            case _:
                continue
        while isinstance(owner, ast.Subscript | ast.Attribute):
            owner = owner.value
        if isinstance(owner, ast.Name):
            yield owner.id

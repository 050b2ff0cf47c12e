"""Which names a cell gives values to, and which it needs from other cells. Nothing is run."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache

IPYTHON_LINE = re.compile(r"(?m)^[ \t]*[%!].*")
ASSIGNED = re.compile(r"(?m)^[ \t]*(?:(?:def|class|import) +(\w+)|(\w+) *=)")
CHANGING_METHODS = {"append", "extend", "insert", "pop", "remove", "reverse", "sort", "update"}
CELL_FILE = "a student's cell"
# Such as an invalid escape in a label, which is no concern of the instructor's.
warnings.filterwarnings("ignore", module=CELL_FILE)


@dataclass(frozen=True)
class Names:
    bound: frozenset[str]
    needed: frozenset[str]


@lru_cache(maxsize=1024)
def names_in(source: str) -> Names:
    try:
        statements = ast.parse(IPYTHON_LINE.sub("", source), CELL_FILE).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        assigned = frozenset(map("".join, ASSIGNED.findall(source)))
        return Names(assigned, frozenset(re.findall(r"\w+", source)) - assigned)
    bound: set[str] = set()
    needed: set[str] = set()
    for statement in statements:
        nodes = list(ast.walk(statement))
        given = {name for node in nodes if (name := name_given(node))}
        changed = {name for node in nodes if (name := name_changed(node))}
        read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            needed |= read - given - bound
            bound.add(statement.name)
            continue
        # A loop reads its own variables, but `y = y - 1` needs a y from before.
        if not isinstance(statement, ast.Assign):
            read -= given
        needed |= (read | changed) - bound
        bound |= given | changed
    return Names(frozenset(bound), frozenset(needed))


def name_given(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.alias():
            return (node.asname or node.name).partition(".")[0]
    return None


def name_changed(node: ast.AST) -> str | None:
    match node:
        case ast.AugAssign(target=ast.Name(id=name)):
            return name
        case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
            return name
        case ast.Expr(ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method))):
            return name if method in CHANGING_METHODS else None
    return None

"""Makes small changes to a student's code, which is in the form that `ast.unparse` gives."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache

from helpers.exercises.rules import Rule

Edit = tuple[str, str]  # the changed code, and what to say if it is right


def by_rules(code: str, rules: Iterable[Rule]) -> Iterator[Edit]:
    """Each rule at each place where it fits, and then at all of them."""
    nodes = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.expr)]
    for pattern, replacement, message in rules:
        changes, wanted = [], _parsed(pattern)
        for node in (n for n in nodes if type(wanted) in (type(n), ast.Name)):
            parts = {"it": node}
            if _matches(wanted, node, parts):
                texts = {name: _text(code, part) for name, part in parts.items()}
                new = re.sub(r"\b[ABC]\b", lambda found: f"({texts[found[0]]})", replacement)  # noqa: B023
                said = message.format_map({name: f"`{text}`" for name, text in texts.items()})
                if new != texts["it"]:
                    changes.append((node, new, said))
                    yield _replaced(code, [(node, new)]), said
        if len(changes) > 1 and pattern != "A":
            yield _replaced(code, [change[:2] for change in changes]), changes[0][2]


def by_lines(code: str) -> Iterator[Edit]:
    """Statements that are in the wrong loop, or that store their result wrongly."""
    lines = code.split("\n")
    depths = [len(line) - len(line.lstrip()) for line in lines]
    loops = [at for at, line in enumerate(lines) if re.match(r" *(for|while) ", line)]

    def changed(at: int, *new: str) -> str:
        return "\n".join([*lines[:at], *new, *lines[at + 1 :]])

    for loop in loops:
        if found := re.fullmatch(r"( *)for (\w+) in (\w+):", lines[loop]):
            indent, entry, array = found.groups()
            end = next((k for k in range(loop + 1, len(lines)) if depths[k] <= depths[loop]), 0)
            stored = changed(loop, f"{indent}for _at, {entry} in enumerate({array}):").split("\n")
            stored.insert(end, f"{indent}    {array}[_at] = {entry}")
            yield "\n".join(stored), f"Assigning to the loop's `{entry}` does not change `{array}`."
    for at, line in enumerate(lines):
        it, indent = line.strip(), " " * depths[at]
        if it.startswith("if "):
            yield changed(at, f"{indent}el{it}"), f"`{it}` starts a new test. It should be `elif`."
        if not at or it.endswith(":"):
            continue
        inside = f"`{it}` is inside a loop, and belongs after it. Check its indentation."
        if it.startswith("return"):
            inside = f"`{it}` is inside a loop, so the function ends in the loop's first round."
        yield changed(at, line[4:]), inside
        yield changed(at, f"    {line}"), f"`{it}` runs after a loop, and belongs inside it."
        for loop in loops:
            others = changed(at).split("\n")
            name = f"the loop `{lines[loop].strip()}`"
            if loop > at:
                others.insert(loop, " " * (depths[loop] + 4) + it)
                yield (
                    "\n".join(others),
                    f"`{it}` runs before {name}, and belongs inside it.",
                )
            elif depths[loop] < depths[at]:
                others.insert(loop, " " * depths[loop] + it)
                yield (
                    "\n".join(others),
                    f"`{it}` runs in {name}, and belongs before it.",
                )
        if " = " in it:
            yield changed(at, line.replace(" = ", " += ", 1)), f"`{it}` replaces, where `+=` adds."
        for old, new in (("+=", "-="), ("-=", "+="), ("+=", "=")):
            if f" {old} " in it:
                yield changed(at, line.replace(old, new, 1)), f"`{it}` should not use `{old}`."
        if found := re.match(r"np\.\w+\((\w+)|(\w+) [-+*/] ", it):
            yield (
                changed(at, f"{indent}{found[1] or found[2]} = {it}"),
                f"`{it}` makes a new value, which is thrown away. Assign it to a variable.",
            )
        yield changed(at, f"{indent}pass"), f"The line `{it}` does not belong."
        if at + 1 < len(lines) and depths[at + 1] == depths[at]:
            swapped = [*lines[:at], lines[at + 1], line, *lines[at + 2 :]]
            yield "\n".join(swapped), f"`{it}` and the line after it are in the wrong order."


def by_habit(code: str) -> Iterator[Edit]:
    """Habits from elsewhere, which run through a whole function."""
    first, _, rest = code.partition("\n")
    yield (
        f"{first}\n    X = X[:, 1:]\n{rest}",
        "Your function treats X as if it had no column of ones. Its first column already is one.",
    )
    yield (
        ast.unparse(_MatrixProducts().visit(ast.parse(code))),
        "Between two arrays, `*` multiplies entry by entry. A matrix product is `@`.",
    )


class _MatrixProducts(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        is_product = isinstance(node.op, ast.Mult)
        return ast.Call(_parsed("np.dot"), [node.left, node.right], []) if is_product else node


@cache
def _parsed(pattern: str) -> ast.expr:
    return ast.parse(pattern, mode="eval").body


def _matches(pattern: object, node: object, parts: dict[str, ast.expr]) -> bool:
    if isinstance(pattern, ast.Name) and pattern.id in ("A", "B", "C"):
        return isinstance(node, ast.expr) and parts.setdefault(pattern.id, node) is node
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, ast.AST):
        fields = (name for name in pattern._fields if name != "ctx")
        return all(_matches(getattr(pattern, name), getattr(node, name), parts) for name in fields)
    if isinstance(pattern, list) and isinstance(node, list):
        return len(pattern) == len(node) and all(
            _matches(*two, parts) for two in zip(pattern, node)
        )
    return pattern == node


def _text(code: str, node: ast.expr) -> str:
    line = code.split("\n")[node.lineno - 1].encode()  # offsets count bytes
    return line[node.col_offset : node.end_col_offset].decode()


def _replaced(code: str, changes: list[tuple[ast.expr, str]]) -> str:
    """Of two changes that overlap, the one that starts later is made."""
    lines, free_until = code.encode().split(b"\n"), (len(code), 0)
    for node, new in sorted(changes, key=lambda c: (c[0].lineno, c[0].col_offset), reverse=True):
        if (node.lineno, node.end_col_offset or 0) <= free_until:
            line, free_until = lines[node.lineno - 1], (node.lineno, node.col_offset)
            before, after = line[: node.col_offset], line[node.end_col_offset :]
            lines[node.lineno - 1] = before + f"({new})".encode() + after
    return b"\n".join(lines).decode()

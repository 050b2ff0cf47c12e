"""Names a slip in a student's code by finding the small change that cures it.

A change is reported only if the changed code has been run and is right, so no slip is guessed.
"""

import ast
import inspect
import io
import itertools
import linecache
import re
import sys
import textwrap
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import cache
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from helpers.exercises import edits, rules
from helpers.exercises.general import CARET

SECONDS = 4.0  # of the processor's time, after which the search gives up
MOST_ROUNDS, MOST_BYTES = 20_000, 30_000  # of a changed function's loops, and of one variable
HARMLESS_MODULES = ("numpy", "math", "scipy", "helpers")

Messages = tuple[str, ...]
# () if a function is right, the messages of its slips if they are known, and otherwise None.
Verdict = Callable[[Callable[..., Any]], Messages | None]


def slips_in_function(function: Any, case: tuple, verdict: Verdict) -> Messages:
    """`case` is an example of its arguments."""
    try:
        source = textwrap.dedent(inspect.getsource(function))
        (definition,) = ast.parse(source).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return ()
    if not isinstance(definition, ast.FunctionDef) or _reaches_outside(definition, function):
        return ()
    if ast.get_docstring(definition):
        del definition.body[0]
    code = ast.unparse(definition)
    counts = _counts([argument.arg for argument in definition.args.args], case)

    def likely(code: str) -> Iterator[edits.Edit]:
        yield from edits.by_rules(code, rules.LIKELY + rules.count_rules(code, counts))
        yield from edits.by_habit(code)
        yield from edits.by_lines(code)

    @cache
    def judged(changed: str) -> Messages | None:
        variables = dict(function.__globals__)
        return verdict(variables[definition.name]) if _run(changed, variables) else None

    def accounts() -> Iterator[Messages]:
        """The simplest first: one change, one beside a known slip, two. () for each that fails."""
        telling, beside_known = [*edits.by_rules(code, rules.TELLING)], []
        for changed, message in telling:
            known = judged(changed)
            beside_known += [(message, *known)] if known else []
            yield (message,) if known == () else ()
        broad = edits.by_rules(code, [*rules.BROAD, *rules.name_rules(code, counts)])
        for changed, message in itertools.chain(likely(code), broad):
            yield (message,) if judged(changed) == () else ()
        yield from beside_known
        yield from pairs(telling, lambda once: edits.by_rules(once, rules.TELLING))
        yield from pairs([*telling, *likely(code)], likely)

    def pairs(
        first: list[edits.Edit], second: Callable[[str], Iterator[edits.Edit]]
    ) -> Iterator[Messages]:
        for once, message in first:
            for twice, other in second(ast.unparse(ast.parse(once))) if _parses(once) else ():
                quoted = other.partition("`")[2].partition("`")[0]
                both = [message, other] if quoted in code else [message]  # not our own change
                yield tuple(dict.fromkeys(both)) if judged(twice) == () else ()

    deadline = time.process_time() + SECONDS
    in_time = itertools.takewhile(lambda _: time.process_time() < deadline, accounts())
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        return next(filter(None, in_time), ()) or _unused(definition)


def _unused(definition: ast.FunctionDef) -> Messages:
    used = {node.id for node in ast.walk(definition) if isinstance(node, ast.Name)}
    unused = [argument.arg for argument in definition.args.args if argument.arg not in used]
    return (f"Your function never uses `{unused[0]}`.",) if unused else ()


def slips_in_arithmetic(
    answer: object, cell: FrameType, is_right: Callable[[Any], Any]
) -> Messages:
    """For a value, looks at the line of the cell that worked it out."""
    source = "".join(linecache.getlines(cell.f_code.co_filename))
    for line in reversed(ast.parse(source).body if _parses(source) else []):
        if (
            isinstance(line, ast.Assign)
            and cell.f_globals.get(ast.unparse(line.targets[0])) is answer
        ):
            nodes = list(ast.walk(line.value))
            if any(isinstance(node, ast.BitXor) for node in nodes):
                return (CARET,)
            if any(isinstance(node, ast.Call) for node in nodes):
                break
            # A power of whole numbers can take for ever. This exponent is a quotient, so a float.
            in_floats = "A ** B / C", "A ** (B / C)"
            safe = [rule for rule in rules.BRACKETS if "**" not in rule[0] or rule[:2] == in_floats]
            for changed, message in edits.by_rules(ast.unparse(line.value), safe):
                variables = dict(cell.f_globals)
                if _run(f"_value = {changed}", variables) and is_right(variables["_value"]):
                    return (message,)
            break
    return ()


def _counts(names: list[str], case: tuple) -> dict[str, str]:
    counts = {}
    for name, value in zip(names, case):
        if isinstance(value, np.ndarray) and value.ndim == 2 and (value[:, 0] == 1).all():
            counts[f"len({name})"] = "the number of examples"
            counts[f"{name}.shape[1] - 1"] = "the number of features"
            counts[f"{name}.shape[1]"] = "the number of weights"
        elif isinstance(value, np.ndarray | list) and not (counts and name in ("y", "w")):
            counts[f"len({name})"] = f"the length of `{name}`"
    return counts


def _reaches_outside(definition: ast.FunctionDef, function: Any) -> bool:
    """Code that plots, reads or writes must not be run thousands of times."""
    nodes = list(ast.walk(definition))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    used = (function.__globals__.get(name) for name in names)
    modules = [each.__name__ for each in used if isinstance(each, ModuleType)]
    modules += [a.name for node in nodes if isinstance(node, ast.Import) for a in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    names |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return any(isinstance(node, ast.Global) for node in nodes) or bool(
        {module.partition(".")[0] for module in modules} - {*HARMLESS_MODULES}
        or names & {"open", "input", "display", "breakpoint", "save", "savetxt", "tofile"}
    )


def _parses(code: str) -> bool:
    try:
        ast.parse(code)
    except SyntaxError:
        return False
    return True


def _is_huge(value: object) -> bool:
    holds_itself = isinstance(value, list) and any(item is value for item in value)
    return holds_itself or getattr(value, "nbytes", sys.getsizeof(value)) > MOST_BYTES


def _run(code: str, variables: dict[str, Any]) -> bool:
    """Changed code may loop for ever, or double an array in each round, so we watch it."""
    rounds = itertools.count()

    def watch(local: dict[str, Any]) -> None:
        if next(rounds) > MOST_ROUNDS or any(map(_is_huge, local.values())):
            raise OverflowError

    watched = re.sub(r"(?m)^( *)(for|while) .*:$", r"\g<0>\n\1    _watch(locals())", code)
    variables |= {"np": np, "_watch": watch}
    try:
        exec(watched, variables)
    except Exception:
        return False
    return True

"""Whatever the project imports, it asks for."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

PROJECT = Path(__file__).parents[1]


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def plain(requirement):
    return re.split("[<>=]", requirement)[0].lower().replace("_", "-")


def test_every_import_is_declared():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    distributions, undeclared = packages_distributions(), set()
    for path in [*PROJECT.glob("helpers/**/*.py"), *PROJECT.glob("reglab/**/*.py")]:
        is_optional = "grading" in path.parts or path.name == "runtime.py"
        extra = project["optional-dependencies"]["instructor"] if is_optional else []
        declared = set(map(plain, project["dependencies"] + extra))
        # A script in the sandbox or the browser imports its neighbours by their bare names.
        scripts = path.parent.glob("*.py") if path.parent.name in ("sandbox", "in_browser") else []
        ours = {"helpers", "reglab", *(each.stem for each in scripts)}
        for name in set(imported(path)) - sys.stdlib_module_names - ours:
            if declared.isdisjoint(map(plain, distributions.get(name, [name]))):
                undeclared.add(name)
    assert undeclared == set()

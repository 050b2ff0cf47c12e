"""Pairs of notebooks that share long runs of code or of words, which few others have."""

import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from reglab.grading.marking.repair import Template
from reglab.grading.notebook import Cell, Notebook

# A run is so many tokens in a row. A pair is listed if the rare runs that they share are at least
# so many, and at least such a share of the rare runs in the shorter of the two.
RUN = {"code": 12, "writing": 7}
FEWEST_SHARED = {"code": 60, "writing": 20}
LEAST_SHARE = {"code": 0.7, "writing": 0.35}
# What more students have than this came from the course, or is the obvious way.
MOST_HOLDERS, MOST_OF_THE_CLASS = 4, 0.05

FORMULA = re.compile(r"\$\$[^$]*\$\$|\$[^$]*\$")
COMMENT = re.compile(r"#(.*)")
TOKEN = re.compile(r"\.?\w+|\S")
Run = tuple[str, int]  # its kind, and the hash of its tokens


@dataclass(frozen=True)
class Pair:
    one: str
    other: str
    shares: dict[str, float]

    @property
    def evidence(self) -> str:
        parts = [f"{share:.0%} of their own {kind}" for kind, share in self.shares.items()]
        return f"{' and '.join(parts)} is the same"


def alike(notebooks: Iterable[tuple[str, Notebook]], template: Template) -> list[Pair]:
    """The most alike first."""
    given = runs_in([*template.cells, *template.solved])
    holders: defaultdict[Run, list[str]] = defaultdict(list)
    students = 0
    for name, notebook in notebooks:
        students += 1
        for run in runs_in(item.cell for item in template.repair(notebook) if item.own) - given:
            holders[run].append(name)
    sizes: Counter[tuple[str, str]] = Counter()
    shared: Counter[tuple[str, str, str]] = Counter()
    for (kind, _), names in holders.items():
        if len(names) <= max(MOST_HOLDERS, MOST_OF_THE_CLASS * students):
            sizes.update((name, kind) for name in names)
            shared.update((one, other, kind) for one, other in combinations(names, 2))
    found: defaultdict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for (one, other, kind), count in sorted(shared.items()):
        share = count / min(sizes[one, kind], sizes[other, kind])
        if count >= FEWEST_SHARED[kind] and share >= LEAST_SHARE[kind]:
            found[one, other][kind] = share
    pairs = [Pair(one, other, shares) for (one, other), shares in found.items()]
    return sorted(pairs, key=lambda pair: -sum(pair.shares.values()))


def runs_in(cells: Iterable[Cell]) -> set[Run]:
    """Comments count as writing. Formulas do not: a right derivation leaves little choice."""
    runs = set()
    for cell in cells:
        prose = " ".join(COMMENT.findall(cell.source)) if cell.is_code else cell.source
        words = re.findall(r"[^\W\d_]+", FORMULA.sub(" ", prose).casefold())
        code = TOKEN.findall(COMMENT.sub("", cell.source)) if cell.is_code else []
        for kind, tokens in (("writing", words), ("code", list(map(disguised, code)))):
            starts = range(len(tokens) - RUN[kind] + 1)
            runs |= {(kind, hash(tuple(tokens[at : at + RUN[kind]]))) for at in starts}
    return runs


def disguised(token: str) -> str:
    """All variables look alike, so that renaming them hides nothing."""
    return "name" if token.isidentifier() and not keyword.iskeyword(token) else token

"""Numbers as people write them, with units and thousands separators. pandas parses the rest."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from helpers.maths.inputs import Array

MISSING = {"na", "n/a", "n.a.", "nan", "null", "<na>", "?", ".", "\\n", "#n/a", "#na", "#nv"}
MISSING |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
UNITS = "$€£¥₩₹원%"
OTHER_MARK = {".": ",", ",": "."}
MAY_BE_A_NUMBER = re.compile(rf"[-+−(.,\s{UNITS}]*[0-9][-+−0-9eE).,'’\s{UNITS}]*")
PLAIN = str.maketrans("−(", "--", f"{UNITS})")  # (4.00) is an accountant's −4
# pandas would skip a thousands separator anywhere, and read 1,5 as fifteen.
GROUPED = {
    mark: re.compile(
        rf"^[-+]?[1-9]\d{{0,2}}(?:[{other}'’\s]\d{{2,3}})*?[{other}'’\s]\d{{3}}(?=[{mark}]|$)"
    )
    for mark, other in OTHER_MARK.items()
}


def read_numbers(texts: Iterable[str], mark: str) -> Array:
    """With this decimal mark. NaN for whatever is not a number."""

    def plain(text: str) -> str:
        if not MAY_BE_A_NUMBER.fullmatch(text):
            return ""
        text = text.translate(PLAIN).strip()
        if whole := GROUPED[mark].match(text):
            text = re.sub(r"[^-\d]", "", whole[0]) + text[whole.end() :]
        return "" if OTHER_MARK[mark] in text else text.replace(mark, ".")

    numbers = pd.to_numeric(np.array(list(map(plain, texts)), dtype=object), errors="coerce")
    return np.asarray(numbers, dtype=float)


def is_number(texts: list[str]) -> np.ndarray:
    return ~np.isnan(read_numbers(texts, ".")) | ~np.isnan(read_numbers(texts, ","))


def marks_shown(texts: list[str]) -> set[str]:
    """The decimal marks that some text needs: 1,5 needs the comma, but 1,234 may have either."""
    by_point, by_comma = (~np.isnan(read_numbers(texts, mark)) for mark in ".,")
    needed = {".": by_point & ~by_comma, ",": by_comma & ~by_point}
    return {mark for mark, cells in needed.items() if cells.any()}

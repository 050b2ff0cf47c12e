"""How names and ids are compared and printed."""

import re
import sys
import unicodedata
from collections.abc import Iterable


def fold(text: str) -> str:
    """Letter case and spacing do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def comparable(student_id: str) -> str:
    """Ids as they compare: a spreadsheet drops or adds zeros, and a login starts an address."""
    folded = fold(student_id).partition("@")[0]
    number = re.fullmatch(r"0*(\d+)(?:[.,]0+)?", folded[:200])
    return number[1] if number else folded


def listing(names: Iterable[str], most: int = 12) -> str:
    quoted = [repr(name[:80]) for name in names]
    shown = ", ".join(quoted[:most])
    return f"{shown} and {len(quoted) - most:,} more" if len(quoted) > most else shown


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)


def say(*lines: str) -> None:
    """Students' names and notes cannot send codes to the terminal, or fail to print."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        print(printable(line).encode(encoding, "replace").decode(encoding), flush=True)

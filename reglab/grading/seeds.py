"""The two lines of a homework that decide a student's data: STUDENT_ID and SALT."""

import re
from collections.abc import Iterable
from typing import NamedTuple

LITERAL = r"""(?P<literal>"[^"\n]{0,200}"|'[^'\n]{0,200}'|\d{1,200})"""
ID_LINE, SALT_LINE = (
    re.compile(rf"(?m)^(?P<start> ?{name}(?:: ?\w+)?[ \t]*=[ \t]*(?:str\(|[fr])?){LITERAL}")
    for name in ("STUDENT_ID", "SALT")
)


class Seed(NamedTuple):
    student_id: str
    salt: str


def typed_seed(sources: Iterable[str]) -> Seed:
    """The last id and the last salt that are not blank."""
    code = "\n".join(sources)

    def last(line: re.Pattern[str]) -> str:
        values = [match["literal"].strip("\"'").strip() for match in line.finditer(code)]
        return next(filter(None, reversed(values)), "")

    return Seed(last(ID_LINE), last(SALT_LINE))


def with_seed(source: str, seed: Seed) -> str:
    def quoted(text: str) -> str:
        return f'"{text}"' if re.fullmatch(r"[\w@. -]*", text) else repr(text)

    source = ID_LINE.sub(lambda match: match["start"] + quoted(seed.student_id), source)
    return SALT_LINE.sub(lambda match: match["start"] + quoted(seed.salt), source)


def significant_lines(source: str) -> list[str]:
    """The lines that say something, the same for every student. Their indents are kept."""
    lines = with_seed(source, Seed("", "")).splitlines()
    return [line.rstrip() for line in lines if line.strip()]

"""Puts a student's words and code into markdown, where they can only be read."""

import re

# A space after each of these breaks a tag or a link, and leaves a formula as it was.
OPENS_MARKUP = re.compile(r"<(?=\S)|\](?=[(:])")
PICTURE_LINK = re.compile(r"!\[[^\]\n]{0,200}\]\(attachment:[^)\n]{0,200}\)")
ACTIVE_TEX = re.compile(r"\\(?=href|require|mmlToken|style|class|cssId|unicode|bbox|def|let\b)")


def inert(markdown: str) -> str:
    markdown = PICTURE_LINK.sub("*(picture below)*", markdown)
    return ACTIVE_TEX.sub(r"\\ ", OPENS_MARKUP.sub(r"\g<0> ", markdown))


def fenced(text: str, language: str = "text") -> str:
    """A block that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"

"""From bytes to text."""

from typing import Any

from helpers.tables.messages import TableError

# Free to choose any encoding, a detector misreads short Korean and Western tables.
ENCODINGS = ["utf_8", "utf_16", "euc_kr", "cp1252", "cp949"]


def order_of_preference(guess: Any) -> tuple[bool, float, int]:
    """Sound UTF-8 is never an accident. Of equally clean readings, °C is likelier than 캜."""
    return (
        guess.encoding != "utf_8",
        guess.chaos,
        min(map(ENCODINGS.index, guess.could_be_from_charset)),
    )


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str, str]:
    """The text, its encoding, and what the report should say of that."""
    from charset_normalizer import from_bytes

    source = encoding or ""
    if encoding:
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise TableError(f"The file cannot be read as {encoding}: {error}.") from None
    elif guesses := list(from_bytes(data, cp_isolation=ENCODINGS, threshold=100)):
        guess = min(guesses, key=order_of_preference)
        text, encoding = str(guess), guess.encoding.replace("euc_kr", "cp949")
        source = f"read as {encoding}, a guess: if names look garbled, give encoding="
    if not encoding or "\0" in text:
        raise TableError("The file is not plain text. Save it as CSV UTF-8, or as xlsx.")
    return text.removeprefix("\ufeff"), encoding, source

"""From bytes to text."""

from helpers.tables.messages import TableError

# Free to choose any encoding, a detector misreads short Korean and Western tables.
ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]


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
        # Its first choice may garble a short text that is sound UTF-8.
        guess = min(guesses, key=lambda guess: guess.encoding != "utf_8")
        text, encoding = str(guess), guess.encoding
        source = f"read as {encoding}, a guess: if names look garbled, give encoding="
    if not encoding or "\0" in text:
        raise TableError("The file is not plain text. Save it as CSV UTF-8, or as xlsx.")
    return text.removeprefix("\ufeff"), encoding, source

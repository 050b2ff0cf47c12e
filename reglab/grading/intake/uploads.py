"""Lists the files in a folder or ZIP of submissions. A ZIP is read in memory, never unpacked."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from reglab.errors import UserError
from reglab.grading.status import Status, Ungradable

MAX_FILE_BYTES = 50 * 10**6
MAX_TOTAL_BYTES = 4 * 10**9
MAX_FILES = 20_000
MAX_PATH = 1_000
UNDECODED = "\N{REPLACEMENT CHARACTER}"
UTF8_FLAG = 0x800
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


@dataclass(frozen=True)
class Upload:
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_notebook(self) -> bool:
        # Browsers like to add .txt or .json.
        return bool(re.search(r"(?i)\.ipynb(\.txt|\.json)?$", self.name))

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    def read(self) -> bytes:
        try:
            with self.open() as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except ZIP_ERRORS as error:
            raise Ungradable(Status.UNREADABLE, f"{self.name} cannot be read ({error})") from None
        if len(data) > MAX_FILE_BYTES:
            raise Ungradable(Status.TOO_LARGE, f"{self.name} is over {MAX_FILE_BYTES // 10**6} MB")
        return data

    def contents(self) -> list["Upload"]:
        """The files in a ZIP that a student handed in."""
        try:
            return in_zip(zipfile.ZipFile(io.BytesIO(self.read())), 2 * MAX_FILE_BYTES)
        except UserError as error:
            raise Ungradable(Status.TOO_LARGE, f"{self.name}: {error}") from None
        except ZIP_ERRORS:
            raise Ungradable(Status.UNREADABLE, f"{self.name} is a damaged ZIP") from None


@contextmanager
def uploads_in(source: Path) -> Iterator[list[Upload]]:
    with ExitStack() as stack:
        if source.is_dir():
            uploads = in_folder(source)
        elif not source.exists():
            raise UserError(f"{source} does not exist.")
        elif source.suffix.lower() in (".zip", ""):
            uploads = in_zip(stack.enter_context(open_zip(source)), MAX_TOTAL_BYTES)
        else:
            uploads = [Upload(split(os.fsencode(source.name)), lambda: source.open("rb"))]
        # Two garbled names could be taken for one student's.
        if any(UNDECODED in "".join(upload.parts) for upload in uploads):
            raise UserError(
                f"some names in {source} are not UTF-8, but in an older encoding such as Korean "
                "Windows's cp949. Unpack the ZIP on the machine that made it, and name the folder."
            )
        yield uploads


def open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (zipfile.BadZipFile, UnicodeDecodeError):
        raise UserError(f"{path} is not a folder or a whole ZIP. Download it again.") from None


def in_folder(folder: Path) -> list[Upload]:
    found = []
    for path in folder.rglob("*"):
        parts = split(os.fsencode(path.relative_to(folder)))
        if is_wanted(parts) and not path.is_dir():
            found.append(Upload(parts, partial(open_ordinary, path)))
            check_count(len(found))
    return sorted(found, key=lambda upload: upload.parts)


def open_ordinary(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():
        raise OSError("it is a link or a special file")
    return path.open("rb")


def in_zip(archive: zipfile.ZipFile, most_bytes: int) -> list[Upload]:
    members = [member for member in archive.infolist() if not member.is_dir()]
    check_count(len(members))
    if sum(member.file_size for member in members) > most_bytes:
        raise UserError(f"the ZIP would unpack to over {most_bytes // 10**6:,} MB, the limit.")
    found = []
    for member in members:
        parts = split(name_in_utf8(member))
        if is_wanted(parts):
            found.append(Upload(parts, partial(open_member, archive, member)))
    return found


def name_in_utf8(member: zipfile.ZipInfo) -> bytes:
    """Many programs write names in UTF-8 without saying so."""
    has_unicode_path = member.filename != zipfile.ZipInfo(member.orig_filename).filename
    is_decoded = has_unicode_path or member.flag_bits & UTF8_FLAG
    return member.filename.encode("utf-8" if is_decoded else "cp437")


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile bounds its output for these two methods only.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError("it is compressed in an unusual way")
    return archive.open(member)


def check_count(count: int) -> None:
    if count > MAX_FILES:
        raise UserError(f"there are over {MAX_FILES:,} files, the limit.")


def split(path: bytes) -> tuple[str, ...]:
    parts = [part for part in re.split(rb"[/\\]", path[-MAX_PATH:]) if part.strip(b".")]
    return tuple(unicodedata.normalize("NFC", p.decode("utf-8", "replace")) for p in parts)


def is_wanted(parts: tuple[str, ...]) -> bool:
    clutter = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
    return bool(parts) and not any(part.startswith(".") or part in clutter for part in parts)

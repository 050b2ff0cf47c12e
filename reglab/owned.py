"""Writes into a user's folder, and replaces or deletes only what it wrote there itself."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from reglab.errors import UserError
from reglab.files import write_whole

VERSION = 1


def fingerprint(content: bytes) -> str:
    """The same whichever line endings git has checked the file out with."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


class OwnedFiles:
    """What one command has written in `folder`, as recorded in a hidden file there."""

    def __init__(self, folder: Path, command: str) -> None:
        if folder.exists() and not folder.is_dir():
            raise UserError(f"{folder} is a file. Name a folder.")
        self.folder, self._record = folder, folder / f".reglab-{command}.json"
        self.entries = self._read_record()

    def is_free(self, name: str) -> bool:
        """Whether nothing would be lost by writing this file."""
        path = self.folder / name
        if path.is_symlink() or not path.is_file():
            return not (path.is_symlink() or path.exists())
        return fingerprint(path.read_bytes()) == self.entries.get(name, {}).get("sha256")

    def holds(self, name: str, content: bytes) -> bool:
        path = self.folder / name
        return path.is_file() and fingerprint(path.read_bytes()) == fingerprint(content)

    def write(self, name: str, content: bytes, **notes: str) -> None:
        if not self.holds(name, content):
            write_whole(self.folder / name, content)
        entry = {"sha256": fingerprint(content), **notes}
        if self.entries.get(name) != entry:
            self.entries[name] = entry
            self._save_record()

    def require_free(self, names: Iterable[str]) -> None:
        if taken := [name for name in names if not self.is_free(name)]:
            raise UserError(
                f"nothing was written, because these files in {self.folder} are not reglab's or "
                f"have been edited: {', '.join(taken)}. Move them, or name another folder."
            )

    def replace_all(self, files: Mapping[str, bytes]) -> None:
        """Write `files`, and delete the unedited ones from last time that are not among them."""
        self.require_free(name for name in files if not self.holds(name, files[name]))
        for name, content in files.items():
            self.write(name, content)
        for name in self.entries.keys() - files.keys():
            if self.is_free(name):
                (self.folder / name).unlink(missing_ok=True)
            del self.entries[name]
        self._save_record()

    def _read_record(self) -> dict[str, dict[str, str]]:
        if not self._record.exists():
            return {}
        try:
            record = json.loads(self._record.read_bytes())
            if record["version"] > VERSION:
                raise UserError(f"{self._record} comes from a newer reglab. Upgrade this one.")
            entries = {name: dict(entry) for name, entry in record["files"].items()}
        except (ValueError, LookupError, TypeError, AttributeError):
            raise UserError(f"{self._record} is damaged. Delete it and try again.") from None
        root = self.folder.resolve()
        return {n: entry for n, entry in entries.items() if root in (root / n).resolve().parents}

    def _save_record(self) -> None:
        record = {"version": VERSION, "files": self.entries}
        write_whole(self._record, (json.dumps(record, indent=1, sort_keys=True) + "\n").encode())

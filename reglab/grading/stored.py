"""The JSON records of a course folder, and the digests by which things are known in them."""

import hashlib
import json
from pathlib import Path
from typing import Any

from reglab.errors import UserError
from reglab.files import write_whole

FORMAT = 2


def digest_of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def digest(*parts: object) -> str:
    return digest_of_bytes(ascii(parts).encode("ascii"))


def write_record(path: Path, fields: dict[str, Any]) -> None:
    write_whole(path, json.dumps({"format": FORMAT, **fields}, indent=1))


def read_record(path: Path) -> dict[str, Any]:
    try:
        fields = json.loads(path.read_bytes())
        is_later = fields.pop("format") > FORMAT
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(f"{path} is damaged. Restore it from a backup.") from None
    if is_later:
        raise UserError(f"{path} was written by a later release of regularization-lab. Upgrade.")
    return fields

"""Writes files whole, and ZIPs that depend on their contents alone."""

import io
import zipfile
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """An interruption or a full disk leaves either the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.reglab-draft")
    try:
        draft.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            is_script = content.startswith(b"#!")
            entry.create_system = 3  # Unix, or the permissions would be ignored
            entry.external_attr = (0o100755 if is_script else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()

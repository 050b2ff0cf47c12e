"""Loads a table from its content, by way of a real file."""

import tempfile
from pathlib import Path

from helpers.tables import load_table

BROUGHT = Path(__file__).with_name("brought")


def load_saved(content, target="price", **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_table(path, target, **options)

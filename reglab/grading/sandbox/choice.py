"""Which sandbox marks on this machine."""

from collections.abc import Iterable
from pathlib import Path

from reglab.errors import UserError
from reglab.grading.sandbox.bubblewrap import Bubblewrap
from reglab.grading.sandbox.launcher import Launcher
from reglab.grading.sandbox.webassembly import WebAssembly


def sandbox(private: Iterable[Path] = (), wanted: str | None = None) -> Launcher:
    """Bubblewrap, if it can start: it is quicker, and has every library that is installed."""
    if wanted != "webassembly":
        try:
            return Bubblewrap(private)
        except UserError:
            if wanted:
                raise
    return WebAssembly()

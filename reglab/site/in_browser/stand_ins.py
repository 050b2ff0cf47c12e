"""What takes the place of an explorer, and of a library that the browser's Python lacks."""

import base64
import pickle
from dataclasses import dataclass
from functools import cached_property
from typing import Any

TITLES = {"sklearn": "scikit-learn", "helpers": "matplotlib"}  # the page lacks only what draws

# The libraries that the running cell has tried to use.
lacking: set[str] = set()


def library_of(error: ImportError) -> str:
    top = (error.name or "a library").partition(".")[0]
    return TITLES.get(top, top)


def is_lack(error: BaseException) -> bool:
    return isinstance(error, ImportError) and (
        error.name == "helpers.live" or isinstance(error, ModuleNotFoundError)
    )


class Missing:
    """Importing is forgiven, since a lesson's first cell imports its pictures. Use is noted."""

    def __init__(self, library: str) -> None:
        self._library = library

    def __call__(self, *_: Any, **__: Any) -> "Missing":
        lacking.add(self._library)
        return self

    __getattr__ = __getitem__ = __call__

    def __iter__(self) -> Any:
        return self() or iter(())

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<{self._library} is missing>"


@dataclass
class Explorer:
    """The page's controls. `key` counts the stops that the page kept, and `kept` lists those."""

    settings: str
    kept: list[list[int]]
    key: list[int]

    @cached_property
    def _settings(self) -> Any:
        return pickle.loads(base64.b64decode(self.settings))

    @property
    def values(self) -> dict[str, Any]:
        return self._settings.values_at([stops[at] for stops, at in zip(self.kept, self.key)])

    @property
    def seed(self) -> int | None:
        return self.values.get("seed")

    @property
    def data(self) -> Any:
        return self._settings.data_for(self.values)

    def __repr__(self) -> str:
        return f"The explorer on this page, at {self.values}"

"""Runs inside the sandbox: stands in for plotting libraries that are missing there.

Drawing does nothing, even in the middle of a loop that computes an answer. Asking the library for
a number raises what its import would have, so that an answer which needs it is held.
"""

import dis
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from typing import Any, NoReturn

import numpy as np

LIBRARIES = {"matplotlib", "mpl_toolkits", "seaborn"}


class Drawing:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__array"):
            self._needed()
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator["Drawing"]:
        """Only as in `line, = plt.plot(...)`, where the caller says how many there are."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return (
            iter([self] * count) if dis.opname[operation] == "UNPACK_SEQUENCE" else self._needed()
        )

    def subplots(self, nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **_: Any) -> Any:
        axes = np.empty((nrows, ncols), dtype=object)
        axes.fill(self)
        return self, axes.squeeze()[()] if squeeze else axes

    def _itself(self, *_: Any, **__: Any) -> "Drawing":
        return self

    def _needed(self, *_: Any) -> NoReturn:
        raise ModuleNotFoundError("matplotlib draws nothing here, and so has no values")

    def __exit__(self, *_: Any) -> None:
        pass

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _itself
    __bool__ = __float__ = __index__ = __len__ = __lt__ = __gt__ = __le__ = __ge__ = _needed
    __round__ = __abs__ = __pow__ = __rtruediv__ = _needed


class Importer:
    """Last in line, so it is asked only for what is not installed."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        top = name.partition(".")[0]
        is_ours = top in LIBRARIES and isinstance(sys.modules.get(top, Drawing()), Drawing)
        return ModuleSpec(name, self, is_package=True) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> Drawing:
        return Drawing()

    def exec_module(self, _: Drawing) -> None:
        pass


def install() -> None:
    sys.meta_path.append(Importer())

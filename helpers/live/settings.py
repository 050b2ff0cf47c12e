"""From where an explorer's controls are to its values and its data. The website runs this too."""

import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Settings:
    stops: dict[str, list[Any]]  # of each slider
    grids: dict[str, tuple[list[float], list[float]]]  # of each handle
    seeded: bool
    data: Callable[..., Any] | None

    def values_at(self, key: list[int]) -> dict[str, Any]:
        at = iter(key)
        values = {name: stops[next(at)] for name, stops in self.stops.items()}
        for name, grid in self.grids.items():
            moving = [stops[index] for stops, index in zip(grid, at) if len(stops) > 1]
            values[name] = moving[0] if len(moving) == 1 else tuple(moving)
        return values | {"seed": next(at)} if self.seeded else values

    def data_for(self, values: dict[str, Any]) -> Any:
        if self.data is None:
            raise AttributeError("This explorer has no data of its own here.")
        wanted = inspect.signature(self.data).parameters
        takes_all = any(each.kind is each.VAR_KEYWORD for each in wanted.values())
        named = {name: value for name, value in values.items() if takes_all or name in wanted}
        return copy.deepcopy(self.data(**named))

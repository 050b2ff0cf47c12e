"""Chooses which of an explorer's settings a page has room for."""

import itertools
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reglab.site.needs import Needs, needed_stops

SAMPLES = 6


@dataclass(frozen=True)
class Share:
    """A control's stops: how many it has, the fewest worth having, and its share of any more.

    It must have `needed` of them. A two-way handle has `ways=2`, and its count is squared.
    """

    stops: int
    fewest: int
    appetite: float
    needed: int = 1
    ways: int = 1


def ranked_stops(values: Sequence[float], needed: Collection[int]) -> list[int]:
    """Every stop's index, the most wanted first, so that any head of the list is a good grid.

    After those that are needed and the two ends comes whichever is farthest from those already
    taken, with a preference for round values.
    """

    def appeal(value: float) -> float:
        digits = f"{abs(value):e}".partition("e")[0].replace(".", "").rstrip("0")
        return {"1": 2.5, "2": 1.6, "5": 1.6}.get(digits, 1)

    appeals, everywhere = np.array([*map(appeal, values)]), np.arange(len(values))
    ranked = list(dict.fromkeys([*needed, 0, len(values) - 1]))
    while len(ranked) < len(values):
        gaps = np.abs(everywhere[:, None] - ranked).min(axis=1)
        ranked.append(int((gaps * appeals).argmax()))
    return ranked


def grid_shape(shares: Sequence[Share], room: int) -> list[int]:
    """How many stops each keeps: what it needs, and more within `room`. The main one is first."""

    def size(shape: list[int]) -> int:
        return math.prod(count**share.ways for count, share in zip(shape, shares))

    shape = [min(max(share.fewest, share.needed), share.stops) for share in shares]
    growing = range(len(shares))
    if size(shape) > room:
        shape, growing = [share.needed for share in shares], range(1)
    while growable := [
        axis
        for axis in growing
        if shape[axis] < shares[axis].stops
        and size([*shape[:axis], shape[axis] + 1, *shape[axis + 1 :]]) <= room
    ]:
        shape[min(growable, key=lambda axis: (shape[axis] + 1) / shares[axis].appetite)] += 1
    return shape


class Grid:
    """Every setting of the sliders, with any one handle moved, for each of a few samples."""

    def __init__(self, stage: dict[str, Any], start: list[int], needs: Needs) -> None:
        self.start, needed = start, needed_stops(stage, start, needs)
        self.ranked = [
            ranked_stops([*map(float, stops["labels"])], indices)
            for stops, indices in zip(stage["stops"], needed)
        ]
        self.handles = [control["at"] for control in stage["controls"] if len(control["at"]) > 1]
        self.shares: dict[tuple[int, ...], Share] = {}  # by the positions that have each
        for control in stage["controls"]:
            is_handle = control["at"] in self.handles
            positions = tuple(itertools.chain(*self.handles) if is_handle else control["at"])
            stops = max(len(self.ranked[position]) for position in positions)
            least = max(len(needed[position]) for position in positions)
            ways = max(map(self._ways, self.handles)) if is_handle else 1
            # What is dragged or played should be smooth, and a short slider should miss no stop.
            if not self.shares:
                share = Share(stops, 16 // ways, 10, max(2, least), ways)
            elif control.get("play"):
                share = Share(stops, 16, 10, least)
            else:
                share = Share(stops, least + 2, 5 if stops <= 12 else 2.5, least, ways)
            self.shares.setdefault(positions, share)
        if len(start) > len(self.ranked):
            samples = max(SAMPLES, len(needed[-1]))
            self.shares[len(start) - 1,] = Share(samples, 1, 0.7, len(needed[-1]))
            self.ranked.append([*range(start[-1], start[-1] + samples)])

    def _ways(self, positions: list[int]) -> int:
        return sum(len(self.ranked[position]) > 1 for position in positions)

    def kept(self, room: int) -> list[list[int]]:
        """For each position of a key, what the page keeps, if it has room for so many frames."""
        shape = grid_shape([*self.shares.values()], room // max(1, len(self.handles)))
        counts = {position: n for positions, n in zip(self.shares, shape) for position in positions}
        return [sorted(self.ranked[position][: counts[position]]) for position in sorted(counts)]

    def keys(self, kept: list[list[int]]) -> list[tuple[int, ...]]:
        keys: list[tuple[int, ...]] = []
        for moved in self.handles or [[]]:
            resting = set(itertools.chain(*self.handles)) - set(moved)
            axes = [[self.start[at]] if at in resting else each for at, each in enumerate(kept)]
            # Neighbours along the first slider compress well together, so it varies fastest.
            keys += (key[::-1] for key in itertools.product(*axes[::-1]))
        return [*dict.fromkeys(keys)]

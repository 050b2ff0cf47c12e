"""A handle: a slider whose thumb is on the picture, and which may move in two directions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.live.bitmap import DENSITY
from helpers.live.sliders import nearest_stop, short_label, tidy_stops


@dataclass(frozen=True)
class Handle:
    name: str
    axes: Axes
    grid: tuple[list[float], list[float]]  # its stops across, and up
    start: tuple[int, int]

    def stops_on_page(self) -> list[dict[str, Any]]:
        """For each direction, the stops' labels and their places in CSS pixels."""
        xs, ys = self.grid
        across = self.axes.transData.transform([(x, ys[0]) for x in xs])
        up = self.axes.transData.transform([(xs[0], y) for y in ys])
        room = self.axes.bbox.padded(1)
        if not all(room.contains(*place) for place in (*across, *up)):
            raise ValueError(f"The handle {self.name!r} has stops beyond the limits of its axes.")
        return [
            {
                "labels": [short_label(value, 4) for value in values],
                "places": np.round(places / DENSITY, 1).tolist(),
            }
            for values, places in ((xs, across[:, 0]), (ys, up[:, 1]))
        ]


def handle(name: str, axes: Axes, x: ArrayLike, y: ArrayLike, start: ArrayLike) -> Handle:
    """A ring on `axes` that can be picked up, on the stop nearest to `start`.

    Give a number for a coordinate that is fixed, and a list of stops for one that moves. Its value,
    like `start`, is the coordinate that moves or, if both do, the pair (x, y).
    """
    xs, ys = (sorted(set(tidy_stops(np.atleast_1d(stops)))) for stops in (x, y))
    moving = (len(xs) > 1) + (len(ys) > 1)
    if not (moving and xs and ys):
        raise ValueError(f"The handle {name!r} needs an x and a y, and two stops for one of them.")
    if np.size(start) != moving:
        wanted = "one number" if moving == 1 else "a pair (x, y)"
        raise ValueError(f"The start of the handle {name!r} must be {wanted}.")
    start_x, start_y = np.resize(start, 2)
    return Handle(name, axes, (xs, ys), (nearest_stop(xs, start_x), nearest_stop(ys, start_y)))

"""Lines at under half of matplotlib's cost, most of which goes on working out how they look."""

from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from helpers.live.recorder import Recorder, Shape

LOOKS_KEPT = 256  # for each axes


class _Line(Line2D):
    """Copies of one line share `look`: the shapes of the first of them to be recorded."""

    look: list[Shape]

    def set_clip_path(self, *_: Any, **__: Any) -> None:
        """Our panels are rectangles, which matplotlib would find out again for each line."""
        if self.axes:
            self.set_clip_box(self.axes.bbox)

    def draw(self, renderer: RendererBase) -> None:
        if not isinstance(renderer, Recorder):
            super().draw(renderer)
        elif self.look and np.size(self.get_xdata()):
            points = np.column_stack(np.broadcast_arrays(*self.get_data()))
            renderer.repeat(self.look, self.get_transform().transform(points))
        else:
            before = len(renderer.shapes)
            super().draw(renderer)
            self.look += renderer.shapes[before:]


def _blank(properties: tuple[tuple[str, Any], ...]) -> _Line:
    line = _Line([], [], **dict(properties))
    line.look = []
    return line


def add_line(axes: Axes, xs: ArrayLike, ys: ArrayLike, properties: dict[str, Any]) -> None:
    """As `axes.plot`, for straight segments and a marker on every point."""
    if "blank_line" not in vars(axes):  # kept on the axes, so as to be freed with them
        vars(axes)["blank_line"] = lru_cache(LOOKS_KEPT)(_blank)
    line = copy(vars(axes)["blank_line"](tuple(properties.items())))
    line.set_data(xs, ys)
    axes.add_artist(line)

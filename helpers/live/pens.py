"""Lines and areas at a fraction of matplotlib's cost, most of which goes on building artists.

In an explorer, matplotlib works out each look once. After that a stroke is only its points.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from helpers.live.recorder import Recorder, Shape

# For each axes. Most of a frame's strokes were in the frame before, too.
LOOKS_KEPT, STROKES_KEPT = 256, 32
SAMPLE = Path([(1, 1), (2, 2), (2, 1)])


class View(NamedTuple):
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    xscale: str
    yscale: str


@dataclass(frozen=True)
class Stroke:
    """A line through `points`, or with `codes` a filled path. Bytes, so that it can be a key."""

    properties: tuple[tuple[str, Any], ...]
    points: bytes
    codes: bytes | None = None

    @property
    def vertices(self) -> np.ndarray:
        return np.frombuffer(self.points).reshape(-1, 2)

    def path(self, vertices: np.ndarray) -> Path:
        return Path(vertices, None if self.codes is None else np.frombuffer(self.codes, np.uint8))

    def add_to(self, axes: Axes) -> Artist:
        if self.codes is None:
            return axes.add_artist(Line2D(*self.vertices.T, **dict(self.properties)))
        return axes.add_artist(PathPatch(self.path(self.vertices), **dict(self.properties)))


class Pen:
    """Takes the strokes for an axes whose limits are now fixed. It is kept on the axes."""

    def __init__(self, axes: Axes, recorder: Recorder) -> None:
        self.axes, self.recorder, self.view = axes, recorder, _current_view(axes)
        self.to_pixels: Any = axes.transData.frozen()
        self.strokes: list[Stroke] = []
        self.look = lru_cache(LOOKS_KEPT)(self._look)
        self.recorded = lru_cache(STROKES_KEPT)(self._recorded)
        vars(axes)["pen"] = self

    def _look(self, properties: tuple, is_line: bool) -> tuple[float, list[Shape]]:
        codes = None if is_line else bytes([Path.MOVETO, Path.LINETO, Path.LINETO])
        sample = Stroke(properties, _bytes(SAMPLE.vertices), codes).add_to(self.axes)
        try:
            return sample.get_zorder(), self.recorder.shapes_of(sample)
        finally:
            sample.remove()

    def _recorded(self, stroke: Stroke) -> tuple[float, list[Shape]]:
        """Its zorder, and its shapes."""
        zorder, look = self.look(stroke.properties, stroke.codes is None)
        if not stroke.points:
            return zorder, []
        path = stroke.path(self.to_pixels.transform(stroke.vertices))
        return zorder, [self.recorder.repeat(shape, path) for shape in look]


def add_line(axes: Axes, xs: ArrayLike, ys: ArrayLike, properties: dict[str, Any]) -> None:
    """As `axes.plot`, for straight segments and a marker on every point."""
    points = np.empty((np.broadcast(xs, ys).size, 2))
    points[:, 0], points[:, 1] = xs, ys
    _add(axes, Stroke(tuple(properties.items()), points.tobytes()))


def add_area(axes: Axes, outline: Path, properties: dict[str, Any]) -> None:
    """As adding a `PathPatch`, for straight edges."""
    codes = np.asarray(outline.codes, np.uint8).tobytes()
    _add(axes, Stroke(tuple(properties.items()), _bytes(outline.vertices), codes))


def view_of(axes: Axes) -> View:
    return vars(axes)["pen"].view if "pen" in vars(axes) else _current_view(axes)


def _add(axes: Axes, stroke: Stroke) -> None:
    if "pen" in vars(axes):
        vars(axes)["pen"].strokes.append(stroke)
    else:
        stroke.add_to(axes)


def _current_view(axes: Axes) -> View:
    return View(axes.get_xlim(), axes.get_ylim(), axes.get_xscale(), axes.get_yscale())


def _bytes(points: ArrayLike) -> bytes:
    return np.asarray(points, dtype=float).tobytes()

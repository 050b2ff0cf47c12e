"""A figure and the function that draws on it, turned into frames. No widgets here."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import product
from operator import itemgetter
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure, FigureBase

from helpers.live.bitmap import DENSITY, png_base64, render
from helpers.live.pens import Pen
from helpers.live.recorder import Recorder

# JupyterLab may deliver widget messages on a second thread, and matplotlib is not thread-safe.
_one_at_a_time = threading.RLock()


@dataclass(frozen=True)
class Drawing:
    """What one call of an explorer's function produced. `drawing["fit"]` finds it by label."""

    artists: list[Artist]
    text: str

    def __getitem__(self, label: str) -> Any:
        return {artist.get_label(): artist for artist in reversed(self.artists)}[label]


class Scene:
    """Whatever is on `figure` now holds still. Whatever `draw` adds lasts for one frame."""

    def __init__(self, figure: Figure, draw: Callable[..., str | None]) -> None:
        self.figure, self.draw = figure, draw
        with _one_at_a_time:
            self.canvas = render(figure)
        figure.set_layout_engine("none")
        for axes in figure.axes:
            axes.set_autoscale_on(False)
        self.recorder = Recorder(figure)
        self.pens = [Pen(axes, self.recorder) for axes in figure.axes]
        self.holders: list[Artist] = figure.findobj(lambda a: isinstance(a, FigureBase | Axes))
        self.fixed, self.scales = set(self._children()), self._scales()
        # An artist reports each change to itself. Those that hold others also report additions.
        self.altered: list[Artist] = []
        self._drawing = False
        for artist in figure.findobj(lambda a: not isinstance(a, FigureBase | Axes | Axis)):
            artist.stale_callback = lambda changed, _: self._note(changed)

    def stage(self) -> dict[str, Any]:
        """The still part, in CSS pixels. A narrow window stacks the subfigures (`tiles`)."""
        boxes = [part.bbox for part in self.figure.subfigs] or [self.figure.bbox]
        return {
            "size": [float(length / DENSITY) for length in self.figure.bbox.size],
            "tiles": [[float(edge / DENSITY) for edge in box.bounds] for box in boxes],
            "background": png_base64(self.canvas.buffer_rgba()),
        }

    def frame(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The moving part, as the browser takes it."""
        with self._called(values) as (artists, text):
            layers = [(artist.get_zorder(), self.recorder.shapes_of(artist)) for artist in artists]
            layers += [pen.recorded(stroke) for pen in self.pens for stroke in pen.strokes]
        layers.sort(key=itemgetter(0))
        return {"shapes": [shape for _, shapes in layers for shape in shapes], "text": text}

    def pixels(self, values: Mapping[str, Any]) -> tuple[Any, str]:
        """Both parts as matplotlib itself paints them, and the text."""
        with self.drawn(values) as drawing:
            background = self.canvas.copy_from_bbox(self.figure.bbox)
            try:
                for artist in drawing.artists:
                    self.figure.draw_artist(artist)
                return np.array(self.canvas.buffer_rgba()), drawing.text
            finally:
                self.canvas.restore_region(background)

    @contextmanager
    def drawn(self, values: Mapping[str, Any]) -> Iterator[Drawing]:
        with self._called(values) as (artists, text):
            artists += [stroke.add_to(pen.axes) for pen in self.pens for stroke in pen.strokes]
            yield Drawing(sorted(artists, key=lambda artist: artist.get_zorder()), text)

    @contextmanager
    def _called(self, values: Mapping[str, Any]) -> Iterator[tuple[list[Artist], str]]:
        """The artists that `draw` added, and its text. The pens hold its strokes meanwhile."""
        with _one_at_a_time:
            try:
                self._drawing = True
                text = self.draw(**values)
                self._drawing = False
                children = self._children()
                self._require_still(children)
                artists = self._added(children)
                if not (artists or any(pen.strokes for pen in self.pens)):
                    raise ValueError("An explorer's function must add something to the axes.")
                yield artists, "" if text is None else str(text)
            finally:
                self._clear()

    def _require_still(self, children: list[Artist]) -> None:
        if self._scales() != self.scales:
            raise ValueError(
                "Set an explorer's axis limits once, outside its function, and its ticks too."
            )
        if changed := self.altered or [*self.fixed.difference(children)]:
            raise ValueError(
                f"The function changed or removed a {type(changed[0]).__name__} that was on the "
                "figure beforehand. Those are drawn only once, titles and labels too. Plot what "
                "moves inside the function, and return changing words as its text."
            )

    def _note(self, changed: Artist) -> None:
        if self._drawing and not self.altered:
            self.altered = [changed]

    def _children(self) -> list[Artist]:
        return [child for holder in self.holders for child in holder.get_children()]

    def _added(self, children: list[Artist]) -> list[Artist]:
        return [child for child in children if child not in self.fixed]

    def _scales(self) -> list[tuple[Any, ...]]:
        return [
            (*axis.get_view_interval(), axis.major.locator, axis.major.formatter, axes.axison)
            for axes in self.holders
            if isinstance(axes, Axes)
            for axis in (axes.xaxis, axes.yaxis)
        ]

    def _clear(self) -> None:
        self._drawing = False
        for pen in self.pens:
            pen.strokes.clear()
        if added := self._added(self._children()):
            self._remove(added)

    def _remove(self, artists: list[Artist]) -> None:
        for artist in artists:
            with suppress(NotImplementedError):  # a new title or spine, left by `axes.clear`
                artist.remove()
        # matplotlib 3.10 would reuse a figure's removed title or label, and never show it again.
        for holder, label in product(self.holders, ["_suptitle", "_supxlabel", "_supylabel"]):
            if (text := getattr(holder, label, None)) and text not in self.fixed:
                setattr(holder, label, None)
        for axes in self.figure.axes:
            axes.containers.clear()
            axes.set_prop_cycle(None)  # or a line's default colour would depend on earlier frames

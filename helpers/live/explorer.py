"""An explorer: a figure, its sliders, and a function from their values to what moves."""

import inspect
import os
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import ipywidgets as widgets
from matplotlib.figure import Figure

from helpers.live.bitmap import Bundle, picture_bundle, with_caption
from helpers.live.cells import cells
from helpers.live.picture import Frame, Picture
from helpers.live.scene import Drawing, Scene
from helpers.live.sliders import stops_of

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Explorer:
    """Sliders that move a matplotlib figure.

    What is on `figure` already holds still, and so do its axis limits. `draw` takes each slider's
    value by name, plots whatever moves, and returns a line of text. It must depend on its
    arguments alone, because frames are drawn ahead of time and in any order. The first slider is
    the main one.

    With a `seed`, `draw` takes that too and a "New sample" button changes it. `data` is the
    function that makes the explorer's data, from whichever of the same arguments it names.
    """

    open: ClassVar[list["Explorer"]] = []

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str | None],
        sliders: Mapping[str, widgets.SelectionSlider],
        *,
        alt: str,
        seed: int | None = None,
        data: Callable[..., Any] | None = None,
    ) -> None:
        if not sliders or not all(isinstance(s, widgets.SelectionSlider) for s in sliders.values()):
            raise TypeError("An explorer needs sliders made by `slider` or `log_slider`.")
        self.sliders, self.alt, self.seed, self._data = dict(sliders), alt, seed, data
        self.stops = {name: stops_of(control) for name, control in sliders.items()}
        self._scene: Scene | None = Scene(figure, draw)
        stage = self.scene.stage() | {"alt": alt, "stops": [*map(len, self.stops.values())]}
        self.picture = Picture(stage, self.key, self.frame)
        controls = [control.add_class("reglab-slider") for control in sliders.values()]
        links = [
            widgets.jsdlink((control, "index"), (self.picture, f"index{position}"))
            for position, control in enumerate(controls)
        ]
        children = [*controls, self.picture]
        if seed is not None:
            children.append(widgets.Button(description="New sample"))
            children[-1].on_click(lambda _: self.new_sample())
        self.widget = widgets.VBox(children).add_class("reglab-explorer")
        self._parts = [*links, self.widget, *children]
        Explorer.open.append(self)
        cells.on_rerun(self.close)

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            raise RuntimeError("This explorer is closed. Run the cell that made it again.")
        return self._scene

    @property
    def key(self) -> list[int]:
        """Which stop each slider is on, then the seed if there is one."""
        indices = [control.index for control in self.sliders.values()]
        return indices if self.seed is None else [*indices, self.seed]

    @property
    def values(self) -> dict[str, Any]:
        """Where the sliders are now, and the seed."""
        return self._values_at(self.key)

    @property
    def data(self) -> Any:
        """The data behind the picture as it is now."""
        if self._data is None:
            raise AttributeError("This explorer has no data of its own.")
        wanted = inspect.signature(self._data).parameters
        return self._data(**{name: value for name, value in self.values.items() if name in wanted})

    def new_sample(self) -> None:
        if self.seed is None:
            raise ValueError("This explorer draws no random data.")
        self.seed += 1
        setattr(self.picture, f"index{len(self.sliders)}", self.seed)

    def frame(self, key: list[int]) -> Frame:
        return self.scene.frame(self._values_at(key))

    def drawing(self, **values: Any) -> Drawing:
        """The artists and text for these values. Those not given stay where the sliders are."""
        with self.scene.drawn(self.values | values) as drawing:
            return drawing

    def close(self) -> None:
        """Let go of the widgets and the figure, which IPython's `Out` would keep alive."""
        if self._scene is None:
            return
        for part in self._parts:
            for widget in (part, getattr(part, "layout", None), getattr(part, "style", None)):
                if widget is not None:
                    widget.close()
        Explorer.open.remove(self)
        self._scene = None
        del self.picture, self.widget, self._parts

    def _values_at(self, key: list[int]) -> dict[str, Any]:
        values = {name: stops[index] for (name, stops), index in zip(self.stops.items(), key)}
        return values if self.seed is None else values | {"seed": key[-1]}

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        """The live widget, beside a PNG for readers with no kernel."""
        scene = self.scene
        try:
            pixels, text = scene.pixels(self.values)
        except Exception as error:
            pixels, text = scene.canvas.buffer_rgba(), f"{type(error).__name__}: {error}"
        settings = ", ".join(f"{s.description} = {s.label}" for s in self.sliders.values())
        caption = f"Run this cell to drag the sliders. Shown here: {settings}.\n{text}"
        stand_in = picture_bundle(with_caption(pixels, caption), self.alt, caption)
        # Only anywidget's bundle exists on ipywidgets 7, and it holds what Colab needs.
        return live_bundle(stand_in, self.picture._repr_mimebundle_(), self.widget.model_id)


def live_bundle(stand_in: Bundle, of_anywidget: Any, model_id: str) -> Bundle:
    """A widget, beside what stands in for it in a saved notebook. Its metadata marks it as ours."""
    (content, metadata), (view, view_metadata) = stand_in, of_anywidget
    link = view[WIDGET_VIEW] | {"model_id": model_id}
    # The save hook tells by this whether the kernel is still there. On Windows, the process
    # that the server knows is a launcher, our parent.
    details = view_metadata.get(WIDGET_VIEW, {}) | {"processes": [os.getpid(), os.getppid()]}
    marks = {WIDGET_VIEW: details, "reglab": {"stands_in": True}}
    return content | {WIDGET_VIEW: link}, metadata | marks

"""An explorer: a figure, its controls, and a function from their values to what moves."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from matplotlib.figure import Figure

from helpers.live.bitmap import Bundle, picture_bundle, with_caption
from helpers.live.cells import cells
from helpers.live.handles import Handle
from helpers.live.prediction import Prediction
from helpers.live.scene import Drawing, Scene
from helpers.live.settings import Settings
from helpers.live.sliders import Slider, stops_of
from helpers.live.widget import ExplorerWidget, Frame

# Not "run this cell", which fails on a fresh kernel and takes the picture with it.
RUN_ALL = "Choose Run ▸ Run All Cells"

Controls = Mapping[str, Slider | Handle]


class Explorer:
    """Sliders and handles that move a matplotlib figure.

    What is on `figure` already holds still, and so do its axis limits. `draw` takes each control's
    value by name, plots whatever moves, and returns a line of text. It must depend on its
    arguments alone, because frames are drawn ahead of time and in any order. The first control is
    the main one.

    With a `seed`, `draw` takes that too and a "New sample" button changes it. `data` is the
    function that makes the explorer's data, from whichever of the same arguments it names.
    """

    open: ClassVar[list["Explorer"]] = []

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str | None],
        sliders: Controls,
        *,
        alt: str,
        seed: int | None = None,
        data: Callable[..., Any] | None = None,
        prediction: Prediction | None = None,
    ) -> None:
        self.sliders = {name: s for name, s in sliders.items() if isinstance(s, Slider)}
        handles = {name: h for name, h in sliders.items() if isinstance(h, Handle)}
        if not 0 < len(sliders) == len(self.sliders) + len(handles):
            raise TypeError("An explorer needs controls from `slider`, `log_slider` or `handle`.")
        self.stops = {name: stops_of(control) for name, control in self.sliders.items()}
        self.grids = {name: handle.grid for name, handle in handles.items()}
        self.alt, self.settings = alt, Settings(self.stops, self.grids, seed is not None, data)
        self._question = f"Predict. {prediction}\n" if prediction else ""
        self._scene: Scene | None = Scene(figure, draw)
        stage = self.scene.stage() | _controls_on_page(sliders)
        stage |= {"alt": alt, "prediction": prediction and prediction.stage()}
        held = [index for handle in handles.values() for index in handle.start]
        held += [] if seed is None else [int(seed)]
        rails = [*self.sliders.values()]
        for control in rails:
            control.take_out()
        self.widget = ExplorerWidget(self.frame, stage=stage, sliders=rails, held=held)
        self._cell = cells.current()
        Explorer.open.append(self)
        cells.on_rerun(self.close)

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            raise RuntimeError("This explorer is closed. Run the cell that made it again.")
        return self._scene

    @property
    def key(self) -> list[int]:
        """Which stop each slider is on, then each handle across and up, then any seed."""
        return [*(control.index for control in self.sliders.values()), *self.widget.held]

    @property
    def values(self) -> dict[str, Any]:
        """Where the controls are now, and the seed."""
        return self.values_at(self.key)

    @property
    def seed(self) -> int | None:
        return self.key[-1] if self.settings.seeded else None

    @property
    def data(self) -> Any:
        """The data behind the picture as it is now: a copy, which is yours to change."""
        return self.settings.data_for(self.values)

    def values_at(self, key: list[int]) -> dict[str, Any]:
        return self.settings.values_at(key)

    def frame(self, key: list[int]) -> Frame:
        return self.scene.frame(self.values_at(key))

    def drawing(self, **values: Any) -> Drawing:
        """The artists and text for these values. Those not given stay where the controls are."""
        with self.scene.drawn(self.values | values) as drawing:
            return drawing

    def close(self) -> None:
        """Let go of the widgets and the figure, which IPython's `Out` would keep alive."""
        if self._scene is None:
            return
        self.widget.close()
        Explorer.open.remove(self)
        in_use = {control for other in Explorer.open for control in other.sliders.values()}
        for control in set(self.sliders.values()) - in_use:
            if control.cell == self._cell:  # another cell's may be on show there
                control.put_away()
        self._scene = None

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        """The live widget, beside a PNG for readers with no kernel."""
        scene = self.scene
        try:
            pixels, text = scene.pixels(self.values)
        except Exception as error:
            pixels, text = scene.canvas.buffer_rgba(), f"{type(error).__name__}: {error}"
        settings = ", ".join(f"{s.description} = {s.label}" for s in self.sliders.values())
        shown = f" Shown here: {settings}." if settings else ""
        caption = f"{RUN_ALL} to move this picture.{shown}\n{self._question}{text}"
        stand_in = picture_bundle(with_caption(pixels, caption), self.alt, caption)
        return live_bundle(stand_in, self.widget._repr_mimebundle_())


def _controls_on_page(controls: Controls) -> dict[str, Any]:
    """`stops` has an entry for each position in a key, and each control names its positions."""
    stops: list[dict[str, Any]] = []
    listed: dict[str, dict[str, Any]] = {}
    for name, slider in controls.items():
        if isinstance(slider, Slider):
            listed[name] = {"name": slider.description, "at": [len(stops)], "play": slider.play}
            stops.append({"labels": [label for label, _ in slider.options]})
    for name, handle in controls.items():
        if isinstance(handle, Handle):
            listed[name] = {"name": handle.name, "at": [len(stops), len(stops) + 1]}
            stops += handle.stops_on_page()
    return {"stops": stops, "controls": [listed[name] for name in controls]}


def live_bundle(stand_in: Bundle, of_widget: Any) -> Bundle:
    """A widget, beside what stands in for it in a saved notebook. Its metadata marks it as ours."""
    (content, metadata), (view, view_metadata) = stand_in, of_widget
    return view | content, view_metadata | metadata | {"reglab": {"stands_in": True}}

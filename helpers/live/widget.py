"""The widget that shows an explorer, and carries its frames from the kernel to the browser."""

import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from ipywidgets import widget_serialization

from helpers.live.cells import cells

SECONDS_PER_REPLY = 0.03  # a cell, or a more urgent frame, waits behind a few of these

Frame = dict[str, Any]


def _browser_files(*names: str) -> str:
    folder = Path(__file__).with_name("browser")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


# Joined into one module, since neither a widget nor a page opened from a disk can import a file.
EXPLORER_JS = _browser_files(
    "frames.js", "painter.js", "slider.js", "play.js", "handle.js", "prediction.js", "explorer.js"
)
EXPLORER_CSS = _browser_files("explorer.css")


class ExplorerWidget(anywidget.AnyWidget):
    """A frame's key is each slider's index, then `held`: two for each handle, then any seed."""

    _esm = _browser_files("loader.js")
    _css = EXPLORER_CSS + _browser_files("jupyter.css")
    code = traitlets.Unicode(EXPLORER_JS + _browser_files("jupyter.js")).tag(sync=True)
    stage = traitlets.Dict().tag(sync=True)
    first = traitlets.Dict().tag(sync=True)
    sliders: Any = traitlets.List().tag(sync=True, **widget_serialization)
    held = traitlets.List(traitlets.Int()).tag(sync=True, echo_update=False)
    chosen = traitlets.Int(None, allow_none=True).tag(sync=True, echo_update=False)

    def __init__(self, frame_at: Callable[[list[int]], Frame], **traits: Any) -> None:
        self.frame_at = frame_at
        key = [*(slider.index for slider in traits["sliders"]), *traits["held"]]
        super().__init__(first=self._frame_or_error(key), **traits)
        self.on_msg(self._serve)

    def _frame_or_error(self, key: list[int]) -> Frame:
        try:
            return self.frame_at(key) | {"key": key}
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            text = f"{type(error).__name__}: {error} (in {where.name}, line {where.lineno})"
            return {"key": key, "failed": True, "shapes": [], "text": text}

    def _serve(self, _: Any, request: dict[str, Any], __: Any) -> None:
        keys = request["keys"]
        if cells.running:  # we are on a second thread, and the student's cell comes first
            keys = keys[:1] if request["urgent"] else []
        more, deadline = True, time.perf_counter() + SECONDS_PER_REPLY * request["replies"]
        while more:
            frames = self._one_reply(keys)
            keys = keys[len(frames) :]
            more = bool(keys) and time.perf_counter() < deadline
            self.send({"id": request["id"], "frames": frames, "more": more})

    def _one_reply(self, keys: list[list[int]]) -> list[Frame]:
        frames, deadline = [], time.perf_counter() + SECONDS_PER_REPLY
        for key in keys:
            frames.append(self._frame_or_error(key))
            if time.perf_counter() > deadline:
                break
        return frames

    def close(self) -> None:
        if self.comm is not None:
            self.on_msg(self._serve, remove=True)
            with self.hold_sync():  # the browser keeps a closed widget's last state
                self.code, self.stage, self.first = "", {}, {}
            self.send_state("first")  # and the state before that
            self.layout.close()
        super().close()

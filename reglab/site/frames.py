"""Runs in a lesson's kernel, and draws ahead of time every frame that its page will hold."""

import base64
import gzip
import json
import math
import pickle
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from helpers.live import Explorer
from helpers.live.bitmap import png_base64
from helpers.live.settings import Settings
from reglab.errors import UserError
from reglab.site.grid import Grid
from reglab.site.needs import Needs

FRAMES_PER_CONTROL = 2000  # bounds the time to build, and the memory that a phone needs
TRIAL_FRAMES = 150
TO_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def export(exchange: str, budget: int) -> None:
    """The file has the needs of each widget on the page. It gets `budget` bytes of recordings."""
    needs, recordings = json.loads(Path(exchange).read_bytes()), dict[str, Any]()
    waiting = sorted((e for e in Explorer.open if e.widget.model_id in needs), key=_settings)
    reply: dict[str, Any] = {"recordings": recordings, "modules": [*sys.modules]}
    for done, explorer in enumerate(waiting):  # what the small ones leave goes to the large
        widget = explorer.widget.model_id
        try:
            recordings[widget] = record(explorer, budget // (len(waiting) - done), needs[widget])
        except UserError as error:
            reply = {"failed": widget, "why": str(error)}
            break
        budget -= len(json.dumps(recordings[widget]))
    Path(exchange).write_text(json.dumps(reply), encoding="utf-8")


def _settings(explorer: Explorer) -> int:
    return math.prod(len(stops["labels"]) for stops in explorer.widget.stage["stops"])


def record(explorer: Explorer, budget: int, needs: Needs) -> dict[str, Any]:
    """What player.js needs to play this explorer, in about `budget` bytes at most."""
    still = png_base64(explorer.scene.pixels(explorer.values)[0])
    stage, start, settings = explorer.widget.stage, explorer.key, _pickled(explorer.settings)
    budget -= len(still) + len(json.dumps(stage)) + len(settings)
    grid, shapes = Grid(stage, start, needs), Shapes()
    most = FRAMES_PER_CONTROL * min(len(start), 3)

    @cache
    def frame(key: tuple[int, ...]) -> tuple[str, list[str]]:
        drawn = explorer.frame([*key])
        return drawn["text"], [*map(shapes.text_of, drawn["shapes"])]

    def attempt(room: int) -> tuple[list[list[int]], int, str]:
        kept = grid.kept(room)
        keys = grid.keys(kept)
        return kept, len(keys), _pack({_renumbered(key, kept): frame(key) for key in keys})

    fewest = grid.kept(0)
    if (count := len(grid.keys(fewest))) > most:
        raise UserError(f"it needs {count:,} frames, and a page holds at most {most:,}.")
    kept, count, packed = attempt(TRIAL_FRAMES)
    while True:
        kept, count, packed = attempt(min(int(0.98 * count * budget / len(packed)), most))
        if len(packed) <= budget:
            break
        if kept == fewest:
            raise UserError(f"the {count:,} frames that it needs are too large for its page.")
    stops = [
        {name: [column[index] for index in indices] for name, column in each.items()}
        for each, indices in zip(stage["stops"], kept)
    ]
    samples = len(kept[-1]) if explorer.seed is not None else 0
    return {
        "stage": stage | {"stops": stops},
        "start": _renumbered(start, kept)[: len(stops) + (samples > 1)],
        "samples": samples,
        "coarser": stops != stage["stops"],
        "count": count,
        "frames": packed,
        "still": still,
        "stand_in": {"settings": settings, "kept": kept, "key": _renumbered(start, kept)},
    }


def _pickled(settings: Settings) -> str:
    """A function is pickled by its name, so the page can have only those that it can import."""
    if not getattr(settings.data, "__module__", "").startswith("helpers.datasets."):
        settings = replace(settings, data=None)
    return base64.b64encode(pickle.dumps(settings, protocol=5)).decode()


def _renumbered(key: Sequence[int], kept: list[list[int]]) -> tuple[int, ...]:
    return tuple(indices.index(index) for index, indices in zip(key, kept))


class Shapes:
    """Shapes as compact JSON. Frames share most of theirs, so each is written once."""

    def __init__(self) -> None:
        self._written: dict[int, tuple[dict[str, Any], str]] = {}  # held, so that no id is reused

    def text_of(self, shape: dict[str, Any]) -> str:
        if id(shape) not in self._written:
            self._written[id(shape)] = shape, TO_JSON(shape | {"path": _in_steps(shape["path"])})
        return self._written[id(shape)][1]


@lru_cache(maxsize=1024)
def _in_steps(path: str) -> str:
    """The same polylines as steps from point to point, which are small and repeat."""

    def steps(line: re.Match[str]) -> str:
        points = np.fromstring(line[1], dtype=int, sep=" ")
        moves = (points[2:] - points[:-2]).tolist()
        return f"L{points[0]} {points[1]}l" + ("%d " * len(moves) % (*moves,))[:-1]

    return re.sub(r"L((?:-?\d+ ){7}[-\d ]+)", steps, path).replace(" -", "-")


def _pack(frames: dict[tuple[int, ...], tuple[str, list[str]]]) -> str:
    """Each distinct shape once, and each frame as its key, its text and its shapes' numbers."""
    numbers: dict[str, int] = {}
    listed = [
        [key, text, [numbers.setdefault(shape, len(numbers)) for shape in shapes]]
        for key, (text, shapes) in frames.items()
    ]
    text = f'{{"shapes":[{",".join(numbers)}],"frames":{TO_JSON(listed)}}}'
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()

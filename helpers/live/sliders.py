"""Sliders with a fixed list of stops, so that every picture they can ask for is known ahead."""

import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from ipywidgets import SelectionSlider

# Enough for a two-second drag to ask for a new picture on each frame of a 60 Hz display.
SMOOTH_STOPS = 120


def short_label(value: float, digits: int = 12) -> str:
    """Every digit that it has, and no more: 0.02, 1500, 1e-6."""
    text = f"{value:.{digits}g}"
    shorter = f"{value:g}"
    if float(shorter) == float(text) and len(shorter) < len(text):
        text = shorter
    return re.sub(r"e\+?(-?)0*", r"e\1", text)


def slider(name: str, stops: Iterable[float], start: float | None = None) -> SelectionSlider:
    """A slider over `stops`, with its handle on the one nearest to `start`."""
    values = [v if isinstance(v, int) else float(f"{v:.12g}") for v in np.array([*stops]).tolist()]
    if len(values) < 2:
        raise ValueError(f"The slider {name!r} needs at least two stops.")
    return SelectionSlider(
        description=name,
        options=[(short_label(value), value) for value in values],
        index=0 if start is None else int(np.abs(np.subtract(values, start)).argmin()),
        layout={"width": "auto", "max_width": "900px"},
        style={"description_width": "8.5em"},
    )


def log_slider(
    name: str, low: float, high: float, start: float | None = None, *, zero: bool = True
) -> SelectionSlider:
    """A slider from `low` to `high` in equal ratios, led by a stop at exactly 0 if `zero`.

    The stops are rounded to a few digits, so the number beside the slider is the one in use,
    and they include 1, 2 and 5 times each power of ten, which is where a hand wants to land.
    """
    if not 0 < low < high:
        raise ValueError(f"A log slider needs 0 < low < high, but got {low} and {high}.")
    decades = math.log10(high / low)
    per_decade = math.ceil(SMOOTH_STOPS / decades)
    digits = 2 + max(0, math.ceil(math.log10(per_decade / 20)))
    exact = np.geomspace(low, high, round(per_decade * decades) + 1)
    for decade in range(math.floor(math.log10(low)), math.ceil(math.log10(high))):
        for wanted in np.array([1, 2, 5]) * 10.0**decade:
            if low < wanted < high and per_decade >= 6:
                exact[1 + np.abs(np.log(exact[1:-1] / wanted)).argmin()] = wanted
    stops = [float(low), *(float(f"{value:.{digits}g}") for value in exact[1:-1]), float(high)]
    return slider(name, [0.0, *stops] if zero else stops, start)


def stops_of(control: SelectionSlider) -> list[Any]:
    return [value for _, value in control.options]

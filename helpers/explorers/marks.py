"""The moving part of a figure. A value off the scale gets an arrowhead at the edge."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from numpy.typing import ArrayLike

from helpers.explorers.style import CURSOR, DOT, Role, named
from helpers.live.pens import add_area, add_line, view_of

ARROWHEAD: Role = {"label": "arrowhead", "ls": "-"}
BARB_ANGLE = 0.45  # radians from the shaft


def plot(axes: Axes, x: ArrayLike, y: ArrayLike, role: Role) -> None:
    """One curve or set of points. On a log axis, 0 is drawn at the left end or below the bottom."""
    xs, ys = _placed(axes, x, y)
    add_line(axes, xs, ys, role)
    _mark_off_scale(axes, xs, ys, role, each=role.get("ls") == "none")


def plot_many(axes: Axes, x: ArrayLike, curves: ArrayLike, role: Role) -> None:
    """Each row of `curves` against x, as one artist, which is far quicker than one a row."""
    rows = np.atleast_2d(np.asarray(curves, dtype=float))
    gaps = np.full((len(rows), 1), np.nan)
    xs = np.hstack([np.broadcast_to(np.asarray(x, dtype=float), rows.shape), gaps])
    plot(axes, xs.ravel(), np.hstack([rows, gaps]).ravel(), role)


def bars(axes: Axes, x: ArrayLike, heights: ArrayLike, role: Role, width: float = 0.7) -> None:
    """Bars from zero, as one patch whose vertices 1, 6, 11, ... are the top left corners."""
    xs, tops = _placed(axes, x, heights)
    base = np.full_like(tops, view_of(axes).ylim[0] if view_of(axes).yscale == "log" else 0)
    _add_bars(axes, _corners(xs, base, tops, width), role)
    _mark_off_scale(axes, xs, tops, role, each=True)


def sideways_bars(axes: Axes, lengths: np.ndarray, y: np.ndarray, role: Role) -> None:
    """As `bars`, lying down. Vertices 1, 6, 11, ... are at the tips."""
    tips = np.clip(lengths, *view_of(axes).xlim)
    _add_bars(axes, _corners(y, 0 * tips, tips, 0.7)[..., ::-1], role)
    for outside, marker in ((lengths > tips, ">"), (lengths < tips, "<")):
        if outside.any():
            add_line(axes, tips[outside], y[outside], _off_scale(role, marker))


def _corners(places: np.ndarray, base: np.ndarray, tops: np.ndarray, width: float) -> np.ndarray:
    left, right = places - width / 2, places + width / 2
    return np.array([[left, base], [left, tops], [right, tops], [right, base]]).transpose(2, 0, 1)


def _add_bars(axes: Axes, corners: np.ndarray, role: Role) -> None:
    outline = Path.make_compound_path_from_polys(corners)
    add_area(axes, outline, {"color": role["color"], "label": role["label"], "lw": 0})


def _off_scale(role: Role, marker: str) -> Role:
    return named(DOT, "off scale", color=role["color"], marker=marker, ms=7, clip_on=False)


def cursor(axes: Axes, x: float, *readings: tuple[float, Role]) -> None:
    """A vertical line at x, with a dot for each (y, role) where it crosses that role's curve."""
    add_line(axes, *_placed(axes, [x, x], view_of(axes).ylim), CURSOR)
    for y, role in readings:
        dot = DOT | {"label": f"{role['label']} now", "color": role["color"], "ms": 7.5}
        xs, ys = _placed(axes, [x], [y])
        if view_of(axes).ylim[0] <= ys[0] <= view_of(axes).ylim[1]:
            add_line(axes, xs, ys, dot | {"clip_on": False})
        else:
            _mark_off_scale(axes, xs, ys, dot, each=True)


def curves_with_cursor(
    axes: Axes, x: list[float], at: float, *curves: tuple[ArrayLike, Role]
) -> list[tuple[str, float]]:
    """Each (y, role) against x, with a cursor on `at`. Returns the readings, for `readout`."""
    for y, role in curves:
        plot(axes, x, y, role)
    readings = [(float(np.asarray(y)[x.index(at)]), role) for y, role in curves]
    cursor(axes, at, *readings)
    return [(role["label"], value) for value, role in readings]


def point(axes: Axes, at: ArrayLike, role: Role) -> None:
    """One marker in a plane. Off the scale, it waits at the edge as a cross."""
    low, high = np.transpose([view_of(axes).xlim, view_of(axes).ylim])
    shown = np.clip(np.asarray(at, dtype=float), low, high)
    outside = {"label": "off scale", "marker": "X", "ms": 9} if (shown != at).any() else {}
    add_line(axes, shown[:1], shown[1:], role | outside | {"clip_on": False})


def arrows(axes: Axes, tails: ArrayLike, tips: ArrayLike, role: Role, head: float = 0.04) -> None:
    """Arrows in a plane on equal scales. `head` is a share of the panel's width."""
    tails, tips = (np.atleast_2d(np.asarray(ends, dtype=float)) for ends in (tails, tips))
    back_x, back_y = (tails - tips).T
    size = np.minimum(head * np.ptp(view_of(axes).xlim), np.hypot(back_x, back_y) / 2)
    angles = np.arctan2(back_y, back_x) + [[BARB_ANGLE], [-BARB_ANGLE]]
    left, right = tips + size[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    gaps = np.full_like(tips, np.nan)
    for points, look in (
        ([tails, tips, gaps], role),
        ([left, tips, right, gaps], role | ARROWHEAD),
    ):
        x, y = np.stack(points, axis=1).reshape(-1, 2).T
        add_line(axes, x, y, look)


def bowl(axes: Axes, H: ArrayLike, bottom: ArrayLike, heights: ArrayLike, role: Role) -> None:
    """Contours of ½ (w − bottom)ᵀ H (w − bottom), which are ellipses, at these heights."""
    curvatures, directions = np.linalg.eigh(np.asarray(H, dtype=float))
    angle = np.append(np.linspace(0, 2 * np.pi, 97), np.nan)
    unit = directions / np.sqrt(curvatures) @ [np.cos(angle), np.sin(angle)]
    x, y = np.kron(np.sqrt(2 * np.asarray(heights)), unit) + np.reshape(bottom, (2, 1))
    add_line(axes, x, y, role)


def number(value: float) -> str:
    """Three significant digits for a readout. What is only rounding noise reads as 0."""
    if abs(value) < 1e-12:
        return "0"
    if not 1e-4 <= abs(value) < 1e6:
        digits = np.format_float_scientific(abs(value), 2, unique=False, exp_digits=1)
    elif abs(value) >= 99.95:
        digits = f"{float(f'{abs(value):.3g}'):,.0f}"
    else:
        digits = f"{abs(value):#.3g}"
    return ("−" if value < 0 else "") + digits.replace("+", "")


def with_minus_signs(text: str) -> str:
    return text.replace("-", "−")


def readout(*parts: str | tuple[str, float]) -> str:
    """A line of text from phrases and (name, value) pairs."""
    return "  ·  ".join(p if isinstance(p, str) else f"{p[0]} {number(p[1])}" for p in parts)


def _placed(axes: Axes, x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    xs, ys = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    if view_of(axes).xscale == "log":
        xs = np.where(xs == 0, view_of(axes).xlim[0], xs)
    if view_of(axes).yscale == "log":
        ys = np.maximum(ys, view_of(axes).ylim[0] * 1e-6)
    return xs, ys.clip(-1e100, 1e100)


def _mark_off_scale(axes: Axes, xs: np.ndarray, ys: np.ndarray, role: Role, each: bool) -> None:
    if role.get("alpha", 1) < 1:  # a faint cloud is background, and arrowheads would swamp it
        return
    low, high = view_of(axes).ylim
    for outside, edge, marker in ((ys > high, high, "^"), (ys < low, low, "v")):
        if np.count_nonzero(outside):
            first, last = (
                np.flatnonzero(np.diff(outside, prepend=False, append=False)).reshape(-1, 2).T
            )
            # A curve is marked where it leaves or, if it begins outside, where it comes in.
            at = xs[outside] if each else xs[np.where(first > 0, first, last - 1)]
            add_line(axes, at, np.full(len(at), edge), _off_scale(role, marker))

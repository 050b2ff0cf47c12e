"""A matplotlib renderer that writes shapes down for the browser in place of painting them."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Transform

# Coordinates are whole tenths of a CSS pixel, with y upward. A pixel is a hundredth of an inch.
UNITS_PER_INCH = 1000

# By matplotlib's code for a point, what SVG writes for it. A curve's code is on each of its two or
# three points, and SVG needs its letter only once.
BEGINNING, CONTINUING = np.full((2, Path.CLOSEPOLY + 1), "", dtype=object)
BEGINNING[[Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE4]] = [f"{c}%d %d" for c in "MLQC"]
CONTINUING[[Path.LINETO, Path.CURVE3, Path.CURVE4]] = " %d %d"
BEGINNING[Path.CLOSEPOLY], CONTINUING[Path.MOVETO] = "Z", BEGINNING[Path.MOVETO]

Shape = dict[str, Any]


class Recorder(RendererBase):
    """Collections, contours, arrows and text all reach `draw_path` through the base class."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.shapes: list[Shape] = []
        self.dpi, self.scale = figure.dpi, UNITS_PER_INCH / figure.dpi
        self.page, self.surround = figure.bbox.frozen(), figure.bbox.padded(20)
        self.edges: Any = tuple(self.surround.extents)

    def flipy(self) -> bool:
        return False

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.page.width, self.page.height

    def draw_image(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError("An image cannot move in an explorer. Draw it with contour or contourf.")

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        outline = self._outline(self._cut_at_page(path, transform, rgbFace is not None))
        self.shapes.append({"path": outline, "style": self._style(gc, rgbFace)})

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        self.shapes.append(
            {
                "path": self._outline(marker_path.cleaned(marker_trans, curves=True)),
                "style": self._style(gc, rgbFace),
                "at": self._on_page(trans.transform(path.vertices)),
            }
        )

    def shapes_of(self, artist: Artist) -> list[Shape]:
        self.shapes = []
        artist.draw(self)
        return self.shapes

    def repeat(self, shape: Shape, path: Path) -> Shape:
        """The same shape along another path, which is in the figure's pixels."""
        if "at" in shape:
            return shape | {"at": self._on_page(np.asarray(path.vertices))}
        cut = self._cut_at_page(path, None, "fill" in shape["style"])
        return shape | {"path": self._outline(cut)}

    def _cut_at_page(self, path: Path, transform: Transform | None, filled: bool) -> Path:
        """A fit can leave the axes by 1e30, which is more than a canvas can hold."""
        if not filled:
            simplify = path.should_simplify
            return path.cleaned(transform, True, self.edges, simplify=simplify, curves=True)
        path = path.cleaned(transform, remove_nans=True, curves=True)
        is_far = np.abs(np.asarray(path.vertices)).max() > 100 * self.page.width
        return path.clip_to_bbox(self.surround).cleaned() if is_far else path

    def _on_page(self, points: np.ndarray) -> list[Any]:
        inside = ((points > self.edges[:2]) & (points < self.edges[2:])).all(axis=1)
        return self._units(points[inside])

    def _units(self, pixels: Any) -> list[Any]:
        return np.rint(np.multiply(pixels, self.scale)).astype(int).tolist()

    def _outline(self, path: Path) -> str:
        """The path in SVG's notation, which a canvas reads directly."""
        codes = np.asarray(path.codes)
        words = BEGINNING[codes]
        words[1:] = np.where(codes[1:] == codes[:-1], CONTINUING[codes[1:]], words[1:])
        points = np.asarray(path.vertices)[(codes != Path.STOP) & (codes != Path.CLOSEPOLY)]
        return "".join(words) % tuple(self._units(points.ravel()))

    def _style(self, gc: GraphicsContextBase, face: Any) -> dict[str, Any]:
        point = UNITS_PER_INCH / 72
        style: dict[str, Any] = {"clip": self._units((gc.get_clip_rectangle() or self.page).bounds)}
        if face is not None:
            style["fill"] = _css((*face[:3], gc.get_alpha()) if gc.get_forced_alpha() else face)
        if gc.get_linewidth() and gc.get_rgb()[3]:
            dashes: Any = gc.get_dashes()[1]
            style["stroke"] = _css(gc.get_rgb())
            style["width"] = round(gc.get_linewidth() * point)
            style["dash"] = [] if dashes is None else [round(dash * point) for dash in dashes]
            style["cap"] = gc.get_capstyle().replace("projecting", "square")
            style["join"] = gc.get_joinstyle()
        return style


def _css(colour: Any) -> str:
    return "#" + bytes(round(255 * channel) for channel in colour).hex()

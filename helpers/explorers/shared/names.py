"""A student's column names as axis labels, whatever their length or alphabet."""

import unicodedata
import warnings

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, get_font_names
from matplotlib.textpath import TextToPath

# For a character that one font lacks, matplotlib tries the next.
FAMILIES = ["DejaVu Sans", "Noto Sans CJK JP", "NanumGothic", "Malgun Gothic", "Microsoft YaHei"]
FAMILIES += ["Yu Gothic", "Apple SD Gothic Neo", "Hiragino Sans", "Arial Unicode MS"]
NAME_INCHES = 1.75


def label_rows(axes: Axes, names: dict[int, str]) -> list[str]:
    """Make room beside a panel, and label the heights 0, −1, ... with names, given by number.

    A name that is too long, or that no font can draw, is labelled with its number, as in [3].
    Returns those names in full, for the page's text.
    """
    _, bottom, _, height = axes.get_position().bounds
    left = (NAME_INCHES + 0.4) / (axes.figure.bbox.width / axes.figure.dpi)
    axes.set_position((left, bottom, 0.95 - left, height))
    axes.set_ylim(0.4 - max(len(names), 5), 0.6)
    font = FontProperties(family=[name for name in FAMILIES if name in get_font_names()], size=8.5)
    labels = [_label(name, j, font) for j, name in names.items()]
    axes.set_yticks(range(0, -len(labels), -1), labels, parse_math=False, fontproperties=font)
    return [f"[{j}] {name}" for (j, name), label in zip(names.items(), labels) if label != name]


def _label(name: str, j: int, font: FontProperties) -> str:
    def fits(label: str) -> bool:
        with warnings.catch_warnings(record=True, action="always") as missing_glyphs:
            points, _, _ = TextToPath().get_text_width_height_descent(label, font, False)
        return points <= 72 * NAME_INCHES and not missing_glyphs

    # Before version 3.11, matplotlib writes Arabic and Hebrew backwards.
    if {"R", "AL"} & set(map(unicodedata.bidirectional, name)):
        return f"[{j}]"
    whole = [name] if len(name) < 60 else []
    shorter = [f"[{j}] {name[:k]}…{name[-k:]}" for k in range(min(13, len(name) // 2 - 1), 2, -1)]
    return next(filter(fits, whole + shorter), f"[{j}]")

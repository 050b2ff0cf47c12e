import re

import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers.live.pens import add_line
from helpers.live.scene import Scene


def scene_of(draw):
    """Data coordinates are inches, so a recorded point is 1000 times its value."""
    figure = Figure(figsize=(4, 3))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 4), ylim=(0, 3))
    axes.plot([0, 4], [3, 0], color="black")
    return Scene(figure, lambda **values: draw(axes, **values))


def shapes_of(draw):
    return scene_of(lambda axes: draw(axes) and "").frame({})["shapes"]


def test_a_line_is_recorded_where_it_was_plotted_with_its_gaps():
    x, y = [1, 2, np.nan, 3, 3], [1, 2, np.nan, 1, 2]
    (shape,) = shapes_of(lambda axes: axes.plot(x, y, color="red", lw=7.2, alpha=0.2))
    assert shape["path"] == "M1000 1000L2000 2000M3000 1000L3000 2000"
    assert (shape["style"]["stroke"], shape["style"]["width"]) == ("#ff000033", 100)


def test_markers_share_one_outline():
    (shape,) = shapes_of(lambda axes: axes.plot([1, 2, 1e9], [1, 2, 1], "o"))
    assert shape["at"] == [[1000, 1000], [2000, 2000]]


@pytest.mark.parametrize("method", ["plot", "fill"])
def test_what_flies_off_the_page_is_cut_there(method):
    (shape,) = shapes_of(lambda axes: getattr(axes, method)([1, 2, 3], [1, 1e12, 1]))
    assert "1000 1000" in shape["path"]
    assert max(map(int, re.findall(r"\d+", shape["path"]))) < 3500


def test_a_frame_leaves_nothing_behind():
    scene = scene_of(lambda axes, h: axes.bar([1], [h]) and axes.plot([0, 1], [h, h]) and f"{h}")
    first, background = scene.frame({"h": 1}), scene.stage()["background"]
    pixels, _ = scene.pixels({"h": 2})
    assert (pixels != np.asarray(scene.canvas.buffer_rgba())).any()
    assert scene.frame({"h": 1}) == first != scene.frame({"h": 2})
    assert scene.stage()["background"] == background
    (axes,) = scene.figure.axes
    assert (len(axes.lines), len(axes.patches), axes.containers) == (1, 0, [])


@pytest.mark.parametrize(
    ("draw", "advice"),
    [
        (lambda axes: None, "must add something"),
        (lambda axes: axes.imshow([[1]], extent=(0, 4, 0, 3), aspect="auto"), "contour"),
    ],
)
def test_what_would_silently_not_move_is_refused(draw, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        scene_of(draw).frame({})


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        (lambda axes: axes.lines[0].set_ydata([1, 1]), "a Line2D that was on the figure"),
        (lambda axes: axes.lines[0].remove(), "a Line2D that was on the figure"),
        (lambda axes: axes.set_title("new"), "titles and labels"),
        (lambda axes: axes.set_xlabel("new"), "titles and labels"),
        (lambda axes: axes.set_facecolor("red"), "a Rectangle"),
        (lambda axes: axes.grid(True), "drawn only once"),
        (lambda axes: axes.set_xlim(0, 9), "axis limits once"),
        (lambda axes: axes.set_xticks([1, 2]), "ticks too"),
        (lambda axes: axes.set_axis_off(), "ticks too"),
        (lambda axes: axes.clear(), "axis limits once"),
    ],
)
def test_a_change_to_what_holds_still_is_refused(change, advice):
    scene = scene_of(lambda axes: (change(axes), axes.plot([1], [1])))
    with pytest.raises(ValueError, match=advice):
        scene.frame({})


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes, h: axes.text(1, 1, h),
        lambda axes, h: axes.figure.text(0.5, 0.5, h),
        lambda axes, h: axes.figure.suptitle(h),
        lambda axes, h: axes.figure.supxlabel(h),
        lambda axes, h: axes.figure.supylabel(h),
        lambda axes, h: axes.annotate("a", (1, 1), (2, h), arrowprops={}),
        lambda axes, h: axes.legend(axes.plot([1], [1]), [h], loc="center"),
        lambda axes, h: axes.scatter([1], [h]),
        lambda axes, h: axes.hist([1, 1, h]),
        lambda axes, h: axes.axhspan(0, h),
        lambda axes, h: axes.errorbar([1], [1], h),
        lambda axes, h: axes.stem([1], [h]),
        lambda axes, h: axes.quiver([1], [1], [1], [h]),
        lambda axes, h: axes.fill_between([1, 2], [1, h]),
        lambda axes, h: axes.contourf([1, 2], [1, h + 1], [[0, 1], [1, 2]]),
    ],
)
def test_whatever_is_added_moves_and_does_not_pile_up(draw):
    scene = scene_of(lambda axes, h: draw(axes, h) and "")
    first, second, again = (scene.frame({"h": h}) for h in (1, 2, 1))
    assert first == again != second


@pytest.mark.parametrize("scale", ["linear", "log"])
@pytest.mark.parametrize(
    "look", [{"ls": "--", "lw": 3}, {"marker": "s"}, {"ls": "", "marker": "*"}]
)
def test_a_quick_line_is_recorded_as_matplotlib_s_own_is(look, scale):
    look = look | {"color": "red"}

    def shapes(plot, ys):
        figure = Figure(figsize=(4, 3))
        axes = figure.add_axes((0.1, 0.1, 0.8, 0.8), yscale=scale, xlim=(0, 4), ylim=(0.5, 3))
        scene = Scene(figure, lambda y: plot(axes, np.arange(len(y)), np.array(y)) and "")
        return [scene.frame({"y": y})["shapes"] for y in ys]

    ys = [[], [np.nan], [1, 2, 1], [2, np.nan, 1, 2], [], [1, 1e12, 2, 0.6], [2]]
    ours = shapes(lambda axes, x, y: add_line(axes, x, y, look), ys)
    assert ours == shapes(lambda axes, x, y: axes.plot(x, y, **look), ys)

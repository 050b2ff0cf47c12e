import base64
import gzip
import itertools
import json
import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from helpers.explorers.regularized_loss import landscape
from helpers.explorers.start_here import nudge
from helpers.live import Explorer, log_slider, slider, stops_of
from reglab.errors import UserError
from reglab.site.frames import record
from reglab.site.grid import Grid, Share, grid_shape, ranked_stops


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.integers(2, 130), min_size=1, max_size=4), st.integers(1, 6), st.integers(2, 6000)
)
def test_a_grid_fits_and_is_whole_where_there_is_room(stops, samples, room):
    shape = grid_shape(
        [Share(stops[0], 16, 10, 2), *(Share(n, 3, 2) for n in [*stops[1:], samples])], room
    )
    assert math.prod(shape) <= room and shape[0] >= 2
    assert all(1 <= count <= limit for count, limit in zip(shape, [*stops, samples], strict=True))
    if math.prod(stops) * samples <= room:
        assert shape == [*stops, samples]


def test_the_main_slider_stands_alone_when_that_is_all_that_fits():
    assert grid_shape([Share(122, 16, 10), Share(122, 3, 2), Share(40, 3, 2)], 130) == [122, 1, 1]


@pytest.mark.parametrize("room", [30, 150, 5000])
@pytest.mark.parametrize("make", [nudge, landscape])
def test_each_handle_has_all_its_kept_stops_with_the_others_at_rest(make, room):
    explorer = make()
    grid, start = Grid(explorer.widget.stage, explorer.key, {}), explorer.key
    explorer.close()
    kept = grid.kept(room)
    keys = set(grid.keys(kept))
    assert tuple(start) in keys and len(keys) <= room
    for x, y in grid.handles:
        assert len(kept[y]) > 1
        for lam, across, up in itertools.product(kept[0], kept[x], kept[y]):
            assert (lam, *start[1:x], across, up, *start[y + 1 :]) in keys


def test_a_coarse_slider_keeps_its_ends_its_start_and_what_the_lesson_needs():
    values = stops_of(log_slider("λ", 0.01, 10))
    ranked = ranked_stops(values, [70, 33, values.index(0.5)])
    assert sorted(ranked) == list(range(len(values)))
    assert {values[i] for i in ranked[:5]} == {0, 10, values[70], values[33], 0.5}
    assert np.diff(sorted(ranked[:20])).max() <= 12


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.integers(0, 19)),
    st.lists(st.integers(0, 8)),
    st.integers(1, 9),
    st.integers(0, 900),
)
def test_what_is_needed_is_kept_however_little_room_there_is(a, b, samples, room):
    stage = {
        "stops": [{"labels": [*map(str, range(count))]} for count in (20, 9)],
        "controls": [{"name": "a", "at": [0]}, {"name": "b", "at": [1]}],
    }
    grid = Grid(stage, [7, 2, 3], {"a": a, "b": b, "samples": samples})
    keys = set(grid.keys(grid.kept(room)))
    assert keys >= set(itertools.product([7, *a], [2, *b], range(3, 3 + samples)))
    assert len(keys) <= max(room, len(grid.keys(grid.kept(0))))


@pytest.fixture
def explorer():
    figure = Figure(figsize=(2, 1.5))
    axes = figure.subplots(subplot_kw={"xlim": (0, 60), "ylim": (-4, 4)})

    def draw(a, b, seed):
        axes.plot(np.random.default_rng([a, b, seed]).normal(size=60), marker="o")
        return f"{a} {b} {seed}"

    sliders = {"a": slider("a", range(20), 7), "b": slider("b", range(9), 2)}
    made = Explorer(figure, draw, sliders, alt="Noise", seed=3)
    yield made
    made.close()


def absolute(path):
    def add_up(match):
        numbers = np.array(re.findall(r"-?\d+", match[0]), dtype=int).reshape(-1, 2)
        return "L" + " ".join(map(str, numbers.cumsum(axis=0).ravel()))

    spaced = re.sub(r"(?<=\d)-", " -", path)
    return re.sub(r"L-?\d+ -?\d+l[-\d ]+", add_up, spaced)


def test_recorded_frames_are_the_explorers_own_and_fit_the_budget(explorer):
    recording = record(explorer, 130_000, {})
    assert 100_000 < len(json.dumps(recording)) < 131_000
    packed = json.loads(gzip.decompress(base64.b64decode(recording["frames"])))
    a, b = ([int(label) for label in stops["labels"]] for stops in recording["stage"]["stops"])
    assert (a[recording["start"][0]], b[recording["start"][1]]) == (7, 2)
    assert len(packed["frames"]) == len(a) * len(b) * recording["samples"]
    for (i, j, sample), text, numbers in packed["frames"]:
        shapes = [packed["shapes"][number] for number in numbers]
        shapes = [shape | {"path": absolute(shape["path"])} for shape in shapes]
        assert {"shapes": shapes, "text": text} == explorer.frame([a[i], b[j], 3 + sample])


def test_a_coarse_handle_keeps_the_places_that_are_needed():
    explorer = landscape()
    grid = Grid(explorer.widget.stage, explorer.key, {"intercept and slope": [[1.1, 0.35]]})
    explorer.close()
    (_, across, up), (xs, ys) = grid.kept(200), explorer.grids["w"]
    assert xs.index(1.1) in across and ys.index(0.35) in up and len(up) < 12


@pytest.mark.parametrize(
    ("needs", "cause"),
    [
        ({"c": [1]}, "needs 'c', but has only 'a', 'b', 'samples'"),
        ({"a": [2.5]}, "a at 2.5, which is not one of its stops"),
        ({"a": [[1, 2]]}, "not one of its stops"),
        ({"samples": "many"}, "a count"),
        ([1], "must look like"),
        ({"a": "all", "b": "all", "samples": 40}, "needs 7,200 frames"),
        ({"a": "all", "b": "all", "samples": 2}, "360 frames that it needs are too large"),
    ],
)
def test_a_need_that_cannot_be_met_is_refused(explorer, needs, cause):
    with pytest.raises(UserError, match=re.escape(cause)):
        record(explorer, 60_000, needs)

import gc
import weakref
from types import SimpleNamespace

import numpy as np
import pytest
from ipywidgets import FloatSlider, Widget
from matplotlib.figure import Figure

from helpers.live import Explorer, Prediction, handle, slider, widget
from helpers.live.cells import cells
from reglab.clean import WIDGET_VIEW


def make(control=None, **options):
    figure = Figure(figsize=(3, 2))
    axes = figure.add_subplot(xlim=(0, 1), ylim=(0, 1))

    def draw(a, seed):
        axes.plot([0, 1], [0, 1 / a], label="line")
        return f"a = {a}, seed {seed}"

    sliders = {"a": control or slider("a", [0, 1, 2], start=2)}
    options = {"alt": "A line.", "seed": 5, "data": lambda seed: [seed]} | options
    return Explorer(figure, draw, sliders, **options)


@pytest.fixture
def explorer():
    made = make()
    yield made
    made.close()


def replies_to(explorer, **request):
    replies = []
    explorer.widget.send = replies.append
    explorer.widget._handle_custom_msg(request, [])
    return replies


def ask(explorer, keys, urgent=True):
    (reply,) = replies_to(explorer, id=7, keys=keys, urgent=urgent, replies=1)
    assert (reply["id"], reply["more"]) == (7, False)
    return reply["frames"]


def test_values_and_data_follow_the_controls(explorer):
    explorer.sliders["a"].value = 1
    explorer.widget.set_state({"held": [6]})
    assert (explorer.values, explorer.data) == ({"a": 1, "seed": 6}, [6])
    assert list(explorer.drawing(a=2)["line"].get_ydata()) == [0, 0.5]


def test_the_output_holds_a_png_beside_the_widget(explorer):
    content, metadata = explorer._repr_mimebundle_()
    assert content[WIDGET_VIEW]["model_id"] == explorer.widget.model_id
    assert content["image/png"].startswith("iVBOR")
    assert content["text/plain"].endswith("a = 2, seed 5")
    assert metadata["image/png"] == {"alt": "A line.", "width": 300}


def test_an_error_becomes_a_frame_and_spoils_no_other(explorer):
    (failure,) = ask(explorer, [[0, 5]])
    assert failure["failed"]
    assert failure["text"].startswith("ZeroDivisionError")
    assert ask(explorer, [[2, 5]]) == [explorer.widget.first]


def test_nothing_is_fetched_ahead_while_a_cell_runs(explorer, monkeypatch):
    monkeypatch.setattr(cells, "running", True)
    assert ask(explorer, [[1, 5], [2, 5]], urgent=False) == []
    assert [frame["key"] for frame in ask(explorer, [[1, 5], [2, 5]])] == [[1, 5]]


@pytest.mark.parametrize(
    ("allowed", "cost", "sizes"),
    [(1, 0.7, [2]), (4, 0.7, [2, 2, 2]), (4, 0.3, [4, 4, 1]), (4, 0.01, [9]), (4, 50, [1])],
)
def test_replies_end_when_their_time_is_up(explorer, monkeypatch, allowed, cost, sizes):
    drawn = []
    explorer.widget.frame_at = lambda key: drawn.append(key) or {}
    clock = SimpleNamespace(perf_counter=lambda: len(drawn) * cost * widget.SECONDS_PER_REPLY)
    monkeypatch.setattr(widget, "time", clock)
    keys = [[1, seed] for seed in range(9)]
    replies = replies_to(explorer, id=7, keys=keys, urgent=False, replies=allowed)
    assert [len(reply["frames"]) for reply in replies] == sizes
    assert [reply["more"] for reply in replies] == [True] * (len(sizes) - 1) + [False]
    assert [frame["key"] for reply in replies for frame in reply["frames"]] == keys[: sum(sizes)]


def test_closing_frees_the_figure_and_widgets_though_the_explorer_is_kept():
    before = Widget.get_manager_state()["state"].keys()
    kept = make()
    figure = weakref.ref(kept.scene.figure)
    kept.close()
    gc.collect()
    assert figure() is None
    assert Widget.get_manager_state()["state"].keys() == before
    assert kept not in Explorer.open
    with pytest.raises(RuntimeError, match="closed"):
        kept.drawing()


def test_a_slider_without_stops_is_refused():
    with pytest.raises(TypeError, match="log_slider"):
        Explorer(Figure(), print, {"a": FloatSlider()}, alt="")


def test_a_slider_outlives_any_one_explorer():
    control = slider("a", [1, 2])
    first, second = make(control), make(control)
    first.close()
    assert control.comm is not None
    second.close()
    third = make(control)
    assert third.widget.get_state()["sliders"] == [f"IPY_MODEL_{control.model_id}"]
    assert control.get_state()["layout"] == f"IPY_MODEL_{control.layout.model_id}"
    third.close()


def test_changing_the_data_changes_only_a_copy():
    kept = {"ys": [np.ones(2)]}
    explorer = make(data=lambda: kept)
    explorer.data["ys"][0] /= 100
    explorer.close()
    assert kept["ys"][0].tolist() == [1, 1]


def test_the_stored_picture_asks_the_question_and_keeps_the_answer_back():
    explorer = make(prediction=Prediction("It will", {"rise": "No.", "fall": "Yes."}, "fall"))
    text = explorer._repr_mimebundle_()[0]["text/plain"]
    explorer.close()
    assert "Predict. It will rise / fall" in text and "Yes." not in text


@pytest.mark.parametrize(
    ("choices", "answer", "cause"),
    [("a", "a", "two to four"), ("abcde", "a", "two to four"), ("ab", "c", "'c' is not one of")],
)
def test_a_prediction_that_cannot_be_answered_is_refused(choices, answer, cause):
    with pytest.raises(ValueError, match=cause):
        Prediction("?", dict.fromkeys(choices, ""), answer)


def with_handle(**where):
    """Data coordinates are inches, of 100 CSS pixels each."""
    figure = Figure(figsize=(4, 3))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 4), ylim=(0, 3))
    controls = {"h": handle("h", axes, **where), "a": slider("a", [7, 8])}
    return Explorer(figure, lambda h, a: axes.plot(0, 0), controls, alt="", data=lambda **all: all)


@pytest.mark.parametrize(
    ("where", "value", "places"),
    [
        ({"x": 1, "y": [2, 0.5, 1], "start": 0.9}, 1, [[100], [50, 100, 200]]),
        ({"x": [1, 2], "y": 3, "start": 2}, 2, [[100, 200], [300]]),
        ({"x": [1, 2], "y": [0, 3], "start": (2, 0)}, (2, 0), [[100, 200], [0, 300]]),
    ],
)
def test_a_handle_has_a_value_and_places_on_the_page(where, value, places):
    explorer = with_handle(**where)
    assert explorer.values == explorer.data == {"h": value, "a": 7}
    assert [stops["places"] for stops in explorer.widget.stage["stops"][1:]] == places
    explorer.close()


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ({"x": 1, "y": 1, "start": 1}, "two stops"),
        ({"x": [], "y": [1, 2], "start": 1}, "needs an x"),
        ({"x": [1, 2], "y": [1, 2], "start": 1}, "a pair"),
        ({"x": 1, "y": [1, 2], "start": (1, 1)}, "one number"),
        ({"x": 1, "y": [1, 9], "start": 1}, "beyond the limits"),
    ],
)
def test_a_handle_that_cannot_be_held_is_refused(where, cause):
    with pytest.raises(ValueError, match=cause):
        with_handle(**where)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.site.in_browser.dependencies import names_in, needed


@pytest.mark.parametrize(
    ("cells", "places"),
    [
        (["a = 1", "b = 2", "print(a)"], [0]),
        (["a = 1", "a = 2", "a"], [1]),
        (["a = 1", "a += 1", "a"], [0, 1]),
        (["a = 1", "a = 2\nprint(a)"], []),
        (["w = 1", "for k in range(2):\n    w = k\n    print(w)"], []),
        (["a = 1", "b = 2", "def f(b): return [a * b for _ in 'x']", "f(1)"], [0, 2]),
        (["a = [1]", "a.append(2)", "a[0] = 3", "print(a)", "a"], [0, 1, 2]),
        (["rng = 1", "x = rng.normal()", "rng.normal()"], [0, 1]),
        (["X = 1", "print(X.mean())", "X"], [0]),
        (["import numpy as np", "np.save(1)", "np.zeros(2)"], [0]),
    ],
)
def test_a_cell_needs_those_that_made_what_it_reads(cells, places):
    assert needed([*map(names_in, cells)]) == places


FORMS = [
    "{0} = [len({1}), 7]",
    "{0} = {1} + {2}",
    "{0} = [5]",
    "{0}.append(len({1}))",
    "{0}[0] = sum({1})",
    "{0} = [each + sum({2}) for each in {1}]",
    "for each in {1}[:2]:\n    {0} = [each, len({2})]",
]
NAME = st.sampled_from("abcd")
CELL = st.lists(st.builds(str.format, st.sampled_from(FORMS), NAME, NAME, NAME), max_size=2)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(CELL.map("\n".join), max_size=7), NAME)
def test_the_needed_cells_give_what_running_them_all_does(middle, name):
    cells = ["a, b = [1], [2]", "c, d = [3], [4]", *middle, f"result = {name}"]
    everything, some = {}, {}
    exec("\n".join(cells), everything)
    exec("\n".join(cells[at] for at in [*needed([*map(names_in, cells)]), -1]), some)
    assert some["result"] == everything["result"]

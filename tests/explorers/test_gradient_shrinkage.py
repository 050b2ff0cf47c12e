import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import check
from helpers.explorers.gradient_shrinkage import decay, descent
from tests.explorers.reading import value
from tests.maths.problems import finite_differences


@pytest.fixture(scope="module")
def explorer():
    return descent()


def arrow(drawing, name):
    """The tail and tip of the arrow in the first panel."""
    return drawing[name].get_xydata()[:2]


def test_the_arrows_split_a_real_gradient_step(explorer):
    (X, y), w = explorer.data, np.zeros(3)

    def loss(w):
        return np.mean((X @ w - y) ** 2) + 2 / 2 * np.sum(w[1:] ** 2)

    for _ in range(4):
        before, w = w, w - 0.3 * finite_differences(loss, w, h=0.5)  # exact, for a quadratic
    drawing = explorer.drawing(tau=0.3, lam=2, step=4)
    assert_allclose(arrow(drawing, "shrink"), [before[1:], 0.4 * before[1:]])
    assert_allclose(arrow(drawing, "data's pull"), [0.4 * before[1:], w[1:]])
    assert_allclose(drawing["loss now"].get_ydata(), loss(w))


def test_in_the_end_the_arrows_cancel_and_neither_has_died(explorer):
    drawing = explorer.drawing(step=40)
    shrink, pull = (np.diff(arrow(drawing, name), axis=0) for name in ("shrink", "data's pull"))
    assert_allclose(shrink, -pull, atol=1e-4)
    assert np.linalg.norm(shrink) > 0.1


@pytest.mark.parametrize(
    ("tau", "lam", "ending"),
    [
        (0.27, 0.5, "converging"),
        (0.28, 0.5, "with overshoot"),
        (0.54, 0.5, "with overshoot"),
        (0.55, 0.5, "diverging slowly"),
        (1, 0.5, "diverged at step 4"),
        (0.2, 6.7, "with overshoot"),
        (0.2, 6.8, "at the limit"),
        (0.2, 6.9, "diverging slowly"),
    ],
)
def test_the_thresholds_in_the_prose(explorer, tau, lam, ending):
    assert explorer.drawing(tau=tau, lam=lam).text.split(", where")[0].endswith(ending)


def test_the_last_stop_that_converges_answers_the_exercise(explorer):
    near = [tau for tau in explorer.stops["tau"] if 0.3 < tau < 0.5]
    safe = [tau for tau in near if "converging" in explorer.drawing(tau=tau, lam=2).text]
    assert check(safe[-1], "largest_tau").passed
    assert not check(near[len(safe)], "largest_tau").passed


def test_pure_decay():
    explorer = decay()
    assert_allclose(explorer.drawing(lam=2, d=4)["weight"].get_ydata(), 0.9 ** np.arange(41))
    factors = [value(explorer, "factor", tau=0.2, d=1, lam=lam) for lam in (2.5, 5)]
    assert factors == [0, -1]

"""Lesson 00: one dial between a wild fit and a flat one."""

from helpers.datasets.generated import WAVE_SEED, wave_sample
from helpers.explorers import marks
from helpers.explorers.panels import lambda_axis, panels, weight_axes
from helpers.explorers.shared import polynomial
from helpers.explorers.shared.error_curves import draw_errors, error_axes
from helpers.explorers.style import TEST_DATA, WEIGHTS
from helpers.live import Explorer, log_slider, stops_of

DEGREE = 9


def dial() -> Explorer:
    """λ on a degree-9 fit of 12 points."""
    lam_slider = log_slider("λ", 1e-8, 100, start=0)
    lams = stops_of(lam_slider)
    figure, (fit, weights, errors) = panels("The curve", "Its weights", "Its errors")
    polynomial.fit_axes(fit, (-2.2, 2.2), TEST_DATA)
    weight_axes(weights, DEGREE, 500)
    error_axes(errors, 0.7)
    lambda_axis(errors, lams)

    def draw(lam: float, seed: int) -> str:
        sample = wave_sample(seed)
        ws, curves = polynomial.wave_path(seed, DEGREE, tuple(lams))
        w = ws[lams.index(lam)]
        marks.plot(fit, sample.x_test, sample.y_test, TEST_DATA)
        polynomial.draw_fit(fit, sample, w)
        marks.bars(weights, range(DEGREE + 1), w, WEIGHTS)
        both_errors = draw_errors(errors, lams, curves, lam)
        return marks.readout(both_errors, polynomial.largest_weight(w))

    alt = (
        "A degree-9 curve through 12 noisy points, bars for its ten weights, and its training and "
        "test errors against λ. As λ grows the curve calms down and the bars shrink. The training "
        "error only rises, while the test error falls and then rises."
    )
    return Explorer(figure, draw, {"lam": lam_slider}, alt=alt, seed=WAVE_SEED, data=wave_sample)

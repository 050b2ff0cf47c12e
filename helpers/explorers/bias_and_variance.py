"""Lesson 01: too stiff, too supple, and the two errors that this causes."""

import numpy as np

from helpers.datasets.generated import NOISE, wave_sample
from helpers.explorers.panels import panels
from helpers.explorers.shared import polynomial, refits
from helpers.live import Explorer, Still, slider, stops_of


def many_fits() -> Explorer:
    """Degree and noise: a cloud of refits beside the exact bias², variance and error."""
    sliders = {
        "degree": slider("degree", range(12), start=1),
        "noise": slider("noise σ", np.linspace(0, 0.6, 31), start=NOISE),
    }
    degrees = stops_of(sliders["degree"])
    figure, cloud, terms = refits.layout()
    terms.set(xlim=(-0.3, 11.3), xticks=degrees, xlabel="degree")
    at_unit_noise = np.array([polynomial.exact_terms(wave_sample(noise=1), d, 0) for d in degrees])

    def draw(degree: int, noise: float, seed: int) -> str:
        refits.draw_cloud(cloud, refits.training_sets(seed, noise), degree, 0)
        return refits.draw_terms(terms, degrees, at_unit_noise * [1, noise**2], noise, degree)

    alt = (
        "Twenty fits to twenty training sets, with their mean and the true wave, beside bias², "
        "variance and expected test error against degree. At low degree the fits agree but miss "
        "the wave. At high degree their mean is right but they scatter."
    )
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=refits.training_sets)


def three_fits() -> Still:
    sample = wave_sample()
    figure, all_axes = panels("Degree 1 under-fits", "Degree 3 fits", "Degree 9 over-fits")
    for axes, degree in zip(all_axes, (1, 3, 9)):
        polynomial.fit_axes(axes, (-2.2, 2.2))
        polynomial.draw_fit(axes, sample, polynomial.fit(sample, degree))
    alt = (
        "Three fits to the same 12 points. A straight line misses the wave, a cubic follows it, "
        "and a degree-9 curve swerves to reach almost every point."
    )
    return Still(figure, alt)

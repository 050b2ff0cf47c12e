"""Lesson 01: the two errors of a model that is too simple, or too flexible."""

import numpy as np

from helpers.datasets.generated import NOISE, wave, wave_sample
from helpers.datasets.pictured import REFITS, training_sets
from helpers.explorers import marks, style
from helpers.explorers.panels import label, legend, panels, zones
from helpers.explorers.shared import polynomial, refits
from helpers.live import Explorer, Prediction, Still, slider, stops_of

WILD_START = 6  # its first degree-9 fit is as far out as the line, so it gives no answer away
GHOST = style.named(refits.REFIT, "earlier fits")
NEWEST = style.named(style.FIT, "this fit")


def one_set_at_a_time() -> Explorer:
    """Play: fresh training sets, fitted at degrees 1 and 9. Each fit stays as a ghost."""
    figure, sides = panels("Degree 1", "Degree 9", legend_rows=1)
    for axes in sides:
        axes.set(xlim=(-1.05, 1.05), ylim=(-2.2, 2.2), xlabel="x", ylabel="y")
        marks.plot(axes, refits.GRID, wave(refits.GRID), style.TRUTH)
        label(axes, -0.5, 1.5, style.TRUTH, to=(0.2, wave(np.array(0.2)).item()))
        legend(axes, style.TRAINING_DATA, NEWEST, GHOST, columns=3)

    def draw(count: int, seed: int) -> str:
        sets, readings = training_sets(seed), []
        for axes, degree in zip(sides, (1, 9)):
            curves = sets.ys[:count] @ refits.smoother_of(sets, degree, 0).T
            if count > 1:
                marks.plot_many(axes, refits.GRID, curves[:-1], GHOST)
            marks.plot(axes, refits.GRID, curves[-1], NEWEST)
            marks.plot(axes, sets.x, sets.ys[count - 1], style.TRAINING_DATA)
            gap = np.abs(curves.mean(axis=0) - wave(refits.GRID)).mean()
            readings.append(f"{gap:.2f} at degree {degree}")
        if count == 1:
            return "One training set so far."
        return f"The average fit misses the truth by {' and '.join(readings)}"

    prediction = Prediction(
        "After 20 sets, the average of the fits will be nearer the truth at",
        {
            "degree 1": "The lines agree with each other, but they all make the same mistake, and "
            "averaging cannot remove it. The degree-9 curves' mistakes differ, and cancel.",
            "degree 9": "Each of these curves is wrong in its own way, so their mistakes cancel. "
            "The lines all make the same mistake, which stays.",
        },
        answer="degree 9",
    )
    alt = (
        "One training set after another, fitted by a line and by a degree-9 curve. Earlier fits "
        "stay in pale blue. The lines form a narrow cloud that misses the wave, and the curves "
        "form a wide cloud that is centred on it."
    )
    sliders = {"count": slider("training set", range(1, REFITS + 1), play=10)}
    data = training_sets
    return Explorer(
        figure, draw, sliders, alt=alt, seed=WILD_START, data=data, prediction=prediction
    )


def at_one_x() -> Explorer:
    """Degree and x: where the twenty fits cross one upright line, with bias and spread marked."""
    figure, (cloud, close) = panels("Twenty fits, cut at one x", "Their predictions at that x")
    cloud.set(xlim=(-1.05, 1.05), ylim=(-2.2, 2.2), xlabel="x", ylabel="y")
    legend(cloud, refits.REFIT, refits.MEAN_FIT, style.TRUTH, columns=3)
    close.set(xlim=(0, 27.5), ylim=(-2.2, 2.2), xticks=[1, 5, 10, 15, 20])
    close.set(xlabel="training set", ylabel="prediction")
    dots = style.named(style.DOT, "predictions", color=style.SKY)
    bias_bar = style.named(style.BIAS, "bias", ls="-", lw=5, solid_capstyle="butt")
    spread_bar = bias_bar | {"label": "± 1 standard deviation", "color": style.SKY}
    legend(close, refits.MEAN_FIT, style.TRUTH, bias_bar, spread_bar)
    close.axvspan(21.5, 27.5, color="#f1f1f1", lw=0, zorder=0)
    numbers = np.arange(1, REFITS + 1)

    def draw(degree: int, x: float, seed: int) -> str:
        sets, at = training_sets(seed), np.abs(refits.GRID - x).argmin()
        refits.draw_cloud(cloud, sets, degree, 0)
        marks.cursor(cloud, x)
        predictions = sets.ys @ refits.smoother_of(sets, degree, 0)[at]
        mean, spread, truth = predictions.mean(), predictions.std(), wave(refits.GRID)[at]
        marks.plot(close, numbers, predictions, dots)
        marks.plot(close, [0, 26], [mean, mean], refits.MEAN_FIT | {"lw": 1.4})
        marks.plot(close, [0, 26], [truth, truth], style.TRUTH)
        marks.plot(close, [23, 23], [truth, mean], bias_bar)
        marks.plot(close, [26, 26], [mean - spread, mean + spread], spread_bar)
        parts = f"truth {truth:z.2f}", f"mean {mean:z.2f}", f"bias {mean - truth:z.2f}"
        spreads = f"standard deviation {spread:.2f}", f"variance {spread**2:.3f}"
        return marks.with_minus_signs(marks.readout(*parts, *spreads))

    alt = (
        "Twenty fits cut by an upright line, beside their twenty predictions there. One bar runs "
        "from the truth to their mean, which is the bias. Another shows their spread."
    )
    sliders = {
        "degree": slider("degree", range(12), start=1),
        "x": slider("x", np.arange(-50, 51) / 50, start=0.5),
    }
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=training_sets)


def many_fits() -> Explorer:
    """Degree and noise: a cloud of refits beside the exact bias², variance and error."""
    sliders = {
        "degree": slider("degree", range(12), start=1),
        "noise": slider("noise σ", np.linspace(0, 0.6, 31), start=NOISE),
    }
    degrees = stops_of(sliders["degree"])
    figure, cloud, terms = refits.layout()
    terms.set(xlim=(-0.3, 11.3), xticks=degrees, xlabel="degree")
    zones(terms, "under-fits", "over-fits")
    at_unit_noise = np.array([polynomial.exact_terms(wave_sample(noise=1), d, 0) for d in degrees])

    def draw(degree: int, noise: float, seed: int) -> str:
        refits.draw_cloud(cloud, training_sets(seed, noise), degree, 0)
        return refits.draw_terms(terms, degrees, at_unit_noise * [1, noise**2], noise, degree)

    alt = (
        "Twenty fits to twenty training sets, with their mean and the true wave, beside bias², "
        "variance and expected test error against degree. At low degree the fits agree but miss "
        "the wave. At high degree their mean is right but they scatter."
    )
    prediction = Prediction(
        "If the data have no noise, what disappears?",
        {
            "the bias": "A straight line cannot follow the wave, even in perfect data.",
            "the variance": "Our inputs are fixed, so with no noise all training sets are equal.",
            "both": "The fits all agree, but a straight line still cannot follow the wave.",
        },
        answer="the variance",
    )
    data = training_sets
    return Explorer(figure, draw, sliders, alt=alt, seed=0, data=data, prediction=prediction)


def three_fits() -> Still:
    sample = wave_sample()
    figure, all_axes = panels("Degree 1 under-fits", "Degree 3 fits", "Degree 9 over-fits")
    for axes, degree in zip(all_axes, (1, 3, 9)):
        polynomial.fit_axes(axes, (-2.2, 2.2))
        polynomial.draw_fit(axes, sample, polynomial.fit(sample, degree))
    alt = (
        "Three fits to the same 12 points. A straight line misses the wave, a cubic follows it, "
        "and a degree-9 curve bends sharply to reach almost every point."
    )
    return Still(figure, alt)

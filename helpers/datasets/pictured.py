"""What `explorer.data` returns, in the order of the lessons. A web page can run all of it."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from helpers.datasets.generated import NOISE, Sample, Split, arch, wave, wave_sample
from helpers.datasets.many_features import EXAMPLES, Rows
from helpers.datasets.real import house_prices, penguin_bills, penguin_mass, tecator, thurber
from helpers.maths.features import add_intercept, polynomial_features, standardize
from helpers.maths.inputs import Array, Indices
from helpers.maths.validation import fold_rows, split_rows

_houses = cache(house_prices)


def house_split(seed: int) -> Split:
    """One random house from each 15 m² between 70 and 220, and every other house between them."""
    area, price = _houses()
    rng = np.random.default_rng(seed)
    bands = ((low <= area) & (area < low + 15) for low in range(70, 220, 15))
    ten = [rng.choice(np.flatnonzero(band)) for band in bands]
    others = np.setdiff1d(np.flatnonzero((area[ten[0]] < area) & (area < area[ten[-1]])), ten)
    return Split(area[ten], price[ten], area[others], price[others])


def moved_sample(**values: float) -> Sample:
    """The wave's sample, with the heights y1, y2, ... in place of its own."""
    sample = wave_sample()
    return replace(sample, y=np.array([values[f"y{i + 1}"] for i in range(len(sample.y))]))


REFITS = 20


@dataclass(frozen=True)
class TrainingSets:
    """The same inputs x with fresh noise each time: one training set in each row of `ys`."""

    x: Array
    ys: Array


def training_sets(seed: int, noise: float = NOISE) -> TrainingSets:
    x = wave_sample().x
    return TrainingSets(x, wave(x) + np.random.default_rng(seed).normal(0, noise, (REFITS, len(x))))


def thurber_split(seed: int) -> Split:
    x, y = thurber()
    training, test = split_rows(len(x), 15, seed)
    return Split(x[training], y[training], x[test], y[test])


def in_a_cube(seed: int) -> Array:
    return cube_points(3, seed)[0]


def cube_points(d: int, seed: int) -> tuple[Array, Array]:
    """60 training points and 30 new ones in the unit cube. A larger d only adds coordinates."""
    points = np.random.default_rng(seed).random((d, EXAMPLES + 30)).T
    return points[:EXAMPLES], points[EXAMPLES:]


def four_points() -> tuple[Array, Array]:
    """X, y of the lesson's four points, for a straight line."""
    return add_intercept(np.arange(4.0)[:, None]), np.array([1.0, 3, 2, 5])


def penguin_sizes() -> tuple[Array, Array]:
    """X, y: three standardized measurements of 333 penguins, and their mass in grams."""
    X, grams, _ = penguin_mass()
    return standardize(X[:, :4]), grams


HILL_X = np.linspace(-0.6, 1, 12)


def hill() -> tuple[Array, Array]:
    """X, y: twelve noisy points of an arch, with x and x² standardized."""
    y = arch(HILL_X) + np.random.default_rng(0).normal(0, 0.1, len(HILL_X))
    return standardize(polynomial_features(HILL_X, 2)), y


def three_points(spread: float) -> tuple[Array, Array]:
    """X, y. At any spread, least squares gives them the line 3 + 2.5x."""
    x = np.array([-spread, 0, spread])
    return add_intercept(x), 3 + 2.5 * x + spread * np.array([0.5, -1, 0.5])


FIRST_ROW, TRUE_WEIGHTS = np.array([1.0, 2.0]), np.array([3.0, 1.0])


meat = cache(tecator)


def two_equations(angle: float, noise: float) -> tuple[Array, Array]:
    """Z, y: the second row is the first turned by `angle` degrees, and its target is noisy."""
    turned = complex(*FIRST_ROW) * np.exp(-1j * np.radians(angle))
    Z = np.array([FIRST_ROW, [turned.real, turned.imag]])
    return Z, Z @ TRUE_WEIGHTS + [0, noise]


def meat_split(seed: int, n: int = 80) -> Rows:
    """n of Tecator's pieces of meat to fit and the rest to test, standardized by the first n."""
    X, y, _ = meat()
    training, test = split_rows(len(X), n, seed)
    X_test = standardize(X[test], like=X[training])
    return Rows(standardize(X[training]), y[training], X_test, y[test])


_bills = cache(penguin_bills)


def six_points(inner: float) -> tuple[Array, Array]:
    """X, y, mirrored about 0 so that w₀ = 0 is best. A negative `inner` mixes the classes."""
    return add_intercept([-2, -1, -inner, inner, 1, 2]), np.repeat([0.0, 1.0], 3)


def bills_split(seed: int) -> Split:
    """100 penguins to fit and 233 to test. Each row of x is a bill's length and depth."""
    points, y = _bills()
    training, test = split_rows(len(y), 100, seed)
    return Split(points[training], y[training], points[test], y[test])


SPECTRA, FOLDS = 80, 5


@cache
def spectra() -> tuple[Array, Array]:
    """X, y of the training spectra. The test rows are not here, so no explorer can show them."""
    X, y, _ = tecator()
    training, _ = split_rows(len(X), SPECTRA)
    return X[training], y[training]


def held_out_spectra(seed: int) -> Rows:
    """The training spectra with a fifth held out, standardized by the rest."""
    X, y = spectra()
    return _standardized_split(X, y, fold_rows(SPECTRA, FOLDS, seed)[0])


def mass_split(n: int, seed: int) -> Rows:
    """n training penguins and all the others, standardized by the n. Mass is in kilograms."""
    X, grams, _ = _penguins()
    return _standardized_split(X, grams / 1000, split_rows(len(X), n, seed)[1])


_penguins = cache(penguin_mass)


def _standardized_split(X: Array, y: Array, held_out: Indices) -> Rows:
    X = standardize(X, like=np.delete(X, held_out, axis=0))
    return Rows(np.delete(X, held_out, axis=0), np.delete(y, held_out), X[held_out], y[held_out])

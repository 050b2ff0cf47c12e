import numpy as np
from numpy.testing import assert_array_equal

import helpers as h


def test_thurber():
    x, y = h.thurber()
    assert x.shape == y.shape == (37,)
    assert (x[0], y[0]) == (-3.067, 80.574)


def test_tecator_has_no_repeated_sample():
    X, fat, wavelengths = h.tecator()
    assert X.shape == (193, 101)
    assert len(np.unique(X, axis=0)) == len(fat) == 193
    assert (X[0, 0], X[0, 1], fat[0]) == (1, 2.61776, 22.5)
    assert (len(wavelengths), wavelengths[0], wavelengths[-1]) == (100, 850, 1050)


def test_penguin_mass():
    X, mass, names = h.penguin_mass()
    assert X.shape == (333, 1 + len(names))
    assert np.linalg.matrix_rank(X) == 10
    assert_array_equal([*X[0], mass[0]], [1, 39.1, 18.7, 181, 2007, 1, 0, 0, 0, 1, 3750])
    totals = dict(zip(names, X[:, 1:].sum(axis=0)))
    assert (totals["male"], totals["Chinstrap"], totals["Gentoo"]) == (168, 68, 119)


def test_penguin_bills():
    points, y = h.penguin_bills()
    X, _, names = h.penguin_mass()
    assert_array_equal(points, X[:, 1:3])
    assert_array_equal(y, X[:, 1 + names.index("Chinstrap")])


def test_every_file_is_credited_and_tecator_keeps_its_note():
    credits = (h.PENGUINS_CSV.parent / "SOURCES.md").read_text(encoding="utf-8")
    files = [path.name for path in h.PENGUINS_CSV.parent.glob("*.csv")]
    assert len(files) == 4
    assert all(name in credits for name in files)
    assert "as long as this permission note is attached" in credits

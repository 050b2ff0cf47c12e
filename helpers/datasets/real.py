"""Real data sets, in their own units. Credits and licences are in data/SOURCES.md."""

from functools import cache
from pathlib import Path

import numpy as np

from helpers.maths.features import add_intercept
from helpers.maths.inputs import Array

DATA = Path(__file__).parent / "data"
PENGUINS_CSV, HOUSES_CSV = DATA / "penguins.csv", DATA / "houses.csv"


def thurber() -> tuple[Array, Array]:
    """x, y: log density and electron mobility in a semiconductor, at 37 points."""
    x, y = _rows(DATA / "thurber.csv").astype(float).T
    return x, y


def house_prices() -> tuple[Array, Array]:
    """x, y: the living area in m², and the price in thousands of dollars, of 341 houses."""
    square_feet, dollars = (_houses()[name].astype(float) for name in ("Gr_Liv_Area", "Sale_Price"))
    return square_feet * 0.3048**2, dollars / 1000


def house_facts() -> tuple[Array, Array, list[str]]:
    """X, y, feature names: 22 numbers about 341 houses, and their price in thousands of dollars.

    X has its column of ones, and then the living area. Areas are in square feet.
    """
    names = [
        *("Gr_Liv_Area", "First_Flr_SF", "Total_Bsmt_SF", "Bsmt_Unf_SF", "Garage_Area", "Lot_Area"),
        *("Lot_Frontage", "Mas_Vnr_Area", "Wood_Deck_SF", "Open_Porch_SF", "Year_Built"),
        *("Year_Remod_Add", "TotRms_AbvGrd", "Bedroom_AbvGr", "Full_Bath", "Half_Bath"),
        *("Bsmt_Full_Bath", "Fireplaces", "Garage_Cars", "Mo_Sold", "Longitude", "Latitude"),
    ]
    houses = _houses()
    features = np.column_stack([houses[name].astype(float) for name in names])
    return add_intercept(features), houses["Sale_Price"].astype(float) / 1000, names


def house_labels(*columns: str) -> tuple[Array, list[str]]:
    """A 0-or-1 feature for each label that 10 or more houses have in these columns, and names."""
    houses = _houses()
    found = {f"{c}={label}": houses[c] == label for c in columns for label in np.unique(houses[c])}
    common = {name: has for name, has in found.items() if has.sum() >= 10}
    return np.column_stack(list(common.values())).astype(float), list(common)


def tecator() -> tuple[Array, Array, Array]:
    """X, y, wavelengths: 100 absorbances of 193 meat samples, and their fat in per cent.

    X has its column of ones. The wavelengths are spread evenly over the instrument's range, in nm.
    """
    rows = _rows(DATA / "tecator.csv").astype(float)
    _, first_seen = np.unique(rows, axis=0, return_index=True)
    *absorbances, _water, fat, _protein = rows[np.sort(first_seen)].T
    return add_intercept(np.column_stack(absorbances)), fat, np.linspace(850, 1050, 100)


def penguin_mass() -> tuple[Array, Array, list[str]]:
    """X, y, feature names: 9 features of 333 penguins, and their mass in grams.

    X has its column of ones. A female Adelie from Biscoe has 0 in all five yes-or-no features.
    """
    species, island, bill_length, bill_depth, flipper, mass, sex, year = _complete_penguins().T
    features = {
        "bill length (mm)": bill_length,
        "bill depth (mm)": bill_depth,
        "flipper length (mm)": flipper,
        "year": year,
        "male": sex == "male",
        "Chinstrap": species == "Chinstrap",
        "Gentoo": species == "Gentoo",
        "Dream island": island == "Dream",
        "Torgersen island": island == "Torgersen",
    }
    columns = np.column_stack([column.astype(float) for column in features.values()])
    return add_intercept(columns), mass.astype(float), list(features)


def penguin_bills() -> tuple[Array, Array]:
    """points, y: bill length and depth in mm of 333 penguins, and 1 for a Chinstrap, else 0.

    The points have no column of ones: `polynomial_features_2d` or `add_intercept` makes X.
    """
    rows = _complete_penguins()
    return rows[:, 2:4].astype(float), (rows[:, 0] == "Chinstrap").astype(float)


@cache
def _houses() -> dict[str, np.ndarray]:
    return {column[0]: column[1:] for column in _rows(HOUSES_CSV, skip=0).T}


def _complete_penguins() -> np.ndarray:
    rows = _rows(PENGUINS_CSV)
    return rows[(rows != "NA").all(axis=1)]


def _rows(path: Path, skip: int = 1) -> np.ndarray:
    return np.loadtxt(path, dtype=str, delimiter=",", skiprows=skip, encoding="utf-8")

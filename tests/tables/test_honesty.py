"""Over many generated tables: how often the lesson cries wolf, and how often it misses.

Run with -s to see the rates.
"""

import numpy as np
import pytest
from scipy import stats

import helpers
from helpers.maths.comparison import concordance, sign_test, unequal_pairs
from helpers.tables.suspects import suspects
from helpers.tables.table import Column, Report, Table
from helpers.tables.verdict import compare, row_errors

TABLES = 300
LAMS = np.logspace(-3, 6, 10)


def table_of(features, y, two_classes):
    columns = [Column(f"f{j}", values) for j, values in enumerate(features.T)]
    names, classes = [c.name for c in columns], ("0", "1") if two_classes else None
    X = helpers.add_intercept(features)
    return Table(X, y, names, "y", classes, Report(), columns, np.arange(len(y)) + 2)


def honest(seed, signal=None, n=None):
    """Skewed, heavy-tailed, counted and yes-or-no columns; and a second, large sample of them."""
    rng = np.random.default_rng(seed)
    n, d = n or int(rng.choice([100, 200, 500, 1500])), int(rng.choice([2, 5, 20, 60]))
    kinds = [
        lambda z: z,
        lambda z: np.exp(z),
        lambda z: z / np.sqrt(rng.chisquare(4, len(z)) / 4),
        lambda z: np.round(40 + 12 * z),
        lambda z: 1.0 * (z > 1),
    ]
    hidden = rng.normal(size=(n + 4000, d))
    features = np.column_stack([kinds[rng.integers(5)](column) for column in hidden.T])
    w = rng.normal(size=d)
    z = hidden @ w / np.linalg.norm(w) * (rng.choice([0.3, 1, 3]) if signal is None else signal)
    two_classes = bool(seed % 2)
    if two_classes:
        y = 1.0 * (z + rng.logistic(size=len(z)) > rng.choice([0, 1.5]))
    else:
        y = z + [rng.normal, rng.exponential, rng.laplace][rng.integers(3)](size=len(z))
    return table_of(features[:n], y[:n], two_classes), features[n:], y[n:]


def judged(table, features, y):
    """The verdict against the baseline, and whether the fit is in truth the better."""
    train, test = table.split()
    X, targets = helpers.standardize(table.X, like=table.X[train]), table.y[train]
    if table.classes:
        best = helpers.k_fold_logistic(X[train], targets, LAMS, 3)[0].mean(axis=0).argmin()
        w = helpers.fit_logistic(X[train], targets, LAMS[best])
        flat = np.log(targets.mean() / (1 - targets.mean()))
    else:
        best = helpers.k_fold(X[train], targets, LAMS, 3).mean(axis=0).argmin()
        w, flat = helpers.fit_ridge(X[train], targets, LAMS[best]), targets.mean()
    fresh = helpers.standardize(helpers.add_intercept(features), like=table.X[train]) @ w
    is_better = row_errors(table, fresh, y).mean() < row_errors(table, flat + 0 * y, y).mean()
    return compare(table, test, X[test] @ w, np.full(len(test), flat)).verdict, is_better


def rate(name, happened):
    print(f"\n{name}: {sum(happened)} of {len(happened)}")
    return np.mean(happened)


def test_noise_is_seldom_called_better():
    verdicts = [judged(*honest(seed, signal=0))[0] for seed in range(TABLES)]
    assert rate("noise called better", [v == "better" for v in verdicts]) <= 0.025


def test_a_confident_verdict_is_seldom_the_wrong_way_round():
    found = [judged(*honest(seed)) for seed in range(TABLES)]
    wrong = [verdict == ("worse" if is_better else "better") for verdict, is_better in found]
    assert rate("the wrong way round", wrong) <= 0.01


def test_a_strong_signal_is_mostly_found_and_one_wild_row_does_not_overturn_it():
    plain, wild = [], []
    for seed in range(0, TABLES, 2):
        table, *fresh = honest(seed, signal=3, n=300)
        plain.append(judged(table, *fresh)[0])
        table.y[table.split()[1][0]] = 1e6 * (-1) ** (seed // 2)
        wild.append(judged(table, *fresh)[0])
    assert rate("a strong signal missed", [verdict != "better" for verdict in plain]) <= 0.15
    lost = [before == "better" != after for before, after in zip(plain, wild)]
    assert rate("lost to one wild row", lost) <= 0.05
    assert "worse" not in wild


def test_honest_columns_are_seldom_suspected():
    tables = [honest(seed)[0] for seed in range(TABLES)]
    assert (
        rate("an honest table suspected", [bool(suspects(t, t.split()[0])) for t in tables]) <= 0.05
    )


def coded(y, rng):
    return np.where(rng.random(len(y)) < 0.1, rng.choice([999, -9999]), rng.normal(50, 10, len(y)))


PLANTED = {
    "the target in other units": lambda y, rng: np.round(y / y.std() * 30),
    "its exponential": lambda y, rng: np.exp(y / y.std()),
    "the target with 2% noise": lambda y, rng: y + 0.02 * y.std() * rng.normal(size=len(y)),
    "an id given in the target's order": lambda y, rng: 7.0 * np.argsort(np.argsort(y)),
    "a row number": lambda y, rng: np.arange(len(y)) + 1000.0,
    "a code": coded,
}


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_column_is_seldom_missed(name):
    missed = []
    for seed in range(TABLES // 3):
        table, rng = honest(seed)[0], np.random.default_rng(seed)
        features = np.column_stack([PLANTED[name](table.y, rng), table.X[:, 1:]])
        table = table_of(features, table.y, table.classes)
        missed.append(not any(s.startswith("'f0'") for s in suspects(table, table.split()[0])))
    assert rate(f"{name} missed", missed) <= 0.02


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (22, 2), (5, 5), (31, 36), (9900, 10100)])
def test_the_sign_test_against_scipy(wins, losses):
    expected = stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1
    assert sign_test(wins, losses) == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize(("n", "tolerance"), [(40, 1e-12), (3000, 0.02)])
def test_concordance_against_somers_d(n, tolerance):
    x, noise = np.random.default_rng(0).normal(size=(2, n))
    x, y = np.round(3 * x), np.round(x + noise)
    rises, falls = concordance(x, unequal_pairs(y))
    assert rises - falls == pytest.approx(stats.somersd(y, x).statistic, abs=tolerance)

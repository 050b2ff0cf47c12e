"""On a large problem `logistic_path` reuses the curvature, and must still find the same weights."""

import numpy as np
import pytest

from helpers import NoBestFit, add_intercept, fit_logistic, logistic_path, standardize
from tests.oracles.logistic import sklearn_logistic


@pytest.mark.parametrize("kind", ["ordinary", "rare class", "separable", "rare label", "outliers"])
@pytest.mark.parametrize(("n", "d"), [(3000, 6), (1500, 210)])
def test_the_path_agrees_with_scikit_learn(kind, n, d):
    rng = np.random.default_rng(0)
    features = rng.standard_t(1.5 if kind == "outliers" else 30, (n, d))
    noise = rng.logistic(size=n) * (kind != "separable")
    y = features @ rng.normal(size=d) + noise > 7 * (kind == "rare class")
    if kind == "rare label":
        features[:, 0], y[:3] = np.arange(n) < 3, True
    X, lams = standardize(add_intercept(features)), np.logspace(-5, 4, 10)
    for lam, w in zip(lams, logistic_path(X, y, lams)):
        model = sklearn_logistic(n, d, lam, tol=1e-13)
        model.fit(X[:, 1:], y)
        assert w == pytest.approx([*model.intercept_, *model.coef_[0]], abs=1e-6)


def test_separable_classes_at_the_faintest_penalties():
    x = np.linspace(-1, 1, 9000)
    X, y, lam = add_intercept(x), x > 0, 1e-30
    w = fit_logistic(X, y, lam)
    pull = np.mean(np.abs(x) * np.exp(-np.logaddexp(0, np.abs(x) * w[1])))
    assert pull / (2 * lam * w[1]) == pytest.approx(1, rel=1e-6)
    with pytest.raises(NoBestFit):
        logistic_path(X, y, [1, 0])

"""The scikit-learn rows of docs/notation.md, read from the page itself."""

import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LogisticRegression, Ridge

import helpers as h
from tests.maths.problems import assert_same_weights, problem

PAGE = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")
PEERS = {
    "Ridge": (Ridge, h.fit_ridge),
    "Lasso": (partial(Lasso, tol=1e-13), h.fit_lasso),
    "LogisticRegression": (
        partial(LogisticRegression, solver="newton-cholesky", tol=1e-12),
        h.fit_logistic,
    ),
}


@pytest.mark.parametrize("name", PEERS)
def test_the_conversion_gives_our_fit(name):
    setting, formula = re.search(rf"scikit-learn `{name}`[^|]*\| `(\w+)` \| `(.+?)`", PAGE).groups()
    X, y = problem("plain", n=37)
    y = (y > 3).astype(float)
    model, fit = PEERS[name]
    value = eval(formula, {"n": 37, "d": 4, "lam": 0.3})
    strength = {setting: value} if setting in model().get_params() else {"C": 1 / value}
    peer = model(**strength).fit(X[:, 1:], y)
    assert_same_weights(X, fit(X, y, 0.3), np.r_[peer.intercept_, peer.coef_.ravel()], 1e-8)

from sklearn.linear_model import LogisticRegression


def sklearn_logistic(n, d, lam, tol=1e-12):
    """scikit-learn's model for our λ. Before version 1.10 its setting was `C`."""
    alpha = 2 * n * lam / d
    penalty = {"alpha": alpha} if "alpha" in LogisticRegression().get_params() else {"C": 1 / alpha}
    return LogisticRegression(**penalty, solver="newton-cholesky", tol=tol)

"""Cross-validation done by scikit-learn and numpy, on the folds that the demos use."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lindemo.maths.folds import folds


def numbers(data, y, x):
    """Give an awkward table's complete rows as arrays of features and observations."""
    rows = data[[*x, y]].dropna()
    parts = [pd.to_numeric(rows[name], errors="coerce") for name in x]
    parts = [
        part if part.notna().all() else pd.get_dummies(rows[part.name], drop_first=True)
        for part in parts
    ]
    return pd.concat(parts, axis=1).to_numpy(float), rows[y].to_numpy(float)


def penalised(penalty, strength, n):
    if penalty == "ridge":
        return Ridge(alpha=n * strength)
    return Lasso(alpha=strength / 2, tol=1e-12, max_iter=10**6)


def fold_errors(predict, y, count):
    fold = folds(len(y), count)
    masks = [fold == k for k in np.unique(fold)]
    return np.array([np.mean((y[held] - predict(held)) ** 2) for held in masks])


def penalised_errors(X, y, penalty, strength, count=5, standardize=True):
    X, y = np.asarray(X), np.asarray(y)

    def predict(held):
        model = penalised(penalty, strength, np.sum(~held))
        pipeline = make_pipeline(StandardScaler(with_std=standardize), model)
        return pipeline.fit(X[~held], y[~held]).predict(X[held])

    return fold_errors(predict, y, count)


def polynomial_errors(x, y, degree, count=5):
    fit = np.polynomial.Legendre.fit
    return fold_errors(lambda held: fit(x[~held], y[~held], degree)(x[held]), y, count)

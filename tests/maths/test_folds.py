import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score

from lindemo.maths.folds import cross_validate, folds


def test_folds_are_even_and_ignore_the_order_of_the_rows():
    fold = folds(1003, 5)
    assert np.bincount(fold).tolist() == [201, 201, 201, 200, 200]
    assert abs(np.corrcoef(fold, np.arange(1003))[0, 1]) < 0.1


def test_more_folds_than_rows_leave_one_out():
    table = np.random.default_rng(0).normal(size=(9, 3))
    X, y = table[:, :2], table[:, 2]
    scoring = "neg_mean_squared_error"
    oracle = -cross_val_score(LinearRegression(), X, y, cv=LeaveOneOut(), scoring=scoring).mean()

    def predict(held):
        return LinearRegression().fit(X[~held], y[~held]).predict(X[held])

    assert cross_validate(predict, y, 50) == pytest.approx(oracle)

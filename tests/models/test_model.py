import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lindemo as ld

DATA = ld.load_dataset("synthetic")
X, Y = DATA[["X0", "X1"]], DATA["Y"]
ON_FRAME = LinearRegression().fit(X, Y)
ON_ARRAY = LinearRegression().fit(X.to_numpy(), Y)
BEST = 3.7756044320694873


@pytest.mark.parametrize(
    "model",
    [
        ON_FRAME,
        ON_FRAME.predict,
        ON_ARRAY,
        make_pipeline(StandardScaler(), LinearRegression()).fit(X, Y).predict,
        ld.fit_ols(DATA, "Y"),
        ld.fit_ols(X.to_numpy(), Y.to_numpy()).predict,
        lambda A: ON_ARRAY.predict(A)[:, None],
        lambda A: list(ON_ARRAY.predict(A)),
    ],
)
@pytest.mark.parametrize(
    "given",
    [
        (DATA, "Y"),
        (X.to_numpy(), Y.to_numpy()[:, None]),
        (pl.DataFrame(DATA.to_dict("list")), "Y"),
        (DATA.astype(str).rename(columns={"X0": " X0"}).reindex(range(-1, 500)), "Y"),
    ],
    ids=["table", "arrays", "polars", "messy"],
)
def test_every_kind_of_model_takes_every_kind_of_data(model, given):
    assert ld.evaluate_model(model, *given).mse == pytest.approx(BEST)


@pytest.mark.parametrize(
    "model", [ON_FRAME, ld.fit_ols(DATA, "Y"), smf.ols("Y ~ X0 + X1", DATA).fit()]
)
@pytest.mark.parametrize("x", [None, ["X1", "X0"]])
def test_named_columns_go_by_name(model, x):
    shuffled = DATA.assign(note="a")[["note", "Y", "X1", "X0"]]
    assert ld.evaluate_model(model, shuffled, "Y", x).mse == pytest.approx(BEST)


def test_a_fit_on_an_arrays_columns_finds_them_again():
    array = DATA.to_numpy()
    for fit, data in [
        (ld.fit_ols(array, 2, [1, 0]), array),
        (ld.fit_ols(X.values, Y, [1, 0]), X.values),
    ]:
        assert ld.evaluate_model(fit, data, Y).mse == pytest.approx(BEST)


def test_a_function_cannot_change_the_data():
    def doubling(A):
        A *= 2
        return A[:, 0]

    array = X.to_numpy().copy()
    demo = ld.evaluate_model(doubling, array, Y)
    assert demo.mse == pytest.approx(np.mean((Y - 2 * X.X0) ** 2))
    assert np.array_equal(array, X)

    def halving(table):
        table.loc[:, "X0"] /= 2
        return table["X0"]

    table = X.copy()
    demo = ld.evaluate_model(halving, table, Y)
    assert demo.mse == pytest.approx(np.mean((Y - X.X0 / 2) ** 2))
    assert table.equals(X)
    assert demo.weights == pytest.approx([0.5])


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (LinearRegression(), "not fitted yet"),
        (make_pipeline(StandardScaler(), LinearRegression()).predict, "not fitted yet"),
        (LinearRegression, "is the class LinearRegression"),
        (make_pipeline(RidgeClassifier()).fit(X, Y > 5), "is a classifier"),
        (KMeans(2), "is a clusterer"),
        (DATA, "The model comes first"),
        (lambda A: A, r"gave shape \(500, 2\)"),
        (lambda A: 5, r"gave shape \(\)"),
        (lambda A: None, "`return` missing"),
        (lambda A: ["a"] * len(A), "real numbers"),
        (lambda A: np.where(np.arange(len(A)) == 3, np.nan, 1), "NaN .* 1 of 500 rows.* row 3"),
        (LinearRegression().fit(X.values[:, :1], Y), "fitted on 1 column, but is given 2"),
        (LinearRegression().fit(DATA, Y), "given the answer"),
        (LinearRegression().fit(pd.DataFrame({"X2": Y}), Y), "model needs 'X2': there is no"),
    ],
)
def test_a_bad_model_is_explained(model, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ld.evaluate_model(model, DATA, "Y")

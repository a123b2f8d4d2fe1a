import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf

from lindemo.datasets import load_dataset
from lindemo.fit import design_matrix, fit_ols

TRIPS = pd.DataFrame(
    {"hour": [7.0, 8, 9, 10], "day": ["Mon", "Tue", "Mon", "Tue"], "minutes": [86, 94, 82, 90]}
)


@pytest.mark.parametrize("intercept", [True, False])
def test_text_columns_agree_with_statsmodels(intercept):
    tips = load_dataset("tips")
    oracle = smf.ols("tip ~ day + sex + total_bill" + ("" if intercept else " - 1"), tips).fit()
    fit = fit_ols(tips, "tip", ["day", "sex", "total_bill"], intercept)
    np.testing.assert_allclose(fit.weights, oracle.params)
    np.testing.assert_allclose(fit.residuals, oracle.resid)


def test_summary():
    table = pd.concat([TRIPS, pd.DataFrame({"hour": [6.0]})]).assign(twice=lambda t: 2 * t.hour)
    assert repr(fit_ols(table, "minutes")).splitlines() == [
        "Least-squares fit of minutes on 4 rows",
        "  w₀  intercept   100",
        "  w₁  hour       -0.4",
        "  w₂  day=Tue     10",
        "  w₃  twice      -0.8",
        "MSE 0   RMSE 0   MAE 0   R² 1.0000",
        "The weights are not unique: the design matrix has 4 columns but rank 3. "
        "These have the smallest slopes.",
        "Not identified, so with no standard error: 'hour', 'twice'.",
        "1 row is left out for missing values in 'day', 'minutes'.",
        "The baseline of 'day' is 'Mon'.",
    ]


def test_without_an_intercept_weights_count_from_one():
    assert "w₁  hour" in repr(fit_ols(TRIPS, "minutes", "hour", intercept=False))


@pytest.mark.parametrize(
    ("x", "y", "weights", "r2"),
    [
        ([1, 2, 3], [0.1, 0.1, 0.1], [0.1, 0], 1),
        ([0.1, 0.1, 0.1], [1, 2, 6], [3, 0], 0),
        ([1, 2, 3], [1, 2, 3], [0, 1], 1),
        ([2], [5], [5, 0], 1),
        ([0, 0], [0, 0], [0, 0], 1),
    ],
)
def test_degenerate_data_gives_no_nan(x, y, weights, r2):
    fit = fit_ols(x, y)
    assert [*fit.weights, fit.r2] == pytest.approx([*weights, r2])
    assert "nan" not in repr(fit)


@pytest.mark.parametrize(
    "new",
    [
        [8, "Tue"],
        [[8, "Tue"]],
        {"day": "Tue ", "hour": "8"},
        {"day": ["Tue"], "hour": [8]},
        [{"day": "Tue", "hour": 8}],
        TRIPS.iloc[1],
        TRIPS.iloc[[1], ::-1],
        pl.DataFrame({"day": ["Tue"], "hour": [8]}),
    ],
)
def test_predict_takes_a_row_in_any_form(new):
    assert fit_ols(TRIPS, "minutes").predict(new) == pytest.approx([94])


@pytest.mark.parametrize("new", [[1, 5], np.array([[1], [5]]), pd.Series([1, 5], name="x")])
def test_with_one_feature_a_flat_list_is_many_rows(new):
    fit = fit_ols({"x": [1, 2, 3], "y": [3, 5, 7]}, "y")
    assert fit.predict(new) == pytest.approx([3, 11])
    assert fit.predict(4) == pytest.approx([9])


def test_predict_takes_a_design_matrix_with_or_without_its_ones():
    fit = fit_ols([[1, 0, 2], [1, 1, 5], [1, 2, 3]], [3, 7, 6], intercept=False)
    assert fit.weights.to_dict() == pytest.approx({"intercept": 1, "x1": 1, "x2": 1})
    assert [*fit.predict([1, 4, 5]), *fit.predict([4, 5])] == pytest.approx([10, 10])


def test_predict_keeps_rows_with_gaps_in_place():
    new = {"hour": [8, None, 8], "day": ["Tue", "Tue", None]}
    np.testing.assert_allclose(fit_ols(TRIPS, "minutes").predict(new), [94, np.nan, np.nan])


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ([8, "Sun"], "'Sun', which was not in the data"),
        ([8, "Tue", 3], "3 values in a row, but the model needs 2: 'hour', 'day'"),
        ({"hours": 8, "day": "Tue"}, "new: there is no column 'hour'"),
        ({"hour": "early", "day": "Tue"}, "must hold numbers"),
    ],
)
def test_predict_explains_bad_rows(new, message):
    with pytest.raises(ValueError, match=message):
        fit_ols(TRIPS, "minutes").predict(new)


def test_design_matrix_never_doubles_the_ones():
    once = design_matrix(TRIPS, ["hour", "day"])
    assert once.to_numpy().tolist() == [[1, 7, 0], [1, 8, 1], [1, 9, 0], [1, 10, 1]]
    pd.testing.assert_frame_equal(design_matrix(once.iloc[:, [1, 2, 0]]), once)


def test_design_matrix_says_when_it_leaves_rows_out():
    with pytest.warns(UserWarning, match="1 row is left out"):
        assert design_matrix([1.5, None, 2.5]).index.tolist() == [0, 2]

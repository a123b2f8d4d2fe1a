import runpy

import numpy as np
import pandas as pd
import pytest

from lindemo.datasets import load_dataset, shipped
from lindemo.fit import fit_ols


@pytest.mark.parametrize(
    ("x", "weights", "mse"),
    [
        ([], [73.1846], 167.535),
        (["departure_hour"], [142.448, -8.187], 97.047),
        (["departure_hour", "day_of_month"], [141.864, -8.2234, 0.05616], 96.787),
    ],
)
def test_commute_models(x, weights, mse):
    fit = fit_ols(load_dataset("commute"), "minutes", x)
    np.testing.assert_allclose(fit.weights, weights, rtol=1e-4)
    assert fit.mse == pytest.approx(mse, abs=5e-4)


def test_leaving_at_quarter_past_nine_on_the_26th():
    fit = fit_ols(load_dataset("commute"), "minutes", ["departure_hour", "day_of_month"])
    assert fit.predict([9.25, 26]).round(2).tolist() == [67.26]


def test_commute_moments():
    table = load_dataset("commute")[["departure_hour", "day_of_month", "minutes"]]
    covariances = [
        [1.05166, 0.68239, -8.60984],
        [0.68239, 82.74225, -0.96473],
        [-8.60984, -0.96473, 167.53515],
    ]
    np.testing.assert_allclose(table.mean(), [8.46026, 15.89231, 73.18462], atol=1e-5)
    np.testing.assert_allclose(table.cov(ddof=0), covariances, atol=2e-4)
    assert table["departure_hour"].between(6, 11).all()
    assert table["minutes"].skew() > 0.5


def test_commute_days_agree_with_dates_and_tuesdays_are_slow():
    table = load_dataset("commute")
    assert table["date"].dt.day.tolist() == table["day_of_month"].tolist()
    assert table["date"].dt.day_of_week.tolist() == table["day"].cat.codes.tolist()
    fit = fit_ols(table, "minutes", ["departure_hour", "day"])
    assert fit.problem.encoding.baselines == {"day": "Mon"}
    assert round(fit.weights["day=Tue"]) == 11


@pytest.mark.parametrize(
    ("intercept", "weights", "mae", "rmse"),
    [
        (False, [0.16682271, -0.60333908], 4.814916851370774, 5.217264403053303),
        (True, [4.87661395, 0.34667351, -0.68472445], 1.5446935067491216, 1.9430914626104163),
    ],
)
def test_synthetic_planes(intercept, weights, mae, rmse):
    fit = fit_ols(load_dataset("synthetic"), "Y", intercept=intercept)
    np.testing.assert_allclose(fit.weights, weights, atol=5e-9)
    assert (fit.mae, fit.rmse, fit.mse) == pytest.approx((mae, rmse, rmse**2), rel=1e-12)


def test_the_right_features_fit_the_synthetic_surface():
    t = load_dataset("synthetic")
    richer = t.assign(cos=np.cos(t.X0), sin=np.sin(t.X1), twist=t.X0 * t.X1)
    assert fit_ols(richer, "Y").mse == pytest.approx(0.03797870, abs=5e-9)


def test_anscombes_four_sets_share_a_line():
    for _, table in load_dataset("anscombe").groupby("dataset"):
        fit = fit_ols(table, "y", "x")
        assert (*fit.weights.round(2), round(fit.r2, 2)) == (3, 0.5, 0.67)


@pytest.mark.parametrize("name", ["synthetic", "commute"])
def test_the_files_are_what_the_generator_makes(name):
    made = runpy.run_path(shipped("data") / "generate.py")[name]()
    stored = load_dataset(name)
    pd.testing.assert_frame_equal(made.astype(stored.dtypes), stored, rtol=1e-12)


@pytest.mark.parametrize(
    ("name", "rows", "y"),
    [("tips", 244, "tip"), ("gapminder", 1704, "lifeExp"), ("diabetes", 442, "target")],
)
def test_real_data_comes_fresh_each_time(name, rows, y):
    load_dataset(name).pop(y)
    assert len(load_dataset(name)[y]) == rows


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'commute'"):
        load_dataset("comute")

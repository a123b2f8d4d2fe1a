import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lindemo.fit import fit_ols
from lindemo.maths import ols

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{k}" for k in range(1, 6)]
TRAPS = ["timestamp_s_hour", "timestamp_ns_year", "scales_1e-9_1e9", "onehot_all", "duplicate"]
TRAPS += ["celsius_fahrenheit", "n5_d10"]


def reference(folder, answers, name):
    root = os.environ.get("LINDEMO_REFERENCE")
    if not root or not Path(root).is_dir():
        pytest.skip("LINDEMO_REFERENCE does not name the folder of reference data")
    path = Path(root, folder)
    table = pd.read_csv(path / f"{name}.csv", dtype=str).map(float)
    return table, json.loads((path / answers).read_text())[name]


@pytest.mark.parametrize("name", NIST)
def test_six_digits_of_nists_certified_weights(name):
    table, truth = reference("nist", "certified.json", name)
    X = table[truth["x"]].to_numpy()
    if X.shape[1] == 1:
        X = X ** np.arange(1, truth["degree"] + 1)
    fit = fit_ols(X, table["y"], intercept=truth["intercept"])
    np.testing.assert_allclose(fit.weights, truth["coefficients"], rtol=1e-6)


@pytest.mark.parametrize("name", TRAPS)
def test_traps_match_rational_arithmetic(name):
    table, truth = reference("traps", "exact.json", name)
    fit = fit_ols(table, "y")
    intercept, *slopes = weights = truth["intercept_then_coefs"]
    assert fit.rank == truth["rank_with_intercept"]
    assert fit.r2 == pytest.approx(truth["r2"], abs=1e-10)
    expected = intercept + table[truth["x_used"]] @ slopes
    np.testing.assert_allclose(fit.predict(table), expected, atol=1e-7)
    if len(weights) == len(fit.weights):
        np.testing.assert_allclose(fit.weights, weights, rtol=1e-9)


@pytest.mark.parametrize("intercept", [True, False])
def test_random_problems_agree_with_the_pseudoinverse(intercept):
    rng = np.random.default_rng(0)
    for _ in range(300):
        n, d, k = rng.integers(1, 30), rng.integers(1, 8), rng.integers(1, 8)
        X = rng.integers(-9, 10, (n, k)) @ rng.integers(-3, 4, (k, d)).astype(float)
        y, s = rng.normal(size=n), rng.normal(size=d)
        centred, target = (X - X.mean(axis=0), y - y.mean()) if intercept else (X, y)
        design = np.column_stack([np.ones(n), X]) if intercept else X

        found = ols.solve(X, y, intercept)

        smallest = np.linalg.pinv(centred, rcond=1e-11) @ target
        np.testing.assert_allclose(found.slopes, smallest, atol=1e-8)
        np.testing.assert_allclose(found.residuals, y - design @ found.weights, atol=1e-8)
        np.testing.assert_allclose(design.T @ found.residuals, 0, atol=1e-8)
        assert found.rank == np.linalg.matrix_rank(design)
        assert np.sum((found.factor @ s) ** 2) == pytest.approx(np.mean((centred @ s) ** 2))


@pytest.mark.parametrize("dependent", [False, True])
def test_units_do_not_change_the_predictions(dependent):
    rng = np.random.default_rng(1)
    for _ in range(200):
        X, y = rng.normal(size=(40, 4)), rng.normal(size=40)
        if dependent:
            X[:, 3] = X[:, 1]
        plain = ols.solve(X, y, True)
        scaled = X * 10.0 ** rng.integers(-12, 13, 4)
        found = ols.solve(scaled, y, True)
        assert found.rank == plain.rank == 5 - dependent
        np.testing.assert_allclose(found.predict(scaled), plain.predict(X), atol=1e-9)


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_features_whose_squares_do_not_fit_in_a_float(size):
    x = np.array([[1.0], [2.0], [4.0]])
    weights = ols.solve(x * size, 1 + 2 * x[:, 0], True).weights
    np.testing.assert_allclose(weights, [1, 2 / size])


def test_celsius_and_kelvin_count_once():
    rng = np.random.default_rng(2)
    celsius = rng.normal(20, 0.5, 5000)
    assert ols.solve(np.c_[celsius, celsius + 273.15], rng.normal(size=5000), True).rank == 2


@pytest.mark.parametrize("intercept", [True, False])
def test_many_sorted_rows_do_not_hide_that_dummies_sum_to_one(intercept):
    rng = np.random.default_rng(4)
    dummies = np.eye(7)[np.sort(rng.integers(7, size=200_000))]
    X = np.c_[dummies, dummies[:, :3].sum(axis=1)]
    assert ols.solve(X, rng.normal(size=len(X)), intercept).rank == 7


def test_a_feature_that_is_constant_but_for_rounding_gets_no_weight():
    x = np.array([[0.1 + 0.2], [0.3], [0.3]])
    found = ols.solve(x, np.array([1.0, 2.0, 6.0]), True)
    assert (found.weights.tolist(), found.rank, found.factor.shape) == ([3, 0], 1, (0, 1))


def test_scores_agree_with_scikit_learn():
    from sklearn import metrics

    y, h = np.random.default_rng(3).normal(size=(2, 50))
    assert ols.scores(y, h) == pytest.approx(
        {
            "mse": metrics.mean_squared_error(y, h),
            "rmse": metrics.root_mean_squared_error(y, h),
            "mae": metrics.mean_absolute_error(y, h),
            "r2": metrics.r2_score(y, h),
        }
    )
    constant = np.full(7, 0.1)
    assert (ols.scores(constant, constant)["r2"], ols.scores(constant, h[:7])["r2"]) == (1, 0)

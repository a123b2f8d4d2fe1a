import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

from lindemo.datasets import load_dataset
from lindemo.fit import fit_ols
from lindemo.maths import inference, ols
from tests.test_ols import NIST, reference

TIPS = load_dataset("tips")
close = np.testing.assert_allclose


@pytest.mark.parametrize("name", [n for n in NIST if n not in ("Wampler1", "Wampler2")])
def test_six_digits_of_nists_certified_standard_errors(name):
    table, truth = reference("nist", "certified.json", name)
    X = table[truth["x"]].to_numpy()
    if X.shape[1] == 1:
        X = X ** np.arange(1, truth["degree"] + 1)
    fit = fit_ols(X, table["y"], intercept=truth["intercept"])
    close(fit.std_errors, truth["std_errors"], rtol=1e-6)
    assert fit.summary()["p"].notna().all()


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
def test_everything_agrees_with_statsmodels(intercept, robust):
    fit = fit_ols(TIPS, "tip", ["total_bill", "day", "size"], intercept, robust=robust)
    X = fit.problem.design
    oracle = sm.OLS(TIPS["tip"], X).fit(cov_type="HC3" if robust else "nonrobust", use_t=True)
    summary = fit.summary(0.9)
    assert summary.columns.tolist() == ["weight", "std_error", "t", "p", "lower", "upper"]
    assert summary.index.equals(fit.weights.index) and fit.std_errors.index.equals(summary.index)
    numbers = oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues, oracle.conf_int(0.1)
    close(summary, np.column_stack(numbers))

    bands = oracle.get_prediction(X[5:9]).summary_frame(0.2)
    close(fit.interval(TIPS[5:9], 0.8), bands[["mean", "obs_ci_lower", "obs_ci_upper"]])
    mean = fit.interval(TIPS[5:9], 0.8, "confidence")
    close(mean, bands[["mean", "mean_ci_lower", "mean_ci_upper"]])
    assert mean.index.tolist() == [5, 6, 7, 8]
    close(fit.leverage, oracle.get_influence().hat_matrix_diag)
    close(fit.cooks_distance, oracle.get_influence().cooks_distance[0])
    if intercept:
        close(fit.vif, [variance_inflation_factor(X, j) for j in range(1, X.shape[1])])


def test_random_designs_of_any_rank_agree_with_the_pseudoinverse():
    rng = np.random.default_rng(0)
    for _ in range(200):
        d, k, intercept = rng.integers(1, 6), rng.integers(1, 6), bool(rng.integers(2))
        X = rng.integers(-9, 10, (25, k)) @ rng.integers(-1, 2, (k, d)) + rng.integers(0, 2, d)
        solution = ols.solve(X := X.astype(float), rng.normal(size=25), intercept)
        design = np.column_stack([np.ones(25), X]) if intercept else X
        inverse = np.linalg.pinv(design, rcond=1e-11)
        known = np.isclose((inverse @ design).diagonal(), 1, rtol=0, atol=1e-9)
        h = (design @ inverse).diagonal()
        close(inference.leverage(solution, X), h, atol=1e-10)
        for found, noise in [
            (inference.classical(solution), inference.noise_sd(solution)),
            (inference.robust(solution, X), solution.residuals / (1 - h)),
        ]:
            expected = (inverse * noise) @ (inverse * noise).T
            expected[~known] = expected[:, ~known] = np.nan
            close(found.covariance(), expected, atol=1e-10)


@pytest.mark.parametrize("size", [1e-200, 1e-9, 1e9, 1e200])
def test_units_only_scale_the_standard_errors(size):
    plain = fit_ols(TIPS, "tip ~ total_bill + size")
    fit = fit_ols(TIPS.assign(size=TIPS["size"] * size), "tip ~ total_bill + size")
    close(fit.std_errors * [1, 1, size], plain.std_errors)
    close(fit.vif, plain.vif)


def test_a_weight_that_is_not_identified_has_no_standard_error():
    table = TIPS.assign(cents=100 * TIPS["total_bill"])
    fit = fit_ols(table, "tip ~ total_bill + size + cents")
    plain = fit_ols(table, "tip ~ total_bill + size")
    close(fit.std_errors, [*plain.std_errors * [1, np.nan, 1], np.nan])
    assert ["not identified" in note for note in fit.summary()["note"]] == [0, 1, 0, 1]
    assert np.isinf(fit.vif).tolist() == [True, False, True]
    close(fit.interval(table), plain.interval(table))
    assert np.isnan(fit.interval({"total_bill": 10, "size": 2, "cents": 5})["lower"][0])


def test_a_row_alone_in_its_group_spoils_only_its_own_robust_error():
    table = TIPS.assign(first=TIPS.index == 0)
    fit = fit_ols(table, "tip ~ total_bill + first", robust=True)
    rest = fit_ols(table[1:], "tip ~ total_bill", robust=True)
    close(fit.std_errors, [*rest.std_errors, np.nan])
    assert "one row" in fit.summary()["note"]["first"]
    assert np.isnan(fit.cooks_distance).tolist() == table["first"].tolist()


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize(
    ("x", "why"), [([1, 2], "no rows to spare"), ([0.1, 0.7, 3.3, 40], "the fit is exact")]
)
def test_with_no_noise_to_measure_there_is_no_p_value(x, why, robust):
    fit = fit_ols(x, 32 + 1.8 * np.array(x), robust=robust)
    assert fit.summary()["p"].isna().all() and fit.summary()["note"].str.contains(why).all()
    assert np.isnan(fit.cooks_distance).all()


def test_a_constant_model_has_the_standard_error_of_a_mean():
    fit = fit_ols(TIPS, "tip ~ 1")
    close(fit.std_errors, TIPS["tip"].sem())
    assert fit.vif.empty and len(fit.interval(TIPS)) == 244


def test_bad_arguments_are_explained():
    fit = fit_ols(TIPS, "tip", "size")
    with pytest.raises(ValueError, match=r"such as 0\.95"):
        fit.summary(95)
    with pytest.raises(ValueError, match="kind must be"):
        fit.interval(2, kind="mean")
    with pytest.raises(TypeError, match="robust must be"):
        fit_ols(TIPS, "tip", "size", robust="HC1")
    assert fit.interval(pd.DataFrame({"size": [2, None]}))["upper"].isna().tolist() == [0, 1]


def test_memory_is_linear_in_the_rows():
    X = np.random.default_rng(0).normal(size=(50_000, 3))
    fit = fit_ols(X[:, :2], X[:, 2], robust=True)
    fit_ols(X[:9, :2], X[:9, 2]).summary()  # Loads scipy, which is not what is measured.
    tracemalloc.start()
    try:
        fit.summary(), fit.cooks_distance, fit.interval(X[:, :2])
        assert tracemalloc.get_traced_memory()[1] < 12 * X.nbytes
    finally:
        tracemalloc.stop()

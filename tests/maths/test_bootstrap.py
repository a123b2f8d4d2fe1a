import numpy as np
import pytest
import statsmodels.api as sm

from lindemo.maths.bootstrap import draw_rows, quantiles, refits, slope_spreads
from lindemo.maths.ols import solve

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(0, 5, (300, 3)) * [1, 1e6, 1e-4]
Y = 2 * X[:, 0] + X[:, 0] * RANDOM.normal(size=300)


@pytest.mark.parametrize("intercept", [True, False])
def test_each_refit_matches_statsmodels(intercept):
    whole, rows, sizes = solve(X, Y, intercept), draw_rows(300, 290, 6), [8, 40, 290]
    design = sm.add_constant(X) if intercept else X
    for n, tilts, lifts in zip(sizes, *refits(whole, X, rows, sizes), strict=True):
        for sample, tilt, lift in zip(rows[:n].T, tilts, lifts, strict=True):
            weights = sm.OLS(Y[sample], design[sample]).fit(method="qr").params
            np.testing.assert_allclose(whole.slopes + tilt, weights[-3:], rtol=1e-7)
            height = design.mean(axis=0) @ weights if intercept else 0
            assert whole.y_mean + lift == pytest.approx(height)


def test_a_sample_that_lacks_a_level_loses_only_that_slope():
    features = np.column_stack([X[:, 0], np.arange(300) < 30])
    whole, rows = solve(features, Y, True), draw_rows(300, 10, 40)
    slopes = whole.slopes + refits(whole, features, rows, [10])[0][0]
    lacking = (rows >= 30).all(axis=0)
    np.testing.assert_array_equal(np.isnan(slopes), np.outer(lacking, [False, True]))
    expected = [np.polyfit(X[sample, 0], Y[sample], 1)[0] for sample in rows.T[lacking]]
    assert len(expected) > 5 and slopes[lacking, 0] == pytest.approx(expected)


def test_spread_is_the_robust_standard_error_and_the_draws_have_it():
    whole, expected = solve(X, Y, True), sm.OLS(Y, sm.add_constant(X)).fit(cov_type="HC0").bse[1:]
    np.testing.assert_allclose(slope_spreads(whole, X, np.arange(3)) / 300**0.5, expected, 1e-6)
    tilts, _ = refits(whole, X, draw_rows(300, 300, 2000), [300])
    np.testing.assert_allclose(tilts[0].std(axis=0), expected, rtol=0.06)


@pytest.mark.parametrize("count", [1, 2, 41, 300])
def test_quantiles_match_numpy(count):
    found = quantiles(Y, np.arange(300) < count, [0.025, 0.975])
    np.testing.assert_allclose(found, np.quantile(Y[:count], [0.025, 0.975]))

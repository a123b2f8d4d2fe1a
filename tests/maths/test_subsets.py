import numpy as np
import pytest
import statsmodels.api as sm

from lindemo.maths.subsets import condense, fit_subset


@pytest.mark.parametrize("seed", range(10))
def test_a_subset_matches_statsmodels_whatever_the_units(seed):
    random = np.random.default_rng(seed)
    X, y, units = random.normal(size=(90, 6)), random.normal(size=90), np.logspace(-9, 9, 6)
    used = random.permutation(6) <= seed % 6
    fit = fit_subset(condense(np.array_split(np.column_stack([X * units, y]), seed + 1)), used)
    expected = sm.OLS(y, X[:, used]).fit()
    np.testing.assert_allclose((fit.weights * units)[used], expected.params)
    assert not fit.weights[~used].any()
    assert (fit.squared_error, fit.rank) == (pytest.approx(expected.ssr), used.sum())


def test_dependent_and_zero_columns_add_nothing():
    a, b, y = np.random.default_rng(0).normal(size=(3, 50))
    R = condense([np.column_stack([a, b, 0.1 * a + 3 * b, 0 * a, y])])
    fit = fit_subset(R, np.ones(4, bool))
    assert fit.rank == 2
    assert fit.squared_error == pytest.approx(sm.OLS(y, np.column_stack([a, b])).fit().ssr)

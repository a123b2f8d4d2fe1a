import numpy as np
import pytest
import statsmodels.api as sm

from lindemo import live
from lindemo.maths.ols import solve
from lindemo.maths.subsets import fit_subset, independent, worth


@pytest.mark.parametrize("seed", range(10))
def test_a_subset_matches_statsmodels_whatever_the_units(seed):
    random = np.random.default_rng(seed)
    X, y, units = random.normal(size=(90, 6)), random.normal(size=90), np.logspace(-9, 9, 6)
    used, full = random.permutation(6) <= seed % 6, solve(X * units, y, True)
    expected = sm.OLS(y, sm.add_constant(X[:, used])).fit()
    recorded = map(live.evaluate, fit_subset(full, live.array(used)))
    for slopes, rank in (fit_subset(full, used), recorded):
        np.testing.assert_allclose((slopes * units)[used], expected.params[1:])
        assert not slopes[~used].any() and rank == used.sum()


def test_dependent_and_zero_columns_add_nothing():
    a, b, y = np.random.default_rng(0).normal(size=(3, 50))
    X = np.column_stack([a, b, 0.1 * a + 3 * b, 0 * a, a * b])
    full = solve(X, y, False)
    slopes, rank = fit_subset(full, np.arange(5) < 4)
    assert rank == 2
    np.testing.assert_allclose(X @ slopes, sm.OLS(y, X[:, :2]).fit().fittedvalues, atol=1e-9)
    assert independent(full, [3, 2, 1, 0, 4]).tolist() == [False, True, True, False, True]


def test_worth_compares_fits_as_bic_does():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(40, 3)), random.normal(size=40)
    small, large = (sm.OLS(y, X[:, :p]).fit() for p in (1, 3))
    gain = worth(large.ssr / 40, 3, 40) - worth(small.ssr / 40, 1, 40)
    assert gain == pytest.approx(small.bic - large.bic)

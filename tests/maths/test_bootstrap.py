import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import linregress

from lindemo.maths.bootstrap import draw_rows, fit_draws, slope_spread

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(0, 5, 300)
Y = 2 * X + X * RANDOM.normal(size=300)


def test_each_draw_matches_scipy():
    rows = draw_rows(300, 12, 20)
    lines, expected = fit_draws(X, Y, rows), [linregress(X[r], Y[r]) for r in rows.T]
    np.testing.assert_allclose(lines.slope, [each.slope for each in expected])
    np.testing.assert_allclose(lines(0), [each.intercept for each in expected])


def test_spread_is_the_robust_standard_error_and_the_draws_have_it():
    expected = sm.OLS(Y, sm.add_constant(X)).fit(cov_type="HC0").bse[1]
    assert slope_spread(X, Y) / 300**0.5 == pytest.approx(expected)
    assert fit_draws(X, Y, draw_rows(300, 300, 2000)).slope.std() == pytest.approx(
        expected, rel=0.06
    )

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import linregress
from sklearn.linear_model import QuantileRegressor

from lindemo.maths.lines import least_absolute, least_squares, leverage


def points(seed):
    """Heavy-tailed points or, for odd seeds, ones on a small grid, which is full of ties."""
    random = np.random.default_rng(seed)
    x, y = random.standard_t(2, (2, random.integers(4, 21)))
    x[:2] = 0, 1
    return (x.round(), y.round()) if seed % 2 else (x, y)


@pytest.mark.parametrize("seed", range(30))
def test_lines_and_leverage_match_their_oracles(seed):
    x, y = points(seed)
    squared, expected = least_squares(x, y), linregress(x, y)
    assert (squared(0), squared.slope) == pytest.approx((expected.intercept, expected.slope))

    median = QuantileRegressor(alpha=0).fit(x[:, None], y).predict(x[:, None])
    assert abs(y - least_absolute(x, y)(x)).sum() == pytest.approx(abs(y - median).sum())

    hat = sm.OLS(y, sm.add_constant(x)).fit().get_influence().hat_matrix_diag
    np.testing.assert_allclose(leverage(x), hat)


@pytest.mark.parametrize("fit", [least_squares, least_absolute])
def test_timestamps_keep_their_digits(fit):
    x, y = points(1)
    np.testing.assert_allclose(fit(x + 1.7e9, y)(x + 1.7e9), fit(x, y)(x), atol=1e-6)


def test_constant_x_gives_the_mean_and_the_median():
    x, y = np.full(3, 0.1), np.array([9.0, 1.0, 2.0])
    assert least_squares(x, y)(5) == 4
    assert least_absolute(x, y)(5) == 2
    np.testing.assert_allclose(leverage(x), 1 / 3)

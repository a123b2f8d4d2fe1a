import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error

from lindemo.maths.constant import TOLERANCE, absolute_loss, corners


@pytest.mark.parametrize("seed", range(10))
def test_absolute_loss_matches_scikit_learn(seed):
    random = np.random.default_rng(seed)
    y = random.poisson(4, random.integers(1, 50)) + 1.7e9 * (seed % 2)
    at = np.concatenate([y[:3], y[0] + random.normal(0, 10, 5)])
    expected = [mean_absolute_error(y, np.full(len(y), h)) for h in at]
    np.testing.assert_allclose(absolute_loss(y, at), expected, rtol=1e-12)


@pytest.mark.parametrize("giant", [1, 1e9])
def test_the_loss_is_straight_between_corners_that_give_no_other_row_away(giant):
    random = np.random.default_rng(0)
    y = np.append(random.lognormal(size=10_000), giant)
    known, at = y[-500:], random.choice(y, 300)
    bends = corners(y, known)
    expected = [np.mean(abs(y - h)) for h in at]
    np.testing.assert_allclose(np.interp(at, bends, absolute_loss(y, bends)), expected, TOLERANCE)
    assert set(bends) & set(y) <= {*known, y.min(), np.median(y), y.max()} and len(bends) < 3000

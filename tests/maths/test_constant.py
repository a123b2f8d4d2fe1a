import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error

from lindemo.maths.constant import MAX_CORNERS, absolute_loss, corners


@pytest.mark.parametrize("seed", range(10))
def test_absolute_loss_matches_scikit_learn(seed):
    random = np.random.default_rng(seed)
    y = random.poisson(4, random.integers(1, 50)) + 1.7e9 * (seed % 2)
    at = np.concatenate([y[:3], y[0] + random.normal(0, 10, 5)])
    expected = [mean_absolute_error(y, np.full(len(y), h)) for h in at]
    np.testing.assert_allclose(absolute_loss(y, at), expected, rtol=1e-12)


def test_thinned_corners_keep_the_ends_and_the_median():
    y = np.random.default_rng(0).lognormal(size=10_000)
    bends, exact = corners(y)
    assert not exact
    assert len(bends) <= MAX_CORNERS
    assert {y.min(), np.median(y), y.max()} <= set(bends)

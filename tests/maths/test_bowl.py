import numpy as np
import pytest

from lindemo.maths import ols
from lindemo.maths.bowl import Bowl, design_factor

WINDOW = [[-10, 10], [-10, 10]]


def random_fit(seed, d, intercept):
    rng = np.random.default_rng(seed)
    features, y = rng.normal(2, 1, size=(20, d)), rng.normal(size=20)
    X = np.column_stack([np.ones(20), features]) if intercept else features
    return X, y, ols.solve(features, y, intercept)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_a_ring_is_a_contour_of_the_mse_with_the_other_weights_held(seed, intercept):
    X, y, best = random_fit(seed, 3, intercept)
    w, root = np.random.default_rng(seed).normal(size=X.shape[1]), design_factor(best)
    bowl = Bowl.of(root[:, :2], w[:2], best.mse, root @ (w - best.weights))
    rest = y - X[:, 2:] @ w[2:]
    assert [bowl.u, bowl.v] == pytest.approx(np.linalg.lstsq(X[:, :2], rest)[0])
    errors = rest[:, None] - X[:, :2] @ bowl.ring(0.5, WINDOW)
    assert np.mean(errors**2, axis=0) == pytest.approx(bowl.floor + 0.25)


def test_dependent_columns_give_two_parallel_lines_that_cross_the_window():
    u, v = Bowl.of(np.array([[1.0, 2.0]]), [0, 0], 0).ring(3, WINDOW)
    assert abs(u + 2 * v) == pytest.approx(3)
    assert v.min() < -10 and v.max() > 10


def test_reach_is_the_box_around_a_contour():
    bowl = Bowl(u=0, v=0, floor=0, steep=2, lean=3, gentle=0.5)
    assert np.max(bowl.ring(1, WINDOW), axis=1) == pytest.approx(bowl.reach, rel=0.01)

import numpy as np
import pytest
from scipy.stats import linregress

import lindemo as ld


@pytest.mark.parametrize("offset", [0, 1.7e9])
@pytest.mark.parametrize("seed", range(3))
def test_the_matrices_and_both_slopes_follow_the_points(seed, offset):
    x, y = np.random.default_rng(seed).normal(size=(2, 5)) + np.array([[offset], [0]])
    demo = ld.normal_equations_demo()
    demo.set(x=x, y=y)
    X, theirs = np.column_stack([np.ones(5), x]), linregress(x, y)
    assert demo.xtx == pytest.approx(X.T @ X)
    assert demo.xty == pytest.approx(X.T @ y)
    assert demo.weights == pytest.approx([theirs.intercept, theirs.slope])
    assert (demo.r, demo.slope_from_r) == pytest.approx((theirs.rvalue, theirs.slope))


def test_equal_x_is_singular_and_the_listed_weights_still_solve_the_equations():
    demo = ld.normal_equations_demo(ld.load_dataset("commute"), "minutes", "departure_hour")
    assert "a random 6 of 65 rows" in repr(demo) and not demo.singular
    demo.make_singular()
    assert demo.singular and demo.determinant == 0 and "XᵀX is singular" in repr(demo)
    assert demo.xtx @ demo.weights == pytest.approx(demo.xty)

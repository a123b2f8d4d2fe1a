import numpy as np
import pytest

import lindemo as ld

TIPS = ld.load_dataset("tips")
X, Y = TIPS["size"].to_numpy(float), TIPS["tip"].to_numpy()


def by_hand(x, w, rate, steps):
    design = np.column_stack([np.ones(len(x)), x])
    for _ in range(steps):
        w = w + rate * 2 * design.T @ (Y - design @ w) / len(x)
    return design @ w


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("rate", "step"), [(0.01, 0), (0.11, 1), (0.11, 100), (0.13, 25), (1.2, 9)]
)
def test_each_step_is_the_one_that_a_loop_takes(rate, step, standardize):
    demo = ld.gradient_descent_demo()
    demo.set(w0=2, w1=-0.5, rate=rate, step=step, standardize=standardize)
    centre, scale = (X.mean(), X.std()) if standardize else (0, 1)
    h = by_hand((X - centre) / scale, np.array([2 - 0.5 * centre, -0.5 * scale]), rate, step)
    assert demo.weights[0] + demo.weights[1] * X == pytest.approx(h)
    assert demo.mse == pytest.approx(np.mean((Y - h) ** 2))


def test_it_diverges_just_above_the_limit_until_x_is_standardised():
    demo = ld.gradient_descent_demo()
    demo.step = 0
    first = demo.mse
    demo.set(step=100, rate=0.99 * demo.rate_limit)
    assert demo.mse < first
    demo.rate = 1.01 * demo.rate_limit
    assert demo.mse > first and "Diverging" in repr(demo)
    demo.standardize = True
    assert demo.mse == pytest.approx(demo.best_mse)


def test_a_run_is_stopped_before_it_overflows():
    demo = ld.gradient_descent_demo(X * 1e9, Y)
    demo.set(rate=2, step=100)
    assert np.isfinite(demo.mse) and "stopped at step 2" in repr(demo)

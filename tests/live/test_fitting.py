"""Recorded fits are accurate whatever the units, and loops do not grow with their steps."""

import json
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from lindemo import live
from lindemo.live.loops import iterate
from lindemo.live.packing import pack
from lindemo.live.tree import Serializer

RNG = np.random.default_rng(1)
YEAR, TIME = RNG.integers(1990, 2024, 60) * 1.0, 1.7e9 + RNG.uniform(0, 3e7, 60)
Y = 3 * (YEAR - 2000) + 1e-6 * (TIME - 1.7e9) + RNG.normal(size=60)


def exact_fit(X, y):
    """Solve the normal equations in fractions, with no rounding."""
    table = np.vectorize(Fraction)(np.column_stack([X, y]))
    rows = table[:, :-1].T @ table
    for i in range(len(rows)):
        pivot = rows[i] / rows[i, i]
        rows = rows - np.outer(rows[:, i], pivot)
        rows[i] = pivot
    return rows[:, -1].astype(float)


def test_fits_are_accurate_on_years_and_timestamps():
    a = live.Slider("a", 0, 2, value=1)
    X = np.column_stack([np.ones(60), YEAR, TIME, 1e-9 * np.sin(YEAR)])
    design, right = a * X, exact_fit(X, Y)
    np.testing.assert_allclose(live.evaluate(np.linalg.lstsq(design, Y)[0]), right, 1e-10)
    for weights in (np.linalg.solve(X.T @ design, Y @ X), np.linalg.inv(X.T @ design) @ (Y @ X)):
        np.testing.assert_allclose(live.evaluate(weights), right, 1e-7)
    cubic = np.polyfit(YEAR, a * Y, 3)
    np.testing.assert_allclose(live.evaluate(cubic), exact_fit(np.vander(YEAR, 4), Y), 1e-6)


def test_only_the_singular_systems_of_a_stack_are_nan():
    a = live.Slider("a", 0, 9, value=4)
    stack = live.array([[[1, 2], [2, a]], [[2, 0], [0, a]]])
    np.testing.assert_allclose(
        live.evaluate(np.linalg.solve(stack, [2, 2])), [[np.nan, np.nan], [1, 0.5]]
    )


def test_singular_values_are_refused_when_they_are_used():
    *_, values = np.linalg.lstsq(live.Slider("a", 1, 2) * np.eye(2), [1, 2])
    with pytest.raises(live.NotRecordable, match="singular values"):
        values.max()


def test_newton_steps_reach_the_logistic_fit_in_a_graph_of_fixed_size():
    X = np.column_stack([np.ones(60), (YEAR - 2005) / 10])
    passed = Y + RNG.normal(0, 30, 60) > 30
    penalty = live.Slider("penalty", 0.1, 5)

    def newton(w):
        p = 1 / (1 + np.exp(-(X @ w)))
        curvature = (X.T * p * (1 - p)) @ X + penalty * np.eye(2)
        return w - np.linalg.solve(curvature, X.T @ (p - passed) + penalty * w)

    sizes = []
    for count in (10, 99_999):
        serializer = Serializer()
        serializer(iterate(newton, np.zeros(2), count))
        sizes.append(len(json.dumps(serializer.nodes)))
    assert sizes[1] - sizes[0] < 10
    oracle = LogisticRegression(C=0.5, fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    oracle.fit(X, passed)
    path = live.evaluate(iterate(newton, np.zeros(2), 10), penalty=2)
    np.testing.assert_allclose(path[[0, -1]], [[0, 0], oracle.coef_[0]], 1e-6)


def test_a_step_is_told_its_number_and_may_change_its_state_in_place():
    def descend(rate):
        def step(w, i):
            w -= rate * (w - live.array(YEAR.reshape(30, 2))[i % 30])
            return w

        return iterate(step, [0, 0], 45)

    expected = [np.zeros(2)]
    for i in range(45):
        expected.append(expected[-1] * 0.7 + 0.3 * YEAR.reshape(30, 2)[i % 30])
    np.testing.assert_allclose(live.evaluate(descend(live.Slider("r", 0, 1)), r=0.3), expected)


def test_a_loop_of_plain_numbers_is_plain_and_bad_loops_are_named():
    assert iterate(lambda w: w * 2 if w < 3 else w, 1, 3).tolist() == [1, 2, 4, 4]
    a = live.Slider("a", 0, 9, 1)
    with pytest.raises(TypeError, match="fixed count"):
        iterate(np.sqrt, 2, a)
    with pytest.raises(ValueError, match="shape of its state"):
        iterate(np.sum, [a, a], 3)
    with pytest.raises(ValueError, match="at most"):
        iterate(np.sqrt, a, 10**7)


@pytest.mark.parametrize(
    ("values", "width"),
    [([0, 1], 1), ([1999, -5], 2), ([16.99, 0.01], 2), ([0.5, np.nan], 4), ([0.1, -0.0], 8)],
)
def test_constants_take_the_fewest_bytes_that_are_exact(values, width):
    assert len(pack(values * 30).rpartition(":")[2]) == 80 * width

"""On a table too large to draw, the worst rows show and every digit can be trusted."""

import json
import math

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

import lindemo as ld

N, GIANTS = 100_000, [11, 50_000, 99_998]


def table(giants=True, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(N, 2))
    y = X @ [2, -1] + rng.standard_t(5, N)
    y[GIANTS] = 10_000 if giants else y[GIANTS]
    return X, y


def assert_good_to_its_digits(shown, exact, at_least):
    digits = len(f"{shown:.10e}".split("e")[0].replace(".", "").rstrip("0"))
    unit = 10.0 ** (math.floor(math.log10(shown)) + 1 - max(digits, at_least))
    assert abs(shown - exact) <= unit


def demos(X, y):
    line, stump = LinearRegression().fit(X, y), DecisionTreeRegressor(max_depth=1)
    return [
        ld.evaluate_model(line, X, y),
        ld.evaluate_model(lambda X: X[:, 0] ** 2, X, y),
        ld.evaluate_model(stump, X, y, sliders={"max_depth": [1, 2]}),
        ld.make_surface(lambda X, a: a * X[:, 0], X, y=y, sliders={"a": (0, 3)}),
        ld.compare_models({"both": [0, 1]}, X, y),
    ]


def test_the_worst_rows_are_drawn_and_the_undrawn_are_not_sent():
    for demo in demos(*table()):
        heights = [t.z for t in demo.figure.data if t.type == "scatter3d" and t.name != "selected"]
        assert np.sum(np.concatenate(heights) == 10_000) == 3
        # The table alone would take 3 MB.
        assert len(json.dumps(demo.snapshot())) < 400_000


@pytest.mark.parametrize("giants", [False, True])
def test_the_mae_is_good_to_the_digits_shown(giants):
    X, y = table(giants)
    demo = ld.evaluate_model(LinearRegression().fit(X, y), X, y)
    for w in np.random.default_rng(1).normal([0, 2, -1], np.logspace(-2, 1, 20)[:, None]):
        demo.weights = w
        exact = np.mean(abs(y - w[0] - X @ w[1:]))
        assert demo.mae == pytest.approx(exact)
        assert_good_to_its_digits(demo.mae_estimate, exact, at_least=1)
        assert demo.mae_estimate == pytest.approx(exact, rel=0.15)


@pytest.mark.parametrize("giants", [False, True])
@pytest.mark.parametrize(
    ("f", "digits"),
    [
        (lambda X, a, b: a * X[:, 0] + b * np.cos(X[:, 1]), 4),
        (lambda X, a, b: a * np.sin(b * X[:, 0]), 1),
    ],
    ids=["linear", "curved"],
)
def test_a_functions_mse_is_good_to_the_digits_shown(f, digits, giants):
    X, y = table(giants)
    demo = ld.make_surface(f, X, y=y, sliders={"a": (0, 3), "b": (-1, 2)})
    for a, b in np.random.default_rng(2).uniform([0, -1], [3, 2], (12, 2)):
        demo.set(a=a, b=b)
        exact = np.mean((y - f(X, a, b)) ** 2)
        assert demo.mse == pytest.approx(exact)
        assert_good_to_its_digits(demo.mse_estimate, exact, digits)

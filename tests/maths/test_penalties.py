import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

from lindemo.maths import ols
from lindemo.maths.penalties import between_knots, lasso_knots, ridge


def table(seed, kind):
    rng = np.random.default_rng(seed)
    n, d = (rng.integers(2, 6) if kind == "wide" else 30), rng.integers(2, 9)
    X = rng.normal(size=(n, d)) @ (np.eye(d) + rng.normal(size=(d, d)))
    y = X @ rng.normal(size=d) + rng.normal(size=n)
    if kind == "tied":
        X, y = rng.integers(0, 2, size=(8, d)) * 1.0, rng.integers(0, 3, size=8) * 1.0
    if kind == "dependent":
        X = np.column_stack([X, X[:, 0], -X[:, 1], X[:, :2].mean(axis=1), np.full(n, 3.0)])
    if kind == "scaled":
        X = X * 10.0 ** rng.integers(-3, 4, size=d)
    best = ols.solve(X, y, True)
    return X, y, best.factor, best.factor @ best.slopes


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("strength", [0.01, 0.7, 30])
def test_both_penalties_match_scikit_learn(seed, strength):
    X, y, root, target = table(seed, "plain")
    theirs = Lasso(alpha=strength / 2, tol=1e-13, max_iter=10**6).fit(X, y).coef_
    ours = between_knots(*lasso_knots(root, target), strength)
    assert ours == pytest.approx(theirs, abs=1e-7)
    assert np.array_equal(ours == 0, theirs == 0)
    theirs = Ridge(alpha=len(y) * strength).fit(X, y).coef_
    assert ridge(root, target, np.array([strength]))[0] == pytest.approx(theirs)


@pytest.mark.parametrize("kind", ["plain", "tied", "dependent", "wide", "scaled"])
def test_the_lasso_meets_the_conditions_for_a_minimum_all_along_its_path(kind):
    for seed in range(100):
        X, y, root, target = table(seed, kind)
        knots, bends = lasso_knots(root, target)
        X, y = X - X.mean(axis=0), y - y.mean()
        for strength in [*knots, *(knots[1:] + knots[:-1]) / 2, 2 * knots[-1]]:
            slopes = between_knots(knots, bends, strength)
            pull, slack = 2 * X.T @ (y - X @ slopes) / len(y), 1e-8 * knots[-1] + 1e-14
            used = abs(slopes) > 1e-12
            assert np.all(abs(pull) <= strength + slack), seed
            assert np.all(abs(pull - strength * np.sign(slopes))[used] <= slack), seed

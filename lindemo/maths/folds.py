"""Score a model on rows that it was not fitted to."""

import numpy as np
from numpy.typing import NDArray

from lindemo.maths import ols
from lindemo.maths.ols import Array


def folds(n: int, count: int) -> NDArray[np.intp]:
    """Deal n rows into `count` folds, at random but the same each time, and give each row's fold.

    >>> np.bincount(folds(10, 4))
    array([3, 3, 2, 2])
    """
    return np.random.default_rng(1).permutation(n) % count


def cross_validated_mse(features: Array, y: Array, count: int) -> float:
    """Return the MSE when each row is predicted by least squares on the other folds' rows.

    >>> cross_validated_mse(np.empty((2, 0)), np.array([1.0, 4.0]), 2)
    9.0
    """
    if len(y) < 2:
        return np.nan
    fold, total = folds(len(y), count), 0.0
    for k in range(min(count, len(y))):
        held = fold == k
        fit = ols.solve(features[~held], y[~held], intercept=True)
        total += float(np.sum((y[held] - fit.predict(features[held])) ** 2))
    return total / len(y)

"""Score a model on rows that it was not fitted to."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.ols import Array


def folds(n: int, count: int) -> NDArray[np.intp]:
    """Deal n rows into `count` folds, at random but the same each time, and give each row's fold.

    >>> np.bincount(folds(10, 4))
    array([3, 3, 2, 2])
    """
    return np.random.default_rng(1).permutation(n) % count


def turns(n: int, count: int) -> list[NDArray[np.bool_]]:
    """Return a mask of the rows held out at each turn. With few rows, each is its own fold.

    >>> [int(held.sum()) for held in turns(3, 5)]
    [1, 1, 1]
    """
    if n < 2:
        raise ValueError("data has 1 row, but this demo needs some to fit and some to validate on.")
    fold = folds(n, count)
    return [fold == k for k in range(min(count, n))]


def cross_validate(predict: Callable[[NDArray[np.bool_]], Array], y: Array, count: int) -> float:
    """Return the mean of the folds' MSEs, when each takes its turn to be held out.

    `predict(held)` predicts the rows of a mask from a fit to all the others.

    >>> y = np.array([1.0, 4.0])
    >>> cross_validate(lambda held: y[~held].mean(), y, 2)
    9.0
    """
    if len(y) < 2:
        return np.nan
    misses = (y[held] - predict(held) for held in turns(len(y), count))
    return float(np.mean([np.mean(miss**2) for miss in misses]))

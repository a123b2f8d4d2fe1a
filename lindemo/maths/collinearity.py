"""Two features whose correlation can be changed while the best fit and its errors stay put."""

from typing import Any

import numpy as np

from lindemo.maths import ols
from lindemo.maths.ols import Array


class Pair:
    """Two standardised features, with their `correlation` and their `best` fit to y.

    `parts` holds the first, and the second's own part; `mixing` makes any correlation of them.
    `sign` is the end, 1 or −1, that the correlation is taken towards.

    >>> pair = Pair(np.array([[1.0, 1], [2, 3], [3, 2], [4, 4]]), np.array([1.0, 2, 4, 4]))
    >>> round(pair.correlation, 6), pair.sign
    (0.8, 1)
    """

    def __init__(self, features: Array, y: Array) -> None:
        first, second = (scaled := standardized(features)).T
        self.best = ols.solve(scaled, y, True)
        self.correlation = float(np.clip(np.mean(first * second), -1, 1))
        self.sign = -1 if self.correlation < -0.2 else 1
        self.parts = np.column_stack([first, own_part(first, second, self.best.residuals)])
        #: Along the valley one weight takes over what the other gives up; across it, they add.
        self.ways = np.array([[1, -self.sign], [self.sign, 1]])


def standardized(columns: Array) -> Array:
    """Return (n,) or (n, d) values with mean 0 and variance 1, or zeros for a constant."""
    columns = columns - columns[0]
    spread = columns.std(axis=0)
    return (columns - columns.mean(axis=0)) / np.where(spread > 0, spread, 1)


def own_part(first: Array, second: Array, residuals: Array) -> Array:
    """Return the standardised part of the second (n,) feature that the first does not explain.

    If it has none, seeded noise stands in, made uncorrelated with the first and the residuals.
    """
    own = second - first * np.mean(first * second)
    if own.std() < 1e-9:
        known = np.column_stack([np.ones(len(first)), first, standardized(residuals)])
        own = np.random.default_rng(0).normal(size=len(first))
        own -= known @ np.linalg.lstsq(known, own)[0]
    return standardized(own)


def mixing(correlation: Any) -> Any:
    """Return the (2, 2) factor that turns (first, own part) into two features so correlated.

    >>> mixing(0.6)
    array([[1. , 0.6],
           [0. , 0.8]])
    """
    return np.hstack([1, correlation, 0, np.sqrt(1 - correlation**2)]).reshape(2, 2)

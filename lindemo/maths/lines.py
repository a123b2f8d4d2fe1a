"""Straight lines through (n,) points, with no branches, so that the page can follow them too."""

from typing import Any, NamedTuple

import numpy as np

from lindemo.maths.ratio import ratio


class Straight(NamedTuple):
    """The line through (x, y) with this slope. Going out from a point keeps timestamps' digits."""

    x: Any
    y: Any
    slope: Any

    def __call__(self, at: Any) -> Any:
        return self.y + self.slope * (at - self.x)


def _centred(values: Any) -> Any:
    shifted = values - values[0]  # Equal values become exact zeros, whatever their mean rounds to.
    return shifted - np.mean(shifted, axis=0)


def least_squares(x: Any, y: Any) -> Straight:
    """Fit the line with the least squared loss; if x is constant, the flat one.

    Points of shape (n, m) give m lines, one for each column.

    >>> float(least_squares(np.array([0.0, 1.0, 2.0]), np.array([0.0, 1.0, 8.0])).slope)
    4.0
    """
    across = _centred(x)
    slope = ratio(np.sum(across * _centred(y), axis=0), np.sum(across**2, axis=0))
    return Straight(np.mean(x, axis=0), np.mean(y, axis=0), slope)


def least_absolute(x: Any, y: Any) -> Straight:
    """Fit a line with the least absolute loss. One passes through two points, so try every pair.

    >>> float(least_absolute(np.arange(5.0), np.array([0.0, 1.0, 2.0, 3.0, 40.0])).slope)
    1.0
    """
    # A point paired with itself gives a flat line, which is what a constant x needs.
    first, second = np.triu_indices(len(x))
    slopes = ratio(y[second] - y[first], x[second] - x[first])
    residuals = y[:, None] - Straight(x[first], y[first], slopes)(x[:, None])
    losses = np.sum(abs(residuals), axis=0)
    # Rounding must not choose among equally good lines: squared loss does, and then their order.
    tied = losses <= np.min(losses) * (1 + 1e-10)
    squares = np.sum(residuals**2, axis=0) * (1 + 1e-10 * np.arange(len(first)))
    best = np.argmin(np.where(tied, squares, np.inf))
    return Straight(x[first][best], y[first][best], slopes[best])


def leverage(x: Any) -> Any:
    """Return how far the least-squares line moves at each point when that point rises by 1.

    >>> leverage(np.array([0.0, 0.0, 5.0])).round(3)
    array([0.5, 0.5, 1. ])
    """
    squares = _centred(x) ** 2
    return 1 / len(x) + ratio(squares, np.sum(squares))

"""Two features whose correlation can be changed while the best fit and its errors stay put."""

from typing import Any

import numpy as np

from lindemo.maths.ols import Array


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
    """Return the (2, 2) root that turns (first, own part) into two features so correlated.

    >>> mixing(0.6)
    array([[1. , 0.6],
           [0. , 0.8]])
    """
    return np.hstack([1, correlation, 0, np.sqrt(1 - correlation**2)]).reshape(2, 2)

"""The mean absolute error of a model that predicts one number for every row."""

import numpy as np

from lindemo.maths.ols import Array

MAX_CORNERS = 2000


def absolute_loss(y: Array, at: Array) -> Array:
    """Return the mean of |y − h| over (n,) observations, for each h in the (m,) array `at`.

    >>> absolute_loss(np.array([1.0, 2.0, 6.0]), np.array([2.0, 3.0])).round(3)
    array([1.667, 2.   ])
    """
    # Running totals of the sorted values answer each h by a search. Centring keeps their digits.
    middle = np.median(y)
    ordered, at = np.sort(y - middle), at - middle
    totals = np.concatenate([[0], np.cumsum(ordered)])
    below = np.searchsorted(ordered, at)
    return (at * (2 * below - len(y)) + totals[-1] - 2 * totals[below]) / len(y)


def corners(y: Array) -> tuple[Array, bool]:
    """Return the places where that loss bends, in order, and whether they are all there.

    Past `MAX_CORNERS`, they are thinned so that neither a long stretch nor many rows lie between
    two of them. The median is always kept.

    >>> corners(np.array([6.0, 1.0, 1.0]))
    (array([1., 6.]), True)
    """
    distinct = np.unique(y)
    if len(distinct) <= MAX_CORNERS:
        return distinct, True
    shares = np.linspace(0, 1, MAX_CORNERS // 2 - 1)
    by_rows = np.sort(y)[np.rint(shares * (len(y) - 1)).astype(int)]
    by_length = distinct[0] + shares * np.ptp(distinct)
    return np.unique([*by_rows, *by_length, np.median(y)]), False

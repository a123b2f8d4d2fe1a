"""The mean absolute error of a model that predicts one number for every row."""

import numpy as np

from lindemo.maths.ols import Array

#: Straight lines between the corners miss the loss by at most this share of it.
TOLERANCE = 2e-6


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


def corners(y: Array, known: Array) -> Array:
    """Return places, in order, between which that loss is straight to within `TOLERANCE`.

    The loss bends at each value of y. Only the `known` values and the medians are given away: the
    other places halve the gaps between those.

    >>> corners(np.array([6.0, 1.0, 1.0]), np.array([1.0, 6.0]))
    array([1., 6.])
    """
    ordered = np.sort(y)
    places = np.unique([*known, *medians(y), ordered[0], ordered[-1]])
    least = absolute_loss(y, np.array([np.median(y)]))[0]
    while True:
        inside = np.searchsorted(ordered, places[1:]) - np.searchsorted(
            ordered, places[:-1], "right"
        )
        # Each row in a gap turns the slope by 2/n, and a chord is furthest from a bend mid-way.
        rough = inside / len(y) * np.diff(places) / 2 > TOLERANCE * least
        finer = np.union1d(places, (places[1:] + places[:-1])[rough] / 2)
        if len(finer) == len(places):
            return places
        places = finer


def medians(y: Array) -> tuple[float, float]:
    """Return the least and the greatest number with no more than half of y on either side.

    >>> medians(np.array([1.0, 2.0, 8.0, 30.0]))
    (2.0, 8.0)
    """
    return float(np.quantile(y, 0.5, method="lower")), float(np.quantile(y, 0.5, method="higher"))

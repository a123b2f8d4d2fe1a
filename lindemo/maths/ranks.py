"""A few rows that stand for many, spread evenly through their order."""

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.ols import Array


def spread_by_rank(values: Array, limit: int) -> tuple[NDArray[np.intp], Array]:
    """Return at most `limit` positions in (n,) `values`, and how many values each stands for.

    Each is the middle of a run of the sorted values. The runs shorten to one at both ends, where
    a few rows matter most.

    >>> rows, counts = spread_by_rank(np.arange(100.0), 20)
    >>> rows[[0, -1]].tolist(), counts[[0, 10, -1]].tolist(), int(counts.sum())
    ([0, 99], [1.0, 9.0, 1.0], 100)
    """
    n = len(values)
    if n <= limit:
        return np.arange(n), np.ones(n)
    share = np.linspace(0, 1, limit + 1)
    rising = share - np.sin(2 * np.pi * share) / (2 * np.pi)
    edges = np.arange(limit + 1) + np.round((n - limit) * rising).astype(np.intp)
    return np.argsort(values)[(edges[:-1] + edges[1:]) // 2], np.diff(edges).astype(float)

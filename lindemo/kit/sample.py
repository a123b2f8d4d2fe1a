"""Which rows of a large table are drawn, and how many of the others each stands for."""

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.ols import Array

Rows = NDArray[np.intp]

MAX_DRAWN = 5000
EXACT = "the most extreme, and others at random. The numbers use them all."
#: The share of a sample that goes to the extremes of each measure: too few to skew the picture.
_EXTREME = 0.005


def _largest(size: Array, count: int) -> Rows:
    # The largest of every 64th row set a floor, which spares partitioning nearly all the rest.
    some = size[:: 64 if len(size) >= 64 * count else 1]
    rows = np.flatnonzero(~(size < np.partition(some, -count)[-count]))
    return rows[np.argpartition(size[rows], -count)[-count:]]


def extreme_rows(limit: int, *sizes: Array) -> Rows:
    """Return the rows that a sample of `limit` holds by choice, not chance; they may repeat.

    >>> sorted(extreme_rows(100, np.arange(500.0)).tolist())
    [497, 498, 499]
    """
    count = min(max(round(_EXTREME * limit), 3), max(limit // (4 * len(sizes) or 1), 1))
    worst = [_largest(np.abs(size, dtype=float), count) for size in sizes]
    return np.array(worst, dtype=np.intp).reshape(-1)


def drawn_rows(n: int, limit: int = MAX_DRAWN, *sizes: Array) -> Rows:
    """Return the positions of all n rows or, past the limit, of a seeded sample, in order.

    The sample holds the rows that are largest in magnitude by each of the (n,) `sizes`.

    >>> drawn_rows(3), 7 in drawn_rows(10**5, 50, np.arange(10**5) == 7)
    (array([0, 1, 2]), True)
    """
    if n <= limit:
        return np.arange(n)
    chance = np.random.default_rng(0).choice(n, limit, replace=False)
    rows = np.concatenate([extreme_rows(limit, *sizes), chance])
    firsts = np.sort(np.unique(rows, return_index=True)[1])
    return np.sort(rows[firsts[:limit]])


def stands_for(n: int, rows: Rows, *sizes: Array) -> Array:
    """Return how many of all n rows each of these `drawn_rows` stands for, as weights for sums.

    A row that was drawn for being extreme stands for itself alone.

    >>> size = np.arange(32.0)
    >>> stands_for(32, drawn_rows(32, 8, size), size)
    array([5., 5., 5., 5., 5., 5., 1., 1.])
    """
    if len(rows) == n:
        return np.ones(n)
    random = ~np.isin(rows, extreme_rows(len(rows), *sizes))
    random |= not random.any()
    return 1 + random * (n - len(rows)) / random.sum()


def sample_notes(n: int, limit: int = MAX_DRAWN, claim: str = EXACT) -> list[str]:
    """Return a sentence that says a sample is drawn, if one is. `claim` says how, and to what end.

    >>> sample_notes(10), len(sample_notes(10**6))
    ([], 1)
    """
    return [f"Drawing {limit:,} of {n:,} rows: {claim}"] if n > limit else []

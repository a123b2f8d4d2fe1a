"""Which rows of a large table are drawn. Scores always use every row."""

import numpy as np
from numpy.typing import NDArray

MAX_DRAWN = 5000


def drawn_rows(n: int, limit: int = MAX_DRAWN) -> NDArray[np.intp]:
    """Return the positions of all n rows or, past the limit, of a seeded sample, in order.

    >>> drawn_rows(3), len(drawn_rows(10**6))
    (array([0, 1, 2]), 5000)
    """
    if n <= limit:
        return np.arange(n)
    return np.sort(np.random.default_rng(0).choice(n, limit, replace=False))


def sample_notes(n: int, limit: int = MAX_DRAWN) -> list[str]:
    """Return a sentence that says a sample is drawn, if one is."""
    note = f"Drawing a random {limit:,} of {n:,} rows; the numbers use them all."
    return [note] if n > limit else []

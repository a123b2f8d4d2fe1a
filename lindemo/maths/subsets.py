"""Least squares on any subset of a design matrix's columns, after one pass over its rows."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.ols import Array

#: A column that differs from a mix of the others by less than this share of its length is one.
DEPENDENT = 1e-11


class SubsetFit(NamedTuple):
    weights: Array  # (p,), zero for the columns that were left out
    squared_error: float  # summed over the rows
    rank: int


def condense(blocks: Iterable[Array]) -> Array:
    """Reduce the rows of [X, y], given in blocks, to at most p + 1 rows with the same fits.

    >>> abs(condense([np.array([[3.0]]), np.array([[4.0]])]))
    array([[5.]])
    """
    # If [X, y] = QR, then ‖Xw − y‖ is the same for R's columns, since Q keeps lengths.
    stacked = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    return np.asarray(np.linalg.qr(stacked, mode="r"))


def fit_subset(R: Array, used: NDArray[np.bool_]) -> SubsetFit:
    """Fit the last column of R to those of its other p columns that the (p,) mask marks.

    >>> fit_subset(np.array([[1.0, 7.0, 3.0], [0.0, 1.0, 2.0]]), np.array([True, False]))
    SubsetFit(weights=array([3., 0.]), squared_error=4.0, rank=1)
    """
    X, y = R[:, :-1][:, used], R[:, -1]
    lengths = np.linalg.norm(X, axis=0)
    lengths[lengths == 0] = 1
    scaled, _, rank, _ = np.linalg.lstsq(X / lengths, y, rcond=DEPENDENT)
    weights = np.zeros(len(used))
    weights[used] = scaled / lengths
    return SubsetFit(weights, float(np.sum((y - X @ weights[used]) ** 2)), int(rank))

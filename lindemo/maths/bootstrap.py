"""How least-squares slopes vary between samples that are drawn with replacement."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.inference import pulls, whitening
from lindemo.maths.ols import Array, Solution

Positions = NDArray[np.intp]

#: So many rows of every sample are gathered at a time, to bound the memory.
_BLOCK = 128


def draw_rows(rows: int, n: int, draws: int) -> Positions:
    """Return seeded positions among `rows`, of shape (n, draws): a column is one sample.

    >>> draw_rows(65, 10, 200).shape
    (10, 200)
    """
    return np.random.default_rng(0).integers(rows, size=(n, draws), dtype=np.intp)


def refits(
    whole: Solution, features: Array, rows: Positions, sizes: Sequence[int]
) -> tuple[Array, Array]:
    """Fit the first n of each column of `rows`, for each n of the rising `sizes`.

    Returns how far each fit is from the `whole` table's: in its slopes, (sizes, draws, d), and in
    its prediction at the table's means, (sizes, draws). A slope that a sample cannot settle is NaN.

    >>> from lindemo.maths.ols import solve
    >>> X, y = np.array([[0.0], [1], [2]]), np.array([0.0, 3, 0])
    >>> refits(solve(X, y, True), X, np.array([[0, 1], [1, 1]]), [2])[0].ravel().round(6)
    array([ 3., nan])
    """
    # Least squares is linear in y, so a sample's fit to the residuals is that difference.
    inverse, intercept = whitening(whole), len(whole.weights) > len(whole.slopes)
    table = np.column_stack([(features - whole.means) @ inverse, whole.residuals])
    directions = inverse / np.maximum(np.abs(inverse).max(axis=1, keepdims=True), 1e-300)
    slopes, heights = [], []
    for means, products in _moments(table, rows, sizes, intercept):
        spreads, axes = np.linalg.eigh(products[:, :-1, :-1])
        flat = spreads <= 1e-13 * spreads[:, -1:] + 1e-28
        along = (products[:, -1:, :-1] @ axes)[:, 0] / np.where(flat, np.inf, spreads)
        moves = (axes @ along[..., None])[..., 0]
        unsettled = (np.abs(directions @ axes) * flat[:, None]).max(axis=2) > 1e-6
        slopes.append(np.where(unsettled, np.nan, moves @ inverse.T))
        heights.append(means[:, -1] - np.sum(means[:, :-1] * moves, axis=1))
    return np.array(slopes), np.array(heights)


def _moments(
    table: Array, rows: Positions, sizes: Sequence[int], centred: bool
) -> Iterator[tuple[Array, Array]]:
    """Yield each sample's (draws, c) centre and (draws, c, c) products about it, at each size."""
    # Counting from a sample's own first row makes equal values exact zeros.
    first = table[rows[0]] * centred
    sums, products = np.zeros_like(first), np.zeros((*first.shape, table.shape[1]))
    for done, n in zip([0, *sizes], sizes, strict=False):
        for start in range(done, n, _BLOCK):
            block = table[rows[start : min(start + _BLOCK, n)].T] - first[:, None]
            sums += block.sum(axis=1) * centred
            products += block.mT @ block
        yield first + sums / n, products - sums[:, :, None] * sums[:, None] / n


def slope_spreads(whole: Solution, features: Array, slopes: Positions) -> Array:
    """Return the (k,) s for which these slopes have an SD of s/√n, in large samples of n rows.

    This is the sandwich formula, which does not assume that the noise is the same in every row.

    >>> from lindemo.maths.ols import solve
    >>> X, y = np.array([[0.0], [0], [2], [2]]), np.array([0.0, 2, 0, 2])
    >>> slope_spreads(solve(X, y, True), X, np.array([0])).round(6)
    array([1.])
    """
    moves = pulls(whole, features, slopes) * whole.residuals[:, None]
    return np.sqrt(len(features) * np.einsum("ij,ij->j", moves, moves))


def quantiles(values: Any, counted: Any, shares: Sequence[float]) -> Any:
    """Return quantiles of the `counted` among (n,) values, which may be formulas; NaN of none.

    >>> quantiles(np.array([3.0, 99, 1]), np.array([True, False, True]), [0, 0.5])
    array([1., 2.])
    """
    ordered = np.sort(np.where(counted, values, np.nan))
    places = np.array(shares) * np.maximum(np.sum(counted) - 1, 0)
    below, above = (np.take(ordered, near(places).astype(int)) for near in (np.floor, np.ceil))
    return below + (above - below) * (places % 1)

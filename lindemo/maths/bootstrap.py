"""How a least-squares slope varies between samples that are drawn with replacement."""

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.lines import Straight, least_squares
from lindemo.maths.ols import Array


def draw_rows(rows: int, n: int, draws: int) -> NDArray[np.intp]:
    """Return seeded positions among `rows`, of shape (n, draws): a column is one sample.

    >>> draw_rows(65, 10, 200).shape
    (10, 200)
    """
    return np.random.default_rng(0).integers(rows, size=(n, draws), dtype=np.intp)


def fit_draws(x: Array, y: Array, rows: NDArray[np.intp]) -> Straight:
    """Fit a line to each column of `rows`. One whose x values are all equal has a slope of NaN.

    >>> fit_draws(np.array([0.0, 1.0]), np.array([5.0, 7.0]), np.array([[0, 1], [1, 1]])).slope
    array([ 2., nan])
    """
    lines = least_squares(x[rows], y[rows])
    return lines._replace(slope=np.where(np.ptp(x[rows], axis=0) > 0, lines.slope, np.nan))


def slope_spread(x: Array, y: Array) -> float:
    """Return the s for which slopes of large samples of n rows have a standard deviation of s/√n.

    This is the sandwich formula, which does not assume that the noise is the same at every x.

    >>> slope_spread(np.array([0.0, 0.0, 2.0, 2.0]), np.array([0.0, 2.0, 0.0, 2.0]))
    1.0
    """
    across, residuals = x - x.mean(), y - least_squares(x, y)(x)
    return float(np.sqrt(np.mean((across * residuals) ** 2)) / np.mean(across**2))

"""Least-squares polynomials of every degree, in a Chebyshev basis.

The powers 1, x, x², … look more and more alike, so a fit to them runs out of digits long before
degree 20. Chebyshev polynomials on the range of x span the same curves, and stay distinct.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from lindemo.maths.ols import Array

#: A basis with this condition number still leaves about four correct digits.
WORST_CONDITION = 1e12
#: So many rows at a time stay in the processor's cache.
_BLOCK = 4096


@dataclass(frozen=True, eq=False)
class Polynomials:
    """The best polynomial of each degree from 0 to D, in t = (x − middle) / reach."""

    middle: float
    reach: float
    weights: Array  # (D + 1, D + 1), a row for each degree
    mse: Array  # (D + 1,), on the points that were fitted
    highest: int  # the highest degree that the x values determine; later rows repeat its fit

    def scaled(self, x: Array) -> Array:
        """Return t, which runs from −1 to 1 over the fitted points."""
        return (x - self.middle) / self.reach

    def predict(self, x: Array) -> Array:
        """Return every degree's predictions for (m,) values, of shape (D + 1, m)."""
        return self.weights @ chebvander(self.scaled(x), len(self.weights) - 1).T


def _span(x: Array) -> tuple[float, float]:
    """Return the middle of the values, and how far they reach to either side of it."""
    return (x.min() + x.max()) / 2, np.ptp(x) / 2 or 1.0


def _beside_basis(t: Array, y: Array, degree: int) -> Array:
    """Return T₀(t) to T_degree(t), and then y, as (n, degree + 2) columns."""
    columns: Any = chebvander(t, degree + 1)  # Writing over a spare column saves a copy.
    columns[:, -1] = y
    return columns


def fit_polynomials(x: Array, y: Array, max_degree: int) -> Polynomials:
    """Fit every degree up to `max_degree` to (n,) points.

    >>> x = np.array([-1.0, 0.0, 1.0, 2.0])
    >>> fit_polynomials(x, x**2, 2).mse.round(6)
    array([2.25, 1.  , 0.  ])
    """
    middle, reach = _span(x)
    most = min(max_degree, len(np.unique(x)) - 1)
    # Each degree adds one column, so one QR serves them all. R's last column holds Qᵀy, and what
    # a degree leaves unexplained is the rest of that column.
    level = np.median(y)
    R: Any = np.linalg.qr(_beside_basis((x - middle) / reach, y - level, most), mode="r")
    highest = next(
        d for d in range(most, -1, -1) if np.linalg.cond(R[: d + 1, : d + 1]) < WORST_CONDITION
    )
    unexplained = np.append(np.cumsum(R[::-1, -1] ** 2)[::-1], 0)

    weights = np.zeros((max_degree + 1, max_degree + 1))
    counts = np.minimum(np.arange(max_degree + 1), highest) + 1
    for row, count in zip(weights, counts, strict=True):
        row[:count] = np.linalg.solve(R[:count, :count], R[:count, -1])
    weights[:, 0] += level
    return Polynomials(middle, reach, weights, unexplained[counts] / len(y), highest)


class Scorer:
    """(n,) points, boiled down to what gives any polynomial's squared error on them.

    >>> x = np.arange(5.0)
    >>> Scorer(x, x**2, 2).squares(fit_polynomials(x, x**2, 2)).round(6)
    array([174.,  14.,   0.])
    """

    def __init__(self, x: Array, y: Array, max_degree: int) -> None:
        middle, reach = _span(x)
        self._level, nodes = np.median(y[:_BLOCK]), chebpts1(max_degree + 1)
        # With R from a QR of [basis, y], a curve's errors have the length of R @ [weights, −1].
        R: Any = np.empty((0, max_degree + 2))
        for start in range(0, len(x), _BLOCK):
            rows = slice(start, start + _BLOCK)
            columns = _beside_basis((x[rows] - middle) / reach, y[rows] - self._level, max_degree)
            R = np.linalg.qr(np.vstack([R, columns]), mode="r")
        # A curve's heights at the nodes give its weights in this basis.
        self._nodes, self._target = middle + reach * nodes, R[:, -1]
        self._factor = R[:, :-1] @ np.linalg.inv(chebvander(nodes, max_degree))

    def squares(self, fit: Polynomials) -> Array:
        """Return every degree's sum of squared errors, of shape (D + 1,)."""
        heights = fit.predict(self._nodes) - self._level
        return np.sum((heights @ self._factor.T - self._target) ** 2, axis=1)


def chebyshev_basis(t: Any, degree: int) -> Any:
    """Return T₀(t) to T_degree(t) along a new last axis, in arithmetic that the page can follow.

    >>> chebyshev_basis(np.array([0.5]), 2)
    array([[ 1. ,  0.5, -0.5]])
    """
    terms = [np.ones(t.shape), t]
    while len(terms) <= degree:
        terms.append(2 * t * terms[-1] - terms[-2])
    return np.stack(terms[: degree + 1], axis=-1)

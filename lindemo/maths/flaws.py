"""Add a curve, a fan or heavy tails to a fit's y, and follow what its diagnostics become.

Each flaw is a fixed column, less the part that the fit would absorb. So the weights stay as they
are, the residuals are linear in the amounts added, and every sum of their squares is a 4 × 4
quadratic form: exact over all the rows, however many there are.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lindemo.maths import inference
from lindemo.maths.ols import Array, Solution
from lindemo.maths.ratio import ratio


def _sized(values: Array, size: float) -> Array:
    return size * ratio(values, np.sqrt(np.mean(values**2)))


def columns(solution: Solution, features: Array, size: float) -> Array:
    """Return (n, 4) residuals: the fit's own, then of a curve, a fan and tails of about `size`.

    >>> from lindemo.maths.ols import solve
    >>> X = np.array([[0.0], [1], [2]])
    >>> np.sign(columns(solve(X, X[:, 0], True), X, 1)[:, 1])
    array([ 1., -1.,  1.])
    """
    fitted, rng = solution.predict(features), np.random.default_rng(0)
    z = np.clip(_sized(fitted - fitted.mean(), 1), -3, 3)
    # No row of the fan gets noise near 0, which by luck could hide it in a small table.
    fan = rng.choice([-1, 1], len(z)) * rng.uniform(0.3, 1, len(z))
    even = rng.permutation(np.linspace(-1, 1, len(z) + 2)[1:-1])  # Both tails are alike.
    tails = np.sign(even) * np.log1p(-abs(even)) ** 2 * even**2
    added = np.column_stack([z**2, np.exp(0.9 * np.minimum(z, 2)) * fan, tails])
    Q = inference.basis(solution, features)
    left = added - Q @ (Q.T @ added)
    # No curve can be told from a line through two values of x: only rounding error is left of it.
    left *= np.linalg.norm(left, axis=0) > 1e-8 * np.linalg.norm(added, axis=0)
    own = solution.residuals * (not inference.is_exact(solution))
    return np.column_stack([own, *(_sized(each, 2 * size) for each in left.T)])


def variance_forms(
    solution: Solution, features: Array, residuals: Array, slopes: NDArray[np.intp]
) -> tuple[Array, Array, Array]:
    """Return forms in the amounts of the (n, 4) `residuals`: s², and k slopes' two variances.

    Their shapes are (4, 4), then (k, 4, 4) for the classical variances and for the robust (HC3).
    A robust one is NaN if its slope rests on a row that the fit must go through.
    """
    noise = residuals.T @ residuals / inference.degrees_of_freedom(solution)
    squares = inference.pulls(solution, features, slopes) ** 2
    totals, free = squares.sum(axis=0), 1 - inference.leverage(solution, features)
    pinned = free < inference.PINNED
    left_out = residuals / np.where(pinned, np.inf, free)[:, None]
    robust = np.stack([squares.T @ (left_out * each[:, None]) for each in left_out.T], axis=1)
    robust[squares[pinned].sum(axis=0) > 1e-14 * totals] = np.nan
    return noise, totals[:, None, None] * noise, robust


def form_size(form: Any, amounts: Any) -> Any:
    """Return the square root of a (4, 4) form at (4,) amounts, either of which may be a formula.

    >>> float(form_size(np.eye(2), np.array([3, 4])))
    5.0
    """
    return np.sqrt(abs(amounts @ form @ amounts))


def shares_below(values: Any, stands_for: Any) -> Any:
    """Return the share of all rows below each of (m,) values, each standing for so many rows.

    >>> shares_below(np.array([9.0, 5.0]), np.array([3, 1]))
    array([0.625, 0.125])
    """
    order = np.argsort(values)
    counts = np.take(stands_for, order)
    return np.take((np.cumsum(counts) - counts / 2) / np.sum(counts), np.argsort(order))


def normal_quantiles(shares: Any) -> Any:
    """Return the normal distribution's quantiles to within 1e-5, in a way that a page can follow.

    >>> normal_quantiles(np.array([0.975])).round(3)
    array([1.96])
    """
    from scipy.special import log_ndtr

    z = np.linspace(-6.5, 6.5, 1301)
    return np.interp(np.log(shares / (1 - shares)), log_ndtr(z) - log_ndtr(-z), z)

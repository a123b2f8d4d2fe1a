"""Least squares on any subset of the features, from the one fit that uses them all."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.ols import Array, Solution

#: A column that differs from a mix of the others by less than this share of its length is one.
DEPENDENT = 1e-10


def fit_subset(full: Solution, used: Any) -> tuple[Any, Any]:
    """Return the (d,) best slopes of the features that a (d,) mask marks, and those features' rank.

    The mask may be a formula. The other slopes are 0, and the cost does not depend on the rows.

    >>> from lindemo.maths.ols import solve
    >>> X = np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 4.0]])
    >>> slopes, rank = fit_subset(solve(X, X[:, 1], True), np.array([True, False]))
    >>> slopes.round(6).tolist(), int(rank)
    ([2.0, 0.0], 1)
    """
    # Any slopes s add ‖factor @ (s − best)‖² to the full fit's MSE: a small problem of its own.
    lengths = _lengths(full.factor)
    columns, identity = full.factor * used / lengths, np.diag(np.ones_like(1.0 * used))
    # A penalty too small to move a real slope settles those that are unused or dependent.
    penalised = np.vstack([columns, DEPENDENT * identity])
    target = np.append(full.factor @ full.slopes, np.zeros(len(used)))
    targets = np.column_stack([target, np.vstack([columns, 0 * identity])])
    fits = np.linalg.lstsq(penalised, targets)[0]
    # Fitted to the columns themselves, the columns give a projection, whose trace is their rank.
    return fits[:, 0] * used / lengths, np.rint(np.trace(fits[:, 1:]))


def independent(full: Solution, features: list[int]) -> NDArray[np.bool_]:
    """Mark those of some features that are not mixes of the ones listed before them.

    >>> from lindemo.maths.ols import solve
    >>> X = np.array([[0.0, 0.0, 0.0], [1.0, 2.0, 1.0], [2.0, 4.0, 4.0]])
    >>> independent(solve(X, X[:, 0], True), [0, 1, 2]).tolist()
    [True, False, True]
    """
    basis, new = np.zeros((0, len(full.factor))), []
    for column in (full.factor / _lengths(full.factor)).T[features]:
        for _ in range(2):  # The second pass removes the rounding error of the first.
            column = column - (basis @ column) @ basis
        new.append((length := np.linalg.norm(column)) > 100 * DEPENDENT)
        if new[-1]:
            basis = np.vstack([basis, column / length])
    return np.array(new, dtype=bool)


def worth(mse: Any, weights: Any, n: int) -> Any:
    """Score a fit to n rows by BIC: a weight must lower the MSE by more than chance would.

    >>> bool(worth(0.99, 3, 100) < worth(1.0, 2, 100) < worth(0.5, 3, 100))
    True
    """
    return np.where(weights < n - 2, -n * np.log(mse + 1e-300) - weights * np.log(n), -np.inf)


def _lengths(factor: Array) -> Array:
    lengths = np.linalg.norm(factor, axis=0)
    return np.where(lengths > 0, lengths, 1.0)

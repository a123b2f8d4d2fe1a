"""Polynomials that are fitted to random rows, and scored on the others."""

from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.ols import Array
from lindemo.maths.polynomials import Scorer, fit_polynomials

MAX_TRAINING = 1000


class Holdouts:
    """`count` seeded splits of (n,) points, each with its `fits` of every degree.

    `trained` lists each split's rows, which come from a `pool` of them if one is given. All the
    others validate. `errors[split]` holds the training MSE and the validation MSE by degree, and
    `highest[split]` is the most that its x values determine. An RMSE up to `rounding` counts as 0.

    >>> x = np.arange(9.0)
    >>> splits = Holdouts(x, x**2, None, 4, 2)
    >>> splits.size, splits.errors.shape, float(splits.errors[0, 1, 2].round(9))
    (6, (4, 2, 3), 0.0)
    """

    def __init__(
        self,
        x: Array,
        y: Array,
        size: int | None,
        count: int,
        max_degree: int,
        rounding: float = 0,
        pool: NDArray[np.intp] | None = None,
    ) -> None:
        n, random = len(y), np.random.default_rng(0)
        pool = np.arange(n) if pool is None else pool
        self.size = _training_size(size, n)
        shuffled = random.choice(pool, len(pool), replace=False)
        orders = shuffled[[random.permutation(len(pool)) for _ in range(count)]]
        self.trained = orders[:, : self.size]
        self.fits = [fit_polynomials(x[rows], y[rows], max_degree) for rows in self.trained]
        self.highest = np.array([fit.highest for fit in self.fits])

        with np.errstate(over="ignore", invalid="ignore"):  # At a wild x, a high degree overflows.
            squares = np.array(
                [
                    np.sum((y[rows] - fit.predict(x[rows])) ** 2, axis=1)
                    for fit, rows in zip(self.fits, orders[:, self.size :], strict=True)
                ]
            )
            if len(pool) < n:
                rest = Scorer(np.delete(x, pool), np.delete(y, pool), max_degree)
                squares += [rest.squares(fit) for fit in self.fits]
        training = [fit.mse for fit in self.fits]
        errors = np.stack([training, np.fmin(squares / (n - self.size), np.inf)], axis=1)
        self.errors = np.where(errors > rounding**2, errors, 0)


def _training_size(asked: int | None, n: int) -> int:
    if n < 2:
        raise ValueError("data has 1 row, but this demo needs some to fit and some to validate on.")
    most = min(n - 1, MAX_TRAINING)
    if asked is not None and not (isinstance(asked, Integral) and 1 <= int(asked) <= most):
        raise ValueError(
            f"train_size must be a whole number of rows from 1 to {most:,}, not {asked!r}."
        )
    return int(asked or min(30, 2 * n // 3))

"""A student's answer beside the truth, and what it takes for the two to agree."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lindemo.homework.penalties import is_penalised
from lindemo.homework.rounding import half_last_digit, rounds_to
from lindemo.inputs import Features, Problem
from lindemo.maths import ols
from lindemo.maths.closeness import Closeness, closeness
from lindemo.maths.ols import Array


@dataclass(frozen=True, eq=False)
class Attempt:
    """What a mistake is spotted from: the `answer`, and the true X, y, w, h and e."""

    answer: Array  # finite; flat if it was given as a row or a column, except for a design matrix
    data: Features
    weights: Array | None = None  # those that the question was about, if not the best
    tuned: bool = False  # whether weights need only come near the best
    whole: Problem | None = None  # the table that the data's rows were taken from

    @property
    def X(self) -> Array:
        """The (n, p) design matrix."""
        return self.data.design

    @property
    def y(self) -> Array:
        """The (n,) observations. A design matrix is checked without them."""
        assert isinstance(self.data, Problem)
        return self.data.y

    @property
    def n(self) -> int:
        """The number of rows."""
        return self.data.n

    @property
    def p(self) -> int:
        """The number of weights."""
        return self.X.shape[1]

    @cached_property
    def best(self) -> ols.Solution:
        """The least-squares solution."""
        return ols.solve(self.data.features, self.y, self.data.intercept)

    @property
    def w(self) -> Array:
        """The (p,) weights: those given to `check_mse`, or else the best."""
        return self.best.weights if self.weights is None else self.weights

    @cached_property
    def e(self) -> Array:
        """The (n,) errors y − h."""
        return self.best.residuals if self.weights is None else self.y - self.X @ self.weights

    @property
    def h(self) -> Array:
        """The (n,) predictions Xw."""
        return self.y - self.e

    def equals(self, value: ArrayLike) -> bool:
        """Tell whether the answer is this value, exactly or rounded to within 1% of its size."""
        value = np.asarray(value, dtype=float)
        return self.rounds(value) and bool(
            np.linalg.norm(self.answer.ravel() - value.ravel()) <= 0.01 * np.linalg.norm(value)
        )

    def rounds(self, value: ArrayLike) -> bool:
        """Tell whether the answer is this value rounded to the digits given, however few."""
        value, answer = np.asarray(value, dtype=float).squeeze(), self.answer.squeeze()
        if value.shape != answer.shape:
            return False
        return rounds_to(value, answer, 1e-6 * np.abs(value) + 1e-12 * np.abs(value).max())

    def solves(self, weights: Array) -> bool:
        """Tell whether these weights would pass as an answer."""
        if weights.shape != (self.p,):
            return False
        excess = self.excess(weights)
        close = excess <= self.closeness.allowance
        if self.tuned:
            return close
        solved = excess <= self.noise and not self.penalised(weights)
        return solved or (close and self.rounds_an_optimum(weights))

    def penalised(self, weights: Array) -> bool:
        """Tell whether these weights are those of ridge or the lasso."""
        return weights.shape == (self.p,) and is_penalised(self.data, weights, self.best.weights)

    def excess(self, weights: Array) -> float:
        """Give how much more MSE these weights have than the best."""
        return float(np.mean((self.X @ (weights - self.best.weights)) ** 2))

    @cached_property
    def closeness(self) -> Closeness:
        """The excess MSE that tuning by hand, or rounding, may cost."""
        return closeness(self.y, self.best)

    @cached_property
    def noise(self) -> float:
        """The excess MSE that an honest solver leaves: descent that stops, float32 or `inv`."""
        variance, size = self.y.var(), np.mean(self.y**2)
        # The last term is for an error that grows when the data lies far from the origin.
        floating = 1e-22 * size + min(1e-11 * size, 1e-8 * variance)
        return float(min(1e-5 * self.best.mse + floating, self.closeness.allowance))

    def rounds_an_optimum(self, weights: Array) -> bool:
        """Tell whether some best weights round to these, however few the digits."""
        if weights.shape != (self.p,):
            return False
        if self.best.rank == self.p:
            return bool(
                np.all(np.abs(weights - self.w) <= half_last_digit(weights) + 1e-6 * np.abs(self.w))
            )
        # The huge weights that `inv` makes up are no rounding of anything.
        if not self.excess(weights) < np.mean(self.y**2):
            return False
        from scipy.optimize import lsq_linear

        miss = self.X @ (self.best.weights - weights)
        scale = np.linalg.norm(miss)
        found = lsq_linear(
            self.X * half_last_digit(weights) / scale, miss / scale, (-1, 1), method="bvls"
        )
        return bool(np.mean((found.fun * scale) ** 2) <= 1e-3 * self.noise)

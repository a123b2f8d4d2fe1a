"""Least squares on a table: `fit_ols` and `design_matrix`."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lindemo import notation
from lindemo.inputs import Problem, read_features, read_problem
from lindemo.maths import ols
from lindemo.maths.ols import Array

_MOST_LINES = 30


class Fit:
    """The least-squares fit of n rows with p weights, as `fit_ols` returns it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.solution = ols.solve(problem.features, problem.y, problem.intercept)

    @property
    def weights(self) -> pd.Series:
        """The (p,) weights, labelled by column, the intercept first."""
        return pd.Series(self.solution.weights, self.problem.weight_names, name="weight", copy=True)

    @property
    def residuals(self) -> Array:
        """Observed minus predicted, for the (n,) rows that were used."""
        return self.solution.residuals.copy()

    @property
    def mse(self) -> float:
        """The mean squared error."""
        return self.solution.mse

    @property
    def rmse(self) -> float:
        """The root of the mean squared error, in y's units."""
        return self.mse**0.5

    @property
    def mae(self) -> float:
        """The mean absolute error."""
        return self._scores["mae"]

    @property
    def r2(self) -> float:
        """The share of y's variance that the fit explains; it can be negative with no intercept."""
        return self._scores["r2"]

    @property
    def rank(self) -> int:
        """The number of independent columns in the design matrix."""
        return self.solution.rank

    @property
    def n_dropped(self) -> int:
        """The number of rows that were left out for missing values."""
        return self.problem.n_dropped

    def predict(self, new: Any) -> Array:
        """Predict (m,) values from a table, array, list, dict or single row; NaN for a gap.

        >>> fit = fit_ols({"hours": [1, 2, 3], "score": [52, 54, 56]}, "score")
        >>> fit.predict({"hours": 10}).round(6)
        array([70.])
        """
        return self.solution.predict(self.problem.encoding.apply(new))

    @cached_property
    def _scores(self) -> dict[str, float]:
        return ols.scores(self.problem.y, self.problem.y - self.solution.residuals)

    def __repr__(self) -> str:
        problem, p = self.problem, len(self.solution.weights)
        # What is only rounding error differs between computers, so it is shown as 0.
        noise = 1e-12 * np.abs(problem.y).max()
        reach = np.abs(problem.features - self.solution.means).max(axis=0)
        effects = np.abs(self.solution.weights) * np.append(np.ones(p - len(reach)), reach)
        weights = np.where(effects > noise, self.solution.weights, 0)
        errors = (self.mse, self.rmse, self.mae) if self.rmse > noise else (0, 0, 0)

        first = 0 if problem.intercept else 1
        symbols = [notation.current().weight(first + j) for j in range(min(p, _MOST_LINES))]
        labels = [f"{s:<3} {name}" for s, name in zip(symbols, problem.weight_names, strict=False)]
        width = max(map(len, labels))
        rows = "1 row" if problem.n == 1 else f"{problem.n:,} rows"
        lines = [f"Least-squares fit of {problem.y_name} on {rows}"]
        lines += [f"  {a:<{width}}  {w: .6g}" for a, w in zip(labels, weights, strict=False)]
        if p > _MOST_LINES:
            lines.append(f"  and {p - _MOST_LINES:,} more in .weights")
        scores = "MSE {:.6g}   RMSE {:.6g}   MAE {:.6g}".format(*errors)
        lines.append(f"{scores}   R² {round(self.r2, 4) + 0:.4f}")
        if self.rank < p:
            lines.append(
                f"The weights are not unique: the design matrix has {p} columns but rank "
                f"{self.rank}. These have the smallest slopes."
            )
        return "\n".join([*lines, *problem.notes])


def fit_ols(data: Any, y: Any, x: Any = None, intercept: bool = True) -> Fit:
    """Fit y by least squares on the columns x of an (n, d) table or array.

    `y` is a column name or n values. `x` is a column name or a list, by default all but y.

    >>> from lindemo.datasets import load_dataset
    >>> fit_ols(load_dataset("commute"), y="minutes", x="departure_hour").weights.round(2).tolist()
    [142.45, -8.19]
    """
    return Fit(read_problem(data, y, x, intercept))


def design_matrix(data: Any, x: Any = None, intercept: bool = True) -> pd.DataFrame:
    """Build the (n, p) design matrix, ones first and text one-hot encoded, as a labelled table.

    Rows with a missing value are left out, with a warning; the index shows which remain.

    >>> design_matrix({"hour": [8.5, 9.0], "day": ["Mon", "Tue"]})
       intercept  hour  day=Tue
    0        1.0   8.5      0.0
    1        1.0   9.0      1.0
    """
    features = read_features(data, x, intercept)
    if features.n_dropped:
        warnings.warn(features.notes[0], stacklevel=2)
    return pd.DataFrame(features.design, features.raw.index, features.weight_names, copy=False)

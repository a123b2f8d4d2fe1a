"""Least squares on a table: `fit_ols` and `design_matrix`."""

import warnings
from functools import cached_property
from itertools import compress
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo import notation
from lindemo.inputs import Problem, read_features, read_problem
from lindemo.inputs.tables import listing
from lindemo.maths import inference, ols
from lindemo.maths.ols import Array

_MOST_LINES = 30


class Fit:
    """The least-squares fit of n rows with p weights, as `fit_ols` returns it."""

    def __init__(self, problem: Problem, robust: bool = False) -> None:
        self.problem = problem
        self.robust = robust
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

    @property
    def rows(self) -> NDArray[np.intp]:
        """The positions of the (n,) rows that were used, for `data.iloc[...]`.

        >>> fit_ols({"hours": [1, None, 3, 4], "score": [52, 55, 55, 58]}, "score").rows
        array([0, 2, 3])
        """
        return self.problem.rows.copy()

    def predict(self, new: Any) -> Array:
        """Predict (m,) values from a table, array, list, dict or single row; NaN for a gap.

        >>> fit = fit_ols({"hours": [1, 2, 3], "score": [52, 54, 56]}, "score")
        >>> fit.predict({"hours": 10}).round(6)
        array([70.])
        """
        return self.solution.predict(self.problem.encoding.apply(new))

    @property
    def std_errors(self) -> pd.Series:
        """The (p,) standard errors, labelled as the weights; `summary` explains any NaN."""
        errors = self._uncertainty.std_errors()
        return pd.Series(errors, self.problem.weight_names, name="std_error")

    @property
    def vif(self) -> pd.Series:
        """How many times the other features multiply each slope's variance, for the (d,) slopes."""
        return pd.Series(inference.vif(self.solution), self.problem.names, name="vif")

    @property
    def leverage(self) -> Array:
        """How far each of the (n,) rows used pulls its own prediction, from 0 to 1."""
        return inference.leverage(self.solution, self.problem.features)

    @property
    def cooks_distance(self) -> Array:
        """How far the fit would move without each of the (n,) rows used."""
        return inference.cooks_distance(self.solution, self.leverage)

    def summary(self, level: float = 0.95) -> pd.DataFrame:
        """Tabulate each weight with its standard error, t, two-sided p and confidence interval.

        Where any of these does not exist, it is NaN, and an added `note` column says why.

        >>> fit = fit_ols({"hours": [1, 2, 3, 4], "score": [52, 55, 55, 58]}, "score")
        >>> fit.summary().round(2)
                   weight  std_error      t     p  lower  upper
        intercept    50.5       1.16  43.46  0.00  45.50  55.50
        hours         1.8       0.42   4.24  0.05  -0.03   3.63
        """
        weights, errors = self.weights, self.std_errors
        freedom = inference.degrees_of_freedom(self.solution)
        margin = inference.t_multiplier(_checked(level), freedom) * errors
        t = weights / (np.nan if inference.is_exact(self.solution) else errors)
        p = inference.p_values(t.to_numpy(), freedom)
        table = pd.DataFrame({"weight": weights, "std_error": errors, "t": t, "p": p})
        table = table.assign(lower=weights - margin, upper=weights + margin)
        if t.isna().any():
            causes = {
                "not identified: other columns can replace it": ~inference.identified(
                    self.solution
                ),
                "no rows to spare for measuring the noise": np.full(len(t), freedom == 0),
                "rests on one row, whose noise is unknown": errors.isna(),
                "the fit is exact: no noise to test against": t.isna(),
            }
            table["note"] = np.select(list(causes.values()), list(causes), "")
        return table

    def interval(
        self,
        new: Any,
        level: float = 0.95,
        kind: Literal["prediction", "confidence"] = "prediction",
    ) -> pd.DataFrame:
        """Predict m new rows, with an interval for a new y ("prediction") or for its mean.

        >>> fit = fit_ols({"hours": [1, 2, 3, 4], "score": [52, 55, 55, 58]}, "score")
        >>> fit.interval({"hours": 2.5}, kind="confidence").round(1)
           prediction  lower  upper
        0        55.0   53.0   57.0
        """
        if kind not in ("prediction", "confidence"):
            raise ValueError(
                'kind must be "prediction" (for one new y) or "confidence" (for the mean of y), '
                f"not {kind!r}."
            )
        features = self.problem.encoding.apply(new)
        errors = self._uncertainty.of_predictions(features)
        if kind == "prediction":
            errors = np.hypot(errors, inference.noise_sd(self.solution))
        freedom = inference.degrees_of_freedom(self.solution)
        margin = inference.t_multiplier(_checked(level), freedom) * errors
        middle = self.solution.predict(features)
        indexed = isinstance(new, pd.DataFrame | pd.Series) and len(new) == len(middle)
        columns = {"prediction": middle, "lower": middle - margin, "upper": middle + margin}
        return pd.DataFrame(columns, new.index if indexed else None)

    @cached_property
    def _uncertainty(self) -> inference.Uncertainty:
        if self.robust:
            return inference.robust(self.solution, self.problem.features)
        return inference.classical(self.solution)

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
            loose = compress(problem.weight_names, ~inference.identified(self.solution))
            lines.append(f"Not identified, so with no standard error: {listing(loose)}.")
        return "\n".join([*lines, *problem.notes])


def fit_ols(
    data: Any, y: Any, x: Any = None, intercept: bool = True, *, robust: bool = False
) -> Fit:
    """Fit y by least squares on the columns x of an (n, d) table or array.

    `y` is a column name or n values. `x` is a column name or a list, by default all but y.
    Or `y` is a formula, such as "tip ~ np.log(total_bill) + day", which names both.
    With `robust`, standard errors (HC3) allow the noise to differ from row to row.

    >>> from lindemo.datasets import load_dataset
    >>> fit_ols(load_dataset("commute"), y="minutes", x="departure_hour").weights.round(2).tolist()
    [142.45, -8.19]
    """
    if not isinstance(robust, bool | np.bool_):
        raise TypeError(f"robust must be True (for HC3 standard errors) or False, not {robust!r}.")
    return Fit(read_problem(data, y, x, intercept), bool(robust))


def design_matrix(data: Any, x: Any = None, intercept: bool = True) -> pd.DataFrame:
    """Build the (n, p) design matrix, ones first and text one-hot encoded, as a labelled table.

    `x` may be a formula. Rows with a missing value are left out, with a warning; the index
    shows which remain.

    >>> design_matrix({"hour": [8.5, 9.0], "day": ["Mon", "Tue"]})
       intercept  hour  day=Tue
    0        1.0   8.5      0.0
    1        1.0   9.0      1.0
    """
    features = read_features(data, x, intercept)
    if features.n_dropped:
        warnings.warn(features.notes[0], stacklevel=2)
    return pd.DataFrame(features.design, features.raw.index, features.weight_names, copy=False)


def _checked(level: float) -> float:
    if not (isinstance(level, float | np.floating) and 0 < level < 1):
        raise ValueError(f"level must be between 0 and 1, such as 0.95 for 95%, not {level!r}.")
    return float(level)

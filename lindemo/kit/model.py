"""A linear model whose weights are formulas, scored on every row at a cost that ignores n."""

import math
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lindemo import live, notation
from lindemo.kit import colors
from lindemo.kit.data import Data, require_table
from lindemo.live import Formula, Value, Words
from lindemo.live.formula import Values, holds_formula


class Model:
    """The model of a table with the (p,) weights `w`, the intercept first.

    `mse` is exact over all the rows. `excess` is its part above the best, and `close` and `at_best`
    say how small that is.

    >>> from lindemo.kit import read
    >>> table = read({"x": [0, 1, 2], "y": [1, 3, 5]}, "y")
    >>> live.evaluate(Model(table, [live.Slider("a", 0, 6, value=4), 2]).mse).round(6)
    np.float64(9.0)
    """

    def __init__(self, table: Data, w: Values) -> None:
        require_table(table, "A model")
        self.table, self.w, best = table, live.array(w), table.best
        if self.w.shape != best.weights.shape:
            raise ValueError(
                f"This table's model has {len(best.weights)} weights "
                f"({', '.join(table.weight_names)}), but w has shape {self.w.shape}."
            )
        self.slopes: Formula = self.w[int(table.intercept) :]
        # Measured from the optimum, the MSE is a sum of squares, and no digits cancel.
        tilt = self.slopes - best.slopes
        self._miss = best.factor @ tilt
        #: How far the model is above the best one, at the mean of the features.
        self.height: Value = (
            self.w[0] - best.weights[0] + best.means @ tilt if table.intercept else 0.0
        )
        self.excess: Formula = np.sum(self._miss**2) + self.height**2
        self.mse: Formula = best.mse + self.excess
        self.close: Formula = self.excess <= table.closeness.allowance
        self.at_best: Formula = self.excess <= 1e-14 * table.closeness.allowance

    @staticmethod
    def through_means(table: Data, slopes: Values) -> "Model":
        """Return the model with these (d,) slopes, and the intercept that is best for them."""
        require_table(table, "A model")
        best, slopes = table.best, live.array(slopes).reshape(-1)
        if len(slopes) != len(table.names):
            raise ValueError(
                f"through_means takes a slope for each feature ({', '.join(table.names)}) and no "
                f"intercept, so {len(table.names)} in all, not {len(slopes)}."
            )
        level = [best.weights[0] - best.means @ (slopes - best.slopes)] if table.intercept else []
        return Model(table, np.hstack([*level, slopes]))

    def predict(self, features: Values | pd.DataFrame) -> Formula:
        """Return the (m,) predictions for (m, d) features, or one for a row of d.

        A DataFrame's columns are picked by name. With one feature, (m,) values of it will do.
        """
        best, names = self.table.best, list(self.table.names)
        if isinstance(features, pd.DataFrame):
            columns = features.rename(columns=str)
            if missing := [name for name in names if name not in columns]:
                raise ValueError(f"predict needs a column for each feature, and lacks {missing}.")
            features = columns[names].to_numpy(float, na_value=np.nan)
        rows: Any = live.array(features) if holds_formula(features) else np.asarray(features, float)
        if len(names) == 1 and rows.ndim < 2 and rows.shape != (1,):
            rows = rows[..., None]
        if rows.shape[-1:] != (len(names),):
            raise ValueError(
                f"predict needs a column for each feature ({', '.join(names)}), but was given "
                f"the shape {rows.shape}."
            )
        return best.y_mean + self.height + (rows - best.means) @ self.slopes

    @cached_property
    def predicted(self) -> Formula:
        """The predictions for the table's drawn rows."""
        table = self.table
        # Put together in the page, each column is sent once, whatever else draws it.
        columns = [live.array(column) for column in table.X[table.drawn].T]
        heights = self.predict(np.column_stack(columns) if columns else table.X[table.drawn])
        return heights if table.offset is None else heights + table.offset[table.drawn]

    def xte(self, centred: Value = False) -> Formula:
        """Return Xᵀe, of shape (p,): with X's features centred where `centred` is true."""
        best, n = self.table.best, self.table.n
        for_slopes = -n * self._miss @ best.factor
        if not self.table.intercept:
            return for_slopes
        total = -n * self.height
        return live.array(np.hstack([total, for_slopes + np.where(centred, 0, best.means * total)]))

    @property
    def mse_format(self) -> str:
        """Four digits or, for a perfect fit, decimals that show its rounding error as 0."""
        near = self.table.closeness
        return f".{max(0, 6 - int(np.log10(near.spread**2)))}f" if near.perfect else ".4g"

    def mse_readout(self) -> live.Readout:
        """Show the MSE, as the number named `mse`."""
        return live.Readout("mse", self.mse, label="MSE", format=self.mse_format)

    def meter(self) -> live.Meter:
        """Split the MSE into what no weights can remove, and the student's excess."""
        table, form = self.table, self.mse_format
        floor = live.Readout(
            "best_mse", table.best.mse, label="best possible", format=form, color=colors.OPTIMUM
        )
        above = np.where(self.at_best, 0, self.excess)
        excess = live.Readout(
            "excess", above, label="your excess", format=form, color=colors.RESIDUAL
        )
        return live.Meter([floor, excess], np.maximum(self.mse, 300 * table.closeness.allowance))

    def status(self, advice: Words, *cases: tuple[Value, Words]) -> live.Status:
        """Say when the model is close to the best MSE; until then, the `cases` or the advice."""
        return live.Status(
            (self.at_best, "✓ The best fit: no change of weights can lower the MSE."),
            (self.close, f"✓ {self.table.closeness.claim}"),
            *cases,
            otherwise=advice,
        )

    def equation(self) -> live.Line:
        """Write the model out, with digits enough to give the MSE that is on show."""
        table = self.table
        names = [""] * table.intercept + [f"·{name}" for name in table.names]
        pieces: list[Words] = [notation.current().h, " ="]
        for j, (name, digits) in enumerate(zip(names, self._decimals(), strict=True)):
            number = live.Number(self.w[j], f"{'+' if j else ''}.{digits}x")
            pieces += [" ", live.Text(number, name)]
        return live.Line(*pieces, "" if table.offset is None else " + the held terms")

    def code(self) -> live.Line:
        """Write all the weights as a line of Python, which outlasts a run of the notebook."""
        table = self.table
        written: dict[int, Words] = {j: repr(w) for j, w in enumerate(table.held.tolist(), 1)}
        for place, w, digits in zip(table.weight_numbers, self.w, self._decimals(), strict=True):
            written[place] = live.Number(w, f".{digits}x")
        listed = [piece for j in sorted(written) for piece in (", ", written[j])][1:]
        return live.Line(f"{notation.current().w} = [", *listed, "]", style="code")

    def _decimals(self) -> list[int]:
        """Count the decimals of each weight that could change the MSE's first five digits."""
        table, best = self.table, self.table.best
        reach = np.hypot(best.means, np.linalg.norm(best.factor, axis=0))
        reach = np.hstack([[1.0] * table.intercept, np.where(reach > 0, reach, 1)])
        error = 2e-5 * math.sqrt(best.mse + 1e-2 * table.closeness.allowance) / len(reach)
        return np.clip(np.ceil(np.log10(reach / (2 * error))), 0, 99).astype(int).tolist()

"""The rows that a page holds, and what can truly be said of all the rows from them."""

from collections.abc import Sequence

import numpy as np

from lindemo import kit, live
from lindemo.live import Value
from lindemo.maths import ols
from lindemo.maths.ols import Array
from lindemo.maths.ratio import ratio

#: Each row may be drawn in three panels.
MAX_DRAWN = 2000


class Sample:
    """The `rows` that are drawn of n, with the most extreme by each of the (n,) `sizes` among them.

    >>> sample = Sample(10**5, np.arange(10**5))
    >>> len(sample.rows), int(sample.rows[-1])
    (2000, 99999)
    """

    def __init__(self, n: int, *sizes: Array, limit: int = MAX_DRAWN) -> None:
        self.n, self.rows = n, kit.drawn_rows(n, limit, *sizes)
        self.whole, self.notes = len(self.rows) == n, kit.sample_notes(n, limit)
        self._counts = kit.stands_for(n, self.rows, *sizes)
        self._random = self._counts > 1

    def estimate(self, known: Value, remainders: Value) -> Value:
        """Return `known` plus a mean over all rows, from its (m,) terms on the drawn ones.

        It is rounded to the digits that the sample vouches for, and is NaN if there are none.
        """
        count = int(self._random.sum())
        rest = self.n - len(self.rows) + count
        value = known + remainders @ self._counts / self.n
        centred = self._random * (remainders - remainders @ self._random / count)
        error = rest / self.n * np.sqrt(centred @ centred * (1 - count / rest)) / count
        # Three standard errors and the rounding are each within half of the last digit.
        finest = np.floor(np.log10(np.maximum(value, 1e-300))) - 3
        unit = 10.0 ** np.maximum(np.ceil(np.log10(np.maximum(6 * error, 1e-300))), finest)
        return np.where((value >= unit) | (error < 1e-300), np.round(value / unit) * unit, np.nan)

    def mae(self, residuals: Value, mse: Value, first: Array) -> Value:
        """Estimate the MAE from the drawn rows' residuals and the exact MSE.

        `first` has all n residuals of the model as it starts, so only the change is estimated.
        """
        began = live.array(first[self.rows])
        change, squared = abs(residuals) - abs(began), residuals**2 - began**2
        # The squares' change is known for all the rows, and foretells most of the other.
        foretelling = self._random * (squared - squared @ self._random / self._random.sum())
        rate = ratio(foretelling @ change, foretelling @ foretelling)
        known = np.mean(abs(first)) + rate * (mse - np.mean(first**2))
        return self.estimate(known, change - rate * squared)

    def mse(self, y: Array, predicted: Value, examples: Sequence[Array]) -> Value:
        """Estimate the MSE of any model from its predictions for the drawn rows.

        Each example has all n predictions at some setting. The MSE of a mix of them is a
        quadratic that the page can hold whole, so only what no mix explains is left to the sample.
        That is nothing, if the model is linear in its settings.
        """
        columns = [np.ones(self.n), *(each for each in examples if np.isfinite(each).all())]
        drawn = np.column_stack([each[self.rows] for each in columns])
        scales = np.where(drawn.any(axis=0), np.abs(drawn).max(axis=0), 1)
        basis, sizes, turn = np.linalg.svd(drawn / scales, full_matrices=False)
        rank = min(int(np.sum(sizes > 1e-12 * sizes[0])), 8)
        recipes = turn[:rank] / scales / sizes[:rank, None]
        best = ols.solve((recipes @ np.array(columns)).T, y, intercept=False)
        directions, observed = live.array(basis[:, :rank]), live.array(y[self.rows])
        mix = predicted @ directions
        known = best.mse + np.sum((best.factor @ (mix - best.slopes)) ** 2)
        return self.estimate(
            known, (observed - predicted) ** 2 - (observed - directions @ mix) ** 2
        )


def count_rows(n: int, kind: str = "") -> str:
    """Count rows in words.

    >>> count_rows(1), count_rows(1200, "training")
    ('1 row', '1,200 training rows')
    """
    return " ".join(filter(None, [f"{n:,}", kind, "row" if n == 1 else "rows"]))

"""The slope of y on x, as a third variable's part in both is taken out (Frisch–Waugh–Lovell)."""

from typing import Any

import numpy as np

from lindemo.maths import ols
from lindemo.maths.ols import Array


class HeldFixed:
    """(n,) x and y, each split into what (n, k) `third` features explain and what is left.

    `explained` and `left` are (2, n), about the `means`. The slope of what is left is `adjusted`,
    and raw = adjusted + effects @ links: the third features' weights beside x, times their slopes
    on x. All are NaN if x has nothing of its own.

    >>> x, third = np.array([0.0, 1, 2, 3]), np.array([[0.0], [0], [1], [1]])
    >>> split = HeldFixed(x, third, x - 5 * third[:, 0])
    >>> np.round([split.raw, split.adjusted, *split.effects, *split.links], 9)
    array([-1. ,  1. , -5. ,  0.4])
    """

    def __init__(self, x: Array, third: Array, y: Array) -> None:
        of_x, of_y = ols.solve(third, x, True), ols.solve(third, y, True)
        self.means = np.array([of_x.y_mean, of_y.y_mean])
        self.left = np.array([of_x.residuals, of_y.residuals])
        self.explained = np.array([x, y]) - self.means[:, None] - self.left
        self._shared = self.explained @ self.explained.T / len(x)
        self._own = self.left @ self.left.T / len(x)
        #: Whether x varies among rows that agree on the third variable.
        self.identified = ols.solve(np.column_stack([third, x]), y, True).rank > of_x.rank
        if not self.identified:
            self._own[0, 0] = np.nan
        self.variances = np.diag(self._shared + self._own)
        self.raw, self.adjusted = float(self.slope(0)), float(self.slope(1))
        #: The classical standard error of `adjusted`.
        spare = max(len(x) - of_x.rank - 1, 1)
        misses = self.left[1] - self.adjusted * self.left[0]
        self.error = float(np.sqrt(np.mean(misses**2) / (spare * self._own[0, 0])))
        self.effects = of_y.slopes - self.adjusted * of_x.slopes
        self.links = (x - self.means[0]) @ (third - of_x.means) / (len(x) * self.variances[0])

    @property
    def shares(self) -> Array:
        """How much of the variance of x, and of y, the third variable explains."""
        return np.diag(self._shared) / np.where(self.variances > 0, self.variances, 1)

    def slope(self, removed: Any) -> Any:
        """Return the least-squares slope once this share of the explained parts is removed."""
        kept = (1 - removed) ** 2
        across, both = (kept * self._shared[0, j] + self._own[0, j] for j in range(2))
        return both / across

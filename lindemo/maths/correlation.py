"""Two columns in standard units, where the least-squares slope is their correlation."""

import numpy as np

from lindemo.maths.ols import Array

_STRIPS = 7


class Standardised:
    """(n,) `x` and `y` as SDs from their means, with their correlation `r` and its `sign`.

    >>> round(Standardised(np.arange(4.0), np.array([1.0, 3, 2, 4]), ("x", "y")).r, 6)
    0.8
    """

    def __init__(self, x: Array, y: Array, names: tuple[str, str]) -> None:
        (self.x, self.x_sd), (self.y, self.y_sd) = map(_standardised, (x, y), names)
        self.r = float(np.clip(np.mean(self.x * self.y), -1, 1))
        self.sign = 1 if self.r >= 0 else -1

    def strip_means(self) -> tuple[Array, Array]:
        """Return the mean x and mean y of each of a few strips, with about as many rows in each."""
        count = min(max(len(self.x) // 4, 2), _STRIPS)
        strips = np.searchsorted(np.quantile(self.x, np.arange(1, count) / count), self.x)
        rows = np.bincount(strips)
        x, y = (np.bincount(strips, each)[rows > 0] / rows[rows > 0] for each in (self.x, self.y))
        return x, y


def _standardised(values: Array, name: str) -> tuple[Array, float]:
    shifted = values - values[0]  # Equal values become exact zeros, whatever their mean rounds to.
    sd = float(shifted.std())
    if not sd:
        raise ValueError(f"A correlation needs two different values of {name!r}; all rows agree.")
    return (shifted - shifted.mean()) / sd, sd

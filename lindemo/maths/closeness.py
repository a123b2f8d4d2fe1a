"""When weights count as close enough to the best: one rule, for demos and homework checks alike."""

from dataclasses import dataclass

import numpy as np

from lindemo.maths.ols import Array, Solution


@dataclass(frozen=True)
class Closeness:
    """Weights are close if their MSE is at most `allowance` above the best."""

    allowance: float
    spread: float  # the size of what there is to explain in y, above 0 even if y is constant
    perfect: bool  # whether the best fit misses by no more than rounding error

    @property
    def claim(self) -> str:
        """What can truly be said of weights that are close."""
        return "Almost a perfect fit." if self.perfect else "Within 1% of the best MSE."


def closeness(y: Array, best: Solution) -> Closeness:
    """Allow 1% of the best MSE or, where that is zero, an RMSE of 1% of y's spread.

    >>> from lindemo.maths.ols import solve
    >>> y = np.array([0.0, 2.0, 0.0, 2.0])
    >>> closeness(y, solve(np.empty((4, 0)), y, True)).allowance
    0.01
    """
    spread = float(np.sqrt(np.mean((y - best.y_mean) ** 2)))
    if spread <= 1e-12 * abs(best.y_mean):
        spread = abs(best.y_mean) or 1.0
    perfect = best.mse**0.5 < 1e-10 * spread + 1e-15 * abs(best.y_mean)
    return Closeness((0.01 * spread) ** 2 if perfect else 0.01 * best.mse, spread, perfect)

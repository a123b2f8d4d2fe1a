"""Telling a lightly penalised fit from least squares that a solver left unfinished.

On 80 rows, `Ridge()` comes as near to the best MSE as descent does. But it misses in a way that no
solver would by chance: its errors pull on the slopes with just the penalty that someone typed.
"""

import numpy as np

from lindemo.inputs import Features
from lindemo.maths.ols import Array

#: A smaller one is there to steady a solver, not to shrink the weights.
_LEAST_PENALTY = 1e-4


def is_penalised(data: Features, weights: Array, best: Array) -> bool:
    """Tell whether (p,) weights are a penalised fit's, given the least-squares ones."""
    ones = int(data.intercept)
    shift, slopes = data.design @ (best - weights), weights[ones:]
    if not slopes.any() or (ones and abs(shift.mean()) > 1e-4 * shift.std()):
        return False  # A penalty leaves the intercept free, so the errors still add up to zero.
    kept = slopes != 0
    pull = (data.features.T @ (shift - ones * shift.mean()))[kept]
    slopes, signs = slopes[kept], np.sign(slopes[kept])
    ridge, lasso, both = pull / slopes, pull / signs / data.n, pull / (slopes + signs) / data.n
    # The lasso and the elastic net are found one slope at a time: only the last to move is exact.
    return any(map(_typed, [ridge, ridge / data.n, *np.r_[lasso, both][:, None]]))


def _typed(penalties: Array) -> bool:
    """Tell whether all are one number of a single digit, such as 1 or 0.05."""
    typed = float(f"{penalties[0]:.0e}")
    return typed >= _LEAST_PENALTY and np.allclose(penalties, typed, rtol=1e-6, atol=0)

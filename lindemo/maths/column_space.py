"""Exact 3D coordinates for y, h and the columns of X, however many rows there are.

The first two axes lie in the span of X's columns, and the third runs along the best fit's error.
All lengths are divided by √n, so a squared distance to y is an MSE.
"""

from typing import Any

import numpy as np

from lindemo.maths.bowl import design_factor
from lindemo.maths.ols import Solution


def in_span(best: Solution, w: Any) -> Any:
    """Return the (3,) coordinates of Xw, for (p,) weights or a formula of them.

    With over two columns, the first axis follows the best h, and the second turns to hold Xw.

    >>> from lindemo.maths.ols import solve
    >>> best = solve(np.array([[-1.0], [1.0]]), np.array([0.0, 4.0]), True)
    >>> in_span(best, np.array([3.0, 4.0]))
    array([3., 4., 0.])
    """
    factor = design_factor(best)
    factor = np.vstack([factor, np.zeros((max(0, 3 - len(factor)), factor.shape[1]))])
    if len(best.weights) <= 2:
        return factor @ w
    target = factor @ best.weights
    length = np.linalg.norm(target)
    first = target / length if length else np.eye(len(factor))[0]
    miss = factor @ (w - best.weights)
    along = miss @ first
    return np.hstack([length + along, np.linalg.norm(miss - along * first), 0])


def angle_to_span(least: float, excess: Any) -> Any:
    """Return the degrees between e and the span, from the best MSE and the excess over it.

    e is the best fit's error, which is square to the span, plus a part that lies in the span.

    >>> float(angle_to_span(4, 4))
    45.0
    """
    return np.degrees(np.arctan2(np.sqrt(least), np.sqrt(excess)))

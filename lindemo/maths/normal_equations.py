"""A line's least-squares weights, by the normal equations and by the correlation."""

from typing import Any

import numpy as np

from lindemo.maths.ratio import ratio


def all_equal(x: Any) -> Any:
    """Tell whether (n,) values differ by no more than rounding error."""
    return np.max(x) - np.min(x) <= 1e-14 * np.max(abs(x))


def solve_line(x: Any, y: Any) -> tuple[Any, Any, Any]:
    """Solve XᵀXw = Xᵀy by Cramer's rule for (n,) points, giving w₀, w₁ and XᵀX's determinant.

    Where that is 0, the weights are those of the flat line, which is as good as any.

    >>> [float(each) for each in solve_line(np.array([0, 1, 2]), np.array([1, 3, 5]))]
    [1.0, 2.0, 6.0]
    """
    # Measuring from the first point changes neither slope nor determinant, and keeps their digits.
    n, dx, dy = len(x), x - x[0], y - y[0]
    determinant = np.where(all_equal(x), 0, n * (dx @ dx) - np.sum(dx) ** 2)
    slope = ratio(n * (dx @ dy) - np.sum(dx) * np.sum(dy), determinant)
    return np.mean(y) - slope * np.mean(x), slope, determinant


def correlation(x: Any, y: Any) -> tuple[Any, Any, Any]:
    """Return r, σx and σy of (n,) points; r is taken as 0 if either spread is."""
    sx, sy = (np.where(all_equal(each), 0, np.std(each)) for each in (x, y))
    return ratio(np.mean((x - np.mean(x)) * (y - np.mean(y))), sx * sy), sx, sy

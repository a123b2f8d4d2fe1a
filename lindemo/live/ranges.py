"""Round numbers for axes and sliders."""

import math
from decimal import Decimal
from typing import Any

import numpy as np

from lindemo.live.formula import Formula


def nice(size: float) -> float:
    """Return the largest 1, 2 or 5 times a power of ten that is at most `size`.

    >>> nice(0.037), nice(640)
    (0.02, 500.0)
    """
    mantissa, power = f"{size:.12e}".split("e")
    return float(f"{max(m for m in (1, 2, 5) if m <= float(mantissa))}e{power}")


def decimals(number: float) -> int:
    """Return how many decimals it takes to write a number.

    >>> decimals(0.25), decimals(500.0)
    (2, 0)
    """
    return max(0, -int(Decimal(f"{number:.12g}").normalize().as_tuple().exponent))


def padded(*arrays: Any, margin: float = 0.06) -> list[float]:
    """Return a range around the arrays' finite values, with some width even if they are all equal.

    >>> padded([0, 4], [10, np.nan], margin=0.1)
    [-1.0, 11.0]
    """
    if any(isinstance(array, Formula) for array in arrays):
        raise TypeError("A range is fixed, so it needs plain numbers: use live.evaluate(formula).")
    values = np.concatenate([np.ravel(array) for array in arrays]).astype(float)
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 0.0)
    flat = math.isclose(low, high, rel_tol=1e-13)
    room = (abs(low) / 2 or 1.0) if flat else margin * (high - low)
    return [low - room, high + room]

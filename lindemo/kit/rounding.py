"""Tell rounding error from a result, and choose digits that suit the data."""

import math

import numpy as np
from numpy.typing import ArrayLike


def noise_in(values: ArrayLike) -> float:
    """Return a size below which a result that is in these values' units is rounding error.

    >>> noise_in([0.0, 1.0]) < 1e-10
    True
    """
    return float(1e-11 * np.ptp(values) + 1e-14 * np.max(np.abs(values)))


def format_within(span: list[float]) -> str:
    """Return a format that tells apart the places along an axis, even far from zero.

    >>> format_within([0, 50]), format_within([1e9, 1e9 + 50])
    ('.4g', '.11g')
    """
    shared = math.log10(max(map(abs, span)) / (span[1] - span[0]))
    return f".{4 + max(0, int(shared))}g"

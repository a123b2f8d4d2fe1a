"""Division that degenerate data cannot turn into NaN."""

from typing import Any

import numpy as np


def ratio(top: Any, bottom: Any) -> Any:
    """Divide arrays or formulas, giving 0 where the bottom is 0.

    >>> ratio(6, np.array([3, 0]))
    array([2., 0.])
    """
    return top / np.where(bottom == 0, np.inf, bottom)

"""Many curves as one trace, which draws far quicker than a trace for each."""

from typing import Any

import numpy as np


def paths(x: Any, heights: Any) -> tuple[Any, Any]:
    """Return the coordinates of k curves with (k, m) heights over one (m,) x, parted by NaN.

    >>> paths(np.array([0, 1]), np.array([[5, 6], [7, 8]]))[1]
    array([ 5.,  6., nan,  7.,  8., nan])
    """
    gaps = np.full(len(heights), np.nan)
    return np.tile(np.append(x, np.nan), len(heights)), np.column_stack([heights, gaps]).reshape(-1)

"""A small trace of the MSE as it falls."""

import numpy as np

from lindemo import live
from lindemo.kit import colors, marks


def progress(excess: live.Value, marked: live.Value, title: str) -> live.Panel:
    """Trace (k,) excesses over the best MSE, in units of what counts as close, with some marked."""
    # A log scale stretches out the last few percent.
    height = np.log1p(excess)
    height = height / np.max(np.where(height > 1, height, 1))
    steps = np.arange(len(height))
    return live.Panel(
        [
            marks.curve(steps[[0, -1]], [0, 0], color=colors.OPTIMUM, width=1.5, dash="dash"),
            marks.curve(steps, height, width=1.5),
            marks.points(steps, np.where(marked, height, np.nan), color=colors.MODEL, size=6),
        ],
        x=dict(visible=False),
        y=dict(visible=False, range=[-0.15, 1.15]),
        name="progress",
        title=title,
        description=f"{title}, falling towards a dashed line at the best possible",
        small=True,
    )

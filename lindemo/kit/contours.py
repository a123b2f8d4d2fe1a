"""The MSE's contours as marks, which move if the bowl depends on a control."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lindemo import live
from lindemo.kit import colors, marks
from lindemo.live import Value
from lindemo.maths.bowl import Bowl, Window

RINGS = 7


def contours(
    bowl: Bowl, window: Window, radii: Value | None = None, avoid: ArrayLike = ()
) -> list[marks.Trace]:
    """Return ellipses, shaded darker towards the bottom, with the MSE written on every other.

    The writing keeps clear of the bottom, and of the (m, 2) points in `avoid`.

    >>> bowl = Bowl(u=0, v=0, floor=5, steep=2, lean=0, gentle=1)
    >>> len(contours(bowl, [[-3, 3], [-3, 3]], radii=np.array([1, 2])))
    3
    """
    sizes: Any = bowl.radii(window, RINGS) if radii is None else radii
    rings = [bowl.ring(radius, window) for radius in sizes]
    shade = dict(fill="toself", fillcolor=colors.wash(colors.GUIDE, 0.08), hoverinfo="skip")
    traces = [marks.curve(*ring, color=colors.GUIDE, width=1, **shade) for ring in rings]
    others = np.reshape(avoid, (-1, 2))
    taken = _shares([np.hstack([bowl.u, others[:, 0]]), np.hstack([bowl.v, others[:, 1]])], window)
    for radius, ring in list(zip(sizes, rings, strict=True))[1::2]:
        across, up = _shares(ring, window)
        apart = (abs(across[:, None] - taken[0]) > 0.22) | (abs(up[:, None] - taken[1]) > 0.07)
        clear = (abs(across - 0.5) < 0.38) & (abs(up - 0.5) < 0.45) & np.all(apart, axis=1)
        best = np.argmax(np.where(clear, up + across / 4, -1))
        taken = [np.hstack([taken[0], across[best]]), np.hstack([taken[1], up[best]])]
        level = live.Number(bowl.floor + radius**2, ".3g")
        place = [np.where(clear, at, np.nan)[best] for at in ring]
        traces.append(marks.label(*place, text=level, size=11))
    return traces


def _shares(points: Sequence[Value], window: Window) -> list[Any]:
    return [(at - low) / (high - low) for at, (low, high) in zip(points, window, strict=True)]


def bottom_marks(bowl: Bowl, window: Window, **style: Any) -> list[marks.Trace]:
    """Mark the best weights: a cross or, where a whole line of them is as good, that line too."""
    ends, tied = np.hstack(list(window[1])), bowl.gentle == 0
    bed = marks.curve(
        bowl.bed(ends), ends, color=colors.OPTIMUM, width=2, dash="dash", visible=tied
    )
    cross = marks.spot(bowl.u, bowl.v, color=colors.OPTIMUM, size=10, symbol="x", **style)
    # A lesson that shows these marks would bring in even a line that is plainly hidden.
    return [bed, cross] if isinstance(tied, live.Formula) or tied else [cross]


def weight_axes(
    titles: Sequence[live.Words], window: Window, swapped: bool = False
) -> dict[str, Any]:
    """Return a panel's `x` and `y` for a window on two weights.

    Axes that a control has `swapped` get margins with room to spare, so the plot holds still.
    """
    fixed = dict(automargin=False) if swapped else {}
    return {
        axis: dict(title=title, range=list(ends), **fixed)
        for axis, title, ends in zip("xy", titles, window, strict=True)
    }

"""The MSE's contours as marks, which move if the bowl depends on a control."""

from typing import Any

import numpy as np

from lindemo import live
from lindemo.kit import colors, marks
from lindemo.maths.bowl import Bowl, Window

RINGS = 7


def contours(bowl: Bowl, window: Window, radii: Any = None, avoid: Any = ()) -> list[marks.Trace]:
    """Return ellipses, shaded darker towards the bottom, with the MSE written on every other.

    The writing keeps clear of the points in `avoid`.
    """
    radii = bowl.radii(window, RINGS) if radii is None else radii
    rings = [bowl.ring(radius, window) for radius in radii]
    shade = dict(fill="toself", fillcolor=colors.wash(colors.GUIDE, 0.08), hoverinfo="skip")
    traces = [marks.curve(*ring, color=colors.GUIDE, width=1, **shade) for ring in rings]
    taken = [_shares(point, window) for point in avoid]
    for radius, ring in list(zip(radii, rings, strict=True))[1::2]:
        level = live.Number(bowl.floor + radius**2, ".3g")
        traces.append(marks.label(*_clear_spot(ring, window, taken), text=level, size=11))
    return traces


def _shares(point: Any, window: Window) -> list[Any]:
    return [(at - low) / (high - low) for at, (low, high) in zip(point, window, strict=True)]


def _clear_spot(ring: tuple[Any, Any], window: Window, taken: list[Any]) -> list[Any]:
    """Take a point of the ring that is well inside the window and clear of those taken, or NaN."""
    across, up = _shares(ring, window)
    clear = (abs(across - 0.5) < 0.4) & (abs(up - 0.5) < 0.46)
    for other_across, other_up in taken:
        clear = clear & ((abs(across - other_across) > 0.25) | (abs(up - other_up) > 0.07))
    best = np.argmax(np.where(clear, up + across / 4, -1))
    taken.append([across[best], up[best]])
    return [np.where(clear, at, np.nan)[best] for at in ring]


def bottom_marks(bowl: Bowl, window: Window, **style: Any) -> list[marks.Trace]:
    """Mark the best weights: a cross or, where a whole line of them is as good, that line too."""
    ends = np.hstack(list(window[1]))
    bed = bowl.u - bowl.lean * (ends - bowl.v), ends
    return [
        marks.curve(*bed, color=colors.OPTIMUM, width=2, dash="dash", visible=bowl.gentle == 0),
        marks.spot(bowl.u, bowl.v, color=colors.OPTIMUM, size=10, symbol="x", **style),
    ]


def weight_axes(titles: Any, window: Window, swapped: bool = False) -> dict[str, Any]:
    """Return a panel's `x` and `y` for a window on two weights.

    Axes that a control has `swapped` get fixed margins: the plot's edges hold still, and plotly
    draws them once for each change, not twice.
    """
    fixed = dict(automargin=False, ticklabeloverflow="allow") if swapped else {}
    return {
        axis: dict(title=title, range=list(ends), **fixed)
        for axis, title, ends in zip("xy", titles, window, strict=True)
    }

"""Points, curves, sticks and surfaces, as plotly trace dicts in lindemo's colours.

`at` is two coordinates for a 2D mark and three for a 3D one. Keywords go to the trace as they are.
"""

from typing import Any

import numpy as np

from lindemo import live
from lindemo.kit import colors
from lindemo.live.ranges import padded

Trace = dict[str, Any]


def _scatter(at: tuple[Any, ...], **properties: Any) -> Trace:
    kind = "scatter3d" if len(at) == 3 else "scatter"
    return {"type": kind, **dict(zip("xyz", at, strict=False)), **properties}


def _like(moving: Any, still: Any) -> Any:
    """Make an array a formula if it goes with one, so that the page, not Python, repeats it."""
    return live.array(still) if isinstance(moving, live.Formula) else still


def _by_count(count: int, few: float, some: float, many: float) -> float:
    return few if count <= 100 else some if count <= 1000 else many


def points(
    *at: Any, color: str = colors.DATA, size: Any = None, symbol: str = "circle", **properties: Any
) -> Trace:
    """Return markers at coordinates of shape (n,), smaller the more there are."""
    if size is None:
        size = _by_count(len(at[0]), *((4, 2.5, 1.5) if len(at) == 3 else (8, 5, 3)))
    marker = {"color": color, "size": size, "symbol": symbol}
    return _scatter(at, mode="markers", marker=marker, **properties)


def curve(
    *at: Any, color: str = colors.MODEL, width: float = 3, dash: str = "solid", **properties: Any
) -> Trace:
    """Return a line through coordinates of shape (n,); a NaN breaks it."""
    line = {"color": color, "width": width, "dash": dash}
    return _scatter(at, mode="lines", line=line, **properties)


def strokes(*corners: Any) -> Any:
    """Join one coordinate of n separate paths, given corner by corner, with a NaN between paths.

    >>> strokes(np.array([1, 2]), np.array([5, 6]))
    array([ 1.,  5., nan,  2.,  6., nan])
    """
    return np.column_stack([*corners, np.full(len(corners[0]), np.nan)]).reshape(-1)


def sticks(*at: Any, to: Any, **style: Any) -> Trace:
    """Return upright residual lines from the points at `at` to the heights `to`."""
    *base, height = (_like(to, each) for each in at)
    count = len(height)
    usual: Trace = dict(
        color=colors.RESIDUAL,
        width=_by_count(count, 1.5, 1, 1),
        opacity=_by_count(count, 0.9, 0.6, 0.2),
        hoverinfo="skip",
    )
    return curve(*(strokes(each, each) for each in base), strokes(height, to), **usual | style)


def squares(x: Any, y: Any, to: Any, x_per_y: float, **properties: Any) -> Trace:
    """Return a square on each residual, in a plot where `x_per_y` units across look like 1 up."""
    # Each square opens towards the middle, so that few of them run off the plot.
    far = x + abs(y - to) * np.where(x < np.mean(padded(x)), x_per_y, -x_per_y)
    outline = strokes(x, far, far, x, x), strokes(y, y, to, to, y)
    fill = {"fill": "toself", "fillcolor": colors.wash(colors.RESIDUAL, 0.12)}
    return curve(*outline, color=colors.RESIDUAL, width=1, **fill, **properties)


def surface(x: Any, y: Any, z: Any, *, color: str = colors.MODEL, **properties: Any) -> Trace:
    """Return a translucent sheet with heights z, of shape (len(y), len(x))."""
    look = {"colorscale": [[0, color], [1, color]], "showscale": False, "opacity": 0.4}
    return {"type": "surface", "x": x, "y": y, "z": z, **look, **properties}


def spot(*at: Any, color: str = colors.MODEL, size: float = 13, **style: Any) -> Trace:
    """Return one large marker, at coordinates that are single numbers."""
    return points(*(np.hstack([each]) for each in at), color=color, size=size, **style)


def label(*at: Any, text: Any, size: float = 15, color: str | None = None, **style: Any) -> Trace:
    """Return text at one point."""
    font = {"size": size} | ({"color": color} if color else {})
    place = tuple(np.hstack([each]) for each in at)
    return _scatter(place, mode="text", text=text, textfont=font, hoverinfo="skip", **style)


def rule(x: Any, y: Any, **style: Any) -> Trace:
    """Return a thin line to read against: level if `y` is one number, upright if `x` is.

    >>> rule([0, 9], 4)["y"]
    array([4., 4.])
    """
    usual: Trace = dict(color=colors.GUIDE, width=1.5, hoverinfo="skip")
    return curve(x * np.ones(2), y * np.ones(2), **usual | style)


def curves(x: Any, heights: Any, **style: Any) -> Trace:
    """Return k curves with (k, m) heights over one (m,) x as one trace, which draws far quicker.

    >>> curves(np.array([0, 1]), np.array([[5, 6], [7, 8]]))["y"]
    array([ 5.,  6., nan,  7.,  8., nan])
    """
    gaps = np.full(len(heights), np.nan)
    across = np.column_stack([np.broadcast_to(_like(heights, x), heights.shape), gaps])
    return curve(across.reshape(-1), np.column_stack([heights, gaps]).reshape(-1), **style)


def grid(x: Any, y: Any) -> Any:
    """Return every pair of coordinates, of shape (len(y)·len(x), 2), in a surface's order.

    >>> grid([1, 2], [7, 8]).tolist()
    [[1, 7], [2, 7], [1, 8], [2, 8]]
    """
    return np.column_stack([axis.ravel() for axis in np.meshgrid(x, y)])

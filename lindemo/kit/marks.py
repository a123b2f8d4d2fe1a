"""Points, curves, sticks and surfaces, as plotly trace dicts in lindemo's colours.

`at` is two coordinates for a 2D mark and three for a 3D one. Keywords go to the trace as they are.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lindemo import live
from lindemo.kit import colors
from lindemo.live import Formula, Pick, Value, Words
from lindemo.live.formula import Values, holds_formula
from lindemo.live.ranges import padded
from lindemo.live.traces import Trace
from lindemo.maths.ols import Array

__all__ = [
    "Trace", "curve", "curves", "grid", "label", "points", "rule", "spot", "squares", "sticks",
    "strokes", "surface",
]  # fmt: skip

#: A colour's name or code, or one of several that a formula picks.
Color = str | Pick


def _scatter(at: tuple[Values, ...], **properties: object) -> Trace:
    if len(at) not in (2, 3):
        raise TypeError(
            f"A mark takes two coordinates or three, not {len(at)}, and the rest by name: "
            'kit.points(x, y, color="red").'
        )
    kind = "scatter3d" if len(at) == 3 else "scatter"
    return {"type": kind, **dict(zip("xyz", at, strict=False)), **properties}


def _vector(values: Values) -> Formula | Array:
    return (live.array(values) if holds_formula(values) else np.asarray(values)).reshape(-1)


def _flat(*given: Values) -> list[Formula | Array]:
    """Return vectors of one length, in which a single number is repeated.

    If one is a formula then all are, so that the page, not Python, repeats them for each corner.
    """
    arrays = [_vector(live.array(each) if holds_formula(given) else each) for each in given]
    lengths = {len(each) for each in arrays} - {1} or {1}
    if len(lengths) > 1:
        counts = " and ".join(map(str, sorted(lengths)))
        raise ValueError(f"A mark needs as many values in each array, but has {counts}.")
    return [np.broadcast_to(each, tuple(lengths)) for each in arrays]


def _by_count(count: int, few: float, some: float, many: float) -> float:
    return few if count <= 100 else some if count <= 1000 else many


def points(
    *at: Values,
    color: Color | Value = colors.DATA,
    size: Value | None = None,
    symbol: str = "circle",
    **properties: Any,
) -> Trace:
    """Return markers at coordinates of shape (n,), smaller the more there are."""
    if size is None:
        count = max((len(_vector(each)) for each in at), default=1)
        size = _by_count(count, *((4, 2.5, 1.5) if len(at) == 3 else (8, 5, 3)))
    marker = {"color": color, "size": size, "symbol": symbol}
    return _scatter(at, mode="markers", marker=marker, **properties)


def curve(
    *at: Values,
    color: Color = colors.MODEL,
    width: Value = 3,
    dash: str = "solid",
    **properties: Any,
) -> Trace:
    """Return a line through coordinates of shape (n,); a NaN breaks it."""
    line = {"color": color, "width": width, "dash": dash}
    return _scatter(at, mode="lines", line=line, **properties)


def strokes(*corners: Values) -> Formula | Array:
    """Join one coordinate of n separate paths, given corner by corner, with a NaN between paths.

    >>> strokes(np.array([1, 2]), np.array([5, 6]))
    array([ 1.,  5., nan,  2.,  6., nan])
    """
    return np.column_stack(_flat(*corners, np.nan)).reshape(-1)


def sticks(*at: Values, to: Values, **style: Any) -> Trace:
    """Return upright residual lines from the points at `at` to the heights `to`, or to one."""
    *base, height, to = _flat(*at, to)
    count = len(height)
    usual: Trace = dict(
        color=colors.RESIDUAL,
        width=_by_count(count, 1.5, 1, 1),
        opacity=_by_count(count, 0.9, 0.6, 0.2),
        hoverinfo="skip",
    )
    return curve(*(strokes(each, each) for each in base), strokes(height, to), **usual | style)


def squares(x: ArrayLike, y: Values, to: Values, x_per_y: Value, **properties: Any) -> Trace:
    """Return a square on each residual, in a plot where `x_per_y` units across look like 1 up."""
    x, (y, to) = np.asarray(x, float), _flat(y, to)
    # Each square opens towards the middle, so that few of them run off the plot.
    far = x + abs(y - to) * np.where(x < np.mean(padded(x)), 1, -1) * x_per_y
    outline = strokes(x, far, far, x, x), strokes(y, y, to, to, y)
    fill: Trace = {"fill": "toself", "fillcolor": colors.wash(colors.RESIDUAL, 0.12)}
    return curve(*outline, color=colors.RESIDUAL, width=1, **fill, **properties)


def surface(
    x: Values, y: Values, z: Value, *, color: Color = colors.MODEL, **properties: Any
) -> Trace:
    """Return a translucent sheet with heights z, of shape (len(y), len(x))."""
    look = {"colorscale": [[0, color], [1, color]], "showscale": False, "opacity": 0.4}
    return {"type": "surface", "x": x, "y": y, "z": z, **look, **properties}


def spot(*at: Values, color: Color = colors.MODEL, size: Value = 13, **style: Any) -> Trace:
    """Return one large marker, at coordinates that are single numbers."""
    return points(*map(_vector, at), color=color, size=size, **style)


def label(
    *at: Values, text: Words, size: float = 15, color: Color | None = None, **style: Any
) -> Trace:
    """Return text at one point."""
    font = {"size": size, **({"color": color} if color else {})}
    place = tuple(map(_vector, at))
    return _scatter(place, mode="text", text=text, textfont=font, hoverinfo="skip", **style)


def rule(x: Values, y: Values, **style: Any) -> Trace:
    """Return a thin line to read against: level if `y` is one number, upright if `x` is.

    The other is its two ends, or any values that it should span.

    >>> rule([0, 9, 5], 4)["x"]
    array([0., 9.])
    """
    at = [_vector(x), _vector(y)]
    if max(map(len, at)) < 2:
        raise ValueError("A rule needs its two ends as x or as y: kit.rule([low, high], level).")
    ends = [[np.nanmin(each), np.nanmax(each)] if len(each) > 2 else each for each in at]
    usual: Trace = dict(color=colors.GUIDE, width=1.5, hoverinfo="skip")
    return curve(*(_vector(each) * np.ones(2) for each in ends), **usual | style)


def curves(x: Values, heights: Value, **style: Any) -> Trace:
    """Return k curves with (k, m) heights over one (m,) x as one trace, which draws far quicker.

    >>> curves(np.array([0, 1]), np.array([[5, 6], [7, 8]]))["y"]
    array([ 5.,  6., nan,  7.,  8., nan])
    """
    shape = np.shape(heights)
    if len(shape) != 2 or np.shape(_vector(x)) != shape[1:]:
        raise ValueError(
            f"curves needs a row of {len(_vector(x))} heights for each curve, not shape {shape}."
        )
    across = np.broadcast_to(_vector(live.array(x) if holds_formula(heights) else x), shape)
    gaps = np.full(shape[0], np.nan)
    return curve(*(np.column_stack([each, gaps]).ravel() for each in (across, heights)), **style)


def grid(x: ArrayLike, y: ArrayLike) -> Array:
    """Return every pair of coordinates, of shape (len(y)·len(x), 2), in a surface's order.

    >>> grid([1, 2], [7, 8]).tolist()
    [[1, 7], [2, 7], [1, 8], [2, 8]]
    """
    return np.column_stack([axis.ravel() for axis in np.meshgrid(x, y)])

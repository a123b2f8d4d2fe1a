"""Decide which traces the canvas draws. `js/painter.js` knows the properties listed here."""

from typing import Any

import numpy as np

from lindemo.live.traces import POINTWISE, TYPES_3D, Trace, is_numeric, properties

_SYMBOLS = [s + o for s in ("circle", "square", "diamond") for o in ("", "-open")] + ["x"]
_ARRAYS = ("x", "y", "z", "text", "colorscale")
_MARKER_ARRAYS = ("marker.size", "marker.color", "marker.opacity", "marker.colorscale")
#: Properties of which the canvas draws only some values.
_LIMITED: dict[str, list[Any]] = {
    "fill": ["toself", "none"],
    "marker.symbol": _SYMBOLS,
    "line.dash": ["solid", "dash", "dot", "dashdot"],
    "line.shape": ["linear"],
    "showscale": [False],
    "marker.showscale": [False],
}
_SINGLE = (
    *("type", "mode", "visible", "opacity", "width", "orientation", "fillcolor", "textposition"),
    *("line.color", "line.width", "marker.line.color", "marker.line.width"),
    *("textfont.color", "textfont.size", "cmin", "cmax", "marker.cmin", "marker.cmax"),
)
_UNSEEN = ("hover", "legend", "showlegend", "name", "customdata", "meta", "uid")
#: A still surface with more faces is left to WebGL, since the canvas draws it anew in each frame.
MAX_STILL_FACES = 3000
#: A browser goes over every one of plotly's SVG marks in each frame, even if they are still.
MAX_SVG_POINTS = 200


def can_sketch(trace: Trace) -> bool:
    """Tell whether the canvas can draw a resolved trace at all, if only roughly."""
    letters = "xyz" if trace["type"] in TYPES_3D else "xy"
    return (
        trace["type"] in (*POINTWISE, "surface")
        and all(is_numeric(trace[letter]) for letter in letters)
        and all(trace.get(f"{letter}axis", letter) == letter for letter in "xy")
    )


def _is_drawn(path: str, value: Any) -> bool:
    if path in (*_ARRAYS, *_MARKER_ARRAYS, "xaxis", "yaxis", "scene") or path.startswith(_UNSEEN):
        return True
    return np.ndim(value) == 0 and (path in _SINGLE or value in _LIMITED.get(path, ()))


def can_paint(trace: Trace, moves: bool) -> bool:
    """Tell whether the canvas would draw a resolved trace as plotly does."""
    if not can_sketch(trace) or not all(_is_drawn(*each) for each in properties(trace)):
        return False
    if trace["type"] == "surface":
        small = moves or np.size(trace["z"]) <= MAX_STILL_FACES
        return small and "colorscale" in trace and "showscale" in trace
    return trace["type"] != "bar" or "text" not in trace


def on_canvas(start: list[Trace], paintable: list[bool], moves: list[bool]) -> list[bool]:
    """Choose the traces for the canvas, which lies over plotly's drawing.

    In 2D a still trace joins it to stay above a moving one, or if it is a crowd. In 3D all do, to
    be sorted by depth, unless some trace is left to plotly, whose depth test then serves the rest.

    >>> start = [dict(type="scatter", x=[0, 1])] * 3
    >>> on_canvas(start, paintable=[True, True, True], moves=[False, True, False])
    [False, True, True]
    """
    moving = [can and move for can, move in zip(paintable, moves, strict=True)]
    if any(trace["type"] in TYPES_3D for trace in start):
        return paintable if all(paintable) else moving
    crowds = [all(paintable) and len(trace["x"]) > MAX_SVG_POINTS for trace in start]
    return [can and any(moving[: i + 1] + crowds[: i + 1]) for i, can in enumerate(paintable)]

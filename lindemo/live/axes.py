"""A panel's axes: their titles and ranges, and the marks that fall outside them."""

import math
from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from lindemo.live.formula import Formula
from lindemo.live.painted import can_sketch
from lindemo.live.ranges import padded
from lindemo.live.text import Number, Text, as_text
from lindemo.live.traces import Trace, is_numeric, merged
from lindemo.live.tree import formulas_in

#: A plotly axis, whose leaves may be formulas or live text.
Axis = dict[str, Any]
_STYLES = ("tickformat", "tickprefix", "ticksuffix", "tickangle", "tickfont", "exponent", "side")


def read_axis(given: Any, letter: str, start: list[Trace], *layers: Axis) -> Axis:
    """Return an axis from a title or a dict, with a range around the traces' starting values."""
    given = _as_axis(given, letter)
    axis = merged({"title": {"text": ""}}, *map(_with_title_dict, (*layers, given)))
    own = [t for t in start if letter in t and t.get(f"{letter}axis", letter) == letter]
    values = [np.asarray(trace[letter]) for trace in own]
    if not all(map(is_numeric, values)) or (start and not values and "range" not in axis):
        return axis
    if axis.setdefault("type", "linear") in ("linear", "log") and "range" not in axis:
        values += [_bar_ends(trace, letter) for trace in own if trace["type"] == "bar"]
        logged = [np.log10(v[v > 0]) for v in values] if axis["type"] == "log" else values
        axis["range"] = padded([], *logged)[:: -1 if axis.get("autorange") == "reversed" else 1]
        axis.pop("autorange", None)
    return axis


def _as_axis(given: Any, letter: str) -> Axis:
    given = given.to_plotly_json() if hasattr(given, "to_plotly_json") else given
    if isinstance(given, dict):
        return given
    listed = given if isinstance(given, list | tuple) else ()
    numbers = [isinstance(each, Real | Formula) for each in listed]
    if getattr(given, "ndim", 0) or (numbers and all(numbers)):
        raise TypeError(
            f"A panel's {letter}= is its axis: a title, or dict(title=..., range=[low, high]). "
            "Data goes in a trace."
        )
    return {"title": given}


def _with_title_dict(axis: Axis) -> Axis:
    title = axis.get("title", {})
    if not isinstance(title, dict):
        title = {} if title is None or (isinstance(title, str) and not title) else {"text": title}
    return {**axis, "title": {k: as_text(v) if k == "text" else v for k, v in title.items()}}


def _bar_ends(trace: Trace, letter: str) -> Any:
    """Return where bars reach along an axis, beyond their own coordinates."""
    if letter == ("x" if trace.get("orientation") == "h" else "y"):
        return np.zeros(1)
    places = np.unique(trace[letter])
    half = np.max(trace.get("width", 0.8 * min(np.diff(places), default=1))) / 2
    return np.concatenate([places - half, places + half])


def is_fixed(axis: Axis) -> bool:
    """Tell whether a resolved axis maps numbers to pixels in a way that is known without plotly."""
    known = axis.get("type") in ("linear", "log") and not axis.get("autorange")
    return known and len(axis.get("range", ())) == 2 and is_numeric(axis["range"])


def is_styled(axis: Axis) -> bool:
    """Tell whether an axis asks for labels of a kind that only plotly can write."""
    return any(key.startswith(_STYLES) for key in axis)


def bring_near_zero(axis: Axis, letter: str, traces: list[Trace]) -> float:
    """Count a far-off 3D axis from a round number, and return that number.

    WebGL's seven digits would blur timestamps.
    """
    ends = axis.get("range", ())
    if formulas_in(ends) or not is_fixed(axis) or axis["type"] == "log":
        return 0
    if "tickvals" in axis or abs(ends[0]) < 2000 * np.ptp(ends):
        return 0
    origin = round(float(ends[0]), -math.ceil(math.log10(np.ptp(ends))))
    axis["range"] = [end - origin for end in ends]
    shift = f" {'−' if origin > 0 else '+'} {abs(origin):.15g}"
    axis["title"] = {**axis["title"], "text": Text(axis["title"]["text"], shift)}
    for trace in traces:
        if letter in trace:
            trace[letter] = np.subtract(trace[letter], origin)
    return origin


def outline(start: list[Trace], axes: dict[str, Axis]) -> list[list[float]]:
    """Return the outermost starting marks, as shares of the way along each 3D axis.

    They are what fills a panel whose axes are all hidden. For any other there are none.
    """
    bare = all(axis.get("visible") is False and axis["type"] == "linear" for axis in axes.values())
    if not bare or not all(map(can_sketch, start)):
        return []
    places = []
    for x, y, z in ([trace[letter] for letter in "xyz"] for trace in start):
        spread = np.broadcast_arrays(x, y[:, None] if y.ndim < z.ndim else y, z)
        places.append(np.reshape(spread, (3, -1)).T)
    low, high = np.transpose([axis["range"] for axis in axes.values()])
    shares = np.clip((np.vstack(places) - low) / (high - low), 0, 1)
    shares = shares[~np.isnan(shares).any(axis=1)]
    if not len(shares) or not np.ptp(shares, axis=0).any():
        return []
    farthest = np.argmax(shares @ np.transpose(list(product([-1, 0, 1], repeat=3))), axis=0)
    return shares[np.unique(farthest)].tolist()


def edge_marks(trace: Trace, axes: dict[str, Axis]) -> Trace:
    """Return marks at the edge for a trace's points outside the axes, counted in the legend."""
    ends, outside = {}, np.zeros(1, dtype=bool)
    for letter, axis in axes.items():
        first, last = axis["range"]
        low, high = np.minimum(first, last), np.maximum(first, last)
        inset = 0.025 * (high - low)  # So that the whole mark shows.
        bounds = [low, high, low + inset, high - inset]
        low, high, *ends[letter] = [10**b for b in bounds] if axis["type"] == "log" else bounds
        outside = outside | (trace[letter] < low) | (trace[letter] > high)
    count, color = np.sum(outside), trace["line"]["color"]
    return {
        "type": trace["type"],
        "mode": "markers",
        **{a: np.where(outside, np.clip(trace[a], *ends[a]), np.nan) for a in axes},
        "marker": dict(symbol="diamond-open", size=9 if len(axes) == 2 else 5, color=color),
        "name": Text(Number(count, ".0f"), " off the plot"),
        "visible": count > 0,
        "hoverinfo": "skip",
    }

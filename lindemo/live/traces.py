"""Read whatever a plotly user would hand to a panel, as trace dicts in one form."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.basedatatypes import BaseFigure, BaseTraceType

from lindemo.live.formula import Formula, as_formula, holds_formula
from lindemo.live.text import Number, Pick, Text, as_text

#: A plotly trace as nested dicts, whose leaves may be formulas or live text.
Trace = dict[str, Any]
TraceLike: TypeAlias = Trace | BaseTraceType

TYPES_3D = ("scatter3d", "surface", "mesh3d", "cone", "streamtube", "volume", "isosurface")
#: The types that have one mark for each of their coordinates.
POINTWISE = ("scatter", "scatter3d", "bar")
#: For traces that have no colour, in turn. Colour-blind viewers can tell them apart.
COLORWAY = ("#1f83d0", "#d99400", "#009e73", "#d55e00", "#c263a0", "#56b4e9", "#7f8a9b")
_PER_POINT = ("text", "marker.size", "marker.color", "marker.opacity")
# A name is cut at each underscore, but for the few names that hold one.
_NAMES = re.compile(
    r"error_[xyz](?![a-z])|copy_[yz]style|(?:paper|plot)_bgcolor|mark_outside|[^_.]+"
)


def merged(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Lay plotly properties over each other key by key, reading `a_b` as `b` inside `a`.

    >>> merged({"marker": {"color": "red"}}, {"marker_size": 9})
    {'marker': {'color': 'red', 'size': 9}}
    """
    result: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            first, *inner = _NAMES.findall(key)
            value = value.to_plotly_json() if hasattr(value, "to_plotly_json") else value
            for name in reversed(inner):
                value = {name: value}
            if isinstance(value, Mapping):
                under = result.get(first)
                value = merged(under if isinstance(under, dict) else {}, value)
            result[first] = value
    return result


def moving(trace: TraceLike, **properties: Any) -> Trace:
    """Return a plotly trace with some of its properties set to formulas.

    Properties are named as in plotly: `marker_size=...` and `marker=dict(size=...)` are the same,
    and keep the rest of the marker.

    >>> from lindemo.live import Slider
    >>> x = np.linspace(0, 1, 50)
    >>> line = moving(go.Scatter(x=x, mode="lines"), y=Slider("slope", 0, 2) * x)
    """
    if isinstance(trace, BaseFigure) and len(trace.data) == 1:
        trace = trace.data[0]
    if isinstance(trace, BaseTraceType):
        trace = trace.to_plotly_json()
    if not isinstance(trace, dict):
        raise TypeError(
            f"A trace must be one plotly trace or a dict, not a {type(trace).__name__}. "
            "For a curve, write live.moving(go.Scatter(x=x), y=formula)."
        )
    return merged(trace, properties)


def properties(trace: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield each leaf of a trace, with a path such as "marker.size"."""
    for key, value in trace.items():
        if isinstance(value, dict):
            yield from properties(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def is_numeric(values: Any) -> bool:
    return isinstance(values, Formula) or np.asarray(values).dtype.kind in "iuf"


def _is_mask(values: object) -> bool:
    if isinstance(values, Formula):
        return values.boolean
    return pd.api.types.is_bool_dtype(getattr(values, "dtype", None))


def read_trace(given: TraceLike, position: int) -> Trace:
    """Return a trace with arrays that agree, and with plotly's defaults for its look spelt out."""
    trace = moving(given)
    trace.setdefault("type", "scatter3d" if "z" in trace else "scatter")
    name = trace.get("name")
    where = f"The trace {name!r}" if name and isinstance(name, str) else f"Trace {position + 1}"
    if _is_mask(dict(properties(trace)).get("marker.color")):
        # Or the colours would shift when all the points are on one side.
        trace = merged({"marker": {"cmin": 0, "cmax": 1}}, trace)
    trace = merged(
        {path: _array(value, path, where) for path, value in properties(trace) if value is not None}
    )
    if "name" in trace:
        trace["name"] = as_text(name)
    if trace["type"] in POINTWISE:
        _check_words(trace, where)
        _match_lengths(trace, where)
        _spell_out_look(trace, COLORWAY[position % len(COLORWAY)])
    elif trace["type"] == "surface":
        _match_grid(trace, where)
        if "coloraxis" not in trace:
            trace.setdefault("colorscale", "Viridis")
    for holder in (trace, trace.get("marker", {})):
        scale = holder.get("colorscale")
        if isinstance(scale, str) or (
            isinstance(scale, list | tuple) and isinstance(scale[0], str)
        ):
            stops = go.scatter.Marker(colorscale=scale).colorscale
            holder["colorscale"] = [list(stop) for stop in stops]
    return trace


def _array(value: Any, path: str, where: str) -> Any:
    """Return a sequence of numbers as an array or a formula, and anything else as it is."""
    if callable(value):
        call = getattr(value, "__name__", "f").replace("<lambda>", "f")
        raise TypeError(f"{where} has a function as its {path}. Call it: {path}={call}(x).")
    if path not in ("x", "y", "z", *_PER_POINT):
        return value
    if path == "text":
        value = _worded(value)
    if isinstance(value, pd.Series | pd.Index | pd.DataFrame):
        value = value.to_numpy().tolist()
    if isinstance(value, list | tuple | range):
        if path == "text" or any(isinstance(each, str | Text | Pick | Number) for each in value):
            return list(value)
        if holds_formula(value):
            return as_formula(list(value))
        value = np.array([np.nan if each is None or each is pd.NA else each for each in value])
    is_boolean = isinstance(value, np.ndarray) and value.dtype == bool
    return value.astype(float) if is_boolean else value


def _worded(text: Any) -> Any:
    """Read a trace's text, in which a list has an entry for each point and a tuple has pieces."""
    if isinstance(text, Pick):
        return Pick(text.index, [o if isinstance(o, list) else as_text(o) for o in text.options])
    if isinstance(text, Formula):
        return text if text.ndim else as_text(text)
    if isinstance(text, tuple) and any(isinstance(each, Formula | Number | Pick) for each in text):
        return as_text(text)
    if isinstance(text, list | tuple):  # plotly keeps a plain list as a tuple.
        return [as_text(each) if isinstance(each, tuple) else _worded(each) for each in text]
    return text


def _check_words(trace: Trace, where: str) -> None:
    """Refuse a misspelt mode or colour, which the canvas would pass over in silence."""
    for path, value in properties(trace):
        if not isinstance(value, str):
            continue
        if path == "mode" and not {*value.split("+")} <= {"lines", "markers", "text", "none"}:
            raise ValueError(
                f'{where} has the mode {value!r}. Use "lines", "markers" or "text", or join them: '
                '"lines+markers".'
            )
        if path.endswith("color") and not value.startswith(("#", "rgb")):
            try:
                go.scatter.Line(color=value)
            except ValueError:
                raise ValueError(
                    f'{where} has {value!r} as its {path}. Give a colour, such as "red" or '
                    '"#1f83d0", or a number for each point.'
                ) from None


def _shape(value: Any) -> tuple[int, ...]:
    return (len(value),) if isinstance(value, list) else getattr(value, "shape", ())


def _match_lengths(trace: Trace, where: str) -> None:
    """Repeat a single number along the other coordinates, and refuse arrays that do not pair up."""
    letters = "xyz" if trace["type"] == "scatter3d" else "xy"
    given = [letter for letter in letters if letter in trace]
    if "z" in letters and len(given) < 3:
        raise ValueError(f"{where} is in 3D, so it needs x, y and z.")
    leaves, lengths = dict(properties(trace)), {}
    for path in (*given, *_PER_POINT):
        shape = _shape(leaves.get(path))
        if sum(length != 1 for length in shape) > 1:
            raise ValueError(
                f"{where} needs a flat array as its {path}, not one of shape {shape}. "
                "Give each curve a trace of its own."
            )
        if shape:
            lengths[path] = int(np.prod(shape))
    if len(set(lengths.values())) > 1:
        counts = " and ".join(f"{length} for {path}" for path, length in lengths.items())
        raise ValueError(
            f"{where} needs as many values in each array, but has {counts}. "
            "Work them all out from the same x."
        )
    count = max(lengths.values(), default=1)
    for letter in letters:
        value = trace.get(letter)
        if value is None:
            trace[letter] = np.arange(count if given else 0)
        elif isinstance(value, str):
            raise TypeError(f"{where} has text as its {letter}. Give the column: table[{value!r}].")
        elif not isinstance(value, Pick) and _shape(value) != (count,):
            flat = value.reshape(-1) if _shape(value) else value
            trace[letter] = flat + np.zeros(count)


def _match_grid(trace: Trace, where: str) -> None:
    shape = _shape(trace.get("z"))
    if len(shape) != 2:
        raise ValueError(f"{where} is a surface, so its z must have shape (len(y), len(x)).")
    for letter, length in zip("yx", shape, strict=True):
        if _shape(trace.setdefault(letter, np.arange(length))) not in (shape, (length,)):
            raise ValueError(
                f"{where} has z of shape {shape} but {letter} of shape {_shape(trace[letter])}. "
                "A surface's z has shape (len(y), len(x))."
            )


def _spell_out_look(trace: Trace, color: str | Pick) -> None:
    """Leave no default to plotly that the canvas, drawing the same trace, would have to guess."""
    marker = trace.setdefault("marker", {})
    if trace["type"] != "bar":
        few = trace["type"] == "scatter3d" or sum(_shape(trace["x"])) < 20
        mode = trace.setdefault("mode", "lines+markers" if few else "lines")
        line = trace.setdefault("line", {})
        own = marker.get("color")
        shared = line.setdefault("color", own if isinstance(own, str | Pick) else color)
        color = shared if isinstance(shared, str | Pick) else color
        if trace["type"] == "scatter" and _shape(marker.get("size")) and "markers" in str(mode):
            marker.setdefault("opacity", 1)  # plotly would fade and outline them, as bubbles.
            marker.setdefault("line", {}).setdefault("width", 0)
    if is_numeric(marker.setdefault("color", color)) and "coloraxis" not in marker:
        marker.setdefault("colorscale", "Viridis")

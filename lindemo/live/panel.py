"""One plot. plotly draws its traces that stay still; a canvas above draws those that move."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from lindemo.live.evaluation import Evaluation
from lindemo.live.gestures import Brush, Drag
from lindemo.live.markup import plain
from lindemo.live.ranges import padded
from lindemo.live.text import Pick, Text
from lindemo.live.tree import formulas_in, map_children, resolve

_SOLID = ("scatter3d", "surface", "mesh3d", "cone")
_WORDS = ("name", "text", "ticktext", "hovertext", "title")
_SYMBOLS = [s + o for s in ("circle", "square", "diamond") for o in ("", "-open")] + ["x"]
#: What `js/painter.js` draws: any value (None) or those listed. plotly redraws all other traces.
_PAINTED: dict[str, Any] = {
    "type": ["scatter", "scatter3d", "surface", "bar"],
    "fill": ["toself"],
    "marker.symbol": _SYMBOLS,
    "line.dash": ["solid", "dash", "dot", "dashdot"],
    "orientation": ["h", "v"],
    "showscale": [False],
    **dict.fromkeys(["x", "y", "z", "mode", "name", "showlegend", "visible", "opacity", "width"]),
    **dict.fromkeys(["line.color", "line.width", "fillcolor", "colorscale", "hoverinfo"]),
    **dict.fromkeys(["marker.color", "marker.size", "marker.line.color", "marker.line.width"]),
    **dict.fromkeys(["text", "textposition", "textfont.color", "textfont.size"]),
}


def moving(trace: Any, **properties: Any) -> dict[str, Any]:
    """Return a plotly trace with some of its properties set to formulas.

    >>> import plotly.graph_objects as go
    >>> from lindemo.live import Slider
    >>> x = np.linspace(0, 1, 50)
    >>> line = moving(go.Scatter(x=x, mode="lines"), y=Slider("slope", 0, 2) * x)
    """
    return {**(trace if isinstance(trace, dict) else trace.to_plotly_json()), **properties}


def _properties(trace: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in trace.items():
        if isinstance(value, dict):
            yield from _properties(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _can_paint(trace: dict[str, Any]) -> bool:
    """Tell, from a resolved trace, whether the canvas would draw it as plotly does."""
    colors = {color for _, color in trace.get("colorscale", ())}
    needed = "xyz" if trace["type"] in _SOLID else "xy"
    return (
        all(
            path in _PAINTED and (_PAINTED[path] is None or value in _PAINTED[path])
            if np.ndim(value) == 0
            else path in ("x", "y", "z", "text", "marker.size", "colorscale")
            for path, value in _properties(trace)
        )
        and all(np.asarray(trace.get(axis, "")).dtype.kind in "iuf" for axis in needed)
        and len(colors) == (trace["type"] == "surface")
    )


def _escaped(tree: Any, is_words: bool = False) -> Any:
    """Keep plotly from reading names and labels as HTML."""
    if isinstance(tree, np.ndarray) and tree.dtype.kind in "OU":
        tree = tree.tolist()
    if isinstance(tree, dict):
        return {key: _escaped(child, key in _WORDS) for key, child in tree.items()}
    if isinstance(tree, Text):
        return Text(*_escaped(tree.pieces, is_words))
    if isinstance(tree, Pick):
        return Pick(tree.index, _escaped(list(tree.options), is_words))
    if isinstance(tree, str) and is_words:
        return plain(tree)
    return map_children(lambda child: _escaped(child, is_words), tree)


@dataclass(eq=False)
class Panel:
    """A 2D or 3D plot of plotly traces (objects or dicts) whose properties may be formulas.

    `x`, `y` and `z` are axis titles or plotly axis dicts. An axis with no range is fixed around
    the starting picture, so that it holds still. `aspect` fixes a 2D plot's width over its height.
    `description` is read out in place of the plot. `weight` is its share of the room; a `small`
    panel fits among readouts. A formula in `layout` costs a plotly redraw when it changes.

    >>> panel = Panel([dict(type="scatter", x=[0, 1], y=[2, 3])], x="hour", y="minutes")
    """

    traces: Sequence[Any]
    _: KW_ONLY
    x: Any = ""
    y: Any = ""
    z: Any = ""
    title: Any = ""
    description: Any = None
    gesture: Drag | Brush | None = None
    visible: Any = True
    aspect: float | None = None
    weight: float = 1
    small: bool = False
    layout: dict[str, Any] = field(default_factory=dict)

    def spec(self) -> dict[str, Any]:
        traces = [{"type": "scatter", **moving(trace)} for trace in self.traces]
        start = resolve(traces, Evaluation())
        solid = any(trace["type"] in _SOLID for trace in traces)
        if solid and self.gesture:
            raise ValueError("A gesture needs a 2D panel: dragging a 3D one rotates it.")
        axes = {f"{a}axis": _axis(getattr(self, a), a, start) for a in ("xyz" if solid else "xy")}
        titles = [axis["title"]["text"] for axis in axes.values()]
        if solid:
            for letter in "xyz":
                _bring_near_zero(axes[f"{letter}axis"], letter, traces)
            _name_columns_on_hover(traces, [axis["title"]["text"] for axis in axes.values()])
            box = {"aspectmode": "manual", "aspectratio": dict(x=1, y=1, z=0.75)}
            layout = {**self.layout, "scene": {**box, **axes, **self.layout.get("scene", {})}}
        else:
            if self.aspect:
                width, height = (np.ptp(axis["range"]) for axis in axes.values())
                axes["xaxis"].update(constrain="domain")
                ratio = width / height / self.aspect
                axes["yaxis"].update(constrain="domain", scaleanchor="x", scaleratio=ratio)
            layout = {"barmode": "overlay", **axes, **self.layout}
        return {
            "kind": "panel",
            "traces": _escaped(traces),
            "painted": [
                bool(formulas_in(trace)) and _can_paint(first)
                for trace, first in zip(traces, start, strict=True)
            ],
            "layout": _escaped(layout),
            "solid": solid,
            "description": self.description or Text("A plot of ", titles[-1], " by ", titles[0]),
            "gesture": self.gesture and self.gesture.spec(),
            **{key: getattr(self, key) for key in ("title", "visible", "weight", "small")},
        }


def _axis(given: Any, letter: str, traces: list[dict[str, Any]]) -> dict[str, Any]:
    axis = dict(given) if isinstance(given, dict) else {"title": given}
    if not isinstance(axis.get("title"), dict):
        axis["title"] = {"text": axis.get("title", "")}
    values = [np.asarray(trace[letter]) for trace in traces if letter in trace]
    if values and all(each.dtype.kind in "iuf" for each in values):
        axis.setdefault("type", "linear")
        if "range" not in axis:
            if any(trace["type"] == "bar" for trace in traces):
                values.append(np.zeros(1))
            logged = [np.log10(v[v > 0]) for v in values] if axis["type"] == "log" else values
            axis["range"] = padded(*logged)
    return axis


def _bring_near_zero(axis: dict[str, Any], letter: str, traces: list[dict[str, Any]]) -> None:
    """Count a far-off 3D axis from a round number: WebGL's seven digits would blur timestamps."""
    ends = axis.get("range", (0, 1))
    if axis.get("type") != "linear" or formulas_in(ends) or abs(ends[0]) < 2000 * np.ptp(ends):
        return
    origin = round(float(ends[0]), -math.ceil(math.log10(np.ptp(ends))))
    axis["range"] = [end - origin for end in ends]
    shift = f" {'−' if origin > 0 else '+'} {abs(origin):.15g}"
    axis["title"] = {**axis["title"], "text": Text(axis["title"]["text"], shift)}
    for trace in traces:
        if letter in trace:
            trace[letter] = np.subtract(trace[letter], origin)


def _name_columns_on_hover(traces: list[dict[str, Any]], titles: list[Any]) -> None:
    """Label a 3D point's coordinates with the axes' titles, where plotly would say x, y and z."""
    names = [plain(resolve(title, Evaluation())).replace("%", "&#37;") for title in titles]
    rows = [f"{name or letter}: %{{{letter}}}" for name, letter in zip(names, "xyz", strict=True)]
    for trace in traces:
        if trace["type"] == "scatter3d" and "hoverinfo" not in trace and not formulas_in(trace):
            trace.setdefault("hovertemplate", "<br>".join(rows) + "<extra></extra>")

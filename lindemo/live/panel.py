"""One plot. plotly draws its traces that stay still; a canvas above draws those that move."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.basedatatypes import BaseFigure

from lindemo.live.axes import (
    Axis,
    bring_near_zero,
    edge_marks,
    is_fixed,
    is_styled,
    outline,
    read_axis,
)
from lindemo.live.evaluation import Evaluation, start_values
from lindemo.live.formula import Value
from lindemo.live.gestures import Gesture
from lindemo.live.markup import escaped, plain
from lindemo.live.painted import can_paint, can_sketch, on_canvas
from lindemo.live.text import Words, as_text, condition, flattened, is_absent
from lindemo.live.traces import TYPES_3D, Trace, TraceLike, merged, read_trace
from lindemo.live.tree import formulas_in, resolve

#: The sides of a 3D plot's box, in the units of its camera.
BOX = {"x": 1.0, "y": 1.0, "z": 0.75}
#: What the page's own sketch of a panel follows in a layout. Anything else needs plotly.
_SKETCHED = {"xaxis", "yaxis", "zaxis", "scene", "barmode", "camera", "aspectmode", "aspectratio"}


@dataclass(eq=False)
class Panel:
    """A 2D or 3D plot of plotly traces (objects, dicts or figures), which may hold formulas.

    `x`, `y` and `z` are axis titles or plotly axis dicts. An axis with no range is fixed around
    the starting picture, so that it holds still. A trace with `mark_outside=True` has its points
    beyond the axes marked at the edge and counted. `gesture` is one gesture or a list. `aspect`
    fixes a 2D plot's width over its height. `description` is read out in place of the plot, and
    a lesson knows it by its `name`. `weight` is its share of the room; a `small` panel fits among
    readouts.

    >>> panel = Panel([dict(type="scatter", x=[0, 1], y=[2, 3])], x="hour", y="minutes")
    """

    traces: Sequence[TraceLike | BaseFigure | bool | None] | TraceLike | BaseFigure
    _: KW_ONLY
    x: Words | Axis = ""
    y: Words | Axis = ""
    z: Words | Axis = ""
    name: str | None = None
    title: Words = ""
    description: Words = None
    gesture: Gesture | Sequence[Gesture | bool | None] | None = None
    visible: Value = True
    aspect: float | None = None
    weight: float = 1
    small: bool = False
    layout: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        given = flattened(self.traces)
        figures = [each for each in given if isinstance(each, BaseFigure)]
        self.layout = merged(*map(_inherited, figures), self.layout)
        self.traces = flattened([g.data if isinstance(g, BaseFigure) else g for g in given])
        self._read()  # A mistake is reported at the line that made it.

    def _read(self) -> list[Trace]:
        traces = [read_trace(each, i) for i, each in enumerate(flattened(self.traces))]
        if len({trace["type"] in TYPES_3D for trace in traces}) > 1:
            raise ValueError("A panel cannot mix 2D and 3D traces. Give each kind its own panel.")
        return traces

    def spec(self) -> dict[str, Any]:
        traces, at_start = self._read(), start_values()
        is_3d = any(trace["type"] in TYPES_3D for trace in traces)
        layout = merged(self.layout)
        home = layout.setdefault("scene", {}) if is_3d else layout
        start = resolve(traces, at_start)
        axes = {
            a: read_axis(getattr(self, a), a, start, home.get(f"{a}axis", {}))
            for a in ("xyz" if is_3d else "xy")
        }
        home.update({f"{letter}axis": axis for letter, axis in axes.items()})
        titles = [axis["title"]["text"] for axis in axes.values()]
        fixed = all(is_fixed(resolve(axis, at_start)) for axis in axes.values())
        owners = list(range(len(traces)))
        for i, trace in enumerate(list(traces)):
            edge = edge_marks(trace, axes) if trace.pop("mark_outside", False) and fixed else None
            if edge and not is_absent(edge["visible"]):
                owners.append(i)
                traces.append(edge)

        origin = [bring_near_zero(axes[a], a, traces) if is_3d else 0 for a in axes]
        if is_3d:
            _name_columns_on_hover(traces, resolve([a["title"] for a in axes.values()], at_start))
            home.update(aspectmode="manual", aspectratio=merged(BOX, home.get("aspectratio", {})))
        else:
            layout.setdefault("barmode", "overlay")
            if self.aspect and fixed:
                _fix_aspect(axes, self.aspect, at_start)

        start, moves = resolve(traces, at_start), [bool(formulas_in(trace)) for trace in traces]
        stacked = layout.get("barmode", "overlay") != "overlay"
        paintable = [
            fixed and can_paint(trace, move) and not (stacked and trace["type"] == "bar")
            for trace, move in zip(start, moves, strict=True)
        ]
        for trace, known in zip(start, paintable, strict=True):
            if not known:
                go.Figure(trace)  # plotly names a misspelt property, and suggests the right one.
        styled = [not fixed or is_styled(axis) for axis in axes.values()]
        return {
            "kind": "panel",
            "traces": escaped(traces),
            "owners": owners,
            "painted": on_canvas(start, paintable, moves),
            "sketched": [fixed and can_sketch(trace) for trace in start],
            "layout": escaped(layout),
            "is3d": is_3d,
            "fixed": fixed,
            "outline": outline(start, resolve(axes, at_start)) if is_3d and fixed else [],
            "colorbar": is_3d and any(map(_has_colorbar, start)),
            "styled": styled,
            "complete": all(paintable) and not any(styled) and {*layout, *home} <= _SKETCHED,
            "title": as_text(self.title),
            "description": as_text(
                self.description or ("A plot of ", titles[-1], " by ", titles[0])
            ),
            "visible": condition(self.visible, "visible="),
            "gestures": [_gesture(each, origin) for each in flattened(self.gesture)],
            **{key: getattr(self, key) for key in ("name", "weight", "small")},
        }


def _inherited(figure: BaseFigure) -> dict[str, Any]:
    """Return what the traces of a whole figure need from its layout."""
    layout = figure.layout.to_plotly_json()
    for holder in (layout, layout.get("scene", {})):
        for part in (holder, holder.get("xaxis", {}), holder.get("yaxis", {})):
            for placing in ("template", "margin", "legend", "domain", "anchor", "width", "height"):
                part.pop(placing, None)
    layout.pop("title", None)
    return layout


def _gesture(gesture: object, origin: list[float]) -> dict[str, Any]:
    if not isinstance(gesture, Gesture):
        raise TypeError(f"A panel's gesture is a Handle, Drag or Brush, not {gesture!r}.")
    return gesture.spec(origin)


def _fix_aspect(axes: dict[str, Axis], aspect: float, at_start: Evaluation) -> None:
    width, height = (np.ptp(resolve(axis["range"], at_start)) for axis in axes.values())
    axes["x"].update(constrain="domain")
    axes["y"].update(constrain="domain", scaleanchor="x", scaleratio=width / height / aspect)


def _has_colorbar(trace: Trace) -> bool:
    marker = trace.get("marker", {})
    usual = trace["type"] != "scatter3d" and (trace["type"] != "mesh3d" or "intensity" in trace)
    return bool(trace.get("showscale", usual) or marker.get("showscale") or "coloraxis" in marker)


def _name_columns_on_hover(traces: list[Trace], titles: list[dict[str, str]]) -> None:
    """Label a 3D point's coordinates with the axes' titles, where plotly would say x, y and z."""
    names = [plain(title["text"]).replace("%", "&#37;") for title in titles]
    rows = [f"{name or letter}: %{{{letter}}}" for name, letter in zip(names, "xyz", strict=True)]
    for trace in traces:
        if trace["type"] == "scatter3d" and "hoverinfo" not in trace and not formulas_in(trace):
            trace.setdefault("hovertemplate", "<br>".join(rows) + "<extra></extra>")

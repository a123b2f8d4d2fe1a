"""Lay a demo's panels out as one ordinary plotly figure."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from lindemo.live.markup import plain


def _domains(weights: list[float], gap: float) -> list[list[float]]:
    edges = np.cumsum([0, *weights]) / sum(weights) * (1 + gap)
    return np.clip(np.column_stack([edges[:-1], edges[1:] - gap]), 0, 1).tolist()


def compose(title: str, columns: list[list[dict[str, Any]]]) -> go.Figure:
    """Return one figure from columns of resolved panel descriptions."""
    columns = [[p for p in parts if p["kind"] == "panel" and p["visible"]] for parts in columns]
    columns = [panels for panels in columns if panels]
    traces: list[dict[str, Any]] = []
    layout: dict[str, Any] = {"title": {"text": plain(title)}, "annotations": [], "shapes": []}
    counts, named = {True: 0, False: 0}, {None}
    widths = [panels[0]["weight"] for panels in columns]
    for panels, across in zip(columns, _domains(widths or [1], 0.1), strict=False):
        for panel, up in zip(panels, _domains([1] * len(panels), 0.2)[::-1], strict=True):
            counts[panel["is3d"]] += 1
            suffix = "" if counts[panel["is3d"]] == 1 else str(counts[panel["is3d"]])
            place = _add_axes(layout, panel, suffix, across, up)
            for trace, owner in zip(panel["traces"], panel["owners"], strict=True):
                listed = trace.get("showlegend", True) and trace.get("name") not in named
                named.add(trace.get("name") if listed else None)
                visible = all(each.get("visible", True) for each in (trace, panel["traces"][owner]))
                traces.append({**trace, **place, "showlegend": listed, "visible": visible})
            if panel["title"]:
                above = dict(x=sum(across) / 2, y=up[1], xref="paper", yref="paper")
                style = dict(xanchor="center", yanchor="bottom", showarrow=False)
                layout["annotations"].append({"text": plain(panel["title"]), **above, **style})
    return go.Figure(traces, {"template": "plotly_white", **layout})


def _add_axes(
    layout: dict[str, Any], panel: dict[str, Any], suffix: str, across: Any, up: Any
) -> dict[str, str]:
    """Move a panel's layout into the figure's, and return what ties a trace to it."""
    own = dict(panel["layout"])
    x, y = f"x{suffix}", f"y{suffix}"
    for key in ("annotations", "shapes"):
        layout[key] += [{**item, "xref": x, "yref": y} for item in own.pop(key, ())]
    if panel["is3d"]:
        layout[f"scene{suffix}"] = {**own.pop("scene"), "domain": {"x": across, "y": up}}
    else:
        layout[f"xaxis{suffix}"] = {**own.pop("xaxis"), "domain": across, "anchor": y}
        layout[f"yaxis{suffix}"] = {**own.pop("yaxis"), "domain": up, "anchor": x}
        if "scaleanchor" in layout[f"yaxis{suffix}"]:
            layout[f"yaxis{suffix}"]["scaleanchor"] = x
    layout.update(own)
    return {"scene": f"scene{suffix}"} if panel["is3d"] else {"xaxis": x, "yaxis": y}

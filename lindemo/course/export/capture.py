"""The part of an export that runs inside the notebook's kernel."""

import json
from typing import Any

import ipywidgets
import plotly.io
from IPython.display import JSON
from plotly.basedatatypes import BaseFigure

from lindemo.live import Demo


def show_figures_as_data() -> None:
    """Make every plotly renderer send the figure alone, with no script and no plotly.js."""
    renderers = plotly.io.renderers
    for name in list(renderers):
        renderers[name] = renderers["plotly_mimetype"]
    renderers.default = "plotly_mimetype"


def describe(model_id: str) -> JSON:
    """Return what a page shows of a widget: its demos, figures and layout, and no other state."""
    widget = ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
    return JSON(_describe(widget))


def _describe(widget: Any) -> dict[str, Any]:
    closed = getattr(widget, "comm", None) is None
    if closed or getattr(widget.layout, "display", None) == "none":
        return {"kind": "column", "children": []}
    if isinstance(widget, Demo):
        return {"kind": "demo", "data": widget.snapshot()}
    if isinstance(widget, BaseFigure):
        return {"kind": "figure", "data": json.loads(widget.to_json())}
    if not isinstance(widget, ipywidgets.Box):
        return {"kind": "other", "name": type(widget).__name__}
    children = [_describe(child) for child in widget.children]
    if isinstance(widget, ipywidgets.Tab | ipywidgets.Accordion):
        titles = [widget.get_title(i) or str(i + 1) for i in range(len(children))]
        return dict(kind="tabs", children=children, titles=titles, open=widget.selected_index or 0)
    if hasattr(widget, "selected_index"):  # A Stack shows one child at most.
        children = [child for i, child in enumerate(children) if i == widget.selected_index]
    return {
        "kind": "row" if isinstance(widget, ipywidgets.HBox) else "column",
        "children": children,
    }

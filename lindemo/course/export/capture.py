"""The part of an export that runs inside the notebook's kernel."""

import json
import linecache
from typing import Any

import ipywidgets
import plotly.io
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import JSON
from plotly.basedatatypes import BaseFigure

from lindemo.course.export.cells import STAND_IN
from lindemo.live import Demo, output


def prepare() -> None:
    """Make the kernel show things in the forms that a page can hold."""
    output.insist("widget")
    renderers = plotly.io.renderers
    for name in list(renderers):  # The figure alone, with no script and no plotly.js.
        renderers[name] = renderers["plotly_mimetype"]
    renderers.default = "plotly_mimetype"
    InteractiveShell.instance().display_page = True  # What `name?` shows is an output too.


def conceal_source(hidden: bool) -> None:
    """Say whether the next cell's code is kept from warnings, tracebacks, `inspect` and `In`."""
    shell: Any = InteractiveShell.instance()
    vars(shell.compile).pop("cache", None)
    vars(shell.history_manager).pop("store_inputs", None)
    cache, store = shell.compile.cache, shell.history_manager.store_inputs

    def cache_stand_in(code: str, *args: Any, **kwargs: Any) -> str:
        name = cache(code, *args, **kwargs)
        linecache.cache[name] = (len(code), None, [f"{STAND_IN}\n"] * (code.count("\n") + 1), name)
        return name

    if hidden:
        shell.compile.cache = cache_stand_in
        shell.history_manager.store_inputs = lambda number, *_: store(number, STAND_IN)


def describe(model_id: str) -> JSON:
    """Return what a page shows of a widget: what is on view in it, and no other state."""
    widget = ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
    return JSON(_describe(widget))


def _describe(widget: Any) -> dict[str, Any]:
    if getattr(widget, "comm", None) is None or _is_invisible(widget.layout):
        return {"kind": "column", "children": []}
    if isinstance(widget, Demo):
        return {"kind": "demo", "data": widget.snapshot()}
    if isinstance(widget, BaseFigure):
        return {"kind": "figure", "data": json.loads(widget.to_json())}
    if isinstance(widget, ipywidgets.Output):
        return {"kind": "outputs", "outputs": list(widget.outputs)}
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


def _is_invisible(layout: Any) -> bool:
    return getattr(layout, "display", "") == "none" or getattr(layout, "visibility", "") == "hidden"

"""The part of an export that runs inside the notebook's kernel."""

import linecache
from typing import Any

import ipywidgets
import plotly.io
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import JSON

from lindemo.course.export.cells import STAND_IN
from lindemo.live import boxes, output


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
    return JSON(boxes.describe(widget))

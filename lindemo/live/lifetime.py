"""Let go of demos whose cells have been run again.

ipywidgets keeps every widget until it is closed, and IPython keeps every cell's result in `Out`.
Left alone, each run of a cell would add a demo to the kernel and the page for good. So once every
cell that made or showed a demo has run again, it is freed unless something else refers to it.
"""

import gc
import sys
import weakref
from functools import cache
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython


def all_widgets() -> dict[str, Any]:
    """Return ipywidgets' own record of the open widgets, by model id."""
    module = sys.modules[ipywidgets.Widget.__module__]
    return module._instances if hasattr(module, "_instances") else ipywidgets.Widget.widgets


class _Keeper:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.fresh: weakref.WeakSet[Any] = weakref.WeakSet()
        self.cells: weakref.WeakKeyDictionary[Any, set[str | None]] = weakref.WeakKeyDictionary()
        shell.events.register("pre_run_cell", self.before_cell)
        shell.events.register("post_run_cell", self.after_cell)

    def before_cell(self, info: Any) -> None:
        self.note(None)  # Made between cells, by a callback: no cell's output is known to hold it.

    def note(self, cell: str | None) -> None:
        for demo in self.fresh:
            self.cells.setdefault(demo, set()).add(cell)
        self.fresh.clear()

    def after_cell(self, result: Any) -> None:
        cell = getattr(getattr(result, "info", None), "cell_id", None)
        replaced = cell is not None and self.forget(cell)
        self.note(cell)
        if replaced:
            self.free([weakref.ref(demo) for demo, cells in self.cells.items() if not cells])

    def forget(self, cell: str) -> bool:
        holders = [cells for cells in self.cells.values() if cell in cells]
        for cells in holders:
            cells.remove(cell)
        return bool(holders)

    def free(self, unseen: list[weakref.ref[Any]]) -> None:
        ids = {id(ref()) for ref in unseen}
        results, registry = self.shell.user_ns.get("_oh", {}), all_widgets()
        for count in [count for count in results if id(results[count]) in ids]:
            del results[count]
            self.shell.user_ns.pop(f"_{count}", None)
            self.shell.user_ns_hidden.pop(f"_{count}", None)
        held = {
            key: weakref.ref(registry.pop(key))
            for key in list(registry)
            if id(registry[key]) in ids
        }
        gc.collect()  # A widget closes itself when it is collected.
        registry.update({key: ref() for key, ref in held.items() if ref() is not None})


@cache
def _keeper(shell: Any) -> _Keeper:
    return _Keeper(shell)


def adopt(widget: Any) -> None:
    """Start tracking a new widget, and stop its comm from keeping it alive."""
    handler = weakref.WeakMethod(widget._handle_msg)
    widget.comm.on_msg(lambda message: (handle := handler()) and handle(message))
    shown(widget)


def shown(widget: Any) -> None:
    """Note that the running cell makes or shows the widget."""
    if shell := get_ipython():
        _keeper(shell).fresh.add(widget)

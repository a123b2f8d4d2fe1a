"""Boxes of widgets as plain HTML, for static output and for exported notebooks alike."""

import html
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ipywidgets
from plotly.basedatatypes import BaseFigure

from lindemo.live.synced import Synced

STYLE = Path(__file__).with_name("boxes.css")

#: What `describe` returns. It is JSON, since an export renders it outside the kernel.
Shown = dict[str, Any]

#: Lengths, names and functions such as `repeat`, but nothing that would end a declaration.
_GRID_VALUE = re.compile(r"""[\w\s.,%/*+()\[\]"'-]+""")


def describe(widget: Any) -> Shown:
    """Return what is on view in a widget, and none of its other state."""
    if _is_closed(widget) or _is_invisible(widget.layout):
        return {"kind": "nothing"}
    if isinstance(widget, Synced):
        return {"kind": "demo", "data": widget.snapshot()}
    if isinstance(widget, BaseFigure):
        return {"kind": "figure", "data": json.loads(widget.to_json())}
    if isinstance(widget, ipywidgets.Output):
        return {"kind": "outputs", "outputs": list(widget.outputs)}
    if isinstance(widget, ipywidgets.Label):
        return {"kind": "label", "text": f"{widget.description} {widget.value}".strip()}
    if isinstance(widget, ipywidgets.HTML | ipywidgets.HTMLMath):
        source = f"{html.escape(widget.description)} {widget.value}".strip()
        return {"kind": "html", "source": source, "maths": isinstance(widget, ipywidgets.HTMLMath)}
    if isinstance(widget, ipywidgets.Box):
        return _describe_box(widget)
    note = f"A widget that needs a running kernel ({type(widget).__name__}) is left out."
    return {"kind": "note", "text": note}


def _is_closed(widget: Any) -> bool:
    # Under static output, a demo has no comm until one is needed.
    return getattr(widget, "comm", None) is None and getattr(widget, "_opened", True)


def _is_invisible(layout: Any) -> bool:
    return getattr(layout, "display", "") == "none" or getattr(layout, "visibility", "") == "hidden"


def _describe_box(box: Any) -> Shown:
    members = box.children
    if isinstance(box, ipywidgets.Tab | ipywidgets.Accordion):
        is_tab = isinstance(box, ipywidgets.Tab)
        shown = {
            "kind": "tabs" if is_tab else "folds",
            "titles": [box.get_title(i) or str(i + 1) for i in range(len(members))],
            "open": (box.selected_index or 0) if is_tab else box.selected_index,
        }
    elif hasattr(box, "selected_index"):  # A Stack shows one child at most.
        members = [child for i, child in enumerate(members) if i == box.selected_index]
        shown = {"kind": "column"}
    elif isinstance(box, ipywidgets.GridBox) or box.layout.display == "grid":
        shown = {
            "kind": "grid",
            "style": _grid_style(box, "template_columns", "template_areas"),
            "places": [_grid_style(child, "area", "row", "column") for child in members],
        }
    else:
        flow = box.layout.flex_flow or ""
        down = "column" in flow or (isinstance(box, ipywidgets.VBox) and "row" not in flow)
        shown = {"kind": "column" if down else "row"}
    return {**shown, "children": [describe(child) for child in members]}


def _grid_style(widget: Any, *names: str) -> str:
    layout = getattr(widget, "layout", None)
    values = {name.replace("_", "-"): getattr(layout, f"grid_{name}", None) for name in names}
    return ";".join(f"grid-{n}:{v}" for n, v in values.items() if v and _GRID_VALUE.fullmatch(v))


def to_html(shown: Shown, content: Callable[[Shown], str], names: Iterator[str]) -> str:
    """Lay out what `describe` gave, in HTML that needs `STYLE` and no script.

    `content` renders a "demo", "figure", "outputs", "html" or "note". `names` gives each set of
    tabs or folds a name that no other on the page has.
    """
    kind = shown["kind"]
    if kind == "nothing":
        return ""
    if kind == "label":
        return f'<p class="nb-label mathjax_ignore tex2jax_ignore">{html.escape(shown["text"])}</p>'
    if "children" not in shown:
        return content(shown)
    children = [to_html(child, content, names) for child in shown["children"]]
    if kind == "grid":
        cells = "".join(
            f'<div style="{html.escape(place)}">{child}</div>'
            for place, child in zip(shown["places"], children, strict=True)
            if child
        )
        children = [f'<div style="{html.escape(shown["style"])}">{cells}</div>']
    elif kind in ("tabs", "folds"):
        section, name = _tab if kind == "tabs" else _fold, next(names)
        children = [
            section(name, _title(title), child, i == shown["open"])
            for i, (title, child) in enumerate(zip(shown["titles"], children, strict=True))
        ]
    return f'<div class="nb-{kind}">{"".join(children)}</div>'


def _title(text: str) -> str:
    return f'<span class="mathjax_ignore tex2jax_ignore">{html.escape(text)}</span>'


def _tab(name: str, title: str, body: str, is_open: bool) -> str:
    radio = f'<input type="radio" name="{name}"{" checked" * is_open}>'
    return f"<label>{radio}{title}</label><div>{body}</div>"


def _fold(name: str, title: str, body: str, is_open: bool) -> str:
    return f'<details name="{name}"{" open" * is_open}><summary>{title}</summary>{body}</details>'

"""What static output shows for a demo, and for a box of widgets that holds one."""

import html
import itertools
import json
import re
import uuid
import weakref
from functools import cache
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from lindemo.live import boxes, lifetime, output, page
from lindemo.live.carrier import carrier
from lindemo.live.synced import Synced

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_UNKNOWN = "An Output is left out. To publish it, fill it in an earlier cell than shows it."

#: Outputs that have caught a demo. The kernel learns what they hold only once the cell has ended.
_catchers: weakref.WeakSet[Any] = weakref.WeakSet()


def demo_html(demo: Synced) -> str:
    """Return a demo as one output."""
    widgets = list(lifetime.all_widgets().values())
    catchers = [each for each in widgets if isinstance(each, ipywidgets.Output) and each.msg_id]
    _catchers.update(catchers)
    # What an Output catches may never reach the page, and must not take plotly.js with it.
    return output.static_html(page.place(demo.snapshot(), "demo"), plotly=not catchers)


def watch_boxes() -> None:
    """Have IPython show a box that holds a demo as HTML, whenever output is static."""
    if shell := get_ipython():
        for kind in (ipywidgets.Box, ipywidgets.Output):
            _watch(shell.display_formatter, kind)


@cache
def _watch(formatters: Any, kind: type) -> None:
    def as_bundle(box: Any) -> Any:
        usual = earlier or (lambda box: box._repr_mimebundle_(include=None, exclude=None))
        return _bundle(box) or usual(box)

    def as_display(box: Any) -> None:
        if bundle := _bundle(box):
            display(bundle, raw=True)
        else:
            (earlier or type(box)._ipython_display_)(box)

    if hasattr(kind, "_repr_mimebundle_"):
        earlier = formatters.mimebundle_formatter.for_type(kind, as_bundle)
    else:  # ipywidgets 7
        earlier = formatters.ipython_display_formatter.for_type(kind, as_display)


def _bundle(box: Any) -> dict[str, str] | None:
    """Return a box as static output, or None if it is to stay a widget."""
    if not _holds_demo(box):
        return None
    if not output.is_static():
        carrier()  # It lacks plotly.js if all the demos so far were made under static output.
        return None
    names = (f"box-{uuid.uuid4().hex}" for _ in itertools.count())
    body = boxes.to_html(boxes.describe(box), _content, names)
    body = f"<style>{boxes.STYLE.read_text('utf-8')}</style>{body}"
    return {"text/html": output.static_html(body), "text/plain": f"{type(box).__name__} of demos"}


def _holds_demo(widget: Any) -> bool:
    if isinstance(widget, ipywidgets.Output):
        shown = (each.get("data", {}).get("text/html", "") for each in widget.outputs)
        return widget in _catchers or any('data-lindemo="demo"' in text for text in shown)
    if isinstance(widget, ipywidgets.Box):
        return any(map(_holds_demo, widget.children))
    return isinstance(widget, Synced)


def _content(shown: boxes.Shown) -> str:
    kind = shown["kind"]
    if kind in ("demo", "figure"):
        return page.place(shown["data"], kind)
    if kind == "html":
        return _own_html(shown["source"], shown["maths"])
    if kind == "outputs":
        body = "".join(map(_caught, shown["outputs"])) or _note(_UNKNOWN)
        return f'<div class="nb-column">{body}</div>'
    return _note(shown["text"])


def _own_html(source: str, maths: bool) -> str:
    """Set the author's HTML as its widget does, so that a stray tag cannot break the box."""
    text = json.dumps(source).replace("<", "\\u003c")
    ignored = "" if maths else " mathjax_ignore tex2jax_ignore"
    script = f"document.currentScript.previousElementSibling.innerHTML = {text}"
    return f'<div class="nb-html{ignored}"></div><script>{script}</script>'


def _caught(caught: dict[str, Any]) -> str:
    """Return one of an Output's outputs: its HTML, its picture or its text."""
    data = caught.get("data", {"text/plain": caught.get("text", "")})
    if "text/html" in data:
        runs = "<script" in data["text/html"]  # As a demo does.
        return f"<div>{data['text/html']}</div>" if runs else _own_html(data["text/html"], True)
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            source, words = f"data:{kind};base64,{data[kind]}", data.get("text/plain", "")
            return f'<div><img src="{html.escape(source)}" alt="{html.escape(words)}"></div>'
    if set(data) == {"text/plain"} and data["text/plain"]:
        return f"<pre>{html.escape(_COLOUR_CODE.sub('', data['text/plain']))}</pre>"
    return _note("An output that is not HTML, a picture or text is left out.")


def _note(text: str) -> str:
    return f'<p class="nb-label"><em>{html.escape(text)}</em></p>'

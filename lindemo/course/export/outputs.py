"""A code cell's outputs as HTML: for each, the richest form that works offline."""

import base64
import html
import itertools
import json
import re
from collections.abc import Callable
from typing import Any

from nbconvert.filters.ansi import ansi2html
from nbformat import NotebookNode

from lindemo.course.export.execute import CAPTURED
from lindemo.course.export.prose import Prose
from lindemo.live.page import embed

FIGURE = "application/vnd.plotly.v1+json"

_ACTIVE = re.compile(r"<(script|iframe|video|audio|object|embed|svg)\b", re.IGNORECASE)
# The author's own paths are kept off the page: those in warnings, and whole tracebacks.
_WARNING_FOLDER = re.compile(r"^.*[/\\](?=[\w.-]+\.py:\d+: \w*Warning: )", re.MULTILINE)
_MAPS = re.compile(r"choropleth|geo$|map(box)?$(?<!heatmap)(?<!treemap)")


class Outputs:
    """Renders one notebook's outputs, and reports what a page cannot show."""

    def __init__(self, prose: Prose, report: Callable[[str], None]) -> None:
        self._prose, self._report = prose, report
        self._tab_groups = itertools.count()

    def __call__(self, output: NotebookNode) -> str:
        """Return one output as HTML."""
        if output.output_type == "stream":
            return _text(_WARNING_FOLDER.sub("", output.text), f"nb-{output.name}")
        if output.output_type == "error":
            return _text(f"{output.ename}: {output.evalue}", "nb-stderr")
        data, plain = output.data, output.data.get("text/plain", "")
        if CAPTURED in data:
            return self._widget(data[CAPTURED])
        if FIGURE in data:
            return self._figure(data[FIGURE])
        if "text/html" in data and not _ACTIVE.search(data["text/html"]):
            return self._prose.html(data["text/html"])
        if "text/markdown" in data:
            return self._prose.markdown(data["text/markdown"], {})
        if "text/latex" in data:  # Markdown writes LaTeX's \[ and \( with two backslashes.
            return self._prose.markdown(
                re.sub(r"(?<!\\)(?=\\[][()])", r"\\", data["text/latex"]), {}
            )
        for kind in ("image/svg+xml", "image/png", "image/jpeg", "image/gif"):
            if kind in data:
                return _image(kind, data[kind], plain, output.metadata.get(kind, {}))
        if "application/json" in data:
            return _text(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
        # An estimator's text stands in well for its diagram, but "<Chart at 0x…>" says nothing.
        if set(data) - {"text/plain"} and (not plain or plain.startswith("<")):
            return self._left_out("An output that needs a script, a frame or a player")
        return _text(plain)

    def _widget(self, widget: dict[str, Any]) -> str:
        kind = widget["kind"]
        if kind == "demo":
            return embed(widget["data"])
        if kind == "figure":
            return self._figure(widget["data"])
        if kind == "other":
            return self._left_out(f"A widget that needs a running kernel ({widget['name']})")
        children = [self._widget(child) for child in widget["children"]]
        if kind == "tabs":
            group = f"tabs-{next(self._tab_groups)}"
            children = [
                f'<label><input type="radio" name="{group}"{" checked" * (i == widget["open"])}>'
                f"{html.escape(title)}</label><div>{child}</div>"
                for i, (title, child) in enumerate(zip(widget["titles"], children, strict=True))
            ]
        return f'<div class="nb-{kind}">{"".join(children)}</div>'

    def _figure(self, figure: dict[str, Any]) -> str:
        if any(_MAPS.search(trace.get("type", "")) for trace in figure["data"]):
            return self._left_out("A map, which needs the network,")
        text = json.dumps(figure)
        if tex := re.search(r'"(\$[^"]+\$)"', text):
            self._report(f"TeX in a plotly figure is shown as it was typed: {tex[1]}")
        # plotly would make a link of a column name or a value such as <a href=…>.
        return embed(json.loads(re.sub(r"<(?=/?[aA][\s>])", "&lt;", text)), "figure")

    def _left_out(self, what: str) -> str:
        self._report(f"{what[0].lower()}{what[1:]} is left out.")
        return f'<p class="nb-note">{html.escape(what)} is left out here.</p>'


def _text(text: str, style: str = "nb-stdout") -> str:
    return f'<pre class="{style}" tabindex="0">{ansi2html(text.rstrip())}</pre>' if text else ""


def _image(kind: str, data: str, description: str, metadata: dict[str, Any]) -> str:
    if kind == "image/svg+xml":
        data = base64.b64encode(data.encode()).decode()
    size: dict[str, Any] = {
        name: metadata[name] for name in ("width", "height") if name in metadata
    }
    attributes = {"src": f"data:{kind};base64,{data}", "alt": description, **size}
    written = " ".join(f'{name}="{html.escape(str(value))}"' for name, value in attributes.items())
    return f'<div class="nb-picture"><img {written}></div>'

"""A code cell's outputs as HTML: for each, the richest form that works offline."""

import base64
import html
import itertools
import json
import re
from typing import Any

from nbconvert.filters.ansi import ansi2html

from lindemo.course.export.cells import Censor
from lindemo.course.export.colours import legible
from lindemo.course.export.execute import CAPTURED
from lindemo.course.export.notes import Notes
from lindemo.course.export.prose import UNSAFE, Prose
from lindemo.live import boxes
from lindemo.live.page import embed

FIGURE = "application/vnd.plotly.v1+json"

_ACTIVE = re.compile(rf"<({'|'.join(UNSAFE)})\b", re.IGNORECASE)
# The author's own folders are kept off the page, in warnings and in tracebacks that are printed.
_FOLDER = re.compile(
    r"""^.*[/\\](?=[^/\\\n]+\.py:\d+: \w+:\s)|(?<=  File ").*[/\\](?=[^"]+", line \d)""",
    re.MULTILINE,
)
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_MAPS = re.compile(r"choropleth|geo$|map(box)?$(?<!heatmap)(?<!treemap)")


class Outputs:
    """Renders one notebook's outputs, and reports what a page cannot show."""

    def __init__(self, prose: Prose, note: Notes, censor: Censor) -> None:
        self._prose, self._note, self._censor = prose, note, censor
        self._names = (f"box-{i}" for i in itertools.count())

    def __call__(self, output: dict[str, Any]) -> str:
        """Return one output as HTML."""
        if output["output_type"] == "stream":
            text = _FOLDER.sub("", output["text"])
            text = self._censor(text) if output["name"] == "stderr" else text
            return _text(text, f"nb-{output['name']}")
        if output["output_type"] == "error":
            return _text(f"{output['ename']}: {self._censor(output['evalue'])}", "nb-stderr")
        data = output["data"]
        if CAPTURED in data:
            return boxes.to_html(data[CAPTURED], self._widget, self._names)
        if FIGURE in data:
            return self._figure(data[FIGURE])
        if "text/html" in data and not _ACTIVE.search(data["text/html"]):
            return self._prose.html(data["text/html"])
        still = self._still(data, output.get("metadata", {}))
        if still and "text/html" not in data:
            return still
        plain = data.get("text/plain", "")
        if set(data) <= {"text/plain"}:
            return _text(plain)
        # An estimator's text stands in well for its diagram, but "<Chart at 0x…>" says nothing.
        if still := still or ("" if plain.startswith("<") else _text(plain)):
            return still + self._block("The interactive form of this output is left out.")
        if "text/html" in data:
            return self._prose.html(data["text/html"])
        return self._block("An output that needs a script is left out.")

    def _still(self, data: dict[str, Any], metadata: dict[str, Any]) -> str:
        if "text/markdown" in data:
            return self._prose.markdown(data["text/markdown"], {})
        if "text/latex" in data:
            return self._prose.html(html.escape(data["text/latex"]))
        for kind in _PICTURES:
            if kind in data:
                return _image(kind, data[kind], data.get("text/plain", ""), metadata.get(kind, {}))
        if "application/json" in data:
            return _text(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
        return ""

    def _widget(self, widget: boxes.Shown) -> str:
        kind = widget["kind"]
        if kind == "demo":
            return embed(widget["data"])
        if kind == "figure":
            return self._figure(widget["data"])
        if kind == "html":
            return self._prose.html(widget["source"], typeset=widget["maths"])
        if kind == "outputs":
            return f'<div class="nb-column">{"".join(map(self, widget["outputs"]))}</div>'
        return self._block(widget["text"])

    def _figure(self, figure: dict[str, Any]) -> str:
        if any(_MAPS.search(trace.get("type", "")) for trace in figure["data"]):
            return self._block("A map, which needs the network, is left out.")
        text = json.dumps(legible(figure))
        # plotly would make a link of a column name or a value such as <a href=…>.
        shown = embed(json.loads(re.sub(r"<(?=/?[aA][\s>])", "&lt;", text)), "figure")
        if re.search(r'"\$[^"]+\$"', text):
            shown += self._block("The TeX in this figure is shown as it was typed.")
        if re.search(r'"source": "(?!data:)', json.dumps(figure.get("layout", {}).get("images"))):
            shown += self._block("An image in this figure needs the network, and is left out.")
        return shown

    def _block(self, note: str) -> str:
        return f"<p>{self._note(note)}</p>"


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

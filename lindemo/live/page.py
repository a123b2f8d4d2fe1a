"""Demos as HTML that stays live with no kernel and no network."""

import html
import itertools
import json
import math
from functools import cache
from typing import Any

from lindemo.live.blueprint import Blueprint, answer
from lindemo.live.bundle import (
    FRONT_END,
    digest,
    front_end,
    link,
    packed,
    packed_plotly,
    plotly_script,
)
from lindemo.live.calls import Call
from lindemo.live.evaluation import Evaluation

#: A kernel call is computed ahead if it has at most so many results, of so many numbers in all.
MAX_AHEAD = 100
MAX_AHEAD_NUMBERS = 500_000

# Whatever a page holds, the browser lets it make no request, but for a site's own scripts.
POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; media-src data:; "
    "font-src data:; worker-src blob:; script-src 'unsafe-inline' 'unsafe-eval' blob:"
)
_OWN_SCRIPTS = " 'self' file:"


def _stops(call: Call, evaluate: Evaluation) -> dict[str, list[Any]] | None:
    """List the values to compute ahead for each of a call's controls, unless there are too many."""
    stops = {}
    for control in call.controls:
        values, now = control.stops(MAX_AHEAD), evaluate.value_of(control)
        if values is None:
            return None
        stops[control.name] = values if now in values else [*values, now]
    count = math.prod(map(len, stops.values()))
    size = sum(math.prod(shape) for shape in call.shapes.values())
    return stops if count <= MAX_AHEAD + 1 and count * size <= MAX_AHEAD_NUMBERS else None


def snapshot(plan: Blueprint, spec: dict[str, Any], evaluate: Evaluation) -> dict[str, Any]:
    """Return a demo's JSON with its kernel calls computed ahead, or their controls disabled."""
    ahead = [_stops(call, evaluate) for call in plan.calls]
    disabled = {
        control.name: f"needs a running kernel, because {call.reason}"
        for call, stops in zip(plan.calls, ahead, strict=True)
        for control in call.controls
        if stops is None
    }
    answers = []
    offered: dict[str, list[Any]] = {}
    for call, stops in zip(plan.calls, ahead, strict=True):
        free = {name: values for name, values in (stops or {}).items() if name not in disabled}
        offered |= {n: [plan.controls[n].encode(v) for v in values] for n, values in free.items()}
        settings = (dict(zip(free, row, strict=True)) for row in itertools.product(*free.values()))
        answers.append([answer(call, Evaluation({**evaluate.values, **s})) for s in settings])
    values = {name: c.encode(evaluate.value_of(c)) for name, c in plan.controls.items()}
    return dict(spec=spec, values=values, answers=answers, disabled=disabled, offered=offered)


def place(data: Any, kind: str) -> str:
    """Return the element that `js/embedded.js` turns into a demo or a figure."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    plot = " data-plot" if kind == "figure" or '"kind":"panel"' in text else ""
    script = f'<script type="application/json" data-for="{front_end().version}"{plot}>'
    return f'<div data-lindemo="{kind}">{script}{text}</script></div>'


def has_plot(body: str) -> bool:
    """Whether any demo or figure embedded in this HTML needs plotly.js."""
    return f'data-for="{front_end().version}" data-plot' in body


def embed(data: Any, kind: str = "demo") -> str:
    """Return HTML for a `document`, which comes alive as soon as the browser has read it."""
    return f"{place(data, kind)}<script>lindemo.showEmbedded()</script>"


def plotly_tag() -> str:
    """Return the element that holds plotly.js for all the demos on a page."""
    return f'<script type="text/plain" data-lindemo-plotly>{packed_plotly()}</script>'


@cache
def _starter(version: str, source: str) -> str:
    return f'<script>{link("fragment")}.start("{version}", "{packed(source)}")</script>'


def fragment(body: str) -> str:
    """Add the front end to HTML with a demo's `place` in it, for a page that another tool makes."""
    return body + _starter(*front_end())


def _page_script() -> str:
    return f"window.lindemo = {front_end().source};\n//# sourceURL=lindemo.js\n"


@cache
def shared_files() -> dict[str, str]:
    """Return a site's two scripts, by names that change with them, so they can be cached."""
    scripts = {"lindemo": _page_script(), "plotly": plotly_script()}
    return {f"{name}-{digest(text)}.js": text for name, text in scripts.items()}


def _scripts(body: str, shared: str | None) -> tuple[str, str]:
    """Return the elements for the front end and for plotly.js, each only if the page needs it."""
    first = last = ""
    if shared is None:
        if "data-lindemo=" in body:
            first = "<script>{}</script>".format(_page_script().replace("</script", "<\\/script"))
        return first, plotly_tag() if has_plot(body) else ""
    ours, plotly = (html.escape(shared + name) for name in shared_files())
    if "data-lindemo=" in body:
        first = f'<script src="{ours}"></script>'
    if has_plot(body):
        last = f'<script type="text/plain" data-lindemo-plotly="{plotly}"></script>'
    return first, last


def document(
    title: str, body: str, style: str = "", *, tail: str = "", shared: str | None = None
) -> str:
    """Return a whole page around HTML that holds embedded demos.

    The front end comes first and plotly.js last, so a demo works while the rest is arriving.
    `tail` is HTML for which no demo should wait, such as a font. `shared` is the relative address,
    empty or ending in "/", of a folder of the `shared_files`; without it the page holds them.
    """
    first, last = _scripts(body, shared)
    policy = POLICY if shared is None else POLICY + _OWN_SCRIPTS
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{html.escape(title)}</title>
<style>{(FRONT_END / "page.css").read_text("utf-8")}{style}</style>
{first}
</head>
<body>
<main>
{body}
</main>
<noscript>The demos on this page need JavaScript.</noscript>
{tail}{last}
</body>
</html>
"""

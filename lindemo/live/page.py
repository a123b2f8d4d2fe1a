"""Demos as HTML that stays live with no kernel and no network."""

import html
import itertools
import json
import math
from typing import Any

from lindemo.live.blueprint import Blueprint, answer
from lindemo.live.bundle import FRONT_END, LOADER, bundle
from lindemo.live.calls import Call
from lindemo.live.evaluation import Evaluation

#: A kernel call is computed ahead if it has at most so many results, of so many numbers in all.
MAX_AHEAD = 100
MAX_AHEAD_NUMBERS = 500_000

# Whatever a page holds, the browser lets it make no request.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; "
    "style-src 'unsafe-inline'; img-src data: blob:; font-src data:; worker-src blob:"
)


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


def embed(data: Any, kind: str = "demo") -> str:
    """Return HTML that `js/page.js` turns into a demo."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    return f'<div data-lindemo="{kind}"><script type="application/json">{text}</script></div>'


def runtime() -> str:
    """Return the script, with plotly.js, that a page needs once for all its demos."""
    start = f'(await unpack("{bundle().data}")).showEmbedded();'
    return f'<script type="module">\n{LOADER}\n{start}\n</script>'


def document(title: str, body: str, style: str = "") -> str:
    """Return a whole page around HTML that holds embedded demos."""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{html.escape(title)}</title>
<style>{(FRONT_END / "page.css").read_text("utf-8")}{style}</style>
</head>
<body>
<main>
{body}
</main>
<noscript>The demos on this page need JavaScript.</noscript>
{runtime()}
</body>
</html>
"""

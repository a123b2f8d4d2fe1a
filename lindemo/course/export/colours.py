"""Colours that an author chose were chosen for Jupyter's white page, so they keep white paper."""

import re
from collections.abc import Iterator
from typing import Any

from tinycss2.color3 import RGBA, parse_color

_COLOURED = re.compile(
    r"""(?: style="[^"]*?|<style[^<]*?)(?:color|background)\s*:|<[^>]+ (?:bg)?color=""", re.I
)
#: Ink with less luminance has a contrast of under 2.5 on the dark page.
_FAINT = 0.09


def paper_class(html: str) -> str:
    """Return the class that puts a block on white paper, if it has colours of its own."""
    return " nb-paper" if _COLOURED.search(html) else ""


def legible(figure: dict[str, Any]) -> dict[str, Any]:
    """Give a plotly figure its template's paper, if the page's own colours could hide part of it.

    >>> legible({"data": [{"line": {"color": "black"}}]})["layout"]
    {'paper_bgcolor': 'white'}
    >>> legible({"data": [{"line": {"color": "orange"}}]}).get("layout")
    """
    layout = dict(figure.get("layout", {}))
    paper = layout.pop("template", {}).get("layout", {}).get("paper_bgcolor", "white")
    # A surface or a heat map shows its whole scale side by side, so its dark end still reads.
    dots = any(trace.get("type", "scatter").startswith("scatter") for trace in figure["data"])
    if not dots:
        layout.pop("coloraxis", None)
    traces = [{**trace, "colorscale": None} for trace in figure["data"]]
    chosen = {(key, text) for key, text in _strings([layout, traces]) if "color" in key}
    if _solid(layout.get("paper_bgcolor", "")) or not (
        _is_dark(paper) or any(_needs_paper(*pair) for pair in chosen)
    ):
        return figure
    return {**figure, "layout": {**figure.get("layout", {}), "paper_bgcolor": paper}}


def _strings(tree: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(tree, str):
        yield key, tree
    elif isinstance(tree, dict):
        for name, branch in tree.items():
            yield from _strings(branch, "bgcolor" if key == "fill" else name)  # A table's cells.
    elif isinstance(tree, list):
        for branch in tree:
            yield from _strings(branch, key)


def _needs_paper(key: str, colour: str) -> bool:
    behind_text = key.endswith(("bgcolor", "backgroundcolor"))
    return bool(_solid(colour)) if behind_text else _is_dark(colour)


def _solid(colour: str) -> RGBA | None:
    parsed = parse_color(colour)
    return parsed if isinstance(parsed, RGBA) and parsed.alpha > 0 else None


def _is_dark(colour: str) -> bool:
    if not (rgb := _solid(colour)):
        return False
    return 0.2126 * rgb.red**2.2 + 0.7152 * rgb.green**2.2 + 0.0722 * rgb.blue**2.2 < _FAINT

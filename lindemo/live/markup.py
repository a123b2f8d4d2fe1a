"""Users' text, made safe for plotly."""

import html
from typing import Any

import numpy as np

from lindemo.live.text import Pick, Text
from lindemo.live.tree import map_children

_WORDS = ("name", "text", "ticktext", "hovertext", "title")


def plain(text: str, *, webgl: bool = False) -> str:
    """Escape what plotly would read as HTML or hand to MathJax.

    Text that WebGL draws never goes to MathJax, and would show the escape for `$` as it stands.

    >>> plain("<b>$ per $</b>")
    '&lt;b&gt;&#36; per &#36;&lt;/b&gt;'
    """
    text = html.escape(text, quote=False)
    return text if webgl else text.replace("$", "&#36;")


def escaped(tree: Any, is_words: bool = False, webgl: bool = False) -> Any:
    """Keep plotly from reading the names and labels in traces or a layout as markup."""
    if isinstance(tree, np.ndarray) and tree.dtype.kind in "OU":
        tree = tree.tolist()
    if isinstance(tree, dict):
        in_scene = webgl or tree.get("type") == "scatter3d"
        return {
            key: escaped(child, key in _WORDS, key == "scene" or (in_scene and key != "name"))
            for key, child in tree.items()
        }
    if isinstance(tree, Text):
        return Text(*escaped(tree.pieces, is_words, webgl))
    if isinstance(tree, Pick):
        return Pick(tree.index, escaped(list(tree.options), is_words, webgl))
    if isinstance(tree, str) and is_words:
        return plain(tree, webgl=webgl)
    return map_children(lambda child: escaped(child, is_words, webgl), tree)

"""Users' text, made safe for plotly."""

import html


def plain(text: str) -> str:
    """Escape what plotly would read as HTML or hand to MathJax.

    >>> plain("<b>$ per $</b>")
    '&lt;b&gt;&#36; per &#36;&lt;/b&gt;'
    """
    return html.escape(text, quote=False).replace("$", "&#36;")

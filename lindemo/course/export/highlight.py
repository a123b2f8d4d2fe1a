"""Highlighted code, in colours for a light page and a dark one."""

import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound


def highlighted(source: str, language: str) -> str:
    """Return a block of code as HTML. A language that Pygments does not know stays plain."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    spans = pygments.highlight(source, lexer, HtmlFormatter(nowrap=True))
    return f'<pre class="nb-code" tabindex="0">{spans}</pre>'


def colours() -> str:
    """Return the CSS for `highlighted` code."""
    return "".join(
        f"@media {media} {{"
        + "".join(HtmlFormatter(style=style).get_token_style_defs(selector))
        + "}"
        for media, style, selector in [
            ("not (prefers-color-scheme: dark)", "xcode", ".nb-code"),
            ("(prefers-color-scheme: dark)", "github-dark", ".nb-code:not(.nb-paper *)"),
        ]
    )

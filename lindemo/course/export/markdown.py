"""Jupyter's markdown as HTML, with its maths held aside until the rest has been made safe."""

import html
import re

import mistune
from bs4 import BeautifulSoup

from lindemo.course.export.tex import Typesetter

_markdown = mistune.create_markdown(
    renderer=mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True),  # nh3 comes after.
    plugins=["strikethrough", "table", "url", "task_lists"],
)

_FENCED = r"^[ \t>]*(?P<fence>```+|~~~+)[^`\n]*\n.*?(?:^[ \t>]*(?P=fence)|\Z)"
_IN_PARAGRAPH = r"(?:\\.|(?!\n[ \t]*\n)[^\\])"
_FORMULA = rf"""
      (?P<dollar>ESCAPE?\\\$)
    | \$\$(?P<display>{_IN_PARAGRAPH}+?)\$\$
    | ESCAPE\\\[(?P<bracketed>.+?)ESCAPE\\\]
    | ESCAPE\\\((?P<parenthesised>.+?)ESCAPE\\\)
    | (?P<environment>\\begin\{{(?P<name>[a-zA-Z]+\*?)\}}.*?\\end\{{(?P=name)\}})
    | \$\d(?:(?![$`]){_IN_PARAGRAPH})*\$(?=\d)  # Two amounts, as in "from $5 to $10".
    | \$(?P<inline>(?:\\text\{{[^{{}}]*\}}|(?![$`]|\\text\{{[^{{}}]*\}}){_IN_PARAGRAPH})+)\$
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
# As in Jupyter, maths is found before the markdown is read, outside code and within a paragraph.
_IN_MARKDOWN = re.compile(
    rf"{_FENCED} | (?P<ticks>`+)[^\n]+?(?<!`)(?P=ticks)(?!`) |" + _FORMULA.replace("ESCAPE", r"\\"),
    _FLAGS,
)
_IN_HTML = re.compile(_FORMULA.replace("ESCAPE", "(?:)"), _FLAGS)
_DISPLAYED = ("display", "bracketed", "environment")
_HELD = re.compile(r"lindemotex(\d+)x")
_NOT_MATHS = "code, pre, style, .mathjax_ignore, .tex2jax_ignore"

#: MyST's admonitions, as the boxes that Jupyter has.
_BOXES = {
    **dict.fromkeys(["admonition", "note", "seealso"], "info"),
    **dict.fromkeys(["hint", "tip"], "success"),
    **dict.fromkeys(["attention", "caution", "important", "warning"], "warning"),
    **dict.fromkeys(["danger", "error"], "danger"),
}
_ADMONITION = re.compile(
    rf"""
      ^(?P<mark>:::+|```+)[ ]*\{{(?P<kind>{"|".join(_BOXES)})\}}(?P<title>[^\n]*)\n
      (?P<options>(?::[\w-]+:[^\n]*\n)*)(?P<body>.*?)^(?P=mark)[ \t]*$
    | {_FENCED}
    """,
    _FLAGS,
)


def to_html(source: str, maths: "Maths") -> str:
    """Return markdown as HTML that is not yet safe, with marks where its formulas go."""
    return str(_markdown(_IN_MARKDOWN.sub(maths.hold, _ADMONITION.sub(_box, source))))


def _box(match: re.Match[str]) -> str:
    if not match["kind"]:
        return match[0]
    box, title = ("details", "summary") if "dropdown" in match["options"] else ("div", "strong")
    heading = html.escape(match["title"].strip() or match["kind"].capitalize())
    return (
        f'\n<{box} class="alert alert-{_BOXES[match["kind"]]}"><{title}>{heading}</{title}>\n\n'
        f"{_ADMONITION.sub(_box, match['body'])}\n</{box}>\n"
    )


class Maths:
    """The formulas of one block of text, each replaced by a mark until `typeset`."""

    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._held: list[re.Match[str]] = []

    def hold(self, match: re.Match[str]) -> str:
        """Return the mark for a formula, or else the match as it is."""
        if match.lastgroup in (None, "fence", "ticks"):
            return match[0]
        self._held.append(match)
        return f"lindemotex{len(self._held) - 1}x"

    def hold_in(self, soup: BeautifulSoup) -> None:
        """Find the formulas in HTML, as Jupyter does in a table's labels."""
        for text in soup.find_all(string=_IN_HTML):
            text.replace_with(_IN_HTML.sub(self.hold, str(text)))

    def release_from_code(self, soup: BeautifulSoup) -> None:
        """Put back as typed whatever turned out to be in code or in an attribute."""
        for tag in soup.select("*"):
            tag.attrs = {name: self._as_typed(str(value)) for name, value in tag.attrs.items()}
        for tag in soup.select(_NOT_MATHS):
            for text in tag.find_all(string=_HELD):
                text.replace_with(type(text)(self._as_typed(str(text))))

    def typeset(self, text: str) -> str:
        """Return HTML with MathML in place of its marks."""
        return _HELD.sub(self._as_maths, text)

    def _as_typed(self, text: str) -> str:
        return _HELD.sub(lambda mark: self._held[int(mark[1])][0], text)

    def _as_maths(self, mark: re.Match[str]) -> str:
        match = self._held[int(mark[1])]
        kind = str(match.lastgroup)
        return "$" if kind == "dollar" else self._typesetter(_tex(match), kind in _DISPLAYED)


def _tex(match: re.Match[str]) -> str:
    """Return a formula's TeX, less the > that starts each line if it is in a quotation."""
    tex = match[str(match.lastgroup)]
    line = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
    return re.sub(r"\n[ \t>]*>", "\n", tex) if line.lstrip().startswith(">") else tex

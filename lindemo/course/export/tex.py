"""TeX as MathML, which browsers typeset with no script."""

import copy
import html
import re
from collections.abc import Callable

from math_core import LatexError, LatexToMathML

from lindemo.course.export.notes import Notes

_BRACED = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*"


def _text(match: re.Match[str]) -> str:
    """Step out of `\\text` for the maths in it, and take the rest literally, as MathJax does."""
    pieces = re.split(r"(?<!\\)\$", match["body"])
    pieces[::2] = [
        match["command"] + "{" + re.sub(r"(?<!\\)[_&#]", r"\\\g<0>", piece) + "}"
        for piece in pieces[::2]
    ]
    return "{" + " ".join(pieces) + "}"


#: What Jupyter's MathJax accepts, in the words that math-core knows.
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\\require\s*\{[^{}]*\}", ""),
    (rf"\\substack\s*\{{({_BRACED})\}}", r"\\begin{subarray}{c}\1\\end{subarray}"),
    (r"\\begin\{smallmatrix\}", r"{\\scriptstyle\\begin{matrix}"),
    (r"\\end\{smallmatrix\}", r"\\end{matrix}}"),
    (r"\\pmb\b", r"\\boldsymbol"),
    (r"\\[hm]box\b", r"\\text"),
    (rf"(?P<command>\\text(?:bf|it|rm|sf|tt)?)\s*\{{(?P<body>{_BRACED})\}}", _text),
    (r"(\\(?:text)?color)\{#(\w{6})\}", r"\1[HTML]{\2}"),
    (r"\\(begin|end)\{split\}", r"\\\1{aligned}"),
    (r"\\begin\{eqnarray\*?\}", r"\\begin{darray}{rcl}"),
    (r"\\end\{eqnarray\*?\}", r"\\end{darray}"),
    # Jupyter numbers only the equations that have a \tag.
    (r"\\(begin|end)\{(align|equation|gather|multline)\}", r"\\\1{\2*}"),
    (
        rf"\\DeclareMathOperator(\*?)\s*\{{(\\\w+)\}}\s*\{{({_BRACED})\}}",
        r"\\newcommand{\2}{\\operatorname\1{\3}}",
    ),
    # A notebook may define a name that is built in, such as \R, or define one twice.
    (r"\\(?:re)?newcommand\s*\{?(\\[a-zA-Z]+)\}?", r"\\providecommand{\1}{}\\renewcommand{\1}"),
]
#: An inline formula of no more symbols than this fits any screen.
_SHORT = 12
_TAKES_TAGS = re.compile(r"\\begin\{(align|alignat|equation|gather|multline)\*?\}")


class Typesetter:
    """Converts a notebook's formulas in order, so that one can use another's macros."""

    def __init__(self, note: Notes) -> None:
        self._note = note
        self._converter = LatexToMathML(
            global_group=True, fancy_error=False, allow_unreliable_rendering=True
        )

    def silenced(self) -> "Typesetter":
        """Return a typesetter that shares this one's macros, and reports nothing."""
        quiet = copy.copy(self)
        quiet._note = Notes()
        return quiet

    def __call__(self, tex: str, display: bool) -> str:
        """Return a formula as HTML. One that cannot be converted is reported, and shown as TeX."""
        try:
            mathml = self._converter.convert_with_global_state(
                _rewritten(tex, display), displaystyle=display
            )
        except LatexError as error:
            reason = re.sub(r"^\d+: ", "", str(error))
            note = self._note("TeX shown as typed.", f"{' '.join(tex.split())} ({reason})")
            return f'<code class="nb-tex">{html.escape(tex.strip())}</code> {note}'
        # Chromium draws the combining arrow of \vec beside its letter, not over it.
        mathml = re.sub("<mo[^>]*>\u20d7</mo>", '<mo stretchy="false" class="vec">→</mo>', mathml)
        # Chromium draws no menclose and the others each draw their own, so the style sheet does.
        mathml = re.sub(r'<menclose notation="([^"]*)"', r'<mrow class="nb-\1"', mathml)
        mathml = mathml.replace("</menclose>", "</mrow>")
        if ">(??)</a>" in mathml:
            advice = (
                f"{' '.join(tex.split())} needs an earlier equation with a \\tag and a \\label."
            )
            mathml += self._note("No equation has this label.", advice)
        if display:
            return f'<span class="nb-display" tabindex="0">{mathml}</span>'
        is_long = len(re.sub("<[^>]*>", "", mathml)) > _SHORT
        return f'<span class="nb-long">{mathml}</span>' if is_long else mathml


def _rewritten(tex: str, display: bool) -> str:
    for pattern, replacement in _REWRITES:
        tex = re.sub(pattern, replacement, tex)
    # Only an environment gives a meaning to a tag or a line break.
    outside = re.sub(r"(?s)\\begin\{(\w+\*?)\}.*?\\end\{\1\}", "", tex)
    if display and not _TAKES_TAGS.search(tex) and re.search(r"\\\\|\\tag\b", outside):
        return f"\\begin{{gather*}}{tex}\n\\end{{gather*}}"
    return tex

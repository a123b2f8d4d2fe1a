"""Markdown and a notebook's own HTML, made safe and self-contained."""

import base64
import mimetypes
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import mistune
import nh3
from bs4 import BeautifulSoup, Tag

from lindemo.course.export.highlight import highlighted
from lindemo.course.export.tex import Typesetter

_markdown = mistune.create_markdown(
    renderer=mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True),  # nh3 comes after.
    plugins=["strikethrough", "table", "url", "task_lists"],
)

# As in Jupyter, maths is found before the markdown is read, outside code and within a paragraph.
_IN_PARAGRAPH = r"(?:\\.|(?!\n[ \t]*\n)[^\\])"
_MATHS = re.compile(
    rf"""
      ^[ \t>]*(?P<fence>```+|~~~+)[^`\n]*\n.*?(?:^[ \t>]*(?P=fence)|\Z)
    | (?P<ticks>`+)[^\n]+?(?<!`)(?P=ticks)(?!`)
    | (?P<dollar>\\\\?\$)
    | \$\$(?P<display>{_IN_PARAGRAPH}+?)\$\$
    | \\\\\[(?P<bracketed>.+?)\\\\\]
    | \\\\\((?P<parenthesised>.+?)\\\\\)
    | (?P<environment>\\begin\{{(?P<name>[a-zA-Z]+\*?)\}}.*?\\end\{{(?P=name)\}})
    | \$\d(?:(?![$`]){_IN_PARAGRAPH})*\$(?=\d)  # Two amounts, as in "from $5 to $10".
    | \$(?P<inline>(?:\\text\{{[^{{}}]*\}}|(?![$`]|\\text\{{[^{{}}]*\}}){_IN_PARAGRAPH})+)\$
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_DISPLAYED = ("display", "bracketed", "environment")
_HELD = re.compile(r"lindemotex(\d+)x")

_TAGS = nh3.ALLOWED_TAGS | {"font", "input", "style", "tfoot"}
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    "*": {"align", "class", "id", "style", "title"},
    "a": {"href", "name"},
    "details": {"open"},
    "font": {"color", "size"},
    "input": {"checked", "disabled", "type"},
}


class Prose:
    """Renders the text of the notebook at `path`. `pages` maps exported notebooks to pages."""

    def __init__(
        self, path: Path, pages: Mapping[Path, Path], report: Callable[[str], None]
    ) -> None:
        self._path, self._pages, self._report = path, pages, report
        self._typeset = Typesetter(report)

    def markdown(self, source: str, attachments: Mapping[str, Mapping[str, str]]) -> str:
        """Return markdown as HTML, with its maths typeset and its images embedded."""
        held: list[re.Match[str]] = []

        def hold(match: re.Match[str]) -> str:
            if match.lastgroup in (None, "fence", "ticks"):
                return match[0]
            held.append(match)
            return f"lindemotex{len(held) - 1}x"

        def as_typed(text: str) -> str:
            return _HELD.sub(lambda mark: held[int(mark[1])][0], text)

        def as_maths(mark: re.Match[str]) -> str:
            match = held[int(mark[1])]
            kind = str(match.lastgroup)
            return "$" if kind == "dollar" else self._typeset(_tex(match), kind in _DISPLAYED)

        soup = _sanitised(str(_markdown(_MATHS.sub(hold, source))))
        for heading in soup.select(":is(h1, h2, h3, h4, h5, h6):not([id])"):
            heading["id"] = heading.get_text().replace(" ", "-")  # As Jupyter names it.
        for tag in soup.select("*"):
            tag.attrs = {name: as_typed(str(value)) for name, value in tag.attrs.items()}
        for text in soup.find_all(string=_HELD):
            if text.find_parent(["code", "pre", "style"]):
                text.replace_with(as_typed(str(text)))
        for code in soup.select("pre > code[class^=language-]"):
            block = highlighted(code.get_text(), str(code["class"]).removeprefix("language-"))
            code.find_parents("pre")[0].replace_with(BeautifulSoup(block, "html.parser"))
        body = _HELD.sub(as_maths, self._self_contained(soup, attachments))
        return f'<div class="nb-prose">{body}</div>'

    def html(self, source: str) -> str:
        """Return a cell's HTML output with its images embedded, and with nothing that runs."""
        text = self._self_contained(_sanitised(source), {})
        return f'<div class="nb-html" tabindex="0">{text}</div>'

    def _self_contained(
        self, soup: BeautifulSoup, attachments: Mapping[str, Mapping[str, str]]
    ) -> str:
        for image in soup.select("img:not([src^='data:'])"):
            self._embed(image, attachments)
        for link in soup.select("a[href]"):
            address, mark, fragment = str(link["href"]).partition("#")
            if address and (page := self._pages.get(self._file(address))):
                relative = Path(os.path.relpath(page, self._pages[self._path].parent))
                link["href"] = quote(relative.as_posix()) + mark + fragment
        return str(soup)

    def _embed(self, image: Tag, attachments: Mapping[str, Mapping[str, str]]) -> None:
        address = str(image.get("src", ""))
        url = urlsplit(address)
        file = self._file(url.path)
        kind = mimetypes.guess_type(file)[0] or ""
        if url.scheme == "attachment" and (forms := attachments.get(unquote(url.path))):
            image["src"] = "data:{};base64,{}".format(*next(iter(forms.items())))
        elif not (url.scheme or url.netloc) and kind.startswith("image/") and file.is_file():
            image["src"] = f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
        else:
            self._report(
                f"the image {address} is left out. Save it beside the notebook, and link to that."
            )
            image.replace_with(f"[image: {image.get('alt') or address}]")

    def _file(self, address: str) -> Path:
        return (self._path.parent / unquote(address)).resolve()


def _tex(match: re.Match[str]) -> str:
    """Return a formula's TeX, less the > that starts each line if it is in a quotation."""
    tex = match[str(match.lastgroup)]
    line = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
    return re.sub(r"\n[ \t>]*>", "\n", tex) if line.lstrip().startswith(">") else tex


def _sanitised(source: str) -> BeautifulSoup:
    clean = nh3.clean(
        source,
        tags=_TAGS,
        clean_content_tags={"script"},
        attributes=_ATTRIBUTES,
        url_schemes={"attachment", "data", "http", "https", "mailto"},
    )
    return BeautifulSoup(clean, "html.parser", multi_valued_attributes=None)

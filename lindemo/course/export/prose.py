"""Markdown and a notebook's own HTML, made safe and self-contained."""

import base64
import mimetypes
import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import nh3
from bs4 import BeautifulSoup, Tag

from lindemo.course.export.colours import paper_class
from lindemo.course.export.highlight import highlighted
from lindemo.course.export.markdown import Maths, to_html
from lindemo.course.export.notes import Notes
from lindemo.course.export.tables import mark_width
from lindemo.course.export.tex import Typesetter

Attachments = Mapping[str, Mapping[str, str]]

#: Elements that run, load or draw something of their own.
UNSAFE = ["script", "iframe", "object", "embed", "canvas", "svg", "math"]
_CONTROLS = ["button", "select", "textarea"]
_MEDIA = {"img": "image", "audio": "audio", "video": "video"}
_TAGS = nh3.ALLOWED_TAGS | {
    *("address", "audio", "big", "font", "input", "label", "meter", "progress", "section"),
    *("source", "style", "tfoot", "video"),
}
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    "*": {"align", "bgcolor", "class", "dir", "height", "hidden", "id", "style", "title", "width"},
    "a": {"href", "name"},
    "audio": {"loop", "src"},
    "details": {"open"},
    "font": {"color", "face", "size"},
    "input": {"checked", "disabled", "type"},
    "meter": {"max", "min", "value"},
    "progress": {"max", "value"},
    "source": {"src"},
    "video": {"loop", "muted", "src"},
}


class Prose:
    """Renders the text of the notebook at `path`. `pages` maps exported notebooks to pages."""

    def __init__(self, path: Path, pages: Mapping[Path, Path], note: Notes) -> None:
        self._path, self._pages, self._note = path, pages, note
        self._folder = pages.get(path, path).parent
        self._typesetter = Typesetter(note)

    def markdown(self, source: str, attachments: Attachments) -> str:
        """Return markdown as HTML, with its maths typeset and its images embedded."""
        maths = Maths(self._typesetter)
        soup = self._sanitised(to_html(source, maths))
        for heading in soup.select(":is(h1, h2, h3, h4, h5, h6):not([id])"):
            heading["id"] = heading.get_text().replace(" ", "-")  # As Jupyter names it.
        for paragraph in soup.select("p"):
            if re.match(r":::+ *\{", paragraph.get_text()):
                paragraph.append(_parsed(self._note("This directive is shown as it was typed.")))
        maths.release_from_code(soup)
        for code in soup.select("pre > code[class^=language-]"):
            block = highlighted(code.get_text(), str(code["class"]).removeprefix("language-"))
            code.find_parents("pre")[0].replace_with(_parsed(block))
        body = maths.typeset(self._self_contained(soup, attachments))
        return f'<div class="nb-prose{paper_class(body)}">{body}</div>'

    def learn_macros(self, source: str) -> None:
        """Take the TeX macros from markdown that is not shown."""
        maths = Maths(self._typesetter.silenced())
        maths.typeset(to_html(source, maths))

    def html(self, source: str, *, typeset: bool = True) -> str:
        """Return a cell's HTML output with its images embedded, and with nothing that runs."""
        maths, soup = Maths(self._typesetter), self._sanitised(source)
        if typeset:
            maths.hold_in(soup)
        maths.release_from_code(soup)
        body = maths.typeset(self._self_contained(soup, {}))
        return f'<div class="nb-html{paper_class(body)}" tabindex="0">{body}</div>'

    def _sanitised(self, source: str) -> BeautifulSoup:
        soup = _parsed(source)
        while tag := soup.find([*UNSAFE, *_CONTROLS]):
            tag.replace_with(_parsed(self._note(f"An HTML <{tag.name}> is left out.")))
        schemes = {"attachment", "data", "http", "https", "mailto"}
        return _parsed(nh3.clean(str(soup), _TAGS, {"script"}, _ATTRIBUTES, url_schemes=schemes))

    def _self_contained(self, soup: BeautifulSoup, attachments: Attachments) -> str:
        for tag in soup.select(", ".join(_MEDIA)):
            self._embed(tag, attachments)
        for link in soup.select("a[href]"):
            self._redirect(link)
        for table in soup.select("table"):
            mark_width(table)
        return str(soup)

    def _embed(self, tag: Tag, attachments: Attachments) -> None:
        medium = _MEDIA[tag.name]
        addresses = [str(each["src"]) for each in (tag, *tag("source")) if each.has_attr("src")]
        found = (self._as_data(address, medium, attachments) for address in addresses)
        if data := next(filter(None, found), None):
            tag.clear()
            tag.attrs |= {"src": data} if medium == "image" else {"src": data, "controls": ""}
            return
        name = tag.get("alt") or _name(next(iter(addresses), ""))
        advice = f"Save it beside the notebook, and link to that, not to {' '.join(addresses)}."
        tag.replace_with(_parsed(self._note(f"The {medium} “{name}” is left out.", advice)))

    def _as_data(self, address: str, medium: str, attachments: Attachments) -> str | None:
        url = urlsplit(address)
        if url.scheme == "data":
            return address
        if url.scheme == "attachment" and (forms := attachments.get(unquote(url.path))):
            return "data:{};base64,{}".format(*next(iter(forms.items())))
        file = self._path.parent / unquote(url.path)
        kind = mimetypes.guess_type(file)[0] or ""
        media = ("image/",) if medium == "image" else ("audio/", "video/")
        if not (url.scheme or url.netloc) and kind.startswith(media) and file.is_file():
            return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
        return None

    def _redirect(self, link: Tag) -> None:
        """Lead a link to a notebook's page. No other file is published merely for being linked."""
        url = urlsplit(str(link["href"]))
        if url.scheme or url.netloc or not url.path or url.path.startswith("/"):
            return
        name = unquote(url.path)
        target, beside = ((at / name).resolve() for at in (self._path.parent, self._folder))
        if page := self._pages.get(target):
            link["href"] = url._replace(path=address(page, self._folder)).geturl()
        elif not (beside.exists() or beside in self._pages.values()):
            advice = f"To publish it, copy it to {beside} and export again."
            if target.suffix == ".ipynb":
                advice = "To link to its page, export both in one command."
            link.insert_after(" ", _parsed(self._note(f"{_name(name)} is not included.", advice)))
            link.unwrap()


def address(file: Path, folder: Path) -> str:
    """Return the link to a file from a page in a folder."""
    return quote(Path(os.path.relpath(file, folder)).as_posix())


def _name(address: str) -> str:
    """Return what a reader is told of a file: a web address, but none of the author's folders."""
    return address if address.startswith("http") else re.split(r"[/\\]", address.rstrip("/"))[-1]


def _parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser", multi_valued_attributes=None)

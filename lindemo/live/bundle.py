"""The front end as one small script, and plotly.js as another that can come later."""

import base64
import gzip
import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from plotly.offline import get_plotlyjs

FRONT_END = Path(__file__).parent / "js"

_COMMENT_LINES = re.compile(r"^ *(//[^\n]*|/\*((?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(import|export) .*", re.MULTILINE)


class Script(NamedTuple):
    version: str
    source: str


def _read(path: Path) -> str:
    return _COMMENT_LINES.sub("", path.read_text("utf-8"))


def digest(text: str) -> str:
    """Return a short name for a text, which changes when the text does."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def link(entry: str) -> str:
    """Join a module of `js/` and all that it imports into an expression for its exports.

    One plain script runs the moment it is read, even from a disk, which modules do not.
    """
    linked: dict[str, str] = {}

    def imported(match: re.Match[str]) -> str:
        return f"const {match[1].replace(' as ', ': ')} = {add(match[2])};"

    def add(name: str) -> str:
        if name not in linked:
            source = _IMPORT.sub(imported, _read(FRONT_END / f"{name}.js"))
            exports = ", ".join(match[2] for match in _EXPORT.finditer(source))
            source = _EXPORT.sub(r"\1", source)
            if other := _OTHER_FORM.search(source):
                raise SyntaxError(f"{name}.js: only named imports and exports link: {other[0]}")
            linked[name] = f"const ${name} = (() => {{\n{source}return {{ {exports} }};\n}})();\n"
        return f"${name}"

    result = add(entry)
    return f'(() => {{\n"use strict";\n{"".join(linked.values())}return {result};\n}})()'


@cache
def front_end() -> Script:
    """Return `js/main.js`, linked, with what `js/bundled.js` leaves to be filled in."""
    sheets = [path for path in sorted(FRONT_END.glob("*.css")) if path.name != "page.css"]
    source = link("main").replace('"{css}"', json.dumps("".join(map(_read, sheets))))
    version = digest(source)
    return Script(version, source.replace('"{version}"', f'"{version}"'))


def plotly_script() -> str:
    """Return plotly.js as a script that hands `js/bundled.js` a function to start it."""
    # The function keeps our plotly.js clear of the host's module loader and of its own plotly.js.
    # Its brackets tell the browser to compile it while loading, off the page's thread.
    return f"""document.currentScript.start = (function () {{
const module = {{ exports: {{}} }}, exports = {{}}, theirs = window.Plotly; let define;
{get_plotlyjs()}
;window.Plotly = theirs; return module.exports;
}});"""


def packed(text: str) -> str:
    """Return text as `js/scripts.js` unpacks it: gzipped, in base64."""
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


@cache
def packed_plotly() -> str:
    return packed(plotly_script())

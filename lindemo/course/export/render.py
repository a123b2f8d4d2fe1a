"""A notebook that has been run, as the blocks of one page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from lindemo.course.export.cells import Censor, is_hidden, tags_of
from lindemo.course.export.font import font_face
from lindemo.course.export.highlight import colours, highlighted
from lindemo.course.export.notes import Notes
from lindemo.course.export.outputs import Outputs
from lindemo.course.export.prose import Prose
from lindemo.live import boxes
from lindemo.live.page import document

STYLE = Path(__file__).with_name("notebook.css")

#: A picture, a film or a figure of more characters than this makes way for the first demo.
_BIG = 4000
_HEAVY = re.compile(r'data-lindemo="figure"| src="data:')
_PUT_IN_PLACE = (
    'document.querySelector(".nb-late")'
    ".replaceWith(document.currentScript.previousElementSibling.content)"
)
#: A summary goes inside a link, on an index that should be light.
_LINK_OR_MEDIUM = re.compile(r"</?(a|img|audio|video)\b[^>]*>")


@dataclass
class Page:
    """A notebook's title, its first paragraph and its blocks as HTML, and what was left out."""

    title: str
    summary: str
    blocks: list[str]
    problems: list[str]

    def html(self, *, above: str = "", below: str = "", shared: str | None = None) -> str:
        """Return the whole file. `shared` is the address of a site's runtime."""
        font = font_face("".join(self.blocks))
        body = "\n".join([above, *_demo_first(self.blocks, f"<style>{font}</style>"), below])
        style = "".join(sheet.read_text("utf-8") for sheet in (boxes.STYLE, STYLE)) + colours()
        return document(self.title, body, style, shared=shared)


def render(
    notebook: NotebookNode, path: Path, pages: Mapping[Path, Path], *, show_code: bool = True
) -> Page:
    """Render the notebook at `path`. `pages` says where each exported notebook goes."""
    notes = Notes()
    prose = Prose(path, pages, notes)
    outputs = Outputs(prose, notes, Censor(notebook.cells, show_code))
    blocks = []
    for cell in notebook.cells:
        notes.cell += 1
        tags, source = tags_of(cell), ""
        if cell.cell_type == "markdown" and is_hidden(cell, show_code):
            prose.learn_macros(cell.source)
        elif cell.cell_type == "markdown":
            source = prose.markdown(cell.source, cell.get("attachments", {}))
        elif cell.source.strip() and not is_hidden(cell, show_code):
            source = highlighted(cell.source, "ipython3" if cell.cell_type == "code" else "text")
        label = "Text" if cell.cell_type == "markdown" else "Code"
        blocks += _folded(label, [source], "hide-input" in tags)
        shown = [
            outputs(output)
            for output in cell.get("outputs", ())
            if not tags & {"remove-output", f"remove-{output.get('name')}"}
        ]
        blocks += _folded("Output", shown, "hide-output" in tags)

    text = "".join(block for block in blocks if block.startswith('<div class="nb-prose'))
    soup = BeautifulSoup(text, "html.parser")
    heading, paragraph = soup.find("h1"), soup.find("p")
    title = heading.get_text() if heading else path.stem
    summary = paragraph.decode_contents() if paragraph else ""
    return Page(title, _LINK_OR_MEDIUM.sub("", summary), blocks, notes.problems)


def _folded(label: str, blocks: list[str], fold: bool) -> list[str]:
    blocks = list(filter(None, blocks))
    details = f"<details><summary>{label}</summary>{''.join(blocks)}</details>"
    return [details] if fold and blocks else blocks


def _demo_first(blocks: list[str], font: str) -> list[str]:
    """Send the font, and whatever is big above the first demo, only once that demo has arrived."""
    first = next((i for i, block in enumerate(blocks) if 'data-lindemo="demo"' in block), None)
    if first is None:
        return [font, *blocks]
    early, late = [], [font]
    for block in blocks[:first]:
        if len(block) > _BIG and _HEAVY.search(block):
            late.append(f"<template>{block}</template><script>{_PUT_IN_PLACE}</script>")
            block = '<div class="nb-late"></div>'
        early.append(block)
    return [*early, blocks[first], *late, *blocks[first + 1 :]]

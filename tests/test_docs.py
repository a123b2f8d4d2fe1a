"""The manual's code runs, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import lindemo as ld
from tests.catalog import DEMOS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_code_on_a_page_runs_from_top_to_bottom(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    try:
        for block in BLOCK.findall(page.read_text("utf-8")):
            exec(compile(block, page.name, "exec"), names)
    finally:
        ld.set_notation("w")
    assert "__builtins__" in names and len(names) > 2


def test_every_link_leads_to_a_file():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    ]
    assert links and not [
        (page.name, link) for page, link in links if not (page.parent / link).exists()
    ]


def test_every_link_to_a_heading_finds_it():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", each).lower().replace(" ", "-") for each in headings}

    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text("utf-8"))
    ]
    assert links and not [(page.name, name) for page, name in links if name not in anchors(page)]


def test_every_public_name_is_in_the_reference_and_every_demo_in_the_gallery():
    pages = ["api", "formulas", "homework", "kit", "lessons", "parts", "plots"]
    reference = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in pages)
    names = [*ld.__all__, *ld.live.__all__, *ld.kit.__all__, *ld.homework.__all__]
    assert not [name for name in names if not re.search(rf"`[\w.]*\b{name}\b", reference)]
    gallery = (ROOT / "docs/gallery.md").read_text("utf-8")
    assert not [name for name in DEMOS if f"images/{name}." not in gallery]

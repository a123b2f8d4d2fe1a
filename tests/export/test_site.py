import gzip
import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import lindemo as ld
from lindemo.cli import main
from lindemo.course.assignments.derive import shipped_masters
from lindemo.course.lab import course_files

# Each waits for the other to start, so they finish only if they run side by side.
MEET = """
import pathlib, time
pathlib.Path("{0}").touch()
for _ in range(1200):
    if pathlib.Path("{1}").exists():
        break
    time.sleep(0.1)
else:
    raise TimeoutError
"""


def write(path, text, *code):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[new_markdown_cell(text), *map(new_code_cell, code)]), path)


def read(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def dead_links(site):
    return [
        (page.name, url.path)
        for page in site.rglob("*.html")
        for tag in read(page).select("a[href], script[src]")
        if not (url := urlsplit(tag.get("href") or tag["src"])).scheme
        and not (page.parent / unquote(url.path)).exists()
    ]


def test_a_folder_becomes_an_index_and_pages_that_lead_to_each_other(tmp_path, capsys):
    notes, site = tmp_path / "notes", tmp_path / "site"
    write(notes / "index.ipynb", "# Stats <101> & more\nWelcome.")
    write(notes / "weeks/week 2.ipynb", "# Two\n[On](week%2010.ipynb)", MEET.format("a", "b"))
    write(notes / "weeks/week 10.ipynb", "# Ten `<b>`\nThe last $e^2$.", MEET.format("b", "a"))
    write(notes / ".ipynb_checkpoints/old.ipynb", "# Old")
    assert main(["export", "--site", str(notes), "-o", str(site), "-j", "3"]) == 0
    assert "week 2.ipynb: cell 1 of 2" in capsys.readouterr().err

    index = read(site / "index.html")
    assert "Welcome." in index.main.get_text()
    assert [card.get_text("|") for card in index.select(".nb-cards a")] == [
        "Two|On",
        "Ten <b>|The last |e|2|.",
    ]
    assert index.select(".nb-cards msup")
    two, ten = (read(site / f"weeks/week {number}.html") for number in (2, 10))
    assert two.select_one("[rel=next]")["href"] == "week%2010.html" and not two.select("[rel=prev]")
    assert ten.select_one("[rel=prev]")["href"] == "week%202.html" and not ten.select("[rel=next]")
    assert not dead_links(site)
    assert all(page.stat().st_size < 100_000 for page in site.rglob("*.html"))


def test_a_site_takes_no_solutions_and_replaces_no_edited_index(tmp_path, capsys):
    site = tmp_path / "site"
    assert main(["export", "--site", str(shipped_masters()[0].parent), "-o", str(site)]) == 1
    assert "has a solution in cell" in capsys.readouterr().err and not site.exists()
    write(tmp_path / "a.ipynb", "A")
    (tmp_path / "index.html").write_text("mine")
    assert main(["export", "--site", str(tmp_path / "a.ipynb"), "-o", str(tmp_path)]) == 1
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.thorough
def test_the_shipped_course_is_published_whole_and_light(tmp_path, capsys):
    assert main(["export", "--site", "-o", str(tmp_path)]) == 0
    assert not re.findall(r".*\.ipynb: cell \d+: .*", capsys.readouterr().err)
    assert not dead_links(tmp_path)

    listed = {unquote(a["href"]) for a in read(tmp_path / "index.html")("a")}
    for name, content in course_files().items():
        if name.startswith("homework/"):
            assert name in listed and (tmp_path / name).read_bytes() == content
        else:
            assert name.replace(".ipynb", ".html") in listed
    for name in (name for name in ld.__all__ if name.endswith("_demo")):
        assert f"gallery/{name}.html" in listed
        assert read(tmp_path / f"gallery/{name}.html").select("[data-lindemo=demo]")
    for page in tmp_path.rglob("*.html"):
        assert len(gzip.compress(page.read_bytes(), 6)) < 300_000, page.name
        prose = " ".join(block.get_text() for block in read(page).select(".nb-prose"))
        assert not re.search(r"Shift ?\+ ?Enter|from the top|BEGIN SOLUTION", prose), page.name

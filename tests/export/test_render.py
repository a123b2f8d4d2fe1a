import json
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lindemo.course.export.outputs import FIGURE
from lindemo.course.export.render import render
from lindemo.datasets import shipped


def page_of(*cells, **options):
    html, problems = render(new_notebook(cells=list(cells)), Path("week 1.ipynb"), {}, **options)
    return BeautifulSoup(html, "html.parser"), problems


def showing(data):
    return new_code_cell(outputs=[new_output("display_data", data)])


def test_the_title_is_the_first_heading_or_else_the_files_name():
    assert page_of(new_markdown_cell("# a `</title>`"))[0].title.string == "a </title>"
    assert page_of(new_markdown_cell("text"))[0].title.string == "week 1"


def test_tags_keep_things_off_the_page():
    cells = [
        new_code_cell(
            f"in{i}", outputs=[new_output("stream", text=f"out{i}")], metadata={"tags": t}
        )
        for i, t in enumerate([[], ["remove-cell"], ["remove_input"], ["remove-output"]])
    ]
    assert page_of(*cells)[0].main.get_text(" ").split() == ["in0", "out0", "out2", "in3"]
    assert page_of(*cells, show_code=False)[0].main.get_text(" ").split() == ["out0", "out2"]


def test_text_stays_text_and_paths_stay_private():
    stream = new_output("stream", text="\x1b[31m</pre><b>\x1b[0m")
    error = new_output("error", ename="KeyError", evalue="<i>", traceback=["/home/me/secret.py"])
    warning = new_output("stream", name="stderr", text="/home/me/a.py:3: UserWarning: x/y")
    page, _ = page_of(new_code_cell(outputs=[stream, error, warning]))
    shown = ["</pre><b>", "KeyError: <i>", "a.py:3: UserWarning: x/y"]
    assert [pre.get_text() for pre in page("pre")] == shown
    assert "/home" not in str(page.main)


@pytest.mark.parametrize(
    ("data", "selector", "reported"),
    [
        ({"text/html": "<table><tr><td>1", "text/plain": "1"}, "td", False),
        ({"text/latex": r"\[x^2\]", "text/plain": "x**2"}, "math[display=block] msup", False),
        (
            {"image/svg+xml": "<svg/>", "text/plain": "<Figure>"},
            "img[src^='data:image/svg']",
            False,
        ),
        ({"text/html": "<script></script>", "text/plain": "Ridge()"}, "pre", False),
        ({"text/html": "<iframe></iframe>", "text/plain": "<IFrame>"}, ".nb-note", True),
        ({FIGURE: {"data": [{"type": "heatmap"}]}}, "[data-lindemo=figure]", False),
        ({FIGURE: {"data": [{"type": "scattermap"}]}}, ".nb-note", True),
        ({FIGURE: {"data": [{"name": "$x^2$"}]}}, "[data-lindemo=figure]", True),
    ],
)
def test_each_output_takes_the_richest_form_that_works_offline(data, selector, reported):
    page, problems = page_of(new_markdown_cell("first"), showing(data))
    assert len(page.main.select(selector)) == 1
    assert [problem[:7] for problem in problems] == ["cell 2:"] * reported


def test_a_figure_keeps_plotlys_formatting_but_makes_no_link():
    page, _ = page_of(showing({FIGURE: {"data": [{"name": "<b>x</b><A href='y'></script>"}]}}))
    (trace,) = json.loads(page.main.script.string)["data"]
    assert trace["name"] == "<b>x</b>&lt;A href='y'></script>"


def test_all_the_maths_in_the_shipped_notebooks_is_converted():
    paths = sorted(shipped("notebooks").rglob("*.ipynb"))
    cells = [cell for path in paths for cell in nbformat.read(path, as_version=4).cells]
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    page, problems = page_of(*map(new_markdown_cell, prose))
    assert page("math")
    assert not problems

import json
from pathlib import Path

import ipywidgets
import nbformat
import plotly.express as px
import plotly.graph_objects as go
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lindemo.course.export.colours import legible
from lindemo.course.export.execute import CAPTURED
from lindemo.course.export.outputs import FIGURE
from lindemo.course.export.render import render
from lindemo.datasets import shipped
from lindemo.live import boxes


def page_of(*cells, **options):
    page = render(new_notebook(cells=list(cells)), Path("week 1.ipynb"), {}, **options)
    return BeautifulSoup(page.html(), "html.parser"), page.problems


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
    warning.text += "\n/home/me/my b.py:4: Careful:\n\nas plotly 5 writes it"
    page, _ = page_of(new_code_cell(outputs=[stream, error, warning]))
    shown = ["</pre><b>", "KeyError: <i>", warning.text.replace("/home/me/", "")]
    assert [pre.get_text() for pre in page("pre")] == shown
    assert "/home" not in str(page.main)


@pytest.mark.parametrize(
    ("data", "selector", "reported"),
    [
        ({"text/html": "<table><tr><td>1", "text/plain": "1"}, "td", False),
        ({"text/html": r"<th>$\hat\beta$</th> \(x\)"}, "math mover", False),
        ({"text/html": "<p>$5 to $10</p><p>($)</p><p>($)</p>"}, ".nb-html:not(:has(math))", False),
        ({"text/html": '<p class="tex2jax_ignore">$x$</p>'}, ".nb-html:not(:has(math))", False),
        ({"text/html": "<style>#a {background-color: yellow}</style>"}, ".nb-paper", False),
        ({"text/html": '<p style="text-align: left">color: red'}, ".nb-html:not(.nb-paper)", False),
        ({"text/latex": r"\[x^2\]", "text/plain": "x**2"}, "math[display=block] msup", False),
        (
            {"image/svg+xml": "<svg/>", "text/plain": "<Figure>"},
            "img[src^='data:image/svg']",
            False,
        ),
        ({"text/html": "<script></script>", "text/plain": "Ridge()"}, "pre", True),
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
    assert len(page.select(".nb-note")) == reported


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
    assert not [problem for problem in problems if "TeX" in problem]


@pytest.mark.parametrize("tag", ["remove-input", "remove-cell", "notebook-only"])
def test_hidden_markdown_is_left_out_but_its_macros_work(tag):
    hidden = new_markdown_cell(r"# Secret $\newcommand{\w}{Q}$ $\bad$", metadata={"tags": [tag]})
    page, problems = page_of(hidden, new_markdown_cell(r"$\w$"))
    assert "Secret" not in str(page) and page.math.get_text() == "Q" and not problems


@pytest.mark.parametrize(
    ("figure", "paper"),
    [
        (px.scatter(x=[1, 2], y=[1, 2], color=["a", "b"]), None),
        (px.imshow([[1, 2]]), None),
        (go.Figure(go.Scatter(line_color="gray"), dict(plot_bgcolor="rgba(0,0,0,0)")), None),
        (go.Figure(layout=dict(plot_bgcolor="white")), "white"),
        (go.Figure(go.Scatter(line_color="black")), "white"),
        (go.Figure(go.Scatter(marker_color=["red", "#223"])), "white"),
        (go.Figure(go.Table(cells_fill_color="lavender")), "white"),
        (go.Figure(layout=dict(font_color="navy")), "white"),
        (go.Figure(layout=dict(template="plotly_dark")), "rgb(17,17,17)"),
    ],
)
def test_a_figure_keeps_its_paper_if_the_pages_colours_could_hide_it(figure, paper):
    assert legible(json.loads(figure.to_json()))["layout"].get("paper_bgcolor") == paper


def test_nothing_big_is_sent_before_the_first_demo():
    picture = showing({"image/png": "A" * 9000})
    figure = showing({FIGURE: {"data": [{"y": list(range(9000))}]}})
    demo = showing({CAPTURED: {"kind": "demo", "data": {}}})
    body = str(page_of(new_markdown_cell("$x$"), picture, figure, demo)[0].main)
    assert body.index('data-lindemo="demo"') < 500
    assert "@font-face" in body and "A" * 9000 in body and "8999" in body


def test_html_widgets_are_sanitised_and_only_htmlmath_is_typeset():
    source = '<b onclick="go()">$x$</b><script>go()</script>'
    kinds = (ipywidgets.HTML, ipywidgets.HTMLMath, ipywidgets.Label)
    box = ipywidgets.VBox([kind(source) for kind in kinds])
    page, problems = page_of(showing({CAPTURED: boxes.describe(box)}))
    plain, typeset, label = page.select(".nb-column > *")
    assert plain.b.get_text() == "$x$" and typeset.b.math and label.get_text() == source
    assert not page.main.select("script, [onclick]")
    assert problems == ["cell 1: An HTML <script> is left out."]

"""A page from `lindemo export`, opened from a file."""

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lindemo.cli import main
from tests.browser.dragging import LINE, drag_and_check, making
from tests.browser.driver import DemoView, as_array, where

RED = "#ee0000"
LINK = '<a href="https://example.invalid">x</a></script>'
SCENES = 8  # More than a page keeps WebGL contexts for.
PROSE = r"""
# A lecture
$$\begin{bmatrix}1\\2\\3\\4\end{bmatrix}$$
$$\begin{aligned}a+b+c&=d\\e&=f+g+h\end{aligned}$$
$$\boxed{w}$$
\begin{align}p&=q\tag{1}\end{align}
$$s+t+u+v+w+x+y+z+s+t+u+v+w+x+y+z+s+t+u+v+w+x+y+z$$
Inline, $s+t+u+v+w+x+y+z+s+t+u+v+w+x+y+z+s+t+u+v+w+x+y+z$ is long too.
![far](https://example.invalid/a.png) <p style="background:url(https://example.invalid/b.png)">x</p>
"""
CELLS = [
    "import ipywidgets, plotly.express as px, plotly.graph_objects as go, lindemo as ld",
    "go.Figure(go.Scatter(y=list(range(3000)), line_color='black'))",
    f"tab = ipywidgets.Tab([ipywidgets.IntSlider(), {making(LINE)}])\ntab.set_title(1, 'Fit')\ntab",
    f"px.scatter(x=[1, 2, 3], y=[1, 4, 9], animation_frame=[0, 1, 1], title={LINK!r})",
    f"for _ in range({SCENES}):\n"
    f"    go.Figure(go.Scatter3d(x=[0, 1], y=[0, 1], z=[0, 1], marker_color={RED!r})).show()",
]


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "lecture.ipynb"
    nbformat.write(new_notebook(cells=[new_markdown_cell(PROSE), *map(new_code_cell, CELLS)]), path)
    assert main(["export", str(path)]) == 0
    return path.with_suffix(".html").as_uri()


def figure(page, index):
    place = page.get_by_role("figure").nth(index)
    place.evaluate("(el) => el.scrollIntoView({block: 'center'})")
    plot = place.locator(".js-plotly-plot:has(.modebar)")
    plot.wait_for()
    return plot


def sweep(page, plot):
    box = plot.bounding_box()
    page.mouse.move(box["x"] + 0.4 * box["width"], box["y"] + 0.35 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + 0.55 * box["height"], steps=4)
    page.mouse.up()


def marks(page, plot):
    """Return the centre of a figure's red pixels."""
    page.mouse.move(0, 0)  # A hover label is red too.
    return where(as_array(plot.screenshot()), RED).mean(axis=0)


def test_demos_and_figures_are_live_and_nothing_leaves_the_page(page, address):
    requests = []
    page.route("http*://**", lambda route: (requests.append(route.request.url), route.abort()))
    page.goto(address)
    page.get_by_text("Fit", exact=True).click()
    drag_and_check(DemoView(page), LINE)

    plot = figure(page, 1)
    assert plot.locator(".gtitle").text_content() == LINK
    span = "(el) => el.layout.xaxis.range[1] - el.layout.xaxis.range[0]"
    whole = plot.evaluate(span)
    sweep(page, plot)
    assert plot.evaluate(span) < whole / 2
    plot.locator(".updatemenu-button").first.click()
    plot.locator(".point").nth(1).wait_for(state="attached")  # The second frame has two points.

    light = np.median(as_array(plot.screenshot()))
    page.emulate_media(color_scheme="dark")
    plot.locator(".gtitle[style*='fill: rgb(230, 233, 238)']").wait_for()
    assert np.median(as_array(plot.screenshot())) < 50 < 200 < light
    assert plot.evaluate(span) < whole / 2
    # This one is sent after the demo, and put in its place. Its black line keeps white paper.
    black = figure(page, 0)
    assert np.median(as_array(black.screenshot())) > 200
    assert black.bounding_box()["y"] < page.locator(".nb-tabs").bounding_box()["y"]
    assert not requests


def test_a_3d_figure_turns_zooms_and_is_still_there_after_many_others(page, address):
    page.goto(address)
    first = figure(page, 2)
    start = marks(page, first)
    sweep(page, first)
    assert np.linalg.norm(marks(page, first) - start) > 3
    distance = "(el) => Math.hypot(...Object.values(el.layout.scene.camera.eye))"
    before = first.evaluate(distance)
    first.locator("[data-title=Zoom]").click()
    sweep(page, first)
    assert first.evaluate(distance) != pytest.approx(before, rel=0.1)
    left_at = marks(page, first)

    for index in range(3, SCENES + 2):
        last = figure(page, index)
    assert marks(page, last) == pytest.approx(start, abs=1.5)
    assert not page.get_by_role("figure").nth(2).locator("canvas").count()
    assert marks(page, figure(page, 2)) == pytest.approx(left_at, abs=1.5)


def test_maths_is_laid_out_and_the_page_fits_a_phone(new_page, address):
    page = new_page(viewport={"width": 380, "height": 800})
    page.goto(address)
    page.evaluate("document.fonts.ready")
    matrix, aligned, boxed, tagged, long, _ = page.locator("math").all()

    bracket, table = (matrix.locator(tag).first.bounding_box() for tag in ("mo", "mtable"))
    assert bracket["height"] > 0.9 * table["height"] > 60
    first, second = (sign.bounding_box() for sign in aligned.get_by_text("=").all())
    assert first["x"] == pytest.approx(second["x"], abs=0.5)
    assert first["y"] < second["y"]
    edge = aligned.get_by_text("e", exact=True).bounding_box()
    assert 0 <= second["x"] - edge["x"] - edge["width"] < 8
    assert boxed.locator(".nb-box").evaluate("(el) => getComputedStyle(el).borderStyle") == "solid"
    for part in (tagged.get_by_text("p"), tagged.get_by_text("(1)"), long.locator("mi").first):
        assert 0 < part.bounding_box()["x"] < 380
    figure(page, 1)
    assert page.evaluate("document.documentElement.scrollWidth") == 380

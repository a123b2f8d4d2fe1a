"""Boxes of widgets as HTML, and when IPython shows them so."""

import ipywidgets as w
import pytest
from bs4 import BeautifulSoup
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import Image, Markdown, display
from IPython.utils.capture import capture_output
from traitlets.config import Config

import lindemo as ld
from lindemo.live import boxes, bundle, carrier, output
from tests.live.test_demo import line_demo

VIEW = "application/vnd.jupyter.widget-view+json"


@pytest.fixture(autouse=True)
def shell(monkeypatch):
    """An IPython with static output, which has a kernel as far as ipywidgets 7 can tell."""
    monkeypatch.setattr(output, "_chosen", {})
    ld.set_output("static")
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.kernel = None
    yield shell
    InteractiveShell.clear_instance()


def shown(widget):
    with capture_output() as captured:
        display(widget)
    (only,) = captured.outputs
    return only.data


def page_of(widget):
    return BeautifulSoup(shown(widget)["text/html"], "html.parser")


@pytest.mark.parametrize("kind", [w.Box, w.VBox, w.HBox, w.GridBox, w.Tab, w.Accordion])
def test_a_box_is_html_only_with_a_demo_in_it_and_only_under_static_output(kind):
    box = kind([w.VBox([line_demo()]), line_demo()])
    assert set(shown(box)) == {"text/html", "text/plain"}
    assert len(page_of(box).select("[data-lindemo=demo]")) == 2
    assert set(shown(kind([w.IntSlider()]))) == {VIEW, "text/plain"}
    ld.set_output("widget")
    assert set(shown(box)) == {VIEW, "text/plain"}
    assert shown(box)[VIEW]["model_id"] == box.model_id


def test_a_box_carries_each_script_once_and_stored_widgets_get_plotly_only_if_shown(
    shell, monkeypatch
):
    monkeypatch.setattr(carrier, "_carriers", [])
    shell.parent_header = {"content": {"allow_stdin": False}}
    box = w.HBox([line_demo(), line_demo()])
    html, (stored,) = shown(box)["text/html"], carrier._carriers
    assert html.count(bundle.packed(bundle.front_end().source)) == 1
    assert html.count(bundle.packed_plotly()) == 1 and not stored.plotly
    ld.set_output("widget")
    shown(box)
    assert stored.plotly


def test_an_output_shows_what_the_kernel_knows_of_it_or_else_a_note():
    known = w.Output()
    known.append_stdout("\x1b[31m<b>")
    for thing in (Image(data=b"\x89PNG\r\n\x1a\n"), Markdown("*"), line_demo()):
        known.append_display_data(thing)
    page = page_of(w.VBox([known]))
    assert page.pre.get_text() == "<b>" and page.img["src"].startswith("data:image/png;base64,iVB")
    assert "left out" in page.em.get_text() and page.select("[data-lindemo=demo]")


def test_a_demo_that_an_output_has_just_caught_leaves_a_note_and_keeps_no_plotly():
    catcher = w.Output(msg_id="the running cell")
    assert bundle.packed_plotly() not in shown(line_demo())["text/html"]
    catcher.msg_id = ""
    assert "earlier cell" in page_of(w.Tab([catcher])).em.get_text()
    assert bundle.packed_plotly() in shown(line_demo())["text/html"]


@pytest.mark.parametrize("index", [None, 0, 1])
def test_folds_are_open_as_in_jupyter(index):
    folds = w.Accordion([w.Label("Why?"), line_demo()])
    folds.selected_index = index
    assert [fold.has_attr("open") for fold in page_of(folds)("details")] == [index == 0, index == 1]


def test_a_grid_keeps_its_places_but_no_other_style():
    grid = w.GridspecLayout(1, 3)
    grid[0, :2], grid[0, 2] = line_demo(), w.Label("Aside")
    inner = page_of(grid).select_one(".nb-grid > div")
    assert 'grid-template-areas:"widget001 widget001 widget002"' in inner["style"]
    assert [cell["style"] for cell in inner.children] == [f"grid-area:widget00{i}" for i in (1, 2)]
    grid.layout.grid_template_columns = "1fr; position: fixed"
    assert "fixed" not in boxes.describe(grid)["style"]


@pytest.mark.parametrize(
    ("kind", "flow", "expected"),
    [(w.Box, None, "row"), (w.Box, "column", "column"), (w.VBox, "row wrap", "row")],
)
def test_a_box_runs_the_way_that_its_layout_says(kind, flow, expected):
    assert boxes.describe(kind(layout=w.Layout(flex_flow=flow)))["kind"] == expected

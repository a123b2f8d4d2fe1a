"""A notebook of demos in boxes, and what any page that is made from it must do."""

import pytest
from playwright.sync_api import expect

from tests.browser.dragging import LINE, drag_and_check, making
from tests.browser.driver import DemoView

LABEL = "<b>$a$ or $b$</b>"
CELLS = [
    f"""
import time, ipywidgets as w, pandas as pd, plotly.graph_objects as go, lindemo as ld
from IPython.display import display
def line():
    return {making(LINE)}
def titled(box, *titles):
    for i, title in enumerate(titles):
        box.set_title(i, title)
    return box
caught = w.Output()
with caught:
    display(pd.DataFrame({{"caught": [1]}}))
    display(line())
time.sleep(1)  # nbclient can miss a reply that crosses its message to the Output.
""",
    f"""
words = [w.HTML("</div><h3>Exercise</h3><i>Unclosed"), w.Label({LABEL!r}), w.IntSlider()]
w.VBox([*words, w.HBox([line(), line()])])
""",
    "w.GridBox([line(), line()], layout=w.Layout(grid_template_columns='repeat(2, 1fr)'))",
    """
figure = go.FigureWidget(go.Scatter(y=[1, 2]))
titled(w.Tab([w.Label("Read on"), caught, figure]), "One", "Two", "Three")
""",
    """
inner = titled(w.Tab([w.Label("Think first"), line()]), "Hint", "Solution")
folds = titled(w.Accordion([inner]), "Answer")
folds.selected_index = None
folds
""",
]
ROW, GRID, TABBED, FOLDED = (0, 1), (2, 3), 4, 5


def demos(page):
    expect(page.locator(".lindemo")).to_have_count(FOLDED + 1, timeout=60_000)
    return page.locator(".lindemo").all()


def label(page, text):
    return page.locator(".nb-tabs > label, summary").get_by_text(text, exact=True)


def check_text(page):
    column = page.locator(".nb-column").first
    expect(column.get_by_role("heading", name="Exercise")).to_be_visible()
    expect(column.get_by_text(LABEL, exact=True)).to_have_css("font-style", "normal")
    expect(column.get_by_text("(IntSlider) is left out")).to_be_visible()


def check_columns(page):
    """Demos share a row on a laptop, and have the whole width on a phone."""
    every, size = demos(page), page.viewport_size
    for pair in (ROW, GRID):
        left, right = (every[i].bounding_box() for i in pair)
        assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    page.set_viewport_size({"width": 390, "height": 800})
    for pair in (ROW, GRID):
        upper, lower = (every[i].bounding_box() for i in pair)
        assert upper["x"] == lower["x"] and upper["y"] < lower["y"]
        assert upper["width"] > 290 and upper["x"] + upper["width"] <= 390
    page.set_viewport_size(size)


def check_tabs_and_folds(page):
    every = demos(page)
    expect(page.get_by_text("Read on", exact=True)).to_be_visible()
    for hidden in (every[TABBED], every[FOLDED], page.get_by_text("Think first", exact=True)):
        expect(hidden).to_be_hidden()
    label(page, "Two").click()
    expect(page.get_by_role("columnheader", name="caught")).to_be_visible()
    drag_and_check(DemoView(page, TABBED), LINE)
    label(page, "Answer").click()
    label(page, "Solution").click()
    expect(every[TABBED]).to_be_visible()  # Each set of tabs has its own choice.
    drag_and_check(DemoView(page, FOLDED), LINE)


def follow_link(page, index):
    """Copy the link to a demo that is on view, and check that it brings a fresh page there."""
    view = DemoView(page, index)
    view.drag("w0", 0.6)
    tuned = view.readout("mse")
    view.press("link")
    address = view.root.get_by_role("textbox", name="Link").input_value()
    page.goto("about:blank")
    page.goto(address)
    expect(view.root).to_be_in_viewport(ratio=0.5, timeout=30_000)
    expect(view.root).to_be_visible()
    assert view.readout("mse") == pytest.approx(tuned)

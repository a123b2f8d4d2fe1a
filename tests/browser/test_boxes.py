"""Boxes, wide tables and long lines in a page from `lindemo export`, on screen and on paper."""

import pytest
from playwright.sync_api import expect

from lindemo.cli import main
from tests.browser import boxed, hosts

CELLS = [
    *boxed.CELLS,
    """
bill = "The whole table's bill, in dollars, before any tip"
table = ld.load_dataset("tips").rename(columns={"total_bill": bill})
ld.fit_ols(table, "tip", [bill, "size"]).summary()
""",
    "pd.DataFrame([[-1.234567] * 12])",
    "pd.DataFrame([[-1.234567e-100] * 20])",
    f"print('{'long ' * 60}')",
]
A4 = {"width": 718, "height": 1000}
CUT_OFF = "(all) => all.filter((el) => el.scrollWidth > el.clientWidth + 1).length"
LINES = """(el) => {
  const range = new Range();
  range.selectNodeContents(el);
  return range.getClientRects().length;
}"""


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("boxes") / "boxes.ipynb"
    hosts.write_notebook(path, CELLS)
    assert main(["export", str(path)]) == 0
    return path.with_suffix(".html").as_uri()


def test_boxes_keep_their_text_and_columns(page, address):
    page.goto(address)
    boxed.check_text(page)
    boxed.check_columns(page)


def test_tabs_and_folds_start_as_in_jupyter_and_a_link_brings_them_up(page, address):
    page.goto(address)
    boxed.check_tabs_and_folds(page)
    boxed.follow_link(page, boxed.FOLDED)
    boxed.label(page, "Two").click()
    boxed.follow_link(page, boxed.TABBED)
    expect(boxed.demos(page)[boxed.FOLDED]).to_be_hidden()


def test_a_bad_link_is_refused_on_view_and_opens_no_fold(page, tmp_path):
    cells = [boxed.CELLS[0], boxed.CELLS[-1], "line()"]
    hosts.write_notebook(tmp_path / "a.ipynb", cells)
    assert main(["export", str(tmp_path / "a.ipynb")]) == 0
    page.goto((tmp_path / "a.html").as_uri() + "#lindemo=1.cut")
    expect(page.get_by_text("This link is damaged")).to_be_in_viewport()
    expect(page.locator(".lindemo").first).to_be_hidden()


def test_a_wide_table_uses_the_margins_and_scrolls_on_a_phone(page, address):
    page.goto(address)
    summary = page.locator("main > .nb-html").first
    column = page.locator("main > pre").first.bounding_box()["width"]
    assert summary.bounding_box()["width"] > column
    assert not summary.evaluate_all(CUT_OFF)
    page.set_viewport_size({"width": 390, "height": 800})
    assert summary.evaluate_all(CUT_OFF)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_paper_gets_every_column_line_and_tab_but_no_closed_fold(new_page, address):
    page = new_page(viewport=A4)
    page.goto(address)
    demos = boxed.demos(page)
    # Printing waits for nothing, so a figure in a hidden tab must be drawn already.
    page.locator(".nb-tabs [data-lindemo=figure] .point").first.wait_for(state="attached")
    page.emulate_media(media="print")

    assert not page.locator("html, main > pre, main > .nb-html").evaluate_all(CUT_OFF)
    for table in page.locator("main > .nb-html table").all()[:2]:  # No number is broken in two.
        assert table.locator("td").last.evaluate(LINES) == 1
    order = [boxed.label(page, "One"), page.get_by_text("Read on", exact=True)]
    order += [boxed.label(page, "Two"), demos[boxed.TABBED]]
    order += [boxed.label(page, "Three"), page.get_by_role("figure").last]
    tops = [part.bounding_box()["y"] for part in order]
    assert tops == sorted(set(tops))
    expect(demos[boxed.FOLDED]).to_be_hidden()

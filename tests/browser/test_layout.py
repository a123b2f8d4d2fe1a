"""Any table, any screen: nothing is cut, overprinted, ambiguous or out of reach."""

import pytest
from playwright.sync_api import expect

from lindemo import live
from tests import awkward, catalog
from tests.browser import hosts
from tests.browser.driver import DemoView
from tests.browser.screens import SCREENS, Screens, make

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def screens(page, tmp_path):
    return Screens(page, tmp_path)


@pytest.mark.thorough
@pytest.mark.parametrize("name", catalog.DEMOS)
def test_every_demo_is_legible_on_every_table_and_screen(page, tmp_path, name):
    screens = Screens(page, tmp_path, plotly=False)
    found = screens.survey({table: make(name, table) for table in awkward.TABLES})
    assert found + screens.inspect(make(name, "long names"), lesson=True) == []


def test_the_hardest_tables_are_legible(screens):
    tables = ["numbered levels", "billions", "13 weights"]
    assert screens.survey({table: make("tune_demo", table) for table in tables}) == []


def test_the_check_finds_each_kind_of_fault(screens):
    a, b = (live.Slider(name, 0, 2e9, label="same") for name in "ab")
    readouts = [live.Readout("left", a), live.Readout("right", b), live.Line("A long line.")]
    demo = live.Demo("Faulty", [live.Panel([dict(x=[0, 1], y=[0, 1])])], readouts=readouts)
    screens.page.add_style_tag(
        content="""
        .ld-box { width: 3em !important }
        [type=range] { width: 84px !important }
        .ld-readout + .ld-readout { margin-left: -7em }
        .ld-plain { max-width: 3em; overflow: hidden; white-space: nowrap }
        .ld-stage { max-height: 80px }
        .ld-notes { width: 2000px; height: 900px }"""
    )
    found = "\n".join(screens.inspect(demo, ["present"]))
    kinds = ["cut: the box", 'cut: "A long', "overlap", "alike", "track", "tiny", "sideways"]
    assert [kind for kind in [*kinds, "overflow"] if f": {kind}" not in found] == []


def test_the_check_finds_a_lesson_that_jumps(screens):
    screens.page.add_style_tag(content='[data-guide-step="2"] { height: 500px }')
    found = screens.inspect(live.Demo("Jumpy", steps=["One.", "Two."]), ["notebook"], lesson=True)
    assert [fault.split(": ")[:2] for fault in found] == [["notebook, step2", "jump"]]


def test_in_present_a_wide_demos_lesson_stands_beside_tall_plots(page, tmp_path):
    screens = Screens(page, tmp_path, plotly=False)
    view = screens.load(make("logistic_demo", "default"))
    view.tap("guide")
    for screen, beside in [("present", True), ("notebook", False)]:
        screens.switch(screen)
        assert not screens.faults()
        card, plots = (view.root.locator(s).bounding_box() for s in (".ld-card", ".ld-panels"))
        assert (card["x"] + card["width"] <= plots["x"]) == beside
        assert not beside or plots["height"] > 360


def test_on_a_phone_a_lesson_leads_with_the_plot_that_it_is_about(page, tmp_path):
    screens = Screens(page, tmp_path, plotly=False)
    view = screens.load(make("constant_model_demo", "default"))
    screens.switch("phone")
    curve = view.root.locator(".ld-panel").last
    leading = [at for at in screens.moments(True) if "ld-main" in curve.get_attribute("class")]
    assert leading == ["step3", "step4-answered", "step5", "step5-done"]


def test_a_wide_table_and_a_long_menu_fit_a_phone(screens):
    names = [f"Surface habitable déclarée, tous étages compris, bâtiment {n}" for n in "AB"]
    rows = [[name, *(live.Number(-1.234e9 * k) for k in range(1, 7))] for name in names]
    table = live.Table(rows, header=["Model", *(f"score {k}" for k in range(6))])
    menu = live.Choice("column", names, style="menu")
    demo = live.Demo("Wide", [table], controls=[menu], readouts=[live.Readout("at", menu.index)])
    assert screens.inspect(demo, SCREENS) == []
    screens.view.control("column").select_option(names[1])
    assert screens.view.readout("at") == 1


def test_on_a_phone_any_slider_is_in_view_with_its_number_and_plot(new_page, exported):
    view = exported(make("tune_demo", "13 weights"), new_page(**PHONE))
    last = view.root.locator("input[type=range]:visible").last
    last.evaluate("(el) => el.scrollIntoView({block: 'end'})")
    for part in (last, view.stage(), view.root.locator('[data-readout="mse"]')):
        expect(part).to_be_in_viewport(ratio=0.95)

    # A swipe that starts on a track scrolls the page, and leaves the weights alone.
    last.evaluate("(el) => el.scrollIntoView({block: 'center'})")
    box, mse, top = last.bounding_box(), view.readout("mse"), view.page.evaluate("scrollY")
    touch = view.page.context.new_cdp_session(view.page)
    for kind, ys in [("Start", [0]), *(("Move", [y]) for y in range(15, 150, 15)), ("End", [])]:
        points = [{"x": box["x"] + 30, "y": box["y"] + box["height"] / 2 + y} for y in ys]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        view.frames(1)
    assert view.page.evaluate("scrollY") < top - 60
    assert view.readout("mse") == mse


def test_a_track_follows_its_formulas_and_the_thumb_takes_a_detent(exported):
    centre, fine = live.Slider("centre", 0, 1e6, value=5e5), live.Slider("fine", 0, 1e6, value=5e5)
    fine.track, fine.detent = (centre - 1, centre + 1), centre + 0.50012345
    view = exported(live.Demo("Fine", readouts=[live.Readout("gap", fine - centre)]))
    view.drag("fine", 0.25)
    assert view.readout("gap") == pytest.approx(-0.5, abs=0.02)
    view.drag("fine", 0.75)
    assert view.readout("gap") == pytest.approx(0.50012345, abs=1e-9)
    for _ in range(3):  # The keyboard is not trapped by it.
        view.control("fine").press("ArrowRight")
    assert view.readout("gap") == pytest.approx(0.506, abs=1e-6)
    view.type("centre", 500000.25)
    assert view.control("fine").get_attribute("max") == "500001.25"


def test_a_status_keeps_its_height_and_parts_follow_visible(exported):
    a = live.Slider("a", 0, 1, value=0)
    status = live.Status((a > 0.5, "✓ " + "A long sentence. " * 12), otherwise="Short.")
    extra = live.Toggle("extra", visible=a > 0.5)
    view = exported(live.Demo("Status", controls=[a, status, extra]))
    line = view.root.get_by_role("status").first
    height = line.bounding_box()["height"]
    assert line.text_content() == "Short." and not view.control("extra").is_visible()
    view.type("a", 1)
    assert line.bounding_box()["height"] == height and view.control("extra").is_visible()
    assert "ld-highlight" in line.get_attribute("class")


def test_a_toggle_takes_another_control_along(exported):
    rate, fast = live.Slider("rate", 0, 9), live.Toggle("fast")
    fast.on_change = lambda new: [(rate, 1 + 7 * new)]
    view = exported(live.Demo("Tied", controls=[rate, fast]))
    view.control("fast").check()
    expect(view.root.locator('[data-box="rate"]')).to_have_value("8")


def test_a_double_click_lets_a_glide_finish(exported):
    a = live.Slider("a", 0, 1, value=0)
    view = exported(live.Demo("Glide", controls=[a, live.Button("go", "Go", [(a, 1)], seconds=1)]))
    view.root.locator('[data-action="go"]').dblclick()
    expect(view.root.locator('[data-box="a"]')).to_have_value("1")


def test_print_keeps_the_numbers_and_drops_the_buttons(exported):
    view = exported(live.Demo("Print", readouts=[live.Readout("a2", live.Slider("a", 0, 1) ** 2)]))
    view.page.emulate_media(media="print")
    assert view.root.locator('[data-readout="a2"]').is_visible()
    assert not view.root.locator("button:visible").count()


def test_shift_enter_after_a_drag_moves_on_and_keeps_the_tuning(lab, new_page):
    page = new_page(viewport={**hosts.VIEWPORT, "height": 1000})
    notebook = lab.open(page, "import lindemo as ld\ndemo = ld.tune_demo()\ndemo", "later = 1")
    view, first = DemoView(page), notebook.python("id(demo)")
    view.drag("w0", 0.8)
    tuned = view.value("w0")
    for touch in (lambda: None, view.root.locator('[data-readout="mse"]').click):
        touch()
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(f"() => {notebook.PANEL}.content.activeCellIndex === 1")
        assert (notebook.python("id(demo)"), view.value("w0")) == (first, tuned)


def test_a_demo_that_shift_enter_makes_is_in_view(lab, page):
    above = "# A line of the introduction.\n" * 18
    making = "import lindemo as ld\nld.tune_demo(x='X0').guide()"
    notebook = lab.open(page, above, making, *[above] * 3, run=False)
    notebook.cell(1).locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    page.locator(".ld-main[data-drawn]").wait_for(state="attached")
    for part in (".ld-header", ".ld-way"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9, timeout=20_000)


def test_a_demo_fits_what_jupyterlab_leaves_of_a_phones_width(lab, new_page):
    page = new_page(viewport={"width": 390, "height": 844})
    notebook = lab.open(page, "import lindemo as ld\nld.tune_demo(x='X0')")
    notebook.command("application:toggle-left-area")
    output = page.locator(".jp-OutputArea-output:has(.lindemo)")
    page.wait_for_function("(el) => el.clientWidth > 240", arg=output.element_handle())
    DemoView(page)
    assert output.evaluate("(el) => el.scrollWidth - el.clientWidth") == 0

"""Every demo, as a lecture hall needs it: right, on one screen, in any theme, for everyone."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import lindemo as ld
from lindemo import live
from tests.browser.driver import DemoView, as_array
from tests.catalog import DEMOS

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# What JupyterLab leaves for an output in a 1280 × 720 window, with its file browser open.
OUTPUT = {"width": 848, "height": 570}
OVERFLOWING = """(root) => {
  const frame = root.getBoundingClientRect();
  return [...root.querySelectorAll("input, button, select, table, .ld-stage, .ld-number")]
    .filter((el) => !el.closest(".js-plotly-plot, .ld-label"))
    .filter((el) => el.getBoundingClientRect().right > frame.right + 1).map((el) => el.outerHTML);
}"""


def work(view, demo, name, control):
    """Change a control in the page by keyboard, and make the same change in Python."""
    inputs = view.control(name)
    if isinstance(control, live.Slider):
        value = control.low + 0.7 * (control.high - control.low)
        value = round(value) if control.whole else value
        view.type(name, repr(value))
    elif isinstance(control, live.Toggle):
        inputs.press("Space")
        value = not getattr(demo, name)
    elif control.style == "buttons":
        inputs.last.press("Space")
        value = control.options[-1]
    else:
        inputs.press("End")
        value = control.options[-1]
    if isinstance(control, live.Slider):
        setattr(demo, name, value)  # Typing a value takes no other control along.
    else:
        demo.drag(name, value)


def assert_same_numbers(view, demo):
    view.frames()
    shown = view.root.locator("[data-readout]").evaluate_all(
        "(els) => els.map((el) => [el.dataset.readout, Number(el.dataset.value)])"
    )
    assert shown
    for name, value in shown:
        np.testing.assert_allclose(value, getattr(demo, name), 1e-7, 1e-9, err_msg=name)


@pytest.mark.parametrize(
    "name", [n if n == "tune_demo" else pytest.param(n, marks=pytest.mark.thorough) for n in DEMOS]
)
def test_a_demo_fits_works_by_keyboard_and_agrees_with_python(page, tmp_path, name):
    demo, requests = DEMOS[name](), []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": OUTPUT["width"] + 32, "height": 720})
    page.goto(demo.to_html(tmp_path / "demo.html").as_uri())
    view = DemoView(page, plotly=False)
    size = view.root.bounding_box()
    assert size["height"] <= OUTPUT["height"] and not view.root.evaluate(OVERFLOWING)
    assert_same_numbers(view, demo)

    for each, control in demo.controls.items():
        if view.control(each).count() and view.control(each).first.is_visible():
            work(view, demo, each, control)
            assert_same_numbers(view, demo)
            assert view.root.bounding_box()["height"] == pytest.approx(size["height"], abs=1), each

    page.set_viewport_size({"width": 400, "height": 800})
    view.frames()
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    assert not view.root.evaluate(OVERFLOWING)
    assert view.stage().bounding_box()["width"] > 300
    assert all(url.startswith(("file:", "blob:", "data:")) for url in requests)

    if not AXE.exists():
        pytest.skip("the accessibility check needs axe-core: run `npm install`")
    page.evaluate(AXE.read_text("utf-8"))
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(view.root).to_have_attribute("data-theme", scheme)
        found = view.root.evaluate("async (root) => (await axe.run(root)).violations")
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert not [(v["id"], v["nodes"][0]["html"]) for v in serious]


def test_twelve_weights_fit_too(exported, page):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(50, 9, (80, 12))).add_prefix("a rather long name ")
    page.set_viewport_size({"width": OUTPUT["width"] + 32, "height": 720})
    view = exported(ld.tune_demo(table, table.columns[-1]))
    assert view.root.bounding_box()["height"] <= OUTPUT["height"]
    assert view.stage().bounding_box()["height"] > 200


def test_markup_in_names_stays_text(exported, page):
    names = ['</script><img src=x onerror="window.ran=1">', '<a href="x">$1$ &amp; %{x}</a>']
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 2)), columns=names)
    view = exported(ld.tune_demo(table, names[0]))
    expect(view.root.locator("[data-role=xtitle]")).to_have_text(names[1])
    expect(view.root.locator(".ld-header")).to_contain_text(names[0])
    assert names[0] in page.title()
    assert page.locator("img, a").count() == 0
    assert page.evaluate("window.ran") is None


def test_present_goes_full_screen_with_large_type(exported, new_page):
    view = exported(ld.tune_demo(), new_page(viewport={"width": 1920, "height": 1080}))
    type_size = "(el) => parseFloat(getComputedStyle(el.querySelector('.ld-demo')).fontSize)"
    small = view.root.evaluate(type_size)
    view.press("present")
    view.page.wait_for_function("document.fullscreenElement")
    assert view.root.evaluate(type_size) > 1.8 * small
    assert view.root.evaluate("(el) => el.scrollHeight") <= 1080
    view.page.wait_for_function("document.querySelector('.ld-panels .ld-marks').width > 1000")
    view.press("present")
    view.page.wait_for_function("!document.fullscreenElement")


def test_reveal_glides_unless_motion_is_reduced(exported, page):
    demo = ld.tune_demo(ld.load_dataset("commute"), "minutes", "departure_hour")
    view = exported(demo)
    watch = """(root) => new Promise((resolve) => {
      const [seen, mse] = [new Set(), root.querySelector('[data-readout="mse"]')];
      new MutationObserver(() => {
        seen.add(mse.dataset.value);
        if (root.textContent.includes("The best fit")) resolve(seen.size);
      }).observe(mse, { attributes: true });
      root.querySelector('[data-action="reveal"]').click();
    })"""
    assert view.root.evaluate(watch) > 2
    view.press("reset")
    page.emulate_media(reduced_motion="reduce")
    assert view.root.evaluate(watch) == 1
    assert view.readout("mse") == demo.best_mse


def test_a_finger_moves_sliders_and_points(exported, new_page):
    a, b = live.Slider("a", 0, 1, value=0.1), live.Slider("b", 0, 1, value=0.1)
    unit = dict(range=[0, 1])
    dot = dict(x=a[None], y=b[None], mode="markers")
    demo = live.Demo("Touch", [live.Panel([dot], x=unit, y=unit, gesture=live.Drag(a, b))])
    page = new_page(viewport={"width": 400, "height": 800}, has_touch=True, is_mobile=True)
    view, session = exported(demo, page), page.context.new_cdp_session(page)

    def swipe(start, end):
        for i, (x, y) in enumerate(np.linspace(start, end, 6)):
            kind = "touchMove" if i else "touchStart"
            session.send("Input.dispatchTouchEvent", dict(type=kind, touchPoints=[dict(x=x, y=y)]))
        session.send("Input.dispatchTouchEvent", dict(type="touchEnd", touchPoints=[]))
        view.frames()

    swipe(view.pixel(0.1, 0.1), view.pixel(0.3, 0.8))
    assert (view.value("a"), view.value("b")) == pytest.approx((0.3, 0.8), abs=0.01)
    box = view.control("a").bounding_box()
    swipe(*[(box["x"] + s * box["width"], box["y"] + box["height"] / 2) for s in (0.3, 0.9)])
    assert view.value("a") == pytest.approx(0.9, abs=0.04)
    view.stage().press("ArrowDown")
    view.frames()
    assert 0.7 < view.value("b") < 0.79


def test_an_export_keeps_modest_kernel_controls_live_and_explains_the_rest(exported):
    few, many = live.Slider("few", 0, 5, 0.5, value=1), live.Slider("many", 0, 1)
    square = live.compute(lambda few: few**2 if few > 2 else 0.0, few)
    readouts = [live.Readout("square", square), live.Readout("other", live.compute(float, many))]
    view = exported(live.Demo("Kernel", readouts=readouts))
    view.type("few", 3.6)
    assert (view.value("few"), view.readout("square")) == (3.5, 12.25)
    expect(view.control("many")).to_be_disabled()
    expect(view.root).to_contain_text("many. This needs a running kernel, because")


def test_a_demo_follows_jupyterlabs_theme(lab, page):
    notebook = lab.open(
        page,
        "import lindemo as ld\nld.tune_demo([1, 2, 3], [2, 1, 5])",
    )
    view = DemoView(page)
    assert view.root.bounding_box()["width"] >= OUTPUT["width"]
    assert np.median(as_array(view.root.screenshot())) > 240
    for theme, ink in [("Dark", "rgb(230, 233, 238)"), ("Light", "rgb(29, 35, 43)")]:
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(view.root).to_have_attribute("data-theme", theme.lower(), timeout=30_000)
        expect(view.root.locator(".xtick text").first).to_have_css("fill", ink, timeout=30_000)

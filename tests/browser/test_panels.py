"""Inside a panel: handles, turning, depth, lettering, and the sketch that comes before plotly."""

from itertools import pairwise

import numpy as np
import pytest

from lindemo import live
from lindemo.kit import marks
from lindemo.live import page as pages
from tests.browser.driver import DemoView, as_array, where

RED, GREEN, BLUE = "#ff0000", "#00c000", "#0000ff"
ENDS = np.array([0.0, 10.0])
SPAN = dict(range=[0, 10])
NO_WEBGL = """const get = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind.includes("webgl") ? null : get.call(this, kind, ...rest);
}"""
HOLD = """window.hold = setInterval(
  () => dispatchEvent(new PointerEvent("pointermove", { buttons: 1 })), 10)"""


class Sketched(DemoView):
    """A demo as soon as it has drawn anything, without waiting for plotly."""

    def show(self):
        self.root.locator("[data-drawn]").wait_for()


def line():
    """A line with a handle that lifts it, which can be taken anywhere, and one that tilts it."""
    level, slope = live.Slider("level", -50, 50, 0.01, value=5), live.Slider("slope", -9, 9, 0.01)
    heights = level + slope * (ENDS - 5)
    lift = live.Handle(
        5, level, changes=lambda rise: [(level, level + rise)], label="lift", along=(ENDS, heights)
    )
    tilt = live.Handle(
        9, level + 4 * slope, changes=lambda rise: [(slope, slope + rise / 4)], label="tilt"
    )
    traces = [marks.points([2], [8], color=RED, size=12), marks.curve(ENDS, heights)]
    panel = live.Panel(traces, x=SPAN, y=SPAN, gesture=[lift, tilt])
    return live.Demo("Line", [panel], controls=[level, slope])


def plane(title="x"):
    """A level sheet with a handle, a red point over it and a green one under it."""
    level = live.Slider("level", 0, 10, 0.01, value=5)
    traces = [
        marks.points([4], [6], [5.8], color=RED, size=8),
        marks.points([6], [4], [4.2], color=GREEN, size=8),
        marks.surface(ENDS, ENDS, level + np.zeros((2, 2)), color=BLUE, opacity=0.4),
    ]
    lift = live.Handle(9, 9, level, changes=lambda rise: [(level, level + rise)], label="lift")
    axes = {letter: dict(SPAN, title=f"{title} {letter}") for letter in "xyz"}
    below = live.Button("below", "Below", camera={"eye": dict(x=1.4, y=-1.4, z=-0.9)})
    return live.Demo("Plane", [live.Panel(traces, **axes, gesture=lift)], controls=[level, below])


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def knob(view, label):
    return view.root.locator(f'[data-handle="{label}"]')


def spot(view, color=RED):
    return where(view.picture(), color, 60).mean(axis=0)


def settled(view):
    view.frames()
    view.root.locator("[data-drawn=plotly]").wait_for()
    return view


def lettering(view):
    return view.stage().evaluate(
        """(el) => [...el.querySelectorAll(".ld-lettering span, .xtick text, .ytick text")]
          .filter((each) => each.textContent)
          .map((each) => ({ ...each.getBoundingClientRect().toJSON(), text: each.textContent,
            whole: each.title, role: each.dataset.role ?? each.parentNode.classList[0] }))"""
    )


def test_handles_lift_and_tilt_a_line(exported, page):
    view = settled(exported(line()))
    page.mouse.move(*view.pixel(2, 5))
    assert view.stage().evaluate("(el) => el.style.cursor") == "ns-resize"
    view.stroke(view.pixel(2, 5), view.pixel(3, 7))
    view.stroke(view.pixel(9, 7), view.pixel(9, 3))
    assert (view.value("level"), view.value("slope")) == pytest.approx((7, -1), abs=0.05)

    before = view.pixel(1, 1)
    view.stroke(view.pixel(1, 1), view.pixel(4, 4))
    assert settled(view).pixel(1, 1) == before, "a drag on nothing does not zoom"

    knob(view, "lift").press("ArrowUp")
    view.frames()
    assert 7.05 < view.value("level") < 7.5

    view.type("level", 40)
    assert abs(middle(knob(view, "lift"))[1] - view.pixel(5, 10)[1]) < 12, "it waits at the edge"
    view.stroke(middle(knob(view, "lift")), view.pixel(5, 4))
    assert view.value("level") == pytest.approx(4, abs=0.2)


@pytest.mark.parametrize("webgl", [True, False])
def test_a_plane_is_lifted_turned_and_reset(page, tmp_path, webgl):
    if not webgl:
        page.add_init_script(NO_WEBGL)
    page.emulate_media(reduced_motion="reduce")
    page.goto(plane().to_html(tmp_path / "plane.html").as_uri())
    view = Sketched(page)
    home, start = spot(view), middle(knob(view, "lift"))
    view.stroke(start, start + np.array([0, 40]))
    assert view.value("level") < 4.5
    assert middle(knob(view, "lift"))[1] == pytest.approx(start[1] + 40, abs=2)
    np.testing.assert_allclose(spot(view), home, atol=0.5)

    corner = middle(view.stage()) - 120
    view.stroke(corner, corner + np.array([150, 0]))
    assert np.linalg.norm(spot(view) - home) > 10
    view.press("reset")
    np.testing.assert_allclose(spot(view), home, atol=0.5)

    def clear(color):
        return len(where(view.picture(), color)) > 50

    assert clear(RED) and not clear(GREEN), "what is under the sheet is veiled"
    view.press("below")
    assert clear(GREEN) and not clear(RED)
    page.locator(f"[data-drawn={'plotly' if webgl else 'sketch'}]").wait_for()


@pytest.mark.parametrize("demo", [line, plane])
def test_plotly_waits_for_the_hand_and_takes_over_with_no_jump(page, tmp_path, demo):
    page.add_init_script(HOLD)
    page.goto(demo().to_html(tmp_path / "demo.html").as_uri())
    view = Sketched(page)
    page.wait_for_timeout(700)
    assert view.root.locator("[data-drawn=sketch]").count() == 1
    sketch, at = view.picture(), spot(view)
    page.evaluate("clearInterval(hold); dispatchEvent(new PointerEvent('pointerup'))")
    np.testing.assert_allclose(spot(settled(view)), at, atol=0.6)
    assert (np.abs(view.picture() - sketch).max(axis=2) > 60).mean() < 0.003
    page.emulate_media(media="print")
    view.root.locator("[data-drawn=sketch]").wait_for()


@pytest.mark.parametrize("demo", [line, plane])
def test_a_swipe_scrolls_the_page_unless_it_starts_on_a_handle(exported, new_page, demo):
    page = new_page(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    view, session = settled(exported(demo(), page)), page.context.new_cdp_session(page)
    page.evaluate("document.body.style.minHeight = '3000px'; scrollTo(0, 0)")

    def swipe(start, way):
        for i, (x, y) in enumerate(np.linspace(start, start + np.array(way), 8)):
            kind = "touchMove" if i else "touchStart"
            session.send("Input.dispatchTouchEvent", dict(type=kind, touchPoints=[dict(x=x, y=y)]))
        session.send("Input.dispatchTouchEvent", dict(type="touchEnd", touchPoints=[]))
        view.frames()

    swipe(middle(knob(view, "lift")), (0, -30))
    level, before = view.value("level"), middle(knob(view, "lift"))
    assert level > 5.5 and page.evaluate("scrollY") == 0
    free = middle(view.stage()) + np.array([-80, 70])
    swipe(free, (120, 0))
    assert (np.linalg.norm(middle(knob(view, "lift")) - before) > 5) == (demo is plane)
    settled(view)
    swipe(free, (0, -90))
    page.wait_for_function("scrollY > 20")
    assert view.value("level") == level


def test_3d_lettering_stays_whole_in_any_panel_from_any_side(exported, page):
    name = "Monthly rent with <heating> and all other fees, by the declared area ($)"
    view = exported(plane(name))
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 720})
        for key in ["ArrowLeft"] * 3 + ["ArrowUp", "ArrowUp"]:
            for _ in range(4):
                view.stage().dispatch_event("keydown", {"key": key})
            view.frames(2)
            box, labels = view.stage().bounding_box(), lettering(view)
            for each in labels:
                assert box["x"] - 1 <= each["left"] and each["right"] <= box["x"] + box["width"] + 1
                assert (
                    box["y"] - 1 <= each["top"] and each["bottom"] <= box["y"] + box["height"] + 1
                )
            titles = [each for each in labels if each["role"].endswith("title")]
            assert len({each["text"] for each in titles}) == 3
            assert [each["whole"] for each in titles] == [f"{name} {a}" for a in "xyz"]


def test_ticks_read_as_their_places_and_keep_apart(exported, page):
    ranges = [[1999.5, 2002.5], [1.7e9, 1.7e9 + 600], [0, 3.1e9], [-1e-6, 4e-6], [1, 1 + 1e-9]]
    ranges += [[2e5, 1.4e6], [-1.3e6, 1.3e6]]
    which = live.Slider("which", 0, len(ranges) - 1, 1, value=0)
    axis = dict(range=list(live.array(ranges)[which]))
    page.set_viewport_size({"width": 390, "height": 720})
    view = exported(live.Demo("Ticks", [live.Panel(dict(x=[0], y=[0]), x=axis, y=axis)]))
    for i in range(len(ranges)):
        view.type("which", i)
        labels = lettering(settled(view))
        ticks = sorted((t for t in labels if t["role"] == "xtick"), key=lambda t: t["left"])
        values = [float(tick["text"].replace("−", "-")) for tick in ticks]
        assert len(set(values)) == len(values) >= 2
        assert all(a["right"] < b["left"] for a, b in pairwise(ticks))
        for tick, value in zip(ticks, values, strict=True):
            assert tick["left"] < view.pixel(value, 0)[0] < tick["right"]
        for role in ("xtick", "ytick"):
            texts = [t["text"] for t in labels if t["role"] == role and t["text"] != "0"]
            assert len({"e" in text for text in texts}) == 1, texts
        assert i or values == [2000, 2001, 2002]


def test_a_saved_png_holds_the_numbers_and_the_turned_view(exported, page):
    level = live.Slider("level", 0, 1)
    panel = live.Panel(marks.points([2], [2], [9], color=RED, size=8), x=SPAN, y=SPAN, z=SPAN)
    readout = live.Readout("shown", level, color=GREEN)
    view = exported(live.Demo("Saved", [panel], readouts=[readout]))
    view.stroke(middle(view.stage()), middle(view.stage()) + np.array([120, 20]))
    with page.expect_download() as download:
        view.press("save")
    saved, screen = as_array(download.value.path().read_bytes()), as_array(view.root.screenshot())
    offsets = [
        where(each, RED).mean(axis=0) - where(each, GREEN).mean(axis=0) for each in (saved, screen)
    ]
    np.testing.assert_allclose(offsets[0] / 2, offsets[1], atol=1.5)


def test_a_plain_3d_figure_leaves_the_wheel_to_the_page(page, tmp_path):
    figure = {"data": [dict(type="scatter3d", x=[0, 1], y=[0, 1], z=[0, 1])]}
    body = pages.embed(figure, "figure") + '<div style="height: 3000px"></div>'
    path = tmp_path / "figure.html"
    path.write_text(pages.document("Figure", body), "utf-8")
    page.emulate_media(color_scheme="dark")
    page.goto(path.as_uri())
    drawn = page.locator("[data-drawn]")
    assert np.median(as_array(drawn.screenshot())) < 60
    page.mouse.move(*middle(drawn))
    page.mouse.wheel(0, 200)
    page.wait_for_function("scrollY > 100")

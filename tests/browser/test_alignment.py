"""Marks on the canvas land on the very pixels where plotly draws the same data."""

import numpy as np
import pytest

import lindemo as ld
from lindemo import live
from lindemo.kit import colors, marks
from tests.browser.driver import as_array, where

COLORS = ["#ff0000", "#00c000", "#0000ff"]
POINTS = np.array([[1.7e9 + 300, 0.004, -30], [1.7e9 + 700, 0.0065, 20], [1.7e9 + 450, 0.0055, 45]])
RANGES = [[1.7e9, 1.7e9 + 1000], [0.002, 0.008], [-100, 100]]


def twins(dimensions, **options):
    """Each point is drawn by plotly and, while `canvas` is on, covered by a larger canvas mark."""
    canvas = live.Toggle("canvas")
    traces = []
    for color, point in zip(COLORS, POINTS[:, :dimensions, None], strict=True):
        # The canvas leaves a trace to plotly if it has any property that the painter does not know.
        traces.append(marks.points(*point, color=color, size=8, marker_sizemode="diameter"))
        traces.append(marks.points(*point, color=color, size=14, visible=canvas))
    axes = {name: dict(range=span) for name, span in zip("xyz"[:dimensions], RANGES, strict=False)}
    return live.Demo("Twins", [live.Panel(traces, **axes, **options)])


def centres(view):
    picture = view.picture()
    found = [where(picture, color, 70) for color in COLORS]
    return np.array([pixels.mean(axis=0) for pixels in found]), sum(map(len, found))


def assert_aligned(view):
    view.page.mouse.move(0, 0)
    view.root.locator("[data-drawn=plotly]").wait_for()
    view.page.wait_for_timeout(400)
    by_plotly, few = centres(view)
    view.control("canvas").check()
    view.frames()
    by_canvas, many = centres(view)
    view.control("canvas").uncheck()
    assert many > 1.3 * few
    np.testing.assert_allclose(by_canvas, by_plotly, atol=1.2)
    return by_plotly


def drag_across(view, start, end):
    """Turn a 3D plot, or take up a 2D plot's zoom tool and draw a box."""
    view.root.locator("[data-drawn=plotly]").wait_for()
    for tool in view.root.locator("[data-title=Zoom]").all():
        tool.click()
    box = view.stage().bounding_box()
    view.stroke(
        *[(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)]
    )


@pytest.mark.parametrize(
    ("dimensions", "start", "end"),
    [(2, (0.2, 0.1), (0.85, 0.8)), (3, (0.5, 0.9), (0.58, 0.86))],
    ids=["zoom", "rotate"],
)
def test_marks_stay_on_plotlys_pixels(exported, page, dimensions, start, end):
    view = exported(twins(dimensions))
    first = assert_aligned(view)
    drag_across(view, start, end)
    moved = assert_aligned(view)
    assert np.abs(moved - first).max() > 10
    # The view survives a control and a change of theme, which has plotly draw anew.
    page.emulate_media(color_scheme="dark")
    np.testing.assert_allclose(assert_aligned(view), moved, atol=1.2)
    page.set_viewport_size({"width": 800, "height": 700})
    assert np.abs(assert_aligned(view) - moved).max() > 10


def test_marks_stay_on_plotlys_pixels_with_no_perspective(exported):
    camera = {"projection": {"type": "orthographic"}, "eye": dict(x=-1, y=2, z=-0.4)}
    assert_aligned(exported(twins(3, layout={"scene_camera": camera})))


def test_the_tuned_line_is_where_its_weights_say(exported):
    view = exported(ld.tune_demo(ld.load_dataset("commute"), "minutes", "departure_hour"))
    view.type("w0", 150)
    view.type("w1", -9)
    box, line = view.stage().bounding_box(), where(view.picture(), colors.MODEL)
    for hour in (7, 9.5):
        x, y = np.subtract(view.pixel(hour, 150 - 9 * hour), (box["x"], box["y"]))
        assert line[line[:, 0] == int(x), 1].mean() == pytest.approx(y, abs=1.5)


def test_edge_on_flattens_the_plane_to_a_line(exported):
    demo = ld.tune_demo()
    demo.weights = [3, 0.6, -0.4]
    view = exported(demo)

    def thickness():
        drawn = view.stage().evaluate(
            """(el) => {
              const canvas = el.querySelector(".ld-marks"), { width, height } = canvas;
              const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
              const found = [], from = canvas.getBoundingClientRect();
              const knobs = [...el.querySelectorAll(".ld-handle")]
                .map((knob) => knob.getBoundingClientRect());
              const nearHandle = (i) => knobs.some(({ x, y }) => Math.hypot(
                from.x + (i % width) - x - 12, from.y + i / width - y - 12) < 14);
              for (let i = 0; i < data.length; i += 4) {
                if (data[i + 3] > 40 && data[i] < 60 && !nearHandle(i / 4))
                  found.push([(i / 4) % width, i / 4 / width]);
              }
              return found;
            }"""
        )
        return np.sqrt(np.linalg.eigvalsh(np.cov(np.transpose(drawn)))[0])

    assert thickness() > 10
    view.press("edge_on")
    view.page.wait_for_timeout(600)
    assert thickness() < 2


def test_a_drag_works_if_plotlys_private_parts_are_missing(exported):
    x, y = (live.Slider(name, 0, 1, value=0.2) for name in "xy")
    mark, unit = marks.points(x, y, color=COLORS[0], size=12), dict(range=[0, 1])
    panel = live.Panel(mark, x=unit, y=unit, gesture=live.Drag(x, y))
    view = exported(live.Demo("Bare", [panel], controls=[x, y]))
    view.root.locator("[data-drawn=plotly]").wait_for()
    box, start, end = view.stage().bounding_box(), view.pixel(0.2, 0.2), view.pixel(0.6, 0.9)
    view.stage().evaluate("(el) => delete el.firstChild._fullLayout.xaxis._offset")
    view.stroke(start, end)
    assert (view.value("x"), view.value("y")) == pytest.approx((0.6, 0.9), abs=0.01)
    drawn = where(view.picture(), COLORS[0]).mean(axis=0) + np.array([box["x"], box["y"]])
    np.testing.assert_allclose(drawn, end, atol=1.5)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_saved_png_has_the_moving_marks_on_plotlys(exported, page, dimensions):
    view, found = exported(twins(dimensions)), []
    drag_across(view, (0.2, 0.1), (0.85, 0.8)) if dimensions == 2 else drag_across(
        view, (0.5, 0.9), (0.58, 0.86)
    )
    for shown in (False, True):
        view.control("canvas").set_checked(shown)
        with page.expect_download() as download:
            view.press("save")
        found.append(where(as_array(download.value.path().read_bytes()), COLORS[0], 70))
    assert len(found[1]) > 1.3 * len(found[0]) > 0
    np.testing.assert_allclose(found[1].mean(axis=0), found[0].mean(axis=0), atol=3)

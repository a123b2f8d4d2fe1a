"""The short cuts that keep a drag fluid show what the long way would."""

import numpy as np
import pytest

from lindemo import live
from lindemo.kit import marks
from tests.browser.driver import where

SPAN = dict(range=[0, 10])
#: Moves a held slider in each of 24 frames, which take `cost` ms more. Returns what each showed,
#: and then one at rest.
DRAG = """async (input, cost) => {
  const demo = input.closest(".lindemo");
  const number = (name) => +demo.querySelector(`[data-readout=${name}]`).dataset.value;
  const [clock, frame, frames] = [{ now: 0 }, window.requestAnimationFrame, []];
  // The page's clocks move only as they are told, so the machine's own speed does not matter.
  performance.now = () => clock.now;
  window.requestAnimationFrame = (draw) => frame(() => draw(clock.frame));
  const next = async () => {
    clock.frame = clock.now += 17;
    await new Promise(frame);
    clock.now += cost;
    await new Promise((resolve) => setTimeout(resolve));
    clock.now -= cost;
  };
  input.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, buttons: 1 }));
  for (let i = 1; i <= 25; i++) {
    if (i <= 24) {
      input.value = i / 4;
      input.dispatchEvent(new Event("input"));
    }
    await next();
    frames.push([demo.querySelector(".ld-marks").toDataURL(), number("large"), number("small")]);
  }
  window.requestAnimationFrame = frame;
  delete performance.now;
  return frames;
}"""
LET_GO = "dispatchEvent(new PointerEvent('pointerup'))"


def demo_of(level, *traces, **axes):
    numbers = [live.Readout("large", level), live.Readout("small", level, small=True)]
    return live.Demo("Slow", [live.Panel(traces, x=SPAN, y=SPAN, **axes)], readouts=numbers)


@pytest.mark.parametrize(("cost", "most_behind"), [(5, 0), (20, 3 / 4)])
def test_in_a_slow_drag_the_plot_and_its_number_come_first(exported, cost, most_behind):
    level = live.Slider("level", 0, 10, 0.25, value=0)
    view = exported(demo_of(level, marks.curve(np.array([0, 10]), level * np.ones(2))))
    pictures, large, small = zip(*view.control("level").evaluate(DRAG, cost), strict=True)
    wanted = np.minimum(np.arange(1, 26), 24) / 4
    assert len(set(pictures)) == 24
    assert large == tuple(wanted)
    assert (wanted - small).min() == 0 and (wanted - small).max() == most_behind
    assert small[24] == 6


@pytest.mark.parametrize("opacity", [0.3, 1])
def test_a_slow_drag_hides_no_dot_and_leaves_no_trace_in_3d(exported, opacity):
    level = live.Slider("level", 0, 10, 0.25, value=0)
    dots = marks.points([3, 7], [5, 5], [6.5, 5], color="#ff0000", size=8)
    sheet = marks.surface([0, 10], [0, 10], level * np.ones((2, 2)), opacity=opacity)
    view = exported(demo_of(level, dots, sheet, z=SPAN))
    view.type("level", 6)
    view.frames()
    fine = view.picture()
    view.control("level").evaluate(DRAG, 20)
    assert view.root.locator(".ld-backdrop").is_visible() == (opacity < 1)
    assert len(where(view.picture(), "#ff0000", tolerance=80)) >= len(where(fine, "#ff0000")) > 50
    view.page.evaluate(LET_GO)
    view.frames()
    assert np.array_equal(view.picture(), fine)


def test_still_dots_stay_under_a_moving_line_and_follow_a_zoom(exported):
    level = live.Slider("level", 0, 10, value=2)
    dots = marks.points(np.full(300, 4), np.full(300, 6), color="#ff0000", size=12)
    line = marks.curve(np.array([0, 10]), level * np.ones(2), color="#0000ff", width=30)
    view = exported(live.Demo("Still", [live.Panel([dots, line], x=SPAN, y=SPAN)]))

    def red():
        view.frames()
        box = view.stage().bounding_box()
        return where(view.picture(), "#ff0000") + np.array([box["x"], box["y"]])

    assert red().mean(axis=0) == pytest.approx(view.pixel(4, 6), abs=1)
    before = view.pixel(4, 6)
    view.stage().hover()
    view.root.locator('[data-title="Zoom"]').click()
    view.stroke(view.pixel(1, 3), view.pixel(5, 7))
    assert red().mean(axis=0) == pytest.approx(view.pixel(4, 6), abs=1)
    assert view.pixel(4, 6)[0] > before[0] + 100
    view.type("level", 6)
    assert len(red()) == 0


def test_a_crowd_of_sticks_is_darker_where_they_overlap(exported):
    """Three lie on each other at x = 2, from y = 1 to 4, and one goes on to 8."""
    top = live.Slider("top", 0, 10, value=8)
    x, ends = np.r_[2, 2, 2, np.full(2000, 7)], np.r_[0, 4, 4, np.full(2000, 3)]
    to = ends + top * (np.arange(2003) == 0)
    sticks = marks.sticks(x, np.ones(2003), to=to, color="#ff0000", opacity=0.5)
    bare = dict(SPAN, showgrid=False, zeroline=False)
    view = exported(live.Demo("Crowd", [live.Panel([sticks], x=bare, y=bare)]))
    for height in (8, 6):
        view.type("top", height)
        view.frames()
        box, picture = view.stage().bounding_box(), view.picture()
        for color, at, low, high in [
            ("#ff8080", 2, 4, height),
            ("#ff2020", 2, 1, 4),
            ("#ff0000", 7, 1, 3),
        ]:
            found = where(picture, color, tolerance=4) + np.array([box["x"], box["y"]])
            assert found.min(axis=0) == pytest.approx(view.pixel(at, high), abs=2)
            assert found.max(axis=0) == pytest.approx(view.pixel(at, low), abs=2)


def test_moving_dots_that_are_drawn_in_haste_keep_their_places(exported):
    level = live.Slider("level", 0, 10, 0.25, value=0)
    x, y = np.random.default_rng(0).uniform(1, 3, (2, 400))
    view = exported(demo_of(level, marks.points(3 * x, y + level, color="#ff0000")))
    view.control("level").evaluate(DRAG, 20)
    hasty = where(view.picture(), "#ff0000", tolerance=128)
    view.page.evaluate(LET_GO)
    view.frames()
    fine = where(view.picture(), "#ff0000", tolerance=128)
    assert len(hasty) != len(fine) and len(hasty) == pytest.approx(len(fine), rel=0.25)
    assert hasty.mean(axis=0) == pytest.approx(fine.mean(axis=0), abs=1.5)

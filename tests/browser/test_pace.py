"""The short cuts that keep a drag fluid show what the long way would."""

import numpy as np
import pytest

from lindemo import live
from lindemo.kit import marks
from tests.browser.driver import where

SPAN = dict(range=[0, 10])
#: Moves a held slider in each of 24 slow frames. Returns what each showed, and then one at rest.
SLOW_DRAG = """async (input) => {
  const demo = input.closest(".lindemo");
  const shown = () => [
    demo.querySelector(".ld-marks").toDataURL(),
    +demo.querySelector("[data-readout=height]").dataset.value,
  ];
  const frames = [];
  input.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, buttons: 1 }));
  for (let i = 1; i <= 25; i++) {
    if (i <= 24) {
      input.value = i / 4;
      input.dispatchEvent(new Event("input"));
    }
    for (const began = performance.now(); performance.now() - began < 50; );
    await new Promise(requestAnimationFrame);
    frames.push(shown());
  }
  return frames;
}"""


def test_in_a_slow_drag_the_plot_comes_first_and_the_numbers_catch_up(exported):
    level = live.Slider("level", 0, 10, 0.25, value=0)
    panel = live.Panel([marks.curve(np.array([0, 10]), level * np.ones(2))], x=SPAN, y=SPAN)
    view = exported(live.Demo("Slow", [panel], readouts=[live.Readout("height", level)]))
    pictures, numbers = zip(*view.control("level").evaluate(SLOW_DRAG), strict=True)
    assert len(set(pictures)) == 24
    behind = np.arange(1, 25) / 4 - numbers[:24]
    assert behind.min() == 0 and behind.max() == 3 / 4
    assert numbers[-1] == 6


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

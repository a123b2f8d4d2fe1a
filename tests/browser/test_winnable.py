"""A student who follows the bars, and can only put the mouse on whole pixels, wins."""

import numpy as np
import pandas as pd
import pytest

import lindemo as ld
from tests.awkward import TABLES
from tests.browser.driver import THUMB
from tests.browser.screens import Screens

BARS = """(host) => [...host.querySelectorAll(".ld-gauge")].map((gauge) => {
  const [track, bar] = [gauge, gauge.querySelector("i")].map((el) => el.getBoundingClientRect());
  return bar.left + bar.right - track.left - track.right;
})"""


def follow_the_longest_bar(view, names):
    """Hold one thumb, and move it the way that its bar points until the bar is at its shortest."""
    index = np.abs(view.root.evaluate(BARS)).argmax()
    slider, mouse = view.control(names[index]), view.page.mouse
    slider.scroll_into_view_if_needed()
    box, share = (
        slider.bounding_box(),
        slider.evaluate("(e) => (e.value - e.min) / (e.max - e.min)"),
    )
    level = round(box["y"] + box["height"] / 2)

    def bar_at(pixel):
        mouse.move(pixel, level)
        view.frames(1)
        return view.root.evaluate(BARS)[index]

    mouse.move(round(box["x"] + THUMB / 2 + share * (box["width"] - THUMB)), level)
    mouse.down()
    low, high = int(box["x"]), int(box["x"] + box["width"])
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if bar_at(middle) > 0 else (low, middle)
    bar_at(min((low, high), key=lambda pixel: abs(bar_at(pixel))))
    mouse.up()


def exact_moves(demo, X, y, free):
    """Count the moves of the same student in exact arithmetic, on the columns that are `free`."""
    errors = y - X @ demo.weights
    columns = X[:, free] - demo.pivot * np.append(0, X[:, free[1:]].mean(axis=0))
    columns, moves = columns / np.linalg.norm(columns, axis=0), 0
    while np.mean(errors**2) > 1.01 * demo.best_mse:
        longest = columns[:, np.abs(errors @ columns).argmax()]
        errors, moves = errors - (errors @ longest) * longest, moves + 1
    return moves


def twins():
    """Two features with a correlation of 0.999, whose difference matters."""
    shared, apart, noise = np.random.default_rng(3).normal(size=(3, 80))
    data = pd.DataFrame({"built": 1990 + 20 * shared, "wired": 1992 + 20 * shared + apart})
    return data.assign(y=30 + 4 * shared + 3 * apart + noise), "y", ["built", "wired"]


@pytest.mark.parametrize(
    ("make", "cases"),
    [
        pytest.param(ld.tune_demo, [("timestamp", 1), ("year", 2), ("twins", 2)], id="tune"),
        pytest.param(ld.projection_demo, [("year", 1), ("twins", 2)], id="projection"),
        pytest.param(ld.loss_surface_demo, [("timestamp", 1), ("twins", 2)], id="loss surface"),
        pytest.param(
            ld.tune_demo,
            [(case, None) for case in TABLES] + [(case, 1) for case in ("year", "one giant")],
            id="every table",
            marks=pytest.mark.thorough,
        ),
    ],
)
def test_whole_pixel_moves_come_within_one_percent(page, tmp_path, make, cases):
    screens = Screens(page, tmp_path, plotly=False)
    page.set_viewport_size({"width": 850, "height": 900})
    for case, count in cases:
        data, y, x = {**TABLES, "twins": twins}[case]()
        data, x = data.dropna(subset=[y, *x[:count]]), x[:count]
        demo = make(data, y, x)
        names = [name for name in demo.controls if name[1:].isdigit()]
        names.sort(key=lambda name: int(name[1:]))
        X, free = ld.design_matrix(data, x).to_numpy(), [int(name[1:]) for name in names]
        allowed = 12 if len(x) <= 2 else int(1.5 * exact_moves(demo, X, data[y].to_numpy(), free))
        view, moves = screens.load(demo), 0
        while view.readout("mse") > 1.01 * demo.best_mse:
            assert moves < allowed, f"{case}: stuck at {view.readout('mse') / demo.best_mse}"
            follow_the_longest_bar(view, names)
            moves += 1
        print(f"{case}, {len(x)} columns: {moves} moves of the {allowed} allowed")
        assert moves and "✓" in view.root.locator('[role="status"]:visible').first.inner_text()

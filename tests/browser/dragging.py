"""One check for every host: drag a demo of the commute data, and compare it with numpy."""

import numpy as np
import pytest

import lindemo as ld
from lindemo.kit import colors
from tests.browser.driver import where

LINE = ["departure_hour"]
PLANE = ["departure_hour", "day_of_month"]


def making(x):
    """Return the source of an expression that makes the demo."""
    return f"ld.tune_demo(ld.load_dataset('commute'), 'minutes', {x!r})"


def mse(x, weights):
    table = ld.load_dataset("commute")
    return np.mean((table["minutes"] - weights[0] - table[x].to_numpy() @ weights[1:]) ** 2)


def drag_and_check(view, x):
    """Drag two sliders, check that the plot and the MSE follow, and return weights and MSE."""
    start, before = view.readout("mse"), view.picture()
    view.drag("w1", 0.3)
    view.drag("w0", 0.45)

    shown = view.readout("mse")
    weights = [view.value(f"w{i}") for i in range(len(x) + 1)]
    assert shown != pytest.approx(start, rel=0.01)
    assert shown == pytest.approx(mse(x, weights), rel=1e-9)
    after = view.picture()
    assert len(where(after, colors.RESIDUAL, tolerance=70)) + len(where(after, colors.MODEL)) > 50
    assert np.any(after != before, axis=2).mean() > 0.002
    return weights, shown

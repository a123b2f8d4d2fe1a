"""Gestures inside the plots of the regression unit's demos."""

import numpy as np
import pytest
from scipy.stats import linregress
from sklearn.linear_model import QuantileRegressor

import lindemo as ld


def test_dragging_a_point_parts_the_two_lines(exported):
    demo = ld.outlier_demo()
    view, x, y = exported(demo), np.array(demo.x), np.array(demo.y)
    view.stroke(view.pixel(x[5], y[5]), view.pixel(20, 1))
    x[5], y[5] = 20, 1
    median = QuantileRegressor(alpha=0).fit(x[:, None], y)
    assert view.readout("squared_slope") == pytest.approx(linregress(x, y).slope, abs=0.01)
    assert view.readout("absolute_slope") == pytest.approx(median.coef_[0], abs=0.01)


def test_the_page_breaks_a_tie_between_lines_as_python_does(exported):
    demo = ld.outlier_demo()
    view = exported(demo)
    view.press("anscombe_4")
    view.page.wait_for_timeout(900)
    demo.anscombe_4()
    assert view.readout("absolute_slope") == pytest.approx(demo.absolute_slope, rel=1e-12)


def test_the_constant_follows_a_drag_in_either_plot(exported):
    view, bills = exported(ld.constant_model_demo()), ld.load_dataset("tips")["total_bill"]
    for panel, target in enumerate([12, 30]):
        view.stroke(view.pixel(40, 0.5, panel), view.pixel(target, 0.5, panel))
        assert view.value("w0") == pytest.approx(target, abs=0.2)
        assert view.readout("mae") == pytest.approx(abs(bills - view.value("w0")).mean())


def test_the_degree_follows_a_drag_in_the_error_plot(exported):
    demo = ld.overfitting_demo()
    view = exported(demo)
    view.stroke(view.pixel(1, 1, 1), view.pixel(13.8, 1, 1))
    demo.degree = 14
    assert view.readout("validation_mse") == demo.validation_mse


def test_stopping_the_draws_leaves_the_number_that_is_shown(exported):
    demo = ld.sampling_demo()
    view = exported(demo)
    view.press("play")
    view.page.wait_for_timeout(500)
    view.press("play")
    demo.draws = int(view.control("draws").get_attribute("aria-valuetext"))
    assert demo.draws > 5
    assert view.readout("slope_sd") == pytest.approx(demo.slope_sd)

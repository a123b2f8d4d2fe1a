"""Gestures inside the plots of the regression unit's demos."""

import numpy as np
import pytest
from playwright.sync_api import expect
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
    draws = view.control("draws").element_handle()
    view.page.wait_for_function("(el) => Number(el.ariaValueText) > 45", arg=draws)
    view.press("play")
    demo.draws = int(view.control("draws").get_attribute("aria-valuetext"))
    assert demo.draws > 30
    assert view.readout("slope_sd") == pytest.approx(demo.slope_sd)


def test_the_page_follows_a_choice_of_weight_as_python_does(exported):
    demo = ld.sampling_demo(ld.load_dataset("tips"), "tip", ["total_bill", "size"])
    view = exported(demo)
    view.page.get_by_text("size", exact=True).first.click()
    view.drag("draws", 1)
    demo.set(weight="size", draws=200)
    assert view.readout("slope_sd") == pytest.approx(demo.slope_sd)


def test_a_lower_level_covers_less_often(exported):
    demo = ld.interval_demo()
    view = exported(demo)
    view.drag("level", 0)
    view.press("again")
    demo.set(level=0.5, batch=1)
    assert view.readout("covered") == demo.covered < 70


def test_a_box_in_one_diagnostic_plot_finds_the_row(exported):
    demo = ld.diagnostics_demo()
    view, worst = exported(demo), np.argmax(demo.residuals)
    view.stroke(view.pixel(60, 38), view.pixel(80, 28))
    expect(view.page.get_by_text("selected.").first).to_contain_text(f"position {worst} ")
    view.drag("fan", 1)
    demo.fan = view.value("fan")
    assert demo.fan > 0.9 and view.readout("robust_se") == pytest.approx(demo.robust_se)

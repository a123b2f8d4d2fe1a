"""Dragging in the demos that draw the MSE's contours, and in the normal equations."""

import numpy as np
import pytest

import lindemo as ld
from lindemo.kit import colors
from tests import awkward
from tests.browser.driver import where


def test_dragging_the_weights_moves_all_three_spaces(exported):
    view = exported(ld.projection_demo())
    before = [view.picture(k) for k in range(3)]
    view.stroke(view.pixel(4.5, 1, 1), view.pixel(1, 3, 1))
    assert (view.value("w0"), view.value("w1")) == pytest.approx((1, 3), abs=0.3)
    for k, picture in enumerate(before):
        assert not np.array_equal(
            where(picture, colors.MODEL), where(view.picture(k), colors.MODEL)
        )


def test_dragging_on_the_contours_leaves_a_trail(exported):
    view = exported(ld.loss_surface_demo())
    assert not len(where(view.picture(), colors.ACCENT))
    view.stroke(view.pixel(60, 0), view.pixel(140, -8))
    assert (view.value("w0"), view.value("w1")) == pytest.approx((140, -8), rel=0.03)
    assert len(where(view.picture(), colors.ACCENT)) > 50


@pytest.mark.parametrize("table", ["a hairline valley", "timestamp"])
def test_a_whole_pixel_near_the_cross_reaches_the_best_fit(exported, table):
    if table == "timestamp":
        data, y, (x, _) = awkward.timestamp()
    else:
        x, y = np.linspace(9, 11, 30), "y"
        data, x = {"x": x, "y": 5 * x + 1e-3 * np.cos(9 * x)}, "x"
    demo = ld.loss_surface_demo(data, y, x)
    (cross,) = (trace for trace in demo.figure.data if trace.marker.symbol == "x")
    view = exported(demo)
    view.page.mouse.click(*np.round(view.pixel(cross.x[0], cross.y[0])) + 1)
    assert view.readout("mse") == pytest.approx(demo.best_mse, rel=1e-6)


def test_the_contours_keep_their_edges_when_another_pair_is_chosen(exported):
    data = ld.load_dataset("commute").eval("day_of_month = day_of_month * 1234")
    view = exported(ld.loss_surface_demo(data, "minutes", ["departure_hour", "day_of_month"]))
    seen = []
    for index in range(3):
        view.control("pair").select_option(index=index)
        view.frames()
        stage = view.stage()
        titles = stage.locator("[data-role=xtitle], [data-role=ytitle]").all_text_contents()
        seen.append((tuple(titles), str(stage.locator(".nsewdrag").bounding_box())))
    titles, edges = map(set, zip(*seen, strict=True))
    assert (len(titles), len(edges)) == (3, 1)


def test_the_bowl_takes_the_contours_place_and_is_up_to_date_when_shown_again(exported):
    view = exported(ld.loss_surface_demo())
    place = view.stage().bounding_box()

    def show(name):
        view.root.get_by_label(name, exact=True).click()
        view.show()
        assert view.root.locator(".ld-panels .ld-stage:visible").count() == 2
        assert view.stage().bounding_box() == place
        return where(view.picture(), colors.MODEL).mean(axis=0)

    before = show("bowl")
    show("contours")
    view.stroke(view.pixel(60, 0), view.pixel(140, -8))
    assert abs(show("bowl") - before).max() > 10


def test_points_snap_so_that_dragging_can_make_the_equations_singular(exported):
    view = exported(ld.normal_equations_demo({"x": [1, 3, 3], "y": [1, 2, 5]}, "y"))
    plot = view.stage().bounding_box()
    view.stroke(view.pixel(1, 1), view.pixel(2.98, 1))
    assert view.readout("determinant") == 0
    assert view.stage().bounding_box() == plot


def test_the_start_of_a_descent_is_dragged_in_standardised_weights(exported):
    demo, size = ld.gradient_descent_demo(), ld.load_dataset("tips")["size"]
    demo.set(standardize=True, step=0)
    view = exported(demo)
    view.stroke(view.pixel(0, 0), view.pixel(5, 2))
    demo.set(w0=5 - 2 * size.mean() / size.std(ddof=0), w1=2 / size.std(ddof=0))
    assert view.readout("mse") == pytest.approx(demo.mse, rel=0.03)


def test_standardising_helps_in_any_units_and_mini_batches_agree_with_python(exported):
    tips = ld.load_dataset("tips").eval("total_bill = total_bill * 1000")
    demo = ld.gradient_descent_demo(tips, "tip", ["total_bill", "size"])
    view = exported(demo)
    assert view.readout("mse") > 1.1 * demo.best_mse
    view.control("standardize").check()
    assert view.readout("mse") < 1.01 * demo.best_mse and view.value("rate") == 0.3
    view.root.get_by_label("8", exact=True).click()
    view.control("step").fill("107")
    demo.set(standardize=True, rate=0.3, batch=8, step=500)
    assert view.readout("mse") == pytest.approx(demo.mse, rel=1e-9)

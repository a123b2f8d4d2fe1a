"""The page's fits, in the demos of features and flexibility, are those of Python."""

import pytest

import lindemo as ld
from tests import awkward


def test_ticked_features_are_fitted_in_the_page_even_if_they_are_dependent(exported):
    data, y, x = awkward.TABLES["timestamp"]()
    demo = ld.features_demo(data, y, x[:1], features={"twice": "I(2 * time)"})
    view = exported(demo)
    for name in ("square_time", "with_twice"):
        view.control(name).click()
        demo.set(**{name: True})
        assert view.readout("mse") == pytest.approx(demo.mse)
    assert "add nothing" in view.root.locator(".ld-demo").inner_text()


def test_logs_and_powers_are_fitted_in_the_page(exported):
    demo = ld.transform_demo()
    view = exported(demo)
    for name, power in [("x_power", 0), ("y_power", 0), ("y_power", -0.5)]:
        view.type(name, power)
        demo.set(**{name: power})
        assert view.readout("rmse") == pytest.approx(demo.rmse)


def test_the_degree_follows_a_drag_over_the_bars(exported):
    demo = ld.bias_variance_demo()
    view = exported(demo)
    view.stroke(view.pixel(1, demo.test_mse, 1), view.pixel(9.2, 0.4, 1))
    demo.degree = 9
    assert view.readout("variance") == pytest.approx(demo.variance)

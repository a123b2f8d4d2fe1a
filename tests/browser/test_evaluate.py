import numpy as np
import pytest
from playwright.sync_api import expect

import lindemo as ld
from lindemo.kit import colors
from tests.browser.driver import DemoView, where

SETUP = """
import time
import lindemo as ld
from sklearn.tree import DecisionTreeRegressor

depths = []

class Slow(DecisionTreeRegressor):
    def fit(self, X, y):
        depths.append(self.max_depth)
        time.sleep(0.5)
        if self.max_depth == 7:
            raise RuntimeError("unlucky seven")
        return super().fit(X, y)

data = ld.load_dataset("commute")
demo = ld.evaluate_model(Slow(), data, "minutes", "departure_hour", sliders={"max_depth": (1, 40)})
demo
"""


def test_points_selected_in_one_plot_are_marked_in_all(exported):
    data = ld.load_dataset("commute")
    view = exported(
        ld.evaluate_model(ld.fit_ols(data, "minutes", "departure_hour"), data, "minutes")
    )

    def marked():
        return [len(where(view.picture(index), colors.ACCENT)) > 0 for index in range(4)]

    assert marked() == [False] * 4
    view.stroke(view.pixel(6.2, 104), view.pixel(8.5, 90))
    assert marked() == [True] * 4


def test_the_line_is_grabbed_and_points_that_leave_the_plots_are_counted(exported):
    data = ld.load_dataset("commute")
    fit = ld.fit_ols(data, "minutes", "departure_hour")
    view = exported(ld.evaluate_model(fit, data, "minutes"))
    height = fit.predict(8.5)[0]
    view.stroke(view.pixel(8.5, height), view.pixel(8.5, height + 25))
    lift = view.value("w0") - fit.weights.iloc[0]
    assert lift == pytest.approx(25, abs=1)
    assert view.readout("mse") == pytest.approx(fit.mse + lift**2, rel=1e-3)
    view.type("w0", 1000)
    expect(view.root.get_by_text("65 off the plot").locator("visible=true")).to_have_count(2)


def test_estimates_on_a_large_table_are_the_same_in_the_page(exported):
    rng = np.random.default_rng(0)
    x = rng.normal(size=20_000)
    y = np.sin(2 * x) + rng.normal(size=20_000)
    line = ld.evaluate_model(ld.fit_ols(x, y), x, y)
    wave = ld.make_surface(lambda X, w1: np.sin(w1 * X), x, y=y, sliders={"w1": (0, 3)})
    for demo, name in [(line, "mae"), (wave, "mse")]:
        view = exported(demo)
        view.type("w1", 1.2)
        demo.w1 = 1.2
        assert view.readout(f"{name}_estimate") == pytest.approx(getattr(demo, f"{name}_estimate"))
        assert view.readout(f"{name}_estimate") == pytest.approx(getattr(demo, name), abs=0.1)


def test_a_function_of_sliders_is_scored_in_the_page(exported):
    data = ld.load_dataset("synthetic")

    def wave(X, height):
        return 5 + height * np.cos(X[:, 0])

    view = exported(ld.make_surface(wave, data, y="Y", sliders={"height": (0, 2)}))
    view.drag("height", 0.9)
    assert view.value("height") == pytest.approx(1.8, abs=0.05)
    expected = np.mean((data.Y - wave(data.to_numpy(), view.value("height"))) ** 2)
    assert view.readout("mse") == pytest.approx(expected)


def test_a_refit_shows_an_error_and_recovers_and_never_queues(lab, page):
    notebook = lab.open(page, SETUP)
    view = DemoView(page)
    error = view.root.locator(".ld-error")
    view.type("max_depth", 7)
    error.get_by_text("unlucky seven").wait_for()

    view.drag("max_depth", 1, steps=30)
    notebook.wait_for("demo.max_depth", 40, seconds=60)
    view.root.locator('[aria-busy="false"]').wait_for()
    assert error.inner_text() == ""
    assert view.readout("train_mse") == 0
    assert view.readout("mse") == pytest.approx(notebook.python("demo.mse"))
    assert notebook.python("len(set(depths))") < 20

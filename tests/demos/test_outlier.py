import numpy as np
import pytest
from scipy.stats import linregress
from sklearn.linear_model import QuantileRegressor
from sklearn.metrics import mean_absolute_error

import lindemo as ld


@pytest.mark.parametrize(("number", "name"), list(enumerate(["I", "II", "III", "IV"], 1)))
def test_presets_are_anscombes_sets(number, name):
    table = ld.load_dataset("anscombe").query("dataset == @name")
    demo = ld.outlier_demo()
    getattr(demo, f"anscombe_{number}")()
    assert (demo.x, demo.y) == (tuple(table.x), tuple(table.y))
    line = linregress(table.x, table.y)
    assert (demo.squared_intercept, demo.squared_slope) == pytest.approx((line[1], line[0]))
    median = QuantileRegressor(alpha=0).fit(table[["x"]], table.y).predict(table[["x"]])
    assert demo.absolute_mae == pytest.approx(mean_absolute_error(table.y, median))
    assert demo.leverage.sum() == pytest.approx(2)


def test_only_the_squared_line_follows_an_outlier():
    demo = ld.outlier_demo(np.arange(9.0), 2 * np.arange(9.0))
    demo.y = [*demo.y[:-1], 100]
    assert demo.absolute_slope == pytest.approx(2)
    assert demo.squared_slope > 7


def test_a_larger_table_gives_a_stated_sample_and_no_presets():
    commute = ld.load_dataset("commute")
    demo = ld.outlier_demo(commute, "minutes", "departure_hour")
    assert len(demo.x) == 20
    rows = set(zip(commute.departure_hour, commute.minutes, strict=True))
    assert set(zip(demo.x, demo.y, strict=True)) <= rows
    assert "a random 20 of 65 rows" in repr(demo)
    assert not hasattr(demo, "anscombe_1")

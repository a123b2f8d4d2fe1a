import numpy as np
import pytest
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression, QuantileRegressor
from sklearn.metrics import mean_absolute_error

import lindemo as ld
from tests.awkward import TABLES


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
    assert "20 of 65 rows" in repr(demo)
    assert not hasattr(demo, "anscombe_1")


@pytest.mark.parametrize("case", TABLES)
def test_the_lessons_answers_are_those_of_refitting(case):
    data, y, x = TABLES[case]()
    demo = ld.outlier_demo(data, y, x[0])
    _, edge, middle, absolute, turn = ld.live.rehearse(demo)
    xs, ys = np.array(demo.x), np.array(demo.y)
    z, unit = ((xs - xs.mean()) / xs.std())[:, None], ys.std()

    def followed(visit, model):
        moved = np.array(visit.answered["y"])
        (j,) = np.flatnonzero(moved != ys)
        before, after = (unit * model.fit(z, each / unit).predict(z)[j] for each in (ys, moved))
        return after, (after - before) / (moved[j] - ys[j])

    height, share = followed(edge, LinearRegression())
    assert edge.answer[1] == pytest.approx(height, abs=1e-9 * unit) and f"{share:.0%}" in edge.why
    assert (
        middle.options[middle.answer] == "Less" and followed(middle, LinearRegression())[1] < share
    )
    median_share = abs(followed(absolute, QuantileRegressor(alpha=0))[1])
    if abs(median_share - share) > 0.01:
        assert absolute.answer == int(median_share < share)
    assert np.sum((np.array(turn.solved["x"]) != xs) | (np.array(turn.solved["y"]) != ys)) == 1


def test_both_lines_follow_the_lone_point_of_the_fourth_set():
    demo = ld.outlier_demo()
    demo.anscombe_4()
    lone = int(np.argmax(demo.x))
    demo.y = [2 if j == lone else y for j, y in enumerate(demo.y)]
    for loss in ("squared", "absolute"):
        intercept, slope = (getattr(demo, f"{loss}_{w}") for w in ("intercept", "slope"))
        assert intercept + slope * demo.x[lone] == pytest.approx(2)

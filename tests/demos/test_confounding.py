import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import lindemo as ld
from lindemo import live
from lindemo.demos.confounding import courses
from lindemo.maths.confounding import HeldFixed
from tests import awkward, oracles

TIPS = ld.load_dataset("tips")


def fitted(y, X):
    return sm.OLS(y, sm.add_constant(X - X.mean(axis=0))).fit()


def dots(demo):
    marks = [t for t in demo.figure.data if t.mode == "markers" and t.name]
    return np.hstack([[t.x, t.y] for t in marks])


@pytest.mark.parametrize("third", ["size", "day", "smoker"])
def test_the_line_is_least_squares_all_the_way_to_the_residuals(third):
    demo = ld.confounding_demo(TIPS, "tip", ["total_bill", third])
    X, y = oracles.numbers(TIPS, "tip", ["total_bill", third])
    assert np.sort(dots(demo)[0]) == pytest.approx(np.sort(X[:, 0]))
    for held in [0, 0.4, 1]:
        demo.held = held
        assert demo.slope == pytest.approx(np.polyfit(*dots(demo), 1)[0])
    assert demo.slope == pytest.approx(fitted(y, X).params[1])
    for drawn, column in zip(dots(demo), (X[:, 0], y), strict=True):
        assert np.sort(drawn) == pytest.approx(np.sort(fitted(column, X[:, 1:]).resid))


@pytest.mark.parametrize("seed", range(6))
def test_the_gap_is_the_omitted_variable_formula(seed):
    rng = np.random.default_rng(seed)
    table = rng.normal(size=(30, 3 + seed % 3)) @ rng.normal(size=(3 + seed % 3,) * 2)
    y, x, Z = table[:, 0], table[:, 1], table[:, 2:]
    split = HeldFixed(x, Z, y)
    assert split.effects == pytest.approx(fitted(y, table[:, 1:]).params[2:])
    assert split.error == pytest.approx(fitted(y, table[:, 1:]).bse[1])
    assert split.links == pytest.approx(np.polyfit(x, Z, 1)[0])
    assert split.raw - split.adjusted == pytest.approx(split.effects @ split.links)


def test_the_default_flips_its_sign():
    demo = ld.confounding_demo()
    assert demo.raw_slope < -1 and demo.adjusted_slope > 1 and "Simulated" in repr(demo)


@pytest.mark.parametrize("name", awkward.TABLES)
def test_the_lesson_agrees_with_statsmodels(name):
    data, y, x = awkward.TABLES[name]()
    assert ld.confounding_demo(data, y).steps
    visits = live.rehearse(ld.confounding_demo(data, y, [x[0], x[-1]]))
    X, y = oracles.numbers(data, y, [x[0], x[-1]])
    raw, adjusted = fitted(y, X[:, :1]).params[1], fitted(y, X).params[1]
    verdicts = ["The opposite sign", "Flatter", "Within 10% of it", "Steeper"]
    assert (
        visits[1].options[visits[1].answer] == verdicts[np.digitize(adjusted / raw, [0, 0.9, 1.1])]
    )
    assert f"from {live.written(raw)} to {live.written(adjusted)}" in visits[1].why
    for column in (X[:, 0], y):
        share = fitted(column, X[:, 1:]).rsquared
        assert f" {np.clip(share, 0.01, 0.99):.0%} " in visits[2].text
    unsure = abs(fitted(y, X).tvalues[1]) < 2 and visits[1].answer != 1
    assert ("could well be 0" in visits[1].why) == unsure


def test_with_no_x_it_takes_the_third_variable_that_matters():
    table = pd.DataFrame(courses()).assign(shoe=np.random.default_rng(0).normal(size=150))
    assert ld.confounding_demo(table, "mark").gap == pytest.approx(ld.confounding_demo().gap)


def test_with_no_x_a_near_copy_is_not_taken_for_the_third_variable():
    rng = np.random.default_rng(0)
    area, age = rng.normal(size=(2, 200))
    table = pd.DataFrame({"m²": area, "ft²": 10.76 * area + 0.05 * rng.normal(size=200)})
    table = table.assign(age=age + area / 2, price=4 * area - age + 2 * rng.normal(size=200))
    assert "Holding age fixed" in repr(ld.confounding_demo(table, "price"))


def test_a_formula_and_a_yes_or_no_variable_work():
    demo = ld.confounding_demo(TIPS, "np.log(tip) ~ time + C(size)")
    fit = sm.OLS.from_formula("np.log(tip) ~ time + C(size)", TIPS).fit()
    assert demo.adjusted_slope == pytest.approx(fit.params["time[T.Lunch]"])


@pytest.mark.parametrize("x", [["day", "size"], "size", ["total_bill", "size", "day"]])
def test_anything_but_a_variable_and_a_third_is_explained(x):
    with pytest.raises(ValueError, match=r"x=\[the variable, the third variable\]"):
        ld.confounding_demo(TIPS, "tip", x)


def test_a_variable_that_the_third_fixes_is_explained():
    with pytest.raises(ValueError, match="'cents' does not vary among rows with the same"):
        ld.confounding_demo(TIPS.assign(cents=100 * TIPS["size"]), "tip", ["cents", "size"])


def test_unrevealed_it_holds_back_the_adjusted_slope():
    demo = ld.confounding_demo(reveal=False)
    assert not demo.steps and live.written(ld.confounding_demo().adjusted_slope) not in repr(demo)
    assert "held fixed" not in {t.name for t in demo.figure.data}

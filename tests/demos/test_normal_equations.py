import re

import numpy as np
import pytest
from scipy.stats import linregress

import lindemo as ld
from lindemo import live
from tests import awkward


@pytest.mark.parametrize("offset", [0, 1.7e9])
@pytest.mark.parametrize("seed", range(3))
def test_the_matrices_and_both_slopes_follow_the_points(seed, offset):
    x, y = np.random.default_rng(seed).normal(size=(2, 5)) + np.array([[offset], [0]])
    demo = ld.normal_equations_demo()
    demo.set(x=x, y=y)
    X, theirs = np.column_stack([np.ones(5), x]), linregress(x, y)
    assert demo.xtx == pytest.approx(X.T @ X)
    assert demo.xty == pytest.approx(X.T @ y)
    assert demo.weights == pytest.approx([theirs.intercept, theirs.slope])
    assert (demo.r, demo.slope_from_r) == pytest.approx((theirs.rvalue, theirs.slope))


def test_equal_x_is_singular_and_the_listed_weights_still_solve_the_equations():
    demo = ld.normal_equations_demo(ld.load_dataset("commute"), "minutes", "departure_hour")
    assert "a random 6 of 65 rows" in repr(demo) and not demo.singular
    demo.make_singular()
    assert demo.singular and demo.determinant == 0 and "XᵀX is singular" in repr(demo)
    assert demo.xtx @ demo.weights == pytest.approx(demo.xty)


def test_the_solution_can_be_left_to_the_student():
    demo = ld.normal_equations_demo(reveal=False)
    assert "106" in repr(demo) and "0.923" not in repr(demo) and not demo.steps
    assert [trace.name for trace in demo.figure.data] == ["drag a point"]


def test_the_weights_on_show_place_the_line_even_for_years():
    demo = ld.normal_equations_demo(*awkward.year()[:2], "year")
    w0, w1 = map(float, re.search(r"w\*\n(\S+)\n(\S+)", repr(demo).replace("−", "-")).groups())
    x, y = np.array([demo.x, demo.y])
    assert np.mean((y - w0 - w1 * x) ** 2) == pytest.approx(demo.mse, rel=0.01)


LESSONS = {"one x": lambda: ({"x": [2, 2, 2], "y": [1, 5, 3]}, "y", ["x"])}


@pytest.mark.parametrize(
    "table", ["one x", *(pytest.param(name, marks=pytest.mark.thorough) for name in awkward.TABLES)]
)
def test_the_lessons_claims_hold(table):
    data, y, x = (LESSONS | awkward.TABLES)[table]()
    _, _, lift, solve, singular, _ = live.rehearse(ld.normal_equations_demo(data, y, x[0]))
    assert lift.options[lift.answer] == "Only Xᵀy"
    assert lift.answered["x"] == lift.asked["x"] and sum(lift.answered["y"]) > sum(lift.asked["y"])
    before, after = (linregress(at["x"], at["y"]).slope for at in (solve.asked, solve.solved))
    sign = -1 if "negative" in solve.text else 1
    assert sign * before <= 0 < sign * after
    assert len(set(singular.asked["x"])) > 1 == len(set(singular.answered["x"]))

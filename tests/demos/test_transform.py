from itertools import product

import numpy as np
import pytest

import lindemo as ld
from lindemo import live
from lindemo.maths.powers import LADDER, Ladder
from tests import awkward

COUNTRIES = ld.load_dataset("gapminder").query("year == 2007")


def predict(x, y, p, q, at):
    """Fit plain powers with numpy, and carry the line back to y's units."""
    u, v, new = (a**k if k else np.log(a) for a, k in [(x, p), (y, q), (at, p)])
    line = np.polyval(np.polyfit((u - u.mean()) / u.std(), v, 1), (new - u.mean()) / u.std())
    if q < 0 and line.min() <= 0:
        return np.full(len(at), np.inf)
    return np.sign(line) * abs(line) ** (1 / q) if q else np.exp(line)


def rmse(x, y, p, q):
    return np.sqrt(np.mean((y - predict(x, y, p, q, x)) ** 2))


def test_the_rmse_and_the_curve_match_numpy():
    demo, x, y = ld.transform_demo(), COUNTRIES.gdpPercap.to_numpy(), COUNTRIES.lifeExp.to_numpy()
    for p, q in [(1, 1), (0, 1), (0, 0), (0.35, 2.5), (-1, 3), (0.05, -0.5)]:
        demo.set(x_power=p, y_power=q)
        assert demo.rmse == pytest.approx(rmse(x, y, p, q))
        curve = demo.figure.data[5]
        np.testing.assert_allclose(curve.y, predict(x, y, p, q, curve.x))
    assert demo.plain_rmse == pytest.approx(rmse(x, y, 1, 1))


@pytest.mark.parametrize(
    ("law", "powers"),
    [(np.log, (0, 1)), (np.exp, (1, 0)), (lambda x: 3 * x**1.3, (0, 0)), (lambda x: 2 * x, (1, 1))],
)
def test_reveal_finds_an_exact_law(law, powers):
    x = np.linspace(2, 9, 30)
    demo = ld.transform_demo(x, law(x))
    demo.reveal()
    assert (demo.x_power, demo.y_power) == powers
    assert "✓" in repr(demo) and demo.rmse < 1e-9


@pytest.mark.parametrize(
    ("values", "shift"), [([0, 1, 9], 1), ([-3, 0, 40], 4), ([0, 0], 1), ([-2, -2], 3), ([1, 2], 0)]
)
def test_values_are_shifted_above_zero_only_if_they_must_be(values, shift):
    assert Ladder(np.array(values, float)).shift == shift


def test_a_shift_is_said_and_leaves_the_straight_line_as_it_is():
    x, y = np.random.default_rng(0).normal(size=(2, 30))
    demo = ld.transform_demo({"a": x, "b": y}, "b")
    assert "is added to a" in repr(demo) and "is added to b" in repr(demo)
    assert demo.rmse == pytest.approx(rmse(x, y, 1, 1))


def test_a_line_that_no_y_can_reach_is_said_to_be_so():
    demo = ld.transform_demo([1, 2, 3, 4], [1, 50, 60, 70])
    demo.y_power = -1
    assert demo.rmse == np.inf and "goes past" in repr(demo)


def test_without_reveal_there_is_no_verdict():
    demo = ld.transform_demo(reveal=False)
    demo.x_power = 0
    assert "✓" not in repr(demo) and not demo.steps and not hasattr(demo, "reveal")


@pytest.mark.parametrize("wild", [0, 3])
def test_a_large_tables_rmse_is_exact_at_the_usual_powers_and_near_between_them(wild):
    random = np.random.default_rng(2)
    x = random.lognormal(size=100_000)
    y = 20 + 5 * np.sqrt(x) + random.normal(size=len(x))
    y[:wild], x[100 : 100 + 10 * wild] = 10_000, 9_999_999
    demo = ld.transform_demo(x, y)
    assert demo.figure.data[4].y.max() == y.max()
    least = min(rmse(x, y, *pair) for pair in product(LADDER, LADDER))
    for p, q in [(1, 1), (0.5, 1), (0, 0), (0.5, 0), (-1, 2), (0.45, 1), (0.2, 0.8), (1.5, 1)]:
        demo.set(x_power=p, y_power=q)
        usual, true = {p, q} <= {*LADDER}, rmse(x, y, p, q)
        assert demo.rmse == pytest.approx(true, rel=1e-6 if usual else 0.03)
        assert ("units ≈" in repr(demo)) != usual
        assert ("✓ Within 2%" in repr(demo)) == (usual and true <= 1.02 * least)
    assert demo.plain_rmse == pytest.approx(rmse(x, y, 1, 1))


@pytest.mark.thorough
@pytest.mark.parametrize("name", awkward.TABLES)
def test_the_lessons_answers_are_those_of_numpy(name):
    data, y, x = awkward.TABLES[name]()
    demo = ld.transform_demo(data, y, x[0])
    visits = {visit.step.name: visit for visit in live.rehearse(demo)}
    rows = data[[x[0], y]].dropna().to_numpy(float).T
    x, y = (values + Ladder(values).shift for values in rows)
    errors = {pair: rmse(x, y, *pair) for pair in product(LADDER, LADDER)}
    power = min(LADDER, key=lambda p: errors[p, 1])
    helps = errors[1, 1] > 1.02 * errors[power, 1]
    assert visits["which way"].answer == (int(power > 1) if helps else 2)
    assert errors[visits["straighten"].solved["x_power"], 1] <= 1.02 * errors[power, 1]
    last = visits["best"].asked
    assert errors[last["x_power"], last["y_power"]] <= 1.02 * min(errors.values())
    demo.set(**visits["units"].asked)
    assert demo.rmse == pytest.approx(errors[demo.x_power, 0])


@pytest.mark.parametrize(("power", "near"), [(2, 1.9), (0.5, 0.6), (-1, -0.9)])
def test_rounding_error_at_a_perfect_fit_does_not_skew_the_estimates_beside_it(power, near):
    x = np.linspace(1, 9, 5000)
    demo = ld.transform_demo(x, 3 * x**power)
    demo.x_power = near
    assert demo.rmse == pytest.approx(rmse(x, 3 * x**power, near, 1), rel=0.03)

import json
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import PolynomialFeatures

import lindemo as ld
from lindemo import live
from tests import awkward

SYNTHETIC, COMMUTE = ld.load_dataset("synthetic"), ld.load_dataset("commute")
TIPS = ld.load_dataset("tips")


def best_mse(y, *columns):
    X = np.column_stack(columns).astype(float)
    return pytest.approx(mean_squared_error(y, LinearRegression().fit(X, y).predict(X)))


def made(a, b):
    return {
        "square_X0": a**2,
        "square_X1": b**2,
        "sin_X0": np.sin(a),
        "sin_X1": np.sin(b),
        "cos_X0": np.cos(a),
        "cos_X1": np.cos(b),
        "X0_times_X1": a * b,
    }


def test_mse_and_surface_match_scikit_learn():
    demo, random = ld.features_demo(), np.random.default_rng(0)
    assert demo.explain() == "Every control runs in the browser."
    for _ in range(8):
        on = {name: bool(random.integers(2)) for name in made(0, 0)}
        demo.set(**on)

        def design(a, b, on=on):
            return np.column_stack([a, b, *(v for name, v in made(a, b).items() if on[name])])

        X = design(SYNTHETIC.X0, SYNTHETIC.X1)
        assert demo.mse == best_mse(SYNTHETIC.Y, X)
        assert demo.n_weights == 1 + X.shape[1]
        sheet = next(trace for trace in demo.figure.data if trace.type == "surface")
        grid = design(*(axis.ravel() for axis in np.meshgrid(sheet.x, sheet.y)))
        expected = LinearRegression().fit(X, SYNTHETIC.Y).predict(grid)
        np.testing.assert_allclose(np.ravel(sheet.z), expected, atol=1e-9)


def test_the_weekday_helps_and_each_day_has_its_own_curve():
    demo = ld.features_demo(COMMUTE, "minutes", ["departure_hour", "day"])
    assert round(demo.mse, 3) == 97.047
    demo.set(with_day=True, log_departure_hour=True)
    hour, days = COMMUTE.departure_hour, pd.get_dummies(COMMUTE.day)
    assert demo.mse == best_mse(COMMUTE.minutes, hour, np.log(hour), days)
    assert demo.mse < 0.7 * demo.plain_mse

    model = LinearRegression().fit(np.column_stack([hour, np.log(hour), days]), COMMUTE.minutes)
    traces = demo.figure.data
    dots = next(trace for trace in traces if trace.name == "Tue")
    curve = next(t for t in traces if t.mode == "lines" and t.line.color == dots.marker.color)
    assert sorted(dots.y) == sorted(COMMUTE.minutes[COMMUTE.day == "Tue"])
    tuesdays = np.column_stack([curve.x, np.log(curve.x), np.tile([0, 1, 0, 0, 0], (120, 1))])
    np.testing.assert_allclose(curve.y, model.predict(tuesdays))


def test_a_slope_for_each_group_is_a_line_fitted_to_each():
    demo = ld.features_demo(COMMUTE, "minutes", ["departure_hour", "day"])
    expected = smf.ols("minutes ~ departure_hour * day", COMMUTE).fit()
    for with_day in (False, True):
        demo.set(slopes_by_day=True, with_day=with_day)
        assert (demo.mse, demo.n_weights) == (pytest.approx(expected.ssr / 65), 10)
        assert "add nothing" not in repr(demo)


@pytest.mark.parametrize(
    ("formula", "toggle", "more", "absent"),
    [
        ("tip ~ np.log(total_bill)", "square_total_bill", "I(total_bill**2)", "log_total_bill"),
        ("tip ~ total_bill - 1", "square_total_bill", "I(total_bill**2)", "with_sex"),
        ("np.log(tip) ~ total_bill + C(size)", "slopes_by_size", "total_bill:C(size)", "with_size"),
    ],
)
def test_a_formula_is_the_model_with_nothing_added(formula, toggle, more, absent):
    demo = ld.features_demo(TIPS, formula)
    assert demo.mse == pytest.approx(smf.ols(formula, TIPS).fit().ssr / 244)
    demo.set(**{toggle: True})
    expected = smf.ols(f"{formula} + {more}", TIPS).fit()
    assert (demo.mse, demo.n_weights) == (pytest.approx(expected.ssr / 244), len(expected.params))
    assert absent not in demo.controls


def test_a_function_gets_the_callers_own_columns_and_a_term_may_be_text():
    own = {"z": lambda t: t.total_bill * (t["size"] == 2), "cube": "I(total_bill**3)"}
    table = TIPS.astype({"size": "category"})
    demo = ld.features_demo(table, "tip", ["total_bill", "size"], features=own)
    demo.with_z = True
    assert round(demo.mse, 4) == 1.0157
    demo.set(with_z=False, with_cube=True)
    assert demo.mse == best_mse(TIPS.tip, TIPS.total_bill, TIPS.total_bill**3)


def test_a_wave_that_cannot_be_drawn_truly_is_not_offered():
    x = np.linspace(0, 1, 200)
    assert "sin_x" in ld.features_demo({"x": 20 * x, "y": x**3}, "y").controls
    assert list(ld.features_demo({"x": 1800 * x, "y": x**3}, "y").controls) == ["square_x"]


def test_many_columns_get_a_toggle_for_each_kind():
    table = ld.load_dataset("diabetes")[["age", "sex", "bmi", "bp", "target"]]
    demo = ld.features_demo(table, "target")
    demo.set(squares=True, interactions=True)
    assert demo.mse == best_mse(table.target, PolynomialFeatures().fit_transform(table.iloc[:, :4]))


def test_many_toggles_and_mixed_columns_stay_in_the_browser():
    waves = {f"wave{k}": lambda t, k=k: np.sin(k * t.X1) for k in range(1, 13)}
    demo = ld.features_demo(features=waves)
    demo.with_wave1 = True
    assert demo.mse == best_mse(SYNTHETIC.Y, SYNTHETIC[["X0", "X1"]], np.sin(SYNTHETIC.X1))
    mixed = TIPS.assign(**{name: np.random.default_rng(ord(name)).random(244) for name in "abcd"})
    for each in (demo, ld.features_demo(mixed, "tip")):
        assert each.explain() == "Every control runs in the browser."


def test_the_square_of_a_timestamp_on_many_rows():
    t = np.arange(10_000.0)
    y = (t / 5000) ** 2 + np.sin(t)
    demo = ld.features_demo({"t": 1.7e9 + t, "y": y}, "y")
    demo.square_t = True
    assert demo.mse == best_mse(y, t / 1e4, (t / 1e4) ** 2)


@pytest.mark.parametrize(
    ("function", "on_a_grid"),
    [
        (lambda t: (t.departure_hour < 8) & (t.day == "Tue"), True),
        (lambda t: t.sort_values("departure_hour").departure_hour ** 3, True),
        (lambda t: t.departure_hour.rank(), False),
        (lambda t: COMMUTE.day_of_month.to_numpy(), False),
    ],
)
def test_the_callers_own_feature(function, on_a_grid):
    demo = ld.features_demo(
        COMMUTE, "minutes", ["departure_hour", "day"], features={"a b": function}
    )
    demo.with_a_b = True
    own = COMMUTE.assign(own=function).own
    assert demo.mse == best_mse(COMMUTE.minutes, COMMUTE.departure_hour, own)
    assert demo.figure.layout.xaxis.title.text == (
        "departure_hour" if on_a_grid else "predicted minutes, h"
    )


def test_a_repeated_feature_is_said_to_add_nothing():
    demo = ld.features_demo(features={"twice": lambda t: 2 * t.X0})
    assert "add nothing" not in repr(demo)
    demo.with_twice = True
    assert "add nothing" in repr(demo)
    assert demo.mse == pytest.approx(demo.plain_mse)


@pytest.mark.parametrize(
    ("features", "message"),
    [
        ([np.sin], "a name and a function"),
        ({"f": lambda t: t["Y"]}, "f could not be computed from 'X0', 'X1'.*'Y'"),
        ({"f": lambda t: np.log(t.X0)}, "f is missing or infinite in 2.. rows"),
        ({"f": lambda t: t.X0[:9]}, "one value for each of the 500 rows"),
        ({"f": "X0**2"}, "is not arithmetic"),
    ],
)
def test_a_bad_feature_is_named(features, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ld.features_demo(features=features)


def test_a_wide_table_bends_the_columns_that_matter_most():
    data, y, x = awkward.TABLES["40 weights"]()
    demo = ld.features_demo(data, y, x)
    assert demo.mse == best_mse(data[y], data[x])
    assert "columns that matter most" in repr(demo)
    assert len(json.dumps(demo.get_state())) < 500_000


def test_past_what_a_page_can_solve_the_kernel_fits_and_past_the_limit_is_refused():
    random = np.random.default_rng(0)
    data = pd.DataFrame({"a": random.random(900), "y": random.random(900)})
    data["shop"] = pd.Categorical(np.arange(900) % 210)
    demo = ld.features_demo(data, "y", ["a", "shop"], reveal=False)
    demo.with_shop = True
    assert "kernel" in demo.explain()
    assert demo.mse == best_mse(data.y, data.a, pd.get_dummies(data.shop))
    with pytest.raises(ValueError, match="the limit is 300"):
        ld.features_demo(data.assign(shop=pd.Categorical(np.arange(900) % 310)), "y", ["a", "shop"])


def oracle(data, y, x, state):
    """Fit the ticked features of two columns of numbers, and perhaps one of text, with numpy."""
    data, ticked = data.dropna(subset=[y, *x]), [name for name, on in state.items() if on]
    raw = data[x[:2]].astype(float).to_numpy().T
    z = (raw - raw.mean(axis=1, keepdims=True)) / raw.std(axis=1, keepdims=True)
    columns = [np.ones(len(data)), *z]
    for name in ticked:
        kind = name.partition("_")[0]
        j = int(name.endswith(re.sub(r"[^\w]|²", "_", x[1])))
        if kind in ("with", "slopes"):
            levels = pd.get_dummies(data[x[2]]).to_numpy(float).T
            columns += [*levels, *(levels * z[0]), *(levels * z[1])][: 3 if kind == "with" else 9]
        elif "_times_" in name:
            columns.append(z[0] * z[1])
        else:
            columns.append(z[j] ** 2 if kind == "square" else getattr(np, kind)(raw[j]))
    X, observed = np.column_stack(columns), data[y].to_numpy()
    return np.mean((observed - X @ np.linalg.lstsq(X, observed)[0]) ** 2)


@pytest.mark.thorough
@pytest.mark.parametrize("name", [name for name in awkward.TABLES if "weights" not in name])
def test_the_lessons_answers_are_those_of_numpy(name):
    table = awkward.TABLES[name]()
    demo = ld.features_demo(*table)
    visits = {visit.step.name: visit for visit in live.rehearse(demo)}
    plain, which = oracle(*table, {}), visits["which"]
    toggles = {toggle.label: key for key, toggle in demo.controls.items()}
    mses = [oracle(*table, {toggles[label]: True}) for label in which.options[:-1]]
    assert which.answer == (np.argmin(mses) if min(mses) < 0.95 * plain else len(mses))
    few, every = visits["everything"].asked, visits["everything"].answered
    for state in (few, every, visits["choose"].solved):
        demo.set(**state)
        assert demo.mse == pytest.approx(oracle(*table, state), rel=1e-5, abs=1e-12 * plain)
    assert oracle(*table, every) <= oracle(*table, few) * (1 + 1e-9)

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import PolynomialFeatures

import lindemo as ld

SYNTHETIC, COMMUTE = ld.load_dataset("synthetic"), ld.load_dataset("commute")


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
    at = [trace.name for trace in traces].index("Tue")
    dots, curve = traces[at : at + 2]
    assert sorted(dots.y) == sorted(COMMUTE.minutes[COMMUTE.day == "Tue"])
    tuesdays = np.column_stack([curve.x, np.log(curve.x), np.tile([0, 1, 0, 0, 0], (120, 1))])
    np.testing.assert_allclose(curve.y, model.predict(tuesdays))


def test_many_columns_get_a_toggle_for_each_kind():
    table = ld.load_dataset("diabetes")[["age", "sex", "bmi", "bp", "target"]]
    demo = ld.features_demo(table, "target")
    demo.set(squares=True, interactions=True)
    assert demo.mse == best_mse(table.target, PolynomialFeatures().fit_transform(table.iloc[:, :4]))


def test_many_toggles_run_in_the_kernel():
    waves = {f"wave{k}": lambda t, k=k: np.sin(k * t.X1) for k in range(1, 13)}
    demo = ld.features_demo(features=waves)
    demo.with_wave1 = True
    assert "kernel" in demo.explain()
    assert demo.mse == best_mse(SYNTHETIC.Y, SYNTHETIC[["X0", "X1"]], np.sin(SYNTHETIC.X1))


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
        "departure_hour" if on_a_grid else "predicted minutes"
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
        ({"f": lambda t: t["Y"]}, "'f' asks for 'Y'.*'X0', 'X1'"),
        ({"f": lambda t: np.log(t.X0)}, "'f' is missing or infinite in 2.. of the rows"),
        ({"f": lambda t: t}, r"not shape \(500, 2\)"),
        ({"f": lambda t: ["a"] * len(t)}, "one number for each"),
    ],
)
def test_a_bad_feature_is_named(features, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ld.features_demo(features=features)


def test_too_many_features_are_refused():
    X = np.random.default_rng(0).normal(size=(50, 30))
    with pytest.raises(ValueError, match="the limit is 300"):
        ld.features_demo(X, X.sum(axis=1))

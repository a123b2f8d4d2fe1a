import math

import numpy as np
import plotly.graph_objects as go
import pytest
from sklearn.linear_model import LinearRegression

import lindemo as ld

DATA = ld.load_dataset("synthetic")
X, Y = DATA[["X0", "X1"]].to_numpy(), DATA[["Y"]].to_numpy()
THETA = np.linalg.solve(X.T @ X, X.T @ Y)
ON_FRAME = LinearRegression(fit_intercept=False).fit(DATA[["X0", "X1"]], Y)
SLIDERS = {"a": (0, 2), "b": (-1, 1)}


def wave(X, a, b=0.25):
    return 5 + a * np.cos(X[:, 0]) + b * X[:, 1]


def wave_by_rows(X, a, b=0.25):
    return [5 + float(a) * math.cos(x0) + b * x1 for x0, x1 in X]


@pytest.mark.parametrize("f", [lambda X: X @ THETA, ON_FRAME, ON_FRAME.predict])
@pytest.mark.parametrize("data", [X, DATA[["X0", "X1"]]], ids=["array", "table"])
def test_a_plain_surface_spans_the_data(f, data):
    surface = ld.make_surface(f, data, 12, "Plane")
    assert type(surface) is go.Surface
    assert (surface.name, surface.showscale) == ("Plane", False)
    assert 0 < surface.opacity < 1
    assert surface.x[0] == pytest.approx(np.linspace(X[:, 0].min(), X[:, 0].max(), 12))
    assert surface.y[:, 0] == pytest.approx(np.linspace(X[:, 1].min(), X[:, 1].max(), 12))
    assert surface.z == pytest.approx(0.16682271 * surface.x - 0.60333908 * surface.y, abs=1e-7)


def test_a_function_of_one_of_the_two_columns_is_still_a_surface():
    sheet = ld.make_surface(lambda table: 2 * table["X1"], DATA[["X0", "X1"]], 3)
    assert sheet.z == pytest.approx(2 * sheet.y)


def test_a_name_stays_text():
    assert ld.make_surface(ON_FRAME, DATA, name="<b>").name == "&lt;b&gt;"


@pytest.mark.parametrize(("f", "where"), [(wave, "browser"), (wave_by_rows, "kernel")])
def test_sliders_give_the_same_result_in_the_browser_and_the_kernel(f, where):
    demo = ld.make_surface(f, X, y=Y, sliders=SLIDERS)
    assert where in demo.explain()
    assert demo.b == 0.25
    demo.set(a=1.5, b=-0.5)
    assert demo.mse == pytest.approx(np.mean((Y[:, 0] - wave(X, 1.5, -0.5)) ** 2))
    (sheet,) = (trace for trace in demo.figure.data if trace.type == "surface")
    assert sheet.z == pytest.approx(5 + 1.5 * np.cos(sheet.x) - 0.5 * sheet.y[:, None])


def test_with_no_y_the_axis_has_room_for_each_sliders_ends():
    demo = ld.make_surface(lambda X, a: a * X[:, :1], X, sliders={"a": (-2, 2)})
    low, high = demo.figure.layout.scene.zaxis.range
    assert low < 2 * X[:, 0].min() and high > 2 * X[:, 0].max()
    assert not hasattr(demo, "mse")


def test_one_column_gives_a_curve_whose_mse_on_many_rows_is_exact_in_python():
    x = np.linspace(0, 1, 20_000)
    demo = ld.make_surface(lambda X, a: a * X, x, y=x**2, sliders={"a": (0, 2)})
    demo.a = 0.5
    assert demo.mse == pytest.approx(np.mean((x**2 - x / 2) ** 2))
    assert demo.mse_estimate == pytest.approx(demo.mse, rel=5e-4)


@pytest.mark.parametrize(
    ("f", "data", "options", "message"),
    [
        (ON_FRAME, X, {"grid_points": 501}, "from 2 to 500, not 501"),
        (ON_FRAME, X, {"grid_points": Y}, "not an array"),
        (np.sum, DATA, {}, "two columns, but there are 3"),
        (np.sum, X[:, 0], {}, "two columns, but there is 1"),
        (np.sum, DATA[["X0"]].assign(day="Mon"), {}, "must hold numbers"),
        (np.sum, X, {}, r"gave shape \(\)"),
        (ON_FRAME, X, {"sliders": SLIDERS}, "use evaluate_model"),
        (wave, X, {"sliders": {"c": (0, 1)}}, r"def f\(X, c\)"),
        (wave, X, {"sliders": {"a": (1, 0)}}, "low < high"),
    ],
)
def test_bad_input_is_explained(f, data, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ld.make_surface(f, data, **options)

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

import lindemo as ld

RNG = np.random.default_rng(0)
A, B, C, NOISE = RNG.normal(3, 1, size=(4, 40))
CASES = {
    "line": ([A], NOISE, True),
    "two columns": ([A, B], NOISE, False),
    "one column": ([A], NOISE, False),
    "dependent": ([A, 2 * A], NOISE, False),
    "inside the span": ([A], 1 + 2 * A, True),
    "four columns": ([A, B, C], NOISE, True),
}


def arrow(demo, name):
    (trace,) = (t for t in demo.figure.data if t.type == "scatter3d" and t.name == name)
    return np.diff([trace.x, trace.y, trace.z]).ravel()


def shown(demo, name):
    return any(t.name == name and t.visible for t in demo.figure.data)


@pytest.mark.parametrize(("columns", "y", "intercept"), CASES.values(), ids=CASES)
def test_the_picture_keeps_every_length_and_angle(columns, y, intercept):
    features = np.column_stack(columns)
    demo = ld.projection_demo(features, y, intercept=intercept)
    X = np.column_stack([np.ones(40), features]) if intercept else features
    best = LinearRegression(fit_intercept=False).fit(X, y)
    demo.weights = 0.8 * best.coef_ + 0.05
    if "zoom" in demo.controls:
        demo.zoom = 1
    h = X @ demo.weights
    real = np.array([y, h, y - h])
    drawn = np.array([arrow(demo, name) for name in "yhe"])
    assert drawn @ drawn.T / (drawn[0] @ drawn[0]) == pytest.approx(real @ real.T / (y @ y))

    assert demo.error_length == pytest.approx(np.linalg.norm(y - h))
    assert demo.xte == pytest.approx(X.T @ (y - h))
    sine = np.linalg.norm(y - best.predict(X)) / np.linalg.norm(y - h)
    assert demo.angle == pytest.approx(np.degrees(np.arcsin(sine)), abs=1e-6)


def test_h_is_the_weighted_columns_laid_tip_to_tail():
    demo = ld.projection_demo()
    demo.weights = [2, 1.5]
    assert arrow(demo, "w₀·1") == pytest.approx(2 * arrow(demo, "1"))
    assert arrow(demo, "w₁·x") == pytest.approx(1.5 * arrow(demo, "x"))
    assert arrow(demo, "h") == pytest.approx(arrow(demo, "w₀·1") + arrow(demo, "w₁·x"))


def test_the_right_angle_appears_at_the_optimum_and_e_is_long_enough_to_see():
    demo = ld.projection_demo(ld.load_dataset("commute"), "minutes", "departure_hour")
    assert not shown(demo, "right angle")
    demo.reveal()
    assert shown(demo, "right angle")
    assert demo.weights == pytest.approx([142.448, -8.187], abs=1e-3)
    assert arrow(demo, "e")[:2] == pytest.approx(0)
    assert arrow(demo, "e")[2] > 0.4


def test_homework_has_no_reveal():
    assert not hasattr(ld.projection_demo(reveal=False), "reveal")


def test_labels_follow_the_notation():
    ld.set_notation("theta")
    try:
        demo = ld.projection_demo()
    finally:
        ld.set_notation("w")
    assert shown(demo, "Ŷ") and shown(demo, "θ₁·x")

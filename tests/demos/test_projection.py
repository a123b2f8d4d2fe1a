import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

import lindemo as ld
from lindemo import live
from tests import awkward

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


def test_each_entry_of_xte_is_for_the_columns_as_they_are_even_when_pivoting():
    commute = ld.load_dataset("commute")
    demo = ld.projection_demo(commute, "minutes", "departure_hour")
    e = commute["minutes"] - demo.w0 - demo.w1 * commute["departure_hour"]
    assert demo.pivot
    assert (demo.xte0, demo.xte1) == pytest.approx((e.sum(), e @ commute["departure_hour"]))


def test_the_status_ticks_within_one_percent_and_not_beyond():
    demo = ld.projection_demo()
    for share, ticked in [(0.0099, True), (0.0101, False)]:
        demo.weights = [3 + np.sqrt(share * demo.best_mse), 2]
        assert ("✓" in repr(demo)) == ticked


def test_the_lesson_knows_when_y_lies_in_the_span():
    asked = live.rehearse(ld.projection_demo(A, 1 + 2 * A))[2]
    assert asked.options[asked.answer] == "e will be 0"


@pytest.mark.thorough
@pytest.mark.parametrize("table", awkward.TABLES)
def test_the_lesson_ends_with_e_square_to_every_column(table):
    data, y, x = awkward.TABLES[table]()
    demo, data = ld.projection_demo(data, y, x), data.dropna(subset=[*x, y])
    X = ld.design_matrix(data, x).to_numpy()
    visits = live.rehearse(demo)
    assert visits[2].options[visits[2].answer] == "90°"
    for state in visits[2].answered, visits[-1].asked:
        demo.set(**state)
        e = data[y].to_numpy() - X @ demo.weights
        assert np.abs(e @ X / np.linalg.norm(X, axis=0)).max() < 1e-7 * np.linalg.norm(e)

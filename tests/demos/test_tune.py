import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import zscore

import lindemo as ld
from lindemo.live.evaluation import Evaluation
from tests.awkward import TABLES

COMMUTE = ld.load_dataset("commute")
PLANE = (COMMUTE, "minutes", ["departure_hour", "day_of_month"])
CASES = {
    "default": (),
    "commute line": (COMMUTE, "minutes", "departure_hour"),
    "commute plane": PLANE,
    "synthetic": (ld.load_dataset("synthetic"), "Y"),
    "no intercept": (ld.load_dataset("synthetic"), "Y", None, False),
}


def sliders(demo):
    return [control for control in demo.controls.values() if isinstance(control, ld.live.Slider)]


def bars(demo):
    evaluate = Evaluation({name: getattr(demo, name) for name in demo.controls})
    return np.array([evaluate(slider.gauge[1]) for slider in sliders(demo)])


def follow_the_longest_bar(demo):
    """Step one slider the way its bar points until the bar flips, then take the shorter side."""
    index = np.abs(bars(demo)).argmax()
    slider, direction = sliders(demo)[index], np.sign(bars(demo)[index])
    stops = slider.stops(10**4)
    low, high = 0, len(stops) - 1
    while high - low > 1:
        middle = (low + high) // 2
        demo.drag(slider.name, stops[middle])
        low, high = (middle, high) if bars(demo)[index] > 0 else (low, middle)
    lengths = {}
    for stop in (stops[low], stops[high]):
        demo.drag(slider.name, stop)
        lengths[stop] = abs(bars(demo)[index])
    demo.drag(slider.name, min(lengths, key=lengths.get))
    return direction


@pytest.mark.parametrize("case", CASES)
def test_a_student_who_follows_the_bars_wins_in_twelve_moves(case):
    demo = ld.tune_demo(*CASES[case])
    assert demo.mse > 1.1 * demo.best_mse
    for _ in range(12):
        follow_the_longest_bar(demo)
        if demo.mse <= 1.01 * demo.best_mse:
            break
    assert demo.mse <= 1.01 * demo.best_mse
    assert "✓" in repr(demo)


def test_the_same_student_loses_on_the_commute_without_the_pivot():
    demo = ld.tune_demo(*PLANE)
    assert demo.pivot and not ld.tune_demo().pivot
    demo.pivot = False
    for _ in range(12):
        follow_the_longest_bar(demo)
    assert demo.mse > 1.01 * demo.best_mse


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 2**32 - 1), st.integers(1, 11), st.booleans())
def test_numbers_and_ranges_on_random_problems(seed, d, intercept):
    rng = np.random.default_rng(seed)
    units = 10.0 ** rng.integers(-6, 7, d)
    X = (rng.normal(size=(40, d)) + rng.normal(0, 3, d)) * units
    y = (X @ (rng.normal(size=d) / units) + rng.normal(size=40)) * 10.0 ** rng.integers(-6, 7)
    design = np.column_stack([np.ones(40), X]) if intercept else X
    scale = np.linalg.norm(design, axis=0)
    best = np.linalg.lstsq(design / scale, y)[0] / scale

    demo = ld.tune_demo(X, y, intercept=intercept)
    for slider, weight in zip(sliders(demo), best, strict=True):
        share = (weight - slider.low) / (slider.high - slider.low)
        assert 0 < share < 1 and abs(share - 0.5) > 0.03
        assert slider.low <= slider.value <= slider.high

    demo.weights = w = best * rng.uniform(0.5, 1.5, len(best))
    errors = y - design @ w
    assert demo.mse == pytest.approx(np.mean(errors**2), rel=1e-9, abs=0)
    if intercept:
        demo.pivot = False
    xte = [getattr(demo, "xte" + slider.name[1:]) for slider in sliders(demo)]
    np.testing.assert_allclose(xte, design.T @ errors, rtol=1e-6)
    np.testing.assert_array_equal(np.sign(bars(demo)), np.sign(design.T @ errors))

    demo.reveal()
    np.testing.assert_allclose(demo.weights, best, rtol=1e-7)
    assert demo.mse == demo.best_mse and not bars(demo).any()


def test_while_pivoting_a_drag_turns_about_the_mean_and_an_assignment_does_not():
    demo = ld.tune_demo(*PLANE)
    X = ld.design_matrix(COMMUTE, PLANE[2]).to_numpy()
    level = X.mean(axis=0) @ demo.weights
    demo.drag("w1", -5)
    assert X.mean(axis=0) @ demo.weights == pytest.approx(level)
    errors = COMMUTE["minutes"] - X @ demo.weights
    assert demo.xte1 == pytest.approx((X[:, 1] - X[:, 1].mean()) @ errors)
    w0 = demo.w0
    demo.w1 = 1234.56789
    assert demo.weights.tolist() == [w0, 1234.56789, 0]


def test_the_figure_shows_the_plane_and_which_side_each_point_is_on():
    demo = ld.tune_demo(*PLANE)
    demo.weights = [140, -8, 0.1]
    traces = {trace.name: trace for trace in demo.figure.data}
    plane = traces["your plane"]
    np.testing.assert_allclose(plane.z, 140 - 8 * plane.x[None, :] + 0.1 * plane.y[:, None])
    predicted = (140 - 8 * COMMUTE["departure_hour"] + 0.1 * COMMUTE["day_of_month"]).to_numpy()
    above = COMMUTE["minutes"].to_numpy() >= predicted
    np.testing.assert_allclose(traces["above it"].z[1::3], np.where(above, predicted, np.nan))
    np.testing.assert_allclose(traces["below it"].z[1::3], np.where(above, np.nan, predicted))


def test_the_optimum_stays_hidden_and_homework_has_no_reveal():
    demo = ld.tune_demo(*PLANE, reveal=False)
    assert "141.8" not in repr(demo) and "Reveal" not in json.dumps(demo.get_state())
    with pytest.raises(AttributeError, match="reveal"):
        demo.reveal()


def test_a_large_table_draws_a_sample_and_scores_every_row():
    rng = np.random.default_rng(1)
    x = rng.normal(size=60_000)
    y = 2 * x + rng.standard_t(3, len(x))
    demo = ld.tune_demo(x, y)
    demo.weights = [0.3, 1]
    assert demo.mse == pytest.approx(np.mean((y - 0.3 - x) ** 2), rel=1e-12)
    assert len(demo.figure.data[0].x) == 5000
    assert "5,000 of 60,000" in repr(demo)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2, 3], [4, 4, 4]),
        ([2, 2, 2], [1, 2, 4]),
        ([1, 2, 3], [3, 5, 7]),
        ([2], [5]),
        ([0, 0], [0, 0]),
    ],
    ids=["constant y", "constant x", "perfect", "one row", "zeros"],
)
def test_degenerate_data_has_a_sensible_display(x, y):
    demo = ld.tune_demo(x, y)
    for _ in ("start", "revealed"):
        assert np.isfinite([demo.mse, *bars(demo), *demo.figure.layout.yaxis.range]).all()
        assert "nan" not in repr(demo) and "–" not in repr(demo)
        demo.reveal()
    assert "✓" in repr(demo)


def test_left_out_rows_are_counted_and_a_wrong_number_of_weights_is_refused():
    table = pd.DataFrame({"x": [1, 2, None, 4], "y": [1, 3, 2, 5]})
    assert "1 row" in repr(ld.tune_demo(table, "y"))
    with pytest.raises(ValueError, match="needs 3 numbers"):
        ld.tune_demo().weights = [1, 2]


@pytest.mark.parametrize("case", TABLES)
def test_the_lessons_answers_are_true_of_the_table(case):
    data, y, x = TABLES[case]()
    data = data[[y, *x[:2]]].dropna().astype(float)
    demo = ld.tune_demo(data, y, x[:2])
    _, lift, tilt, tune, floor, _ = ld.live.rehearse(demo)
    assert lift.solved["w0"] == pytest.approx(data[y].mean())
    r = max(data[x[:2]].corrwith(data[y]), key=abs)
    assert tilt.answer == (2 if r**2 < 0.01 else int(r < 0)) and floor.answer == 1
    demo.set(**tune.solved)
    assert demo.mse == pytest.approx(
        sm.OLS(data[y], sm.add_constant(zscore(data[x[:2]]))).fit().ssr / len(data), rel=1e-9, abs=0
    )


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("gap", [0.5, 0.05, 1e-4])
def test_one_move_of_each_slider_fits_a_correlated_pair(gap, intercept):
    shared, apart, noise = np.random.default_rng(1).normal(size=(3, 60))
    X = np.column_stack([5 + shared, 200 - 30 * (shared + gap * apart)])
    y = 4 * shared + 3 * apart + 0.1 * noise + X @ [9, 0.1]
    demo = ld.tune_demo(X, y, intercept=intercept)
    design = sm.add_constant(X) if intercept else X
    for name in ["w2", "w1", "w0"][: 2 + intercept]:
        start, bar = getattr(demo, name), getattr(demo, f"xte{name[1]}")
        demo.drag(name, start + 1)
        demo.drag(name, start + bar / (bar - getattr(demo, f"xte{name[1]}")))
    assert demo.mse == pytest.approx(sm.OLS(y, design).fit().ssr / len(y), rel=1e-4)


def test_a_feature_that_does_nothing_still_leaves_the_lesson_a_task():
    demo = ld.tune_demo([1, 2, 3, 4, 5, 6], [1, 5, 3, 3, 5, 1])
    _, _, tilt, tune, *_ = ld.live.rehearse(demo)
    assert tilt.options[tilt.answer] == "It hardly matters"
    assert tune.done and not tune.done_at_first

"""The kit takes what a new author would hand it, or names the mend."""

import numpy as np
import pandas as pd
import pytest

from lindemo import kit, live

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(RNG.normal(size=(60, 5)), columns=[*"abcd", "y"])
ONE, TWO = kit.read(FRAME, "y", "a"), kit.read(FRAME, "y", ["a", "b"])
A = live.Slider("a", 0, 4, value=2)


@pytest.mark.parametrize(
    ("slip", "mend"),
    [
        (lambda: kit.Model(FRAME, [A, 1]), "kit.read"),
        (lambda: kit.Weights(FRAME), "kit.read"),
        (lambda: kit.Terms(FRAME), "kit.read"),
        (lambda: kit.FitView(ONE), r"kit.Weights\(table\)"),
        (lambda: kit.Weights(ONE, start=[1]), "2 weights"),
        (lambda: kit.Weights(ONE, start=[1, 2, 3]), "2 weights"),
        (lambda: kit.Model.through_means(ONE, [A, 1]), "no intercept"),
        (lambda: kit.Model.through_means(TWO, A), "2 in all"),
        (lambda: kit.Model(TWO, [A, 1, 1]).predict(np.ones((3, 1))), r"\(a, b\)"),
        (lambda: kit.Model(TWO, [A, 1, 1]).predict(FRAME[["a", "c"]]), "lacks.*'b'"),
        (lambda: kit.read(FRAME, "y", limit=0), "1 or more"),
        (lambda: kit.points(ONE.x), "two coordinates"),
        (lambda: kit.curve(ONE.x, ONE.y, ONE.y, ONE.y), "two coordinates"),
        (lambda: kit.rule(1, A), "two ends"),
        (lambda: kit.sticks(ONE.x, ONE.y, to=ONE.y[:5]), "5 and 60"),
        (lambda: kit.curves([0, 1], A * np.ones((2, 3))), "2 heights"),
    ],
)
def test_a_slip_gets_the_mend(slip, mend):
    with pytest.raises((TypeError, ValueError), match=mend):
        slip()


def test_predict_takes_a_frame_by_name_and_the_values_of_a_lone_feature():
    plane, line = kit.Model(TWO, [1, A, 3]), kit.Model(ONE, [1, A])
    found = live.evaluate(plane.predict(FRAME[["y", "b", "a"]]))
    np.testing.assert_allclose(found, 1 + 2 * FRAME.a + 3 * FRAME.b)
    np.testing.assert_allclose(live.evaluate(line.predict(FRAME.a)), 1 + 2 * FRAME.a)
    np.testing.assert_allclose(live.evaluate(line.predict([0, A])), [1, 5])


def test_marks_take_single_numbers_lists_and_series_with_gaps():
    gaps = pd.Series([1, None], index=[5, 5], dtype="Int64")
    sticks = kit.sticks([7, 8], gaps, to=A)
    np.testing.assert_array_equal(live.evaluate(sticks["y"]), [1, 2, np.nan, np.nan, 2, np.nan])
    rule = kit.rule(FRAME.a, A)
    assert (*rule["x"], *live.evaluate(rule["y"])) == (FRAME.a.min(), FRAME.a.max(), 2, 2)


def test_narrowing_again_or_taking_a_subset_keeps_the_held_slopes():
    table = kit.read(FRAME, "y", limit=30)
    twice = table.narrowed(3).narrowed(1)
    np.testing.assert_allclose(twice.held, table.narrowed(1).held)
    assert twice.names == (table.names[twice.free[0]],)
    assert twice.best.mse == pytest.approx(table.best.mse)
    few = twice.subset()
    slopes = few.held.copy()
    slopes[few.free] = 2
    errors = table.y[few.rows] - 1 - table.X[few.rows] @ slopes
    assert live.evaluate(kit.Model(few, [1, A]).mse) == pytest.approx(np.mean(errors**2))

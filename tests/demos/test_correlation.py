import numpy as np
import pytest
from scipy.stats import linregress, zscore

import lindemo as ld
from tests.awkward import TABLES


@pytest.mark.parametrize("case", TABLES)
def test_numbers_lines_and_the_lesson_agree_with_scipy(case):
    data, y, x = TABLES[case]()
    xs, ys = data[[x[0], y]].dropna().astype(float).to_numpy().T
    demo, line = ld.correlation_demo(data, y, x[0]), linregress(xs, ys)
    demo.slope = 0.3
    assert demo.mse == pytest.approx(np.mean((zscore(ys) - 0.3 * zscore(xs)) ** 2))
    demo.reveal()
    assert (demo.r, demo.raw_slope) == pytest.approx((line.rvalue, line.slope), rel=1e-7, abs=0)

    demo.swap = True
    swapped = next(trace for trace in demo.figure.data if trace.name == "best for predicting x")
    np.testing.assert_allclose(swapped.x, linregress(zscore(ys), zscore(xs)).slope * swapped.y)
    _, guess, *_, swap = ld.live.rehearse(demo)
    assert guess.answer[1] == pytest.approx(guess.answer[0] * line.rvalue)
    assert swap.options[swap.answer] == "Another line"


def test_a_perfect_correlation_has_no_regression_to_the_mean():
    *_, meaning, swap = ld.live.rehearse(ld.correlation_demo([1, 2, 4], [9, 7, 3]))
    assert "the diagonal itself" in meaning.text and swap.options[swap.answer] == "The same line"


def test_without_reveal_r_is_not_on_show():
    assert f"{ld.correlation_demo().r:.2f}" not in repr(ld.correlation_demo(reveal=False))

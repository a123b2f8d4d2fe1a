import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import linregress

import lindemo as ld


def named(demo, name):
    return next(trace for trace in demo.figure.data if trace.name == name)


@pytest.mark.parametrize(("n", "draws"), [(10, 1), (40, 77), (65, 200)])
def test_the_latest_slope_is_that_of_the_marked_rows(n, draws):
    demo = ld.sampling_demo()
    demo.set(n=n, draws=draws)
    marked = named(demo, "latest sample")
    x, y = (values[np.isfinite(values)] for values in (marked.x, marked.y))
    assert len(x) == n
    assert np.isfinite(demo.slopes).sum() == draws
    line, drawn = linregress(x, y), named(demo, "its line")
    assert demo.slopes[draws - 1] == pytest.approx(line.slope)
    np.testing.assert_allclose(drawn.y, line.intercept + line.slope * drawn.x)


def test_the_histogram_counts_the_slopes():
    demo = ld.sampling_demo()
    demo.set(n=10, draws=200)
    bars = named(demo, "slopes")
    half = (bars.x[1] - bars.x[0]) / 2
    counts, _ = np.histogram(demo.slopes, [*(bars.x - half), bars.x[-1] + half])
    np.testing.assert_allclose(bars.y, counts / counts.max())
    assert demo.figure.data[-1].text == f"{200 - counts.sum()} off the scale"


def test_the_spread_follows_the_theory():
    commute, demo = ld.load_dataset("commute"), ld.sampling_demo()
    demo.play()
    fit = sm.OLS(commute.minutes, sm.add_constant(commute.departure_hour)).fit(cov_type="HC0")
    assert (demo.slope, demo.theory_sd) == pytest.approx((fit.params.iloc[1], fit.bse.iloc[1]))
    assert demo.slope_sd == pytest.approx(np.std(demo.slopes, ddof=1))
    assert demo.slope_sd == pytest.approx(demo.theory_sd, rel=0.15)
    demo.n = 15
    assert demo.slope_sd > 1.8 * fit.bse.iloc[1]


def test_draw_adds_one_and_stops_at_the_last():
    demo = ld.sampling_demo()
    demo.draws = 198
    for expected in (199, 200, 200):
        demo.draw()
        assert demo.draws == expected


def test_samples_with_no_slope_are_counted_and_left_out():
    demo = ld.sampling_demo([0, 0, 1, 1], [0, 1, 5, 7])
    demo.draws = 200
    assert f"{np.isnan(demo.slopes).sum()} of the samples had a single value" in repr(demo)
    assert demo.slope_sd == pytest.approx(np.nanstd(demo.slopes, ddof=1))


def test_bad_input():
    with pytest.raises(ValueError, match="two different values of 'x1'"):
        ld.sampling_demo([3, 3, 3], [1, 2, 4])
    for sizes in ([], [1], [2.5], "ten", [10**6]):
        with pytest.raises(ValueError, match="sizes must list"):
            ld.sampling_demo(sizes=sizes)
    assert ld.sampling_demo(sizes=[400, 100]).controls["n"].options == [100, 400]

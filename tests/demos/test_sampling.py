import base64
import json
import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import linregress

import lindemo as ld
from lindemo import live
from lindemo.maths.bootstrap import draw_rows
from tests import awkward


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
    assert demo.slope_sd == pytest.approx(np.nanstd(demo.slopes, ddof=draws > 1))
    line, drawn = linregress(x, y), named(demo, "its line")
    assert demo.slopes[draws - 1] == pytest.approx(line.slope)
    np.testing.assert_allclose(drawn.y, line.intercept + line.slope * drawn.x, rtol=1e-6)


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


def test_each_weight_has_its_own_slopes_and_shaded_interval():
    tips, x = ld.load_dataset("tips"), ["total_bill", "size"]
    demo, design = ld.sampling_demo(tips, "tip", x), sm.add_constant(tips[x]).to_numpy()
    samples = draw_rows(244, 244, 200).T
    fits = np.array([np.linalg.lstsq(design[rows], tips.tip[rows])[0] for rows in samples])
    whole = sm.OLS(tips.tip, design).fit(cov_type="HC0")
    assert not named(demo, "middle 95%").visible
    for j, name in enumerate(x, 1):
        demo.set(weight=name, draws=200)
        np.testing.assert_allclose(demo.slopes, fits[:, j], atol=1e-7)
        assert demo.theory_sd == pytest.approx(whole.bse.iloc[j])
        middle = pytest.approx(np.percentile(fits[:, j], [2.5, 97.5]), abs=1e-7)
        assert [demo.lower, demo.upper] == middle
        assert np.unique(named(demo, "middle 95%").x) == middle
        dots = named(demo, "data")
        assert linregress(dots.x, dots.y).slope == pytest.approx(whole.params.iloc[j])


def test_a_slope_that_the_table_cannot_settle_is_not_offered():
    tips = ld.load_dataset("tips").assign(twice=lambda t: 2 * t["size"])
    demo = ld.sampling_demo(tips, "tip", ["size", "total_bill", "twice"])
    assert demo.controls["weight"].options == ["total_bill"]
    assert demo.slope == pytest.approx(ld.fit_ols(tips, "tip ~ total_bill + size").weights.iloc[1])


def test_a_column_is_chosen_on_its_own_complete_rows():
    data, y, _ = awkward.sparse_notes()
    assert ld.sampling_demo(data, y).weight == "area"


def test_the_page_holds_only_the_rows_that_it_draws():
    ages, salaries = np.random.default_rng(1).uniform(20, 60, (2, 1900)) * [[1], [1000]]
    demo = ld.sampling_demo(ages, salaries)
    texts = re.findall(r'"([A-Za-z0-9+/]{12,}={0,2})"', json.dumps(demo.snapshot()))
    sent = b"".join(base64.b64decode(text) for text in texts if len(text) % 4 == 0)
    drawn = np.isin(ages, named(demo, "data").x)
    assert drawn.sum() == 1000
    np.testing.assert_array_equal([age.tobytes() in sent for age in ages], drawn)
    assert not any(salary.tobytes() in sent for salary in salaries[~drawn])


@pytest.mark.parametrize("table", awkward.TABLES)
def test_the_lesson_marks_what_numpy_finds(table):
    data, y, x = awkward.TABLES[table]()
    demo = ld.sampling_demo(data, y, x[:1])
    xs, ys = data[[x[0], y]].dropna().to_numpy(float).T
    rows = draw_rows(len(xs), demo.controls["n"].options[-1], 200)
    visits = {visit.step.name: visit for visit in live.rehearse(demo)}

    def slopes(state):
        samples = [sample for sample in rows[: state["n"]].T if np.ptp(xs[sample])]
        return np.array([np.cov(xs[s], ys[s])[0, 1] / xs[s].var(ddof=1) for s in samples])

    contrary = np.sum(slopes(visits["many"].answered) * linregress(xs, ys).slope < 0)
    assert visits["many"].answer == int(contrary > 0) + int(contrary > 10)
    if visit := visits.get("more rows"):
        fall = slopes(visit.asked).std(ddof=1) / slopes(visit.answered).std(ddof=1)
        offered = (visit.answered["n"] / visit.asked["n"]) ** np.array([0, 0.5, 1])
        assert visit.answer == np.argmin(abs(np.log(offered / fall)))

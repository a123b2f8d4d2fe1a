import numpy as np
import pytest
import statsmodels.api as sm

import lindemo as ld
from lindemo import live
from lindemo.maths import coverage
from tests import awkward

COMMUTE = ld.load_dataset("commute")


def sample(demo):
    dots = next(trace for trace in demo.figure.data if trace.mode == "markers")
    return dots.x[: demo.n], dots.y[: demo.n]


def band(demo, name):
    trace = next(trace for trace in demo.figure.data if trace.name == name)
    half = len(trace.x) // 2
    return trace.x[:half], np.column_stack([trace.y[:half], trace.y[half:][::-1]])


@pytest.mark.parametrize("ones", [True, False])
@pytest.mark.parametrize(("n", "level", "noise", "batch"), [(5, 0.99, 3, 0), (80, 0.6, 17, 7)])
def test_every_interval_and_both_bands_match_statsmodels(ones, n, level, noise, batch):
    formula = f"minutes ~ departure_hour + {int(ones)}"
    demo, design = ld.interval_demo(COMMUTE, formula), sm.add_constant if ones else np.vstack
    demo.set(n=n, level=level, noise=noise, batch=batch)
    (x, y), hours = sample(demo), COMMUTE.departure_hour.to_numpy()
    assert (x.mean(), x.std()) == pytest.approx((hours.mean(), hours.std()))
    truth = sm.OLS(COMMUTE.minutes.to_numpy(), design(hours)).fit()
    ys = truth.predict(design(x)) + noise * coverage.noise(1000, 640)[100 * batch :][:100, :n]
    np.testing.assert_allclose(y, ys[0])

    fits = [sm.OLS(each, design(x)).fit() for each in ys]
    lower, upper = np.transpose([fit.conf_int(1 - level)[-1] for fit in fits])
    np.testing.assert_allclose([demo.lower, demo.upper], [lower, upper], atol=1e-5)
    assert demo.covered == np.sum((lower <= truth.params[-1]) & (truth.params[-1] <= upper))
    assert demo.width == pytest.approx(np.mean(upper - lower))
    for name, new in [("mean", False), ("new point", True)]:
        at, edges = band(demo, name)
        expected = fits[0].get_prediction(design(at)).conf_int(obs=new, alpha=1 - level)
        np.testing.assert_allclose(edges, expected, rtol=1e-6)
        width = demo.new_band if new else demo.mean_band
        assert width == pytest.approx(np.ptp(expected[len(at) // 2]))


def test_coverage_is_the_level_at_every_size():
    demo = ld.interval_demo()
    for n in demo.controls["n"].options:
        for level in (0.5, 0.95):
            demo.set(n=n, level=level)
            assert abs(demo.coverage - level) < 3.5 * np.sqrt(level * (1 - level) / 1000)


def test_drawing_again_goes_round_ten_batches():
    demo, firsts = ld.interval_demo(), []
    for _ in range(11):
        firsts.append(demo.slopes[0])
        demo.again()
    assert len(set(firsts)) == 10 and firsts[0] == firsts[-1]


def test_a_constant_feature_is_named():
    with pytest.raises(ValueError, match="two different values of 'x1'"):
        ld.interval_demo([3, 3, 3], [1, 2, 4])


@pytest.mark.parametrize("table", awkward.TABLES)
def test_the_lesson_says_what_happens(table):
    data, y, x = awkward.TABLES[table]()
    demo = ld.interval_demo(data, y, x[:1])
    _, _, count, noise, narrow, bands = live.rehearse(demo)

    def at(state):
        demo.set(**state)
        covers = (demo.lower <= demo.truth) & (demo.truth <= demo.upper)
        xs, ys = sample(demo)
        middle = sm.OLS(ys, sm.add_constant(xs - xs.mean())).fit().get_prediction([1, 0])
        widths = [np.ptp(middle.conf_int(obs=new)) for new in (False, True)]
        return np.array([covers.sum(), np.mean(demo.upper - demo.lower), *widths])

    first = at(count.answered)
    assert count.options[count.answer] == "About 95" and abs(first[0] - 95) <= 2
    assert noise.options[noise.answer] == "As many"
    assert at(noise.answered) / first == pytest.approx([1, 2, 2, 2])
    assert at(narrow.solved)[1] <= first[1] / 2
    mean, new = (at(bands.answered) / first)[2:]
    assert bands.options[bands.answer] == "Only the inner band" and mean < 0.25 and new > 0.85

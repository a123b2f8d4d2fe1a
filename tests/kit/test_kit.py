import json

import numpy as np
import pandas as pd
import pytest

import lindemo as ld
from lindemo import kit, live
from tests.awkward import TABLES

COMMUTE = ld.load_dataset("commute")


def mse_of(data, y, x, weights):
    """Score weights with extra digits, on a design matrix that the kit has no part in."""
    design = ld.design_matrix(data.dropna(subset=[y, *x]), x).astype(np.longdouble)
    errors = data[y][design.index].to_numpy() - design.to_numpy() @ np.array(weights, np.longdouble)
    return float(np.mean(errors**2))


def shown(demo, part):
    return live.tree.resolve(part.text, demo._evaluation())


@pytest.mark.parametrize("case", TABLES)
def test_the_mse_is_exact_and_the_code_and_equation_reproduce_it(case):
    data, y, x = TABLES[case]()
    weights = kit.Weights(kit.read(data, y, x))
    demo = kit.WeightsDemo("", weights, controls=[*weights.controls, weights.reveal_button()])
    for move in (lambda: demo.drag("w1", demo.controls["w1"].high / 7), demo.reveal):
        move()
        assert demo.mse == pytest.approx(mse_of(data, y, x, demo.weights), rel=1e-7, abs=0)
        copied = json.loads(shown(demo, weights.code()).removeprefix("w = "))
        assert mse_of(data, y, x, copied) == pytest.approx(demo.mse, rel=5e-5, abs=0)
        if len(copied) <= 12:
            text = shown(demo, weights.equation()).removeprefix("h = ").replace("−", "-")
            for name in sorted(weights.table.names, key=len, reverse=True):
                text = text.replace(f"·{name}", "")
            terms = text.replace("+ ", "").replace("- ", "-").split()
            assert list(map(float, terms)) == copied
    assert demo.mse == pytest.approx(ld.fit_ols(data, y, x).mse, rel=1e-9, abs=0)


def test_a_wide_table_has_sliders_for_the_slopes_that_matter_most():
    data, y, x = TABLES["40 weights"]()
    demo, fit = ld.tune_demo(data, y), ld.fit_ols(data, y)
    effects = (fit.weights[x].abs() * data[x].std()).to_numpy()
    expected = {f"w{j + 1}" for j in np.argsort(-effects)[:11]}
    assert {name for name in demo.controls if name[1:].isdigit()} == expected | {"w0"}
    assert "The other 28 are held at their best values" in repr(demo)
    demo.weights = fit.weights
    assert demo.mse == pytest.approx(fit.mse)
    with pytest.raises(ValueError, match="has no slider"):
        demo.weights = np.zeros(40)


def test_a_sample_holds_the_largest_residuals_and_leverage():
    rng = np.random.default_rng(0)
    a = rng.normal(size=100_000)
    data = pd.DataFrame(
        {"a": a, "b": a + rng.normal(0, 0.01, len(a)), "y": rng.normal(size=len(a))}
    )
    data.loc[[5, 50, 500], "y"] = 10_000
    data.loc[77, ["a", "b"]] = 0.5, -0.5  # Ordinary in each column, but far from their line.
    table = kit.read(data, "y")
    assert {5, 50, 500, 77} <= set(table.drawn) and len(set(table.drawn)) == 5000


@pytest.mark.parametrize("case", ["100,000 rows", "40 weights"])
def test_a_large_table_sends_little(case):
    assert len(json.dumps(ld.tune_demo(*TABLES[case]()).snapshot())) < 500_000


def test_a_formula_is_drawn_over_its_own_variable():
    table = kit.read(COMMUTE, "minutes ~ np.log(departure_hour)")
    view = kit.FitView(kit.Model(table, [200, live.Slider("a", -99, 0, value=-60)]))
    figure = live.Demo("", [view.panel]).figure
    curve = figure.data[-1]
    assert view.shape == "curve" and figure.layout.xaxis.title.text == "departure_hour"
    np.testing.assert_allclose(curve.y, 200 - 60 * np.log(curve.x))


def test_each_group_gets_its_own_line():
    demo = ld.tune_demo(COMMUTE, "minutes", ["departure_hour", "day"])
    demo.reveal()
    fit = ld.fit_ols(COMMUTE, "minutes", ["departure_hour", "day"])
    days = [trace.name for trace in demo.figure.data if trace.mode == "markers"]
    assert sorted(days) == sorted(set(COMMUTE["day"]))
    for day, line in zip(days, demo.figure.data[-5:], strict=True):
        np.testing.assert_allclose(
            line.y, fit.predict(pd.DataFrame({"departure_hour": line.x, "day": day}))
        )


def test_a_histogram_counts_as_numpy_does():
    values, first = np.random.default_rng(0).normal(size=200), live.Slider("first", 0, 200, 1)
    histogram = kit.Histogram(values, [-2, 2], counted=np.arange(200) < first)
    expected = np.histogram(values[:120], 21, (-2, 2))[0]
    np.testing.assert_array_equal(live.evaluate(histogram.counts, first=120), expected)
    assert live.evaluate(histogram.beyond, first=120) == 120 - expected.sum()
    assert live.evaluate(histogram.bars()["y"], first=200).max() == 1

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.stats import norm, rankdata

import lindemo as ld
from lindemo import live
from lindemo.maths import flaws, ols
from tests import awkward

FLAWS = "curve", "fan", "tails"
TIPS = ld.load_dataset("tips")


def dots(demo):
    """The residual, scale, Q–Q and leverage plots' points, each followed by those selected."""
    return [trace for trace in demo.figure.data if trace.mode == "markers"]


def refit(data, y, x, state):
    """Fit y plus the flaws in statsmodels, on centred columns."""
    used = data[[y, *x]].dropna().astype(float)
    X, ys = used[x].to_numpy(), used[y].to_numpy()
    best = ols.solve(X, ys, True)
    added = flaws.columns(best, X, best.mse**0.5)[:, 1:] @ [state[name] for name in FLAWS]
    return sm.OLS(ys + added, sm.add_constant(X - X.mean(axis=0))).fit(method="qr")


@pytest.mark.parametrize("amounts", [(0, 0, 0), (0.3, 1, 0.6)])
def test_all_four_plots_and_both_errors_match_statsmodels(amounts):
    x, state = ["total_bill", "size"], dict(zip(FLAWS, amounts, strict=True))
    demo, fit = ld.diagnostics_demo(TIPS, "tip", x), refit(TIPS, "tip", x, state)
    for j, name in enumerate(x, 1):
        demo.set(weight=name, **state)
        found = demo.slope, demo.classical_se, demo.robust_se
        assert found == pytest.approx((fit.params[j], fit.bse[j], fit.HC3_se[j]))
    influence = fit.get_influence()
    z, (residual, scale, qq, leverage) = influence.resid_studentized_internal, dots(demo)[::2]
    np.testing.assert_allclose([residual.x, residual.y], [fit.fittedvalues, fit.resid])
    np.testing.assert_allclose(scale.y, np.sqrt(abs(z)))
    np.testing.assert_allclose([leverage.x, leverage.y], [influence.hat_matrix_diag, z])
    np.testing.assert_allclose(demo.cooks_distance, influence.cooks_distance[0])
    expected = norm.ppf((rankdata(qq.y, "ordinal") - 0.5) / len(z))
    np.testing.assert_allclose([qq.x, qq.y], [expected, z], atol=1e-5)


def test_a_large_table_has_exact_errors_and_a_straight_qq_plot():
    data, y, x = awkward.TABLES["100,000 rows"]()
    demo, state = ld.diagnostics_demo(data, y, x), dict(curve=0.2, fan=0.7, tails=0.4)
    qq = dots(demo)[4]
    assert len(qq.x) == 1000 and np.mean(abs(qq.x - qq.y)) < 0.08 and qq.x.max() > 4
    demo.set(**state)
    fit = refit(data, y, x, state)
    assert (demo.classical_se, demo.robust_se) == pytest.approx((fit.bse[1], fit.HC3_se[1]))


def test_a_selection_shows_in_every_plot_and_is_traced_to_the_table():
    gappy = TIPS.assign(tip=TIPS.tip.mask(TIPS.index < 3))
    demo = ld.diagnostics_demo(gappy, "tip", "total_bill")
    demo.selected = [5, 167]
    assert [np.flatnonzero(np.isfinite(t.y)).tolist() for t in dots(demo)[1::2]] == [[5, 167]] * 4
    assert "2 selected" in repr(demo) and "position 170." in repr(demo)


def test_a_row_that_alone_decides_the_slope_is_the_one_to_find():
    table = pd.DataFrame({"x": [8, 8, 8, 8, 19], "y": [6.6, 5.8, 7.7, 8.8, 12.5]})
    demo = ld.diagnostics_demo(table, "y")
    visits = live.rehearse(demo)
    assert np.isnan(demo.robust_se) and "rests on a single row" in repr(demo)
    assert visits[1].options[visits[1].answer] == "No new shape"
    assert visits[-1].solved["selected"] == (4,)


def test_the_lesson_suits_a_model_that_bends_an_exact_fit_and_three_rows():
    x = np.linspace(-1, 1, 60)
    table = pd.DataFrame({"x": x, "y": 3 * x + 0.2 * x**2})
    _, curve, *_, last = live.rehearse(ld.diagnostics_demo(table, "y ~ x + I(x**2)"))
    assert curve.options[curve.answer] == "A wave"
    assert "exact" in last.text and last.done is None
    assert len(ld.diagnostics_demo([1, 2, 4], [3, 5, 4]).residuals) == 3


def test_a_fit_with_nothing_to_check_says_why():
    with pytest.raises(ValueError, match="leaves no residuals"):
        ld.diagnostics_demo([1, 2], [3, 5])
    with pytest.raises(ValueError, match="same in all rows"):
        ld.diagnostics_demo([1, 2, 3], [5, 5, 5])


@pytest.mark.parametrize("table", awkward.TABLES)
def test_the_lesson_marks_what_statsmodels_finds(table):
    data, y, x = awkward.TABLES[table]()
    demo = ld.diagnostics_demo(data, y, x[:2])
    _, curve, fan, errors, _, leverage = live.rehearse(demo)
    plain, curved, fanned = (refit(data, y, x[:2], v.answered) for v in (leverage, curve, fan))
    z = (plain.fittedvalues - plain.fittedvalues.mean()) / plain.fittedvalues.std()
    assert curve.options[curve.answer] == "A U" and np.corrcoef(z**2, curved.resid)[0, 1] > 0.5
    assert ("lifts" in fan.text) == (np.corrcoef(z, abs(fanned.resid))[0, 1] > 0.2)
    times = fanned.HC3_se[1] / fanned.bse[1]
    assert errors.answer == (0 if times > 1.15 else 2 if times < 1 / 1.15 else 1)
    kept = np.flatnonzero(data[[y, *x[:2]]].notna().all(axis=1))
    worst = kept[np.argmax(plain.get_influence().cooks_distance[0])]
    assert demo.rows[list(leverage.solved["selected"])].tolist() == [worst]


def test_few_rows_for_each_weight_are_not_taken_for_unequal_noise():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 41))).add_prefix("c")
    demo = ld.diagnostics_demo(table, "c0")
    assert demo.robust_se > 1.15 * demo.classical_se and "so few rows" in repr(demo)
    assert "so few rows" in live.rehearse(demo)[3].why


def test_rows_are_positions_that_index_an_array():
    minutes = ld.load_dataset("commute")["minutes"].to_numpy()
    assert np.array_equal(minutes[ld.diagnostics_demo().rows], minutes)

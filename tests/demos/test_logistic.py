import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.metrics import confusion_matrix, log_loss, roc_auc_score

import lindemo as ld
from lindemo.maths.logistic import fit_logistic
from tests.awkward import TABLES

TIPS = ld.load_dataset("tips")


def logit(X, y):
    return sm.Logit(y, sm.add_constant((X - X.mean(axis=0)) / X.std(axis=0))).fit(disp=0)


def test_loss_counts_and_roc_match_scikit_learn_with_tied_scores():
    demo, yes = ld.logistic_demo(TIPS, "smoker", "size"), TIPS["smoker"] == "Yes"
    demo.set(w0=0.9, w1=-0.4, threshold=0.45)
    chances = 1 / (1 + np.exp(0.4 * TIPS["size"] - 0.9))
    assert demo.loss == pytest.approx(log_loss(yes, chances))
    counts = demo.true_negatives, demo.false_positives, demo.false_negatives, demo.true_positives
    assert list(counts) == confusion_matrix(yes, chances >= 0.45).ravel().tolist()
    curve, dot = demo.figure.data[-2:]
    assert -np.trapezoid(curve.y, curve.x) == pytest.approx(roc_auc_score(yes, chances))
    assert (dot.x[0], dot.y[0]) == pytest.approx((counts[1] / (~yes).sum(), counts[3] / yes.sum()))


@pytest.mark.parametrize("case", [case for case in TABLES if "rows" not in case])
@pytest.mark.parametrize("columns", [1, None])
def test_the_best_loss_and_the_lessons_answers_match_statsmodels(case, columns):
    data, y, x = TABLES[case]()
    x, data = x[:columns], data.dropna(subset=[y, *x[:columns]])
    X, yes = ld.design_matrix(data, x).to_numpy()[:, 1:], 1.0 * (data[y] > data[y].median())
    demo, fit = ld.logistic_demo(data, y, x), logit(X, yes.to_numpy())
    demo.reveal()
    assert demo.loss == pytest.approx(-fit.llf / len(X)) == demo.best_loss
    _, line, _, threshold, _ = ld.live.rehearse(demo)
    straight = sm.OLS(yes, fit.model.exog).fit().fittedvalues
    assert line.answer == (not straight.between(0, 1).all())
    lower, chances = threshold.answered["threshold"], fit.predict()
    caught = np.sum(chances[yes == 1] >= lower)
    claim = "every yes" if caught == yes.sum() else f"{caught:,} of the {yes.sum():,.0f} yeses"
    assert lower > 0 and f"catches {claim}." in threshold.step.text
    more = np.sum(chances[yes == 0] >= lower) > np.sum(chances[yes == 0] >= 0.5)
    assert threshold.options[threshold.answer] == ("More" if more else "As many")


@pytest.mark.parametrize(
    ("x", "y", "separated", "floor"),
    [
        ([1, 2, 3, 4], [0, 0, 1, 1], True, 0),
        ([1, 2, 2, 3], [0, 0, 1, 1], True, np.log(2) / 2),
        ([1, 2, 3, 4, 1e6], [0, 1, 0, 1, 1], False, np.nan),
        ([0, 1, 1.001, 2], [0, 1, 0, 1], False, np.nan),
    ],
)
def test_separated_classes_are_told_from_steep_ones_and_explained(x, y, separated, floor):
    fit = fit_logistic(np.array(x, float)[:, None], np.array(y, float))
    if not separated:
        floor = -logit(np.clip(x, 0, 60.0), np.array(y)).llf / len(y)  # 60 is as sure as 1e6.
    assert (fit.separated, fit.loss) == (separated, pytest.approx(floor, abs=1e-6))
    demo = ld.logistic_demo(x, y)
    demo.reveal()
    assert ("steeper is always better" in repr(demo)) == separated and "✓" in repr(demo)


def test_sure_chances_in_overlapping_classes_need_no_search_for_a_boundary(monkeypatch):
    from lindemo.maths import logistic

    monkeypatch.setattr(logistic, "_can_separate", lambda *_: pytest.fail("It searched."))
    x, noise = np.random.default_rng(0).logistic(size=(2, 500))
    fit = logistic.fit_logistic(x[:, None], 1.0 * (5 * x + noise > 0))
    assert abs(fit.scores).max() > 20 and not fit.separated


@pytest.mark.parametrize("level", [0, -5, -9])
def test_a_large_table_has_its_own_best_fit_however_rare_a_yes_is(level):
    random = np.random.default_rng(1)
    X = random.normal(size=(100_000, 2))
    yes = random.logistic(size=len(X)) < level + X @ [1, 0.5]
    demo = ld.logistic_demo({"a": X[:, 0], "b": X[:, 1], "yes": yes}, "yes", ["a", "b"])
    fit = sm.Logit(yes, sm.add_constant(X)).fit(disp=0)

    def loss():
        return log_loss(yes, fit.model.predict(demo.weights))

    assert demo.loss == pytest.approx(loss(), rel=0.02) and "cross-entropy ≈" in repr(demo)
    demo.reveal()
    np.testing.assert_allclose(demo.weights, fit.params)
    assert demo.loss == pytest.approx(loss()) == demo.best_loss and "✓" in repr(demo)
    demo.w1 += 0.2
    assert demo.loss - demo.best_loss == pytest.approx(loss() - demo.best_loss, rel=0.25)
    demo.reveal()
    chances = fit.predict()
    for demo.threshold in (0.01, 0.2, 0.5, 0.9):
        said = chances >= demo.threshold
        tp, fp = np.sum(said & yes), np.sum(said & ~yes)
        assert [demo.true_positives, demo.false_positives] == pytest.approx(
            [tp, fp], rel=0.03, abs=2
        )
        assert demo.true_positives + demo.false_negatives == yes.sum()
    curve = demo.figure.data[-2]
    assert -np.trapezoid(curve.y, curve.x) == pytest.approx(roc_auc_score(yes, chances), abs=0.002)
    why = ld.live.rehearse(demo)[3].step.ask.why
    assert f"go from {np.sum(chances[~yes] >= 0.5):,} to" in why


def test_on_a_large_separated_table_steeper_is_always_better():
    x = np.random.default_rng(0).normal(size=20_000)
    demo = ld.logistic_demo(x, x > 0)
    demo.reveal()
    revealed = demo.loss
    assert revealed == pytest.approx(np.mean(np.logaddexp(0, -abs(demo.w1 * x))), rel=0.01)
    demo.weights = 2 * demo.weights
    assert 0 <= demo.loss < revealed and "✓" in repr(demo)

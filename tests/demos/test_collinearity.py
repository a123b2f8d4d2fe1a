import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale

import lindemo as ld
from lindemo import live
from tests import awkward

TIPS = ld.load_dataset("tips")


@pytest.mark.parametrize("sign", [1, -1])
def test_it_starts_on_the_real_data_and_ends_in_a_trough(sign):
    X, y = scale(TIPS[["total_bill", "size"]]) * [1, sign], TIPS["tip"].to_numpy()
    demo, best = ld.collinearity_demo(X, y), LinearRegression().fit(X, y)
    demo.set(along=0.7, across=-0.2)
    h = demo.weights[0] + X @ demo.weights[1:]
    assert demo.correlation == pytest.approx(np.corrcoef(X.T)[0, 1])
    assert demo.mse == pytest.approx(np.mean((y - h) ** 2))
    assert demo.prediction_change == pytest.approx(np.std(h - best.predict(X)))

    demo.set(correlation=sign, across=0)
    assert demo.w1 == pytest.approx(best.coef_[0] + 0.7)
    assert demo.prediction_change == 0 and demo.mse == demo.best_mse


@pytest.mark.parametrize("second", [TIPS["size"], 2 * TIPS["total_bill"]], ids=["own", "copy"])
def test_the_points_drawn_have_the_sliders_correlation(second):
    demo = ld.collinearity_demo(np.column_stack([TIPS["total_bill"], second]), TIPS["tip"])
    demo.set(correlation=0.85, predictions=True)
    cloud, predictions = demo.figure.data[-3:-1]
    assert np.corrcoef(cloud.x, cloud.y)[0, 1] == pytest.approx(0.85)
    assert np.std(predictions.y - predictions.x) == pytest.approx(demo.prediction_change)


def test_it_chooses_the_most_correlated_pair_unless_told_otherwise():
    diabetes = ld.load_dataset("diabetes")
    assert "Using s1 and s2" in repr(ld.collinearity_demo(diabetes, "target"))
    with pytest.raises(ValueError, match=r"x=\['age', 'bmi'\]"):
        ld.collinearity_demo(diabetes, "target", ["age", "bmi", "bp"])


def test_gaps_in_another_column_have_no_say_in_the_pair():
    table = ld.load_dataset("diabetes")
    table.loc[table["s1"] > table["s1"].median(), "bmi"] = np.nan
    demo = ld.collinearity_demo(table, "target")
    assert demo.correlation == pytest.approx(table["s1"].corr(table["s2"]))


@pytest.mark.parametrize("name", awkward.TABLES)
def test_the_lesson_holds_for_features_of_the_correlation_that_it_sets(name):
    data, y, x = awkward.TABLES[name]()
    assert ld.collinearity_demo(data, y).steps
    demo = ld.collinearity_demo(data, y, x[:2])
    visits = {visit.step.name: visit for visit in live.rehearse(demo)}
    rows = data[[*x[:2], y]].astype(float).dropna().to_numpy()
    best = LinearRegression().fit(scale(rows[:, :2]), rows[:, 2]).coef_

    def moved(state):
        demo.set(**state)
        shift, r = demo.weights[1:] - best, demo.correlation
        return np.sqrt(shift @ np.array([[1, r], [r, 1]]) @ shift)

    alike, across = visits["alike"], visits["across"]
    assert alike.options[alike.answer] == "Nearer to the best"
    assert moved(alike.answered) == pytest.approx(moved(alike.asked) / 10)
    assert f"by {live.written(demo.prediction_change / 10)}," in alike.why
    assert round(moved(across.answered) / moved(across.asked)) == 14 and across.answer == 2
    demo.set(**visits["flip"].solved)
    j = np.argmin(abs(best))
    assert demo.weights[1 + j] * best[j] < 0
    assert abs(demo.along) <= demo.formulas["along"].high


def test_a_near_copy_is_not_said_to_have_a_correlation_of_1():
    a, own, y = np.random.default_rng(0).normal(size=(3, 50))
    data = {"a": a, "b": a + 0.03 * own, "y": y}
    said = f"correlation is {np.corrcoef(a, data['b'])[0, 1]:.4f}."
    assert said in repr(ld.collinearity_demo(data, "y"))

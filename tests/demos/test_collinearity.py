import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale

import lindemo as ld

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
    demo.correlation = 0.85
    cloud, predictions = demo.figure.data[0], demo.figure.data[-2]
    assert np.corrcoef(cloud.x, cloud.y)[0, 1] == pytest.approx(0.85)
    assert np.std(predictions.y - predictions.x) == pytest.approx(demo.prediction_change)


def test_it_chooses_the_most_correlated_pair_unless_told_otherwise():
    diabetes = ld.load_dataset("diabetes")
    assert "Using s1 and s2" in repr(ld.collinearity_demo(diabetes, "target"))
    with pytest.raises(ValueError, match=r"x=\['age', 'bmi'\]"):
        ld.collinearity_demo(diabetes, "target", ["age", "bmi", "bp"])

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import scale

import lindemo as ld

DIABETES = ld.load_dataset("diabetes")


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("x", [["bmi", "bp"], list(DIABETES.columns[:-1])], ids=["two", "ten"])
def test_scikit_learn_agrees_at_the_alpha_shown(x, standardize):
    demo = ld.regularization_demo(DIABETES, "target", x, standardize=standardize)
    X, y = scale(DIABETES[x]) if standardize else DIABETES[x], DIABETES["target"]
    for penalty, model in [("ridge", Ridge()), ("lasso", Lasso(tol=1e-13, max_iter=10**6))]:
        for strength in [0.137, 4.2, 61.0, 1e5]:
            demo.set(penalty=penalty, strength=strength)
            model.set_params(alpha=demo.alpha).fit(X, y)
            assert demo.weights == pytest.approx([model.intercept_, *model.coef_], abs=1e-6)
            assert demo.mse == pytest.approx(np.mean((y - model.predict(X)) ** 2))
            assert demo.n_zero == np.sum(model.coef_ == 0)


@pytest.mark.parametrize(("penalty", "order"), [("lasso", 1), ("ridge", 2)])
@pytest.mark.parametrize("strength", [0.2, 1.0])
def test_the_solution_has_the_least_mse_on_the_regions_edge(penalty, order, strength):
    demo, tips = ld.regularization_demo(), ld.load_dataset("tips")
    demo.set(penalty=penalty, strength=strength)
    (edge,) = (np.array([t.x, t.y]) for t in demo.figure.data if t.name == "constraint")
    size = np.linalg.norm(demo.weights[1:], order)
    assert np.linalg.norm(edge, order, axis=0) == pytest.approx(size)
    errors = tips[["tip"]].to_numpy() - demo.weights[0] - scale(tips[["total_bill", "size"]]) @ edge
    assert demo.mse - 1e-12 <= np.mean(errors**2, axis=0).min() < demo.mse + 0.01


def test_one_feature_is_refused():
    with pytest.raises(ValueError, match="2 to 50 features, but x makes 1"):
        ld.regularization_demo(DIABETES, "target", "bmi")

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import scale

import lindemo as ld
from lindemo import live
from tests import awkward, oracles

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
    tips = ld.load_dataset("tips")
    demo = ld.regularization_demo(tips, "tip", ["total_bill", "size"])
    demo.set(penalty=penalty, strength=strength)
    (edge,) = (np.array([t.x, t.y]) for t in demo.figure.data if t.name == "constraint")
    size = np.linalg.norm(demo.weights[1:], order)
    assert np.linalg.norm(edge, order, axis=0) == pytest.approx(size)
    errors = tips[["tip"]].to_numpy() - demo.weights[0] - scale(tips[["total_bill", "size"]]) @ edge
    assert demo.mse - 1e-12 <= np.mean(errors**2, axis=0).min() < demo.mse + 0.01


@pytest.mark.parametrize(("width", "named", "used"), [(60, 0, 60), (120, 0, 100), (120, 1, 120)])
def test_a_wide_table_is_validated_with_no_peek_at_y(width, named, used):
    X, y = np.split(np.random.default_rng(0).normal(size=(40, width + 1)), [width], axis=1)
    table = pd.DataFrame(X).add_prefix("gene ")
    demo = ld.regularization_demo(table.assign(y=y), "y", list(table) if named else None)
    demo.set(penalty="ridge", strength=2)
    errors = oracles.penalised_errors(X[:, :used], y[:, 0], "ridge", 2)
    assert demo.validation_mse == pytest.approx(errors.mean(), rel=1e-5)
    assert len(demo.weights) == used + 1 and len(json.dumps(demo.get_state())) < 500_000


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_on_the_default_table_a_penalty_clearly_pays(penalty):
    demo = ld.regularization_demo()
    demo.set(penalty=penalty, strength=1e-9)
    plain, demo.strength = demo.validation_mse, demo.best_strength
    assert plain > 1.15 * demo.validation_mse and "Simulated" in repr(demo)


def test_one_feature_is_refused():
    with pytest.raises(ValueError, match="at least two features, but x makes 1"):
        ld.regularization_demo(DIABETES, "target", "bmi")


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_validation_error_is_scikit_learns_at_any_strength(penalty, standardize):
    few, x = DIABETES[:43], ["age", "bmi", "bp", "s1", "s5"]
    demo = ld.regularization_demo(few, "target", x, standardize=standardize)
    for strength in [1e-6, 0.137, 4.2, 61.0, 1e12]:
        demo.set(penalty=penalty, strength=strength)
        errors = oracles.penalised_errors(few[x], few["target"], penalty, strength, 5, standardize)
        assert demo.validation_mse == pytest.approx(errors.mean(), rel=1e-5)


@pytest.mark.parametrize("unit", [1e-6, 1, 3e5])
def test_changing_the_penalty_by_hand_keeps_the_slopes_about_as_shrunk(unit):
    demo = ld.regularization_demo(DIABETES.assign(target=DIABETES["target"] * unit), "target")
    strength, mse = demo.strength, demo.mse
    demo.drag("penalty", "ridge")
    assert demo.mse == pytest.approx(mse, rel=0.01) and 0.1 < demo.strength < 10
    demo.drag("penalty", "lasso")
    assert demo.strength == pytest.approx(strength, rel=0.03)


@pytest.mark.parametrize("name", awkward.TABLES)
def test_the_lesson_agrees_with_scikit_learn(name):
    data, y, x = awkward.TABLES[name]()
    assert ld.regularization_demo(data, y).steps
    demo = ld.regularization_demo(data, y, x)
    assert len(json.dumps(demo.get_state())) < 500_000
    visits = {visit.step.name: visit for visit in live.rehearse(demo)}
    X, y = oracles.numbers(data, y, x)

    def slopes(state):
        model = oracles.penalised(state["penalty"], state["strength"], len(y))
        return model.fit(scale(X), y).coef_

    asked = visits["lasso"].text.removesuffix("?").split("slope for ")[1]
    names = list(ld.fit_ols(*awkward.TABLES[name]()).weights.index[1:])
    assert slopes(visits["lasso"].answered)[names.index(asked)] == 0
    assert not slopes(visits["shrink"].solved).any()
    assert slopes(visits["ridge"].answered).all() and visits["ridge"].answer == 0

    chosen = visits["choose"].solved["strength"]
    plain, best, *others = (
        oracles.penalised_errors(X, y, "ridge", strength).mean()
        for strength in (1e-12, chosen, chosen / 3, chosen * 3)
    )
    assert best <= 1.01 * min(others)
    assert visits["validate"].answer == (0 if best < 0.99 * plain else 1)


def test_unrevealed_it_does_not_say_which_strength_is_best():
    demo = ld.regularization_demo(reveal=False)
    demo.strength = ld.regularization_demo().best_strength
    assert not demo.steps and "✓" not in repr(demo) and "best_strength" not in demo.formulas
    assert all(len(t.x) == 1 for t in demo.figure.data if t.name in ("validation", "best"))

import json
import pickle

import numpy as np
import pandas as pd
import plotly.data
import pytest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, PoissonRegressor, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeRegressor

import lindemo as ld
from lindemo.maths.folds import folds

DATA = ld.load_dataset("synthetic")
X, Y = DATA[["X0", "X1"]], DATA["Y"]
COMMUTE = ld.load_dataset("commute")


def assert_scores(demo, y, predictions, prefix=""):
    expected = {
        "mae": metrics.mean_absolute_error(y, predictions),
        "mse": metrics.mean_squared_error(y, predictions),
        "rmse": metrics.root_mean_squared_error(y, predictions),
        "r2": metrics.r2_score(y, predictions),
    }
    assert {key: getattr(demo, prefix + key) for key in expected} == pytest.approx(expected)


def traces(demo, kind):
    return [trace for trace in demo.figure.data if trace.type == kind]


@pytest.mark.parametrize(
    ("model", "linear"),
    [
        (LinearRegression(), True),
        (LinearRegression(fit_intercept=False), True),
        (make_pipeline(StandardScaler(), Ridge(50, fit_intercept=False)), True),
        (make_pipeline(PolynomialFeatures(3), LinearRegression()), False),
        (DecisionTreeRegressor(max_depth=4), False),
    ],
)
def test_scores_and_surface_are_the_models_own(model, linear):
    demo = ld.evaluate_model(model.fit(X, Y), DATA, "Y")
    assert_scores(demo, Y, model.predict(X))
    assert_scores(demo, Y, np.full(500, Y.mean()), "constant_")
    assert ("w1" in demo.controls) == linear
    (sheet,) = traces(demo, "surface")
    corner = pd.DataFrame({"X0": [np.max(sheet.x)], "X1": [np.min(sheet.y)]})
    assert sheet.z[0][-1] == pytest.approx(model.predict(corner)[0])
    assert demo.explain() == "Every control runs in the browser."


def test_sliders_start_at_the_weights_and_move_every_score():
    model = LinearRegression().fit(X, Y.to_frame())
    demo = ld.evaluate_model(model, X, Y.to_frame())
    assert demo.weights.tolist() == [*model.intercept_, *model.coef_[0]]
    assert demo.gap == 0
    assert "optimum" not in repr(demo)
    demo.weights = [4, 1, -1]
    assert_scores(demo, Y, 4 + X.X0 - X.X1)
    assert "Not below the model's MSE, 3.776" in repr(demo)


def test_a_gap_to_the_optimum_is_shown_and_can_be_closed():
    model = Ridge(5000).fit(X, Y)
    demo = ld.evaluate_model(model, DATA, "Y")
    assert demo.gap == pytest.approx(metrics.mean_squared_error(Y, model.predict(X)) - 3.77560443)
    assert "above the least-squares optimum for these rows, 3.776" in repr(demo)
    demo.reveal()
    assert demo.mse == pytest.approx(3.77560443)
    assert "✓ Below" in repr(demo)


def test_the_optimum_is_right_where_a_solver_drops_a_column():
    world = plotly.data.gapminder().query("year == 2007")
    features = pd.DataFrame({"gdp": np.log(world.gdpPercap), "pop": world["pop"]})
    model = LinearRegression().fit(features, world.lifeExp)
    demo = ld.evaluate_model(model, features, world.lifeExp)
    assert 1 - demo.best_mse / demo.constant_mse == pytest.approx(0.659, abs=5e-4)
    assert demo.gap == pytest.approx(demo.mse - demo.best_mse, abs=1e-4)


def test_a_model_with_weights_but_a_curved_link_gets_no_sliders():
    model = PoissonRegressor(solver="newton-cholesky").fit(
        COMMUTE[["departure_hour"]], COMMUTE.minutes
    )
    assert list(ld.evaluate_model(model, COMMUTE, "minutes").controls) == ["selected"]


def test_a_wide_linear_model_has_sliders_for_as_many_weights_as_fit():
    wide = np.random.default_rng(0).normal(size=(80, 20))
    model = Ridge(30).fit(wide, wide.sum(axis=1))
    demo = ld.evaluate_model(model, wide, wide.sum(axis=1))
    assert demo.gap == pytest.approx(demo.mse)
    assert demo.weights == pytest.approx([model.intercept_, *model.coef_])
    assert len(demo.controls) == 12 + 2
    assert "The other 9 are held" in repr(demo)


def test_reveal_false_keeps_back_that_other_weights_do_better():
    demo = ld.evaluate_model(Ridge(5000).fit(X, Y), DATA, "Y", title="Ridge, for you", reveal=False)
    assert repr(demo).startswith("Ridge, for you")
    assert not hasattr(demo, "reveal")
    assert "optimum" not in repr(demo) and "do better" not in repr(demo)
    assert "weights" not in [step.name for step in demo.steps]


def test_a_refit_is_of_the_model_as_it_was_at_the_call():
    tree = DecisionTreeRegressor(random_state=0)
    demo, twin = (ld.evaluate_model(tree, DATA, "Y", sliders={"max_depth": (1, 9)}) for _ in "ab")
    twin.max_depth = 8
    tree.set_params(min_samples_leaf=100)
    demo.max_depth = 8
    assert demo.mse == twin.mse


def test_a_pipeline_gets_text_and_its_weights_are_found():
    encoder = make_column_transformer((OneHotEncoder(), ["day"]), remainder="passthrough")
    columns = COMMUTE[["day", "departure_hour"]]
    model = make_pipeline(encoder, LinearRegression()).fit(columns, COMMUTE.minutes)
    demo = ld.evaluate_model(model, COMMUTE, "minutes")
    assert_scores(demo, COMMUTE.minutes, model.predict(columns))
    assert demo.weights == pytest.approx(ld.fit_ols(columns, COMMUTE.minutes).weights.to_numpy())


def test_a_model_that_takes_numbers_for_categories_is_scored_but_not_drawn():
    days = COMMUTE[["day_of_month"]]
    model = make_pipeline(OneHotEncoder(), DecisionTreeRegressor()).fit(days, COMMUTE.minutes)
    demo = ld.evaluate_model(model, COMMUTE, "minutes")
    assert_scores(demo, COMMUTE.minutes, model.predict(days))
    assert "it is not drawn" in repr(demo)


def test_a_design_matrix_is_drawn_over_its_other_two_columns():
    design = ld.design_matrix(X).to_numpy()
    demo = ld.evaluate_model(lambda A: A @ [5, 0.3, -0.7], design, Y.to_numpy())
    assert demo.weights == pytest.approx([5, 0.3, -0.7])
    assert len(traces(demo, "surface")) == 1


def test_rows_are_called_training_rows_only_when_that_is_known():
    fit = ld.fit_ols(DATA[:400], "Y")
    assert "On 400 training rows" in repr(ld.evaluate_model(fit, DATA[:400], "Y"))
    assert "On the 100 rows given" in repr(ld.evaluate_model(fit, DATA[400:], "Y"))
    model = LinearRegression().fit(X, Y)
    assert "On the 500 rows given" in repr(ld.evaluate_model(model, DATA, "Y"))


def test_a_selection_is_marked_in_every_panel_and_names_rows_of_the_data():
    gappy = DATA.assign(X0=DATA.X0.mask(DATA.index < 2))
    demo = ld.evaluate_model(ld.fit_ols(DATA, "Y"), gappy, "Y")
    demo.selected = [0, 5]
    assert demo.selected_rows == [2, 7]
    marked = [t for t in demo.figure.data if t.name == "selected"]
    heights = [t.z if t.type == "scatter3d" else t.y for t in marked]
    assert [np.flatnonzero(np.isfinite(h)).tolist() for h in heights] == [[0, 5]] * 3
    every, chosen = (sum(bars.y) for bars in traces(demo, "bar"))
    assert chosen / every == pytest.approx(2 / 498)


def test_many_rows_are_scored_in_full_and_sent_in_part():
    random = np.random.default_rng(0)
    many = random.normal(size=(50_000, 11))
    y = many.sum(axis=1) + random.normal(size=50_000)
    model = LinearRegression().fit(many, y)
    demo = ld.evaluate_model(model, many, y)
    assert len(json.dumps(demo.get_state())) < 1e6
    assert f"{metrics.mean_absolute_error(y, model.predict(many)):.4f}" in repr(demo)
    assert "≈" not in repr(demo)
    demo.w1 = 2
    assert_scores(demo, y, demo.w0 + many @ demo.weights[1:])
    assert demo.mae_estimate == pytest.approx(demo.mae, rel=0.1)
    assert "MAE ≈" in repr(demo)
    assert demo.snapshot()["disabled"] == {}


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1.0], [2.0]),
        ([1, 2, 3], [5, 5, 5]),
        ([1, 2, 3], [0, 0, 0]),
        ([1, 2, 3], [0.1, 0.1, 0.1]),
        ([2, 2, 2], [1, 2, 4]),
        ([1, 2, 3], [0.1, 0.2, 0.3]),
        ([1.7e9, 1.7e9 + 60, 1.7e9 + 150], [1e-9, 3e-9, 2e-9]),
    ],
)
@pytest.mark.parametrize("kind", ["fit", "tree"])
def test_degenerate_tables_show_no_nan(x, y, kind):
    table = pd.DataFrame({"x": x, "y": y})
    tree = DecisionTreeRegressor().fit(table[["x"]], y)
    demo = ld.evaluate_model(ld.fit_ols(table, "y") if kind == "fit" else tree, table, "y")
    assert np.isfinite([demo.mae, demo.mse, demo.r2, demo.constant_r2]).all()
    assert 0 <= demo.r2 <= 1 or demo.r2 == pytest.approx(0, abs=1e-9)
    assert max(traces(demo, "bar")[0].y) == 1


def test_refitting_scores_training_and_held_out_rows_and_leaves_the_model_alone():
    tree = DecisionTreeRegressor(max_depth=3, random_state=1).fit(X, Y)
    before = pickle.dumps(tree)
    demo = ld.evaluate_model(tree, DATA, "Y", sliders={"max_depth": range(1, 13)})
    assert demo.max_depth == 3
    demo.max_depth = 9
    held = folds(500, 4) == 0
    oracle = DecisionTreeRegressor(max_depth=9, random_state=1).fit(X[~held], Y[~held])
    assert_scores(demo, Y[held], oracle.predict(X[held]))
    assert_scores(demo, Y[~held], oracle.predict(X[~held]), "train_")
    assert_scores(demo, Y[held], np.full(125, Y[~held].mean()), "constant_")
    assert pickle.dumps(tree) == before


def test_refits_are_cached_and_an_error_passes():
    fitted = []

    class Fussy(Ridge):
        def fit(self, X, y):
            fitted.append(self.alpha)
            if self.alpha == 2:
                raise RuntimeError("not two")
            return super().fit(X, y)

    demo = ld.evaluate_model(Fussy(), DATA, "Y", sliders={"alpha": [1, 2, 3]})
    first = demo.mse
    fitted.clear()
    demo.alpha = 2
    assert "RuntimeError: not two" in repr(demo)
    for alpha in (3, 1, 3, 1):
        demo.alpha = alpha
    assert demo.mse == first
    assert (fitted.count(1), fitted.count(3)) == (0, 1)


def test_refits_are_seeded_and_a_pair_of_ends_suits_the_parameter():
    def forest():
        sliders = {"max_depth": (2, 6), "max_features": (0.5, 1.0)}
        return ld.evaluate_model(RandomForestRegressor(5), DATA, "Y", sliders=sliders)

    assert forest().mse == forest().mse
    assert [control.whole for control in list(forest().controls.values())[:2]] == [True, False]


def test_an_unfitted_pipeline_is_refitted_on_named_columns():
    encoder = make_column_transformer((OneHotEncoder(), ["day"]), remainder="passthrough")
    model, columns = make_pipeline(encoder, Ridge()), ["day", "departure_hour"]
    demo = ld.evaluate_model(model, COMMUTE, "minutes", columns, sliders={"ridge__alpha": (0, 50)})
    loose = demo.train_mse
    demo.ridge__alpha = 40.5
    assert loose < demo.train_mse


@pytest.mark.parametrize(
    ("model", "sliders", "message"),
    [
        (make_pipeline(Ridge()), {"alpha": (0, 1)}, "Did you mean 'ridge__alpha'"),
        (Ridge(), {"alpha": 3}, r"must be \(low, high\)"),
        (Ridge(), ["alpha"], "must be a dict"),
        (np.sin, {"a": (0, 1)}, "use make_surface"),
    ],
)
def test_bad_sliders_are_explained(model, sliders, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ld.evaluate_model(model, DATA, "Y", sliders=sliders)


def test_a_wild_observation_does_not_squash_the_predictions():
    x = np.linspace(0, 1, 50)
    y = np.where(np.arange(50) == 7, 1e4, x**2)
    layout = ld.evaluate_model(lambda X: X[:, 0] ** 2, x, y).figure.layout.to_plotly_json()
    titles = {
        key: axis.get("title", {}).get("text", "") for key, axis in layout.items() if "axis" in key
    }
    ranges = [layout[key]["range"] for key in titles if titles[key].startswith("predicted")]
    assert len(ranges) == 2 and all(low <= 0 and 1 <= high < 3 for low, high in ranges)

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeRegressor

import lindemo as ld
from lindemo.maths.folds import folds

DATA = ld.load_dataset("commute")
HOUR, BOTH, Y = ["departure_hour"], ["departure_hour", "day_of_month"], DATA["minutes"]
TREE = DecisionTreeRegressor(max_depth=2).fit(DATA[HOUR], Y)


def drawn(demo):
    return [trace.name for trace in demo.figure.data if trace.showlegend][:-1]


def test_scores_agree_with_scikit_learn_and_say_their_rows():
    models = {"hour": "departure_hour", "both": BOTH, "tree": TREE}
    table = ld.compare_models(models, DATA, "minutes").table
    assert table["mse"][:3].round(2).to_dict() == {"constant": 167.54, "hour": 97.05, "both": 96.79}
    assert table.loc["tree", "mse"] == pytest.approx(
        mean_squared_error(Y, TREE.predict(DATA[HOUR]))
    )
    assert table["rows"].tolist() == ["training", "training", "training", "given"]
    assert np.isnan(table.loc["tree", "cv_mse"])
    for name, model in [("constant", DummyRegressor()), ("both", LinearRegression())]:
        held_out = cross_val_predict(model, DATA[BOTH], Y, cv=PredefinedSplit(folds(65, 5)))
        assert table.loc[name, "cv_mse"] == pytest.approx(mean_squared_error(Y, held_out))


def test_unfitted_estimators_and_formulas_are_cross_validated():
    gappy = DATA.assign(day_of_month=DATA.day_of_month.mask(DATA.index % 9 == 0))
    encoder = make_column_transformer((OneHotEncoder(), ["day"]), (SimpleImputer(), BOTH))
    pipeline, tree = make_pipeline(encoder, Ridge()), DecisionTreeRegressor(max_depth=2)
    models = {
        "pipeline": pipeline,
        "tree": (tree, HOUR),
        "formula": "minutes ~ departure_hour + I(departure_hour**2)",
        "terms": (LinearRegression(), "~ departure_hour + I(departure_hour**2)"),
    }
    table = ld.compare_models(models, gappy, "minutes").table
    squared = LinearRegression(), DATA[HOUR].to_numpy() ** [1, 2]
    oracles = [(pipeline, gappy), (tree, DATA[HOUR]), squared, squared]
    assert not hasattr(tree, "tree_")
    for name, (model, X) in zip(models, oracles, strict=True):
        held_out = cross_val_predict(model, X, Y, cv=PredefinedSplit(folds(65, 5)))
        expected = [mean_squared_error(Y, h) for h in (model.fit(X, Y).predict(X), held_out)]
        assert table.loc[name, ["mse", "cv_mse"]].tolist() == pytest.approx(expected)
    assert set(table["rows"]) == {"training"}


def test_formulas_need_no_y_and_may_transform_it():
    demo = ld.compare_models({"hour": "np.log(minutes) ~ departure_hour - 1"}, DATA)
    assert "Models of np.log(minutes)" in repr(demo)
    line, split = LinearRegression(fit_intercept=False), PredefinedSplit(folds(65, 5))
    held_out = cross_val_predict(line, DATA[HOUR], np.log(Y), cv=split)
    assert demo.table.cv_mse["hour"] == pytest.approx(mean_squared_error(np.log(Y), held_out))
    assert demo.table.mse["constant"] == pytest.approx(np.var(np.log(Y)))


def test_reveal_false_keeps_the_cross_validation_off_the_page():
    demo = ld.compare_models({"hour": HOUR}, DATA, "minutes", reveal=False)
    assert "CV" not in repr(demo) and not demo.steps
    assert "cross-validated" not in [trace.name for trace in demo.figure.data]


def test_a_gap_in_one_models_column_leaves_the_row_out_for_all():
    gappy = DATA.assign(day_of_month=DATA.day_of_month.mask(DATA.index < 5)).set_axis([0] * 65)
    models = {"hour": HOUR, "both": BOTH, "tree": TREE}
    demo = ld.compare_models(models, gappy, "minutes")
    pd.testing.assert_frame_equal(demo.table, ld.compare_models(models, DATA[5:], "minutes").table)
    assert "missing values: 5 rows" in repr(demo)


def test_a_function_gets_the_columns_of_x_or_of_its_pair():
    models = {"rule": lambda X: 142 - 8 * X, "by day": (lambda X: 73 + X / 9, ["day_of_month"])}
    mse = ld.compare_models({**models, "tree": TREE}, DATA, "minutes", HOUR).table["mse"]
    assert mse["rule"] == pytest.approx(mean_squared_error(Y, 142 - 8 * DATA.departure_hour))
    assert mse["by day"] == pytest.approx(mean_squared_error(Y, 73 + DATA.day_of_month / 9))


def test_fits_are_overlaid_where_they_can_be():
    demo = ld.compare_models({"hour": HOUR, "tree": TREE, "day": ["day"]}, DATA, "minutes")
    assert drawn(demo) == ["constant", "hour", "tree"]
    assert "Not drawn over departure_hour: 'day'" in repr(demo)
    demo = ld.compare_models({"date": ["day_of_month"], "hour": HOUR}, DATA, "minutes")
    sheet = next(trace for trace in demo.figure.data if trace.name == "hour")
    assert sheet.z[:, 0] == pytest.approx(142.448 - 8.187 * sheet.y, abs=0.01)
    assert drawn(ld.compare_models({"day": ["day"]}, DATA, "minutes")) == []


def test_an_arrays_columns_go_by_position():
    table = ld.compare_models({"hour": [1]}, DATA[BOTH[::-1]].to_numpy(), Y.to_numpy()).table
    assert table.loc["hour", "mse"] == pytest.approx(97.047, abs=0.005)


def test_the_constant_model_is_added_once_and_takes_no_name_in_use():
    assert list(ld.compare_models({"flat": []}, DATA, "minutes").table.index) == ["flat"]
    names = ld.compare_models({"constant": HOUR}, DATA, "minutes").table.index
    assert list(names) == ["constant (the mean)", "constant"]


@pytest.mark.parametrize("n", [1, 2])
def test_a_tiny_table_is_compared(n):
    table = ld.compare_models({"hour": HOUR}, DATA[:n], "minutes").table
    assert table.loc["hour", "mse"] == pytest.approx(0)


@pytest.mark.parametrize(
    ("models", "message"),
    [
        ([HOUR], "must be a dict"),
        ({"a": ["departure"]}, "Did you mean 'departure_hour'"),
        ({"a": LinearRegression}, r"models\['a'\] is the class LinearRegression"),
        ({"a": "day_of_month ~ departure_hour"}, "predicts day_of_month, but y is 'minutes'"),
        ({"a": ["minutes"]}, "both y and in x"),
    ],
)
def test_bad_models_are_explained(models, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ld.compare_models(models, DATA, "minutes")


def test_a_formula_learns_its_knots_and_scales_inside_each_fold():
    hour = DATA["departure_hour"]
    spline = f"bs(departure_hour, df=6, lower_bound={hour.min()}, upper_bound={hour.max()})"
    gappy = DATA.assign(minutes=Y.mask(DATA.index == 3), day_of_month=DATA.day_of_month.shift())
    models = {
        "spline": "minutes ~ bs(departure_hour, df=6) + day",
        "step": "minutes ~ I(departure_hour > departure_hour.mean()) + day_of_month",
        "ridge": (Ridge(30), "~ scale(departure_hour, ddof=0)"),
    }
    table, rows = ld.compare_models(models, gappy, "minutes").table, gappy.dropna()
    fold, ridge = folds(len(rows), 5), make_pipeline(StandardScaler(), Ridge(30))
    errors = []
    for k in range(5):
        seen, held = rows[fold != k], rows[fold == k]
        step = f"I(departure_hour > {seen.departure_hour.mean()}) + day_of_month"
        found = [
            smf.ols(f"minutes ~ {x}", seen).fit().predict(held) for x in (f"{spline} + day", step)
        ]
        found.append(ridge.fit(seen[HOUR], seen.minutes).predict(held[HOUR]))
        errors.append(np.mean((np.array(found) - held.minutes.to_numpy()) ** 2, axis=1))
    assert table.cv_mse[[*models]].tolist() == pytest.approx(np.mean(errors, axis=0))


def test_a_term_that_one_fold_cannot_learn_is_still_cross_validated():
    rare = DATA.assign(snow=1.0 * (DATA.index == 4))
    models = {
        "scaled": "~ scale(snow) + departure_hour.rank()",
        "plain": "~ snow + departure_hour.rank()",
    }
    table = ld.compare_models(models, rare, "minutes").table
    assert table.cv_mse["scaled"] == pytest.approx(table.cv_mse["plain"])


@pytest.mark.parametrize("x", [[*HOUR, "day"], "~ departure_hour + day"])
@pytest.mark.parametrize("model", [Ridge(), make_pipeline(StandardScaler(), Ridge())])
def test_an_unfitted_estimator_that_takes_no_text_gets_dummies(model, x):
    gappy = DATA.assign(day=DATA.day.mask(DATA.index == 2))
    table, rows = ld.compare_models({"it": (model, x)}, gappy, "minutes").table, gappy.dropna()
    X = pd.get_dummies(rows[[*HOUR, "day"]], drop_first=True)
    split, scoring = PredefinedSplit(folds(64, 5)), "neg_mean_squared_error"
    scores = cross_val_score(model, X, rows.minutes, cv=split, scoring=scoring)
    assert table.cv_mse["it"] == pytest.approx(-scores.mean())

"""The scores are those of the model's own `predict`, whichever library made it."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.base import RegressorMixin
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.tree import DecisionTreeRegressor

import lindemo as ld

NUMBERS = ["floor area", "age"]


def _flats():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "floor area": rng.uniform(30, 120, 60),
            "age": rng.uniform(1, 50, 60),
            "zone": rng.choice([1, 4, 9], 60),
            "offers": np.where(np.arange(60) % 10 == 0, 2.0, np.nan),
            "street": [f"street {i}" for i in range(60)],
        }
    )
    rent = 9 * table["floor area"] - 4 * table.age + 150 * (table.zone == 4)
    return table.assign(rent=400 + rent + rng.normal(0, 30, 60))


FLATS = _flats()
GAPPY = FLATS.assign(age=FLATS.age.mask(FLATS.index % 7 == 0))
X, RENT = FLATS[NUMBERS], FLATS.rent


def shuffled(table):
    """Reverse the columns, and give the rows a useless index."""
    return table[table.columns[::-1]].set_axis([7] * len(table))


def assert_scored(model, data, predictions, y="rent", x=None, observed=RENT):
    """Check both functions that score against predictions, which are NaN for rows left out."""
    errors = np.asarray(observed - np.asarray(predictions))
    demo = ld.evaluate_model(model, data, y, x)
    assert (demo.mse, demo.mae) == pytest.approx((np.nanmean(errors**2), np.nanmean(abs(errors))))
    assert ld.compare_models({"it": model}, data, y, x).table.mse["it"] == pytest.approx(demo.mse)
    return demo


def picking(*steps, last=None):
    return make_pipeline(make_column_transformer(*steps), last or LinearRegression())


class PicksByName:
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return X[NUMBERS].to_numpy()


class Homemade(RegressorMixin):
    def fit(self, X, y):
        self.w = np.linalg.lstsq(X, y)[0]
        return self

    def predict(self, X):
        return X @ self.w


@pytest.mark.parametrize(
    ("model", "columns"),
    [
        (LinearRegression(), NUMBERS),
        (Pipeline([("skip", "passthrough"), ("fit", LinearRegression())]), NUMBERS),
        (picking((OneHotEncoder(), ["zone"]), ("passthrough", NUMBERS)), list(FLATS)),
        (picking(("passthrough", [1, 0])), list(FLATS)),
        (GridSearchCV(picking(("passthrough", NUMBERS)), {}, cv=2), list(FLATS)),
        (make_pipeline(FunctionTransformer(lambda t: t[NUMBERS]), LinearRegression()), list(FLATS)),
        (make_pipeline(PicksByName(), LinearRegression()), list(FLATS)),
    ],
)
def test_scikit_learn_is_given_only_what_it_reads(model, columns):
    own = model.fit(FLATS[columns], RENT).predict(FLATS[columns])
    demo = assert_scored(model, shuffled(FLATS), own)
    assert "On the 60 rows given" in repr(demo)
    assert_scored(model, FLATS[["age", "zone", "floor area"]], own, y=RENT)


def test_a_column_that_is_read_must_be_there():
    model = picking((SimpleImputer(), NUMBERS)).fit(FLATS, RENT)
    with pytest.raises(ValueError, match="there is no column 'age'"):
        ld.evaluate_model(model, FLATS[["floor area", "rent"]], "rent")
    leaky = picking(("passthrough", ["age", "rent"])).fit(FLATS, RENT)
    with pytest.raises(ValueError, match="given the answer"):
        ld.evaluate_model(leaky, FLATS, "rent")


@pytest.mark.parametrize("array", [False, True])
@pytest.mark.parametrize(
    "model",
    [make_pipeline(SimpleImputer(), LinearRegression()), DecisionTreeRegressor(max_depth=3)],
)
def test_rows_with_gaps_count_if_the_model_predicts_them(model, array):
    given = GAPPY[NUMBERS].to_numpy() if array else GAPPY[NUMBERS]
    demo = assert_scored(model.fit(given, RENT), GAPPY, model.predict(given), x=NUMBERS)
    assert demo.r2 == pytest.approx(model.score(given, RENT))


def test_only_the_gaps_that_stop_a_model_drop_rows():
    model = picking((SimpleImputer(), ["offers"]), ("passthrough", ["age"])).fit(FLATS, RENT)
    demo = assert_scored(model, GAPPY, np.where(GAPPY.age.isna(), np.nan, model.predict(FLATS)))
    assert "9 rows are left out for missing values in 'age'" in repr(demo)


def test_a_function_may_read_a_table_and_a_students_class_needs_no_base():
    assert_scored(lambda t: 9 * t["floor area"], shuffled(FLATS), 9 * X["floor area"])
    model = Homemade().fit(X.to_numpy(), RENT)
    demo = assert_scored(model, FLATS[[*NUMBERS, "rent"]], model.predict(X.to_numpy()))
    assert "Homemade" in repr(demo)
    table = ld.compare_models({"new": Homemade()}, FLATS, "rent", NUMBERS).table
    assert table.mse["new"] == pytest.approx(demo.mse) and table.cv_mse["new"] > demo.mse


@pytest.mark.parametrize("prepend", [True, False])
@pytest.mark.parametrize("kind", [sm.OLS, sm.GLM, sm.QuantReg])
def test_statsmodels_goes_by_name_and_gets_its_constant(kind, prepend):
    design = sm.add_constant(X, prepend)
    fitted = kind(RENT, design).fit()
    demo = assert_scored(fitted, shuffled(FLATS), fitted.predict(design))
    assert demo.weights == pytest.approx(fitted.params[["const", *NUMBERS]].to_numpy())
    assert "On 60 training rows" in repr(demo)
    assert_scored(fitted, design[design.columns[::-1]], fitted.predict(design), y=RENT)


def test_statsmodels_on_arrays_goes_by_position():
    design = sm.add_constant(X.to_numpy(), prepend=False)
    fitted = sm.OLS(RENT.to_numpy(), design).fit()
    for data in (design, X.to_numpy(), X):
        assert_scored(fitted, data, fitted.fittedvalues, y=RENT.to_numpy())
    with pytest.raises(ValueError, match="2 columns and a constant, but is given 3"):
        ld.evaluate_model(fitted, FLATS[[*NUMBERS, "zone"]], RENT)
    with pytest.raises(TypeError, match="not fitted yet"):
        ld.evaluate_model(fitted.model, X, RENT)


@pytest.fixture(params=["patsy", "formulaic"])
def engine(request, monkeypatch):
    from statsmodels.formula import options

    monkeypatch.setattr(options, "formula_engine", request.param)


@pytest.mark.parametrize(
    ("terms", "weights"),
    [("age", 2), ("age - 1", 1), ("Q('floor area') + np.log(age) + C(zone)", 5), ("age * zone", 4)],
)
def test_a_statsmodels_formula_reads_only_its_columns(engine, terms, weights):
    fitted = smf.ols(f"rent ~ {terms}", GAPPY).fit()
    demo = assert_scored(fitted, shuffled(GAPPY), fitted.fittedvalues.reindex(GAPPY.index))
    assert sorted(demo.weights) == pytest.approx(sorted(fitted.params))
    assert (len(demo.weights), demo.gap) == (weights, 0)
    assert "On 51 training rows" in repr(demo)


@pytest.mark.parametrize(
    "library", [lambda f, t: smf.ols(f, t).fit(), lambda f, t: ld.fit_ols(t, f)]
)
def test_a_model_of_a_transform_is_scored_on_that(engine, library):
    fitted, test = library("np.log(rent) ~ age", GAPPY[:40]), FLATS[40:]
    logs = np.log(test.rent)
    for y in ("rent", test.rent, logs, logs.to_numpy(), "np.log(rent) ~ age"):
        demo = assert_scored(fitted, test, fitted.predict(test), y, observed=logs)
        assert "predicting np.log(rent)" in repr(demo)
    with pytest.raises(ValueError, match=r"predicts np.log\(rent\), but y is 'zone'"):
        ld.evaluate_model(fitted, test, "zone")
    with pytest.raises(ValueError, match="cannot be worked out"):
        ld.evaluate_model(fitted, test[["age"]], test.rent)
    with pytest.raises(ValueError, match="different units"):
        ld.compare_models({"log": fitted, "plain": ["age"]}, test, "rent")
    with pytest.raises(ValueError, match="row by row"):
        ld.evaluate_model(library("I(rent - rent.mean()) ~ age", FLATS[:40]), test, "rent")


def _lightgbm(native, X):
    lightgbm = pytest.importorskip("lightgbm")
    settings = dict(verbose=-1, min_child_samples=3, n_jobs=1)
    if native:
        model = lightgbm.train(settings, lightgbm.Dataset(X, RENT), 5)
    else:
        model = lightgbm.LGBMRegressor(n_estimators=5, **settings).fit(X, RENT)
    return model, getattr(model, "booster_", model).predict(X)


def _xgboost(native, X):
    xgboost = pytest.importorskip("xgboost")
    if native:
        matrix = xgboost.DMatrix(X, RENT, enable_categorical=True)
        model = xgboost.train({"nthread": 1}, matrix, 5)
        return model, model.predict(matrix)
    model = xgboost.XGBRegressor(n_estimators=5, n_jobs=1, enable_categorical=True).fit(X, RENT)
    return model, model.predict(X)


@pytest.mark.parametrize("native", [False, True])
@pytest.mark.parametrize("boost", [_lightgbm, _xgboost])
def test_boosters_take_spaces_gaps_and_numbered_categories(boost, native):
    table = GAPPY.astype({"zone": "category"})
    model, own = boost(native, table[[*NUMBERS, "zone"]])
    assert_scored(model, shuffled(table), own)
    model, own = boost(native, GAPPY[NUMBERS].to_numpy())
    assert_scored(model, GAPPY, own, x=NUMBERS)
    with pytest.raises(ValueError, match="fitted on 2 columns, but is given 5"):
        ld.evaluate_model(model, GAPPY, "rent")


def test_lightgbm_is_understood_inside_another_estimator_and_prints_nothing(capfd):
    model = TransformedTargetRegressor(_lightgbm(False, X)[0], func=np.log, inverse_func=np.exp)
    assert_scored(model.fit(X, RENT), shuffled(FLATS), model.predict(X))
    assert capfd.readouterr().err == ""


def test_names_that_lightgbm_cannot_tell_apart_are_refused():
    model, own = _lightgbm(False, X)
    twins = FLATS.assign(floor_area=0)
    with pytest.raises(ValueError, match="could be any of 'floor area', 'floor_area'"):
        ld.evaluate_model(model, twins, "rent")
    assert ld.evaluate_model(model, twins, "rent", NUMBERS).mse == pytest.approx(
        np.mean((RENT - own) ** 2)
    )


@pytest.mark.parametrize(
    "model",
    [
        LinearRegression().fit(X, RENT),
        picking(("passthrough", NUMBERS)).fit(FLATS, RENT),
        sm.OLS(RENT, sm.add_constant(X)).fit(),
        smf.ols("rent ~ Q('floor area') + age", FLATS).fit(),
        ld.fit_ols(FLATS, "rent", NUMBERS),
    ],
)
def test_a_surface_has_the_axes_of_the_table(model):
    level, area, age = ld.fit_ols(X, RENT).weights
    for table in (X[NUMBERS[::-1]], shuffled(FLATS)):
        sheet = ld.make_surface(model, table, 4)
        assert sheet.x[0, [0, -1]] == pytest.approx([X.age.min(), X.age.max()])
        assert sheet.z == pytest.approx(level + age * sheet.x + area * sheet.y)


def test_a_formula_for_y_makes_the_features_of_a_model_that_does_not():
    formula = "np.log(rent) ~ np.log(age) + C(zone)"
    fit, design = ld.fit_ols(GAPPY, formula), ld.design_matrix(GAPPY.dropna(subset="age"), formula)
    for features in (design, design.iloc[:, 1:], design.to_numpy(), design.to_numpy()[:, 1:]):
        demo = ld.evaluate_model(LinearRegression().fit(features, fit.problem.y), GAPPY, formula)
        assert demo.mse == pytest.approx(fit.mse)
    demo.selected = [0]
    assert demo.selected_rows == [1]
    on_columns = LinearRegression().fit(X, RENT)
    assert_scored(on_columns, FLATS, on_columns.predict(X), "rent ~ age + `floor area`")
    with pytest.raises(ValueError, match="no column 'floor area'"):
        ld.evaluate_model(on_columns, FLATS, "rent ~ age")


@pytest.mark.parametrize("formula", ["rent ~ age + `floor area`", "rent ~ age + C(zone)"])
@pytest.mark.parametrize("form", [pd.DataFrame, np.asarray])
@pytest.mark.parametrize("steps", [[], [SimpleImputer()]])
def test_a_model_of_a_formulas_design_matrix_is_given_that(formula, form, steps):
    design = form(ld.design_matrix(FLATS, formula))
    model = make_pipeline(*steps, LinearRegression()).fit(design, RENT)
    demo = ld.evaluate_model(model, shuffled(FLATS), formula)
    assert demo.mse == pytest.approx(np.mean((RENT - model.predict(design)) ** 2))


@pytest.mark.parametrize("part", ["exposure", "offset"])
def test_a_fit_with_an_offset_is_refused_with_a_mend_that_works(part):
    flats = FLATS.assign(size=FLATS["floor area"] / 100)
    result = smf.glm(
        "rent ~ age", flats, family=sm.families.Poisson(), **{part: flats["size"]}
    ).fit()
    with pytest.raises(ValueError, match=f"fitted with an {part}.*lambda t"):
        ld.evaluate_model(result, flats, "rent")
    assert_scored(lambda t: result.predict(t, **{part: t["size"]}), flats, result.fittedvalues)


def test_lightgbm_gets_its_categories_from_plain_columns():
    lightgbm = pytest.importorskip("lightgbm")
    flats = FLATS.assign(side=np.where(FLATS.age > 20, "north", "east"))
    columns = flats[["zone", "floor area", "side"]].astype({"zone": "category", "side": "category"})
    small = dict(min_child_samples=3, min_data_per_group=3, n_estimators=9, n_jobs=1, verbose=-1)
    model = lightgbm.LGBMRegressor(**small).fit(columns, RENT)
    some = flats.zone > 1
    assert_scored(model, shuffled(flats[some]), model.predict(columns)[some], observed=RENT[some])


@pytest.mark.parametrize("transform", [np.log, np.sqrt, np.reciprocal, lambda y: y / 1000])
@pytest.mark.parametrize("fit", [ld.fit_ols, lambda X, y: sm.OLS(y, sm.add_constant(X)).fit()])
def test_a_model_of_values_transformed_by_hand_is_not_scored_on_the_column(fit, transform):
    model = fit(X, transform(RENT))
    with pytest.raises(ValueError, match="fitted to a transform of 'rent'"):
        ld.evaluate_model(model, FLATS, "rent")
    assert "training rows" in repr(ld.evaluate_model(model, FLATS, transform(RENT)))


def test_rounded_or_fresh_observations_at_the_training_rows_are_scored():
    fit = ld.fit_ols(X, RENT)
    for y in RENT.round(-1), RENT + np.random.default_rng(1).normal(0, 500, 60):
        assert_scored(fit, X, fit.predict(X), y=y, observed=y)


def test_a_level_that_a_model_has_not_seen_is_named_as_the_cause():
    rare = FLATS.assign(zone=FLATS.zone.mask(FLATS.index == 5, 77))
    for model in smf.ols("rent ~ C(zone)", FLATS).fit(), ld.fit_ols(FLATS, "rent ~ C(zone)"):
        with pytest.raises(ValueError, match=r"^(model cannot predict|Column 'zone').*77"):
            ld.evaluate_model(model, rare, "rent")
    with pytest.raises(ValueError, match=r"(?s)models\['zones'\].*held out.*77.*handle_unknown"):
        ld.compare_models({"zones": picking((OneHotEncoder(), ["zone"]))}, rare, "rent")
    with pytest.raises(ValueError, match=r"no surface.*'zone' as categories"):
        ld.make_surface(ld.fit_ols(FLATS, "rent ~ age + C(zone)"), FLATS)

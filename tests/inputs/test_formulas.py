import copy
import math
import pickle
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf

from lindemo.datasets import load_dataset
from lindemo.fit import design_matrix, fit_ols
from lindemo.inputs import read_problem, read_raw, read_response, with_terms

TIPS = load_dataset("tips").rename(columns={"total_bill": "bill"})
NEW = TIPS.iloc[[200, 3, 90]].drop(columns="tip")
CUT = 20


def hinge(values, at):
    return np.maximum(values - at, 0)


@pytest.mark.parametrize(
    "formula",
    [
        "tip ~ 1",
        "tip ~ bill + C(size) + day",
        "np.log(tip) ~ np.log(bill) + I(bill**2)",
        "I(tip / bill) ~ bill",
        "tip ~ bill * day",
        "tip ~ bill:day",
        "tip ~ sex * smoker * bill",
        "tip ~ sex:smoker",
        "tip ~ day / bill",
        "tip ~ (bill + size + sex)**2 - bill:sex",
        "tip ~ bill - 1",
        "tip ~ 0 + day + sex + bill",
        "tip ~ C(day, Treatment('Sun')) + C(size, Sum)",
        "tip ~ center(bill) + standardize(size)",
        "tip ~ bs(bill, df=5)",
        "tip ~ hinge(bill, CUT) + I(size > 2) + I((day == 'Sun') & (sex == 'Male'))",
        "tip ~ C(size > 2):Q('bill') + bill.apply(lambda v: math.log(v))",
    ],
)
def test_fits_and_predictions_agree_with_statsmodels(formula):
    fit = fit_ols(TIPS, formula)
    oracle = smf.ols(formula.replace("lambda v: math.log(v)", "math.log"), TIPS).fit()
    assert len(fit.weights) == fit.rank == len(oracle.params)
    np.testing.assert_allclose(np.sort(fit.weights), np.sort(oracle.params), atol=1e-9)
    np.testing.assert_allclose(fit.residuals, oracle.resid, atol=1e-9)
    np.testing.assert_allclose(fit.predict(NEW), oracle.predict(NEW))
    assert copy.deepcopy(fit).predict(NEW.iloc[0]) == pytest.approx(oracle.predict(NEW).iloc[0])


def test_names_groups_and_variables():
    problem = read_problem(TIPS, "np.log(tip) ~ np.sqrt(bill) * C(time) + poly(size, 2)")
    assert problem.y_name == "np.log(tip)"
    assert problem.names == (
        *("np.sqrt(bill)", "time=Lunch", "poly(size, 2)[1]", "poly(size, 2)[2]"),
        "np.sqrt(bill):time=Lunch",
    )
    assert problem.encoding.groups["poly(size, 2)"] == (2, 3) and not problem.encoding.plain
    assert problem.notes == ("The baseline of 'time' is 'Dinner'.",)
    assert list(problem.variables) == ["bill", "size"]
    assert list(problem.groups) == TIPS["time"].tolist()
    pd.testing.assert_frame_equal(problem.raw, TIPS[["bill", "time", "size"]])
    at = problem.features_at({"bill": np.array([-1.0, 9])}, like=80)
    np.testing.assert_allclose(at[:, [0, 1, 4]], [[math.nan, 1, math.nan], [3, 1, 3]])


@pytest.mark.parametrize(
    "arguments",
    [
        (TIPS, "tip ~ bill + day"),
        (TIPS, "tip", "~ bill + C(day)"),
        (TIPS[["bill", "day", "tip"]], "tip ~ ."),
        (TIPS[["bill", "day", "tip"]].assign(when="2024-01-01", no=None), "tip ~ . - when"),
        (TIPS.assign(const=1.0), "tip ~ const + bill + day - 1"),
        (TIPS.astype(str).assign(day=" " + TIPS["day"]).set_axis([0] * 244), "tip ~ bill + day"),
        (TIPS.convert_dtypes(), "tip ~ bill + day"),
        (pl.DataFrame(TIPS.to_dict("list")), "tip ~ bill + day"),
    ],
)
def test_a_formula_of_plain_columns_is_the_same_as_naming_them(arguments):
    fit, plain = fit_ols(*arguments), fit_ols(TIPS, "tip", ["bill", "day"])
    pd.testing.assert_series_equal(fit.weights, plain.weights)
    assert fit.problem.encoding.baselines == {"day": "Fri"}


@pytest.mark.parametrize(
    "term", ["I(bill - bill.mean())", "I(bill / np.std(bill))", "scale(bill)", "poly(bill, 3)"]
)
def test_new_rows_use_what_was_learnt_from_the_fitted_ones(term):
    fit = pickle.loads(pickle.dumps(fit_ols(TIPS, f"tip ~ {term}")))
    np.testing.assert_allclose(fit.predict(NEW), (TIPS["tip"] - fit.residuals)[NEW.index])


@pytest.mark.parametrize("term", ["bill.rank()", "np.cumsum(bill)", "pd.qcut(bill, 3)"])
def test_a_term_that_needs_all_the_rows_is_fitted_but_not_repeated(term):
    fit = fit_ols(TIPS, f"tip ~ {term}")
    assert fit.r2 > 0 and np.isnan(fit.problem.features_at({"bill": np.ones(2)})).all()
    with pytest.raises(ValueError, match="cannot be repeated on new rows"):
        fit.predict(NEW)


def test_only_the_columns_read_can_drop_a_row():
    table = TIPS.assign(notes=None, bill=TIPS["bill"].mask(TIPS.index < 2))
    table.loc[5, "tip"] = np.nan
    formula = "np.log(tip) ~ np.log(bill)"
    fit, raw = fit_ols(table, formula), read_raw(table, formula)
    assert fit.n_dropped == raw.n_dropped == 3 and list(raw.raw) == ["bill"]
    np.testing.assert_array_equal(read_response(table[["tip"]], formula).values, np.log(table.tip))
    assert np.isnan(fit.predict(table[:3])).tolist() == [True, True, False]
    with pytest.warns(UserWarning, match="3 rows are left out"):
        assert design_matrix(table, formula).index.equals(raw.raw.index)
    assert design_matrix(TIPS, "~ 0 + time").columns.tolist() == ["time=Dinner", "time=Lunch"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [(n, f"`{n}`") for n in ("price ($)", "a ~ b", "1 / 0", "it's", 'say "x"', "2020", "é²")]
    + [(n, n) for n in ("yield", "Sepal.Length", "C", "log", "np", "größe")]
    + [("a`b", "Q('a`b')")],
)
def test_any_column_can_be_named_and_none_is_run(name, typed):
    table = pd.DataFrame({name: [1.0, 2, 4, 8], "g": ["1 / z", "exit()"] * 2, "y": [1, 3, 2, 6]})
    fit = fit_ols(table, f"y ~ np.log2({typed}) + C(g)")
    assert fit.problem.features.tolist() == [[0, 0], [1, 1], [2, 0], [3, 1]]
    assert fit.problem.names == (f"np.log2({name})", "g=exit()")
    assert fit_ols(table, "y ~ .").problem.names == (name, "g=exit()")
    assert fit_ols(table, name, "y").problem.y.tolist() == [1, 2, 4, 8]


def test_dates_codes_and_large_integers_can_be_transformed():
    table = load_dataset("commute").assign(zip=["02139"] * 30 + ["10001"] * 35, big=10**7)
    fit = fit_ols(table, "minutes ~ date.dt.month + C(zip) + I(big**3) + I(day > 'Tue')")
    expected = [table.date.dt.month, table.zip == "10001", [1e21] * 65, table.day > "Tue"]
    np.testing.assert_allclose(fit.problem.features.T, np.array(expected, dtype=float))
    np.testing.assert_allclose(fit.predict(table.iloc[3].to_dict()), fit.predict(table)[3])


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("tip ~ bill + bill**2", "write I(bill ** 2)"),
        ("tip ~ bill^2", "write I(bill ** 2)"),
        ("tip ~ np.log(bill)**2", "write I(np.log(bill) ** 2)"),
        ("tip ~ size**0.5", "write I(size ** 0.5)"),
        ("tip ~ I(size^2)", "Write I(size ** 2)"),
        ("tip ~ (bill + 1)**2", "write I((bill + 1) ** 2)"),
        ("tip ~ bill*bill", "write I(bill * bill)"),
        ("tip ~ bill/size", "write I(bill / size)"),
        ("tip ~ 1/bill", "write I(1 / bill)"),
        ("tip ~ 2*bill", "write I(2 * bill)"),
        ("tip ~ bill - size", "write I(bill - size)"),
        ("tip/bill ~ size", "I(tip / bill) ~"),
        ("tip ~ np.log(bill - 10)", "17 rows, such as row 6, where bill is 8.77. A log needs"),
        ("np.log(size - 1) ~ bill", "np.log(size - 1) is missing or infinite in 4 rows"),
        ("tip ~ bil", "no column 'bil'. Did you mean 'bill'?"),
        ("tpi ~ bill", "no column 'tpi'"),
        ("tip ~ np.log(bil)", "Did you mean 'bill'?"),
        ("tip ~ CUT", "no column 'CUT'"),
        ("tip ~ I(bill * TIPS)", "no column 'TIPS'"),
        ("tip ~ ln(bill)", "no function 'ln'"),
        ("tip ~ np.log(day)", "np.log(day) could not be computed from 'day'"),
        ("tip ~ I(2 * day)", "'day' holds text"),
        ("tip ~ np.mean(bill)", "one value for each of the 244 rows"),
        ("tip ~ np.log(odd)", "Column 'odd' looks like numbers"),
        ("tip ~ I(odd * 2)", "Column 'odd' looks like numbers"),
        ("tip ~ odd", "Column 'odd' looks like numbers"),
        ("tip ~ C(twin)", "both 'A' and 'a'"),
        ("tip ~ party size", "backticks: `party size`"),
        ("tip ~ np.log(party size)", "backticks: `party size`"),
        ("tip ~ C(day, Treatment('Mon'))", "no level 'Mon'"),
        ("tip ~ np.log(tip)", "on both sides"),
        ("day ~ bill", "must hold numbers"),
        ("C(size) ~ bill", "one column of numbers"),
        ("~ bill", "the column to predict"),
        ("tip ~", "cannot be read"),
        ("tip ~ bill +", "cannot be read"),
        ("tip ~ (bill", "cannot be read"),
        ("tip ~ bill ~ size", "cannot be read"),
        ("tip ~ bill | day", "cannot be read"),
        ("tip ~ 0", "nothing to fit"),
    ],
)
def test_no_formula_quietly_means_another_model(formula, message):
    table = TIPS.assign(odd=["1", "2", "3", "?"] * 61, twin=["a", "A"] * 122, **{"party size": 2})
    with pytest.raises(ValueError, match=re.escape(message)):
        fit_ols(table, formula)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"day": "Mon"}, "'Mon', which was not in the data"),
        ({"size": 7}, "'7', which was not in the data"),
        ({"bill": -1}, "where bill is -1"),
    ],
)
def test_new_rows_that_the_formula_cannot_take(change, message):
    fit = fit_ols(TIPS, "tip ~ np.log(bill):day + C(size)")
    with pytest.raises(ValueError, match=message):
        fit.predict({"bill": 10, "day": "Sun", "size": 2} | change)


def test_a_formula_takes_no_x_and_is_counted_and_limited():
    with pytest.raises(ValueError, match="leave out x"):
        fit_ols(TIPS, "tip ~ bill", "size")
    with pytest.raises(ValueError, match="one feature, but the formula makes 2"):
        read_problem(TIPS, "tip ~ bill + size", features=1)
    k = np.arange(40_000)
    with pytest.raises(ValueError, match="limit of 200 million cells"):
        read_problem({"a": k % 5000, "b": k % 4999, "y": k}, "y ~ C(a):C(b)")


def test_a_function_among_the_terms_gets_the_callers_own_columns():
    table = TIPS.assign(size=TIPS["size"].astype("category"), big=TIPS["bill"] > 20)[::-1]
    x, seen = ["size", "bill", "big"], []

    def pairs(t):
        seen.append(t)
        return (t.bill * (t["size"] == 2) * ~t.big).sort_index()

    made = with_terms(read_problem(table, "tip", x), {"base": "bill + size", "z": pairs})
    pd.testing.assert_frame_equal(seen[0], table[x])
    assert made.encoding.groups == {"base": (0, 1, 2, 3, 4, 5), "z": (6,)}
    np.testing.assert_allclose(made.features[:, 6], pairs(table)[::-1])
    assert made.encoding.apply({"size": 2, "bill": 9, "big": False})[0, 6] == 9


def test_terms_call_an_arrays_columns_by_their_shown_names():
    X = np.random.default_rng(0).normal(size=(9, 3))
    made = with_terms(read_problem(X, X[:, 0], [2]), {"square": "I(x3**2)"})
    np.testing.assert_allclose(made.encoding.apply(X)[:, 0], X[:, 2] ** 2)

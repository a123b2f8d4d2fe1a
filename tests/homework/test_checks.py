import traceback

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge

from lindemo import homework as hw
from lindemo.datasets import load_dataset
from tests.homework.verdicts import verdict

COMMUTE = load_dataset("commute")
PLANE = (COMMUTE, "minutes", ["departure_hour", "day_of_month"])
X, Y = np.c_[np.ones(65), COMMUTE[PLANE[2]]], COMMUTE["minutes"].to_numpy()
W = np.linalg.lstsq(X, Y)[0]


@pytest.mark.parametrize(
    "answer",
    [
        W,
        list(W),
        W[:, None],
        W.astype(np.float32),
        pl.Series(W),
        pd.DataFrame(W),
        pd.Series(W[::-1], ["day_of_month", "departure_hour", "intercept"]),
        [W[0], W[1:]],
        {"w2": W[2], "w0": W[0], "w1": W[1]},
        {"beta_3": W[2], "beta_1": W[0], "beta_2": W[1]},
        dict(zip("abc", W, strict=True)).values(),
        [141.86, -8.22, 0.06],
        (141.9, -8.223, 0.0562),
    ],
)
def test_right_weights_in_any_form(answer, capsys):
    assert verdict(hw.check_weights, answer, *PLANE) == "right"
    assert capsys.readouterr() == ("✓ These weights minimise the MSE.\n", "")


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        ([142, -8, 0], "too few digits"),
        ([141.86, -8.22, 0.05], None),
        ([141.86, -8.22, 0], None),
        ([141.86, -8.22], None),
        (W[1:], "slopes only"),
        (LinearRegression().fit(X, Y).coef_, "zero intercept"),
        (np.r_[Y.mean(), W[1:] * X[:, 1:].std(axis=0)], "scaled"),
        ({"w1": W[0], "w0": W[1], "w2": W[2]}, "wrong order"),
        (np.linalg.lstsq(X, Y), "lstsq tuple"),
        (X @ W, "predictions"),
        ([np.nan, 1, 2], "not finite"),
        ([1e300, -1e300, 2], None),
        ("141.86, -8.22, 0.06", "not numbers"),
        (([[1], [1, 2]], 2), "not numbers"),
        (LinearRegression(), "not numbers"),
        ([...] * 3, "not answered"),
        (np.array([1, ..., ...]), "not answered"),
        ([], "not answered"),
    ],
)
def test_wrong_weights(answer, name, capsys):
    assert verdict(hw.check_weights, answer, *PLANE) == name
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("blank", [..., None])
def test_every_check_knows_a_blank(blank):
    for check, *rest in [
        (hw.check_design_matrix, COMMUTE, "day"),
        (hw.check_weights, *PLANE),
        (hw.check_hand_tuned, *PLANE),
        (hw.check_predictions, *PLANE),
        (hw.check_mse, W, *PLANE),
        (hw.check_ols_function,),
    ]:
        with pytest.raises(AssertionError, match="Not answered yet"):
            check(blank, *rest)
    assert verdict(hw.check_mse, 96.79, blank, *PLANE) == "not answered"


def test_the_traceback_is_short_and_does_not_hold_the_answer():
    with pytest.raises(AssertionError) as caught:
        hw.check_weights([1, 2, 3], *PLANE)
    error = caught.value
    assert len(traceback.extract_tb(error.__traceback__)) == 2
    assert error.__context__ is None
    assert error._render_traceback_() == [f"AssertionError: {error}"]
    assert not any(character.isdigit() for character in str(error))


def test_tiny_weights_are_not_all_close_to_zero():
    tiny = (X[:, 1:], Y * 1e-12)
    assert verdict(hw.check_weights, [1.4186e-10, -8.22e-12, 6e-14], *tiny) == "right"
    for answer in [0, 0, 0], W * 1.1e-12:
        assert verdict(hw.check_weights, answer, *tiny) != "right"
    assert verdict(hw.check_mse, 0, W * 1e-12, *tiny) != "right"
    assert verdict(hw.check_predictions, np.zeros(65), *tiny) != "right"


def test_any_optimum_of_a_rank_deficient_design_passes():
    twice = (X[:, [1, 2, 1]], Y)
    other = np.append(W, 0) + np.array([0, 3.14159, 0, -3.14159])
    for answer in np.append(W, 0), other, other.round(3):
        assert verdict(hw.check_weights, answer, *twice) == "right"
    assert verdict(hw.check_weights, other.round(), *twice) == "too few digits"
    for answer in other + 0.001, [np.inf] * 4, [141.86, 1e15, 0.06, -1e15]:
        assert verdict(hw.check_weights, answer, *twice) == "singular"


def test_hand_tuning_must_come_within_one_percent():
    rmse = np.std(Y - X @ W)
    assert verdict(hw.check_hand_tuned, W + np.array([0.099 * rmse, 0, 0]), *PLANE) == "right"
    with pytest.raises(AssertionError, match=r"1\.1% above the best"):
        hw.check_hand_tuned(W + np.array([0.101 * rmse, 0, 0]), *PLANE)
    assert verdict(hw.check_hand_tuned, [-8.2, 0.06, 141.5], *PLANE) == "ones last"


@pytest.mark.parametrize(
    ("answer", "name"),
    [(96.79, "right"), (97, "right"), ([96.8], "right"), (100, "too few digits"), (96.7, None)],
)
def test_a_rounded_mse(answer, name):
    assert verdict(hw.check_mse, answer, W, *PLANE) == name


def test_a_perfect_fit():
    line = ([0.1, 0.2, 0.3], [0.4, 0.7, 1.0])
    assert verdict(hw.check_mse, 0, [0.1, 3], *line) == "right"
    assert verdict(hw.check_hand_tuned, [0.1, 3], *line) == "right"
    assert verdict(hw.check_hand_tuned, [0.1, 3.1], *line) is None


def test_text_may_be_encoded_against_any_baseline():
    x = ["day", "departure_hour"]
    dummies = pd.get_dummies(COMMUTE[x])
    dummies.insert(0, "ones", 1)
    for baseline in "day_Mon", "day_Fri":
        assert (
            verdict(hw.check_design_matrix, dummies.drop(columns=baseline), COMMUTE, x) == "right"
        )
    assert verdict(hw.check_design_matrix, dummies, COMMUTE, x) == "extra columns"
    repeated = dummies.drop(columns="day_Mon").assign(day_Tue=dummies["day_Wed"])
    assert verdict(hw.check_design_matrix, repeated, COMMUTE, x) is None


def test_rows_with_missing_values_may_be_left_in_or_out():
    gappy = ([1, 2, None, 4], [2, 4, 5, 8])
    assert verdict(hw.check_predictions, [2, 4, 8], *gappy) == "right"
    assert verdict(hw.check_predictions, [2, 4, np.nan, 8], *gappy) == "right"


def test_an_instructor_can_add_a_mistake():
    median = hw.Mistake("mse", "median", lambda a: a.equals(np.median(a.e**2)), "Not the median.")
    hw.MISTAKES.insert(0, median)
    try:
        with pytest.raises(AssertionError, match="Not the median"):
            hw.check_mse(np.median((Y - X @ W) ** 2), W, *PLANE)
    finally:
        hw.MISTAKES.remove(median)


def centres_in_place(X, y):
    weights = np.linalg.lstsq(X, y)[0]
    y -= y.mean()
    return weights


def adds_ones(X, y):
    X = np.c_[np.ones(len(y)), X]
    return np.linalg.solve(X.T @ X, X.T @ y)


def warns_but_is_right(X, y):
    np.log(X - X)
    return np.linalg.lstsq(X, y[:, None])[0]


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (lambda X, y: np.linalg.lstsq(X, y)[0], "right"),
        (lambda X, y: np.linalg.solve(X.T @ X, X.T @ y), "right"),
        (lambda X, y: list(np.linalg.pinv(X) @ y), "right"),
        (lambda X, y: np.linalg.pinv(X.T @ X) @ X.T @ y, "right"),
        (lambda X, y: LinearRegression(fit_intercept=False).fit(X, y).coef_, "right"),
        (warns_but_is_right, "right"),
        (lambda X, y: np.linalg.solve(np.linalg.qr(X).R, y @ np.linalg.qr(X).Q), "right"),
        (lambda X, y: np.linalg.pinv(X, rtol=0) @ y, "right"),
        (lambda X, y: np.linalg.solve(np.float32(X.T @ X), np.float32(X.T @ y)), "right"),
        (adds_ones, "extra ones"),
        (lambda X, y: np.linalg.solve(y.T @ y, y.T @ X), "swapped"),
        (lambda X, y: None, "no return"),
        (lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y, "singular"),
        (lambda X, y: np.linalg.inv(X.T @ X) * (X.T @ y), "star"),
        (lambda X, y: np.linalg.inv(X.T * X) @ X.T @ y, "star"),
        (lambda X, y: np.linalg.pinv(X @ X.T) @ X @ y, "transposed"),
        (lambda X, y: np.linalg.lstsq(y[:, None], X)[0], "swapped"),
        (lambda X, y: np.linalg.lstsq(np.c_[np.ones(len(y)), X], y)[0], "extra ones"),
        (lambda X, y: np.linalg.lstsq(X, y), "lstsq tuple"),
        (lambda X, y: np.linalg.lstsq(X[:, :3], y)[0], None),
        (lambda X, y: X.values, None),
        (lambda X, y: W, "constant"),
        (centres_in_place, "changes inputs"),
        (lambda X, y: ..., "not answered"),
        (W, "not a function"),
    ],
)
@pytest.mark.parametrize("intercept", [True, False])
def test_functions(function, name, intercept, capsys):
    assert verdict(hw.check_ols_function, function, intercept=intercept) == name
    assert capsys.readouterr().err == ""


def test_a_function_can_be_required_to_handle_singular_designs():
    def solves(X, y):
        return np.linalg.solve(X.T @ X, X.T @ y)

    assert verdict(hw.check_ols_function, solves, singular=True) == "singular"
    assert verdict(hw.check_ols_function, warns_but_is_right, singular=True) == "right"


@pytest.mark.parametrize("baseline", ["Mon", "Tue", "Wed", "Thu", "Fri"])
@pytest.mark.parametrize("x", [["day", "departure_hour"], ["departure_hour", "day", "late"]])
def test_the_weights_of_any_accepted_design_pass(baseline, x):
    table = COMMUTE.assign(late=np.where(COMMUTE["day_of_month"] > 15, "yes", "no"))
    design = sm.add_constant(pd.get_dummies(table[x], dtype=float))
    design = design.drop(columns=[f"day_{baseline}", "late_yes"], errors="ignore")
    fit, problem = sm.OLS(Y, design).fit(), (table, "minutes", x)
    assert verdict(hw.check_design_matrix, design, table, x) == "right"
    for weights in (
        fit.params,
        fit.params[::-1],
        fit.params.to_numpy(),
        fit.params.round(3).tolist(),
    ):
        assert verdict(hw.check_weights, weights, *problem) == "right"
        assert verdict(hw.check_mse, fit.ssr / 65, weights, *problem) == "right"
    for j in range(len(fit.params)):
        wrong = fit.params + np.eye(len(fit.params))[j]
        assert verdict(hw.check_weights, wrong, *problem) != "right"
        assert verdict(hw.check_weights, wrong.to_numpy(), *problem) != "right"


@pytest.mark.parametrize(
    "terms",
    [
        "day + day_of_month + departure_hour",
        "Q('departure_hour') + C(day, Treatment('Wed')) + day_of_month",
    ],
)
def test_labels_decide(terms):
    params = smf.ols(f"minutes ~ {terms}", COMMUTE).fit().params
    for problem in [
        (COMMUTE, "minutes", [*PLANE[2], "day"]),
        (COMMUTE, "minutes ~ departure_hour + C(day) + day_of_month"),
    ]:
        for answer in (
            params,
            params.to_frame(),
            params.to_frame().T,
            params.sort_values().to_dict(),
        ):
            assert verdict(hw.check_weights, answer, *problem) == "right"
    mislabelled = pd.Series(W, ["const", "day_of_month", "departure_hour"])
    assert verdict(hw.check_weights, mislabelled, *PLANE) == "wrong order"
    assert verdict(hw.check_hand_tuned, mislabelled, *PLANE) == "wrong order"
    assert verdict(hw.check_weights, pd.Series(W, ["w0", "w1", "w2"]), *PLANE) == "right"


def test_predictions_go_by_their_index():
    shuffled = pd.Series(X @ W).sample(frac=1, random_state=0)
    assert verdict(hw.check_predictions, shuffled, *PLANE) == "right"
    assert verdict(hw.check_predictions, shuffled.to_numpy(), *PLANE) != "right"


def test_y_may_be_a_formula():
    formula = "np.log(minutes) ~ departure_hour + I(departure_hour**2) + day:day_of_month"
    fit = smf.ols(formula, COMMUTE).fit()
    assert verdict(hw.check_weights, fit.params, COMMUTE, formula) == "right"
    assert verdict(hw.check_hand_tuned, fit.params, COMMUTE, formula) == "right"
    assert verdict(hw.check_predictions, fit.fittedvalues, COMMUTE, formula) == "right"
    assert verdict(hw.check_mse, fit.ssr / 65, fit.params, COMMUTE, formula) == "right"
    assert verdict(hw.check_mse, fit.ssr, fit.params, COMMUTE, formula) == "sse"
    assert verdict(hw.check_design_matrix, X, COMMUTE, "~ departure_hour + day_of_month") == "right"


def test_four_digits_are_too_few_for_a_year():
    year = np.arange(1990.0, 2020)
    y = -2609.4 + 1.31945 * year + 0.3 * np.cos(year)
    best = np.polyfit(year, y, 1)[::-1]
    rounded = [float(f"{weight:.4g}") for weight in best]
    assert np.mean((y - rounded[0] - rounded[1] * year) ** 2) > 1.5 * 0.3**2 / 2
    assert verdict(hw.check_weights, rounded, year, y) == "too few digits"
    assert verdict(hw.check_weights, best.round(6), year, y) == "right"


def test_descent_that_has_all_but_arrived_passes():
    rmse = np.std(Y - X @ W)
    for share, expected in (6e-7, "right"), (1e-3, None):
        assert verdict(hw.check_weights, W + np.eye(3)[0] * share**0.5 * rmse, *PLANE) == expected


@pytest.mark.parametrize(("noise", "expected"), [(0, "right"), (0.05, None)])
def test_hand_tuning_agrees_with_the_demo(noise, expected):
    celsius = np.linspace(-10, 50, 30)
    fahrenheit = 32 + 1.8 * celsius + noise * np.cos(7 * celsius)
    assert verdict(hw.check_hand_tuned, [32.3, 1.8], celsius, fahrenheit) == expected


@pytest.mark.parametrize("model", [Ridge(), Ridge(80 * 0.03), Ridge(100), Lasso(), ElasticNet()])
@pytest.mark.parametrize("x", [["size"], ["size", "distance"]])
def test_a_penalised_fit_is_not_least_squares_however_near(model, x):
    flats = hw.student_data("ab1", "hw3")
    model.fit(flats[x], flats["rent"])
    weights = [model.intercept_, *model.coef_]
    assert verdict(hw.check_weights, weights, flats, "rent", x) == "penalised"
    assert verdict(hw.check_predictions, model.predict(flats[x]), flats, "rent", x) == "penalised"


def test_unfinished_descent_is_no_penalty():
    # With one centred feature, it shrinks the slope just as ridge would.
    x = (X[:, 1] - X[:, 1].mean()) / X[:, 1].std()
    slope = np.mean(x * Y)
    for steps in range(34, 60):
        weights = [Y.mean(), slope * (1 - 0.8**steps)]
        assert verdict(hw.check_weights, weights, x[:, None], Y) == "right"


def test_the_index_says_which_row_is_which():
    table = COMMUTE.assign(minutes=COMMUTE["minutes"].mask(COMMUTE.index == 3))
    fitted = smf.ols("minutes ~ departure_hour + day_of_month", table).fit().fittedvalues
    assert verdict(hw.check_predictions, fitted.sort_values(), table, *PLANE[1:]) == "right"
    assert verdict(hw.check_predictions, np.sort(fitted), table, *PLANE[1:]) == "row order"
    counted_from_one = pd.Series(X @ W, np.arange(1, 66))
    assert verdict(hw.check_predictions, counted_from_one, *PLANE) == "right"

    design = sm.add_constant(COMMUTE[PLANE[2]]).sort_values("departure_hour")
    assert verdict(hw.check_design_matrix, design, COMMUTE, PLANE[2]) == "right"
    assert verdict(hw.check_design_matrix, design.to_numpy(), COMMUTE, PLANE[2]) == "row order"


def test_the_size_of_a_table_is_not_its_column():
    flats = hw.student_data("ab1", "hw1")
    mse = np.mean((flats.rent - 500 - 10 * flats.size + 30 * flats.distance) ** 2)
    assert verdict(hw.check_mse, mse, [500, 10, -30], flats, "rent") == "size of the table"

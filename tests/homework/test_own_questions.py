"""check_value, check_function and check_gradient, as an instructor would use them."""

import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.preprocessing import StandardScaler

from lindemo import homework as hw
from lindemo.homework import references
from tests.homework.verdicts import verdict

X, Y, _ = references.ridge.cases(seed=3)[0]
W = np.linalg.lstsq(X, Y)[0]
SLOPES = pd.Series([0.71234567, -0.23456789], ["size", "distance"])
TABLE = pd.DataFrame([[1.25, 2.5], [3.75, 5.125], [7.5, 9.25]], [*"abc"], ["lower", "upper"])


@pytest.mark.parametrize(
    ("answer", "truth", "name"),
    [
        (0.1 + 0.2, 0.3, "right"),
        ([3.14], np.pi, "right"),
        (3, np.pi, "too few digits"),
        (3.15, np.pi, None),
        (100, 101, None),
        (3, 4, None),
        (1e-15, 0, "right"),
        (0, 3.3e-12, None),
        (True, False, None),
        (2.5, 2.0, "ddof"),
        (np.std(Y, ddof=1), np.std(Y), "ddof"),
        (Y.sum(), Y.mean(), "factor n"),
        (Y @ Y / 77, Y @ Y / 80, "n for n - p"),
        (Y[:, None], Y, "column"),
        (Y[:, None] - 0 * Y, Y, "broadcast"),
        (Y[:3], Y, None),
        (Y.astype("f4") * np.float32(1.00001), Y, "right"),
        ([1, np.nan], [1, np.nan], "right"),
        ([1, 0], [1, np.nan], None),
        ([1, np.nan], [1, 2], "not finite"),
        ([1, np.inf], [1, np.nan], None),
        (SLOPES[::-1], SLOPES, "right"),
        (SLOPES[::-1].to_dict(), SLOPES, "right"),
        (SLOPES.round(2).tolist(), SLOPES, "too few digits"),
        (SLOPES.round(3).tolist(), SLOPES, "right"),
        (SLOPES.set_axis(["distance", "size"]), SLOPES, "wrong order"),
        (TABLE.iloc[::-1, ::-1], TABLE, "right"),
        (TABLE.to_numpy(), TABLE, "right"),
        (TABLE.T, TABLE, "transposed"),
        (TABLE.set_axis([*"bac"]), TABLE, None),
        ((W, 2.5), (W, 2.5), "right"),
        ((W, 5.0), (W, 2.5), "factor 2"),
        ("3", 3, "not numbers"),
        ({"size": ..., "distance": ...}, SLOPES, "not answered"),
        ([], 3, "not answered"),
    ],
)
def test_values(answer, truth, name, capsys):
    assert verdict(hw.check_value, answer, truth) == name
    assert capsys.readouterr() == ("✓ That is right.\n" if name == "right" else "", "")


def test_an_instructors_own_mistakes_come_first():
    assert verdict(hw.check_value, -2.5, 2.5, {"Uphill.": -2.5}) == "Uphill."
    small = hw.Mistake("value", "small", lambda a: a.answer < a.truth, "Too small.")
    assert verdict(hw.check_value, 1, 2.5, [small]) == "small"
    assert verdict(hw.check_value, [1, 2, 3], [1, 2], [small]) is None
    assert verdict(hw.check_function, np.median, np.mean, [(Y,)], {"Mid.": np.median}) == "Mid."
    assert verdict(hw.check_gradient, np.sign, lambda w: w @ w, [W], {"L1.": np.sign}) == "L1."


@pytest.mark.parametrize(
    "call",
    [
        lambda: hw.check_function(abs, abs, []),
        lambda: hw.check_function(abs, abs),
        lambda: hw.check_function(abs, lambda x: None, [(1,)]),
        lambda: hw.check_gradient(abs, abs, []),
        lambda: hw.check_gradient(abs, abs, [[1, 2]]),
        lambda: hw.check_value(1, "one"),
        lambda: hw.check_value(1, 1, [2]),
    ],
)
def test_a_check_that_is_set_up_wrongly_blames_no_student(call):
    with pytest.raises((TypeError, ValueError), match="must"):
        call()


def test_a_failure_says_which_input_and_hides_the_answer():
    with pytest.raises(AssertionError) as caught:
        hw.check_function(lambda x, by: x * by, lambda x, by: abs(x) * by, [(2, 7), (-3, 7)])
    assert str(caught.value).endswith("This showed on input 2 of 2: x = -3, by = 7.")
    assert "21" not in str(caught.value)


def test_functions_get_copies_and_are_kept_quiet(capsys):
    def spoils(table):
        print("debugging")
        table["z"] = np.log(table["x"] - 1)
        return table["x"].mean()

    table = pd.DataFrame({"x": [1.0, 2.0], "name": ["a", None]})
    assert verdict(hw.check_function, spoils, lambda t: 1.5, [(table,)]) == "changes inputs"
    assert verdict(hw.check_function, spoils, spoils, [(table,)]) == "right"
    assert list(table) == ["x", "name"]
    assert capsys.readouterr() == ("✓ Your function is right on its input.\n", "")


def test_a_function_that_reads_the_notebooks_table_is_told_so():
    flats, others = hw.student_data("a", 1), hw.student_data("b", 1)
    with pytest.raises(AssertionError, match="ignores table"):
        hw.check_function(
            lambda table, k: k * flats["rent"].mean(),
            lambda table, k: k * table["rent"].mean(),
            [(flats, 2), (others, 3)],
        )


def test_a_truth_that_is_only_rounding_error_matches_another():
    def by_lstsq(X, y):
        return X.T @ (y - X @ np.linalg.lstsq(X, y)[0])

    def by_solve(X, y):
        return X.T @ (y - X @ np.linalg.solve(X.T @ X, X.T @ y))

    assert verdict(hw.check_function, by_solve, by_lstsq, [(X, Y)]) == "right"
    assert (
        verdict(hw.check_function, lambda X, y: by_solve(X, y) + 1e-6, by_lstsq, [(X, Y)]) is None
    )


BIG = np.c_[np.ones(len(Y)), 1990 + np.arange(len(Y))]
LABELS = np.median(Y) < Y


@pytest.mark.parametrize(
    ("loss", "gradient", "at"),
    [
        (lambda w: np.mean((Y - X @ w) ** 2), lambda w: 2 * X.T @ (X @ w - Y) / len(Y), [W, 0 * W]),
        (lambda w: abs(Y - X @ w).sum(), lambda w: -X.T @ np.sign(Y - X @ w), [W, 0 * W]),
        (
            lambda w: np.sum(np.log1p(np.exp(X @ w)) - LABELS * (X @ w)),
            lambda w: X.T @ (expit(X @ w) - LABELS),
            [W / 9, 0 * W],
        ),
        (
            lambda w: np.sum((1e9 + Y - BIG @ w) ** 2),
            lambda w: 2 * BIG.T @ (BIG @ w - 1e9 - Y),
            [[0, 0], [1e9, 0.01]],
        ),
        (math.log, lambda w: 1 / w, [1e-3, 5]),
    ],
)
def test_gradients_of_awkward_losses(loss, gradient, at):
    assert verdict(hw.check_gradient, gradient, loss, at) == "right"
    assert verdict(hw.check_gradient, lambda w: gradient(w) * 1.001, loss, at) != "right"
    assert verdict(hw.check_gradient, lambda w: -gradient(w), loss, at) == "sign"


def predicted(X, y, new, level, obs):
    return sm.OLS(y, X).fit().get_prediction(new).conf_int(obs=obs, alpha=1 - level)[0]


def by_sklearn(X, y, penalty):
    model = Ridge(alpha=len(y) * penalty).fit(X[:, 1:], y)
    return [model.intercept_, *model.coef_]


def stepped(X, y, w, rate, steps):
    return stepped(X, y, w - rate * 2 * (X @ w - y) @ X / len(y), rate, steps - 1) if steps else w


ORACLES = {
    "standardise": lambda train, new: StandardScaler().fit(train).transform(new),
    "descend": stepped,
    "ridge": by_sklearn,
    "held_out_mse": lambda X, y, A, b: np.mean((sm.OLS(y, X).fit().predict(A) - b) ** 2),
    "cross_validate": lambda X, y, folds: (
        -cross_val_score(
            LinearRegression(), X, y, cv=PredefinedSplit(folds), scoring="neg_mean_squared_error"
        ).mean()
    ),
    "noise_variance": lambda X, y: sm.OLS(y, X).fit().scale,
    "std_errors": lambda X, y: sm.OLS(y, X).fit().bse,
    "weight_intervals": lambda X, y, level: sm.OLS(y, X).fit().conf_int(1 - level),
    "confidence_interval": lambda *case: predicted(*case, obs=False),
    "prediction_interval": lambda *case: predicted(*case, obs=True),
    "leverage": lambda X: np.diag(X @ np.linalg.pinv(X)),
}


@pytest.mark.parametrize("name", ORACLES)
def test_each_reference_agrees_with_another_library(name):
    reference = getattr(references, name)
    for case in reference.cases():
        np.testing.assert_allclose(reference(*case), ORACLES[name](*case), rtol=1e-8)
    assert verdict(hw.check_function, ORACLES[name], reference) == "right"


def test_slips_in_ridge_and_scaling():
    def ridge_with(added):
        return lambda X, y, penalty: np.linalg.solve(X.T @ X + len(y) * penalty * added, X.T @ y)

    def by_variance(train, new):
        return (new - train.mean(axis=0)) / train.var(axis=0)

    assert verdict(hw.check_function, ridge_with(1), references.ridge) == "no identity"
    three_weights = ridge_with(np.diag([0, 1, 1]))
    assert verdict(hw.check_function, three_weights, references.ridge) == "fixed shape"
    assert verdict(hw.check_function, by_variance, references.standardise) == "variance"

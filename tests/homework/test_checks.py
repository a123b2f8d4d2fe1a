import traceback

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.linear_model import LinearRegression

from lindemo import homework as hw
from lindemo.datasets import load_dataset

COMMUTE = load_dataset("commute")
PLANE = (COMMUTE, "minutes", ["departure_hour", "day_of_month"])
X, Y = np.c_[np.ones(65), COMMUTE[PLANE[2]]], COMMUTE["minutes"].to_numpy()
W = np.linalg.lstsq(X, Y)[0]


def verdict(check, *arguments, **options):
    """Give "right", or the name of the mistake."""
    try:
        assert check(*arguments, **options) is None
    except AssertionError as error:
        return error.mistake
    return "right"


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


def least_squares(X, y):
    lengths = np.linalg.norm(X, axis=0)
    return np.linalg.lstsq(X / lengths, y)[0] / lengths


def six_digits(values):
    return np.vectorize(lambda value: float(f"{value:.6g}"))(values)


def planted(rng):
    """Make a problem, and give each check's other arguments, right answer and wrong answers."""
    n, d = rng.integers(12, 120), rng.integers(1, 5)
    units = 10.0 ** rng.integers(-4, 5, d)
    features = rng.normal(rng.uniform(-3, 3, d), 1, (n, d)) * units
    signal = rng.choice([-1, 1], d + 1) * rng.uniform(1, 4, d + 1)
    y = signal[0] + features / units @ signal[1:] + rng.normal(0, rng.uniform(0.1, 2), n)
    y *= 10.0 ** rng.integers(-8, 9)
    X, last = np.c_[np.ones(n), features], np.c_[features, np.ones(n)]
    swapped = np.c_[X[:, :-1], y]
    w, w_swapped = least_squares(X, y), least_squares(swapped, X[:, -1])
    guess = w * rng.uniform(0.8, 1.2, d + 1)
    e = y - X @ guess

    yield hw.check_design_matrix, [features], X, {
        "no ones": features,
        "ones last": last,
        "transposed": X.T,
        None: swapped,
    }  # fmt: skip
    weights = {
        "no ones": least_squares(features, y),
        "ones last": least_squares(last, y),
        "transposed": np.linalg.pinv(X @ X.T) @ y,
        "swapped": w_swapped,
        "star": np.linalg.inv(X.T @ X) * (X.T @ y),
        None: w * 1.001,
    }
    if d > 1:
        weights["wrong order"] = least_squares(X[:, [0, *range(d, 0, -1)]], y)
    yield hw.check_weights, [features, y], w, weights
    yield hw.check_hand_tuned, [features, y], w, {None: w * 1.5}
    yield hw.check_predictions, [features, y], X @ w, {
        "no ones": features @ least_squares(features, y),
        "ones last": last @ w,
        "star": X * w,
        "broadcast": features @ w[1:, None] + np.full(n, w[0]),
        "swapped": swapped @ w_swapped,
    }  # fmt: skip
    yield hw.check_mse, [guess, features, y], np.mean(e**2), {
        "sse": e @ e,
        "half": e @ e / (2 * n),
        "rmse": np.sqrt(e @ e / n),
        "mae": np.abs(e).mean(),
        "n - 1": e @ e / (n - 1),
        "broadcast": np.mean((y[:, None] - X @ guess) ** 2),
    }  # fmt: skip


def test_a_thousand_random_problems():
    rng = np.random.default_rng(0)
    named = {}
    for trial in range(1000):
        written = six_digits if trial % 4 == 0 else np.asarray
        for check, arguments, right, wrong in planted(rng):
            assert verdict(check, written(right), *arguments) == "right", (trial, check)
            for name, answer in wrong.items():
                found = verdict(check, answer, *arguments)
                assert found != "right", (trial, check, name)
                named.setdefault((check.__name__, name), []).append(found == name)
    assert {key: np.mean(hits) for key, hits in named.items() if np.mean(hits) < 0.95} == {}

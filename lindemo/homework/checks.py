"""The checks of least squares on a table. Each prints a line, or raises an AssertionError."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lindemo.homework.answers import Wrong, as_numbers, order_of, require_finite
from lindemo.homework.attempt import Attempt
from lindemo.homework.coding import is_design, read_weights
from lindemo.homework.feedback import check, diagnose
from lindemo.homework.mistakes import SINGULAR, known
from lindemo.inputs import Features, Problem, read_features, read_problem
from lindemo.inputs.tables import listing
from lindemo.maths.ols import Array


@check
def check_design_matrix(
    answer: object, data: object, x: object = None, intercept: bool = True
) -> str:
    """Check an (n, p) design matrix: the ones, then the columns x. Text may use any baseline.

    >>> check_design_matrix([[1, 7], [1, 8]], {"hour": [7, 8]})
    ✓ The design matrix is right.
    """
    features = read_features(data, x, intercept)
    matrix = _by_row(as_numbers(answer, "your design matrix"), answer, data, features)
    require_finite(matrix)
    attempt = Attempt(matrix[:, None] if matrix.ndim == 1 else matrix, features)
    hint = _shape_hint(attempt.answer, attempt.X.shape)
    if hint or not is_design(attempt):
        columns = f"Its columns should be {listing(features.weight_names)}"
        diagnose(known("design"), attempt, f"{hint}{columns}, with the rows in the data's order.")
    return "The design matrix is right."


@check
def check_weights(
    answer: object,
    data: object,
    y: object,
    x: object = None,
    intercept: bool = True,
    *,
    part_of: object = None,
) -> str:
    """Check (p,) least-squares weights, the intercept first. Where many are best, any passes.

    If the data is `part_of` a larger table, a fit to the wrong rows gets its own hint.

    >>> check_weights([2, 1], {"x": [0, 1, 2], "y": [1, 3, 5]}, "y")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    AssertionError: The intercept is in the wrong place...
    """
    judge_weights(answer, read_problem(data, y, x, intercept), _whole(part_of, y, x, intercept))
    return "These weights minimise the MSE."


@check
def check_hand_tuned(
    answer: object, data: object, y: object, x: object = None, intercept: bool = True
) -> str:
    """Check that (p,) weights are close enough to the best to earn a demo's tick.

    >>> check_hand_tuned([128.1, -7], {"x": [7, 8, 9], "y": [80, 70, 66]}, "y")
    ✓ These weights are within 1% of the best MSE.
    """
    weights, problem = read_weights(answer, read_problem(data, y, x, intercept))
    require_finite(weights)
    attempt = Attempt(weights, problem, tuned=True)
    if not attempt.solves(weights):
        hint = _count_hint(weights, problem) or (
            f"{_how_far(attempt)} Move the slider with the longest bar the way that it points, and "
            "copy all the digits."
        )
        diagnose(known("weights"), attempt, hint)
    claim = attempt.closeness.claim
    return f"These weights are {claim[0].lower()}{claim[1:]}"


@check
def check_predictions(
    answer: object,
    data: object,
    y: object,
    x: object = None,
    intercept: bool = True,
    *,
    part_of: object = None,
) -> str:
    """Check the least-squares model's (n,) predictions for the rows of the data.

    >>> check_predictions([79, 72, 65], {"x": [7, 8, 9], "y": [80, 70, 66]}, "y")
    ✓ The predictions are right.
    """
    problem = read_problem(data, y, x, intercept)
    predictions = _by_row(_flat(as_numbers(answer, "your predictions")), answer, data, problem)
    require_finite(predictions)
    attempt = Attempt(predictions, problem, whole=_whole(part_of, y, x, intercept))
    hint = _shape_hint(predictions, (problem.n,))
    if hint or not _are_best(attempt):
        hint = hint or "These are not the best predictions: their errors are not orthogonal to X. "
        advice = "Check your features and rows, then the weights, then the product Xw."
        diagnose(known("predictions"), attempt, hint + advice)
    return "The predictions are right."


@check
def check_mse(
    answer: object,
    weights: object,
    data: object,
    y: object,
    x: object = None,
    intercept: bool = True,
    *,
    part_of: object = None,
) -> str:
    """Check the MSE of the given (p,) weights, which need not be the best.

    If the data is `part_of` a larger table, an MSE on the wrong rows gets its own hint.

    >>> check_mse(0.5, [1, 2], {"x": [0, 1], "y": [1, 4]}, "y")
    ✓ The MSE is right.
    """
    mse = _flat(as_numbers(answer, "your MSE"))
    weights, problem = read_weights(weights, read_problem(data, y, x, intercept))
    if hint := _count_hint(weights, problem):
        raise Wrong(None, f"Mend the weights first. {hint}")
    require_finite(weights)
    require_finite(mse)
    attempt = Attempt(mse, problem, weights, whole=_whole(part_of, y, x, intercept))
    truth = np.mean(attempt.e**2)
    # The MSE of a perfect fit is all rounding error, so no two ways to compute it agree.
    perfect = mse.shape == (1,) and max(truth, abs(mse[0])) <= 1e-22 * np.mean(problem.y**2)
    if not (perfect or attempt.equals(truth)):
        hint = f"The MSE is one number, not shape {mse.shape}. "
        if mse.shape == (1,):
            hint = (
                "This is not the MSE of the given weights on the rows asked for. "
                "Check that you use those weights and those rows, and no others. "
            )
        advice = "Take the errors y − Xw, square each, and take the mean."
        diagnose(known("mse"), attempt, hint + advice)
    return "The MSE is right."


def judge_weights(answer: object, problem: Problem, whole: Problem | None = None) -> None:
    """Raise Wrong unless the answer is least-squares weights."""
    weights, problem = read_weights(answer, problem)
    attempt = Attempt(weights, problem)
    if attempt.best.rank < attempt.p and not np.isfinite(weights).all():
        raise Wrong("singular", SINGULAR)
    require_finite(weights)
    if not attempt.solves(weights):
        hint = _count_hint(weights, problem) or (
            "These weights do not minimise the MSE on the rows asked for. Check "
            "which rows and columns you fit. At the best weights, X.T @ (y - X @ w) is all zeros."
        )
        diagnose(known("weights"), replace(attempt, whole=whole), hint)


def _are_best(attempt: Attempt) -> bool:
    """Tell whether (n,) predictions are the best: exactly, rounded, or as a solver leaves them."""
    excess = np.mean((attempt.answer - attempt.h) ** 2)
    if excess <= attempt.closeness.allowance and attempt.rounds(attempt.h):
        return True
    # Another model's predictions can come this near by luck, as when the intercept is almost 0.
    others = "no ones", "slopes only", "other rows", "penalised"
    models = (mistake for mistake in known("predictions") if mistake.name in others)
    return bool(excess <= attempt.noise) and not any(model.spot(attempt) for model in models)


def _whole(table: object, y: object, x: object, intercept: bool) -> Problem | None:
    return None if table is None else read_problem(table, y, x, intercept)


def _flat(values: Array) -> Array:
    return np.atleast_1d(values.squeeze())


def _by_row(values: Array, answer: object, data: object, features: Features) -> Array:
    """Order an answer's values by its index. It may keep the rows left out for missing values."""
    values = np.atleast_1d(values)
    whole = len(values) == features.n + features.n_dropped
    if isinstance(answer, pd.Series | pd.DataFrame) and isinstance(data, pd.DataFrame):
        rows = data.index if whole else data.index[features.rows]
        if len(answer) == len(values) and (order := order_of(answer.index, rows)):
            values = values[order]
    return values[features.rows] if whole else values


def _shape_hint(values: Array, shape: tuple[int, ...]) -> str:
    return "" if values.shape == shape else f"The shape is {values.shape}, but should be {shape}. "


def _count_hint(weights: Array, problem: Problem) -> str:
    hint = _shape_hint(weights, problem.design.shape[1:])
    return hint and f"{hint}Give a weight for each of {listing(problem.weight_names)}."


def _how_far(attempt: Attempt) -> str:
    if attempt.closeness.perfect:
        return "A perfect fit is possible here, and these weights are not near it."
    excess, best = attempt.excess(attempt.answer), attempt.best.mse
    above = f"{np.ceil(1000 * excess / best) / 10:g}% above" if excess < 10 * best else "far above"
    return f"The MSE of these weights is {above} the best; the goal is 1%."

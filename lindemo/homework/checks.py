"""The checks of a value. Each prints a confirmation, or raises AssertionError with a hint."""

from typing import Any

import numpy as np

from lindemo.homework.attempt import Attempt
from lindemo.homework.feedback import Wrong, as_numbers, check, diagnose, require_finite
from lindemo.homework.mistakes import SINGULAR
from lindemo.inputs import Features, Problem, read_features, read_problem
from lindemo.inputs.tables import listing
from lindemo.maths.ols import Array


@check
def check_design_matrix(answer: Any, data: Any, x: Any = None, intercept: bool = True) -> str:
    """Check an (n, p) design matrix: the ones, then the columns x. Text may use any baseline.

    >>> check_design_matrix([[1, 7], [1, 8]], {"hour": [7, 8]})
    ✓ The design matrix is right.
    """
    features = read_features(data, x, intercept)
    matrix = _kept_rows(np.atleast_1d(as_numbers(answer, "your design matrix")), features)
    require_finite(matrix)
    attempt = Attempt(matrix[:, None] if matrix.ndim == 1 else matrix, features)
    hint = _shape_hint(attempt.answer, attempt.X.shape)
    if hint or not _is_design(attempt):
        columns = f"Its columns should be {listing(features.weight_names)}"
        diagnose("design", attempt, f"{hint}{columns}, with the rows in the data's order.")
    return "The design matrix is right."


@check
def check_weights(answer: Any, data: Any, y: Any, x: Any = None, intercept: bool = True) -> str:
    """Check (p,) least-squares weights, the intercept first. Where many are best, any passes.

    >>> check_weights([2, 1], {"x": [0, 1, 2], "y": [1, 3, 5]}, "y")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    AssertionError: The intercept is in the wrong place...
    """
    judge_weights(answer, read_problem(data, y, x, intercept))
    return "These weights minimise the MSE."


@check
def check_hand_tuned(answer: Any, data: Any, y: Any, x: Any = None, intercept: bool = True) -> str:
    """Check that (p,) weights give an MSE within 1% of the best.

    >>> check_hand_tuned([128.1, -7], {"x": [7, 8, 9], "y": [80, 70, 66]}, "y")
    ✓ These weights are within 1% of the best MSE.
    """
    problem = read_problem(data, y, x, intercept)
    weights = _read_weights(answer, problem)
    require_finite(weights)
    attempt = Attempt(weights, problem, tuned=True)
    if not attempt.solves(weights):
        hint = _count_hint(weights, problem) or (
            f"The MSE of these weights is {_how_far(attempt)} the best; the goal is 1%. Move the "
            "slider with the longest bar the way that it points, and copy all the digits."
        )
        diagnose("weights", attempt, hint)
    return "These weights are within 1% of the best MSE."


@check
def check_predictions(answer: Any, data: Any, y: Any, x: Any = None, intercept: bool = True) -> str:
    """Check the least-squares model's (n,) predictions for the rows of the data.

    >>> check_predictions([79, 72, 65], {"x": [7, 8, 9], "y": [80, 70, 66]}, "y")
    ✓ The predictions are right.
    """
    problem = read_problem(data, y, x, intercept)
    predictions = _kept_rows(_flat(as_numbers(answer, "your predictions")), problem)
    require_finite(predictions)
    attempt = Attempt(predictions, problem)
    hint = _shape_hint(predictions, (problem.n,))
    excess = np.inf if hint else np.mean((predictions - attempt.h) ** 2)
    if excess > attempt.noise and not (excess <= attempt.allowance and attempt.rounds(attempt.h)):
        hint = hint or "These are not the best predictions: their errors are not orthogonal to X. "
        diagnose("predictions", attempt, f"{hint}Check your weights first, then the product Xw.")
    return "The predictions are right."


@check
def check_mse(
    answer: Any, weights: Any, data: Any, y: Any, x: Any = None, intercept: bool = True
) -> str:
    """Check the MSE of the given (p,) weights, which need not be the best.

    >>> check_mse(0.5, [1, 2], {"x": [0, 1], "y": [1, 4]}, "y")
    ✓ The MSE is right.
    """
    problem = read_problem(data, y, x, intercept)
    mse, weights = _flat(as_numbers(answer, "your MSE")), _read_weights(weights, problem)
    if hint := _count_hint(weights, problem):
        raise Wrong(None, f"Mend the weights first. {hint}")
    require_finite(weights)
    require_finite(mse)
    attempt = Attempt(mse, problem, weights)
    truth = np.mean(attempt.e**2)
    # The MSE of a perfect fit is all rounding error, so no two ways to compute it agree.
    perfect = mse.shape == (1,) and max(truth, abs(mse[0])) <= 1e-22 * np.mean(problem.y**2)
    if not (perfect or attempt.equals(truth)):
        hint = "" if mse.shape == (1,) else f"The MSE is one number, not shape {mse.shape}. "
        diagnose("mse", attempt, f"{hint}Take the errors y − Xw, square each, and take the mean.")
    return "The MSE is right."


def judge_weights(answer: Any, problem: Problem) -> None:
    """Raise Wrong unless the answer is least-squares weights."""
    weights = _read_weights(answer, problem)
    attempt = Attempt(weights, problem)
    if attempt.best.rank < attempt.p and not np.isfinite(weights).all():
        raise Wrong("singular", SINGULAR)
    require_finite(weights)
    if not attempt.solves(weights):
        hint = _count_hint(weights, problem) or (
            "These weights do not minimise the MSE. At the best weights, X.T @ (y - X @ w) is "
            "all zeros: see what it is for yours."
        )
        diagnose("weights", attempt, hint)


def _read_weights(answer: Any, problem: Problem) -> Array:
    return _flat(as_numbers(answer, "your weights", problem.weight_names))


def _flat(values: Array) -> Array:
    return np.atleast_1d(values.squeeze())


def _kept_rows(values: Array, features: Features) -> Array:
    """Let an answer keep the rows that the check leaves out for missing values."""
    return values[features.rows] if len(values) == features.n + features.n_dropped else values


def _shape_hint(values: Array, shape: tuple[int, ...]) -> str:
    return "" if values.shape == shape else f"The shape is {values.shape}, but should be {shape}. "


def _count_hint(weights: Array, problem: Problem) -> str:
    hint = _shape_hint(weights, (len(problem.weight_names),))
    return hint and f"{hint}Give a weight for each of {listing(problem.weight_names)}."


def _how_far(attempt: Attempt) -> str:
    excess, best = attempt.excess(attempt.answer), attempt.best.mse
    return f"{np.ceil(1000 * excess / best) / 10:g}% above" if excess < 10 * best else "far above"


def _is_design(attempt: Attempt) -> bool:
    """Compare column by column. The 0/1 columns of text may come anywhere, for any baseline."""
    features, columns = attempt.data, list(attempt.answer.T)
    numeric = [np.ones(attempt.n)] * features.intercept
    for source in features.encoding.sources:
        block = features.features[:, list(features.encoding.groups[source.name])]
        if not source.levels:
            numeric.append(block[:, 0])
        elif block.size:
            levels = [*block.T, 1 - block.sum(axis=1)]
            for _ in source.names:
                matches = (
                    (i, k)
                    for i, column in enumerate(columns)
                    for k, level in enumerate(levels)
                    if np.array_equal(column, level)
                )
                if (match := next(matches, None)) is None:
                    return False
                del columns[match[0]], levels[match[1]]
    ones_first = not features.intercept or bool(np.all(attempt.answer[:, 0] == 1))
    return ones_first and all(
        Attempt(given, features).equals(true) and _keeps_spread(given, true)
        for given, true in zip(columns, numeric, strict=True)
    )


def _keeps_spread(given: Array, true: Array) -> bool:
    """Tell whether rounding has left a column its differences, such as those between years."""
    return bool(np.std(given - true) <= 0.01 * np.std(true) + 1e-9 * np.abs(true).max())

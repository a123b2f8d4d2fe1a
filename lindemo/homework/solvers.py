"""The check of a student's own least-squares function."""

from collections.abc import Iterator

import numpy as np

from lindemo.homework import mistakes
from lindemo.homework.answers import Wrong, as_numbers, numbers
from lindemo.homework.attempt import Attempt
from lindemo.homework.calls import Function, call_student, outcome
from lindemo.homework.checks import judge_weights
from lindemo.homework.comparison import Comparison
from lindemo.homework.feedback import check
from lindemo.homework.functions import try_cases
from lindemo.homework.variations import ignored_arguments
from lindemo.inputs import Problem, read_problem
from lindemo.maths import ols
from lindemo.maths.ols import Array


@check
def check_ols_function(function: Function, intercept: bool = True, singular: bool = False) -> str:
    """Check that `function(X, y)` gives the (p,) best weights for an (n, p) design matrix.

    Where XᵀX is singular it may raise an error or blow up, unless `singular=True`. It may never
    return weights that look sound and are wrong, as `inv` does.

    >>> check_ols_function(lambda X, y: np.linalg.solve(X.T @ X, X.T @ y))
    ✓ Your function finds the least-squares weights.
    """
    cases = list(_cases(intercept))

    def judge(a: Comparison) -> None:
        X, y = map(numbers, a.arguments)
        try:
            judge_weights(a.given, _problem(X, y, intercept))
        except Wrong as wrong:
            ignored = next(ignored_arguments(function, _best, a, cases), None)
            raise (Wrong(ignored.name, ignored.hint) if ignored else wrong) from None

    try:
        try_cases(function, _best, cases, judge)
    except Wrong as wrong:
        raise _closer_look(function, *cases[0], intercept) or wrong from None

    if not all(_copes(function, X, cases[0][1], singular) for X in _dependent(cases[0][0])):
        hint = f"Your function works on ordinary data, but not on all. {mistakes.SINGULAR}"
        raise Wrong("singular", hint)
    return "Your function finds the least-squares weights."


def _best(X: Array, y: Array) -> Array:
    return ols.solve(X, y, intercept=False).weights


def _problem(X: Array, y: Array, intercept: bool) -> Problem:
    return read_problem(X[:, int(intercept) :], y, None, intercept)


def _cases(intercept: bool) -> Iterator[tuple[Array, Array]]:
    random = np.random.RandomState(0)
    for n, d in [(20, 2), (20, 2), (9, 1), (50, 5)]:
        features = random.normal(1, 2, (n, d))
        y = 3 + features @ random.uniform(1, 4, d) + random.normal(size=n)
        yield np.c_[np.ones((n, int(intercept))), features], y


def _closer_look(function: Function, X: Array, y: Array, intercept: bool) -> Wrong | None:
    """Find out whether a function that failed would work if it were called in another way."""
    features = X[:, int(intercept) :]
    if not callable(function):
        return None

    def solves(result: object, problem: Problem) -> bool:
        try:
            weights = as_numbers(result, "").ravel()
        except Wrong:
            return False
        attempt = Attempt(weights, problem)
        return attempt.solves(weights) or attempt.solves(np.roll(weights, 1))

    if solves(outcome(function, (features, y)), read_problem(features, y)):
        return Wrong(
            "extra ones",
            "Your function adds a column of ones of its own. X is the whole design matrix, with "
            "its ones already there if the model has an intercept, so use it as it is.",
        )
    if solves(outcome(function, (y, X)), _problem(X, y, intercept)):
        return Wrong("swapped", mistakes.SWAPPED)
    return None


def _dependent(X: Array) -> Iterator[Array]:
    """Add a column that is a mix of the others, which must leave the predictions as they were."""
    # An exact copy makes `inv` raise. A mix with rounding error in it makes `inv` return nonsense.
    for mix in [np.eye(X.shape[1])[-1], *np.random.RandomState(1).uniform(1, 3, (6, X.shape[1]))]:
        yield np.c_[X, X @ mix]


def _copes(function: Function, X: Array, y: Array, must_solve: bool) -> bool:
    try:
        weights = as_numbers(call_student(function, (X, y)), "your code").ravel()
    except Wrong:
        return not must_solve
    if len(weights) != X.shape[1] or not np.isfinite(weights).all():
        return not must_solve
    if must_solve:
        return np.allclose(X @ weights, X @ _best(X, y), atol=0.01)
    # QR, the SVD and `solve` may blow up here, but what they return does solve equations that are
    # a rounding error away from XᵀXw = Xᵀy. What comes of multiplying by an inverse does not.
    miss = np.linalg.norm(X.T @ (y - X @ weights))
    return bool(miss <= 1e-4 * np.linalg.norm(X.T @ X) * np.linalg.norm(weights))

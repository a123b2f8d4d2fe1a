"""The check of a student's own least-squares function."""

import contextlib
import io
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lindemo.homework import mistakes
from lindemo.homework.checks import judge_weights
from lindemo.homework.feedback import Wrong, as_numbers, check
from lindemo.inputs import read_problem
from lindemo.maths import ols
from lindemo.maths.ols import Array

Function = Callable[[Array, Array], Any]

# What numpy's own errors say about the code that caused them.
_CRASHES = [
    ("Singular matrix", "singular", mistakes.SINGULAR),
    ("could not be broadcast", "star", mistakes.STAR),
    ("mismatch in its core dimension", "transposed", "Check which X needs a .T, and the order."),
    ("not aligned", "transposed", "Check which X needs a .T, and the order."),
    ("Incompatible dimensions", "transposed", mistakes.TRANSPOSED),
    ("must be square", "transposed", "Only a square matrix, such as XᵀX, has an inverse."),
    ("1-dimensional array given", "swapped", mistakes.SWAPPED),
]


@check
def check_ols_function(function: Function, intercept: bool = True, singular: bool = False) -> str:
    """Check that `function(X, y)` gives the (p,) best weights for an (n, p) design matrix.

    Where XᵀX is singular it may raise an error, unless `singular=True`. It may never return
    wrong weights there, as `inv` does.

    >>> check_ols_function(lambda X, y: np.linalg.solve(X.T @ X, X.T @ y))
    ✓ Your function finds the least-squares weights.
    """
    if not callable(function):
        raise Wrong("not a function", "Give the function itself: its name, with no brackets.")

    trials = list(_trials(intercept))
    first, second = (as_numbers(_call(function, *trial), "your code") for trial in trials[:2])
    if first.size and np.array_equal(first, second):
        raise Wrong(
            "constant",
            "Your function returns the same thing for different data. It should use its own X "
            "and y, not fixed numbers or the notebook's variables.",
        )
    for X, y in trials:
        judge_weights(
            _call(function, X, y), read_problem(X[:, int(intercept) :], y, None, intercept)
        )

    if not _survives_dependence(function, *trials[0], may_raise=not singular):
        hint = f"Your function works on ordinary data, but not on all. {mistakes.SINGULAR}"
        raise Wrong("singular", hint)
    return "Your function finds the least-squares weights."


def _trials(intercept: bool) -> Iterator[tuple[Array, Array]]:
    random = np.random.RandomState(0)
    for n, d in [(20, 2), (20, 2), (9, 1), (50, 5)]:
        features = random.normal(1, 2, (n, d))
        y = 3 + features @ random.uniform(1, 4, d) + random.normal(size=n)
        yield np.c_[np.ones((n, int(intercept))), features], y


def _survives_dependence(function: Function, X: Array, y: Array, may_raise: bool) -> bool:
    """Add a column that is a mix of the others, which must leave the predictions as they were."""
    predictions = y - ols.solve(X, y, intercept=False).residuals
    # An exact copy makes `inv` raise. A mix with rounding error in it makes `inv` return nonsense.
    for mix in [np.eye(X.shape[1])[-1], *np.random.RandomState(1).uniform(1, 3, (6, X.shape[1]))]:
        wider = np.c_[X, X @ mix]
        try:
            weights = as_numbers(_call(function, wider, y), "your code").ravel()
        except Wrong as wrong:
            if may_raise and wrong.__cause__:
                continue
            return False
        if len(weights) != wider.shape[1] or not np.allclose(
            wider @ weights, predictions, atol=0.01
        ):
            return False
    return True


def _call(function: Function, X: Array, y: Array) -> Any:
    given_X, given_y = X.copy(), y.copy()
    quiet = io.StringIO()
    try:
        with warnings.catch_warnings(), contextlib.redirect_stderr(quiet):
            warnings.simplefilter("ignore")
            result = function(given_X, given_y)
    except NotImplementedError:
        result = None
    except Exception as error:
        name, hint = next(((n, h) for sign, n, h in _CRASHES if sign in str(error)), (None, ""))
        raise Wrong(
            name,
            f"Given numpy arrays X of shape {X.shape} and y of shape {y.shape}, your function "
            f"raised {type(error).__name__}: {str(error)[:200].strip()}\n{hint}".strip(),
        ) from error
    if not (np.array_equal(given_X, X) and np.array_equal(given_y, y)):
        raise Wrong(
            "changes inputs",
            "Your function changes the X or y that it is given, which spoils the caller's data. "
            "Look for -=, /= or X[...] =, and make a new array instead.",
        )
    if result is None or result is ...:
        raise Wrong("not answered", "Not answered yet: your function does not return weights.")
    return result

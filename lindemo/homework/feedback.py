"""Reading a student's answer, and telling them about it."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NoReturn, ParamSpec

import numpy as np
import pandas as pd

from lindemo.homework.attempt import Attempt
from lindemo.homework.mistakes import MISTAKES
from lindemo.maths.ols import Array

P = ParamSpec("P")


class Wrong(Exception):
    """Carries a mistake's name and its hint out to the edge of a check."""


def check(judge: Callable[P, str]) -> Callable[P, None]:
    """Make a check that graders can trust from a function that returns praise or raises Wrong.

    nbgrader gives marks for a returned number and takes them for a line on stderr.
    """

    @functools.wraps(judge)
    def checked(*args: P.args, **kwargs: P.kwargs) -> None:
        __tracebackhide__ = True
        try:
            # This comes first because the data may be an earlier answer, and blank too.
            for answer in args[:1]:
                require_answer(answer, "your answer")
            with np.errstate(all="ignore"):
                print("✓", judge(*args, **kwargs))
            return
        except Wrong as wrong:
            name, hint = wrong.args
        error = AssertionError(hint)
        # IPython shows what _render_traceback_ returns in place of the stack.
        shown = [f"AssertionError: {hint}"].copy
        vars(error).update(mistake=name, _render_traceback_=shown)
        raise error

    return checked


def diagnose(kind: str, attempt: Attempt, otherwise: str) -> NoReturn:
    """Raise the first known mistake that fits a wrong attempt, or else a general hint."""
    for mistake in MISTAKES:
        if mistake.kind == kind and mistake.spot(attempt):
            raise Wrong(mistake.name, mistake.hint)
    raise Wrong(None, otherwise)


def require_answer(answer: Any, what: str) -> None:
    """Stop at a `...` or a None, also inside a list."""
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        answer = answer.ravel().tolist()
    items = answer if isinstance(answer, list | tuple) else [answer]
    if any(item is ... or item is None for item in items):
        raise Wrong("not answered", f"Not answered yet: replace the ... with {what}.")


def as_numbers(answer: Any, what: str, names: tuple[str, ...] = ()) -> Array:
    """Read an answer as floats. Values that are labelled with all of `names` go in that order."""
    require_answer(answer, what)
    if isinstance(answer, Mapping):
        answer = pd.Series(answer)
    if isinstance(answer, pd.Series) and sorted(map(str, answer.index)) == sorted(names):
        answer = answer.rename(str)[list(names)]
    try:
        if isinstance(answer, tuple) and [np.ndim(part) for part in answer][1:] == [1, 0, 1]:
            raise Wrong("lstsq tuple", "np.linalg.lstsq returns four things. The weights are [0].")
        if isinstance(answer, list | tuple) and len({np.shape(part) for part in answer}) > 1:
            answer = np.concatenate(answer, axis=None)  # [model.intercept_, model.coef_]
        if isinstance(answer, str) or np.iscomplexobj(answer):
            raise TypeError
        return np.array(answer, dtype=float)
    except (TypeError, ValueError):
        kind = type(answer).__name__
        raise Wrong("not numbers", f"Give {what} as numbers. This {kind} is not.") from None


def require_finite(answer: Array) -> None:
    """Stop at NaN, at infinity, and at no numbers at all."""
    if not answer.size:
        raise Wrong("not answered", "Not answered yet: the answer is empty.")
    if not np.isfinite(answer).all():
        raise Wrong(
            "not finite",
            "The answer holds NaN or infinity. Look for missing values, a division by zero, or "
            "pandas objects whose indexes differ.",
        )

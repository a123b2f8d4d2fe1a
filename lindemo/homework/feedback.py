"""Telling a student about their answer."""

import functools
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NoReturn, ParamSpec

import numpy as np

from lindemo.homework.answers import Wrong, require_answer
from lindemo.homework.attempt import Attempt
from lindemo.homework.comparison import Comparison
from lindemo.homework.mistake import Mistake

P = ParamSpec("P")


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
            with np.errstate(all="ignore"), warnings.catch_warnings():
                warnings.simplefilter("ignore")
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


def diagnose(
    mistakes: Iterable[Mistake], attempt: Attempt | Comparison, otherwise: str
) -> NoReturn:
    """Raise the first mistake that fits a wrong attempt, or else a general hint."""
    for mistake in mistakes:
        # A mistake that cannot be made on this input, or in this shape, is not the one.
        with suppress(ArithmeticError, IndexError, ValueError):
            if mistake.spot(attempt):
                raise Wrong(mistake.name, mistake.hint)
    raise Wrong(None, otherwise)

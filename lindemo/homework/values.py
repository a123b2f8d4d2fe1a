"""The check of any number, array or labelled table."""

from collections.abc import Iterable
from itertools import chain
from typing import NoReturn

import numpy as np

from lindemo.homework.answers import labels_of, require_finite
from lindemo.homework.comparison import TOLERANCE, Comparison
from lindemo.homework.feedback import check, diagnose
from lindemo.homework.mistake import Mistake, Mistakes, read_mistakes
from lindemo.homework.mistakes import known
from lindemo.inputs.tables import listing


@check
def check_value(
    answer: object, truth: object, mistakes: Mistakes = (), *, tolerance: float = TOLERANCE
) -> str:
    """Check a number, array or table against the truth. Where both have labels, those decide.

    `mistakes` gives, for each hint of your own, the wrong value that earns it.

    >>> check_value({"b": 2.72, "a": 3.14}, {"a": np.pi, "b": np.e})
    ✓ That is right.
    >>> check_value(3, 4.5, {"This is the median. Take the mean.": 3})
    Traceback (most recent call last):
    AssertionError: This is the median. Take the mean.
    """
    own, comparison = read_mistakes(mistakes), Comparison(answer, truth, tolerance=tolerance)
    if not comparison.right:
        explain(comparison, own)
    return "That is right."


def explain(a: Comparison, first: Iterable[Mistake], last: Iterable[Mistake] = ()) -> NoReturn:
    """Raise the mistake that fits a wrong value: of `first`, the general ones, or `last`."""
    if not a.answer.size or np.isfinite(a.truth).all():
        require_finite(a.answer)
    otherwise = "This is not the right value. Go through the question's steps one at a time."
    if a.answer.shape != a.truth.shape:
        wanted = f"have shape {a.truth.shape}" if a.truth.ndim else "be one number"
        labels = "".join(f" Its labels are {listing(axis)}." for axis in labels_of(a.wanted)[-1:])
        otherwise = f"The answer has shape {a.answer.shape}, but should {wanted}.{labels}"
    diagnose(chain(first, known("value"), last), a, otherwise)

"""Find out whether a model is linear, and with which weights."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from lindemo.inputs import Problem, read_problem
from lindemo.maths import ols
from lindemo.maths.ols import Array
from lindemo.models.matching import Match

#: Past so many 0/1 features, encoding text just to look would cost more than the evaluation.
MAX_LEVELS = 60
#: So many rows are enough to rule most models out, before a large table is encoded.
_GLANCE = 2000


class Linear(NamedTuple):
    """Features, and the (p,) weights on them that give a model's predictions."""

    problem: Problem
    weights: Array


def as_linear(matched: Match) -> Linear | None:
    """Return the model as weights on its columns or its formula's terms, if it is that."""
    if (stated := matched.model.stated_weights()) is None:
        return None
    n, (level, slopes) = len(matched.y), stated
    if (
        n > 5 * _GLANCE
        and not matched.model.formula
        and not as_linear(matched.only(np.arange(n) % (n // _GLANCE) == 0))
    ):
        return None
    labels = list(matched.predictor.labels)
    if len(slopes) == len(labels) and not matched.model.formula:
        slopes = slopes[[labels.index(label) for label in matched.reads]]
    for problem in _readings(matched, level is not None):
        claimed = np.hstack([[level or 0] * problem.intercept, slopes])
        if (weights := _weights(problem, claimed, matched.predictions)) is not None:
            return Linear(problem, weights)
    return None


def _readings(matched: Match, has_intercept: bool) -> Iterator[Problem]:
    """Encode the rows in each way in which the model might be linear."""
    frame, formula = matched.table.frame, matched.model.formula
    if not matched.labelled:
        # After a design matrix's leading ones, x1 should go with w₁.
        first = 0 if frame.shape[1] and (frame.iloc[:, 0] == 1).all() else 1
        frame = frame.rename(columns=lambda position: f"x{position + first}")
    y = pd.Series(matched.y, frame.index, name=matched.y_name)
    # A function, or a scaler in a pipeline, can bring an intercept that nothing declares.
    ways: list[tuple[object, bool]] = [(list(frame), True)]
    if not has_intercept:
        ways.insert(0, (list(frame), False))
    if formula:
        ways.insert(0, ("~" + formula.partition("~")[2], has_intercept))
    for x, intercept in ways:
        with contextlib.suppress(TypeError, ValueError):  # Only the model can read its columns.
            problem = read_problem(frame, y, x, intercept)
            if problem.n == len(y) and len(problem.names) <= frame.shape[1] + MAX_LEVELS:
                yield problem


def _weights(problem: Problem, claimed: Array, predictions: Array) -> Array | None:
    count = len(problem.weight_names)
    # Weights are believed only if they would give the same scores as the model does.
    tolerance = 1e-6 * np.linalg.norm(problem.y - predictions) + 1e-13 * np.linalg.norm(predictions)
    if len(claimed) == count:
        level, slopes = (claimed[0], claimed[1:]) if problem.intercept else (0, claimed)
        if np.linalg.norm(level + problem.features @ slopes - predictions) <= tolerance:
            return claimed
    if problem.n <= 2 * count:  # Almost any model looks linear on so few rows.
        return None
    found = ols.solve(problem.features, predictions, problem.intercept)
    return found.weights if np.linalg.norm(found.residuals) <= tolerance else None

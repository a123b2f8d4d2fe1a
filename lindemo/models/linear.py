"""Find out whether a model is linear in its columns, and with which weights."""

from typing import Any

import numpy as np

from lindemo.fit import Fit
from lindemo.inputs import Problem, read_problem
from lindemo.inputs.tables import Table
from lindemo.maths import ols
from lindemo.maths.ols import Array
from lindemo.models.model import Model

#: Past so many 0/1 features, encoding text just to look would cost more than the evaluation.
MAX_LEVELS = 30


def as_linear(
    model: Model, given: tuple[Any, Any, Any], predictions: Array, intercept: bool = False
) -> tuple[Problem, Array] | None:
    """Return `given`, a (data, y, x), as a problem, and (p,) weights that give the predictions."""
    is_fit, last = isinstance(model.source, Fit), model.last_step
    if not (is_fit or model.is_function or hasattr(last, "coef_") or hasattr(last, "params")):
        return None
    stated = model.source.problem.intercept if is_fit else getattr(last, "fit_intercept", False)
    # A function, or a scaler in a pipeline, can bring an intercept that nothing declares.
    for with_intercept in [True] if intercept or stated else [False, True]:
        try:
            problem = read_problem(*given, with_intercept)
        except (TypeError, ValueError):  # Dates or free text, which only the pipeline can read.
            return None
        if len(problem.names) > len(problem.encoding.sources) + MAX_LEVELS:
            return None
        if (weights := _weights(model, problem, predictions)) is not None:
            return problem, weights
    return None


def best_mse(table: Table, y: Array, intercept: bool) -> float:
    """Return the MSE of least squares on a table's columns."""
    frame = table.frame
    if all(dtype.kind in "biuf" for dtype in frame.dtypes):
        features = frame.to_numpy(dtype=float)  # Often a view: a wide table is slow to copy.
    else:
        features = read_problem(frame, y, list(frame), intercept).features
    return ols.solve(features, y, intercept).mse


def _weights(model: Model, problem: Problem, predictions: Array) -> Array | None:
    count = len(problem.weight_names)
    # Weights are believed only if they would give the same scores as the model does.
    tolerance = 1e-6 * np.linalg.norm(problem.y - predictions) + 1e-13 * np.linalg.norm(predictions)
    stated = _stated(model.source, problem.intercept)
    if len(stated) == count:
        w0, slopes = (stated[0], stated[1:]) if problem.intercept else (0, stated)
        if np.linalg.norm(w0 + problem.features @ slopes - predictions) <= tolerance:
            return stated
    if problem.n <= 2 * count:  # Almost any model looks linear on so few rows.
        return None
    found = ols.solve(problem.features, predictions, problem.intercept)
    return found.weights if np.linalg.norm(found.residuals) <= tolerance else None


def _stated(source: Any, intercept: bool) -> Array:
    if isinstance(source, Fit):
        return source.solution.weights
    first = np.ravel(getattr(source, "intercept_", 0))[: int(intercept)]
    return np.concatenate([first, np.ravel(getattr(source, "coef_", []))], dtype=float)

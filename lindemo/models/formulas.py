"""Formulas where a model meets a table: the caller's, as `y` or `x`, and the model's own."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs import Problem, is_formula, read_problem, read_raw, read_response
from lindemo.inputs.tables import as_table
from lindemo.maths.ols import Array
from lindemo.models.model import Model


class Given(NamedTuple):
    """A `(data, y, x)` with no formula in it; `rows` says where its rows were in the caller's."""

    data: Any
    y: Any
    x: Any
    rows: NDArray[np.intp]
    notes: tuple[str, ...] = ()
    problem: Problem | None = None  # if `data` is its design matrix


def spell_out(model: Model, data: Any, y: Any, x: Any) -> Given:
    """Replace a formula by its response and, unless the model makes its own, its features."""
    frame = as_table(data, "data").frame
    everywhere = np.arange(len(frame))
    if y is None or not (is_formula(data, y) or is_formula(data, x)):
        return Given(data, y, x, everywhere)
    observed, names = response_of(data, y), model.columns
    if model.formula or (names is not None and set(names) <= set(frame)):
        variables = list(read_raw(data, y, x, keep_gaps=True).raw)
        return Given(frame, observed, variables, everywhere)
    problem = read_problem(data, y, x)
    if names is not None:
        fitted_to_design = set(names) <= set(problem.weight_names)
    else:
        fitted_to_design = model.width not in (None, problem.raw.shape[1])
    may_encode = len(model.steps) > 1 or problem.groups is None
    if problem.encoding.plain and may_encode and not fitted_to_design:
        return Given(frame, observed, list(problem.raw), everywhere)
    design = as_design(problem)
    with_ones = names is not None or model.width == len(problem.weight_names)
    return design._replace(x=list(problem.weight_names)) if with_ones else design


def as_design(problem: Problem) -> Given:
    """Give a problem's design matrix as the data, with its features as x."""
    design = pd.DataFrame(problem.design, problem.raw.index, problem.weight_names)
    values = pd.Series(problem.y, design.index, name=problem.y_name)
    return Given(design, values, list(problem.names), problem.rows, problem.notes, problem)


def response_of(data: Any, y: Any) -> Any:
    """Return y or, for a formula, its left side: a column's label if it is one, else its values."""
    if not is_formula(data, y):
        return y
    table, target = as_table(data, "data"), read_response(data, y)
    if target.position is not None:
        return table.label(target.position)
    return pd.Series(target.values, table.frame.index, name=target.name)


def own_response(model: Model, data: Any, y: Any) -> Any:
    """Return y or, for a model of something like np.log(y), the values of that."""
    if (name := model.response) is None:
        return y
    frame, given = as_table(data, "data").frame, read_raw(data, y, [])
    trained, _ = model.training or (None, None)
    if given.y_name == name or _alike(given.y, trained):
        values = np.full(len(frame), np.nan)
        values[given.rows] = given.y
    else:
        try:
            values = _by_row(f"{name} ~ 1", frame, trained)
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"{model.argument} predicts {name}, which cannot be worked out from data. {error}\n"
                f"Or pass its values as y, in a Series with name={name!r}."
            ) from None
        check_same_subject(name, values, data, y, model.argument)
    return pd.Series(values, frame.index, name=name)


def check_same_subject(name: str, values: Array, data: Any, y: Any, argument: str) -> None:
    """Refuse a y that is neither the response with this name and values, nor a column in it."""
    frame, given = as_table(data, "data").frame, read_raw(data, y, [])
    inside = [c for c in frame if re.search(rf"(?<!\w){re.escape(str(c))}(?!\w)", name)]
    columns = (
        pd.to_numeric(frame[c], errors="coerce").to_numpy(float, na_value=np.nan) for c in inside
    )
    if not any(_alike(each[given.rows], given.y) for each in (values, *columns)):
        raise ValueError(
            f"{argument} predicts {name}, but y is {given.y_name!r}, which is something else."
        )


def _by_row(formula: str, frame: pd.DataFrame, trained: Array | None) -> Array:
    """Work out a response, unless it is like y − y.mean(), and means another thing on new rows."""
    values = read_response(frame, formula).values
    known = np.flatnonzero(np.isfinite(values))
    if len(known) > 1 and not _alike(values[known], trained):
        some = known[1::2]
        if not _alike(read_response(frame.iloc[some], formula).values, values[some]):
            raise ValueError("It depends on a whole column, and does not go row by row.")
    return values


def _alike(one: Array, other: Array | None) -> bool:
    return (
        other is not None
        and one.shape == other.shape
        and np.allclose(one, other, rtol=1e-12, atol=0)
    )

"""The three ways to read `(data, y, x)`: as a problem, as features alone, or unencoded."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lindemo.inputs import text
from lindemo.inputs.columns import Column
from lindemo.inputs.encoding import Encoding, Source
from lindemo.inputs.problem import Features, Problem, RawProblem
from lindemo.inputs.selection import Selection, read_table, read_target, select
from lindemo.inputs.tables import check_size
from lindemo.maths.ols import Array


def read_problem(data: Any, y: Any, x: Any = None, intercept: bool = True) -> Problem:
    """Check the data, and encode it as (n, d) features and (n,) observations.

    >>> trips = {"day": ["Mon", "Tue", "Tue"], "minutes": [60, 70, None]}
    >>> problem = read_problem(trips, "minutes")
    >>> problem.weight_names, problem.n_dropped
    (('intercept', 'day=Tue'), 1)
    """
    if not isinstance(intercept, bool | np.bool_):
        raise TypeError(f"intercept must be True or False, not {intercept!r}.")
    if x is None and (problem := _read_clean_arrays(data, y, bool(intercept))):
        return problem
    table = read_table(data, x)
    target = read_target(data, table, y)
    selection = select(table, x, target)
    features = _encode(selection, bool(intercept))
    return Problem(**vars(features), y=target.values[selection.rows], y_name=target.name)


def read_features(data: Any, x: Any = None, intercept: bool = True) -> Features:
    """Check the data, and encode it as (n, d) features.

    >>> read_features([[1, 8.5], [1, 9.0]]).features.tolist()
    [[8.5], [9.0]]
    """
    return _encode(select(read_table(data, x), x, None), bool(intercept))


def read_raw(data: Any, y: Any, x: Any = None) -> RawProblem:
    """Check y and leave out incomplete rows, but keep the x columns as they are.

    >>> read_raw({"day": ["Mon", "Tue", ""], "minutes": [60, 70, 65]}, "minutes").raw
       day
    0  Mon
    1  Tue
    """
    table = read_table(data, x)
    target = read_target(data, table, y)
    selection = select(table, x, target)
    return RawProblem(
        selection.rows,
        selection.n_dropped,
        selection.notes,
        partial(pd.DataFrame, selection.copy(), copy=False),
        target.values[selection.rows],
        target.name,
    )


def _encode(selection: Selection, intercept: bool) -> Features:
    table, positions, rows = selection.table, selection.positions, selection.rows
    columns = {j: _kept_values(Column.of(table, j), selection) for j in positions}
    ones = [j for j, v in columns.items() if isinstance(v, np.ndarray) and (v == 1).all()]
    intercept = intercept or bool(ones)
    notes = [*selection.notes]
    notes += [f"Column {table.label(j)!r} is all ones, so it is the intercept." for j in ones]

    sources = []
    # With no intercept to stand for a baseline, the first text column keeps all of its levels.
    needs_baseline = intercept
    for j, values in columns.items():
        # After a design matrix's leading ones, x1 should go with w₁.
        name = table.name(j - 1 if 0 in ones and not table.labelled else j)
        if isinstance(values, pd.Categorical):
            levels = tuple(values.categories)
            baseline, needs_baseline = levels[0] if needs_baseline else None, True
            sources.append(Source(table.label(j), name, levels, baseline))
            if baseline is not None:
                alone = ", which is its only value" if len(levels) == 1 else ""
                notes.append(f"The baseline of {name!r} is {baseline!r}{alone}.")
        elif j not in ones:
            sources.append(Source(table.label(j), name))
    if not sources and not intercept:
        raise ValueError("With no columns in x and intercept=False, there is nothing to fit.")

    layouts = [tuple(map(table.label, positions)), tuple(source.label for source in sources)]
    if not table.labelled:
        layouts.insert(0, tuple(range(table.frame.shape[1])))
    encoding = Encoding(tuple(sources), tuple(layouts), table.labelled)
    features = encoding.encode([v for j, v in columns.items() if j not in ones], len(rows))
    return Features(
        rows,
        selection.n_dropped,
        tuple(notes),
        partial(pd.DataFrame, selection.copy(), copy=False),
        features,
        intercept,
        encoding,
    )


def _kept_values(column: Column, selection: Selection) -> Array | pd.Categorical:
    values = column.read()
    if selection.n_dropped:
        values = values[selection.rows]
    if isinstance(values, pd.Categorical):
        values = values.remove_unused_categories()
        if not column.declared:
            text.refuse_identifier(len(values.categories), len(values), column.what, column.code)
    return values


def _read_clean_arrays(data: Any, y: Any, intercept: bool) -> Problem | None:
    """Skip pandas for float arrays in which the checks would find nothing."""
    if not all(type(part) is np.ndarray and part.dtype == np.float64 for part in (data, y)):
        return None
    if data.ndim not in (1, 2) or not data.size or y.shape not in [(len(data),), (len(data), 1)]:
        return None
    n, d = len(data), data.size // len(data)
    check_size(n, d + intercept)
    features, y = data.reshape(n, d), y.reshape(n)
    for j in np.flatnonzero((features[0] == 1) | (features[0] == y[0])):
        if (features[:, j] == 1).all() or (features[:, j] == y).all():
            return None
    if not (np.isfinite(features).all() and np.isfinite(y).all()):
        return None

    features = features.copy(order="K")
    sources = tuple(Source(j, f"x{j + 1}") for j in range(d))
    encoding = Encoding(sources, (tuple(range(d)),), labelled=False)
    make_raw = partial(pd.DataFrame, features, copy=True)
    return Problem(np.arange(n), 0, (), make_raw, features, intercept, encoding, y.copy(), "y")

"""The ways to read `(data, y, x)`: as a problem, as features alone, or unencoded."""

from typing import Any

import numpy as np
import pandas as pd

from lindemo.inputs.choice import Wanted, check_count, choose
from lindemo.inputs.clean import read_clean
from lindemo.inputs.columns import Column
from lindemo.inputs.encoding import Encoding, Source
from lindemo.inputs.problem import Features, Problem, RawProblem, Rows
from lindemo.inputs.selection import (
    Selection,
    Target,
    named_columns,
    other_columns,
    read_table,
    read_target,
    select,
)
from lindemo.inputs.tables import Table, check_size


def read_problem(
    data: Any, y: Any, x: Any = None, intercept: bool = True, *, features: Wanted | None = None
) -> Problem:
    """Check the data, and encode it as (n, d) features and (n,) observations.

    With no `x`, every other column is a feature. A demo says instead how many `features` it can
    show: a number, a range, or "usable" for any number. Then names, dates, free text and mostly
    empty columns are passed over, and those most correlated with y are taken, with a note.

    >>> trips = {"day": ["Mon", "Tue", "Tue"], "minutes": [60, 70, None]}
    >>> problem = read_problem(trips, "minutes")
    >>> problem.weight_names, problem.n_dropped
    (('intercept', 'day=Tue'), 1)
    >>> read_problem({"a": [1, 3, 2], "b": [1, 2, 3], "y": [2, 4, 6]}, "y", features=1).names
    ('b',)
    """
    if not isinstance(intercept, bool | np.bool_):
        raise TypeError(f"intercept must be True or False, not {intercept!r}.")
    choosing = x is None and features is not None
    problem = None if choosing else read_clean(data, y, x, bool(intercept))
    if problem is None:
        table = read_table(data)
        target = read_target(data, table, y)
        selection = _select(table, x, target, features)
        encoded = _encode(selection, bool(intercept))
        problem = Problem(**vars(encoded), y=target.values[selection.rows], y_name=target.name)
    if features is not None:
        check_count(problem, features, "the table" if x is None else "x")
    return problem


def read_features(data: Any, x: Any = None, intercept: bool = True) -> Features:
    """Check the data, and encode it as (n, d) features.

    >>> read_features([[1, 8.5], [1, 9.0]]).features.tolist()
    [[8.5], [9.0]]
    """
    return _encode(_select(read_table(data), x, None), bool(intercept))


def read_raw(data: Any, y: Any, x: Any = None, *, keep_gaps: bool = False) -> RawProblem:
    """Check y and leave out incomplete rows, but keep the x columns as they are.

    With `keep_gaps`, only a missing y leaves a row out.

    >>> read_raw({"day": ["Mon", "Tue", ""], "minutes": [60, 70, 65]}, "minutes").raw
       day
    0  Mon
    1  Tue
    """
    table = read_table(data)
    target = read_target(data, table, y)
    selection = _select(table, x, target, keep_gaps=keep_gaps)
    return RawProblem(**vars(selection.used()), y=target.values[selection.rows], y_name=target.name)


def read_rows(data: Any, x: Any = None, *, keep_gaps: bool = False) -> Rows:
    """Do as `read_raw` does, where there is no y.

    >>> read_rows({"day": ["Mon", ""]}, keep_gaps=True).n
    2
    """
    return _select(read_table(data), x, None, keep_gaps=keep_gaps).used()


def _select(
    table: Table,
    x: Any,
    target: Target | None,
    wanted: Wanted | None = None,
    keep_gaps: bool = False,
) -> Selection:
    """Settle the columns first, and only then the rows."""
    notes: list[str] = []
    if x is not None:
        positions = named_columns(table, x, target)
    elif target and wanted is not None:
        positions, notes = choose(table, target, wanted)
    else:
        check_size(len(table.frame), table.frame.shape[1] - 1)
        positions, notes = other_columns(table, target)
    return select(table, positions, target, notes, keep_gaps)


def _encode(selection: Selection, intercept: bool) -> Features:
    table, positions, rows = selection.table, selection.positions, selection.rows
    columns = {j: Column.of(table, j).feature(rows) for j in positions}
    ones = [j for j, v in columns.items() if isinstance(v, np.ndarray) and (v == 1).all()]
    intercept = intercept or bool(ones)
    notes = [f"Column {table.label(j)!r} is all ones, so it is the intercept." for j in ones]

    sources = []
    # With no intercept to stand for a baseline, the first text column keeps all of its levels.
    needs_baseline = intercept
    for j, values in columns.items():
        # After a design matrix's leading ones, x1 should go with w₁.
        name = table.name(j - 1 if 0 in ones and not table.labelled else j)
        if isinstance(values, pd.Categorical):
            levels = tuple(values.categories)
            baseline, needs_baseline = levels[0] if needs_baseline else None, True
            sources.append(Source(table.label(j), name, levels, baseline, numeric=False))
            notes += sources[-1].notes
        elif j not in ones:
            sources.append(Source(table.label(j), name))
    if not sources and not intercept:
        raise ValueError("With no columns in x and intercept=False, there is nothing to fit.")

    encoding = Encoding(tuple(sources), selection.layouts(sources), table.labelled)
    features = encoding.encode([v for j, v in columns.items() if j not in ones], len(rows))
    used = selection.used(notes)
    return Features(**vars(used), features=features, intercept=intercept, encoding=encoding)

"""The ways to read `(data, y, x)`: as a problem, as features alone, or unencoded."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from lindemo.inputs.choice import Wanted, check_count
from lindemo.inputs.clean import read_clean
from lindemo.inputs.problem import Features, Problem, RawProblem, Rows
from lindemo.inputs.request import Request
from lindemo.inputs.selection import Target, UsedCells, is_formula
from lindemo.inputs.tables import GivenTable


def read_problem(
    data: Any,
    y: Any,
    x: Any = None,
    intercept: bool = True,
    *,
    features: Wanted | None = None,
    yes_no: bool = False,
) -> Problem:
    """Check the data, and encode it as (n, d) features and (n,) observations.

    With no `x`, every other column is a feature. A demo says instead how many `features` it can
    show: a number, a range, or "usable" for any number. Then names, dates, free text and mostly
    empty columns are passed over, and those most correlated with y are taken, with a note.
    With `yes_no`, a y of any two values becomes 0 and 1, and `y_name` says what 1 stands for.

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
    problem = None if choosing or yes_no else read_clean(data, y, x, bool(intercept))
    if problem is None:
        request = Request(data, y, x, yes_no)
        selection = request.select(request.target, features)
        problem = Problem(**request.observed(request.encode(selection, bool(intercept))))
    if features is not None:
        given = "the formula" if problem.formula else "the table" if x is None else "x"
        check_count(problem, features, given)
    return problem


def read_features(data: Any, x: Any = None, intercept: bool = True) -> Features:
    """Check the data, and encode it as (n, d) features.

    >>> read_features([[1, 8.5], [1, 9.0]]).features.tolist()
    [[8.5], [9.0]]
    """
    # A whole formula leaves out the rows that its fit would, so that the two line up.
    if isinstance(x, str) and not x.lstrip().startswith("~") and is_formula(data, x):
        return read_problem(data, x, intercept=bool(intercept))
    request = Request(data, None, x)
    return request.encode(request.select(None), bool(intercept))


def read_raw(data: Any, y: Any, x: Any = None, *, keep_gaps: bool = False) -> RawProblem:
    """Check y and leave out incomplete rows, but keep the x columns as they are.

    With `keep_gaps`, only a missing y leaves a row out. A formula gives its response as y, and
    the columns that its right side reads, untransformed, as x.

    >>> read_raw({"day": ["Mon", "Tue", ""], "minutes": [60, 70, 65]}, "minutes").raw
       day
    0  Mon
    1  Tue
    """
    request = Request(data, y, x)
    selection = request.select(request.target, keep_gaps=keep_gaps)
    return RawProblem(**request.observed(selection.used()))


def read_rows(data: Any, x: Any = None, *, keep_gaps: bool = False) -> Rows:
    """Do as `read_raw` does, where there is no y.

    >>> read_rows({"day": ["Mon", ""]}, keep_gaps=True).n
    2
    """
    return Request(data, None, x).select(None, keep_gaps=keep_gaps).used()


def read_response(data: Any, formula: str) -> Target:
    """Compute just the left side of a formula: its `name`, and (n,) `values` with NaN for a gap.

    >>> read_response({"y": [1, 100]}, "np.log10(y) ~ x").values
    array([0., 2.])
    """
    left = re.match(r"(?:`[^`]*`|\([^()]*\)|[^~])*", formula)
    return Request(data, f"{left[0] if left else ''} ~ 1", None).target


def with_terms(problem: Problem, terms: Mapping[str, str | Callable[..., Any]]) -> Problem:
    """Give the same rows and y with other features: a named group of them for each term.

    A term is written as on the right of a formula (`Q("any name")` is a column), or is a function
    of the table of the problem's columns. `encoding.groups` finds each group, and `features_at` or
    `encoding.apply` repeats them. A baseline is left out where an earlier term stands for it.

    >>> problem = read_problem({"a": [1, 2, 3], "day": ["Mon", "Tue", "Mon"], "y": [1, 4, 8]}, "y")
    >>> made = with_terms(problem, {"base": "a + day", "slopes": "a:day", "cube": lambda t: t.a**3})
    >>> made.encoding.groups, made.features_at({"a": np.array([10.0])}, like=1).tolist()
    ({'base': (0, 1), 'slopes': (2,), 'cube': (3,)}, [[10.0, 1.0, 10.0, 1000.0]])
    """
    from lindemo.inputs import formulas

    names = {source.label: source.name for source in problem.encoding.sources}
    table = GivenTable(problem.raw[list(names)], labelled=True, names=tuple(names.values()))
    parsed = {
        name: term if callable(term) else formulas.parse(f"~ {term}", table).terms
        for name, term in terms.items()
    }
    selection = UsedCells(table, list(range(len(names))), np.arange(problem.n), ())
    made = formulas.encode_terms(parsed, selection, problem.intercept)
    old = problem.encoding
    encoding = replace(made.encoding, layouts=old.layouts, labelled=old.labelled)
    return replace(problem, features=made.features, encoding=encoding)

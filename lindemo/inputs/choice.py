"""Which columns a demo takes when the caller names none. Rows are dropped only afterwards."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs.columns import Column
from lindemo.inputs.problem import Features
from lindemo.inputs.selection import Target, complete_rows, left_out, other_columns
from lindemo.inputs.tables import ColumnError, GivenTable, listing
from lindemo.maths.ols import Array

#: How many features a demo can show: so many, any number in a range, or all that are usable.
Wanted = int | range | Literal["usable"]

_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|index|key|no\.?|nr)|row\W?(names?|number)?|#)|.*[a-z]I[Dd]"
)


@dataclass(frozen=True, eq=False)
class _Candidate:
    position: int
    known: NDArray[np.bool_]  # over the rows that have a y
    width: int  # the number of features that it makes
    numeric: bool
    strength: float  # its correlation with y, or the like for categories
    doubt: str  # why it is taken only for want of another


def counts(wanted: Wanted) -> range:
    """Give the numbers of features that will do."""
    if wanted == "usable":
        return range(10**9)
    return wanted if isinstance(wanted, range) else range(wanted, wanted + 1)


def choose(table: GivenTable, target: Target, wanted: Wanted) -> tuple[list[int], list[str]]:
    """Give the positions of the columns to use, and notes on the choice."""
    allowed = counts(wanted)
    positions, notes = other_columns(table, target)
    rows = complete_rows(len(table.frame), [(target.name, np.isnan(target.values))])
    candidates, errors = [], {}
    for j in positions:
        try:
            candidates.append(_judge(table, j, rows, target.values))
        except ColumnError as error:
            errors[j] = error

    needed = max(allowed[0], 1)
    chosen: list[_Candidate] = []
    faults, width = {j: error.fault for j, error in errors.items()}, 0
    complete = np.ones(len(rows), dtype=bool)
    waiting = sorted(candidates, key=lambda c: (not c.numeric, -round(c.strength, 9)))
    limited = sum(c.width for c in candidates if not c.doubt) > allowed[-1]
    for choosy in True, False:
        for candidate in [c for c in waiting if c not in chosen]:
            if width + candidate.width > allowed[-1] or (not choosy and width >= needed):
                continue
            doubt = candidate.doubt
            if not doubt and (complete & candidate.known).mean() < 0.5:
                doubt = "has gaps that would leave too few rows"
            if limited and any(_is_copy(candidate, other) for other in chosen):
                doubt = "repeats another column"
            if choosy and doubt:
                faults[candidate.position] = doubt
            else:
                faults.pop(candidate.position, None)
                chosen.append(candidate)
                width, complete = width + candidate.width, complete & candidate.known
    if width < needed and errors:
        raise _likeliest(list(errors.values()))

    taken = sorted(candidate.position for candidate in chosen)
    if len(taken) + len(faults) < len(positions) and taken:
        # A column that was beaten needs no excuse, unless it might have won once it was mended.
        faults = {j: fault for j, fault in faults.items() if "number" in fault}
        notes = [_announce(table, chosen, target)]
    return taken, [*notes, *left_out(table, faults)]


def check_count(problem: Features, wanted: Wanted, argument: str) -> None:
    """Refuse a problem with a number of features that the demo cannot show."""
    allowed, names = counts(wanted), problem.names
    if len(names) in allowed:
        return
    least, most = allowed[0], allowed[-1]
    bound = least if len(names) < least else most
    count = {1: "one feature", 2: "two features"}.get(bound, f"{bound} features")
    limit = "" if least == most else "at least " if bound == least else "at most "
    made = f"{len(names)}: {listing(names)}" if names else "none"
    labels = [source.label for source in problem.encoding.sources if source.numeric][:bound]
    example = f", such as x={labels[0] if bound == 1 else labels!r}" if len(labels) == bound else ""
    columns = "one column" if bound == 1 else f"{bound} columns"
    raise ValueError(
        f"This demo draws {limit}{count}, but {argument} makes {made}. "
        f"Name {limit}{columns} of numbers{example}."
    )


def _judge(table: GivenTable, position: int, rows: NDArray[np.intp], y: Array) -> _Candidate:
    """Read a column on its own complete rows."""
    column = Column.of(table, position)
    known = ~column.missing()[rows]
    if not known.any():
        raise ColumnError(column.what, "is empty wherever y is known", "Use other columns.")
    values, y = column.feature(rows[known]), y[rows[known]]
    y = _standardised(y)
    if isinstance(values, pd.Categorical):
        sizes = np.bincount(values.codes)
        strength = np.sqrt(np.sum(np.bincount(values.codes, y) ** 2 / sizes) / len(y))
        width, varies = len(sizes) - 1, len(sizes) > 1
    elif (values == 1).all() and known.all():
        return _Candidate(position, known, 0, True, 0, "")  # It is the intercept.
    else:
        strength = abs(_standardised(values) @ y) / len(y)
        width, varies = 1, values.min() < values.max()

    doubt = ""
    if known.mean() < 0.5:
        doubt = "is mostly empty"
    elif not varies:
        doubt = "never varies"
    elif _ID_NAME.fullmatch(table.name(position)) and _counts_rows(values):
        doubt = "looks like a name or an ID"
    return _Candidate(position, known, width, isinstance(values, np.ndarray), strength, doubt)


def _is_copy(one: _Candidate, other: _Candidate) -> bool:
    """Tell the same thing in other units, such as °C and °F, by an equal correlation with y."""
    return (
        one.numeric and other.numeric and abs(one.strength - other.strength) < 1e-9 * one.strength
    )


def _standardised(values: Array) -> Array:
    values = values - values[0]
    values /= np.abs(values).max() or 1
    values -= values.mean()
    return values / (values.std() or 1)


def _counts_rows(values: Array | pd.Categorical) -> bool:
    whole = isinstance(values, np.ndarray) and bool((values == values.round()).all())
    return whole and len(pd.unique(values)) == len(values)


def _likeliest(errors: list[ColumnError]) -> ColumnError:
    """Pick the column that the caller most likely meant as a feature."""
    return max(errors, key=lambda error: ("number" in error.fault, "dates" in error.fault))


def _announce(table: GivenTable, chosen: list[_Candidate], target: Target) -> str:
    names = [table.name(c.position) for c in sorted(chosen, key=lambda c: c.position) if c.width]
    kind = " of numbers" if all(c.numeric for c in chosen) else ""
    if len(names) == 1:
        return (
            f"Using {names[0]}, the column{kind} most correlated with {target.name}; "
            "x= picks another."
        )
    which = f"{' and '.join(names)}, the" if len(names) == 2 else f"the {len(names)}"
    return f"Using {which} columns{kind} most correlated with {target.name}; x= picks others."

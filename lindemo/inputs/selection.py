"""Which columns and which rows of the data a model uses."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs.columns import Column, level_name
from lindemo.inputs.encoding import Source
from lindemo.inputs.problem import Rows
from lindemo.inputs.tables import GivenTable, as_table, check_size, listing, tidy
from lindemo.maths.ols import Array

#: The labels that pandas gives to an index that was saved with a file.
SAVED_INDEX = ("", "Unnamed: 0", "Unnamed: 0.1")

_SAYS = {"yes": 1, "y": 1, "true": 1, "no": -1, "n": -1, "false": -1}


@dataclass(frozen=True, eq=False)
class Target:
    """The observations in every row of the data, with NaN where they are missing."""

    values: Array
    name: str
    position: int | None  # in the table, if y named a column

    @classmethod
    def of(cls, column: Column, name: str, position: int | None, yes_no: bool) -> "Target":
        """Read a column as numbers. With `yes_no`, two values of any kind become 0 and 1."""
        values = column.read() if yes_no else column.numbers()
        if isinstance(values, pd.Categorical):
            levels = list(values.remove_unused_categories().categories)
            if len(levels) != 2:
                raise ValueError(
                    f"{column.what} must hold two values, for yes and no, but holds "
                    f"{listing(levels, most=5)}. To predict one of them: "
                    f"{column.code} = {column.code} == {next(iter(levels), '')!r}"
                )
            yes = max(reversed(levels), key=lambda level: _SAYS.get(level.lower(), 0))
            name = name if yes in ("1", "True") else f"{name} = {yes}"
            return cls(np.where(values.isna(), np.nan, values == yes), name, position)
        if yes_no and len(pair := np.unique(values[~np.isnan(values)])) == 2:
            name = name if pair.tolist() == [0, 1] else f"{name} = {level_name(float(pair[1]))}"
            values = (values - pair[0]) / (pair[1] - pair[0])
        return cls(values, name, position)


@dataclass(frozen=True, eq=False)
class UsedCells:
    """The columns of a table that x stands for, and the rows that have all that is needed."""

    table: GivenTable
    positions: list[int]
    rows: NDArray[np.intp]
    notes: tuple[str, ...]

    @property
    def n_dropped(self) -> int:
        """How many rows were left out."""
        return len(self.table.frame) - len(self.rows)

    def layouts(self, sources: Sequence[Source]) -> tuple[tuple[Hashable, ...], ...]:
        """List the labels that the columns of an array of new rows may stand for."""
        whole = [] if self.table.labelled else [tuple(range(self.table.frame.shape[1]))]
        selected = tuple(map(self.table.label, self.positions))
        return tuple(dict.fromkeys([*whole, selected, tuple(s.label for s in sources)]))

    def used(self, notes: Sequence[str] = ()) -> Rows:
        """Copy the selected cells out of the caller's data, with any further notes."""
        cells = self.table.frame.iloc[:, self.positions]
        cells = cells.take(self.rows) if self.n_dropped else cells.copy()
        make_raw = partial(pd.DataFrame, cells, copy=False)
        return Rows(self.rows, self.n_dropped, (*self.notes, *notes), make_raw)


def read_table(data: Any) -> GivenTable:
    """View `data` as a table that has rows."""
    table = as_table(data, "data")
    if len(table.frame) == 0:
        raise ValueError("data has no rows. If you filtered it, check that some rows pass.")
    return table


def read_target(data: Any, table: GivenTable, y: Any, yes_no: bool = False) -> Target:
    """Read y, which is a column's label or the values."""
    if y is None:
        raise TypeError("y is missing. Give the name of the column to predict, or its values.")
    if is_label(table, y):
        position = table.find(y, "y")
        name = table.name(position) if table.labelled else "y"
        return Target.of(Column.of(table, position), name, position, yes_no)

    given = as_table(y, "y")
    frame, n = given.frame, len(table.frame)
    if frame.shape == (1, 1) and isinstance(y, list) and isinstance(y[0], str):
        return read_target(data, table, y[0], yes_no)
    if frame.shape[1] > 1:
        raise ValueError(
            f"y must be one column, of shape (n,) or (n, 1), but has shape {frame.shape}. "
            "The order of the arguments is data, then y."
        )
    if len(frame) != n:
        turned = table.frame.shape[1] == len(frame)
        raise ValueError(
            f"data has {n:,} rows but y has {len(frame):,} values. "
            + ("Turn data on its side: np.transpose(data)" if turned else "Each row needs one y.")
        )
    indexed = all(isinstance(part, pd.Series | pd.DataFrame) for part in (data, y))
    if indexed and not frame.index.equals(table.frame.index):
        raise ValueError(
            "data and y have different pandas indexes, so their rows may not belong together. "
            "To match rows by label, use y.loc[data.index]; by position, use y.to_numpy()."
        )
    name = given.name(0) if given.labelled else "y"
    return Target.of(Column(frame.iloc[:, 0], "y", "y"), name, None, yes_no)


def named_columns(table: GivenTable, x: Any, target: Target | None) -> list[int]:
    """Look up the columns that x names."""
    positions = [table.find(label, "x") for label in labels_in(table, x)]
    if target and target.position in positions:
        raise ValueError(
            f"{table.label(target.position)!r} is both y and in x, so the model would be given "
            "the answer. Take it out of x."
        )
    return positions


def other_columns(table: GivenTable, target: Target | None) -> tuple[list[int], list[str]]:
    """Give every column but y's and those that only saving the file made, with notes on those."""
    others = [j for j in range(table.frame.shape[1]) if not target or j != target.position]
    faults = {j: fault for j in others if (fault := _not_data(table, j))}
    positions = [j for j in others if j not in faults]
    if target and target.position is None:
        _refuse_leak(table, positions, target)
    return positions, left_out(table, faults)


def left_out(table: GivenTable, faults: dict[int, str]) -> list[str]:
    """Say which columns are left out, with one sentence for each fault."""
    notes = []
    for fault in dict.fromkeys(faults.values()):
        names = [table.name(j) for j in faults if faults[j] == fault]
        if len(names) == 1:
            notes.append(f"Column {names[0]!r} is left out: it {fault}.")
        else:
            notes.append(f"Columns {listing(names, most=4)} are left out: each {fault}.")
    return notes


def select(
    table: GivenTable,
    positions: list[int],
    target: Target | None,
    notes: Sequence[str] = (),
    keep_gaps: bool = False,
) -> UsedCells:
    """Leave out the rows where y, or unless `keep_gaps` any of these columns, is missing."""
    n = len(table.frame)
    check_size(n, len(positions))
    _refuse_repeats(table, positions)
    gaps = [(table.name(j), Column.of(table, j).missing()) for j in positions if not keep_gaps]
    gaps += [(target.name, np.isnan(target.values))] if target else []
    rows = complete_rows(n, gaps)
    dropped = dropped_notes(n - len(rows), (name for name, gap in gaps if gap.any()))
    return UsedCells(table, positions, rows, (*dropped, *notes))


def dropped_notes(count: int, columns: Iterable[Hashable]) -> tuple[str, ...]:
    """Say how many rows are left out for gaps in these columns, if any are."""
    rows = "1 row is" if count == 1 else f"{count:,} rows are"
    return (f"{rows} left out for missing values in {listing(columns, most=3)}.",) if count else ()


def is_formula(data: Any, y: Any) -> bool:
    """Tell whether y (or x) is a formula. A string that names a column is that column.

    >>> is_formula({"a": [1], "b": [2]}, "b ~ a"), is_formula({"b ~ a": [1]}, "b ~ a")
    (True, False)
    """
    if not isinstance(y, str) or "~" not in y:
        return False
    table = as_table({} if data is None else data, "data")
    return tidy(y) not in map(table.name, range(table.frame.shape[1]))


def is_label(table: GivenTable, value: Any) -> bool:
    """Tell one column's label from a list of labels or of values."""
    if isinstance(value, tuple):
        return any(label == value for label in table.frame.columns if isinstance(label, tuple))
    return pd.api.types.is_scalar(value)


def labels_in(table: GivenTable, x: Any) -> list[Any]:
    """List the column labels in x."""
    if is_label(table, x):
        return [x]
    if (isinstance(x, Iterable) and not hasattr(x, "to_frame")) or isinstance(x, pd.Index):
        labels = [] if hasattr(x, "columns") else list(x)
        named = all(is_label(table, label) for label in labels) and not hasattr(x, "columns")
        if named and not isinstance(x, set) and len(labels) <= max(table.frame.shape[1], 10):
            return labels
    raise TypeError(
        'x must be a column name or a list of names, such as x=["hour", "day"]. '
        "To use values that are in no table, pass them as data."
    )


def _not_data(table: GivenTable, position: int) -> str:
    column = table.frame.iloc[:, position]
    if table.labelled and table.frame.shape[1] > 2 and _is_empty(column):
        return "is empty"
    if table.label(position) in SAVED_INDEX and column.dtype.kind in "if":
        numbers = column.dropna()
        if numbers.is_unique and (numbers == numbers.round()).all():
            return "holds the row numbers that were saved with the file"
    return ""


def _is_empty(column: pd.Series) -> bool:
    def blank(cells: pd.Series) -> bool:
        return all(isinstance(cell, str) and not tidy(cell) for cell in cells.dropna())

    return blank(column.iloc[:20]) and blank(column)


def _refuse_leak(table: GivenTable, positions: list[int], target: Target) -> None:
    """Refuse a default x that holds y itself, or the column that y is a transform of."""
    for j in positions:
        column, same_name = table.frame.iloc[:, j], table.name(j) == target.name
        # On its own, a column that equals y is just a perfect fit.
        if len(positions) == 1 or column.dtype.kind not in "biuf":
            continue
        values = column.to_numpy(dtype=float, na_value=np.nan)
        if not same_name and abs(values[0] - target.values[0]) > 0:
            continue
        known = ~np.isnan(values) & ~np.isnan(target.values)
        values, y = values[known], target.values[known]
        if len(y) == 0 or y.min() == y.max():
            continue
        if np.array_equal(values, y) or (same_name and goes_with(values, y)):
            others = [table.label(k) for k in positions if k != j]
            raise ValueError(
                f"y comes from column {table.label(j)!r}, which is still in data, so the model "
                f"would be given the answer. Name the columns to use: x=[{listing(others)}]"
            )


def goes_with(values: Array, other: Array) -> bool:
    """Tell whether `other` only rises, or only falls, as the (n,) values rise, like their log."""
    steps = np.diff(other[np.argsort(values)])
    return bool(steps.min() * steps.max() >= 0)


def _refuse_repeats(table: GivenTable, positions: list[int]) -> None:
    names = pd.Index([table.name(j) for j in positions])
    if names.has_duplicates:
        raise ValueError(
            f"x holds more than one column called {names[names.duplicated()][0]!r}. Name each "
            "once, and rename or drop copies: data = data.loc[:, ~data.columns.duplicated()]"
        )


def complete_rows(n: int, gaps: list[tuple[str, NDArray[np.bool_]]]) -> NDArray[np.intp]:
    """Give the positions of the rows with none of these named (n,) gaps, of which some must be."""
    complete = np.ones(n, dtype=bool)
    for _, gap in gaps:
        complete &= ~gap
    if not complete.any():
        name, gap = max(gaps, key=lambda pair: int(pair[1].sum()))
        raise ValueError(
            f"No rows are left once those with missing values are left out: {name!r} is missing "
            f"in {gap.sum():,} of {n:,} rows. Fill it in, or use other columns."
        )
    return np.flatnonzero(complete)

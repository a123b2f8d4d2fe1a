"""From the arguments (data, y, x) to a y, columns and rows, and then to features."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lindemo.inputs.choice import Wanted, choose
from lindemo.inputs.columns import Column
from lindemo.inputs.encoding import Encoding, Source
from lindemo.inputs.problem import Features, Rows
from lindemo.inputs.selection import (
    Target,
    UsedCells,
    is_formula,
    named_columns,
    other_columns,
    read_table,
    read_target,
    select,
)
from lindemo.inputs.tables import check_size

if TYPE_CHECKING:
    from lindemo.inputs.formulas import Formula


class Request:
    """What (data, y, x) ask for, whether by names, by values or by a formula."""

    def __init__(self, data: Any, y: Any, x: Any, yes_no: bool = False) -> None:
        self.data, self.y, self.x, self.yes_no = data, y, x, yes_no
        self.table = read_table(data)
        self.text = y if is_formula(self.table.frame, y) else None
        if self.text and x is not None:
            raise ValueError(f"The formula {y!r} names the features itself, so leave out x.")

    @cached_property
    def formula(self) -> "Formula | None":
        """The formula in y, or failing that in x."""
        if not (self.text or is_formula(self.table.frame, self.x)):
            return None
        from lindemo.inputs.formulas import parse

        if self.text:
            return parse(self.text, self.table)
        formula = parse(self.x, self.table, None if self.y is None else self.target.position)
        if formula.response and self.y is not None:
            raise ValueError(f"x is the whole formula {self.x!r}. Pass it as y, and leave out x.")
        return formula

    @cached_property
    def target(self) -> Target:
        """The observations in every row."""
        if not (self.text and self.formula):
            return read_target(self.data, self.table, self.y, self.yes_no)
        if not self.formula.response:
            raise ValueError(f"The formula {self.text!r} needs the column to predict before its ~.")
        from lindemo.inputs.formulas import response

        return response(self.formula.response, self.table, self.yes_no)

    def select(
        self, target: Target | None, wanted: Wanted | None = None, keep_gaps: bool = False
    ) -> UsedCells:
        """Settle the columns first, and only then the rows."""
        table = self.table
        notes: list[str] = []
        if self.formula:
            positions = self.formula.positions
        elif self.x is not None:
            positions = named_columns(table, self.x, target)
        elif target and wanted is not None:
            positions, notes = choose(table, target, wanted)
        else:
            check_size(len(table.frame), table.frame.shape[1] - 1)
            positions, notes = other_columns(table, target)
        return select(table, positions, target, notes, keep_gaps)

    def encode(self, selection: UsedCells, intercept: bool) -> Features:
        """Make the features of the selected cells."""
        if not self.formula:
            return _encode(selection, intercept)
        from lindemo.inputs.formulas import encode_formula

        return encode_formula(self.formula, selection, intercept)

    def observed(self, rows: Rows) -> dict[str, Any]:
        """Give the fields of a problem: those of its rows, and their y."""
        y = self.target.values[rows.rows]
        return dict(vars(rows), y=y, y_name=self.target.name, formula=self.text)


def _encode(selection: UsedCells, intercept: bool) -> Features:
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

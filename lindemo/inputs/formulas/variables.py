"""The columns that a formula reads, as its code sees them, at fitting time and for new rows."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from lindemo.inputs.columns import Column
from lindemo.inputs.encoding import Source
from lindemo.inputs.tables import ColumnError


@dataclass(frozen=True)
class Variable:
    """How a column was understood when the model was fitted."""

    source: Source
    kind: Literal["numbers", "truths", "text", "declared", "times"]
    dtype: Any
    error: ColumnError | None = None  # why it cannot be a feature as it is

    @classmethod
    def of(cls, column: Column, label: Any, name: str) -> "Variable":
        """Judge a column that has no gaps."""
        dtype, other = column.series.dtype, Source(label, name, numeric=False)
        try:
            values = column.read()
        except ColumnError as error:
            if dtype.kind in "fc":
                raise
            is_text = pd.api.types.infer_dtype(column.series).startswith(("string", "mixed"))
            return cls(other, "text" if is_text else "times", dtype, error)
        if isinstance(values, pd.Categorical):
            source = Source(label, name, tuple(values.categories), numeric=False)
            return cls(source, "declared" if column.declared else "text", dtype)
        truths = pd.api.types.infer_dtype(column.series) == "boolean"
        return cls(Source(label, name), "truths" if truths else "numbers", dtype)

    def read(self, column: Column) -> pd.Series:
        """Give rows that have no gaps in the form that the fitted ones had."""
        series = column.series
        if self.kind == "times":
            return series.astype(self.dtype)
        if self.kind == "text":
            return pd.Series(np.asarray(column.categories()), series.index, object)
        if self.kind == "declared":
            every = pd.Series(self.dtype.categories).astype(self.dtype)
            names = np.asarray(Column(every, column.what, column.code).categories())
            cells = pd.Series(np.asarray(self.source.read(column)), series.index)
            return cells.map(dict(zip(names, every, strict=True))).astype(self.dtype)
        numbers = pd.Series(column.numbers(), series.index)
        if self.kind == "truths" and numbers.isin([0, 1]).all():
            return numbers.astype(bool)
        return (
            series if isinstance(series.dtype, np.dtype) and series.dtype.kind in "iu" else numbers
        )

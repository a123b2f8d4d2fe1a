"""One factor of a formula becomes columns of numbers, or levels."""

import copy
import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from formulaic.transforms.contrasts import Contrasts, TreatmentContrasts
from formulaic.utils.cast import as_columns
from numpy.typing import NDArray

from lindemo.inputs import text
from lindemo.inputs.columns import Column, level_name
from lindemo.inputs.encoding import Source
from lindemo.inputs.formulas.expressions import Categories, Expression
from lindemo.inputs.formulas.variables import Variable
from lindemo.inputs.tables import listing
from lindemo.maths.ols import Array

Columns = Mapping[int, pd.Series]
Values: TypeAlias = Array | pd.Categorical  # (n, k) numbers, or (n,) levels


class Factor:
    """A function of the columns. `learn` settles its names and levels, and `repeat` keeps them."""

    def __init__(
        self,
        name: str,
        compute: Callable[[Columns], Any],
        variables: Mapping[int, Variable],
        whole: Column | None = None,  # the column, if the factor is no more than it, or C() of it
    ) -> None:
        self.name, self.compute, self.variables = name, compute, variables
        self.what, self.code = (whole.what, whole.code) if whole else (name, f"data[{name!r}]")
        self.declared = bool(whole and whole.declared)
        self.source = Source(name, name)
        self.fields: list[str] = []
        self.contrasts: pd.DataFrame | None = None
        self.repeatable = True

    def learn(self, columns: Columns) -> Values:
        """Give the values on the rows that are fitted."""
        result = self._run(columns)
        if isinstance(result, Categories):
            values: Values = self._learn_levels(result)
        elif isinstance(result, dict):
            self.fields = [f"[{field}]" for field in result]
            values = self._numbers(result)
        else:
            values = self._column(result).feature(np.arange(len(result)))
            values = values if isinstance(values, pd.Categorical) else values[:, None]
        if isinstance(values, pd.Categorical):
            levels = tuple(values.categories)
            self.source = replace(self.source, levels=levels, baseline=levels[0], numeric=False)
        self.repeatable = self._goes_row_by_row(columns, values)
        return values

    def repeat(self, columns: Columns, strict: bool) -> Values:
        """Give the values on new rows. Unless `strict`, they are NaN where there are none."""
        if not self.repeatable and strict:
            raise ValueError(
                f"{self.name} cannot be repeated on new rows, since its value in one row depends "
                "on the others. Make it a column of the data first, or use scale(x) or center(x)."
            )
        if not self.repeatable:
            m = len(next(iter(columns.values())))
            if self.source.levels:
                return pd.Categorical.from_codes(np.full(m, -1), self.source.levels)
            return np.full((m, len(self.fields) or 1), np.nan)
        result = self._run(columns, strict)
        if self.source.levels:
            return self.source.read(self._column(getattr(result, "cells", result)))
        return self._numbers(result if isinstance(result, dict) else {"": result})

    @property
    def learns(self) -> bool:
        """Whether it keeps something from the fitted rows, such as a mean or a spline's knots."""
        return self.repeatable and bool(getattr(self.compute, "memory", None))

    def learnt_from(self, columns: Columns, rows: NDArray[np.intp]) -> Values:
        """Give the values on all the fitted rows, with what it keeps learnt from some of them."""
        twin = copy.copy(self)
        twin.repeatable = True  # These are the very rows that it was fitted to.
        if self.learns and isinstance(self.compute, Expression):
            twin.compute = self.compute.afresh()
            try:
                twin._run({j: columns[j].take(rows) for j in self.variables})
                return twin.repeat(columns, strict=True)
            except ValueError:  # Those rows are too alike, as when scale() finds no spread.
                twin.compute = self.compute
        return twin.repeat(columns, strict=True)

    def names(self, reduced: bool) -> list[str]:
        """Name its columns; `reduced` leaves out what the baseline stands for."""
        if reduced and self.contrasts is not None:
            return [f"{self.name}[{field}]" for field in self.contrasts.columns]
        if self.source.levels:
            return (self.source if reduced else replace(self.source, baseline=None)).names
        return [self.name + field for field in self.fields or [""]]

    def column(self, values: Values, reduced: bool, j: int) -> Array:
        """Give the (n,) column that has the jth of those names."""
        if not isinstance(values, pd.Categorical):
            return values[:, j]
        if reduced and self.contrasts is not None:
            coding = self.contrasts.iloc[:, j].to_numpy()
        else:
            coding = np.arange(len(self.source.levels)) == j + reduced
        return np.append(coding, np.nan)[values.codes]

    def _run(self, columns: Columns, strict: bool = True) -> Any:
        """Give a Series, a dict of them or `Categories`, all in the order of the rows."""
        try:
            with np.errstate(all="ignore"):  # Values that are not finite get their own message.
                result = self.compute(columns)
        except Exception as error:
            for variable in self.variables.values():
                if variable.error and variable.kind == "text":
                    raise variable.error from error
            raise ValueError(
                f"{self.name} could not be computed from {listing(self._read_names())}: "
                f"{type(error).__name__}: {error}"
            ) from error
        if isinstance(result, Categories):
            return replace(result, cells=self._rows(result.cells, columns, strict))
        result = as_columns(result) if np.ndim(result) == 2 or isinstance(result, dict) else result
        if not isinstance(result, dict):
            return self._rows(result, columns, strict)
        parts = {k: self._rows(v, columns, strict) for k, v in result.items() if str(k)[:2] != "__"}
        return parts if len(parts) > 1 else next(iter(parts.values()))

    def _rows(self, result: Any, columns: Columns, strict: bool) -> pd.Series:
        """Check that there is one finite value for each row."""
        index = next(iter(columns.values())).index
        if np.shape(result) != (len(index),):
            raise ValueError(
                f"{self.name} must give one value for each of the {len(index):,} rows, not shape "
                f"{np.shape(result)}."
            )
        series = pd.Series(result)
        if isinstance(result, pd.Series) and not series.index.equals(index) and index.is_unique:
            series = series.reindex(index) if index.isin(series.index).all() else series
        series = series.set_axis(index)
        bad = (series.isna() | series.isin([np.inf, -np.inf])).to_numpy()
        if bad.any() and strict:
            at = int(bad.argmax())
            where = (f"{v.source.name} is {columns[j].iloc[at]}" for j, v in self.variables.items())
            hint = "A log needs numbers above 0. " * ("log" in self.name)
            count = "1 row" if bad.sum() == 1 else f"{bad.sum():,} rows"
            raise ValueError(
                f"{self.name} is missing or infinite in {count}, such as row {index[at]}, where "
                f"{' and '.join(where)}. {hint}Leave such rows out, or use another transform."
            )
        return series.mask(bad) if bad.any() else series

    def _learn_levels(self, asked: Categories) -> pd.Categorical:
        cells = self._column(asked.cells.astype("category")).categories()
        levels = list(cells.categories)
        if not self.declared:
            text.refuse_twins(pd.Series(levels, dtype=object), self.what, self.code)
        if asked.levels is not None:
            order = list(map(level_name, asked.levels))
            if unlisted := [level for level in levels if level not in order]:
                raise ValueError(f"{self.what} holds {listing(unlisted)}, which levels= lacks.")
            levels.sort(key=order.index)

        contrasts: Any = asked.contrasts() if inspect.isclass(asked.contrasts) else asked.contrasts
        if type(contrasts) is TreatmentContrasts:
            if contrasts != TreatmentContrasts():
                if (base := level_name(contrasts.base)) not in levels:
                    raise ValueError(
                        f"{self.what} has no level {base!r} to be the baseline. "
                        f"It has {listing(levels)}."
                    )
                levels.sort(key=lambda level: level != base)
        elif isinstance(contrasts, Contrasts):
            self.contrasts = contrasts.get_coding_matrix(levels, reduced_rank=True)
        elif contrasts is not None:
            raise ValueError(f"To choose a baseline, write C({self.name}, Treatment('its name')).")
        return cells.reorder_categories(pd.Index(levels, dtype=object))

    def _goes_row_by_row(self, columns: Columns, values: Values) -> bool:
        """See if a few rows get the same values alone as among the rest; a rank would not."""
        n = len(values)
        for rows in [n // 2], [n - 1, n // 3, 0]:
            rows = list(dict.fromkeys(rows))
            try:
                again = self.repeat({j: columns[j].take(rows) for j in self.variables}, strict=True)
            except ValueError:
                return False
            if isinstance(values, pd.Categorical):
                same = list(again) == list(values[rows])
            else:
                same = np.allclose(again, values[rows], 1e-9, 1e-12 * np.abs(values).max())
            if not same:
                return False
        return True

    def _column(self, series: pd.Series) -> Column:
        return Column(series, self.what, self.code)

    def _numbers(self, parts: Mapping[Any, pd.Series]) -> Array:
        return np.column_stack([self._column(part).numbers() for part in parts.values()])

    def _read_names(self) -> list[str]:
        return [variable.source.name for variable in self.variables.values()]

"""One column becomes numbers or categories, or is refused."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs import text
from lindemo.inputs.tables import ColumnError, GivenTable, tidy
from lindemo.maths.ols import Array

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}
_DATES = {"datetime64", "datetime", "date", "time", "period"}
_OTHER_DIGITS = str.maketrans("０１２３４５６７８９．－−", "0123456789.--")


@dataclass(frozen=True, eq=False)
class Column:
    """A column of the caller's data, with the words that messages use for it."""

    series: pd.Series
    what: str  # "Column 'price'"
    code: str  # "data['price']"

    @classmethod
    def of(cls, table: GivenTable, position: int, argument: str = "data") -> "Column":
        """Take a column from the table that was passed as `argument`."""
        label = table.label(position)
        code = f"{argument}[{label!r}]" if table.labelled else f"{argument}[:, {label}]"
        return cls(table.frame.iloc[:, position], f"Column {label!r}", code)

    @property
    def declared(self) -> bool:
        """Whether the caller has said that this column is categories."""
        return isinstance(self.series.dtype, pd.CategoricalDtype)

    def take(self, rows: NDArray[np.intp]) -> "Column":
        """Keep the rows at these rising positions."""
        whole = len(rows) == len(self.series)
        return self if whole else replace(self, series=self.series.take(rows))

    def missing(self) -> NDArray[np.bool_]:
        """Mark the cells that are missing or blank."""
        if self.series.dtype.kind == "O":
            return self.categories().isna()
        return self.series.isna().to_numpy()

    def read(self) -> Array | pd.Categorical:
        """Give floats with NaN for missing cells, or categories."""
        if self.declared:
            return self.categories()
        kind = pd.api.types.infer_dtype(self.series)
        if kind in _NUMBERS:
            numbers = self.series.mask(self.series.isna()) if kind == "empty" else self.series
            return self._finite(numbers.to_numpy(dtype=float, na_value=np.nan))
        if kind in _DATES:
            raise text.date_error(self.series.dropna().head(2000), self.what, self.code)
        if kind.startswith("timedelta"):
            raise ColumnError(
                self.what,
                "holds durations",
                f"Choose a unit: {self.code} = {self.code} / pd.Timedelta(minutes=1)",
            )
        if kind == "complex":
            raise ColumnError(self.what, "holds complex numbers", f"Use np.real({self.code}).")
        return self._from_text(self.categories())

    def feature(self, rows: NDArray[np.intp]) -> Array | pd.Categorical:
        """Read some rows to fit to: with only the levels in use, and no identifiers."""
        values = self.take(rows).read()
        if isinstance(values, pd.Categorical):
            values = values.remove_unused_categories()
            if not self.declared:
                text.refuse_identifier(len(values.categories), len(values), self.what, self.code)
        return values

    def numbers(self) -> Array:
        """Give floats with NaN for missing cells, and refuse categories."""
        column = Column(self.series.astype(object), self.what, self.code) if self.declared else self
        values = column.read()
        if isinstance(values, pd.Categorical):
            raise ValueError(
                f"{self.what} must hold numbers, but holds text such as {values.categories[0]!r}. "
                f"To get 1 for that value and 0 for others: {self.code} == {values.categories[0]!r}"
            )
        return values

    def categories(self) -> pd.Categorical:
        """Give the cells as trimmed text, with levels in their declared or alphabetical order."""
        try:
            codes, values = pd.factorize(self.series, sort=self.declared)
        except TypeError:
            raise ColumnError(
                self.what, "holds lists or other containers", "Each cell must be one value."
            ) from None
        names = pd.Index([level_name(value) for value in values], dtype=object)
        levels = names[names != ""].unique()
        levels = levels if self.declared else levels.sort_values()
        # The -1 of a missing cell picks the -1 at the end.
        return pd.Categorical.from_codes(np.append(levels.get_indexer(names), -1)[codes], levels)

    def _from_text(self, cells: pd.Categorical) -> Array | pd.Categorical:
        levels = pd.Series(cells.categories, dtype=object)
        # pandas leaves True and False as text when a row of the file is blank.
        truths = levels.str.lower().map({"true": "1", "false": "0"})
        digits = truths if truths.notna().all() else levels.str.translate(_OTHER_DIGITS)
        numbers = pd.to_numeric(digits, errors="coerce")
        if numbers.isna().any():
            counts = pd.Series(np.bincount(cells.codes + 1)[1:])
            text.refuse_disguised(levels, counts, self.what, self.code)
            text.refuse_twins(levels, self.what, self.code)
            return cells
        if (padded := levels.str.fullmatch(r"0\d+")).any():
            raise ColumnError(
                self.what,
                f"holds text such as {levels[padded].iloc[0]!r}, which may be a code or a number",
                f"For numbers: {self.code} = pd.to_numeric({self.code})\n"
                + text.as_categories(self.code),
            )
        return self._finite(np.append(numbers.to_numpy(dtype=float), np.nan)[cells.codes])

    def _finite(self, values: Array) -> Array:
        if (infinite := np.isinf(values)).any():
            raise ColumnError(
                self.what,
                f"is infinite in row {self.series.index[infinite.argmax()]}",
                "That can come from a division by zero or log(0). To leave such rows out: "
                f"{self.code} = np.where(np.isinf({self.code}), np.nan, {self.code})",
            )
        return values


def level_name(value: object) -> str:
    """Write a cell as the name of its level."""
    # A missing cell turns a column of 4, 6 and 8 into floats, but the levels are the same.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return tidy(str(value))

"""Whatever holds the data becomes a pandas table, in which columns can be looked up."""

import difflib
import os
import unicodedata
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

MAX_CELLS = 200_000_000

_INVISIBLE = dict.fromkeys([0x0, 0x200B, 0xFEFF])


class ColumnError(ValueError):
    """A column that cannot be a feature as it is: `(which, its fault, the mend)`."""

    @property
    def fault(self) -> str:
        """What is wrong, in words that follow "it", such as "holds durations"."""
        return str(self.args[1])

    def __str__(self) -> str:
        return "{} {}. {}".format(*self.args)


@dataclass(frozen=True, eq=False)
class GivenTable:
    """A view of the caller's data, which must never be written to."""

    frame: pd.DataFrame
    labelled: bool  # False for arrays and lists, whose columns have only positions
    names: tuple[str, ...] = ()  # to show in place of the labels

    def name(self, position: int) -> str:
        """Give a column's name as it is shown."""
        if self.names:
            return self.names[position]
        if not self.labelled:
            return f"x{position + 1}"
        label = self.frame.columns[position]
        parts = label if isinstance(label, tuple) else [label]
        return tidy(" ".join(map(str, parts))) or f"x{position + 1}"

    def label(self, position: int) -> Hashable:
        """Give a column's label as the caller would type it."""
        label = self.frame.columns[position]
        return label.item() if isinstance(label, np.number) else label

    def find(self, label: Any, argument: str) -> int:
        """Give the position of the one column with this label, forgiving stray spaces."""
        columns = self.frame.columns
        if columns.is_unique and label in columns and isinstance(at := columns.get_loc(label), int):
            return at
        everywhere = range(len(columns))
        found = [j for j in everywhere if self.label(j) == label] or [
            j for j in everywhere if self.name(j) == tidy(str(label))
        ]
        if len(found) > 1:
            raise ValueError(
                f"{argument}: {len(found)} columns are called {label!r}. Rename them, or keep the "
                "first: data = data.loc[:, ~data.columns.duplicated()]"
            )
        if not found:
            raise ValueError(f"{argument}: there is no column {label!r}. {self._advice(label)}")
        return found[0]

    def _advice(self, label: Any) -> str:
        width = self.frame.shape[1]
        if not self.labelled:
            return f"An array's columns have no names, only the positions 0 to {width - 1}."
        names = [self.name(j) for j in range(width)]
        if label in self.frame.index.names:
            return "It is the table's index. Make it a column: data = data.reset_index()"
        lowered = {name.lower(): name for name in names}
        near = difflib.get_close_matches(str(label).lower(), lowered, n=1)
        guess = f"Did you mean {lowered[near[0]]!r}? " if near else ""
        if (width == 1 or not near) and (misread := self._misread()):
            return misread
        return f"{guess}The columns are {listing(names)}."

    def _misread(self) -> str:
        """Say how the file behind this table seems to have been read wrongly, if it does."""
        labels = [str(label) for label in self.frame.columns]
        if len(labels) == 1:
            for separator in ";\t|,":
                if separator in labels[0]:
                    return (
                        f"The table was read as one column, {labels[0][:60]!r}. "
                        f"Read it again with pd.read_csv(path, sep={separator!r})."
                    )
        unnamed = sum(label.startswith("Unnamed: ") for label in labels)
        titled = len(labels) == 1 and self.frame.index.nlevels > 1
        if titled or unnamed >= len(labels) / 2 > 0:
            return (
                f"The header was read as {listing(labels)}. If the file has lines above its "
                "header, skip them: pd.read_csv(path, skiprows=1) for one line."
            )
        return ""


def as_table(data: Any, argument: str) -> GivenTable:
    """View a pandas or polars table, a Series, a dict, an array or a list as a table."""
    if type(data).__module__.startswith("polars"):
        data = _from_polars(data, argument)
    if isinstance(data, pd.DataFrame):
        return GivenTable(data, labelled=True)
    if isinstance(data, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        series = pd.Series(data)
        return GivenTable(series.to_frame(), labelled=series.name is not None)
    if isinstance(data, str | os.PathLike):
        raise TypeError(
            f"{argument} must be a table or an array, not the name {str(data)[:60]!r}. "
            "Read a file with pd.read_csv(path), or a shipped data set with load_dataset(name)."
        )
    if isinstance(data, Mapping):
        _check_lengths(data.values(), f"{argument}: the columns")
        _check_indexes(data.values(), argument)
        single_row = not any(map(pd.api.types.is_list_like, data.values()))
        return GivenTable(pd.DataFrame([data] if single_row else dict(data)), labelled=True)
    if isinstance(data, list | tuple | range):
        if len(data) and isinstance(data[0], Mapping):
            return GivenTable(pd.DataFrame(list(data)), labelled=True)
        if len(data) and pd.api.types.is_list_like(data[0]):
            _check_lengths(data, f"{argument}: the rows")
        return GivenTable(pd.DataFrame(list(data)), labelled=False)
    if not hasattr(data, "__array__") or np.ndim(data) == 0:
        mend = f" Make it dense: {argument}.toarray()" if hasattr(data, "toarray") else ""
        raise TypeError(
            f"{argument} must be a table, an array or a list, not {type(data).__name__}.{mend}"
        )
    array = np.asanyarray(data)
    if array.ndim > 2:
        raise ValueError(
            f"{argument} has shape {array.shape}, but needs one row per observation and one "
            f"column per feature. Flatten it: {argument}.reshape(len({argument}), -1)"
        )
    return GivenTable(pd.DataFrame(array, copy=False), labelled=array.dtype.names is not None)


def check_size(rows: int, columns: int, cause: str = "") -> None:
    """Refuse a design matrix that is too big, before any of it is allocated."""
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"The design matrix would have {rows:,} rows and {columns:,} columns, over the limit "
            f"of {MAX_CELLS // 10**6} million cells. {cause}Name fewer columns in x, or use fewer "
            f"rows: data = data[:{MAX_CELLS // columns}]"
        )


def tidy(text: str) -> str:
    """Remove the differences that a reader cannot see: stray spaces, and how accents are stored."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def listing(items: Iterable[Any], most: int = 12) -> str:
    """Write the first few items, for a message."""
    items = list(items)
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(repr, items[:most])) + rest


def _check_lengths(parts: Iterable[Any], what: str) -> None:
    lengths = {len(part) if pd.api.types.is_list_like(part) else None for part in parts}
    if len(sizes := sorted(length for length in lengths if length is not None)) > 1:
        raise ValueError(f"{what} must be of one length, but have lengths {listing(sizes)}.")


def _check_indexes(parts: Iterable[Any], argument: str) -> None:
    indexes = [part.index for part in parts if isinstance(part, pd.Series)]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise ValueError(
            f"{argument}: the columns have different pandas indexes. "
            f"To match their rows by label, use pd.DataFrame({argument})."
        )


def _from_polars(data: Any, argument: str) -> pd.DataFrame | pd.Series:
    """Convert column by column, because polars' own `to_pandas` needs pyarrow."""
    if hasattr(data, "collect"):
        raise TypeError(f"{argument} is a polars LazyFrame. Use {argument}.collect().")
    if hasattr(data, "get_columns"):
        return pd.DataFrame({c.name: _from_polars(c, argument) for c in data.get_columns()})
    values = data.to_numpy()
    kind = type(data.dtype).__name__
    if kind in ("Enum", "Categorical"):
        values = pd.Categorical(values, data.dtype.categories.to_list() if kind == "Enum" else None)
    return pd.Series(values, name=data.name or None)

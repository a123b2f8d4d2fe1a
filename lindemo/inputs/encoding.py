"""How columns of the data become columns of features, at fitting time and for new rows."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs.columns import Column
from lindemo.inputs.tables import GivenTable, as_table, check_size, listing
from lindemo.maths.ols import Array


@dataclass(frozen=True)
class Source:
    """A column of the data: numbers, or text with a 0/1 feature per level but the baseline."""

    label: Hashable
    name: str
    levels: tuple[str, ...] = ()
    baseline: str | None = None
    numeric: bool = True  # False for categories, and for the text or dates that a formula reads

    @property
    def names(self) -> list[str]:
        """The names of the features that it becomes."""
        if not self.levels:
            return [self.name]
        return [f"{self.name}={level}" for level in self.levels if level != self.baseline]

    @property
    def notes(self) -> list[str]:
        """What a summary says of it."""
        alone = ", which is its only value" if len(self.levels) == 1 else ""
        note = f"The baseline of {self.name!r} is {self.baseline!r}{alone}."
        return [] if self.baseline is None else [note]

    def read(self, column: Column) -> Array | pd.Categorical:
        """Read new rows as this column was read, and refuse a level that it did not have."""
        if not self.levels:
            return column.numbers()
        cells = column.categories()
        if unseen := sorted(set(cells.categories) - set(self.levels)):
            raise ValueError(
                f"Column {self.label!r} holds {unseen[0]!r}, which was not in the data that "
                f"the model was fitted to. It knows {listing(self.levels)}."
            )
        return cells.set_categories(pd.Index(self.levels, dtype=object))


@dataclass(frozen=True)
class Encoding:
    """The columns that a model reads, and the features that each becomes."""

    sources: tuple[Source, ...]
    # The labels that an array of new rows may have, column by column. The first that fits wins.
    layouts: tuple[tuple[Hashable, ...], ...]
    labelled: bool

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the features."""
        return tuple(name for source in self.sources for name in source.names)

    @property
    def groups(self) -> dict[str, tuple[int, ...]]:
        """For each column's name, the positions of its features."""
        groups, start = {}, 0
        for source in self.sources:
            stop = start + len(source.names)
            groups[source.name], start = tuple(range(start, stop)), stop
        return groups

    @property
    def baselines(self) -> dict[str, str]:
        """For each text column's name, the level that the others are measured against."""
        return {s.name: s.baseline for s in self.sources if s.baseline is not None}

    @property
    def plain(self) -> bool:
        """Whether the features are just the sources, in order: no transform or interaction."""
        return True

    @property
    def repeatable(self) -> bool:
        """Whether new rows can be encoded, which only a formula can prevent."""
        return True

    @property
    def learns(self) -> bool:
        """Whether a term keeps something from the fitted rows, such as a spline's knots."""
        return False

    def learnt_from(self, fitted: pd.DataFrame, rows: NDArray[np.intp]) -> Array:
        """Encode the n fitted rows as (n, d) features, with terms that learn from some alone."""
        return self._repeat(
            self._columns(GivenTable(fitted, labelled=True)), len(fitted), strict=True
        )

    def apply(self, new: Any, *, strict: bool = True) -> Array:
        """Encode a table, array, list, dict or single row as (m, d) features, NaN where missing.

        Unless `strict`, a row where a formula has no value, as in log(−1), is NaN too.
        """
        table = self._as_table(new)
        return self._repeat(self._columns(table), len(table.frame), strict)

    def _columns(self, table: GivenTable) -> list[Column]:
        return [Column.of(table, table.find(s.label, "new"), "new") for s in self.sources]

    def _repeat(self, columns: Sequence[Column], m: int, strict: bool) -> Array:
        return self.encode([s.read(c) for s, c in zip(self.sources, columns, strict=True)], m)

    def encode(self, columns: Sequence[Array | pd.Categorical], n: int) -> Array:
        """Lay out n checked values for each source as (n, d) features."""
        widest = max(self.sources, key=lambda source: len(source.levels), default=None)
        cause = ""
        if widest and widest.levels:
            cause = f"Column {widest.label!r} has {len(widest.levels):,} different values. "
        check_size(n, len(self.names) + 1, cause)

        features = np.zeros((n, len(self.names)), order="F")
        start = 0
        for source, values in zip(self.sources, columns, strict=True):
            block = features[:, start : start + len(source.names)]
            start += block.shape[1]
            if isinstance(values, pd.Categorical):
                level = values.codes.astype(np.intp) - (source.baseline is not None)
                block[np.flatnonzero(level >= 0), level[level >= 0]] = 1
                block[values.isna()] = np.nan
            else:
                block[:, 0] = values
        return features

    def _as_table(self, new: Any) -> GivenTable:
        if pd.api.types.is_scalar(new) and new is not None:
            new = [new]
        elif isinstance(new, pd.Series) and self.labelled and self._is_row(new):
            new = new.to_dict()
        table = as_table(new, "new")
        frame = table.frame
        if table.labelled and self.labelled:
            return table

        widths = [len(layout) for layout in self.layouts]
        if not self.sources and frame.shape[1] == 1:
            return table
        flat = frame.shape[1] == 1 and np.ndim(new) == 1
        if flat and 1 not in widths:
            frame = frame.T.infer_objects()
        if frame.shape[1] not in widths:
            raise ValueError(
                f"new has {frame.shape[1]} values in a row, but the model needs {widths[-1]}: "
                f"{listing(source.name for source in self.sources)}."
            )
        layout = self.layouts[widths.index(frame.shape[1])]
        return GivenTable(
            frame.set_axis(pd.Index(layout, tupleize_cols=False), axis=1), labelled=True
        )

    def _is_row(self, series: pd.Series) -> bool:
        """Tell `df.iloc[0]` from `df["hour"]`."""
        if len(self.sources) == 1 and series.name == self.sources[0].label:
            return False
        return any(s.label in series.index and not isinstance(s.label, int) for s in self.sources)

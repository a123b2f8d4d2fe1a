"""What checked input looks like. None of it shares memory with the caller's data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs.columns import Column
from lindemo.inputs.encoding import Encoding, Source
from lindemo.inputs.tables import GivenTable
from lindemo.maths.ols import Array


@dataclass(frozen=True, eq=False)
class Rows:
    """The n rows of the caller's data that are used."""

    rows: NDArray[np.intp]  # (n,), their positions in the data
    n_dropped: int
    notes: tuple[str, ...]  # short sentences for summaries and demos
    make_raw: Callable[[], pd.DataFrame] = field(repr=False)

    @property
    def n(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @cached_property
    def raw(self) -> pd.DataFrame:
        """The x columns as they came, with their labels, dtypes and index."""
        return self.make_raw()


@dataclass(frozen=True, eq=False)
class Features(Rows):
    """The rows as d numeric features."""

    features: Array  # (n, d), with no column of ones
    intercept: bool
    encoding: Encoding

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The d features' names."""
        return self.encoding.names

    @cached_property
    def variables(self) -> dict[str, Array]:
        """The caller's columns of numbers behind the features, by name, each (n,)."""
        return {s.name: self._column(s).numbers() for s in self.encoding.sources if s.numeric}

    @cached_property
    def groups(self) -> pd.Categorical | None:
        """Each row's combination of levels, such as "Mon, usa"; None if nothing has levels."""
        sources = [source for source in self.encoding.sources if source.levels]
        if not sources:
            return None
        cells = [pd.Categorical(source.read(self._column(source))) for source in sources]
        seen, codes = np.unique([c.codes for c in cells], axis=1, return_inverse=True)
        levels = [np.take(source.levels, at) for source, at in zip(sources, seen, strict=True)]
        # Levels that hold commas could make two combinations read alike.
        merged, labels = pd.factorize(pd.Index(map(", ".join, zip(*levels, strict=True))))
        return pd.Categorical.from_codes(merged[codes.ravel()], labels)

    def features_at(self, values: Mapping[str, Array], like: int = 0) -> Array:
        """Give the (m, d) features of row `like`, with (m,) values for some of its `variables`.

        Where a formula has no value, as in log(−1), the row is NaN.
        """
        labels = {source.name: source.label for source in self.encoding.sources}
        m = max(map(np.size, values.values()), default=1)
        new = self.raw.take(np.full(m, like)).reset_index(drop=True)
        for name, column in values.items():
            new[labels[name]] = column
        return replace(self.encoding, labelled=True).apply(new, strict=False)

    def features_learnt_from(self, rows: NDArray[np.intp]) -> Array:
        """Give all the (n, d) features, with any mean, scale or knots taken from these rows."""
        return self.encoding.learnt_from(self.raw, rows) if self.encoding.learns else self.features

    def _column(self, source: Source) -> Column:
        table = GivenTable(self.raw, labelled=True)
        return Column.of(table, table.find(source.label, "x"))

    @property
    def weight_names(self) -> tuple[str, ...]:
        """The p weights' names, the intercept first."""
        if not self.intercept:
            return self.names
        return ("(intercept)" if "intercept" in self.names else "intercept", *self.names)

    @cached_property
    def design(self) -> Array:
        """The (n, p) design matrix, the column of ones first."""
        if not self.intercept:
            return self.features
        return np.column_stack([np.ones(self.n), self.features])


@dataclass(frozen=True, eq=False)
class Problem(Features):
    """Features, and the observations to predict from them."""

    y: Array  # (n,)
    y_name: str
    formula: str | None = None  # what the caller gave as y, if it was a formula


@dataclass(frozen=True, eq=False)
class RawProblem(Rows):
    """Columns for a model that does its own encoding, and the observations to predict."""

    y: Array  # (n,)
    y_name: str
    formula: str | None = None  # what the caller gave as y, if it was a formula

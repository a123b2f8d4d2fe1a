"""What checked input looks like. None of it shares memory with the caller's data."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs.encoding import Encoding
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


@dataclass(frozen=True, eq=False)
class RawProblem(Rows):
    """Columns for a model that does its own encoding, and the observations to predict."""

    y: Array  # (n,)
    y_name: str

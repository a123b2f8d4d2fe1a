"""An even grid over one or two columns, on which a model is drawn as a curve or a surface."""

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from lindemo import kit
from lindemo.inputs.columns import Column
from lindemo.inputs.tables import GivenTable
from lindemo.live import Value
from lindemo.maths.ols import Array

MAX_GRID_POINTS = 500
#: A curve is cheap, and needs more points than a surface's side to show a tree's steps.
CURVE_POINTS_PER_SIDE = 10


def check_grid_points(count: Any) -> None:
    """Refuse a grid that is no grid, or too fine to draw."""
    if not isinstance(count, numbers.Integral) or not 2 <= int(count) <= MAX_GRID_POINTS:
        shown = repr(count) if np.ndim(count) == 0 else "an array"
        raise ValueError(
            f"grid_points must be a whole number from 2 to {MAX_GRID_POINTS}, not {shown}. "
            "It counts the points along each side: grid_points=30."
        )


def free_columns(table: GivenTable) -> list[int]:
    """List the columns that vary, as a design matrix's ones do not; or all, if none does."""
    frame, positions = table.frame, list(range(table.frame.shape[1]))
    free = [j for j in positions if _varies(frame.iloc[:100, j]) or _varies(frame.iloc[:, j])]
    return free or positions


def _varies(column: pd.Series) -> bool:
    values = column.dropna().to_numpy()
    return bool((values != values[:1]).any())


def is_numbers(table: GivenTable, position: int) -> bool:
    """Tell whether a column can be an axis."""
    try:
        values = Column.of(table, position).read()
    except (TypeError, ValueError):
        return False
    return isinstance(values, np.ndarray) and not np.isnan(values).all()


class Domain:
    """The `names` and (n,) `values` of the columns at `positions`, and a `grid` over their range.

    `grid` is a frame like the given one, with any other column held at its first value.

    >>> from lindemo.inputs.tables import as_table
    >>> Domain(as_table({"a": [0, 4], "b": [1, 2]}, "data"), [0, 1], 3).axes[0]
    array([0., 2., 4.])
    """

    def __init__(self, table: GivenTable, positions: Sequence[int], grid_points: int) -> None:
        self.names = [
            table.name(j) if table.labelled else f"x{table.frame.columns[j] + 1}" for j in positions
        ]
        self.values = [Column.of(table, j).numbers() for j in positions]
        count = grid_points * (CURVE_POINTS_PER_SIDE if len(positions) == 1 else 1)
        self.axes = [np.linspace(np.nanmin(each), np.nanmax(each), count) for each in self.values]
        self.mesh = np.meshgrid(*self.axes)
        frame = table.frame.iloc[np.zeros(self.mesh[0].size, dtype=int)].reset_index(drop=True)
        for j, coordinate in zip(positions, self.mesh, strict=True):
            frame.isetitem(j, coordinate.ravel())
        self.grid = frame

    @classmethod
    def of(cls, table: GivenTable, grid_points: int) -> "Domain | None":
        """Return the domain of a table's columns, if they can be drawn."""
        free = free_columns(table)
        drawable = len(free) in (1, 2) and all(is_numbers(table, j) for j in free)
        return cls(table, free, grid_points) if drawable else None

    @property
    def shape(self) -> str:
        """What a model looks like over it: "curve" or "surface"."""
        return "curve" if len(self.axes) == 1 else "surface"

    @property
    def offsets(self) -> list[Array]:
        """How far each row is from each column's mean; the furthest are worth drawing."""
        # fmax turns a gap's NaN into 0.
        return [np.fmax(abs(v - np.mean(v, where=~np.isnan(v))), 0) for v in self.values]

    def mark(self, heights: Value, dash: str = "solid", **properties: Any) -> kit.Trace:
        """Return the curve or surface with one height for each row of the grid."""
        if len(self.axes) == 1:
            return kit.curve(*self.axes, heights, dash=dash, **properties)
        across, along = self.axes
        return kit.surface(across, along, np.reshape(heights, self.mesh[0].shape), **properties)

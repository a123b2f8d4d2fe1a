"""A few points to drag on a grid of round numbers, so that their sums can be checked by hand."""

import numpy as np
from numpy.typing import ArrayLike

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.ols import Array

MAX_POINTS = 6


class Axis:
    """One coordinate of the `points`: its `span` on the plot, and the `step` that they snap to."""

    def __init__(self, name: str, values: Array, margin: float) -> None:
        self.first, self.points = values, live.Points(name, values)
        self.span = np.array(kit.padded(values, margin=margin))
        self.length = float(np.ptp(self.span))
        self.step = kit.nice(self.length / 16)
        # The decimals that the grid needs, and up to two more if the data does.
        least = max(0, -int(np.floor(np.log10(self.step) + 1e-9)))
        exact = [d for d in range(least, least + 2) if np.array_equal(values.round(d), values)]
        self.decimals = min(exact, default=least + 2)

    def snapped(self, values: live.Value) -> live.Value:
        return np.rint(values / self.step) * self.step


class Board:
    """At most 6 of a table's rows, as the axes `x` and `y`."""

    def __init__(self, table: kit.Data) -> None:
        rows = kit.drawn_rows(table.n, MAX_POINTS)
        self.table, self.n = table, len(rows)
        self.x, self.y = Axis("x", table.x[rows], 0.2), Axis("y", table.y[rows], 0.3)
        sampled = f"Using a random {self.n} of {table.n:,} rows; the numbers are for these alone."
        self.notes = [*table.problem.notes, self.n < table.n and sampled]

    def panel(self, slope: live.Value, singular: live.Value, reveal: bool) -> live.Panel:
        """Draw the points with their best line or, if there are many, a fan of those."""
        xs, ys, ends = self.x.points, self.y.points, self.x.span

        def line(at: live.Value, slope: live.Value = slope) -> live.Value:
            return np.mean(ys) + slope * (at - np.mean(xs))

        slopes = np.array([-1.2, -0.6, -0.25, 0.25, 0.6, 1.2]) * self.y.length / self.x.length
        ties = dict(width=1.5, opacity=0.6, visible=singular, name="best line", showlegend=False)
        best = [
            kit.curves(ends, line(ends, slopes[:, None]), color=colors.OPTIMUM, **ties),
            kit.sticks(xs, ys, to=line(xs), name="residuals", showlegend=False),
            kit.curve(ends, line(ends), color=colors.OPTIMUM, dash="dash", name="best line"),
        ]
        return live.Panel(
            [reveal and best, kit.points(xs, ys, size=14, name="drag a point")],
            x=dict(title=self.table.x_name, range=list(ends)),
            y=dict(title=self.table.y_name, range=list(self.y.span)),
            gesture=live.Drag(xs, ys, self._dropped),
            description=f"{self.n} points to drag, each a row of X and of y",
            name="points",
        )

    def _dropped(self, x: live.Formula, y: live.Formula) -> list[tuple[live.Points, live.Value]]:
        moved = (x != self.x.points) | (y != self.y.points)
        return [
            (axis.points, np.where(moved, axis.snapped(new), axis.points))
            for axis, new in [(self.x, x), (self.y, y)]
        ]


def matrix(
    name: str, caption: str, entries: live.Formula, decimals: ArrayLike, room: int = 8
) -> live.Table:
    """Write each entry out to its `decimals`, as one would by hand, if there is `room` for that."""
    places = np.broadcast_to(decimals, entries.shape)
    fits = np.log10(1 + abs(live.evaluate(entries))) + places <= room
    rows = [
        [
            live.Number(entry, f".{d}x" if whole else ".5g")
            for entry, d, whole in zip(*row, strict=True)
        ]
        for row in zip(entries, places, fits, strict=True)
    ]
    return live.Table(rows, caption=caption, matrix=True, name=name)

"""Values counted into fixed bins, as bars that move if the values do."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lindemo import live
from lindemo.kit import colors, marks
from lindemo.live import Value


class Histogram:
    """(n,) values in `bins` equal bins over a `span`, counting those for which `counted` is true.

    `counts` has shape (bins,), and `beyond` counts the values outside the span, whose ends may be
    formulas. Bars are scaled to just fill a plot of height 1 if every value were counted.

    >>> Histogram(np.array([0.5, 0.6, 1.5, 9.0]), [0, 2], bins=2).counts
    array([2., 1.])
    """

    def __init__(
        self, values: Value, span: Sequence[Value], *, bins: int = 21, counted: Value = True
    ) -> None:
        self.values, self.span, self.bins = values, (span[0], span[1]), bins
        self.width = (span[1] - span[0]) / bins
        self.centres = span[0] + self.width * (np.arange(bins) + 0.5)
        self._counted = counted
        self.counts = self._count(counted)
        self.beyond = np.sum(counted * ((values < span[0]) | (values > span[1])))
        self._tallest = np.maximum(np.max(self._count(True)), 1)

    def _count(self, counted: Value) -> Value:
        weights = counted * np.ones(np.shape(self.values))
        along = (self.values - self.span[0]) / (self.span[1] - self.span[0])
        return np.histogram(along, self.bins, (0, 1), weights=weights)[0]

    def bars(self, among: Value = True, *, color: str = colors.MODEL, **style: Any) -> marks.Trace:
        """Return the bars, or those of the counted values `among` a mask."""
        counts = self.counts if among is True else self._count(self._counted * among)
        place = dict(x=self.centres, y=counts / self._tallest, width=0.9 * self.width)
        return dict(type="bar", marker=dict(color=color), hoverinfo="skip", **place, **style)

    def top(self, value: Value) -> Value:
        """Return the height of the bar that a single value falls in, or NaN outside the span."""
        place = np.floor((value - self.span[0]) / self.width)
        return live.array(self.counts / self._tallest)[np.where(place < 0, np.nan, place)]

    def panel(
        self, *traces: marks.Trace | None, x: Any, y: str = "rows", **options: Any
    ) -> live.Panel:
        """Plot these traces, by default the bars, saying how many values are off the scale."""
        count = live.Text(live.Number(self.beyond, ".0f"), " off the scale")
        lost = live.Pick(self.beyond > 0, ["", count])
        remark = marks.label(self.span[1], 1.08, text=lost, size=12, textposition="middle left")
        return live.Panel(
            [*(traces or [self.bars()]), remark],
            x=dict(title=x, range=list(self.span)),
            y=dict(title=y, range=[0, 1.15], showticklabels=False, showgrid=False),
            **{"description": live.Text("A histogram of ", x), **options},
        )

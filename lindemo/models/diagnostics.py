"""The plots that show how a model errs. Points selected in one are marked in all."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.kit import colors, marks
from lindemo.live.ranges import padded
from lindemo.maths.ols import Array
from lindemo.models.domain import Domain
from lindemo.models.overlay import overlay

#: An odd number, so that one bin is centred on zero.
BINS = 21


class Diagnostics:
    """Panels for (m,) observations and their predictions, which may be formulas.

    The residual axes reach to ±`reach`. `held_out` marks the rows that the model did not see.
    """

    def __init__(
        self, y: Array, predicted: Any, y_name: str, reach: float, held_out: Any = None
    ) -> None:
        self.y, self.predicted, self.residuals = y, predicted, y - predicted
        self.y_name, self.held_out = y_name, held_out
        self.selected = live.Selection("selected", len(y))
        self.heights = padded(y, live.evaluate(predicted))
        self.errors = padded([-reach, reach])
        self.across = dict(title=f"predicted, {notation.current().h}", range=self.heights)

    def _points(self, *at: Any, listed: bool = False) -> list[marks.Trace]:
        plain = marks.points(*at, name="data", showlegend=False)
        size = plain["marker"]["size"]
        traces = [plain]
        if self.held_out is not None:
            seen, unseen = ([each[rows] for each in at] for rows in (~self.held_out, self.held_out))
            look = dict(color=colors.ACCENT, symbol="diamond-open", size=size)
            traces = [
                marks.points(*seen, size=size, name="training", showlegend=listed),
                marks.points(*unseen, **look, name="held out", showlegend=listed),
            ]
        chosen = np.where(self.selected, at[-1], np.nan)
        look = dict(
            color=colors.ACCENT,
            size=size + (3 if len(at) == 2 else 1.5),
            name="selected",
            showlegend=False,
        )
        return [*traces, marks.points(*at[:-1], chosen, **look)]

    def fit(self, domain: Domain, rows: Any, heights: Any) -> live.Panel:
        """Draw the model's `heights` on the domain's grid, over the domain's `rows`."""
        at = [values[rows] for values in domain.values]
        *points, selected = self._points(*at, self.y, listed=True)
        return overlay(
            domain,
            [*points, domain.mark(heights, name="model"), selected],
            self.y_name,
            self.y,
            [live.evaluate(heights)],
            distance=1.5,
            gesture=live.Brush(self.selected, at[0], self.y) if len(at) == 1 else None,
            weight=1.5,
        )

    def against_predicted(self, listed: bool) -> live.Panel:
        diagonal = marks.curve(self.heights, self.heights, color=colors.GUIDE, width=1.5)
        return live.Panel(
            [diagonal, *self._points(self.predicted, self.y, listed=listed)],
            x=self.across,
            y=dict(title="observed", range=self.heights),
            description=f"Observed against predicted {self.y_name}, with the diagonal",
            gesture=live.Brush(self.selected, self.predicted, self.y),
            weight=1.3 if listed else 1,
        )

    def residual_plot(self) -> live.Panel:
        zero = marks.curve(self.heights, [0, 0], color=colors.GUIDE, width=1.5)
        return live.Panel(
            [zero, *self._points(self.predicted, self.residuals)],
            x=self.across,
            y=dict(title="residual", range=self.errors),
            description="Residuals against predicted values",
            gesture=live.Brush(self.selected, self.predicted, self.residuals),
        )

    def histogram(self) -> live.Panel:
        low, width = self.errors[0], np.ptp(self.errors) / BINS
        bins = np.arange(BINS)
        inside = 1.0 * (np.floor((self.residuals - low) / width)[:, None] == bins)
        counts = np.sum(inside, axis=0)
        tallest = 1.15 * live.evaluate(counts).max()
        moves = isinstance(counts, live.Formula)
        # Moving bars shrink to fit where they would overflow, so their axis has no numbers.
        scale = tallest / np.maximum(1.05 * np.max(counts), tallest)

        def bars(heights: Any, color: str) -> marks.Trace:
            place = dict(x=low + (bins + 0.5) * width, y=heights * scale, width=0.9 * width)
            return dict(type="bar", marker=dict(color=color), showlegend=False, **place)

        return live.Panel(
            [bars(counts, colors.DATA), bars((1.0 * self.selected) @ inside, colors.ACCENT)],
            x=dict(title="residual", range=self.errors),
            y=dict(title="rows", range=[0, tallest], showticklabels=not moves),
            description="A histogram of the residuals",
            gesture=live.Brush(self.selected, self.residuals),
            weight=1.1,
        )

    def columns(self, fit: live.Panel | None, scores: Sequence[live.Part]) -> list[list[Any]]:
        """Lay all the panels out, with any `scores` above the histogram."""
        observed, residuals = self.against_predicted(listed=fit is None), self.residual_plot()
        last = [*scores, self.histogram()]
        if fit is None:
            return [[observed], [residuals], last]
        return (
            [[fit], [observed, residuals], last]
            if scores
            else [[fit], [observed], [residuals, *last]]
        )

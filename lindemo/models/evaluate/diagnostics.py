"""The plots that show how a model errs. Points selected in one are marked in all."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.live import Value
from lindemo.live.text import flattened
from lindemo.maths.ols import Array
from lindemo.models.domain import Domain
from lindemo.models.overlay import overlay


class Diagnostics:
    """Panels for (m,) observations and their predictions, which may be formulas.

    The axes hold still, around the first predictions. `held_out` marks rows that the model did
    not see.
    """

    def __init__(
        self, y: Array, predicted: Value, y_name: str, held_out: NDArray[np.bool_] | None = None
    ) -> None:
        self.y, self.y_name, self.held_out = y, y_name, held_out
        self.predicted, self.residuals = predicted, y - predicted
        self.selected = live.Selection("selected", len(y))
        self._highlight = colors.ACCENT if held_out is None else colors.RESIDUAL
        first = live.evaluate(predicted)
        self.first_residuals = y - first
        room = 1.3 if isinstance(predicted, live.Formula) else 1
        reach = room * np.abs(self.first_residuals).max()
        # A perfect fit gives no scale, and a refit may do as badly as the constant model.
        if (perfect := reach <= 2 * kit.noise_in(y)) or held_out is not None:
            reach = max(0 if perfect else reach, np.abs(y - y.mean()).max())
        self.heights, self.errors = kit.padded(y, first), kit.padded([-reach, reach])
        # Predictions may move over y's usual range, but a wild y must not squash them together.
        low, high = np.percentile(y, [25, 75])
        self.across = kit.padded(first, np.clip(y, low - 3 * (high - low), high + 3 * (high - low)))

    def columns(
        self, fit: live.Panel | None, scores: live.Part | None
    ) -> list[list[live.Part | None]]:
        """Lay the panels out, with any `scores` above the histogram."""
        diagonal = kit.rule(self.across, self.across)
        observed = self._by_predicted("observed", self.y, self.heights, diagonal, fit is None)
        residuals = self._by_predicted(
            "residual", self.residuals, self.errors, kit.rule(self.across, 0)
        )
        if fit is None:
            return [[observed], [residuals], [scores, self._histogram()]]
        if scores is None:
            return [[fit], [observed], [residuals, self._histogram()]]
        return [[fit], [observed, residuals], [scores, self._histogram()]]

    def over(self, domain: Domain, rows: NDArray[np.intp], heights: Value) -> live.Panel:
        """Draw the model's `heights` on the domain's grid, over the domain's `rows`."""
        at = [values[rows] for values in domain.values]
        traces = [*self._points(*at, self.y, listed=True), domain.mark(heights, name="model")]
        panel = overlay(domain, traces, self.y_name, self.y, [live.evaluate(heights)])
        return self.linked(panel, at)

    def linked(self, fit: live.Panel, at: Sequence[Array]) -> live.Panel:
        """Make a plot of y over the columns `at` the main one, and let it share the selection."""
        fit.traces, fit.weight = [*fit.traces, self._selection(*at, self.y)], 1.7
        if len(at) == 1:
            fit.gesture = [*flattened(fit.gesture), live.Brush(self.selected, at[0], self.y)]
        return fit

    def _points(self, *at: Value, scale: float = 1, listed: bool = False) -> list[kit.Trace]:
        size = max(scale * kit.points(*at)["marker"]["size"], 1.5)
        moves = isinstance(at[0], live.Formula)
        every = kit.points(*at, size=size, name="data", showlegend=False, mark_outside=moves)
        if self.held_out is None:
            return [every]
        seen, unseen = (
            [np.take(each, np.flatnonzero(rows)) for each in at]
            for rows in (~self.held_out, self.held_out)
        )
        look: kit.Trace = dict(size=size, showlegend=listed)
        return [
            *([every | {"opacity": 0}] if moves else []),  # One count of the points off the axes.
            kit.points(*seen, name="training", **look),
            kit.points(*unseen, name="held out", color=colors.ACCENT, symbol="square", **look),
        ]

    def _selection(self, *at: Value, scale: float = 1) -> kit.Trace:
        size = scale * kit.points(*at)["marker"]["size"] + (3 if len(at) == 2 else 1.5)
        chosen = *at[:-1], np.where(self.selected, at[-1], np.nan)
        look: kit.Trace = dict(color=self._highlight, size=size, name="selected", showlegend=False)
        return kit.points(*chosen, **look)

    def _by_predicted(
        self, name: str, up: Value, span: list[float], guide: kit.Trace, listed: bool = False
    ) -> live.Panel:
        at = self.predicted, up
        return live.Panel(
            [guide, *self._points(*at, scale=0.7, listed=listed), self._selection(*at, scale=0.7)],
            x=dict(title=f"predicted, {kit.notation().h}", range=self.across),
            y=dict(title=name, range=span),
            name=name,
            weight=1.15,
            description=f"{name.capitalize()} against predicted {self.y_name}",
            gesture=live.Brush(self.selected, *at),
        )

    def _histogram(self) -> live.Panel:
        counts = kit.Histogram(self.residuals, self.errors)
        return counts.panel(
            counts.bars(color=colors.DATA),
            counts.bars(self.selected, color=self._highlight),
            x="residual",
            name="histogram",
            weight=1.3,
            gesture=live.Brush(self.selected, self.residuals),
        )

"""y, the span of X's columns, h and e, as arrows in three dimensions with equal scales."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.demos.projection.arrows import arrow, unit
from lindemo.kit import colors
from lindemo.maths.column_space import in_span

#: Arrows are cut off this far from the middle of the scene.
REACH = 1.3
#: The height of the span in the scene.
LEVEL = -0.25
ORIGIN, UP = np.zeros(3), np.array([0.0, 0.0, 1.0])


def camera(x: float = 0.3, y: float = -1.4, z: float = 1.15) -> dict[str, Any]:
    """Look from a place with no perspective, which would bend the angles."""
    return {"eye": dict(x=x, y=y, z=z), "projection": {"type": "orthographic"}}


class SpanView:
    """The `panel`, with a zoom among its `controls` if e is short beside y.

    `square` runs from 0 to 1 as the right-angle mark fades in. `span_marks`, `h_marks`, `e_marks`
    and `best_marks` list the traces, for a lesson.
    """

    def __init__(
        self, weights: kit.Weights, square: live.Value, *, reveal: bool, **options: Any
    ) -> None:
        self.weights, best = weights, weights.table.best
        self.h, self.foot = in_span(best, weights.w), in_span(best, best.weights)
        self.y = self.foot + UP * (0 if weights.table.closeness.perfect else np.sqrt(best.mse))
        few = len(weights.sliders) <= 2
        self.columns = [in_span(best, one) for one in np.eye(len(best.weights))] if few else []
        self.controls: list[live.Part] = []
        self._frame()

        h, y, foot = self._place(self.h), self._place(self.y), self._place(self.foot)
        drop = kit.curve(*np.column_stack([y, foot]), color=colors.OPTIMUM, width=1.5, dash="dash")
        symbol = kit.notation().h
        self.span_marks = [*self._span(), *self._columns()]
        self.h_marks = self._arrow(ORIGIN, self.h, symbol, colors.MODEL, share=0.7, nudge=0.11 * UP)
        self.e_marks = self._arrow(self.h, self.y, "e", colors.RESIDUAL, nudge=(0.1, 0.03, 0.04))
        self.best_marks = [reveal and drop, self._right_angle(h, y, square)]
        traces = [
            *self.span_marks,
            *self.h_marks,
            *self._arrow(ORIGIN, self.y, "y", colors.DATA, share=0.7, nudge=0.14 * UP),
            *self.e_marks,
            *self.best_marks,
        ]
        hidden = dict(visible=False, range=[-REACH, REACH])
        self.panel = live.Panel(
            traces,
            x=hidden,
            y=hidden,
            z=hidden,
            layout={"scene": {"aspectratio": dict.fromkeys("xyz", 2.3), "camera": camera()}},
            name="span",
            description=f"y above the span of X's columns, with {symbol} in it and e between them",
            **options,
        )

    def _frame(self) -> None:
        """Fit the whole picture into the scene, and offer to close in on the foot of y."""
        start, best = live.evaluate(self.h), self.weights.table.best
        corners = [
            ORIGIN,
            self.y,
            self.foot,
            start,
            *(c * best.weights[0] for c in self.columns[:1]),
        ]
        low, high = np.min(corners, axis=0), np.max(corners, axis=0)
        self.size = 0.53 * max(np.linalg.norm((high - low)[:2]) / 1.1, 1.6 * high[2]) or 1.0
        self.offset = (self.foot - (low + high) / 2) * [1, 1, 0] / self.size
        # y points to the right and h starts in front of its foot, so e is not seen end-on.
        self.mirror = np.array(
            [np.sign(self.foot[0]) or 1, -1 if start[1] >= self.foot[1] else 1, 1]
        )
        self.zoom: live.Value = 1.0
        near = max(self.y[2], 1.15 * np.linalg.norm(start - self.foot)) or self.size
        most = self.size / (0.8 * min(near, self.y[2] or near))
        if most > 3:
            value = float(f"{max(1, self.size / near):.2g}")
            self.zoom = live.Slider(
                "zoom", 1, most, value=value, label="Zoom (1 shows it all)", log=True
            )
            self.controls.append(self.zoom)

    def _place(self, point: live.Value) -> live.Value:
        place = (point - self.foot) * (self.zoom / self.size) + self.offset / self.zoom
        return place * self.mirror + LEVEL * UP

    def _arrow(
        self, tail: live.Value, tip: live.Value, text: str, color: str, **style: Any
    ) -> list[kit.Trace]:
        return arrow(self._place(tail), self._place(tip), text, color=color, reach=REACH, **style)

    def _span(self) -> list[kit.Trace]:
        """Draw the span as a sheet, or as a line if the columns all lie along one."""
        rank, across = self.weights.table.best.rank, np.linspace(-1, 1, 9)
        text = "span of X" if rank <= 2 else "a plane in the span of X"
        if rank < 2:
            line = np.outer([1.2 * rank, 0, 0], across) + LEVEL * UP[:, None]
            span = kit.curve(*line, color=colors.GUIDE, width=14, opacity=0.3)
        else:
            sheet = np.full((9, 9), LEVEL)
            span = kit.surface(across, across, sheet, color=colors.GUIDE, opacity=0.18)
        return [span, kit.label(0.1, -1.25 if rank > 1 else -0.8, LEVEL, text=text, size=13)]

    def _columns(self) -> list[kit.Trace]:
        """Draw each column, and h as their multiples laid tip to tail."""
        weights, traces, tail = self.weights, [], ORIGIN
        first = 0 if weights.table.intercept else 1
        names = ["1", "x"] if weights.table.intercept else ["x₁", "x₂"]
        nudges = [(0, -0.17, -0.03), (0.22, -0.08, 0)]
        for j, column in enumerate(self.columns):
            tip, color = tail + weights.sliders[j] * column, colors.SERIES[1 + j]
            text = f"{kit.notation().weight(first + j)}·{names[j]}"
            past = np.array([(-0.1, -0.17, 0), (-0.1, 0.08, 0)][j])
            traces += self._arrow(ORIGIN, column, names[j], color, share=1, nudge=past)
            if len(self.columns) == 2:
                style = dict(width=2, dash="dash", share=0.6, nudge=nudges[j])
                traces += self._arrow(tail, tip, text, color, **style)
            tail = tip
        return traces

    def _right_angle(self, h: live.Value, y: live.Value, square: live.Value) -> kit.Trace:
        side = np.minimum(0.16, np.linalg.norm(y - h) / 3)
        up, back = side * unit(y - h), side * np.array([1.0, 0, 0])
        corner = np.column_stack([h + up, h + up + back, h + back, h])
        shown: kit.Trace = dict(
            visible=square > 0, opacity=square, showlegend=False, name="right angle"
        )
        return kit.curve(*corner, color=colors.OPTIMUM, width=3, **shown)

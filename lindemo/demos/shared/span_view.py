"""y, the span of X's columns, h and e, as arrows in three dimensions with equal scales."""

from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.demos.shared.weights import Weights
from lindemo.kit import colors, marks
from lindemo.kit.arrows import arrow, label, unit
from lindemo.maths.column_space import in_span

#: Arrows are cut off this far from the middle of the scene.
REACH = 1.3
#: The height of the span in the scene.
LEVEL = -0.25
ORIGIN, UP = np.zeros(3), np.array([0.0, 0.0, 1.0])


class SpanView:
    """The `panel`, with a zoom among its `controls` if e is short beside y.

    `square` runs from 0 to 1 as the right-angle mark fades in.
    """

    def __init__(self, weights: Weights, square: Any, *, reveal: bool, **options: Any) -> None:
        self.weights, best = weights, weights.best
        self.h, self.foot = in_span(best, weights.w), in_span(best, best.weights)
        self.y = self.foot + UP * (0 if weights.perfect else np.sqrt(best.mse))
        few = len(weights.sliders) <= 2
        self.columns = [in_span(best, one) for one in np.eye(len(best.weights))] if few else []
        self.controls: list[live.Part] = []
        self._frame()

        h, y, foot = self._place(self.h), self._place(self.y), self._place(self.foot)
        ends = live.array(np.column_stack([y, foot]))
        drop = marks.curve(*ends, color=colors.OPTIMUM, width=1.5, dash="dash")
        symbol = notation.current().h
        traces = [
            *self._span(),
            *self._columns(),
            *[drop] * reveal,
            *self._arrow(ORIGIN, self.h, symbol, colors.MODEL, share=0.7, nudge=0.11 * UP),
            *self._arrow(ORIGIN, self.y, "y", colors.DATA, share=0.7, nudge=0.14 * UP),
            *self._arrow(self.h, self.y, "e", colors.RESIDUAL, nudge=(0.1, 0.03, 0.04)),
            self._right_angle(h, y, square),
        ]
        hidden = dict(visible=False, range=[-REACH, REACH])
        camera = {"eye": dict(x=0.3, y=-1.4, z=1.15), "projection": {"type": "orthographic"}}
        self.panel = live.Panel(
            traces,
            x=hidden,
            y=hidden,
            z=hidden,
            layout={
                "scene": {
                    "aspectratio": dict.fromkeys("xyz", 2.3),
                    "camera": camera,
                }
            },
            description=f"y above the span of X's columns, with {symbol} in it and e between them",
            **options,
        )

    def _frame(self) -> None:
        """Fit the whole picture into the scene, and offer to close in on the foot of y."""
        start, best = live.evaluate(self.h), self.weights.best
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
        self.zoom: Any = 1.0
        near = max(self.y[2], 1.15 * np.linalg.norm(start - self.foot)) or self.size
        most = self.size / (0.8 * min(near, self.y[2] or near))
        if most > 3:
            value = float(f"{max(1, self.size / near):.2g}")
            self.zoom = live.Slider(
                "zoom", 1, most, value=value, label="Zoom (1 shows it all)", log=True
            )
            self.controls.append(self.zoom)

    def _place(self, point: Any) -> Any:
        place = (point - self.foot) * (self.zoom / self.size) + self.offset / self.zoom
        return place * self.mirror + LEVEL * UP

    def _arrow(self, tail: Any, tip: Any, text: str, color: str, **style: Any) -> list[marks.Trace]:
        # As formulas, even arrows that stay still are drawn on the canvas, in order with the rest.
        tail, tip = live.array(self._place(tail)), live.array(self._place(tip))
        return arrow(tail, tip, text, color=color, reach=REACH, **style)

    def _span(self) -> list[marks.Trace]:
        """Draw the span as a sheet, or as a line if the columns all lie along one."""
        rank, across = self.weights.best.rank, np.linspace(-1, 1, 9)
        text = "span of X" if rank <= 2 else "a plane in the span of X"
        if rank < 2:
            line = live.array(np.outer([1.2 * rank, 0, 0], across) + LEVEL * UP[:, None])
            span = marks.curve(*line, color=colors.GUIDE, width=14, opacity=0.3)
        else:
            sheet = live.array(np.full((9, 9), LEVEL))
            span = marks.surface(across, across, sheet, color=colors.GUIDE, opacity=0.18)
        return [span, label(0.1, -1.25 if rank > 1 else -0.8, LEVEL, text=text, size=13)]

    def _columns(self) -> list[marks.Trace]:
        """Draw each column, and h as their multiples laid tip to tail."""
        weights, traces, tail = self.weights, [], ORIGIN
        first = 0 if weights.problem.intercept else 1
        names = ["1", "x"] if weights.problem.intercept else ["x₁", "x₂"]
        nudges = [(0, -0.17, -0.03), (0.22, -0.08, 0)]
        for j, column in enumerate(self.columns):
            tip, color = tail + weights.sliders[j] * column, colors.SERIES[1 + j]
            text = f"{notation.current().weight(first + j)}·{names[j]}"
            past = np.array([(-0.1, -0.17, 0), (-0.1, 0.08, 0)][j])
            traces += self._arrow(ORIGIN, column, names[j], color, share=1, nudge=past)
            if len(self.columns) == 2:
                style = dict(width=2, dash="dash", share=0.6, nudge=nudges[j])
                traces += self._arrow(tail, tip, text, color, **style)
            tail = tip
        return traces

    def _right_angle(self, h: Any, y: Any, square: Any) -> marks.Trace:
        side = np.minimum(0.16, np.linalg.norm(y - h) / 3)
        up, back = side * unit(y - h), side * np.array([1.0, 0, 0])
        corner = np.column_stack([h + up, h + up + back, h + back, h])
        shown = dict(visible=square > 0, opacity=square, showlegend=False, name="right angle")
        return marks.curve(*corner, color=colors.OPTIMUM, width=3, **shown)

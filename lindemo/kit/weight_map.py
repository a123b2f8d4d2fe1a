"""The weights as a dot that can be dragged over the MSE's contours."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lindemo import live
from lindemo.kit import colors, marks
from lindemo.kit.contours import bottom_marks, contours, weight_axes
from lindemo.kit.weights import Weights
from lindemo.live.ranges import padded
from lindemo.maths.bowl import Bowl, Window, design_root

#: Past this ratio of a feature's mean to its spread, the valley is thinner than a few pixels.
THINNEST = 20


class WeightMap:
    """The bowl over a `pair` of weights (positions, or formulas), the rest held at their sliders.

    If the valley would be too thin to see, the intercept's axis shows the model's height at the
    mean instead: `shift` holds the means that are used for that, or zeros.
    """

    def __init__(self, weights: Weights, pair: Any = (0, 1)) -> None:
        self.weights, self.pair, best = weights, pair, weights.table.best
        root, count = design_root(best), len(weights.sliders)
        titles = [slider.label for slider in weights.sliders]
        ranges = np.array([padded([s.low, s.high], margin=0.02) for s in weights.sliders])
        sizes = np.linalg.norm(best.root, axis=0)
        self.shift, self.notes = np.zeros(count), []
        if np.any((np.abs(best.means) > THINNEST * sizes) & (sizes > 0)):
            self.shift[1:] = best.means
            root = root - np.outer(root[:, 0], self.shift)
            titles[0] = "height at the mean"
            ranges[0] = best.y_mean + weights.table.closeness.spread * np.array([-2.5, 2])
            self.notes.append(
                f"The valley over {weights.table.symbols[0]} is too thin to draw, so the "
                "contours use the model's height at the mean."
            )
        self._all, target = self._shifted(weights.w), self._shifted(best.weights)
        self.window: Window
        if count == 1:
            self.titles, self.window = [titles[0], "MSE"], ranges
            return
        self.at = [self._all[k] for k in pair]
        self.titles = [live.Pick(k, titles) if count > 2 else titles[k] for k in pair]
        # With two weights nothing here is a formula, and plotly draws the contours once.
        table: Any = live.array if count > 2 else np.asarray
        self.window = [table(ranges)[k] for k in pair]
        root = np.vstack([root, np.zeros(count)])  # A row to work on, even at rank 0.
        columns = np.column_stack([table(root)[:, k] for k in pair])
        self.best = [table(target)[k] for k in pair]
        if count == 2:
            self.bowl = Bowl.of(columns, self.best, best.mse)
        else:
            self.bowl = Bowl.of(columns, self.at, best.mse, root @ (self._all - target))
            self.notes.append("The contours hold the other weights at their sliders.")

    def _shifted(self, w: Any, sign: int = 1) -> Any:
        return w + np.eye(len(self.shift))[0] * sign * (self.shift @ w)

    def _moved(self, u: Any, v: Any) -> list[tuple[live.Slider, Any]]:
        places = np.arange(len(self.shift))
        moved = np.where(places == self.pair[0], u, np.where(places == self.pair[1], v, self._all))
        return self.weights.at(self._shifted(moved, -1))

    def around(self, radius: float) -> Window:
        """Widen the window, at most fivefold, to hold the contour of this radius about the best."""
        window = []
        for (low, high), best, reach in zip(self.window, self.best, self.bowl.reach, strict=True):
            room = np.minimum(radius * reach, 2 * (high - low))
            window.append([np.minimum(low, best - room), np.maximum(high, best + room)])
        return window

    def trail(self, length: int) -> list[Any]:
        """Return the two coordinates of the dot's latest places."""
        places = live.Trail("trail", self._all, length, continuous=True)
        return [places[:, k] for k in self.pair]

    def panel(
        self, extra: Sequence[marks.Trace] = (), *, reveal: bool = True, **options: Any
    ) -> live.Panel:
        """Return the contours with the dot on its own contour or, for one weight, a parabola."""
        if len(self.weights.sliders) == 1:
            return self._parabola(**options)
        bowl, window = self.bowl, self.window
        own = marks.curve(*bowl.ring(bowl.radius(*self.at), window), width=1.5)
        best = bottom_marks(bowl, window) if reveal else []
        return live.Panel(
            [*contours(bowl, window), *extra, own, *best, marks.spot(*self.at)],
            gesture=live.Drag(self.at[0], self.at[1], self._moved),
            description="Contours of the MSE over two weights, with yours as a dot to drag",
            **weight_axes(self.titles, window, swapped=isinstance(self.pair[0], live.Formula))
            | options,
        )

    def _parabola(self, **options: Any) -> live.Panel:
        (slider,), best = self.weights.sliders, self.weights.table.best
        along = np.linspace(self.window[0][0], self.window[0][1], 101)
        mse = best.mse + np.sum(design_root(best) ** 2) * (along - best.weights[0]) ** 2
        return live.Panel(
            [
                marks.curve(along, mse, color=colors.GUIDE, width=2),
                marks.spot(slider, self.weights.mse),
            ],
            gesture=live.Drag(slider, self.weights.mse),
            description="The MSE against the weight, with yours as a dot to drag",
            **weight_axes(self.titles, [self.window[0], padded(mse, [0])]) | options,
        )

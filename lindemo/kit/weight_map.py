"""The weights as a dot that can be dragged over the MSE's contours."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np

from lindemo import live
from lindemo.kit import colors, marks
from lindemo.kit.contours import bottom_marks, contours, weight_axes
from lindemo.kit.weights import Weights
from lindemo.live import Formula, Value
from lindemo.live.ranges import padded
from lindemo.maths.bowl import Bowl, Window, design_factor

#: Past this ratio of a feature's mean to its spread, the valley is thinner than a few pixels.
THINNEST = 20
#: The dot catches on the bottom from this share of an axis away: a pixel or two.
_CATCH = 1 / 150


class WeightMap:
    """The bowl over a `pair` of weights (positions, or formulas), the rest held at their sliders.

    The dot is `at` two coordinates, with `titles`, in a `window`. If the valley would be too thin
    to see, the intercept's axis shows the model's height at the mean. One weight gives a parabola.
    `contour_marks` and `best_marks` list the traces, for a lesson.

    >>> from lindemo.kit import read
    >>> surface = WeightMap(Weights(read({"x": [0, 1, 2], "y": [1, 3, 5]}, "y")))
    >>> surface.titles, np.round(surface.bottom, 6).tolist()
    (['w₀ intercept', 'w₁ x'], [1.0, 2.0])
    """

    def __init__(self, weights: Weights, pair: Sequence[Value] = (0, 1)) -> None:
        _check(weights, pair)
        self.weights, best, count = weights, weights.table.best, len(weights.sliders)
        factor, titles = design_factor(best), [slider.label for slider in weights.sliders]
        ranges = np.array([padded([s.low, s.high], margin=0.02) for s in weights.sliders])
        sizes = np.linalg.norm(best.factor, axis=0)
        self._shift, self.notes = np.zeros(count), []
        if np.any((np.abs(best.means) > THINNEST * sizes) & (sizes > 0)):
            self._shift[1:] = best.means
            factor = factor - np.outer(factor[:, 0], self._shift)
            titles[0] = "height at the mean"
            ranges[0] = best.y_mean + weights.table.closeness.spread * np.array([-2.5, 2])
            self.notes.append(
                f"The valley over {weights.table.symbols[0]} is too thin to draw, so the "
                "contours use the model's height at the mean."
            )
        self._all, target = self._shifted(weights.w), self._shifted(best.weights)
        self._pair: list[Any] = [*pair[:count]]
        self._swapped = any(isinstance(k, Formula) for k in pair)
        # Unless the pair can change, plotly draws the axes once, and two weights' contours too.
        listed: Any = live.array if self._swapped else np.asarray
        self.at = [self._all[k] for k in self._pair]
        self.titles = [live.Pick(k, titles) if self._swapped else titles[k] for k in self._pair]
        self.window: Window = [listed(ranges)[k] for k in self._pair]
        self.best = [listed(target)[k] for k in self._pair]
        #: Where the MSE is lowest with the other weights as they are.
        self.bottom = self.best
        if count == 1:
            along = np.linspace(ranges[0, 0], ranges[0, 1], 101)
            mse = best.mse + np.sum(factor**2) * (along - target[0]) ** 2
            self.contour_marks = [marks.curve(along, mse, color=colors.GUIDE, width=2)]
            self.best_marks = [marks.spot(*target, best.mse, color=colors.OPTIMUM, symbol="x")]
            self.window.append(padded(mse, [0]))
            return
        factor = np.vstack([factor, np.zeros(count)])  # A row to work on, even at rank 0.
        columns = np.column_stack([listed(factor)[:, k] for k in self._pair])
        if count == 2:
            self.bowl = Bowl.of(columns, self.best, best.mse)
        else:
            self.bowl = Bowl.of(columns, self.at, best.mse, factor @ (self._all - target))
            self.notes.append("The contours hold the other weights at their sliders.")
        self.bottom = [self.bowl.u, self.bowl.v]
        ring = self.bowl.ring(self.bowl.radius(*self.at), self.window)
        # The labels keep clear of the dot and its ring, as these first stand.
        taken = live.evaluate(np.vstack([self.at, np.column_stack(ring)[::8]]))
        shading = contours(self.bowl, self.window, avoid=taken[np.isfinite(taken).all(axis=1)])
        self.contour_marks = [*shading, marks.curve(*ring, width=1.5)]
        self.best_marks = bottom_marks(self.bowl, self.window)

    def moved(self, *place: Value, others: Value | None = None) -> list[tuple[live.Slider, Value]]:
        """Return the changes that put the dot at a place, and the rest as in (p,) `others`."""
        moved = self._all if others is None else self._shifted(others)
        for k, at in zip(self._pair, place, strict=True):
            moved = np.where(np.arange(len(self._shift)) == k, at, moved)
        return self.weights.at(self._shifted(moved, -1))

    def around(self, radius: float) -> Window:
        """Widen the window, at most fivefold, to hold the contour of this radius about the best."""
        window = []
        for (low, high), best, reach in zip(self.window, self.best, self.bowl.reach, strict=True):
            room = np.minimum(radius * reach, 2 * (high - low))
            window.append([np.minimum(low, best - room), np.maximum(high, best + room)])
        return window

    def trail(self, length: int) -> list[Formula]:
        """Return the coordinates of the dot's latest places."""
        places = live.Trail("trail", self._all, length, continuous=True)
        return [places[:, k] for k in self._pair]

    def panel(
        self, extra: Sequence[marks.Trace] = (), *, reveal: bool = True, **options: Any
    ) -> live.Panel:
        """Return the plot, with `extra` traces under the dot. `reveal` marks the bottom."""
        u, v = [*self.at, self.weights.mse][:2]
        shape = "Contours of the MSE over two weights" if self.at[1:] else "The MSE by the weight"
        usual: dict[str, Any] = dict(
            weight_axes([*self.titles, "MSE"][:2], self.window, self._swapped),
            gesture=live.Drag(u, v, self._dragged, label="your weights"),
            description=f"{shape}, with yours as a dot to drag",
            name="weights",
        )
        traces = [*self.contour_marks, *extra, *(self.best_marks if reveal else [])]
        return live.Panel([*traces, marks.spot(u, v)], **usual | options)

    def _shifted(self, w: Any, sign: int = 1) -> Any:
        return w + np.eye(len(self._shift))[0] * sign * (self._shift @ w)

    def _dragged(self, u: Formula, v: Formula) -> list[tuple[live.Slider, Value]]:
        """Catch on the valley's bed and on its bottom, which may be narrower than a pixel."""
        across, up = (_CATCH * (high - low) for low, high in self.window)
        if len(self.at) == 1:
            return self.moved(np.where(abs(u - self.bottom[0]) < across, self.bottom[0], u))
        bowl = self.bowl
        on_bed = abs(u - bowl.bed(v)) < np.hypot(across, bowl.lean * up)
        there = (abs(u - bowl.u) < 2 * across) & (abs(v - bowl.v) < 2 * up)
        caught = np.where(on_bed, bowl.bed(v), u)
        return self.moved(np.where(there, bowl.u, caught), np.where(there, bowl.v, v))


def _check(weights: Weights, pair: Sequence[Value]) -> None:
    if not isinstance(weights, Weights):
        raise TypeError(
            f"WeightMap needs sliders for its dot to move, and a {type(weights).__name__} has "
            "none. Give it kit.Weights(table)."
        )
    count = len(weights.sliders)
    given = list(pair) if np.iterable(pair) else [pair]
    plain = [k for k in given[:count] if not isinstance(k, Formula)]
    known = {k for k in plain if isinstance(k, Integral) and 0 <= int(k) < count}
    if len(given) != 2 or len(known) < len(plain):
        raise ValueError(
            f"pair takes the positions of two different weights, from 0 to {count - 1} "
            f"({', '.join(weights.table.weight_names)}), not {pair!r}."
        )

"""A slider for each weight of a linear function, and the ways in which a hand moves them."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from lindemo import live
from lindemo.kit.data import Data
from lindemo.kit.scales import weight_scales
from lindemo.live import Formula, Value
from lindemo.maths.closeness import Closeness
from lindemo.maths.ols import Array, Solution
from lindemo.maths.ratio import ratio

Changes = list[tuple[live.Slider, Value]]
#: The first state of the pivot toggle: None decides from the data, and "never" leaves it out.
Pivot = bool | Literal["never"] | None
#: Two slopes are tied together if tuning them in turn could take more moves than this.
_PATIENCE = 8


class Sliders:
    """`sliders` named w0, w1, …, for a table's weights, whatever loss they are tuned to.

    Their ranges hold the weights of `goal`, and their steps are fine enough to come `near` it.
    `start` gives their first values; by default the function starts flat.
    """

    def __init__(
        self,
        table: Data,
        goal: Solution,
        near: Closeness,
        start: Array | None = None,
        pivot: Pivot = None,
    ) -> None:
        self.table, self._goal, scales = table, goal, weight_scales(goal, near)
        labels = map("{} {}".format, table.symbols, table.weight_names)
        firsts = [scale.start for scale in scales] if start is None else start
        self.sliders = [
            live.Slider(f"w{j}", *scale[:3], value=first, label=label)
            for j, scale, first, label in zip(
                table.weight_numbers, scales, firsts, labels, strict=True
            )
        ]
        self.w: Formula = live.array(self.sliders)
        self._sizes = np.linalg.norm(goal.factor, axis=0)
        self.pivot: live.Toggle | None = None
        self._overlap = 0.0 if pivot == "never" else _overlap(goal, near)
        if (table.intercept and table.names and pivot != "never") or self._overlap:
            needed = bool(self._overlap or np.any(np.abs(goal.means) > 0.3 * self._sizes))
            aids = ["pivot at the mean"] if table.intercept else []
            aids += ["move {} with {}".format(*table.symbols[-2:])] if self._overlap else []
            label = ", and ".join(aids).capitalize()
            on = needed if pivot is None else bool(pivot)
            self.pivot = live.Toggle("pivot", on, label=label)
            self._tie_together(self.pivot, near.spread)
        #: Whether a slope's slider turns the function about the mean of the features.
        self.centred: Value = False if self.pivot is None else self.pivot

    @property
    def controls(self) -> list[live.Part | None]:
        """The sliders, then the pivot toggle if there is one."""
        return [*self.sliders, self.pivot]

    def at(self, w: Iterable[Value]) -> Changes:
        """Return the changes that put the sliders at (p,) weights, for a button or a step."""
        return list(zip(self.sliders, w, strict=True))

    @property
    def best(self) -> Changes:
        """The changes that put the sliders at the best weights."""
        return self.at(self._goal.weights)

    def reveal_button(self) -> live.Button:
        """Offer a glide to the best weights."""
        return live.Button("reveal", "Reveal", self.best, seconds=1.2)

    def lifted(self, rise: Value) -> Changes:
        """Return the change that raises the function by `rise` everywhere."""
        w0 = self.sliders[0]
        return [(w0, _tidy(w0 + rise, w0))]

    def tilted(self, j: int, rise: Value, at: float, about: float) -> Changes:
        """Return the changes that raise it where feature j is `at`, hinged at `about`."""
        slider = self.sliders[j + self.table.intercept]
        slope = _tidy(slider + rise / (at - about), slider)
        hinge = self.lifted(about * (slider - slope)) if self.table.intercept else []
        return [(slider, slope), *hinge]

    def untangled(self, centred: Formula) -> Formula:
        """Turn (..., p) values for the `centred` columns into those for what each slider moves."""
        if self.pivot is None or not self._overlap:
            return centred
        last = np.eye(len(self.sliders))[-1]
        return centred - self.pivot * self._overlap * centred[..., -2:-1] * last

    def guide(
        self, xte: Formula, error: Value, curvatures: Value | None, bars: bool = True
    ) -> None:
        """Show the (p,) entries of Xᵀe as bars, and let each slider catch where its entry is 0.

        `error` is the errors' root mean square. `curvatures` say how quickly each entry falls as
        its slider moves; None means those of least squares.
        """
        n, sizes = self.table.n, np.hypot(self._sizes, np.where(self.centred, 0, self._goal.means))
        if self._overlap:
            own = np.linalg.norm(self._goal.factor @ [-self._overlap, 1])
            sizes = np.hstack([sizes[0], np.where(self.centred, own, sizes[1])])
        sizes = np.hstack([1.0, sizes]) if self.table.intercept else sizes
        lowest = self.w + ratio(xte, n * sizes**2 if curvatures is None else curvatures)
        # The cosine of the angle between e and each column has no units, so the bars compare.
        cosines = ratio(xte, n * sizes * error)
        # A square root keeps the last few percent visible.
        lengths = np.sign(cosines) * np.sqrt(abs(cosines))
        for j, slider in enumerate(self.sliders):
            slider.detent = _tidy(lowest[j], slider)
            if bars:
                slider.gauge = live.Number(xte[j], name=f"xte{slider.name[1:]}"), lengths[j]

    def _tie_together(self, pivot: live.Toggle, spread: float) -> None:
        """Let a slope's slider take earlier weights along, which stops the weights fighting."""
        goal, w0, first = self._goal, self.sliders[0], int(self.table.intercept)

        def tie(slope: live.Slider, shares: list[tuple[live.Slider, float]]) -> None:
            slope.on_drag = lambda new: [(w, w - pivot * k * (new - slope)) for w, k in shares]

        for j, (slope, mean) in enumerate(zip(self.sliders[first:], goal.means, strict=True)):
            overlap = self._overlap if j else 0.0
            shares = [
                (w0, first * (mean - overlap * goal.means[0])),
                (self.sliders[first], overlap),
            ]
            tie(slope, [(w, k) for w, k in shares if k])
        if first and w0.high - w0.low > 40 * spread:
            # With a year as a feature, one pixel of the whole range would throw the model out of
            # sight. So the track spans the heights near the data, wherever the slopes have put w₀.
            level = goal.y_mean - goal.means @ self.w[1:]
            ends = level - 2.5 * spread, level + 2 * spread
            w0.track = np.where(pivot, ends[0], w0.low), np.where(pivot, ends[1], w0.high)


def _overlap(goal: Solution, near: Closeness) -> float:
    """Return the slope of the second of two features on the first, if they would fight; else 0.

    Tuned in turn, each move leaves r² of the excess, where r is the features' correlation.
    """
    if len(goal.slopes) != 2 or goal.rank < len(goal.weights):
        return 0.0
    sizes = np.linalg.norm(goal.factor, axis=0)
    r = np.prod(goal.factor / sizes, axis=1).sum()
    left = np.sum((goal.factor @ goal.slopes) ** 2) * r ** (2 * _PATIENCE)
    return float(r * sizes[1] / sizes[0]) if left > near.allowance else 0.0


def _tidy(value: Value, slider: live.Slider) -> Formula:
    """Round to the digits that a slider's box shows, which are finer than closeness needs."""
    return live.array(value).round(slider.decimals + 1)

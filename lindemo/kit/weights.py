"""A slider for each weight of a linear model, and the ways in which a hand moves them."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from lindemo import live
from lindemo.kit.data import Data
from lindemo.kit.model import Model
from lindemo.kit.scales import weight_scales
from lindemo.live import Formula, Value
from lindemo.maths.ols import Array
from lindemo.maths.ratio import ratio

MAX_SLIDERS = 12

Changes = list[tuple[live.Slider, Value]]


class Weights(Model):
    """A model whose weights are `sliders` named w0, w1, …, with ranges that suit the table.

    Past 12 weights, those that matter least are held still, and `table` has only the others.
    `start` gives all the first weights; by default the model starts flat. `pivot` is the first
    state of the "Pivot at the mean" toggle: None decides from the data, and "never" leaves it out.
    `gauges` puts a bar beside each slider that points the way to move it.

    >>> from lindemo.kit import read
    >>> weights = Weights(read({"x": [0, 1, 2], "y": [1, 3, 4]}, "y"))
    >>> [slider.name for slider in weights.sliders]
    ['w0', 'w1']
    """

    def __init__(
        self,
        table: Data,
        start: ArrayLike | None = None,
        *,
        pivot: bool | Literal["never"] | None = None,
        gauges: bool = True,
    ) -> None:
        first = int(table.intercept)
        given = None if start is None else np.asarray(start, dtype=float)
        table = table.narrowed(MAX_SLIDERS - first, None if given is None else given[first:])
        scales = weight_scales(table.best, table.closeness)
        self.sliders = [
            live.Slider(
                f"w{j}",
                *scale[:3],
                value=scale.start if given is None else given[j - 1 + first],
                label=f"{symbol} {name}",
            )
            for j, scale, symbol, name in zip(
                table.weight_numbers, scales, table.symbols, table.weight_names, strict=True
            )
        ]
        super().__init__(table, list(self.sliders))
        self._sizes = np.linalg.norm(table.best.root, axis=0)
        self.pivot = self._add_pivot(pivot) if first and table.names and pivot != "never" else None
        self._guide_the_hand(gauges)

    @property
    def controls(self) -> list[live.Part | None]:
        """The sliders, then the pivot toggle if there is one."""
        return [*self.sliders, self.pivot]

    @property
    def notes(self) -> list[str]:
        """The table's notes, and whether its best weights are unique."""
        tied = "The columns are dependent, so many weights share the best MSE."
        return [*self.table.notes, *([tied] if self.table.best.rank < len(self.sliders) else [])]

    def at(self, w: Value | Sequence[Value]) -> Changes:
        """Return the changes that put the sliders at (p,) weights, for a button or a step."""
        return list(zip(self.sliders, w, strict=True))

    @property
    def best(self) -> Changes:
        """The changes that put the sliders at the least-squares weights."""
        return self.at(self.table.best.weights)

    def reveal_button(self) -> live.Button:
        """Offer a glide to the best weights."""
        return live.Button("reveal", "Reveal", self.best, seconds=1.2)

    def lifted(self, rise: Value) -> Changes:
        """Return the change that raises every prediction by `rise`."""
        w0 = self.sliders[0]
        return [(w0, _tidy(w0 + rise, w0))]

    def tilted(self, j: int, rise: Value, at: float, about: float) -> Changes:
        """Return the changes that raise the model where feature j is `at`, hinged at `about`."""
        slider = self.sliders[j + self.table.intercept]
        slope = _tidy(slider + rise / (at - about), slider)
        return [(slider, slope), *self._hinged(about * (slope - slider))]

    def _hinged(self, swing: Value) -> Changes:
        return self.lifted(-swing) if self.table.intercept else []

    def _add_pivot(self, on: bool | None) -> live.Toggle:
        """Let a slope's slider turn the model about the mean, which stops the weights fighting."""
        best, spread = self.table.best, self.table.closeness.spread
        needed = bool(np.any(np.abs(best.means) > 0.3 * self._sizes))
        pivot = live.Toggle("pivot", needed if on is None else on, label="Pivot at the mean")
        w0, *slopes = self.sliders

        def tie(slope: live.Slider, mean: float) -> None:
            slope.on_drag = lambda new: [(w0, w0 - pivot * mean * (new - slope))]

        for slope, mean in zip(slopes, best.means, strict=True):
            tie(slope, mean)
        if w0.high - w0.low > 40 * spread:
            # With a year as a feature, one pixel of the whole range would throw the model out of
            # sight. So the track spans the heights near the data, wherever the slopes have put w₀.
            level = best.y_mean - best.means @ self.slopes
            ends = level - 2.5 * spread, level + 2 * spread
            w0.track = np.where(pivot, ends[0], w0.low), np.where(pivot, ends[1], w0.high)
        return pivot

    def _guide_the_hand(self, gauges: bool) -> None:
        """Let each slider catch where its entry of Xᵀe is 0, and show that entry as a bar."""
        table, centred = self.table, False if self.pivot is None else self.pivot
        sizes = np.hypot(self._sizes, np.where(centred, 0, table.best.means))
        sizes = np.hstack([1.0, sizes]) if table.intercept else sizes
        xte = self.xte(centred)
        # Each column's correlation with the errors, in y's units, so that the bars compare.
        pulls = ratio(xte / table.n, sizes)
        lowest = self.w + ratio(pulls, sizes)
        cosines = pulls / np.sqrt(self.mse + table.closeness.allowance)
        # A square root keeps the last few percent visible.
        lengths = np.sign(cosines) * np.sqrt(abs(cosines))
        for j, slider in enumerate(self.sliders):
            slider.detent = _tidy(lowest[j], slider)
            if gauges:
                slider.gauge = live.Number(xte[j], name=f"xte{slider.name[1:]}"), lengths[j]


def _tidy(value: Value, slider: live.Slider) -> Formula:
    """Round to the digits that a slider's box shows, which are finer than closeness needs."""
    return np.round(value, slider.decimals + 1)


class WeightsDemo(live.Demo):
    """A demo of `Weights`, whose `weights`, `mse` and `best_mse` can be read from Python.

    >>> from lindemo.kit import read
    >>> weights = Weights(read({"x": [0, 1, 2], "y": [1, 3, 4]}, "y"))
    >>> demo = WeightsDemo("A line", weights, controls=weights.controls)
    >>> demo.weights = [1, 1]
    >>> round(demo.mse, 3)
    0.667
    """

    def __init__(self, title: str, weights: Weights, *args: Any, **kwargs: Any) -> None:
        table = weights.table
        self._places = np.array(table.weight_numbers) - (not table.intercept)
        self._held = np.hstack([[0.0] * table.intercept, table.held])
        self._sliders = [slider.name for slider in weights.sliders]
        values = {"mse": weights.mse, "best_mse": table.best.mse, **kwargs.pop("values", {})}
        super().__init__(title, *args, values=values, **kwargs)

    @property
    def weights(self) -> Array:
        """All the weights, the intercept first. Assign a list to set them together."""
        values = self._held.copy()
        values[self._places] = [getattr(self, name) for name in self._sliders]
        values.flags.writeable = False  # Or `demo.weights[0] = 1` would silently move nothing.
        return values

    @weights.setter
    def weights(self, values: ArrayLike) -> None:
        given, count = np.ravel(values), len(self._held)
        if len(given) != count:
            names = f" ({', '.join(self._sliders)})" if count == len(self._sliders) else ""
            raise ValueError(f"weights needs {count} numbers{names}, not {len(given)}.")
        for place in np.setdiff1d(np.arange(count), self._places):
            if not np.isclose(given[place], self._held[place], rtol=1e-6, atol=0):
                raise ValueError(
                    f"weights[{place}] has no slider, and is held at {self._held[place].item()!r}. "
                    f"Only {', '.join(self._sliders)} can change."
                )
        self.set(**dict(zip(self._sliders, given[self._places].tolist(), strict=True)))

"""A slider for each weight of a linear model, and the formulas that follow from them."""

import copy
from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.demos.shared.scales import spread_of, weight_scales
from lindemo.inputs import Problem
from lindemo.kit import colors
from lindemo.maths import ols

MAX_WEIGHTS = 12


class Weights:
    """The sliders `w`, with the exact MSE and Xᵀe over all rows, at a cost that ignores n.

    `start` gives the first weights; by default the model starts flat. `pivot` is the first state
    of the "pivot at the mean" toggle: None decides from the data, and "never" leaves it out.
    """

    def __init__(self, problem: Problem, start: Any = None, pivot: Any = None) -> None:
        count = len(problem.weight_names)
        if count > MAX_WEIGHTS:
            raise ValueError(
                f"These columns make {count} weights, and at most {MAX_WEIGHTS} can have sliders. "
                "Name fewer columns with x=[...]; a text column takes a weight for each level."
            )
        self.problem = problem
        self.best = best = ols.solve(problem.features, problem.y, problem.intercept)
        self.spread = spread_of(problem.y, best)
        self.perfect = best.mse < (1e-10 * self.spread) ** 2
        #: The excess MSE that counts as close. Nothing is within 1% of a perfect fit's zero.
        self.slack = (0.01 * self.spread) ** 2 if self.perfect else 0.01 * best.mse

        numbers = range(0, count) if problem.intercept else range(1, count + 1)
        self.symbols = [notation.current().weight(j) for j in numbers]
        scales = weight_scales(best, self.spread, self.slack)
        starts = [scale.start for scale in scales] if start is None else start
        self.sliders = [
            live.Slider(f"w{j}", *scale[:3], value=value, label=f"{symbol} {name}")
            for j, scale, value, symbol, name in zip(
                numbers, scales, starts, self.symbols, problem.weight_names, strict=True
            )
        ]
        self._follow(live.array(self.sliders))
        self.pivot = None
        if problem.intercept and count > 1 and pivot != "never":
            self.pivot = self._add_pivot(pivot)

    def _follow(self, w: Any) -> None:
        problem, best = self.problem, self.best
        self.w = w
        self.slopes = self.w[int(problem.intercept) :]

        # Measured from the optimum, the MSE is a sum of squares, and no digits cancel.
        self.tilt = self.slopes - best.slopes
        self.lift = self.w[0] - best.weights[0] + best.means @ self.tilt if problem.intercept else 0
        self.excess = np.sum((best.root @ self.tilt) ** 2) + self.lift**2
        self.mse = best.mse + self.excess
        self.at_best = self.excess <= 1e-14 * self.slack

    def at(self, w: Any) -> "Weights":
        """Return the same formulas for (p,) weights that follow from other controls."""
        moved = copy.copy(self)
        moved._follow(w)
        return moved

    def _add_pivot(self, on: bool | None) -> live.Toggle:
        """Let a slope's slider turn the model about the mean, which stops the weights fighting."""
        means, sizes = self.best.means, np.linalg.norm(self.best.root, axis=0)
        needed = bool(np.any(np.abs(means) > 0.3 * sizes))
        pivot = live.Toggle("pivot", needed if on is None else on, label="Pivot at the mean")
        w0, *slopes = self.sliders

        def tie(slope: live.Slider, mean: float) -> None:
            slope.on_drag = lambda new: [(w0, w0 - pivot * mean * (new - slope))]

        for slope, mean in zip(slopes, means, strict=True):
            tie(slope, mean)
        return pivot

    def predict(self, features: Any) -> Any:
        """Return the (m,) predictions for (m, d) features, as a formula."""
        return self.best.y_mean + self.lift + (features - self.best.means) @ self.slopes

    def xte(self, centred: Any = False) -> Any:
        """Return Xᵀe, of shape (p,): with X's features centred where `centred` is true."""
        best, n = self.best, self.problem.n
        for_slopes = -n * (best.root @ self.tilt) @ best.root
        if not self.problem.intercept:
            return for_slopes
        total = -n * self.lift
        return np.hstack([total, for_slopes + np.where(centred, 0, best.means * total)])

    def add_gauges(self) -> None:
        """Put each slider's entry of Xᵀe beside it, as a bar that points the way to move."""
        centred = False if self.pivot is None else self.pivot
        sizes = np.linalg.norm(self.best.root, axis=0)
        sizes = np.hypot(sizes, np.where(centred, 0, self.best.means))
        sizes = np.hstack([1.0, sizes]) if self.problem.intercept else sizes
        xte = self.xte(centred)
        # The cosine of the angle between e and each column has no units, so the bars compare.
        error = np.sqrt(self.mse + self.slack)
        cosines = np.where(sizes > 0, xte / (self.problem.n * sizes * error), 0)
        # A square root keeps the last few percent visible.
        lengths = np.sign(cosines) * np.sqrt(abs(cosines))
        for slider, entry, length in zip(self.sliders, xte, lengths, strict=True):
            slider.gauge = live.Number(entry, name=f"xte{slider.name[1:]}"), length

    @property
    def controls(self) -> list[live.Part]:
        """The sliders, then the pivot toggle if there is one."""
        return [*self.sliders, *([] if self.pivot is None else [self.pivot])]

    def reveal_button(self) -> live.Button:
        changes = list(zip(self.sliders, self.best.weights, strict=True))
        return live.Button("reveal", "Reveal", changes, seconds=1.2)

    def mse_readout(self) -> live.Readout:
        return live.Readout("mse", self.mse, label="MSE", format=self.mse_format)

    @property
    def mse_format(self) -> str:
        """Four digits or, for a perfect fit, decimals that show its rounding error as 0."""
        return f".{max(0, 6 - int(np.log10(self.spread**2)))}f" if self.perfect else ".4g"

    def meter(self) -> live.Meter:
        """Split the MSE into what no weights can remove, and the student's excess."""
        form = self.mse_format
        floor = live.Readout(
            "best_mse", self.best.mse, label="best possible", format=form, color=colors.OPTIMUM
        )
        excess = live.Readout(
            "excess",
            np.where(self.at_best, 0, self.excess),
            label="your excess",
            format=form,
            color=colors.RESIDUAL,
        )
        return live.Meter([floor, excess], np.maximum(self.mse, 300 * self.slack))

    def equation(self) -> live.Line:
        """Write the model out, with live numbers."""
        pieces: list[Any] = [notation.current().h, " ="]
        names = [""] * self.problem.intercept + [f"·{name}" for name in self.problem.names]
        for slider, name in zip(self.sliders, names, strict=True):
            sign = "" if slider is self.sliders[0] else "+"
            pieces += [" ", live.Text(live.Number(slider, f"{sign}.{slider.decimals + 1}f"), name)]
        return live.Line(*pieces)

    def code(self) -> live.Line:
        """Write the weights as a line of Python, which outlasts a run of the notebook."""
        numbers = [live.Number(slider, f".{slider.decimals + 2}x") for slider in self.sliders]
        listed = [piece for number in numbers for piece in (", ", number)][1:]
        return live.Line(f"{notation.current().w} = [", *listed, "]", style="code")

    def status(self, advice: str) -> live.Line:
        """Give the advice, until the student comes close to the best MSE and then reaches it."""
        close = self.excess <= self.slack
        near = "✓ Almost a perfect fit." if self.perfect else "✓ Within 1% of the best MSE."
        there = "✓ The best fit: Xᵀe = 0, the normal equations."
        stage = 1.0 * close + self.at_best
        return live.Line(live.Pick(stage, [advice, near, there]), style="status", highlight=close)

    @property
    def notes(self) -> list[str]:
        """What was done to the table, and whether its best weights are unique."""
        tied = "The columns are dependent, so many weights share the best MSE."
        return [*self.problem.notes, *[tied] * (self.best.rank < len(self.sliders))]


class WeightsDemo(live.Demo):
    """A demo whose sliders include a linear model's weights."""

    def __init__(self, title: str, weights: Weights, *args: Any, **kwargs: Any) -> None:
        self._weight_names = [slider.name for slider in weights.sliders]
        values = {"mse": weights.mse, "best_mse": weights.best.mse, **kwargs.pop("values", {})}
        super().__init__(title, *args, values=values, **kwargs)

    @property
    def weights(self) -> ols.Array:
        """All the weights, the intercept first. Assign a list to set them together."""
        values = np.array([getattr(self, name) for name in self._weight_names])
        values.flags.writeable = False  # Or `demo.weights[0] = 1` would silently move nothing.
        return values

    @weights.setter
    def weights(self, values: Any) -> None:
        names, values = self._weight_names, np.ravel(values).tolist()
        if len(values) != len(names):
            raise ValueError(
                f"weights needs {len(names)} numbers ({', '.join(names)}), not {len(values)}."
            )
        self.set(**dict(zip(names, values, strict=True)))

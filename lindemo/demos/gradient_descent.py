"""Gradient descent zigzags, crawls or diverges in a thin valley; standardising makes it round."""

from typing import Any

import numpy as np

from lindemo import live
from lindemo.demos.shared.contours import axes, bottom, contours, spot
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.fit_view import FitView
from lindemo.demos.shared.one_feature import read_one_feature
from lindemo.demos.shared.progress import progress
from lindemo.demos.shared.weights import Weights
from lindemo.kit import colors, marks
from lindemo.maths.bowl import Bowl, design_root
from lindemo.maths.descent import Descent

STEPS = np.arange(101)
ASPECT = 1.3


def gradient_descent_demo(data: Any = None, y: Any = None, x: Any = None) -> live.Demo:
    """Show 100 steps of gradient descent for a line, on the MSE's contours and beside the fit.

    `w0` and `w1` are the start, and `weights` are those after `step` steps, in the data's units.

    >>> demo = gradient_descent_demo()
    >>> demo.set(standardize=True, rate=0.5, step=1)
    >>> round(demo.mse, 4), round(demo.best_mse, 4)
    (1.4501, 1.4501)
    """
    problem = read_one_feature(*or_default(data, y, x, ("tips", "tip", "size")))
    # From zero, as is usual, unless that line is so far off that the data would shrink to a streak.
    near_zero = abs(problem.y.mean()) < 10 * problem.y.std()
    start = Weights(problem, [0, 0] if near_zero else None, pivot="never")
    best = start.best
    raw = _Run(start, 0, 1)
    scaled = _Run(start, best.means[0], float(np.linalg.norm(best.root)) or 1)

    first = float(f"{0.94 * raw.descent.limit:.2g}")
    rate = live.Slider("rate", first / 50, 2, value=first, label="Step size", log=True)
    step = live.Choice("step", STEPS, value=12, label="Step")
    standardize = live.Toggle("standardize", label="Standardise x")

    def either(get: Any) -> Any:
        return np.where(standardize, get(scaled), get(raw))

    now = start.at(either(lambda run: run.path(rate)[step] @ run.back.T))
    excess = either(lambda run: run.bowl.radius(*run.path(rate).T) ** 2)
    limit = either(lambda run: run.descent.limit)
    last = either(lambda run: run.descent.last_step(rate))
    fit = FitView(now, limit=1000)

    advice = live.Pick(standardize, [", or standardise.", "."])
    verdicts = [
        "Still on its way: the step size must suit the steep walls, so the valley's bed is slow.",
        "Still on its way: take more steps, or try another step size.",
        "✓ Within 1% of the best MSE." if not start.perfect else "✓ Almost a perfect fit.",
        live.Text("Diverging: each step overshoots further. Lower the step size", advice),
        live.Text("Diverged, and stopped at step ", live.Number(last, ".0f"), "."),
    ]
    close = (now.excess <= start.slack) & (rate <= limit)
    thin = raw.descent.curvatures[0] > 10 * raw.descent.curvatures[-1]
    on_its_way = np.where(close, 2, standardize | (rate < limit / 2) | ~thin)
    verdict = np.where(rate > limit, 3 + (step > last), on_its_way)

    return live.Demo(
        f"Gradient descent for {problem.y_name}",
        [[raw.panel(rate, step, ~standardize), scaled.panel(rate, step, standardize)], fit.panel],
        controls=[
            rate,
            step,
            live.Button("play", "Play", [(step, STEPS[-1])], start=[(step, 0)], seconds=6),
            standardize,
            live.Line(live.Pick(verdict, verdicts), style="status", highlight=close),
        ],
        readouts=[
            now.mse_readout(),
            live.Readout("best_mse", best.mse, label="best possible", format=start.mse_format),
            live.Readout("rate_limit", limit, label="diverges above step size", format=".3g"),
            progress(excess / start.slack, step == STEPS, "MSE by step"),
        ],
        notes=[*start.notes, *fit.notes],
        values={"weights": now.w},
        wide=True,
    )


class _Run:
    """Descent with (x − centre)/scale as the feature, in that feature's own weights."""

    def __init__(self, start: Weights, centre: float, scale: float) -> None:
        self.weights, self.plain = start, (centre, scale) == (0, 1)
        forth = np.array([[1, centre], [0, scale]])
        self.back = np.array([[1, -centre / scale], [0, 1 / scale]])
        self.start, target = forth @ start.w, forth @ start.best.weights
        self.root = design_root(start.best) @ self.back
        self.descent = Descent(self.root, target)
        self.bowl = Bowl.of(self.root, target, start.best.mse)

    def path(self, rate: live.Slider) -> Any:
        return self.descent.path(self.start, rate, STEPS)

    def panel(self, rate: live.Slider, step: live.Choice, visible: Any) -> live.Panel:
        window, aspect = self._window()
        path = self.path(rate)
        so_far = np.where((step >= STEPS)[:, None], path, np.nan).T
        titles = [f"{s.label}" for s in self.weights.sliders]
        titles[1] += "" if self.plain else ", standardised"
        first_steps = live.evaluate(path)[:15]  # The long ones, which would cross a label.
        return live.Panel(
            [
                *contours(self.bowl, window, avoid=first_steps),
                *bottom(self.bowl, window, name="best"),
                marks.curve(*path.T, width=1, opacity=0.25),
                marks.curve(*so_far, width=1.5, name="path"),
                marks.points(*so_far, color=colors.MODEL, size=4),
                spot(*path[step]),
                spot(*self.start, color=colors.ACCENT, symbol="square", name="start: drag it"),
            ],
            **axes(titles, window),
            gesture=live.Drag(self.start[0], self.start[1], self._moved),
            description="The path of gradient descent on the MSE's contours, from a start to drag",
            aspect=aspect,
            visible=visible,
        )

    def _moved(self, u: Any, v: Any) -> list[tuple[live.Slider, Any]]:
        return list(zip(self.weights.sliders, self.back @ np.hstack([u, v]), strict=True))

    def _window(self) -> tuple[Any, float | None]:
        """Frame the start and the bottom, if it can at equal scales, where steps look downhill."""
        best, sizes = self.descent.best, np.linalg.norm(self.root, axis=0)
        start = live.evaluate(self.start)
        # Just short of diverging, the path bounces between the start and its mirror image.
        bounce = self.descent.path(start, self.descent.limit, np.arange(2)) - best
        corners = np.vstack([bounce, 0.4 * (best - start)])
        least = 0.7 * self.weights.spread / np.where(sizes, sizes, 1)
        middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
        reach = np.maximum(0.6 * np.ptp(corners, axis=0), least)
        equal = np.max(reach / [ASPECT, 1]) * np.array([ASPECT, 1])
        fits = np.all(equal < 6 * reach)
        reach = equal if fits else reach
        window = (best + middle)[:, None] + reach[:, None] * [-1, 1]
        return window, ASPECT if fits else None

"""Tune a linear model's weights by hand, and watch the MSE fall to the optimum."""

from typing import Any

import numpy as np

from lindemo import live, theme
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.fit_view import FitView
from lindemo.demos.shared.weights import Weights, WeightsDemo
from lindemo.figures import marks
from lindemo.inputs import read_problem

ATTEMPTS = 20


def tune_demo(
    data: Any = None, y: Any = None, x: Any = None, intercept: bool = True, *, reveal: bool = True
) -> WeightsDemo:
    """Show a slider for each weight (at most 12) beside the model's fit and its MSE.

    `reveal=False` leaves out the button that goes to the best weights, for homework.

    >>> demo = tune_demo()
    >>> demo.weights = [5, 0.3, -0.7]
    >>> round(demo.mse, 3), round(demo.best_mse, 3)
    (3.816, 3.776)
    """
    problem = read_problem(*or_default(data, y, x, ("synthetic", "Y", None)), intercept)
    weights = Weights(problem)
    weights.add_gauges()
    view = FitView(weights, squares=True)
    advice = "Each bar is an entry of Xᵀe. Move its slider the way it points."

    return WeightsDemo(
        f"Tune a model of {problem.y_name}",
        weights,
        [view.panel],
        controls=[
            *weights.controls,
            *view.controls,
            live.Row(*[weights.reveal_button()] * reveal, *view.buttons),
            weights.status(advice),
            weights.code(),
        ],
        readouts=[weights.mse_readout(), weights.meter(), _attempts(weights), weights.equation()],
        notes=[*weights.notes, *view.notes],
    )


def _attempts(weights: Weights) -> live.Panel:
    """Trace the MSE after each move, on a scale that stretches out the last few percent."""
    trail = live.Trail("attempts", weights.mse, ATTEMPTS)
    height = np.log1p((trail - weights.best.mse) / weights.slack)
    height = height / np.max(np.where(np.isnan(height), 1, height))
    moves = np.arange(ATTEMPTS)
    return live.Panel(
        [
            marks.curve([-1, ATTEMPTS], [0, 0], color=theme.OPTIMUM, width=1.5, dash="dash"),
            marks.curve(moves, height, width=1.5),
            marks.points(moves, height, color=theme.MODEL, size=5),
        ],
        x=dict(visible=False, range=[-0.6, ATTEMPTS - 0.4]),
        y=dict(visible=False, range=[-0.12, 1.12]),
        title="MSE by attempt",
        description="The MSE after each of your moves, falling towards the best possible",
        small=True,
    )

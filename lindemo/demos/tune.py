"""Tune a linear model's weights by hand, and watch the MSE fall to the optimum."""

from typing import Any

from lindemo import live
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.fit_view import FitView
from lindemo.demos.shared.progress import progress
from lindemo.demos.shared.weights import Weights, WeightsDemo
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
    trail = live.Trail("attempts", weights.mse, ATTEMPTS)
    attempts = progress((trail - weights.best.mse) / weights.slack, True, "MSE by attempt")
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
        readouts=[weights.mse_readout(), weights.meter(), attempts, weights.equation()],
        notes=[*weights.notes, *view.notes],
    )

"""One weight vector in three spaces: the best h is the shadow of y on the span of X's columns."""

from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.demos.shared.fit_view import FitView
from lindemo.demos.shared.span_view import SpanView
from lindemo.demos.shared.weight_map import WeightMap
from lindemo.demos.shared.weights import Weights, WeightsDemo
from lindemo.inputs import read_problem
from lindemo.kit import colors
from lindemo.maths.bowl import design_root

#: Three rows, so that y really is an arrow in three dimensions. The best weights are 3 and 2.
EXAMPLE = {"x": [-1, 0, 2], "y": [3, 0, 8]}
#: The right-angle mark fades in over this many degrees.
NEARLY = 3


def projection_demo(
    data: Any = None, y: Any = None, x: Any = None, intercept: bool = True, *, reveal: bool = True
) -> WeightsDemo:
    """Show the weights (at most 12) as a fit, as a dot on the MSE's contours, and as h = Xw.

    `reveal=False` leaves out the Reveal button and the marks at the best weights, for homework.

    >>> demo = projection_demo()
    >>> demo.reveal()
    >>> demo.weights.round(6).tolist(), round(demo.mse, 3), demo.angle
    ([3.0, 2.0], 4.667, 90.0)
    """
    example = data is None
    if example:
        data, y = EXAMPLE, y or "y"
    problem = read_problem(data, y, x, intercept)
    start = [4.5, 1.0] if example and len(problem.weight_names) == 2 else None
    weights = Weights(problem, start, pivot="never" if example else None)

    # e is the best fit's error, which is square to the span, plus a part that lies in the span.
    rise, run = 0 if weights.perfect else np.sqrt(weights.best.mse), np.sqrt(weights.excess)
    there = weights.at_best
    angle = np.where(there, 90, np.degrees(np.arctan2(rise, run)))
    square = np.clip(1 - (90 - angle) / NEARLY, 0, 1)

    fit = _narrow(FitView(weights, limit=1000, scale=0.62, title="Data"))
    bowl = WeightMap(weights)
    span = SpanView(weights, square, reveal=reveal, title="Column space", weight=1.5)

    h = notation.current().h
    verdicts = [
        f"Move {h} within the span, to make e as short as you can.",
        f"Within {NEARLY}° of a right angle.",
        f"✓ y lies in the span, so {h} = y and e = 0."
        if weights.perfect
        else "✓ e is at a right angle to the span: Xᵀe = 0, the normal equations.",
    ]
    status = live.Line(
        live.Pick(1.0 * (square > 0) + there, verdicts), style="status", highlight=there
    )
    form = weights.mse_format
    length = np.sqrt(problem.n * weights.mse)
    pivot = [] if weights.pivot is None else [weights.pivot]
    buttons = [weights.reveal_button()] * reveal

    return WeightsDemo(
        f"Project {problem.y_name} on the span of X",
        weights,
        [fit.panel, bowl.panel(reveal=reveal, title="Weights"), span.panel],
        controls=[*weights.sliders, *span.controls, live.Row(*pivot, *buttons, status)],
        readouts=[
            live.Readout("error_length", length, label="‖e‖", format=form, color=colors.RESIDUAL),
            weights.mse_readout(),
            live.Readout("angle", angle, label="e to the span", format=".1f", unit="°"),
            *_xte(weights),
        ],
        notes=[*weights.notes, *fit.notes, *bowl.notes],
        values={"xte": weights.xte()},
        wide=True,
    )


def _narrow(fit: FitView) -> FitView:
    """Suit the fit to a third of the width: no legend, and more room for a plane."""
    fit.panel.traces = [trace | {"showlegend": False} for trace in fit.panel.traces]
    if "scene" in fit.panel.layout:
        fit.panel.weight = 1.3
    return fit


def _xte(weights: Weights) -> list[live.Part]:
    """Show each column's dot product with e, in decimals that write rounding error as 0."""
    usual = weights.problem.n * weights.spread * np.linalg.norm(design_root(weights.best), axis=0)
    forms = [f".{int(np.clip(4 - np.log10(size or 1), 0, 30))}f" for size in usual]
    names = [f"xte{slider.name[1:]}" for slider in weights.sliders]
    entries = list(zip(weights.xte(), forms, names, strict=True))
    if len(entries) > 3:
        listed = [piece for entry in entries for piece in (",  ", live.Number(*entry))]
        return [live.Line("Xᵀe = (", *listed[1:], ")")]
    return [
        live.Readout(name, value, label=f"Xᵀe: {column}", format=form)
        for (value, form, name), column in zip(entries, weights.problem.weight_names, strict=True)
    ]

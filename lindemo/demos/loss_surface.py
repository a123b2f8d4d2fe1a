"""Every model is one point on a bowl: drag the point, and the fit moves."""

from itertools import combinations
from typing import Any

import numpy as np

from lindemo import live
from lindemo.demos.shared.contours import axes
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.fit_view import FitView
from lindemo.demos.shared.weight_map import WeightMap
from lindemo.demos.shared.weights import Weights, WeightsDemo
from lindemo.inputs import read_problem
from lindemo.kit import colors, marks

TRAIL = 300


def loss_surface_demo(
    data: Any = None, y: Any = None, x: Any = None, intercept: bool = True, *, reveal: bool = True
) -> WeightsDemo:
    """Show the MSE over two of the weights (at most 12), as contours or a bowl, beside the fit.

    `reveal=False` leaves out the Reveal button and the mark at the bottom, for homework.

    >>> demo = loss_surface_demo()
    >>> demo.weights = [140, -8]
    >>> round(demo.mse, 2), round(demo.best_mse, 2)
    (97.83, 97.05)
    """
    default = "commute", "minutes", "departure_hour"
    problem = read_problem(*or_default(data, y, x, default), intercept)
    weights = Weights(problem)
    fit = FitView(weights, limit=1000, scale=0.85)
    pair, choices = _pair(weights)
    surface = WeightMap(weights, pair)

    if len(weights.sliders) == 1:
        views = [surface.panel(title="MSE")]
    else:
        view = live.Choice("view", ["contours", "bowl"], label="View")
        choices.append(view)
        trail = surface.trail(TRAIL)
        path = marks.curve(*trail, color=colors.ACCENT, width=2)
        flat = dict(title="MSE: drag the dot", visible=view == "contours")
        views = [surface.panel([path], reveal=reveal, **flat), _bowl(surface, trail, view)]

    return WeightsDemo(
        f"The loss surface for {problem.y_name}",
        weights,
        [views, fit.panel],
        controls=[*weights.controls, *choices, *[weights.reveal_button()] * reveal],
        readouts=[weights.mse_readout(), weights.meter()],
        notes=[*weights.notes, *fit.notes, *surface.notes],
        wide=True,
    )


def _pair(weights: Weights) -> tuple[Any, list[live.Part]]:
    """Return the positions of the two weights to draw, and a menu of them if there are more."""
    pairs = list(combinations(range(len(weights.sliders)), 2))
    if len(pairs) < 2:
        return (0, 1), []
    names = [" and ".join(weights.symbols[k] for k in pair) for pair in pairs]
    # Two slopes make a rounder bowl than a slope and the intercept do.
    first = names[pairs.index((1, 2)) if weights.problem.intercept else 0]
    menu = live.Choice("pair", names, value=first, label="Axes", style="menu")
    return tuple(live.array(np.array(pairs))[menu.index]), [menu]


def _bowl(surface: WeightMap, trail: list[Any], view: live.Choice) -> live.Panel:
    """Draw the bowl up to a level rim: on a square grid, a thin valley's bed would be jagged."""
    bowl, weights = surface.bowl, surface.weights
    depth = 1.4 * max(float(live.evaluate(weights.excess)), weights.spread**2)
    top, window = weights.best.mse + depth, surface.around(np.sqrt(depth))
    rim = np.sqrt(np.maximum(top - bowl.floor, 0))
    rings = [bowl.ring(radius, window) for radius in rim * np.linspace(0, 1, 9)]
    u, v = (np.clip(np.vstack([ring[k] for ring in rings])[:, ::2], *window[k]) for k in (0, 1))

    def lifted(u: Any, v: Any) -> list[Any]:
        mse = bowl.mse(u, v)
        return [live.array(u), v, np.where(mse <= 1.001 * top, mse, np.nan)]

    here = [np.hstack([each]) for each in (*surface.at, weights.mse)]
    return live.Panel(
        [
            marks.surface(*lifted(u, v), color=colors.GUIDE, opacity=0.25),
            marks.curve(*lifted(*trail), color=colors.ACCENT, width=2),
            marks.sticks(*here, to=np.zeros(1), color=colors.MODEL, dash="dot"),
            marks.points(*here, color=colors.MODEL, size=7),
        ],
        **axes(surface.titles, window),
        z=dict(title="MSE", range=[0, top]),
        layout={
            "scene": {"camera": {"eye": dict(x=0.75, y=-1.85, z=0.85), "center": dict(z=-0.15)}}
        },
        title="MSE: drag to turn the bowl",
        description="The MSE as a bowl over two weights, with yours as a dot on it",
        visible=view == "bowl",
    )

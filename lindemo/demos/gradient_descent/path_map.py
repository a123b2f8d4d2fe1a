"""A run's path over the MSE's contours, from a start that can be dragged."""

import numpy as np

from lindemo import kit, live
from lindemo.demos.gradient_descent.run import STOPS, Run
from lindemo.kit import colors
from lindemo.maths.bowl import Bowl
from lindemo.maths.descent import Descent
from lindemo.maths.ols import Array

ASPECT = 1.3


def path_map(run: Run, standardized: bool, reveal: bool) -> live.Panel:
    """Draw the last two weights as one of the descents sees them, while that one is ticked.

    With two features these are the slopes, and the contours move as the intercept does.
    """
    descent, least = run.scaled if standardized else run.raw, run.table.best.mse
    factor, best = descent.to_axes @ descent.back, descent.forth @ descent.best
    start, path = descent.forth @ run.start.w, run.path @ descent.forth.T
    now = path[run.step.index]
    bowl = bottom = Bowl.of(factor[:, -2:], best[-2:], least)
    if len(best) > 2:
        bowl = Bowl.of(factor[:, -2:], now[-2:], least, factor @ (now - best))

    def moved(u: live.Formula, v: live.Formula) -> list[tuple[live.Slider, live.Value]]:
        return run.start.at(descent.back @ np.hstack([start[:-2], u, v]))

    rate = descent.quickest if standardized else run.rate.value
    usual = descent.path(live.evaluate(run.start.w), rate, STOPS) @ descent.forth.T
    window, aspect = _window(run, descent, usual)
    so_far = np.where((run.step >= STOPS)[:, None], path[:, -2:], np.nan).T
    titles = [
        f"{symbol} {name}{', standardised' if standardized and j else ''}"
        for j, (symbol, name) in enumerate(
            zip(run.table.symbols, run.table.weight_names, strict=True)
        )
    ]
    return live.Panel(
        [
            *kit.contours(bowl, window, avoid=usual[:15, -2:]),
            reveal and kit.bottom_marks(bottom, window, name="best"),
            kit.curve(*path[:, -2:].T, width=1, opacity=0.25, name="ahead", showlegend=False),
            kit.curve(*so_far, width=1.5, name="path"),
            kit.points(*so_far, color=colors.MODEL, size=4),
            kit.spot(*now[-2:]),
            kit.spot(*start[-2:], color=colors.ACCENT, symbol="square", name="start: drag it"),
        ],
        **kit.weight_axes(titles[-2:], window),
        gesture=live.Drag(start[-2], start[-1], moved, label="the start"),
        description="The path of gradient descent on the MSE's contours, from a start to drag",
        name="standardised weights" if standardized else "raw weights",
        aspect=aspect,
        visible=run.standardize if standardized else ~run.standardize,
    )


def _window(run: Run, descent: Descent, usual: Array) -> tuple[Array, float | None]:
    """Frame the usual path and the bottom, if it can at equal scales, where steps look downhill."""
    best, start = descent.forth @ descent.best, usual[0]
    # Just short of diverging, the path bounces between the start and its mirror image.
    bounce = descent.path(descent.back @ start, descent.limit, np.ones(1)) @ descent.forth.T
    corners = np.vstack([usual, bounce, best + 0.4 * (best - start)])[:, -2:]
    sizes = np.linalg.norm(descent.to_axes @ descent.back, axis=0)[-2:]
    least = 0.7 * run.table.closeness.spread / np.where(sizes > 1e-100, sizes, 1)
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    reach = np.maximum(0.6 * np.ptp(corners, axis=0), least)
    equal = np.max(reach / [ASPECT, 1]) * np.array([ASPECT, 1])
    # Standardised weights share y's units, and their bowl must look as round as it is.
    fits = descent is run.scaled or np.all(equal < 6 * reach)
    return middle[:, None] + (equal if fits else reach)[:, None] * [-1, 1], ASPECT if fits else None

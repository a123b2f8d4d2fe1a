"""The four diagnostic plots. Selecting rows in one picks them out in all."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.demos.diagnostics.flawed import Flawed
from lindemo.kit import colors
from lindemo.maths.ratio import ratio


def panels(fit: Flawed) -> list[list[live.Panel]]:
    """Return two columns of plots. Their upright axes grow only as far as the dots need."""
    z, rank = fit.standardised, fit.table.best.rank
    across, far = kit.padded(fit.fitted), np.maximum(1.2 * np.max(abs(z)), 3.5)
    fitted = dict(title=f"predicted {fit.table.y_name}", range=across)
    standard = dict(title="residual, in SDs", range=[-far, far])

    top = np.maximum(1.12 * np.max(abs(fit.residuals)), 4 * fit.size)
    residuals = _panel(
        fit,
        "Residuals",
        (fit.fitted, fit.residuals),
        [kit.rule(across, 0), _trend(fit, fit.residuals)],
        x=fitted,
        y=dict(title="residual", range=[-top, top]),
    )
    sizes = np.sqrt(abs(z))
    scale = _panel(
        fit,
        "Scale",
        (fit.fitted, sizes),
        [_trend(fit, sizes)],
        x=fitted,
        y=dict(title="√|residual in SDs|", range=[0, np.sqrt(far)]),
    )
    ends = np.array([-1, 1]) * (np.sqrt(2 * np.log(fit.table.n)) + 0.2)
    qq = _panel(
        fit,
        "Q–Q",
        (fit.normal, z),
        [kit.rule(ends, ends)],
        x=dict(title="if the noise were normal", range=list(ends)),
        y=standard,
    )
    most = 1.12 * fit.leverage.max()
    levers = np.linspace(most / 60, min(most, 1), 60)
    limit = np.sqrt(0.5 * rank * (1 - levers) / levers)
    contour = kit.curves(
        levers, np.array([limit, -limit]), color=colors.GUIDE, width=1.5, dash="dot"
    )
    leverage = _panel(
        fit,
        "Leverage",
        (fit.leverage, z),
        [kit.rule([0, most], 0), contour],
        grown=11 * ratio(fit.sway, np.max(fit.sway)) - 1,
        x=dict(title="leverage", range=[0, most]),
        y=standard,
    )
    return [[residuals, scale], [qq, leverage]]


def _panel(
    fit: Flawed,
    title: str,
    at: tuple[live.Value, live.Value],
    guides: list[kit.Trace],
    grown: live.Value = 0,
    **axes: Any,
) -> live.Panel:
    x, y = at
    size = (6 if len(fit.rows) <= 300 else 4) + grown
    picked = kit.points(x, np.where(fit.selected, y, np.nan), color=colors.ACCENT, size=size + 3)
    return live.Panel(
        [kit.points(x, y, size=size, opacity=0.8), *guides, picked],
        title=title,
        name=title,
        gesture=live.Brush(fit.selected, x, y),
        description=f"{title}: {axes['y']['title']} against {axes['x']['title']}",
        **axes,
    )


def _trend(fit: Flawed, values: live.Value) -> kit.Trace:
    """Join running means of the rows, taken in order of their predictions so that none is empty."""
    ordered = np.sort(fit.fitted)
    ranks = sum(np.searchsorted(ordered, fit.fitted, side) for side in ("left", "right"))
    gaps = live.array(ranks) / (2 * len(ordered)) - np.linspace(-0.1, 1.1, 21)[:, None]
    near = np.exp(-((gaps / 0.16) ** 2)) * fit.stands_for
    near = near / np.sum(near, axis=1, keepdims=True)
    return kit.curve(near @ fit.fitted, near @ values, color=colors.RESIDUAL, width=2.5)

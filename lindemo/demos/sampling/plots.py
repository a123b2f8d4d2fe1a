"""The samples' lines over the data, and their slopes in a histogram."""

import numpy as np

from lindemo import kit, live
from lindemo.demos.sampling.draws import DRAWS, Draws
from lindemo.kit import colors

#: The rows of a larger sample are not marked: they would be most of what is sent to the page.
MAX_MARKED = 250
#: Fewer slopes than this leave none outside their middle 95%.
ENOUGH = 40
#: The histogram holds still until n is this many times the smallest; then it would be one bar.
STILL = 25


def is_marked(boot: Draws) -> live.Formula:
    """Say whether the latest sample's rows are marked. The page holds no row that is not drawn."""
    return (boot.n <= MAX_MARKED) & (len(boot.table.drawn) == boot.table.n)


def lines_panel(boot: Draws) -> live.Panel:
    """Plot y against the chosen feature, with any others moved to their means along the fit."""
    table, best, j = boot.table, boot.table.best, boot.weight.index
    columns, residuals = table.X[table.drawn].T, best.residuals[table.drawn]
    adjusted = best.y_mean + (columns - best.means[:, None]) * best.slopes[:, None] + residuals
    x, centre = boot.chosen(columns), boot.chosen(best.means)
    y = best.y_mean + boot.slope * (x - centre) + residuals
    ends = boot.chosen(np.array([kit.padded(each) for each in columns]))
    tops = boot.chosen(np.array([kit.padded(each, margin=0.12) for each in adjusted]))
    lines = boot.heights[:, None] + boot.slopes[:, None] * (ends - centre)
    whole = best.y_mean + boot.slope * (ends - centre)
    x_name = live.Pick(j, boot.weight.options)
    return live.Panel(
        [
            kit.points(x, y, name="data"),
            kit.curves(ends, lines, width=1, opacity=0.25, name="samples", showlegend=False),
            _latest(boot, x, y),
            kit.curve(ends, lines[boot.draws.index], color=colors.ACCENT, name="its line"),
            kit.curve(ends, whole, color=colors.OPTIMUM, dash="dash", name="all rows"),
        ],
        x=dict(title=x_name, range=[ends[0], ends[1]]),
        y=dict(title=table.y_name + ", adjusted" * (len(columns) > 1), range=[tops[0], tops[1]]),
        weight=1.3,
        description=(f"{table.y_name} against ", x_name, ", with a faint line for each sample"),
    )


def _latest(boot: Draws, x: live.Formula, y: live.Formula) -> kit.Trace:
    marked = [size for size in boot.sizes if live.evaluate(is_marked(boot), n=size)]
    rows = boot.rows[: marked[-1]].T if marked else np.zeros((DRAWS, 1))
    taken = (np.arange(rows.shape[1]) < boot.n) & is_marked(boot)
    latest = np.where(taken, live.array(rows)[boot.draws.index], np.nan)
    size = (8 if boot.table.n <= 100 else 5) * np.sqrt(np.sum(latest[:, None] == latest, axis=1))
    look: kit.Trace = dict(color=colors.ACCENT, name="latest sample", showlegend=bool(marked))
    return kit.points(x[latest], y[latest], size=size, **look)


def slopes_panel(boot: Draws) -> live.Panel:
    """Count the slopes, and shade their middle 95%."""
    reach = 3 * boot.spread / np.sqrt(np.maximum(boot.sizes[0], boot.n / STILL))
    reach = np.where(reach > 1e-9 * boot.unit, reach, boot.unit)  # Every sample fits exactly.
    span = boot.slope - reach, boot.slope + reach
    counts = kit.Histogram(boot.all_slopes, span, bins=41, counted=boot.counted)
    latest, edges = boot.slopes[boot.draws.index], np.clip(boot.middle, *span)
    shade = colors.wash(colors.MODEL, 0.18)
    band: kit.Trace = dict(fill="toself", fillcolor=shade, visible=boot.count >= ENOUGH)
    symbols = [kit.notation().weight(j + 1) for j in boot.offered]
    return counts.panel(
        kit.curve(edges[[0, 0, 1, 1]], [0, 2, 2, 0], color=shade, name="middle 95%", **band),
        counts.bars(name="slopes"),
        kit.rule(boot.slope, [0, 2], color=colors.OPTIMUM, dash="dash", width=2),
        kit.spot(latest, counts.top(latest), color=colors.ACCENT, size=10),
        x=live.Text("slope, ", live.Pick(boot.weight.index, symbols)),
        y="samples",
        name="histogram",
    )

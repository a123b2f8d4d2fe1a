"""Correlated features make the bowl a valley, along which weights change and the fit does not."""

from typing import Any

import numpy as np
import pandas as pd

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.bowl import Bowl
from lindemo.maths.collinearity import Pair, mixing, standardized

DRAWN = 500
CANDIDATES = range(2, 51)
SIMULATED = (
    "The data's own correlation is {}. At any other, the second feature and y are simulated, with "
    "the same best weights and residuals."
)


def collinearity_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None
) -> live.Demo:
    """Make two features alike, until very different weights give the same predictions.

    The second feature and y are rebuilt to keep the best weights and the residuals as they are.

    >>> demo = collinearity_demo()
    >>> demo.set(correlation=1, along=3)
    >>> demo.prediction_change, round(demo.mse, 3), round(demo.best_mse, 3)
    (0.0, 3.776, 3.776)
    """
    table, notes = read_pair(data, y, x)
    pair = Pair(table.X, table.y)
    best, sign = pair.best, pair.sign
    size = kit.nice(3 * max(0.7 * table.closeness.spread, *abs(best.slopes)))

    low, high = sorted([-0.2 * sign, sign])
    r = live.Slider("correlation", low, high, 0.005, value=pair.correlation, label="Correlation")
    along = live.Slider("along", -size, size, value=size / 2, label="Along the valley")
    across = live.Slider("across", -size, size, value=0, label="Across it")
    compare = live.Toggle("predictions", label="Compare the predictions")
    along.detent = across.detent = 0

    shift = np.hstack([along, across]) @ pair.ways
    slopes, factor = best.slopes + shift, mixing(np.clip(r, -1, 1))
    change = live.array(np.linalg.norm(factor @ shift))
    floor = best.mse if best.mse > table.noise**2 else 0
    names = [f"{kit.notation().weight(j + 1)} {name}" for j, name in enumerate(table.names)]

    status = live.Status(
        (sign * r >= 1, "The features are copies: all slopes on the dashed line predict alike."),
        (sign * r >= 0.9, "Slide along the valley: the slopes change far more than the fit."),
        otherwise=f"Move the correlation towards {live.written(sign, '.0f')}, and watch the rings.",
    )
    valley = valley_panel(pair, Bowl.of(factor, best.slopes, floor), slopes, names, along, across)
    return live.Demo(
        title or f"Correlated features for {table.y_name}",
        [valley, *row_panels(table, pair, factor, slopes, size, compare)],
        controls=[r, along, across, compare, status],
        readouts=[
            live.Readout("prediction_change", change, label="predictions moved (RMS)"),
            live.Readout("w1", slopes[0], label=names[0], noise=1e-12 * size),
            live.Readout("w2", slopes[1], label=names[1], noise=1e-12 * size),
            live.Readout("mse", floor + change**2, label="MSE", small=True),
            live.Readout("best_mse", floor, label="best possible", small=True),
        ],
        notes=[SIMULATED.format(_written(pair.correlation)), *notes],
        values={"weights": np.hstack([best.y_mean, slopes])},
        wide=True,
        steps=lesson(table, pair, size, slopes, change),
    )


def _written(correlation: float) -> str:
    """Give a correlation the digits that tell it from a perfect one."""
    gap = 1 - abs(correlation)
    return live.written(correlation, f".{max(2, int(1 - np.log10(gap))) if gap > 1e-9 else 0}f")


def read_pair(data: Any, y: Any, x: Any) -> tuple[kit.Data, list[live.Words]]:
    """Read two features that vary; with no `x`, the two columns of numbers that are most alike."""
    default, note = ("synthetic", "Y", None), None
    table = kit.read(data, y, x, features=(CANDIDATES, 2), default=default, limit=DRAWN)
    if len(table.names) > 2:
        labels = [source.label for source in table.problem.encoding.sources if source.numeric]
        if len(labels) > 2:
            # Each is read alone, so that gaps in other columns have no say in the choice.
            alone = [kit.read(data, y, [label]) for label in labels]
            columns = pd.DataFrame([pd.Series(standardized(t.x), t.problem.rows) for t in alone])
            alike = np.triu(1 + np.nan_to_num(abs(columns.T.corr().to_numpy())), 1)
            labels = [labels[j] for j in np.unravel_index(np.argmax(alike), alike.shape)]
        table = kit.read(data, y, labels if len(labels) == 2 else None, features=2, limit=DRAWN)
        if len(labels) == 2:
            note = f"Using {' and '.join(table.names)}, the most correlated pair; x= picks another."
    if table.n < 4:
        raise ValueError(f"This demo needs at least 4 complete rows, but data has {table.n}.")
    if not np.ptp(table.X, axis=0).all():
        constant = table.names[np.argmin(np.ptp(table.X, axis=0))]
        raise ValueError(f"This demo needs two features that vary, but {constant!r} is constant.")
    return table, [data is None and "Simulated data.", note, *table.notes]


def valley_panel(
    pair: Pair,
    bowl: Bowl,
    slopes: live.Formula,
    names: list[str],
    along: live.Slider,
    across: live.Slider,
) -> live.Panel:
    """Map the MSE with rings at fixed heights, so that they stretch as the features grow alike."""
    window = pair.best.slopes[:, None] + along.high * np.array([-1.1, 1.1])

    def moved(u: live.Formula, v: live.Formula) -> list[tuple[live.Slider, live.Value]]:
        steps = pair.ways @ (np.hstack([u, v]) - pair.best.slopes) / 2
        return [(along, steps[0]), (across, steps[1])]

    return live.Panel(
        [
            *kit.contours(bowl, window, along.high * np.linspace(0.15, 1.65, 6)),
            *kit.bottom_marks(bowl, window),
            kit.spot(*slopes, name="yours", showlegend=False),
        ],
        **kit.weight_axes(names, window),
        title="MSE of each pair of slopes",
        gesture=live.Drag(slopes[0], slopes[1], moved, label="your slopes"),
        description="Contours of the MSE over the two slopes, with yours as a dot to drag",
        weight=1.3,
    )


def row_panels(
    table: kit.Data,
    pair: Pair,
    factor: live.Formula,
    slopes: live.Formula,
    size: float,
    compare: live.Toggle,
) -> list[live.Panel]:
    """Draw the rows' two features, and what your slopes and the best ones predict for them."""
    parts, best = pair.parts[table.drawn], pair.best
    features = parts @ factor
    yours, theirs = best.y_mean + features @ slopes, best.y_mean + features @ best.slopes
    # No mix of the two parts takes a point further out than their hypotenuse.
    spread = kit.padded(np.outer([-1, 1], np.hypot(*parts.T)))
    heights = np.array(kit.padded(table.y, best.y_mean + np.array([-2, 2]) * size))
    return [
        live.Panel(
            [kit.points(parts[:, 0], features[:, 1])],
            **kit.weight_axes(table.names, [spread, spread]),
            title="Features, standardised",
            description="The second feature against the first",
        ),
        live.Panel(
            [
                kit.points(theirs, yours, color=colors.MODEL, opacity=0.6),
                kit.curve(heights, heights, color=colors.OPTIMUM, width=2, dash="dash"),
            ],
            **kit.weight_axes(["with the best slopes", "with yours"], [heights, heights]),
            title="Predictions",
            description="Your predictions against those of the best slopes",
            visible=compare,
        ),
    ]


def lesson(
    table: kit.Data, pair: Pair, size: float, slopes: live.Formula, change: live.Formula
) -> list[live.Step]:
    """Get the slopes wrong in one way, and see it cost less and less as the features grow alike."""
    near, step, best = 0.99 * pair.sign, size / 2, pair.best.slopes
    apart, alike = (live.written(step * np.sqrt(2 * (1 - r))) for r in (0, 0.99))
    j = int(np.argmin(abs(best)))
    side, w = np.copysign(1, best[j]), kit.notation().weight(j + 1)
    cheaper = live.Question(
        ["Further from the best", "Just as far", "Nearer to the best"],
        answer=2,
        why=f"They are off by {alike}, not {apart}: each feature makes up for the other's wrong "
        "slope. The bowl has become a valley.",
        set={"correlation": near},
    )
    flipped = live.Task(
        side * slopes[j] < -0.01 * size,
        {"along": -(best[j] + 0.15 * side * size) * pair.ways[0, j], "across": 0},
        ("✓ It tells the opposite story, with predictions moved by ", change, "."),
    )
    costly = live.Question(
        ["Far less", "About as far", "Far more"],
        answer=2,
        why=f"They move by {live.written(step * np.sqrt(2 * 1.99))}, 14 times as far. The rows "
        "pin down the features' joint effect, but not how they share it.",
        show="across",
        set={"along": 0, "across": step},
    )
    return [
        live.Step(
            f"Each grey dot is a row's two features, whose correlation is "
            f"{_written(pair.correlation)}. The rings map the MSE of their two slopes, "
            "and the cross marks the best.",
            name="data",
        ),
        live.Step(
            "Suppose the features were uncorrelated. The blue dot gets both slopes wrong, which "
            f"moves a typical prediction by {apart}.",
            name="unrelated",
            show=["yours", "w1", "w2"],
            point="prediction_change",
            set={"correlation": 0},
        ),
        live.Step(
            f"Keep those wrong slopes, but make the correlation {live.written(near, '.2f')}. "
            "Where will the predictions be?",
            name="alike",
            set={"correlation": 0, "along": step, "across": 0},
            ask=cheaper,
        ),
        live.Step(
            f"At the cross, the slope {w} for {table.names[j]} is {live.written(best[j])}. "
            "Slide along the valley until its sign flips, with an eye on the predictions.",
            name="flip",
            show=["mse", "best_mse"],
            point="along",
            set={"correlation": near, "along": 0, "across": 0},
            task=flipped,
        ),
        live.Step(
            f"This step along the valley moves the predictions by {alike}. "
            "How far will the same step across it move them?",
            name="across",
            set={"along": step, "across": 0},
            ask=costly,
        ),
        live.Step(
            "When one feature is a copy of the other, the valley's bed is flat. Every pair of "
            "slopes on the dashed line is a best fit.",
            name="copies",
            show="correlation",
            set={"correlation": pair.sign, "along": step, "across": 0},
        ),
    ]

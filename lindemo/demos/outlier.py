"""Drag a point away, and see the squared-loss line chase it while the absolute-loss line stays."""

from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.datasets import load_dataset
from lindemo.demos.shared.one_feature import read_one_feature
from lindemo.demos.shared.rounding import denoised, noise_in
from lindemo.kit import colors, marks
from lindemo.kit.sample import drawn_rows
from lindemo.live.ranges import padded
from lindemo.maths.lines import Line, least_absolute, least_squares, leverage

MAX_POINTS = 20


def outlier_demo(data: Any = None, y: Any = None, x: Any = None) -> live.Demo:
    """Fit lines by squared and by absolute loss to at most 20 points that can be dragged.

    With no data, Anscombe's four sets are presets.

    >>> demo = outlier_demo()
    >>> demo.anscombe_3()
    >>> round(demo.squared_slope, 2), round(demo.absolute_slope, 2)
    (0.5, 0.35)
    """
    sets = []
    if data is None:
        y, x = y or "y", x or "x"
        tables = [table for _, table in load_dataset("anscombe").groupby("dataset")]
        data, sets = tables[0], [read_one_feature(table, y, x) for table in tables]
    problem = read_one_feature(data, y, x)
    rows = drawn_rows(problem.n, MAX_POINTS)
    x0, y0 = problem.features[rows, 0], problem.y[rows]
    # An outlier needs room to go to.
    across = padded(x0, *(each.features for each in sets), margin=0.2 if sets else 0.5)
    up = padded(y0, *(each.y for each in sets), margin=0.35 if sets else 0.7)

    xs, ys = live.Points("x", x0), live.Points("y", y0)
    squared, absolute, pull = least_squares(xs, ys), least_absolute(xs, ys), leverage(xs)
    strongest = (pull + 1e-9 * np.arange(len(rows))).argmax()[None]

    ends = np.array(across)
    label = live.Text("leverage ", live.Number(np.max(pull), ".2f"))
    away = np.where(ys < squared(xs), -0.065, 0.065) * np.ptp(up)  # The label keeps off the line.
    panel = live.Panel(
        [
            marks.curve(
                ends, least_squares(x0, y0)(ends), color=colors.GUIDE, width=1.5, dash="dot"
            )
            | {"name": "first fit"},
            marks.sticks(xs, ys, to=squared(xs)),
            marks.curve(ends, squared(ends), name="squared loss"),
            marks.curve(
                ends, absolute(ends), color=colors.ACCENT, dash="dash", name="absolute loss"
            ),
            marks.points(xs, ys, size=30 * np.sqrt(pull), name="size: leverage", opacity=0.85),
            dict(x=xs[strongest], y=(ys + away)[strongest], text=label, mode="text"),
        ],
        x=dict(title=problem.names[0], range=across),
        y=dict(title=problem.y_name, range=up),
        gesture=live.Drag(xs, ys),
        description="Points that you can move, with their squared-loss and absolute-loss lines",
    )

    def numbers(name: str, line: Line) -> list[live.Number]:
        residuals, noise = denoised(ys - line(xs), noise_in(up)), noise_in(up)
        return [
            live.Number(denoised(line(0), noise), name=f"{name}_intercept"),
            live.Number(denoised(line.slope, noise / np.ptp(across)), name=f"{name}_slope"),
            live.Number(np.mean(residuals**2), name=f"{name}_mse"),
            live.Number(np.mean(abs(residuals)), name=f"{name}_mae"),
        ]

    labels = [*map(notation.current().weight, (0, 1)), "MSE", "MAE"]
    columns = labels, numbers("squared", squared), numbers("absolute", absolute)
    table = live.Table(list(zip(*columns, strict=True)), header=["Loss", "squared", "absolute"])
    presets = [
        live.Button(f"anscombe_{i}", numeral, [(xs, s.features[:, 0]), (ys, s.y)], seconds=0.7)
        for i, (numeral, s) in enumerate(zip(["I", "II", "III", "IV"], sets, strict=False), 1)
    ]
    advice = "Drag any point up or down. Then try one far to the side, where it has more leverage."
    sampled = f"Using a random {MAX_POINTS} of {problem.n:,} rows; the numbers are for these alone."
    return live.Demo(
        "What one point can do to a line",
        [panel],
        controls=[
            live.Line(advice, style="status"),
            table,
            *[live.Row(live.Line("Anscombe's four sets:"), *presets)] * bool(presets),
        ],
        notes=[*problem.notes, *[sampled] * (problem.n > MAX_POINTS)],
        values={"leverage": pull},
    )

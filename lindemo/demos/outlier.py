"""Drag a point away, and see the squared-loss line chase it as the absolute-loss line resists."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.lines import Straight, least_absolute, least_squares, leverage
from lindemo.maths.ols import Array

MAX_POINTS = 20


def outlier_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None
) -> live.Demo:
    """Drag any of up to 20 points, under lines fitted by squared and by absolute loss.

    With no data, Anscombe's four sets are presets.

    >>> demo = outlier_demo()
    >>> demo.anscombe_3()
    >>> round(demo.squared_slope, 2), round(demo.absolute_slope, 2)
    (0.5, 0.35)
    """
    sets = dict([*kit.load_dataset("anscombe").groupby("dataset")]) if data is None else {}
    default = sets.get("I"), "y", "x"
    table = kit.read(data, y, x, features=1, default=default, limit=MAX_POINTS).subset()
    quartet = {n: kit.read(each, table.y_name, table.x_name) for n, each in sets.items()}
    # An outlier needs room to go to.
    across = kit.padded(table.x, *(each.x for each in quartet.values()), margin=0.25)
    up = kit.padded(table.y, *(each.y for each in quartet.values()), margin=0.55)

    xs, ys, ends = live.Points("x", table.x), live.Points("y", table.y), np.array(across)
    squared, absolute, pull = least_squares(xs, ys), least_absolute(xs, ys), leverage(xs)
    first = least_squares(table.x, table.y)
    panel = live.Panel(
        [
            kit.rule(ends, first(ends), dash="dot", name="first fit"),
            kit.sticks(xs, ys, to=squared(xs)),
            kit.curve(ends, squared(ends), name="squared loss"),
            kit.curve(ends, absolute(ends), color=colors.ACCENT, dash="dash", name="absolute loss"),
            kit.points(xs, ys, size=30 * np.sqrt(pull), name="size: leverage", opacity=0.85),
            *jump_marks(table, up),
        ],
        x=dict(title=table.x_name, range=across),
        y=dict(title=table.y_name, range=up),
        gesture=live.Drag(xs, ys),
        name="fit",
        description="Points that you can move, with their squared-loss and absolute-loss lines",
    )
    presets = [
        live.Button(f"anscombe_{i}", numeral, [(xs, each.x), (ys, each.y)], seconds=0.7)
        for i, (numeral, each) in enumerate(quartet.items(), 1)
    ]
    advice = "Drag any point up or down. Then try one far to the side, where it has more leverage."
    return live.Demo(
        title or "What one point can do to a line",
        [panel],
        controls=[
            live.Status(otherwise=advice),
            comparison(table, xs, ys, squared=squared, absolute=absolute),
            live.Row("Anscombe's four sets:", presets) if presets else None,
        ],
        notes=table.notes,
        values={"leverage": pull},
        steps=lesson(table, xs, ys, across, up),
    )


def comparison(table: kit.Data, xs: live.Points, ys: live.Points, **lines: Straight) -> live.Table:
    """Put each line's weights and scores in a column."""
    noise, columns = table.noise, []
    for name, line in lines.items():
        misses = ys - line(xs)
        scores = dict(mse=np.mean(misses**2), mae=np.mean(abs(misses)))
        columns.append(
            [
                live.Number(line(0), name=f"{name}_intercept", noise=noise),
                live.Number(line.slope, name=f"{name}_slope", noise=noise / (np.ptp(table.x) or 1)),
                *kit.score_numbers(scores, noise, f"{name}_").values(),
            ]
        )
    labels = [*map(kit.notation().weight, (0, 1)), "MAE", "MSE"]
    return live.Table(list(zip(labels, *columns, strict=True)), header=["Loss", *lines])


def jumps(table: kit.Data, up: list[float]) -> tuple[int, int, float]:
    """Choose the outermost point, the innermost, and a jump that the plot has room for."""
    distances = abs(table.x - table.x.mean())
    outer, inner = int(distances.argmax()), int(distances.argmin())
    heights = table.y[[outer, inner]]
    return outer, inner, 0.93 * max(up[1] - heights.max(), up[0] - heights.min(), key=abs)


def jump_marks(table: kit.Data, up: list[float]) -> list[kit.Trace]:
    """Show, for the lesson alone, where each of those points is about to go."""
    *points, jump = jumps(table, up)
    look: kit.Trace = dict(color=colors.RESIDUAL_BELOW, visible=False, showlegend=False)
    return [
        mark
        for j, name in zip(points, ["outer jump", "inner jump"], strict=True)
        for mark in (
            kit.rule(table.x[j], table.y[j] + np.array([0, jump]), dash="dot", name=name, **look),
            kit.spot(table.x[j], table.y[j] + jump, symbol="circle-open", name=name, **look),
        )
    ]


def lesson(
    table: kit.Data, xs: live.Points, ys: live.Points, across: list[float], up: list[float]
) -> list[live.Step]:
    """Move a point at the edge, then one in the middle, then ask which loss gives way."""
    x, y, (outer, inner, jump) = table.x, table.y, jumps(table, up)
    shares, first = leverage(x), least_squares(x, y)

    def jumped(j: int) -> Array:
        return y + jump * (np.arange(table.n) == j)

    moves = [
        abs(fit(x, jumped(outer))(x[outer]) - fit(x, y)(x[outer])) / abs(jump)
        for fit in (least_squares, least_absolute)
    ]
    resists, even = moves[1] < moves[0] - 0.005, shares[outer] - shares[inner] < 0.005
    return [
        live.Step(
            "Least squares has fitted this line to the points. How much can one point move it?",
            name="data",
        ),
        live.Step(
            "The outermost point is about to jump to the ring. Where will the line be, at that x?",
            name="edge",
            show="outer jump",
            ask=live.Guess(
                "fit",
                x[outer],
                first(x[outer]) + shares[outer] * jump,
                f"The line followed {shares[outer]:.0%} of the jump. That is the point's leverage.",
                only="y",
                show="first fit",
                set=[(xs, x), (ys, jumped(outer))],
            ),
        ),
        live.Step(
            "Now the point nearest the middle makes the same jump. The line will follow it…",
            name="middle",
            show="inner jump",
            hide="outer jump",
            set=[(xs, x), (ys, y)],
            ask=live.Question(
                ["More", "Just as much", "Less"],
                answer=1 if even else 2,
                why=f"It followed {shares[inner]:.0%} of the jump. "
                "Leverage grows with a point's distance from the mean of x.",
                set=[(xs, x), (ys, jumped(inner))],
            ),
        ),
        live.Step(
            "The dashed line counts each miss by its length, without squaring. "
            "When the outer point jumps, which line follows less?",
            name="absolute",
            show=["absolute loss", "outer jump"],
            hide="inner jump",
            set=[(xs, x), (ys, y)],
            ask=live.Question(
                ["Squared loss", "Absolute loss", "Neither"],
                answer=1 if resists else 0 if moves[1] > moves[0] + 0.005 else 2,
                why=f"Squared loss followed {moves[0]:.0%}, and absolute loss {moves[1]:.0%}. "
                + (
                    "Squaring makes a big miss count for more." if resists else "Both can give way."
                ),
                set=[(xs, x), (ys, jumped(outer))],
            ),
        ),
        _turn_it(table, xs, ys, across, up),
    ]


def _turn_it(
    table: kit.Data, xs: live.Points, ys: live.Points, across: list[float], up: list[float]
) -> live.Step:
    """Set a slope that one point can bring about: half of what the best corner of the plot does."""
    first, alone = least_squares(table.x, table.y).slope, np.eye(table.n, dtype=bool)
    corners = kit.grid(*(kit.padded(ends, margin=-0.05) for ends in (across, up)))
    tries = [(np.where(j, u, table.x), np.where(j, v, table.y)) for j in alone for u, v in corners]
    way = -1 if first > 0 else 1
    x, y = max(tries, key=lambda points: way * least_squares(*points).slope)
    furthest = least_squares(x, y).slope
    goal = 0 if first * furthest < -0.1 * first**2 else float(f"{(first + furthest) / 2:.2g}")
    return live.Step(
        f"Drag just one point, so that the squared-loss slope goes "
        f"{'below' if way < 0 else 'above'} {live.written(goal, 'r')}.",
        name="turn",
        show="squared_slope",
        hide="outer jump",
        set=[(xs, table.x), (ys, table.y)],
        task=live.Task(
            way * (least_squares(xs, ys).slope - goal) > 0,
            [(xs, x), (ys, y)],
            "✓ A point that is far out in both x and y can overrule the rest. Plot the data.",
        ),
    )

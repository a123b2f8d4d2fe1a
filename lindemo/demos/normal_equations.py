"""The normal equations as matrices of live numbers, beside a few points to drag."""

from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.demos.shared.one_feature import read_one_feature
from lindemo.demos.shared.rounding import denoised, noise_in
from lindemo.kit import colors, marks
from lindemo.kit.paths import paths
from lindemo.kit.sample import drawn_rows
from lindemo.live.ranges import decimals, nice, padded
from lindemo.maths.normal_equations import correlation, solve_line

EXAMPLE = {"x": [1, 2, 4, 6, 7], "y": [2, 4, 3, 7, 8]}
MAX_POINTS = 6


def normal_equations_demo(data: Any = None, y: Any = None, x: Any = None) -> live.Demo:
    """Show X, XᵀX, Xᵀy and the best weights for at most 6 points, which can be dragged.

    >>> demo = normal_equations_demo()
    >>> demo.xtx.tolist(), round(demo.w1, 4), round(demo.slope_from_r, 4)
    ([[5.0, 20.0], [20.0, 106.0]], 0.9231, 0.9231)
    """
    if data is None:
        data, y = EXAMPLE, y or "y"
    problem = read_one_feature(data, y, x)
    rows = drawn_rows(problem.n, MAX_POINTS)
    n, first_x, first_y = len(rows), problem.features[rows, 0], problem.y[rows]
    xs, ys = live.Points("x", first_x), live.Points("y", first_y)
    across, up = padded(first_x, margin=0.2), padded(first_y, margin=0.3)
    # Points snap to round numbers, so the sums can be checked by hand and x's can be made equal.
    x_step, y_step = nice(np.ptp(across) / 16), nice(np.ptp(up) / 16)

    X = np.column_stack([np.ones(n), xs])
    xtx, xty = X.T @ X, X.T @ ys
    w0, w1, determinant = solve_line(xs, ys)
    r, sx, sy = correlation(xs, ys)
    singular = determinant == 0
    noise = noise_in(up)
    w0, w1 = denoised(w0, noise), denoised(w1, noise / np.ptp(across))
    slope_from_r = denoised(np.where(singular, np.nan, r * sy / sx), noise / np.ptp(across))

    r = np.where(sx * sy > 0, denoised(r, 1e-12), np.nan)

    def line(at: Any, slope: Any = w1) -> Any:
        return np.mean(ys) + slope * (at - np.mean(xs))

    def snap(new_x: Any, new_y: Any) -> list[tuple[live.Points, Any]]:
        moved = (new_x != xs) | (new_y != ys)
        return [
            (old, np.where(moved, np.rint(new / step) * step, old))
            for old, new, step in [(xs, new_x, x_step), (ys, new_y, y_step)]
        ]

    ends = np.array(across)
    slopes = np.array([[-1.2], [-0.6], [-0.25], [0.25], [0.6], [1.2]]) * np.ptp(up) / np.ptp(ends)
    equals = marks.curve(*paths(ends, line(ends, slopes)), color=colors.OPTIMUM, width=1.5)
    plot = live.Panel(
        [
            equals | dict(visible=singular, opacity=0.6),
            marks.sticks(xs, ys, to=line(xs)),
            marks.curve(ends, line(ends), color=colors.OPTIMUM, dash="dash", name="best line"),
            marks.points(xs, ys, size=14, name="drag a point"),
        ],
        x=dict(title=problem.names[0], range=across),
        y=dict(title=problem.y_name, range=up),
        gesture=live.Drag(xs, ys, snap),
        description=f"{n} points to drag, with their least-squares line",
    )

    symbols = notation.current()
    w, slope = symbols.w, symbols.weight(1)
    dx, dy = _decimals(first_x, x_step), _decimals(first_y, y_step)
    best = [[live.Number(w0, name="w0")], [live.Number(w1)]]
    agreement = live.Text(
        *("r·σy/σx = ", live.Number(r, ".3f", "r"), " × ", live.Number(sy), " / ", live.Number(sx)),
        *(" = ", live.Number(slope_from_r, name="slope_from_r")),
    )
    undefined = ["σy = 0, so r has no value, and the line is flat.", "σx = 0, so r has no value."]
    numbers: list[live.Part] = [
        live.Line(
            f"Each point is a row of X and of y, and XᵀX{w}* = Xᵀy sums them up.", style="note"
        ),
        live.Row(_matrix("X", X, dx), _matrix("y", ys[:, None], dy)),
        live.Row(
            _matrix("XᵀX", xtx, 2 * dx),
            live.Table(best, caption=f"× {w}*", matrix=True),
            _matrix("= Xᵀy", xty[:, None], dx + dy),
        ),
        live.Row(
            live.Readout("determinant", determinant, label="det XᵀX"),
            live.Readout("w1", w1, label=f"{slope}*"),
        ),
        live.Line(live.Pick(np.where(singular, 2, sy == 0), [agreement, *undefined])),
    ]
    verdicts = [
        f"XᵀX is invertible, so XᵀX{w} = Xᵀy has exactly one solution.",
        "XᵀX is singular: every line through (x̄, ȳ) is a solution. The flat one is listed.",
    ]
    middle = np.rint(np.mean(xs) / x_step) * x_step
    sampled = f"Using a random {n} of {problem.n:,} rows; the numbers are for these alone."

    return live.Demo(
        "The normal equations",
        [plot, numbers],
        controls=[
            live.Row(
                live.Button("make_singular", "Make all x equal", [(xs, middle)], seconds=1.5),
                live.Line(live.Pick(singular, verdicts), style="status"),
            )
        ],
        notes=[*problem.notes, *[sampled] * (n < problem.n)],
        values={
            "xtx": xtx,
            "xty": xty,
            "weights": [w0, w1],
            "singular": singular,
            "mse": np.mean((ys - line(xs)) ** 2),
        },
        wide=True,
    )


def _decimals(values: Any, step: float) -> int:
    """Return the decimals that the snapped points need, and up to two more if the data does."""
    return min(max(map(decimals, [*values, step])), decimals(step) + 2)


def _matrix(caption: str, entries: Any, places: int) -> live.Table:
    """Write entries out in full, as one would by hand, unless they are very large or small."""
    ordinary = places <= 6 and np.max(np.abs(live.evaluate(entries))) < 1e7
    form = f".{min(places, 3)}x" if ordinary else ".4g"
    rows = [[live.Number(entry, form) for entry in row] for row in entries]
    return live.Table(rows, caption=caption, matrix=True)

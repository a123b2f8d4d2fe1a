"""The normal equations as matrices of live numbers, beside a few points to drag."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.demos.normal_equations.board import Board, matrix
from lindemo.maths.normal_equations import all_equal, correlation, solve_line

EXAMPLE = {"x": [1, 2, 4, 6, 7], "y": [2, 4, 3, 7, 8]}


def normal_equations_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None, reveal: bool = True
) -> live.Demo:
    """Drag a few points, and watch the sums in the normal equations and the line that solves them.

    It uses at most 6 rows. `reveal=False` hides the solution, to be worked out by hand.

    >>> demo = normal_equations_demo()
    >>> demo.xtx.tolist(), round(demo.w1, 4), round(demo.slope_from_r, 4)
    ([[5.0, 20.0], [20.0, 106.0]], 0.9231, 0.9231)
    """
    board = Board(kit.read(data, y, x, features=1, default=(EXAMPLE, "y", None)))
    xs, ys, w = board.x.points, board.y.points, kit.notation().w

    X = live.array(np.column_stack([np.ones(board.n), xs]))
    xtx, xty = X.T @ X, X.T @ ys
    w0, w1, determinant = solve_line(xs, ys)
    mse, singular = np.mean((ys - ys.mean() - w1 * (xs - xs.mean())) ** 2), determinant == 0

    numbers = _equations(board, X, (w0, w1) if reveal else None)
    headline = live.Readout("determinant", determinant, label="det XᵀX")
    level = [(xs, board.x.snapped(xs.mean()))]
    status = live.Status(
        (singular, "XᵀX is singular: every line through the middle of the points is a solution."),
        otherwise=f"Drag a point. While XᵀX has an inverse, one {w}* solves these equations.",
    )
    return live.Demo(
        title or "The normal equations",
        [board.panel(w1, singular, reveal), [numbers, headline, reveal and _by_correlation(board)]],
        controls=live.Row(
            live.Button("make_singular", "Make all x equal", level, seconds=1.5), status
        ),
        notes=board.notes,
        values=dict(xtx=xtx, xty=xty, weights=[w0, w1], singular=singular, mse=mse),
        wide=True,
        steps=lesson(board, w1) if reveal else (),
    )


def _equations(
    board: Board, X: live.Formula, best: tuple[live.Value, live.Value] | None
) -> list[live.Part]:
    """Lay out X and y, then XᵀX × w* = Xᵀy, with symbols for the weights if they are not given."""
    x, y, symbols = board.x, board.y, kit.notation()
    x_form, y_form = kit.format_within([*x.span]), kit.format_within([*y.span])
    weights: list[live.Words] = [symbols.weight(0), symbols.weight(1)]
    if best:
        # Far from the origin, it takes more digits of each weight to place the line.
        form, noise = max(x_form, y_form, key=lambda f: int(f[1:-1])), kit.noise_in(y.span)
        weights = [
            live.Number(best[0], form, "w0", noise=noise),
            live.Number(best[1], x_form, "w1", noise=noise / x.length),
        ]
    column, dx = y.points[:, None], np.array([0, x.decimals])
    # This sentence also holds the column at its full width, so the plot stays still in a drag.
    about = "X is the design matrix, and y holds the observations. Each has one row for each point."
    return [
        live.Line(about, style="note", name="about"),
        live.Row(
            matrix("design", "X", X, dx, room=15),
            matrix("observed", "y", column, y.decimals, room=15),
        ),
        live.Row(
            matrix("left", "XᵀX", X.T @ X, dx[:, None] + dx),
            live.Table(
                [[w] for w in weights], caption=f"×\u00a0{symbols.w}*", matrix=True, name="best"
            ),
            matrix("right", "=\u00a0Xᵀy", X.T @ column, dx[:, None] + y.decimals),
        ),
    ]


def _by_correlation(board: Board) -> live.More:
    """Find the same slope again, as r·σy/σx."""
    r, sx, sy = correlation(board.x.points, board.y.points)
    slope, noise = np.where(sx > 0, r * sy / sx, np.nan), kit.noise_in(board.y.span)
    agreement = live.Text(
        ("r·σy/σx = ", live.Number(np.where(sx * sy > 0, r, np.nan), ".3f", "r", noise=1e-12)),
        (" × ", sy, " / ", sx, " = "),
        live.Number(slope, name="slope_from_r", noise=noise / board.x.length),
    )
    undefined = ["σy = 0, so r has no value, and the line is flat.", "σx = 0, so r has no value."]
    line = live.Line(live.Pick(np.where(sx == 0, 2, sy == 0), [agreement, *undefined]))
    return live.More("The slope from the correlation", line, name="correlation")


def lesson(board: Board, slope: live.Value) -> list[live.Step | bool]:
    """From rows to sums, from sums to the line, and the one case in which that fails."""
    x, y, w = board.x, board.y, kit.notation().w
    xs, ys = x.points, y.points
    # The points as they began, moved apart if they all had one x.
    even = x.snapped(x.span[0] + x.length * np.arange(1, board.n + 1) / (board.n + 1))
    apart = even if all_equal(x.first) else x.first
    start = [(xs, apart), (ys, y.first)]
    lifted = np.where(np.arange(board.n) == np.argmin(ys), y.snapped(y.span[1] - y.step), ys)
    sign = -1 if solve_line(apart, y.first)[1] > 0 else 1
    ramp = y.snapped(y.span.mean() + sign * 0.7 * y.length * (apart - x.span.mean()) / x.length)
    return [
        live.Step(
            "Here are the points as numbers, with a column of ones in X for the intercept. Drag "
            "a point, and find its row.",
            name="rows",
            show=["about", "design", "observed"],
            set=start,
        ),
        live.Step(
            f"However many rows there are, the fit needs only a few sums. XᵀX holds n = {board.n}, "
            "Σx and Σx², and Xᵀy holds Σy and Σxy.",
            name="sums",
            point=["left", "right"],
        ),
        live.Step(
            "Suppose that the lowest point moves straight up. Which numbers will change?",
            name="lift",
            set=start,
            ask=live.Question(
                ["Only XᵀX", "Only Xᵀy", "Both"],
                answer=1,
                why="XᵀX is made from the x values alone, and no x has moved.",
                set=[(ys, lifted)],
            ),
        ),
        board.n > 1
        and live.Step(
            f"Solve XᵀX{w} = Xᵀy, and out come the best line's intercept and slope. Drag points "
            f"until that slope is {'negative' if sign < 0 else 'positive'}.",
            name="solve",
            show=["best line", "residuals"],
            point="best",
            set=start,
            task=live.Task(
                done=sign * slope * x.length > kit.noise_in(y.span),
                solution=[(xs, apart), (ys, ramp)],
                praise="✓ No tuning: new sums, and so a new solution.",
            ),
        ),
        live.Step(
            "Now suppose that every point had the same x. How many best lines would there be?",
            name="singular",
            set=start,
            ask=live.Question(
                ["Not one", "Just one", "Infinitely many"],
                answer=2,
                why="Any line through their middle is as good. The two equations say the same "
                "thing, so XᵀX has no inverse: its determinant is 0.",
                show="determinant",
                set=[(xs, x.snapped(xs.mean()))],
            ),
        ),
        board.n > 1
        and live.Step(
            "Spread the x values out, and there is one solution again. Its slope is the one that "
            "the correlation r gives.",
            name="correlation",
            point="correlation",
            set=start,
        ),
    ]

"""In standard units the best slope is r, which is flatter than the line that the eye picks."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.correlation import Standardised

DRAWN = 2000


def correlation_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None, reveal: bool = True
) -> live.Demo:
    """Tilt a line through a cloud in standard units: the best slope is the correlation, r.

    >>> demo = correlation_demo([1, 2, 3, 4], [1, 3, 2, 4])
    >>> demo.reveal()
    >>> round(demo.slope, 6), round(demo.r, 6)
    (0.8, 0.8)
    """
    table = kit.read(data, y, x, features=1, default=(exams(), "final", "midterm"), limit=DRAWN)
    z = Standardised(table.x, table.y, (table.x_name, table.y_name))

    slope = live.Slider("slope", -1.5, 1.5, 0.01, value=z.sign, label="Slope")
    means = live.Toggle("means", label="Mean of each strip")
    swap = live.Toggle("swap", label="Swap x and y", visible=reveal)
    slope.detent, excess = z.r, (slope - z.r) ** 2
    mse = 1 - z.r**2 + excess
    close = excess <= table.closeness.allowance / z.y_sd**2

    status = live.Status(
        (excess <= 1e-18, "✓ The best slope is the correlation, r."),
        (close, f"✓ {table.closeness.claim}"),
        otherwise="Tilt the line to make the MSE small. Is the best line where you expected?",
    )
    own = slope * z.y_sd / z.x_sd
    return live.Demo(
        title or f"How {table.y_name} goes with {table.x_name}",
        [cloud(table, z, slope, means, swap, reveal)],
        controls=[
            slope,
            reveal and [means, swap, live.Button("reveal", "Reveal", [(slope, z.r)], seconds=1)],
            status,
        ],
        readouts=[
            live.Readout("mse", mse, label="MSE", format=".3f"),
            reveal and live.Readout("r", z.r, label="correlation, r", format=".2f"),
            live.Readout("raw_slope", own, label="slope in the table's units", small=True),
        ],
        notes=[table.notes, data is None and "Simulated exam scores."],
        values={"r": z.r},
        steps=lesson(table, z, slope, close) if reveal else (),
    )


def exams() -> dict[str, Any]:
    """Simulate two exams, each of which is part skill and part luck."""
    skill, *luck = np.random.default_rng(8).normal(size=(3, 300))
    return {
        "midterm": np.round(64 + 9 * skill + 7.5 * luck[0], 1),
        "final": np.round(60 + 10 * skill + 8.5 * luck[1], 1),
    }


def cloud(
    table: kit.Data,
    z: Standardised,
    slope: live.Slider,
    means: live.Toggle,
    swap: live.Toggle,
    reveal: bool,
) -> live.Panel:
    """Draw both columns at one scale, so that a slope of 1 is the diagonal."""
    x, y = z.x[table.drawn], z.y[table.drawn]
    ends = np.array(kit.padded(x, y, [-2.2, 2.2]))
    far = max(abs(ends)) * np.array([-1, 1])
    strips: kit.Trace = dict(
        color=colors.OPTIMUM, size=12, symbol="diamond", name="mean of each strip"
    )
    swapped: kit.Trace = dict(color=colors.ACCENT, name="best for predicting x", visible=swap)

    def handle(at: float) -> live.Handle:
        along = np.linspace(0.2, 1.2, 6) * at
        return live.Handle(
            at,
            slope * at,
            changes=lambda rise: [(slope, np.round(slope + rise / at, 2))],
            along=(along, slope * along),
            label=f"Tilt the line's {'left' if at < 0 else 'right'} end",
        )

    return live.Panel(
        [
            kit.sticks(x, y, to=slope * x, opacity=min(0.8, 90 / len(x)), name="misses"),
            kit.points(x, y, name="data", showlegend=False),
            kit.rule(far, z.sign * far, dash="dash", name="the diagonal"),
            reveal and kit.curve(z.r * far, far, **swapped),
            kit.curve(far, slope * far, name="your line"),
            reveal and kit.points(*z.strip_means(), visible=means, **strips),
        ],
        x=dict(title=f"{table.x_name}, in SDs from its mean", range=list(ends)),
        y=dict(title=f"{table.y_name}, in SDs", range=list(ends)),
        aspect=1,
        gesture=[handle(0.8 * end) for end in ends],
        name="cloud",
        description=f"{table.y_name} against {table.x_name} in standard units, with your line",
    )


def lesson(
    table: kit.Data, z: Standardised, slope: live.Slider, close: live.Value
) -> list[live.Step]:
    """Guess, tilt, meet r, and see that swapping the columns gives another line."""
    x, y, r, exact = table.x_name, table.y_name, z.r, abs(z.r) > 1 - 1e-9
    at = 2 if z.x.max() >= 1.8 else 1
    written = live.written(r, ".2f")
    guess = f"{live.written(abs(at * r), '.2f')} SD {'below' if r < 0 else 'above'} average"
    nearer = "just as far out as" if exact else "less extreme than"
    # A round cloud suggests no line at all.
    start = "The eye tends to pick" if abs(r) > 0.3 else "The line starts on"
    return [
        live.Step(
            "Each dot is one row, in standard units: 0 is average, "
            "and 1 is one standard deviation (SD) above average.",
            name="data",
        ),
        live.Step(
            f"A row is {at} SD above average in {x}. What is your best guess for its {y}?",
            name="guess",
            ask=live.Guess(
                "cloud",
                at,
                at * r,
                f"The best line predicts {guess}, which is {nearer} the {at} SD we began with.",
                only="y",
            ),
        ),
        live.Step(
            f"{start} the diagonal. Each diamond is the mean of an upright strip of "
            "dots. Tilt the line to make the MSE small.",
            name="tilt",
            show=["your line", "the diagonal", "misses", "mse", slope],
            set={"means": True},
            point=slope,
            task=live.Task(close, {"slope": r}, f"✓ {table.closeness.claim}"),
        ),
        live.Step(
            f"The best slope is the correlation, r = {written}. "
            + (
                "These dots lie on one line, so it is the diagonal itself."
                if exact
                else "It is flatter than the diagonal, so an extreme x predicts a less extreme y: "
                "regression to the mean."
            ),
            name="r",
            show="r",
            point="r",
            set={"slope": r},
        ),
        live.Step(
            f"Now turn it round, and predict {x} from {y}. Is the same line still the best?",
            name="swap",
            set={"slope": r, "means": False},
            ask=live.Question(
                ["The same line", "Another line"],
                answer=0 if exact else 1,
                why="With every dot on it, one line serves both ways."
                if exact
                else "Misses now count sideways, so the best line is steeper than the diagonal.",
                set={"swap": True},
            ),
        ),
    ]

"""A power or a log of x or y can straighten a curve, so that a line fits it."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.powers import Ladder, PowerErrors, PowerFit
from lindemo.maths.ratio import ratio

ROWS = 2000
ESTIMATED = (
    "the most extreme, and others at random. The RMSE is exact for all the rows at the usual "
    "powers (−2, −1, −½, 0, ½, 1, 2, 3), and estimated between them."
)
SOURCE = "Life expectancy and income in 142 countries in 2007, from Gapminder."


def transform_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None, reveal: bool = True
) -> live.Demo:
    """Stretch and squeeze the axes with powers and logs, until a curve of dots lies straight.

    >>> demo = transform_demo([1, 2, 4, 8], [3, 12, 48, 192])
    >>> demo.set(x_power=0, y_power=0)
    >>> round(demo.plain_rmse, 1), round(demo.rmse, 6)
    (14.8, 0.0)
    """
    countries = data is None and kit.load_dataset("gapminder").query("year == 2007")
    default = countries, "lifeExp", "gdpPercap"
    table = kit.read(data, y, x, features=1, default=default, limit=ROWS)
    errors, noise = PowerErrors(table.x, table.y, table.drawn, table.stands_for), table.noise

    p = live.Slider("x_power", -2, 3, 0.05, value=1, label="Power of x (0 is log)")
    q = live.Slider("y_power", -2, 3, 0.05, value=1, label="Power of y (0 is log)")
    fit = PowerFit(errors.x, errors.y, p, q)
    rmse, plain, ((best_p, best_q), enough) = errors.of(fit), errors.at(1, 1), errors.best(noise)
    label = "RMSE, in y's own units", hedge(errors, fit, " ≈")
    close = (
        "✓ Within ",
        hedge(errors, fit, "about "),
        "2% of the best that the usual powers can do.",
    )

    status = live.Status(
        (np.isinf(rmse), "The line goes past what this power of y can be, so it predicts ∞."),
        (reveal and rmse <= enough, close),
        otherwise="Move a power until the dots lie along the line, with no bend in the residuals.",
    )
    button = live.Button("reveal", "Reveal", [(p, best_p), (q, best_q)], seconds=1.5)
    straightened, residuals = stretched(table, fit)
    return live.Demo(
        title or f"Transforms for {table.y_name}",
        [straightened, [own_scale(table, fit), residuals]],
        controls=[p, q, reveal and button, status],
        readouts=[
            live.Readout("rmse", rmse, label=label, noise=noise),
            live.Readout("plain_rmse", plain, label="untransformed", noise=noise, small=True),
        ],
        notes=[table.notes_with(ESTIMATED), data is None and SOURCE, caveats(table, fit)],
        wide=True,
        steps=lesson(table, errors, fit) if reveal else (),
    )


def hedge(errors: PowerErrors, fit: PowerFit, words: str) -> live.Words:
    """Return words that show only while the RMSE is an estimate."""
    return errors.sampled and live.Pick(errors.is_exact(fit.x_power, fit.y_power), [words, ""])


def caveats(table: kit.Data, fit: PowerFit) -> list[str]:
    """Say what was added to a column, and why a power may leave it as it is."""
    notes = [] if table.intercept else ["This line always has an intercept."]
    for name, ladder in [(table.x_name, fit.x), (table.y_name, fit.y)]:
        if ladder.shift:
            amount = live.written(ladder.shift, "r")
            notes.append(f"Powers need numbers above 0, so {amount} is added to {name}.")
        elif ladder.values.max() < 1.2 * ladder.values.min():
            notes.append(f"{name} varies little beside its size, so powers hardly bend it.")
    return notes


def own_scale(table: kit.Data, fit: PowerFit) -> live.Panel:
    """Draw the table as it is, with the line carried back to it as a curve."""
    heights, low, high = kit.padded(table.y, margin=0.1), table.x.min(), table.x.max()
    # A log bends most near the low end, so the curve's points crowd there.
    grid = low + (high - low) * np.linspace(0, 1, 200) ** 3
    curve = fit.predict(grid).clip(*kit.padded(heights, margin=50))
    dots = kit.points(fit.x.values, fit.y.values, size=3 if table.n > 200 else 5)
    return live.Panel(
        [dots, kit.curve(grid, curve)],
        x=dict(title=table.x_name, range=kit.padded(table.x)),
        y=dict(title=table.y_name, range=heights),
        title="In their own units",
        description=f"{table.y_name} against {table.x_name}, with the fitted curve",
    )


def stretched(table: kit.Data, fit: PowerFit) -> tuple[live.Panel, live.Panel]:
    """Draw the powers on graph paper that stretches with them, and the line's residuals."""

    def placed(raised: live.Value, among: live.Value) -> live.Value:
        return 0.5 + ratio(raised - (np.min(among) + np.max(among)) / 2, np.ptp(among))

    def paper(ladder: Ladder, power: live.Value, among: live.Value) -> live.Value:
        evenly = np.linspace(ladder.values.min(), ladder.values.max(), 9)
        return placed(ladder.raised(power, evenly), among)

    u, v, line = placed(fit.u, fit.u), placed(fit.v, fit.v), placed(fit.fitted, fit.v)
    uprights, levels = paper(fit.x, fit.x_power, fit.u), paper(fit.y, fit.y_power, fit.v)
    zeros, ones, ends = np.zeros(9), np.ones(9), live.array([fit.u.min(), fit.u.max()])
    faint: kit.Trace = dict(color=colors.GUIDE, width=1, opacity=0.4, hoverinfo="skip")
    bare = dict(showticklabels=False, showgrid=False, zeroline=False, range=[-0.06, 1.06])
    x_text, y_text = raised_name("x", fit.x_power), raised_name("y", fit.y_power)
    # Their pattern is the point, and their size is in no units that can be compared.
    misses = (v - line) / np.maximum(np.max(abs(v - line)), 0.05)
    size = 3 if table.n > 200 else 5
    straightened = live.Panel(
        [
            kit.curve(kit.strokes(uprights, uprights), kit.strokes(zeros, ones), **faint),
            kit.curve(kit.strokes(zeros, ones), kit.strokes(levels, levels), **faint),
            kit.points(u, v, hoverinfo="skip"),
            kit.curve(placed(ends, fit.u), placed(fit.line(ends), fit.v), hoverinfo="skip"),
        ],
        x=dict(bare, title=f"{table.x_name}, transformed"),
        y=dict(bare, title=f"{table.y_name}, transformed"),
        title=(y_text, " against ", x_text),
        weight=1.25,
        description=("The transformed ", y_text, " against ", x_text, ", with its best line"),
    )
    dots = kit.points(u, misses, color=colors.RESIDUAL, size=size, hoverinfo="skip")
    return straightened, live.Panel(
        [kit.rule(np.array([0, 1]), 0), dots],
        x=dict(bare, title=f"{table.x_name}, transformed"),
        y=dict(bare, title="residual", range=[-1.1, 1.1]),
        title="The line's residuals",
        name="residuals",
        weight=0.8,
        description="The residuals of the line, on the transformed scale",
    )


def raised_name(letter: str, power: live.Value) -> live.Pick:
    """Write a power as it is usually said. A negative one has a minus sign, to keep the order."""
    names = {-1: "−1/{}", 0: "log {}", 0.5: "√{}", 1: "{}", 2: "{}²", 3: "{}³"}
    others = [(f"{sign}{letter}^", live.Number(power, ".2f")) for sign in ("", "−")]
    which = np.select([abs(power - at) < 1e-9 for at in names], range(2, 8), 1 * (power < 0))
    return live.Pick(which, [*others, *(name.format(letter) for name in names.values())])


def lesson(table: kit.Data, errors: PowerErrors, fit: PowerFit) -> list[live.Step]:
    """Straighten the dots with a power of x, then meet the trap in transforming y."""
    x, y, p = table.x_name, table.y_name, fit.x_power
    (power, _), enough = errors.best(table.noise, y_powers=(1,))
    best, now = errors.best(table.noise)[0], errors.of(fit)
    rmse = hedge(errors, fit, "about "), live.Number(now, noise=table.noise)

    def error(x_power: float, y_power: float) -> str:
        size = errors.at(x_power, y_power)
        return live.written(size if size > table.noise else 0)

    tried = 0 if power == 1 else max((1 + power) / 2, 0.5)  # The rest is left to the student.
    which_way = live.Question(
        ["Below 1, to squeeze", "Above 1, to stretch", "Neither helps much"],
        answer=2 if power == 1 else int(power > 1),
        why=(f"The power {tried:g} takes the RMSE from {error(1, 1)} to ", *rmse, "."),
        set={"x_power": tried},
    )
    goal, done = "Move the power to make the RMSE as small as you can.", now <= enough
    if errors.at(tried, 1) <= enough:
        goal = "This power is already about as good as any. Can you find another that is too?"
        done = done & (abs(p - tried) > 0.2)
    logged = PowerFit(Ladder(table.x), Ladder(table.y), power, 0)
    on_logs = live.written(round(np.sqrt(np.mean((logged.v - logged.fitted) ** 2)), 14), ".3g")
    units = live.Question(
        ["Yes, the smaller wins", "No, the units differ"],
        answer=1,
        why=(
            "Carried back to y's own units, the log model's RMSE is ",
            *rmse,
            f". Compare that with {error(power, 1)}.",
        ),
        show="rmse",
    )
    return [
        live.Step(
            f"Each dot is one row: x is {x}, and y is {y}. "
            "The first plot is on graph paper that we can stretch.",
            name="data",
        ),
        live.Step(
            "The residuals are the line's misses, and the RMSE is their typical size. "
            "If they bend, a straight line is the wrong shape.",
            name="residuals",
            show=["residuals", "rmse", "plain_rmse"],
        ),
        live.Step(
            "A power of x squeezes or stretches its large values. Which power lowers the RMSE?",
            name="which way",
            ask=which_way,
        ),
        live.Step(
            f"{goal} The power 0 stands for log x.",
            name="straighten",
            point=p,
            task=live.Task(
                done,
                {"x_power": power},
                "✓ No usual power of x does much better. Both plots show the same fit.",
            ),
        ),
        live.Step(
            f"That line had an RMSE of {error(power, 1)}. This one is fitted to log y, and its "
            f"RMSE on the logs is {on_logs}. Do these two numbers say which is better?",
            name="units",
            hide=["rmse", p],
            set={"x_power": power, "y_power": 0},
            ask=units,
        ),
        live.Step(
            (
                "So always compare in y's own units. By that test, no usual powers do much better "
                "than this plot of ",
                raised_name("y", fit.y_power),
                " against ",
                raised_name("x", p),
                ".",
            ),
            name="best",
            show=[p, fit.y_power],
            set=dict(zip(["x_power", "y_power"], best, strict=True)),
        ),
    ]

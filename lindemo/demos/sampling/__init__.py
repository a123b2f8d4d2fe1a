"""Draw the rows again and again: each sample has its own line, and larger samples agree more."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.demos.sampling.draws import DRAWS, Draws
from lindemo.demos.sampling.plots import ENOUGH, STILL, is_marked, lines_panel, slopes_panel

DRAWN = 1000


def sampling_demo(
    data: Any = None,
    y: Any = None,
    x: Any = None,
    *,
    sizes: Iterable[int] | None = None,
    title: str | None = None,
) -> live.Demo:
    """Fit a line to each of up to 200 bootstrap samples of n rows, and gather their slopes.

    `sizes` lists the values of n on offer; by default they go from 10 up to the table's length.

    >>> demo = sampling_demo()
    >>> demo.set(draws=200, n=40)
    >>> round(demo.slope, 1), round(demo.slope_sd, 1)
    (-8.2, 1.3)
    """
    default = ("commute", "minutes", "departure_hour")
    table = kit.read(data, y, x, features=(1, "usable"), default=default, limit=DRAWN)
    boot = Draws(table, sizes)
    draws, n, theory = boot.draws, boot.n, boot.spread / np.sqrt(boot.n)

    one = live.Button("draw", "Draw one", [(draws, draws + 1)])
    rest = live.Button("play", f"Draw {DRAWS}", [(draws, DRAWS)], start=[(draws, 1)], seconds=5)
    look: dict[str, Any] = dict(format=".3g", noise=boot.noise)
    return live.Demo(
        title or f"How much a slope for {table.y_name} depends on the sample",
        [lines_panel(boot), slopes_panel(boot)],
        controls=[live.Row(one, rest), boot.weight, draws, n, status(boot)],
        readouts=[
            live.Readout("slope", boot.slope, label="slope of all rows", noise=boot.noise),
            live.Readout("slope_sd", boot.sd, label="SD of the slopes", **look),
            live.Readout("theory_sd", theory, label="in theory, for large n", small=True, **look),
        ],
        notes=notes(boot),
        values={"slopes": boot.slopes, "lower": boot.middle[0], "upper": boot.middle[1]},
        wide=True,
        steps=lesson(boot),
    )


def status(boot: Draws) -> live.Status:
    low, high = boot.middle
    middle = ("middle 95% of the slopes: ", boot.number(low), " to ", boot.number(high))
    return live.Status(
        ((boot.count < ENOUGH) & (boot.draws == DRAWS), "Too few samples have a slope. Raise n."),
        (boot.count < ENOUGH, "Each sample of the rows gives another line. Draw more of them."),
        ((low <= boot.noise) & (high >= -boot.noise), ("The sign is in doubt. The ", middle)),
        otherwise=("The ", middle),
    )


def notes(boot: Draws) -> list[Any]:
    table, several = boot.table, len(boot.table.names) > 1
    cause = "had too few different rows" if several else "had a single value of x"
    lost = (
        live.Number(boot.draws - boot.count, ".0f"),
        f" of the samples {cause}, and so no slope.",
    )
    dots = ["Samples are drawn from all the rows.", "A larger dot was drawn more than once."]
    return [
        *table.notes,
        *boot.notes,
        several and f"{table.y_name} is adjusted to hold the other features fixed.",
        boot.sizes[-1] > STILL * boot.sizes[0]
        and f"Past n = {STILL * boot.sizes[0]:,}, the histogram zooms in.",
        live.Pick(is_marked(boot), dots),
        live.Pick(boot.count < boot.draws, ["", lost]),
    ]


def lesson(boot: Draws) -> list[live.Step | None]:
    """Draw one sample, then many; see what more rows do, and read off an interval."""
    table, draws, n = boot.table, boot.draws, boot.n
    others = ", with the other features held fixed" if len(table.names) > 1 else ""
    against = np.sum(boot.slopes * np.where(boot.slope < 0, -1, 1) < -boot.noise)
    contrary = int(live.evaluate(against, draws=DRAWS))
    sign = live.Question(
        ["Not one", "1 to 10", "More than 10"],
        answer=int(np.searchsorted([0, 10], contrary)),
        why=f"{contrary or 'Not one'} did. The histogram gathers all the slopes, and their "
        "standard deviation (SD) measures how much they disagree.",
        show=["samples", "histogram", "slope_sd"],
        set={"draws": DRAWS},
    )
    whole = n.value == table.n
    meaning = (
        "✓ The band is now a 95% confidence interval, and the SD is the slope's standard error."
        if whole
        else f"✓ With all {table.n:,} rows, the standard error would be "
        + live.written(float(live.evaluate(boot.spread)) / table.n**0.5, ".3g")
        + ", in theory."
    )
    return [
        live.Step(
            (
                f"The dashed line fits all {table.n:,} rows{others}. Its slope is ",
                boot.number(boot.slope),
                ", but other rows might have given another.",
            ),
            name="data",
            show="slope",
            set={"draws": 1},
        ),
        live.Step(
            f"We have no other rows, so we draw {n.value:,} of these at random, allowing repeats, "
            "and fit again. Draw a few such samples.",
            name="draw",
            show=["latest sample", "its line"],
            point="draw",
            task=live.Task(draws >= 4, {"draws": 4}, "✓ This is called the bootstrap."),
        ),
        live.Step(
            f"Out of {DRAWS} samples, how many will slope the opposite way to the dashed line?",
            name="many",
            hide="draw",
            ask=sign,
        ),
        _more_rows(boot),
        live.Step(
            f"The shaded band holds the middle 95% of the slopes. Move n to {n.value:,}, "
            + ("as many rows as the table has." if whole else f"towards the table's {table.n:,}."),
            name="interval",
            show=["middle 95%", "status"],
            point=n,
            task=live.Task(n == n.value, {"n": n.value}, meaning),
        ),
        live.Step(
            "Every slope has its own interval. Choose another.", name="weights", point="weight"
        )
        if len(boot.offered) > 1
        else None,
    ]


def _more_rows(boot: Draws) -> live.Step | None:
    """Ask about the two sizes that are nearest to four times apart, if there are two."""
    if len(boot.sizes) < 2:
        return None
    # Of pairs that tie, take one that is large enough for the rule, where the histogram is still.
    few, many = min(
        combinations(boot.sizes, 2),
        key=lambda two: (abs(np.log(two[1] / two[0] / 4)), abs(two[0] - 40)),
    )
    before, after = (float(live.evaluate(boot.sd, draws=DRAWS, n=n)) for n in (few, many))
    times = many / few
    power = np.log(before / after) / np.log(times) if min(before, after) > boot.noise else 0
    answer = int(np.searchsorted([0.25, 0.75], power))
    rule = "In large samples, 4 times the rows halves it" + (
        "." if answer == 1 else ", but these samples do not follow that rule."
    )
    return live.Step(
        f"These samples have only {few:,} rows each. What happens to the SD with {many:,}?",
        name="more rows",
        set={"n": few},
        ask=live.Question(
            ["It hardly falls", *(f"It is divided by about {k:.3g}" for k in (times**0.5, times))],
            answer=answer,
            why=("It goes from ", boot.number(before), " to ", boot.number(after), f". {rule}"),
            set={"n": many},
        ),
    )

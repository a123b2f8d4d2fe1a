"""Holding a third variable fixed changes a slope, and can even flip its sign."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.confounding import HeldFixed

DRAWN = 1500
CANDIDATES = range(2, 51)
#: Blue is left for the fitted line.
HUES = (colors.ACCENT, colors.RESIDUAL_BELOW, colors.OPTIMUM, colors.RESIDUAL, colors.DATA)
SYMBOLS = ("circle", "square", "diamond")


def confounding_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None, reveal: bool = True
) -> live.Demo:
    """Hold a third variable fixed, and watch a slope change, or even flip its sign.

    `x` is [the variable, the third variable]. The third may be a number or groups.

    >>> demo = confounding_demo()
    >>> before = demo.slope
    >>> demo.hold()
    >>> before < 0 < demo.slope == demo.adjusted_slope
    True
    """
    table, third, choice = read_three(data, y, x)
    split = held_fixed(table, third)

    held = live.Slider("held", 0, 1, 0.01, value=0, label="Share taken out")
    slope, noise = split.slope(held), table.noise / np.sqrt(split.variances[0])
    hold = live.Button("hold", "Hold it fixed", [(held, 1)], start=[(held, 0)], seconds=2.5)
    status = live.Status(
        (held == 1, f"✓ Residuals against residuals: this is the slope with {third} held fixed."),
        otherwise=f"Take out what {third} explains, from both axes, and watch the slope.",
    )
    panel = cloud(table, third, split, held, reveal)
    number = partial(live.Readout, noise=noise, small=True)
    why = reveal and live.More("Why the slopes differ", formula(table, third, split, noise))
    return live.Demo(
        title or f"Holding {third} fixed",
        [panel],
        controls=[held, hold, status, why],
        readouts=[
            number("slope", slope, color=colors.MODEL, small=False),
            number("raw_slope", split.raw, label="ignoring it"),
            reveal and number("adjusted_slope", split.adjusted, label="holding it fixed"),
        ],
        notes=[
            data is None and "Simulated data: hours of study a week, and marks, in three courses.",
            choice,
            not table.intercept and "These fits always have an intercept.",
            *table.notes,
        ],
        values={"gap": split.raw - split.adjusted} if reveal else {},
        steps=lesson(table, third, split, held, noise, panel) if reveal else (),
    )


def courses() -> dict[str, Any]:
    """Simulate students whom study helps, where harder courses bring more study and lower marks."""
    random, level = np.random.default_rng(2), np.arange(150) % 3
    hours = 5 + 4 * level + 1.5 * random.normal(size=150)
    mark = 68 + 2.5 * hours - 22 * level + 4 * random.normal(size=150)
    names = pd.Categorical.from_codes(level, pd.Index(["easy", "medium", "hard"]))
    return {"hours": hours.round(1), "course": names, "mark": mark.round()}


def read_three(data: Any, y: Any, x: Any) -> tuple[kit.Data, str, str | None]:
    """Read the variable and then the third one; return its name too, and a note on any choice."""
    data, y = (courses(), y or "mark") if data is None else (data, y)
    table, note = kit.read(data, y, x, features=(CANDIDATES, "usable"), limit=DRAWN), None
    if x is None and not table.problem.formula:
        first = kit.read(data, y, features=1).problem.encoding.sources[0].label
        others = [s.label for s in table.problem.encoding.sources if s.label != first]
        # Each pair is read alone, so that gaps in other columns have no say in the choice.
        table = max(
            (kit.read(data, y, [first, other], limit=DRAWN) for other in others), key=_moved
        )
        if len(others) > 1:
            note = (
                f"Using {table.x_name}, the column most correlated with {table.y_name}, and the "
                "third variable that most clearly moves its slope; x= picks others."
            )
    terms = table.problem.encoding.groups
    if len(terms) != 2 or len(next(iter(terms.values()))) != 1:
        raise ValueError(
            "This demo takes x=[the variable, the third variable]: first a number or a yes-or-no, "
            f"then a number or groups. It was given {list(terms)}."
        )
    return table, list(terms)[1], note


def _moved(table: kit.Data) -> float:
    """Discount a slope's move by how little of x is left: a near copy moves it by chance alone."""
    split = HeldFixed(table.x, table.X[:, 1:], table.y)
    return abs(split.raw - split.adjusted) * split.left[0].std() if split.identified else -1


def held_fixed(table: kit.Data, third: str) -> HeldFixed:
    """Split x and y by the third variable, or say why no slope would be left."""
    split = HeldFixed(table.x, table.X[:, 1:], table.y)
    if not split.identified:
        raise ValueError(
            f"{table.x_name!r} does not vary among rows with the same {third!r}, so it has no "
            "slope once that is held fixed. Name another pair with x=[...]."
        )
    return split


def bands(table: kit.Data, third: str, split: HeldFixed) -> pd.Categorical:
    """Sort the rows into a few colours: by their groups, or else into low, middle and high."""
    Z, k = table.X[:, 1:], len(table.names) - 1
    if k < len(HUES) and np.isin(Z, [0, 1]).all() and Z.sum(axis=1).max() <= 1:
        codes = Z @ np.arange(1, k + 1)
        labels = [table.problem.encoding.baselines.get(third, f"{third}=0")]
        labels += [name.removeprefix(f"{third}=") for name in table.names[1:]]
    else:
        values, name = (Z[:, 0], third) if k == 1 else (split.explained[0], f"mean {table.x_name}")
        ranks = pd.Series(values).rank().to_numpy()
        codes = np.digitize(ranks, np.linspace(ranks.min(), ranks.max(), 4)[1:3])
        labels = [f"{level} {name}" for level in ("low", "middle", "high")]
    return pd.Categorical.from_codes(codes.astype(int), pd.Index(labels)).remove_unused_categories()


def cloud(
    table: kit.Data, third: str, split: HeldFixed, held: live.Slider, reveal: bool
) -> live.Panel:
    """Slide each row by the part that the third variable explains, until residuals are left."""
    colours, done = bands(table, third, split), held == 1
    # The axes keep the table's own numbers on the way, and count from 0 once those are residuals.
    centre = np.where(done, 0, split.means)
    left, explained = split.left[:, table.drawn], split.explained[:, table.drawn]
    x, y = centre[:, None] + left + (1 - held) * explained
    ends = [np.array(kit.padded(left[i], left[i] + explained[i])) for i in (0, 1)]
    dots, lines = [], []
    for j, name in enumerate(colours.categories):
        rows, among = np.flatnonzero(colours.codes[table.drawn] == j), colours.codes == j
        look: kit.Trace = dict(color=HUES[j], symbol=SYMBOLS[j % 3], size=6 if len(x) < 500 else 4)
        dots.append(kit.points(x[rows], y[rows], name=name, opacity=0.8, **look))
        at = centre + (1 - held) * split.explained[:, among].mean(axis=1)
        run = np.array([split.left[0, among].min(), split.left[0, among].max()])
        look = dict(color=HUES[j], width=2, dash="dash", name="held fixed", showlegend=False)
        lines.append(kit.curve(at[0] + run, at[1] + split.adjusted * run, **look))
    axes: dict[str, Any] = {
        axis: dict(
            title=live.Pick(done, [name, f"residual of {name}"]), range=list(centre[i] + ends[i])
        )
        for i, (axis, name) in enumerate([("x", table.x_name), ("y", table.y_name)])
    }
    return live.Panel(
        [
            kit.points(x, y, visible=False, showlegend=False),
            *dots,
            *(lines if reveal else ()),
            kit.curve(
                centre[0] + ends[0], centre[1] + split.slope(held) * ends[0], name="best line"
            ),
        ],
        **axes,
        description=f"{table.y_name} against {table.x_name}, coloured by {third}",
    )


def formula(table: kit.Data, third: str, split: HeldFixed, noise: float) -> live.Line:
    """Write out the omitted-variable formula, with a term for each of a few groups."""
    raw, adjusted = (live.Number(slope, noise=noise) for slope in (split.raw, split.adjusted))
    terms: live.Words = [
        (" + (", float(effect), " × ", float(link), ")")
        for effect, link in zip(split.effects, split.links, strict=True)
    ]
    if len(split.links) >= len(HUES):
        terms = " ", live.Number(split.raw - split.adjusted, "+.4g", noise=noise)
    whose = f"the weight of {third} × its" if len(split.links) == 1 else "each group's weight × its"
    words = f"Ignoring it = holding it fixed + {whose} own slope on {table.x_name}: "
    return live.Line(words, raw, " = ", adjusted, terms, name="formula")


def _percent(share: float) -> str:
    """Never round a share to all or nothing."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"


def lesson(
    table: kit.Data,
    third: str,
    split: HeldFixed,
    held: live.Slider,
    noise: float,
    panel: live.Panel,
) -> list[live.Step]:
    """Believe the line, meet the third variable, take it out, and account for the difference."""
    x, y = table.x_name, table.y_name
    grey, *dots = (t for t in panel.traces if isinstance(t, dict) and t["mode"] == "markers")
    raw, adjusted = (0 if abs(slope) <= noise else slope for slope in (split.raw, split.adjusted))
    before, after = live.written(raw), live.written(adjusted)
    of_x, of_y = map(_percent, split.shares)
    if abs(adjusted - raw) <= 0.1 * abs(raw):
        verdict, reason = 1, "Here the third variable makes little difference."
    elif adjusted * raw < 0:
        verdict, reason = 3, "The overall trend is the opposite of the trend among like rows."
    elif abs(adjusted) < abs(raw):
        verdict, reason = 2, "Some of the trend came with the third variable."
    else:
        verdict, reason = 0, "The third variable was hiding some of the trend."
    if verdict != 1 and 0 < abs(adjusted) < 2 * split.error:
        reason = "But the new slope is so uncertain that it could well be 0."
    within = live.Question(
        ["Steeper", "Within 10% of it", "Flatter", "The opposite sign"],
        answer=verdict,
        why=f"It goes from {before} to {after}, as the dashed lines show. {reason}",
        show=["held fixed", *dots],
    )
    return [
        live.Step(
            f"Each dot is one row. The best line for {y} against {x} has a slope of {before}.",
            name="data",
            show=[grey, "slope"],
        ),
        live.Step(
            f"But the rows also differ in {third}. If we compare only rows that are alike in it, "
            "what will the slope be?",
            name="predict",
            ask=within,
        ),
        live.Step(
            f"This third variable explains {of_x} of the variance in {x}, and {of_y} in {y}. "
            "Slide to take those parts out.",
            name="take out",
            hide=[grey],
            point=held,
            task=live.Task(held == 1, {"held": 1}, "✓ What is left on each axis is a residual."),
        ),
        live.Step(
            f"The slope of these residuals, {after}, is exactly the weight that {x} gets in a "
            "regression on both variables. That is what “holding fixed” means.",
            name="residuals",
            show=["raw_slope", "adjusted_slope"],
            set={"held": 1},
        ),
        live.Step(
            "The gap between the two slopes is called omitted-variable bias. "
            + (
                "It is small here: it needs a third variable that is tied to both of the others."
                if verdict == 1
                else f"Left out, the third variable passes its credit or blame to {x}."
            ),
            name="gap",
            point="formula",
            set={"held": 0},
        ),
        live.Step(
            f"Which slope is the effect of {x}? The table alone cannot say: hold the third "
            "variable fixed if it causes both of the others, but not if either causes it.",
            name="cause",
        ),
    ]

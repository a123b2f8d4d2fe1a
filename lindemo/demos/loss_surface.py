"""Every model is one point on a bowl: drag the point, and the fit moves."""

from itertools import combinations
from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.ratio import ratio

TRAIL = 300


def loss_surface_demo(
    data: Any = None,
    y: Any = None,
    x: Any = None,
    intercept: bool = True,
    *,
    title: str | None = None,
    reveal: bool = True,
) -> kit.WeightsDemo:
    """Every model is one point on a bowl: drag the point, and the fit follows.

    `reveal=False` leaves out the button, mark and lesson that go to the bottom, for homework.

    >>> demo = loss_surface_demo()
    >>> demo.weights = [140, -8]
    >>> round(demo.mse, 2), round(demo.best_mse, 2)
    (97.83, 97.05)
    """
    default = "commute", "minutes", "departure_hour"
    weights = kit.Weights(kit.read(data, y, x, intercept, default=default, limit=1000))
    pair, menu = _pair(weights.table)
    fit, surface = kit.FitView(weights), kit.WeightMap(weights, pair)

    if len(weights.sliders) == 1:
        view, maps = None, [surface.panel(reveal=reveal, title="MSE: drag the dot")]
    else:
        view, trail = live.Choice("view", ["contours", "bowl"], label="View"), surface.trail(TRAIL)
        path = kit.curve(*trail, color=colors.ACCENT, width=2, name="trail", showlegend=False)
        flat = dict(title="MSE: drag the dot", visible=view == "contours")
        maps = [surface.panel([path], reveal=reveal, **flat), _bowl(surface, trail, view)]

    status = weights.status("Each point of the map is a model. Drag the dot downhill.")
    return kit.WeightsDemo(
        title or f"The loss surface for {weights.table.y_name}",
        weights,
        [maps, fit.panel],
        controls=[
            *weights.sliders,
            live.Row(weights.pivot, menu, view, reveal and weights.reveal_button()),
            status,
        ],
        readouts=[weights.mse_readout(), weights.meter()],
        notes=[*weights.notes, *surface.notes],
        wide=True,
        steps=lesson(surface, fit.shape) if reveal else (),
    )


def _pair(table: kit.Data) -> tuple[list[live.Value], live.Choice | None]:
    """Return the positions of the two weights to draw, and a menu of them if there are more."""
    pairs = list(combinations(range(len(table.symbols)), 2))
    if len(pairs) < 2:
        return [0, 1], None
    names = [" and ".join(table.symbols[k] for k in pair) for pair in pairs]
    # Two slopes make a rounder bowl than a slope and the intercept do.
    first = names[pairs.index((1, 2)) if table.intercept else 0]
    menu = live.Choice("pair", names, value=first, label="Axes", style="menu")
    return list(live.array(np.array(pairs))[menu.index]), menu


def _bowl(surface: kit.WeightMap, trail: list[live.Formula], view: live.Choice) -> live.Panel:
    """Draw the bowl up to a level rim: on a square grid, a thin valley's bed would be jagged."""
    bowl, weights, table = surface.bowl, surface.weights, surface.weights.table
    depth = 1.4 * max(float(live.evaluate(weights.excess)), table.closeness.spread**2)
    top, window = table.best.mse + depth, surface.around(np.sqrt(depth))
    rim = np.sqrt(np.maximum(top - bowl.floor, 0))
    rings = [bowl.ring(radius, window) for radius in rim * np.linspace(0, 1, 9)]
    u, v = (np.clip(np.vstack([ring[k] for ring in rings])[:, ::2], *window[k]) for k in (0, 1))

    def lifted(u: live.Value, v: live.Value) -> list[live.Value]:
        mse = bowl.mse(u, v)
        return [u, v, np.where(mse <= 1.001 * top, mse, np.nan)]

    here = [np.hstack([each]) for each in (*surface.at, weights.mse)]
    camera = {"eye": dict(x=0.75, y=-1.85, z=0.85), "center": dict(z=-0.15)}
    return live.Panel(
        [
            kit.surface(*lifted(u, v), color=colors.GUIDE, opacity=0.25),
            kit.curve(
                *lifted(*trail), color=colors.ACCENT, width=2, name="trail", showlegend=False
            ),
            kit.sticks(*here, to=np.zeros(1), color=colors.MODEL, dash="dot"),
            kit.points(*here, color=colors.MODEL, size=7),
        ],
        **kit.weight_axes(surface.titles, window),
        z=dict(title="MSE", range=[0, top]),
        layout={"scene": {"camera": camera}},
        title="MSE: drag to turn the bowl",
        description="The MSE as a bowl over two weights, with yours as a dot on it",
        name="bowl",
        visible=view == "bowl",
    )


def lesson(surface: kit.WeightMap, shape: str) -> list[live.Step]:
    """A model is a dot; where the best one lies; the way down; the valley; and the bowl."""
    weights, table, count = surface.weights, surface.weights.table, len(surface.weights.sliders)
    start = weights.at([slider.value for slider in weights.sliders])
    held = ", with the other weights as they are" if count > 2 else ""
    tied = table.best.rank < count
    rings = (
        "The curve gives the MSE of every weight."
        if count == 1
        else "Each ring joins weights with the same MSE, like the contours of a map."
    )
    ending = (
        "The columns are dependent, so its bottom is level: many weights tie for best."
        if tied
        else "It has just one bottom, so going downhill can never get stuck."
    )
    steps = [
        live.Step(
            f"The dot stands for the {shape}'s {'weight' if count == 1 else 'weights'}. Drag it "
            "about, and watch the fit follow.",
            name="dot",
            show="mse",
            hide=count > 1 and "trail",
            point="weights",
        ),
        live.Step(
            f"Look at the data. Where would the dot have to be for the lowest MSE{held}?",
            name="guess",
            set=start,
            ask=live.Guess(
                "weights",
                x=surface.bottom[0],
                y=surface.bottom[1] if count > 1 else None,
                why=rings,
                show=[surface.contour_marks, surface.best_marks],
                set=surface.moved(*surface.bottom),
            ),
        ),
        live.Step(
            "Now go down by yourself, with the dot or the sliders."
            + (" The rings move when another weight does." if count > 2 else ""),
            name="descend",
            show=[weights.sliders, "best_mse"],
            set=start,
            task=live.Task(weights.close, weights.best, f"✓ {table.closeness.claim}"),
        ),
    ]
    if count == 1:
        return [*steps, live.Step(f"The curve is a parabola. {ending}", name="bowl")]
    bowl = live.Step(
        f"Lift each point to the height of its MSE, and the map is a bowl. {ending}",
        name="bowl",
        show=["view", weights.sliders],
        set={"view": "bowl", **{slider.name: best for slider, best in weights.best}},
    )
    return [*steps, _along_the_valley(surface), bowl]


def _along_the_valley(surface: kit.WeightMap) -> live.Step:
    """Push one weight off its best, and ask how the other can make up for it."""
    bowl, (across, up), high = surface.bowl, surface.titles, surface.window[1][1]
    # Far enough to see on the map, but with the model still in sight of the data.
    spread = surface.weights.table.closeness.spread
    in_sight = ratio(2 * spread, np.hypot(bowl.steep * bowl.lean, bowl.gentle))
    u, v = surface.best[0], surface.best[1] + np.minimum((high - surface.best[1]) / 3, in_sight)
    # Of the damage, this share lies across the valley, where the other weight can undo it.
    mendable = (bowl.steep * bowl.lean) ** 2
    helps = mendable > 0.02 * (mendable + bowl.gentle**2)
    return live.Step(
        (
            ("We took the best fit, and raised “", up, "”. "),
            ("Which way should “", across, "” go, to bring the MSE back down?"),
        ),
        name="valley",
        hide=surface.weights.sliders,  # Their bars would give the answer away.
        set=surface.moved(u, v, others=surface.weights.table.best.weights),
        ask=live.Question(
            ["Higher", "Lower", "It hardly helps"],
            answer=np.where(helps, bowl.lean > 0, 2),
            why=live.Pick(
                helps,
                [
                    "These rings hardly lean, so each weight can be tuned by itself.",
                    "One weight can partly make up for the other. That is why the rings lean.",
                ],
            ),
            set=surface.moved(bowl.bed(surface.at[1]), surface.at[1]),
        ),
    )

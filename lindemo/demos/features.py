"""Add features made from the columns: the model bends, and stays linear in its weights."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from lindemo import kit, live
from lindemo.kit import Term, Terms, colors
from lindemo.maths.subsets import worth

#: How many features are taken from a table when no x is named.
CHOSEN = range(1, 61)
#: A feature that takes less than this share off the MSE makes no difference that can be seen.
VISIBLE = 0.05


def features_demo(
    data: Any = None,
    y: Any = None,
    x: Any = None,
    *,
    features: Mapping[str, str | Callable[[pd.DataFrame], Any]] | None = None,
    title: str | None = None,
    reveal: bool = True,
) -> live.Demo:
    """Tick squares, logs, waves, products and groups, and watch a linear model bend to the data.

    `features` adds tick boxes of your own: terms of a formula, or functions of the x columns.

    >>> demo = features_demo()
    >>> demo.set(cos_X0=True, sin_X1=True, X0_times_X1=True)
    >>> round(demo.plain_mse, 3), round(demo.mse, 3)
    (3.776, 0.038)
    """
    given = kit.read(data, y, x, features=(CHOSEN, "usable"), default=("synthetic", "Y", None))
    terms = Terms(given, features)
    table, plain = terms.table, terms.mse([])

    ticks = {term: live.Toggle(term.name, label=term.label) for term in terms.optional}
    model, count, rank = terms.fit(*ticks.values())
    view = kit.FitView(model, residuals=False, name="the model", weight=1.4)
    misses = residual_panels(model, plain)

    status = live.Status(
        (rank < count, "Some of these features are mixes of the others, and add nothing."),
        otherwise="Tick a feature to add it. Can you leave no pattern in the residuals?",
    )
    return live.Demo(
        title or f"Features for a model of {table.y_name}",
        [view.panel, misses],
        controls=[live.Row(*ticks.values()), status],
        readouts=[
            live.Readout("mse", model.mse, label="MSE", noise=table.noise**2),
            live.Readout("plain_mse", plain, label="with nothing added", small=True),
            live.Readout("n_weights", count, label="weights", format=".0f", small=True),
        ],
        notes=table.notes,
        wide=True,
        steps=lesson(terms, ticks, model, count, view, misses) if reveal else (),
    )


def residual_panels(model: kit.Model, plain_mse: float) -> list[live.Panel]:
    """Plot the misses against each of one or two columns of numbers, or else the predictions."""
    table, rows = model.table, model.table.drawn
    misses, columns = table.y[rows] - model.predicted, table.problem.variables
    against: dict[str, live.Value] = {name: values[rows] for name, values in columns.items()}
    if len(against) not in (1, 2):
        against = {f"predicted {table.y_name}": model.predicted}
    reach = 1.1 * np.max(abs(live.evaluate(misses))) if plain_mse else table.closeness.spread
    dots: kit.Trace = dict(color=colors.RESIDUAL, size=3 if len(rows) > 100 else 6)

    def panel(name: str, at: live.Value) -> live.Panel:
        span = kit.padded(at if name in columns else table.y[rows], live.evaluate(at))
        return live.Panel(
            [kit.rule(np.array(span), 0), kit.points(at, misses, mark_outside=True, **dots)],
            x=dict(title=name, range=span, zeroline=False),
            y=dict(title="residual", range=[-reach, reach]),
            description=f"The residuals against {name}",
        )

    return [panel(name, at) for name, at in against.items()]


def lesson(
    terms: Terms,
    ticks: dict[Term, live.Toggle],
    model: kit.Model,
    count: live.Value,
    view: kit.FitView,
    misses: list[live.Panel],
) -> list[live.Step]:
    """Read the misses, pick the feature that they call for, then see that more never hurts."""
    table, needed, boxes = terms.table, worthwhile(terms), list(ticks.values())
    mse, ticked = live.Number(model.mse, noise=table.noise**2), np.sum(live.array(boxes))

    def only(chosen: list[Term]) -> list[tuple[live.Toggle, bool]]:
        return [(tick, term in chosen) for term, tick in ticks.items()]

    first = needed[0] if needed else min(ticks, key=lambda term: terms.mse([term]))
    goal = float(f"{1.03 * terms.mse(needed):.3g}")
    if needed:
        few = "one feature" if len(needed) == 1 else f"{len(needed)} features"
        aim = f"down to {live.written(goal, '.3g')}" if goal else "to 0"
        text = f"Now you choose. Bring the MSE {aim}, with just {few}."
        done = (model.mse <= goal + table.noise**2) & (ticked <= len(needed))
        task = live.Task(done, only(needed), "✓ Each tick added columns, and the fit did the rest.")
    else:
        text = "Here, no feature gains much for the weights that it adds. Tick one, and see."
        task = live.Task(ticked > 0, only([first]), ("✓ The MSE is now ", mse, "."))
    dots = f"Each dot is one row, and the model tries to predict its {table.y_name}."
    if view.shape == "model":
        dots = f"Each dot is one row: its real {table.y_name}, against what the model predicts."
    before = live.written(terms.mse(needed))
    everything = live.Question(
        ["Yes, it can", "No, never"],
        answer=1,
        why=(f"It goes from {before} to ", mse, ". At worst, a useless feature gets the weight 0."),
        set=only(list(ticks)),
    )
    return [
        live.Step(f"{dots} We start from the best fit with nothing added.", name="data"),
        live.Step(
            "A residual is how far the model misses a dot. If the residuals make a pattern, "
            "the model lacks a feature.",
            name="residuals",
            show=[*misses, "mse", "plain_mse"],
        ),
        live.Step(
            "A feature can be anything that you compute from the columns. "
            "Which of these will lower the MSE most?",
            name="which",
            ask=which_helps(terms, first, only([first])),
        ),
        live.Step(text, name="choose", show=boxes, set=only(needed[:-1][:1]), task=task),
        live.Step(
            "Now we tick every feature, useful or not. Can that raise the MSE on these rows?",
            name="everything",
            set=only(needed),
            ask=everything,
        ),
        live.Step(
            (
                "The model is still linear: a sum of ",
                live.Number(count, ".0f"),
                " columns, each times a weight. Only new rows can tell if that is too many.",
            ),
            name="linear",
            point="n_weights",
        ),
    ]


def which_helps(terms: Terms, first: Term, tick: list[tuple[live.Toggle, bool]]) -> live.Question:
    """Set a good feature against the two that do least."""
    plain, mse = terms.mse([]), {term: terms.mse([term]) for term in terms.optional}
    worse = [term for term in mse if mse[term] > mse[first] + 0.005 * plain]
    rivals = sorted(worse, key=lambda term: -mse[term])[:2]
    options = [term for term in mse if term == first or term in rivals]
    before, after = live.written(plain), live.written(mse[first])
    return live.Question(
        [*(term.label for term in options), f"They all cut it by under {VISIBLE:.0%}"],
        answer=options.index(first) if mse[first] < (1 - VISIBLE) * plain else len(options),
        why=f"Adding “{first.label}” takes the MSE from {before} to {after}.",
        set=tick,
    )


def worthwhile(terms: Terms) -> list[Term]:
    """Add the best term, again and again, for as long as one does more than chance would."""

    def score(chosen: list[Term]) -> float:
        return float(worth(terms.mse(chosen), terms.count(chosen), terms.table.n))

    chosen: list[Term] = []
    for _ in range(4):
        longer = [[*chosen, term] for term in terms.optional if term not in chosen]
        best = max([chosen, *longer], key=score)
        # A gain too small to see is no goal, however many rows make it certain.
        if terms.mse(best) >= (1 - VISIBLE) * terms.mse(chosen):
            break
        chosen = best
    return chosen

"""Tune a linear model's weights by hand, and watch the MSE fall to the optimum."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.maths.ratio import ratio

ATTEMPTS = 20


def tune_demo(
    data: Any = None,
    y: Any = None,
    x: Any = None,
    intercept: bool = True,
    *,
    title: str | None = None,
    reveal: bool = True,
) -> kit.WeightsDemo:
    """Drag a line, a plane or a slider for each weight, and watch the MSE fall.

    `reveal=False` leaves out the button and the lesson that go to the best weights, for homework.

    >>> demo = tune_demo()
    >>> demo.weights = [5, 0.3, -0.7]
    >>> round(demo.mse, 3), round(demo.best_mse, 3)
    (3.816, 3.776)
    """
    weights = kit.Weights(kit.read(data, y, x, intercept, default=("synthetic", "Y", None)))
    table, view = weights.table, kit.FitView(weights, squares=True)
    attempts = live.Trail("attempts", weights.mse, ATTEMPTS)
    above_best = (attempts - table.best.mse) / table.closeness.allowance

    grab = "Move" if view.shape == "model" else f"Drag the {view.shape}, or move"
    status = weights.status(f"Make the MSE small. {grab} each slider the way its bar points.")
    meter, equation = weights.meter(), weights.equation()
    return kit.WeightsDemo(
        title or f"Tune a model of {table.y_name}",
        weights,
        [view.panel],
        controls=[
            *weights.controls,
            live.Row(reveal and weights.reveal_button(), view.control),
            status,
            weights.code(),
        ],
        readouts=[
            weights.mse_readout(),
            meter,
            kit.progress(above_best, True, "MSE by attempt"),
            equation,
        ],
        notes=weights.notes,
        steps=lesson(weights, view, meter, equation) if reveal else (),
    )


def lesson(
    weights: kit.Weights, view: kit.FitView, meter: live.Part, line: live.Part
) -> list[live.Step]:
    """From the dots to least squares: lift the model, tilt it, then ask how low it can go."""
    table, shape, w0 = weights.table, view.shape, weights.sliders[0]
    y, best, model = table.y_name, table.best, [*view.model_marks, *view.residual_marks, "mse"]
    dots = f"Each dot is one row of the table. Can a {shape} through them predict {y}?"
    if shape == "model":
        dots = f"Each dot is one row: its real {y}, against what the model predicts for it."
    misses = "Each stick is a miss, and the MSE is the mean of their squares."
    steps = [live.Step(dots, name="data")]

    if table.intercept:
        level = live.Task(
            done=weights.height**2 <= 0.01 * weights.mse + table.closeness.allowance,
            solution=[(w0, w0 - weights.height)],
            praise="✓ At this height, the misses above and below balance.",
        )
        text = f"{misses} Raise or lower the {shape} to make the MSE small."
        steps.append(live.Step(text, name="lift", show=[*model, w0], point=w0, task=level))
    else:
        steps.append(live.Step(f"{misses} For now, it predicts 0.", name="misses", show=model))
    tuning = _tilt_and_tune(weights) if table.names else [_follow_the_bars(weights)]
    floor = live.Question(
        ["Yes, with patience", "No, there is a floor"],
        answer=0 if table.closeness.perfect else 1,
        why=f"These dots lie exactly on a {shape}, which real data hardly ever does."
        if table.closeness.perfect
        else f"It cannot go below {live.written(best.mse)}, since no weights fit every row.",
        show=[meter, "progress"],
    )
    return [
        *steps,
        *tuning,
        live.Step("Could more tuning bring the MSE all the way to 0?", name="floor", ask=floor),
        live.Step(
            "A computer needs no tuning: it solves for the weights at which every bar is zero. "
            "That is least squares.",
            name="least squares",
            show=[line],
            point=line,
            set=weights.best,
        ),
    ]


def _follow_the_bars(weights: kit.Weights, astray: kit.Model | None = None) -> live.Step:
    """Set the task of tuning every weight: from a model that is `astray`, if one is given."""
    text = "The bar by each slider points the way to a lower MSE. Keep following the longest bar."
    return live.Step(
        f"We have knocked the slope off course. {text}" if astray else text,
        name="tune",
        show=weights.sliders,
        set=weights.at(astray.w) if astray else None,
        task=live.Task(weights.close, weights.best, f"✓ {weights.table.closeness.claim}"),
    )


def _tilt_and_tune(weights: kit.Weights) -> list[live.Step]:
    """Ask about the one slope that can do most for a flat model, and leave the rest to tune."""
    table, none = weights.table, np.zeros(len(weights.table.names))
    flat = kit.Model.through_means(table, none)
    sizes = np.linalg.norm(table.best.factor, axis=0)
    pulls = ratio(live.evaluate(flat.xte(centred=True))[table.intercept :], table.n * sizes)
    j = int(np.argmax(abs(pulls)))
    alone = np.eye(len(none))[j]
    tilted = kit.Model.through_means(table, alone * ratio(pulls, sizes))
    before, after = (float(live.evaluate(model.mse)) for model in (flat, tilted))
    slider, helps = weights.sliders[j + table.intercept], after < 0.99 * before - table.noise**2
    shown = kit.Model(table, (flat.w + tilted.w) / 2) if helps else tilted
    sign = "positive" if pulls[j] > 0 else "negative"
    verdict = f"A {sign} slope" if helps else "Even the best slope only"
    which_way = live.Step(
        f"Which way should the slope for “{table.names[j]}” go, to lower the MSE?",
        name="tilt",
        set=weights.at(flat.w),
        ask=live.Question(
            ["Above 0", "Below 0", "It hardly matters"],
            answer=int(pulls[j] < 0) if helps else 2,
            why=(f"{verdict} takes the MSE from {live.written(before)} to ", shown.mse, "."),
            show=[slider],
            set=weights.at(shown.w),
        ),
    )
    # A weak feature leaves nothing to tune, so its slope is first set wrong.
    wrong = -np.copysign(ratio(0.5 * table.closeness.spread, sizes), pulls)
    astray = kit.Model.through_means(table, alone * wrong)
    tuned = live.evaluate(shown.close) and not live.evaluate(astray.close)
    return [which_way, _follow_the_bars(weights, astray if tuned else None)]

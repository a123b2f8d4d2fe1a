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
    if table.names:
        steps.append(_which_way(weights))

    tuned = live.Task(weights.close, weights.best, f"✓ {table.closeness.claim}")
    floor = live.Question(
        ["Yes, with patience", "No, there is a floor"],
        answer=0 if table.closeness.perfect else 1,
        why=f"These dots lie exactly on a {shape}, which real data hardly ever does."
        if table.closeness.perfect
        else f"No weights get below {live.written(best.mse)}: the dots scatter about any {shape}.",
        show=[meter, "progress"],
    )
    return [
        *steps,
        live.Step(
            "The bar by each slider points the way to a lower MSE. Follow the longest, in turn.",
            name="tune",
            show=weights.sliders,
            task=tuned,
        ),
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


def _which_way(weights: kit.Weights) -> live.Step:
    """Ask about the one slope that can do most for a flat model."""
    table, none = weights.table, np.zeros(len(weights.table.names))
    flat = kit.Model.through_means(table, none)
    sizes = np.linalg.norm(table.best.root, axis=0)
    pulls = ratio(live.evaluate(flat.xte(centred=True))[table.intercept :], table.n * sizes)
    j = int(np.argmax(abs(pulls)))
    tilted = kit.Model.through_means(table, np.eye(len(none))[j] * ratio(pulls, sizes))
    before, after = (float(live.evaluate(model.mse)) for model in (flat, tilted))
    halfway = kit.Model(table, (flat.w + tilted.w) / 2)  # The rest is left to the student.
    slider, helps = weights.sliders[j + table.intercept], after < 0.99 * before - table.noise**2
    verdict = f"A {'positive' if pulls[j] > 0 else 'negative'} slope" if helps else "A slope only"
    return live.Step(
        f"Now the slope for {table.names[j]}. Which way should it go, to lower the MSE?",
        name="tilt",
        set=weights.at(flat.w),
        ask=live.Question(
            ["Above 0", "Below 0", "It hardly matters"],
            answer=int(pulls[j] < 0) if helps else 2,
            why=(f"{verdict} takes the MSE from {live.written(before)} to ", halfway.mse, "."),
            show=[slider],
            set=weights.at(halfway.w),
        ),
    )

"""Gradient descent zigzags, crawls or diverges in a thin valley; standardising makes it round."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.demos.gradient_descent.path_map import path_map
from lindemo.demos.gradient_descent.run import BATCH_STEPS, STOPS, Run


def gradient_descent_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None, reveal: bool = True
) -> live.Demo:
    """Watch a computer walk downhill to the best weights, and see what slows it or throws it off.

    It takes one feature or two. `w0`, `w1` and `w2` are the start, and `weights` are those after
    `step` steps, in the data's units. `reveal=False` hides the bottom and the step size's limit.

    >>> demo = gradient_descent_demo()
    >>> demo.set(standardize=True, rate=0.5, step=1)
    >>> round(demo.mse, 4), round(demo.best_mse, 4)
    (1.4501, 1.4501)
    """
    named = x is not None or (isinstance(y, str) and "~" in y)
    features = range(1, 3) if named else 1
    table = kit.read(data, y, x, features=features, default=("tips", "tip", "size"), limit=1000)
    run = Run(table)
    model, fit = run.model, kit.FitView(run.model, also=run.start.sliders[0].value)
    maps = [path_map(run, standardized, reveal) for standardized in (False, True)]

    least = live.Readout("best_mse", table.best.mse, label="best possible", format=model.mse_format)
    limit = live.Readout(
        "rate_limit", run.descent.limit, label="diverges above step size", format=".3g", small=True
    )
    falling = run.progress()
    return live.Demo(
        title or f"Gradient descent for {table.y_name}",
        [maps, fit.panel],
        controls=[
            run.rate,
            run.step,
            live.Row(run.play_button(), run.standardize, bool(run.sizes) and run.batch),
            _status(run, reveal),
        ],
        readouts=[model.mse_readout(), reveal and [least, limit], falling],
        notes=[
            *run.start.notes,
            len(table.names) == 2 and "The contours hold the intercept at its value in this step.",
        ],
        values={"weights": model.w, "steps_needed": run.needed},
        wide=True,
        steps=lesson(run, falling) if reveal else (),
    )


def _status(run: Run, reveal: bool) -> live.Status:
    stopped, close = run.step > run.last, f"✓ {run.table.closeness.claim}"
    return live.Status(
        (stopped & run.diverging, ("Diverged, and stopped at step ", _count(run.last), ".")),
        (run.diverging, "Diverging: the steps overshoot further and further. Lower the step size."),
        (stopped, f"With mini-batches, the run ends at step {BATCH_STEPS}."),
        (run.model.close, close),
        (run.batched, "Each batch pulls its own way. Smaller steps wander less, but go slower."),
        reveal and (True, ("On its way: at this size, it needs ", _count(run.needed), " steps.")),
        otherwise="On its way: take more steps, or try another step size.",
    )


def _count(steps: live.Value) -> live.Pick:
    exact, rough = live.Number(steps, ".0f"), live.Text("about ", live.Number(steps, ".2g"))
    return live.Pick(steps > STOPS[-1], [exact, rough])


def lesson(run: Run, falling: live.Panel) -> list[live.Step]:
    """One step, then many; too large a step; the rounder bowl; and steps on a few rows."""
    table, rate, step, mse = run.table, run.rate, run.step, run.model.mse
    start, usual, allowance = run.start.w, run.rate.value, table.closeness.allowance
    choice, rings = "a line", "A ring joins lines with the same MSE."
    bowl = "The bowl is now round."
    if len(table.names) == 2:
        choice, bowl = "two slopes", "Now the features' units no longer skew the bowl."
        rings = "A ring joins slopes with the same MSE, at the present intercept."
    if table.best.rank <= len(table.names):
        bowl = "These columns are dependent, so the bowl stays a trough."
    arrival = np.minimum(np.searchsorted(STOPS, run.needed), len(STOPS) - 1)

    bigger = float(f"{1.2 * usual:.3g}")
    before, after = (run.raw.path(start, size, np.array([30]))[0] for size in (usual, bigger))
    before, after = run.raw.excess(before), run.raw.excess(after)
    outcome = np.where(after > run.excess[0], 2, after > before)
    too_far = f"Above {live.written(run.raw.limit, '.3g')}, each step overshoots the valley by more"

    quickest = float(run.scaled.quickest)
    fewest = run.scaled.steps_needed(start, quickest, allowance)
    few = np.minimum(np.searchsorted(STOPS, fewest + 2), len(STOPS) - 1)
    steps = [
        live.Step(
            f"Each point of the map stands for {choice}, and the cross is the best. {rings}",
            name="map",
            show="mse",
            hide=["ahead", falling],
            set={"step": 0},
        ),
        live.Step(
            "The computer starts at the square, and cannot see the cross. It takes one step the "
            "steepest way down: where does it land?",
            name="first step",
            ask=live.Guess(
                "raw weights",
                x=run.path[1, -2],
                y=run.path[1, -1],
                why="A step follows the slope underfoot, wherever the bottom lies. The steeper "
                "that slope, the longer the step.",
                set={"step": 1},
            ),
        ),
        live.Step(
            "Then it does the same again, and again. Move the slider: how many steps does it need?",
            name="many steps",
            show=[step, "best_mse"],
            point=step,
            task=live.Task(
                done=step.index >= arrival,
                solution=[(step.index, arrival)],
                praise=live.Pick(
                    run.needed > STOPS[-1],
                    [
                        (f"✓ {table.closeness.claim} Steps needed: ", _count(run.needed), "."),
                        ("A million steps are not enough: it needs ", _count(run.needed), "."),
                    ],
                ),
            ),
        ),
        live.Step(
            "Here are the first 30 steps. What if the step size were 20% larger?",
            name="step size",
            set={"step": 30, "rate": usual},
            ask=live.Question(
                ["It ends nearer the cross", "It ends a little further away", "It flies off"],
                answer=outcome,
                why=live.Pick(
                    outcome == 2,
                    [
                        ("The MSE is now ", mse, ". Above the limit, any overshoot will grow."),
                        f"{too_far} than the last. The steepest wall sets that limit.",
                    ],
                ),
                show=[rate, "rate_limit"],
                set={"rate": bigger},
            ),
        ),
        live.Step(
            (
                f"Standardise: subtract each feature's mean, and divide by its SD. {bowl} ",
                ("Find a step size that arrives in ", _count(live.array(STOPS)[few]), " steps."),
            ),
            name="standardise",
            show=run.standardize,
            point=rate,
            set=[(run.standardize, True), (rate, run.scaled.limit / 50), (step.index, few)],
            task=live.Task(
                done=run.model.close & (step.index <= few),
                solution=[(rate, quickest), (step.index, few)],
                praise="✓ The same best fit as before: only the way to it has changed.",
            ),
        ),
    ]
    return [*steps, _mini_batches(run)] if run.sizes else steps


def _mini_batches(run: Run) -> live.Step:
    """Ask where a run ends up when each step sees only a few rows."""
    size = 8 if 8 in run.sizes else run.sizes[-1]
    late = np.max(run.excess[(STOPS > 50) & (STOPS <= 100)])
    moving = (
        np.ptp(run.excess[(STOPS > 50) & (STOPS <= 100)]) > 1e-3 * run.table.closeness.allowance
    )
    outcome = np.where(late > 100 * (run.excess[0] + run.table.best.mse), 2, moving)
    rows = "one row" if size == 1 else f"{size} rows"
    return live.Step(
        f"On a huge table, each step looks at only a mini-batch: here, {rows}, shuffled. "
        "What will 100 such steps do?",
        name="mini-batches",
        show=run.batch,
        set={"standardize": True, "rate": 0.1, "batch": size, "step": 0},
        ask=live.Question(
            ["Come to rest", "Keep on wandering", "Fly off"],
            answer=outcome,
            why=live.Pick(
                outcome,
                [
                    "These rows agree so well that every batch pulls to the same place.",
                    "Each batch has a bottom of its own, and pulls that way. Smaller steps or "
                    "larger batches wander less.",
                    "A batch with a far-out row has steeper walls than the whole table has.",
                ],
            ),
            set={"step": 100},
        ),
    )

"""Four plots that check a fit, with flaws to add so as to learn what each looks like."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.demos.diagnostics.flawed import DRAWN, Flawed
from lindemo.demos.diagnostics.plots import panels

#: Two standard errors agree if neither is more than this many times the other.
ALIKE = 1.15
CROWDED = "With so few rows for each weight, it runs high even if the noise is equal."


def diagnostics_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None
) -> live.Demo:
    """Check a fit in four linked plots, and add a curve, a fan or heavy tails to see their marks.

    >>> demo = diagnostics_demo()
    >>> demo.fan = 1
    >>> demo.robust_se > 1.15 * demo.classical_se
    True
    """
    table = kit.read(data, y, x, default=("commute", "minutes", "departure_hour"))
    fit = Flawed(table)
    undo = live.Button("undo", "Back to the data", [(each, 0) for each in fit.sliders], seconds=0.6)
    return live.Demo(
        title or f"Checking a fit of {table.y_name}",
        panels(fit),
        controls=[*fit.sliders, fit.weight, undo, status(fit), selection(fit)],
        readouts=[
            live.Readout("classical_se", fit.classical, label="classical SE", format=".3g"),
            live.Readout("robust_se", fit.robust, label="robust SE", format=".3g"),
            live.Readout("slope", fit.slope, label="slope", small=True),
        ],
        notes=[
            *table.problem.notes,
            *kit.sample_notes(table.n, DRAWN),
            "What the sliders add is simulated, and leaves the weights as they are.",
        ],
        values=dict(residuals=fit.residuals, cooks_distance=fit.cooks, rows=fit.rows),
        steps=lesson(fit),
    )


def selection(fit: Flawed) -> live.Line:
    worst = np.argmax(np.where(fit.selected, fit.sway, -1))
    picked = (
        live.Number(np.sum(fit.selected), ".0f"),
        " selected. Most sway: position ",
        live.Number(live.array(fit.rows)[worst], ".0f"),
        ".",
    )
    hint = "Drag a box round some dots to find them in every plot."
    return live.Line(live.Pick(np.any(fit.selected), [hint, picked]), style="note", name="picked")


def status(fit: Flawed) -> live.Status:
    gap = live.Number(abs(fit.robust / fit.classical - 1), ".0%")
    trust = "Only the classical one assumes equal noise."
    larger = CROWDED if fit.crowded else trust
    return live.Status(
        (np.isnan(fit.robust), "This slope rests on a single row, so it has no robust error."),
        (fit.classical == 0, "The fit is exact. Add a flaw to give it some residuals."),
        (fit.robust > ALIKE * fit.classical, ("The robust error is ", gap, " larger. ", larger)),
        (fit.classical > ALIKE * fit.robust, ("The robust error is ", gap, " smaller. ", trust)),
        otherwise="The two standard errors (SE) roughly agree. Add a flaw, and see where it shows.",
    )


def lesson(fit: Flawed) -> list[live.Step]:
    """Meet each plot through the flaw that it shows best, then return to the table's own rows."""
    curve, fan, tails = fit.sliders
    furthest = (
        "✓ The furthest dot is ",
        live.Number(np.max(abs(fit.standardised)), ".1f"),
        " SDs from 0. Normal noise would reach about ",
        live.Number(np.max(abs(fit.normal)), ".1f"),
        ".",
    )
    sizes = abs(live.evaluate(fit.residuals, fan=1))
    lifts = np.cov(fit.fitted, sizes)[0, 1] > 0.2 * fit.fitted.std() * sizes.std()
    swayed = live.evaluate(fit.sway).any()
    top = fit.sway >= np.max(fit.sway) * (1 - 1e-9)
    find = live.Task(
        np.any(fit.selected & top) & (np.sum(fit.selected & ~top) <= len(fit.rows) // 20 + 1),
        {"selected": top},
        "✓ It is now marked in all four plots. Sway comes from a large residual, "
        "from unusual features (leverage), or both.",
    )
    return [
        live.Step(
            "Each dot is one row's residual: how far it lies above or below its prediction. "
            "A sound model leaves a level band with no shape.",
            name="residuals",
            show="Residuals",
        ),
        live.Step(
            f"Suppose that {fit.table.y_name} curved upwards, and we fitted the same model. "
            "What would appear in this plot?",
            name="curve",
            ask=_bend(fit),
        ),
        live.Step(
            "Here we add a fan instead: noise that grows with the prediction. The scale plot "
            "shows each residual's size, "
            + ("so a fan lifts its right end." if lifts else "but these rows hide the fan."),
            name="fan",
            set={"curve": 0, "fan": 1},
            hide=curve,
            show="Scale",
        ),
        _errors(fit),
        live.Step(
            "The Q–Q plot sorts the residuals, and normal noise follows its line. "
            "Add heavy tails all the way, and watch the ends.",
            name="tails",
            set={"fan": 0},
            hide=[fan, "Residuals", "Scale"],
            show="Q–Q",
            point=tails,
            task=live.Task(tails >= 0.9, {"tails": 1}, furthest),
        ),
        live.Step(
            "These are the table's own rows again. In the leverage plot, larger dots sway "
            "the fit more. Drag a box round the largest."
            if swayed
            else "These are the table's own rows again. The fit is exact, so none sways it.",
            name="leverage",
            set={"tails": 0},
            hide=tails,
            show=["Residuals", "Scale", "Leverage", "picked"],
            task=find if swayed else None,
        ),
    ]


def _bend(fit: Flawed) -> live.Question:
    """Ask what an added curve leaves in the residuals."""
    shape = "A wave" if fit.can_curve and not fit.leaves_u else "A U"
    why = (
        "The fit takes out any tilt, but cannot follow the whole curve. Such a shape says that a "
        "feature is missing, such as a power."
        if fit.can_curve
        else "A curve usually leaves a U. Here the features take so few values that the fit can "
        "follow any curve."
    )
    options = ["No new shape", "A tilted line", shape]
    return live.Question(options, 2 if fit.can_curve else 0, why, show="curve", set={"curve": 1})


def _errors(fit: Flawed) -> live.Step:
    """Ask what the fan does to the two standard errors of the first slope."""
    classical, robust = (float(live.evaluate(se, fan=1)) for se in (fit.classical, fit.robust))
    shown = ["classical_se", "robust_se", fit.sliders[1]]
    both = (
        f"The classical standard error (SE) for {fit.weight.value} assumes equal noise in every "
        "row. A robust one does not"
    )
    if np.isnan(robust):
        text = f"{both}, but here the slope rests on a single row, so there is none."
        return live.Step(text, name="errors", show=shown[0])
    answer = 0 if robust > ALIKE * classical else 2 if classical > ALIKE * robust else 1
    reason = [
        CROWDED
        if fit.crowded
        else "The noisiest rows pull hard on this slope, so the classical SE is too small.",
        "A fan matters when the rows that pull hardest on a slope are unusually noisy or quiet.",
        "The rows that pull hardest on this slope are quiet ones.",
    ][answer]
    options = [f"Over {ALIKE - 1:.0%} larger", "Close to it", "Clearly smaller"]
    sizes = ", against the classical ".join(live.written(se, ".3g") for se in (robust, classical))
    return live.Step(
        f"{both}: with this fan, how will it compare?",
        name="errors",
        ask=live.Question(options, answer, f"It is {sizes}. {reason}", show=shown),
    )

"""Fit many samples of a known truth: bias² + variance + noise adds up to the test error."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.bias_variance import (
    PLACES,
    SHOWN,
    TRIALS,
    Experiment,
    Truth,
    experiment,
    likely_truth,
)

MAX_DEGREE = 14
SIZES = (20, 50, 200)
COLORS = {"noise": colors.DATA, "variance": colors.MODEL, "bias²": colors.RESIDUAL}


def bias_variance_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None, reveal: bool = True
) -> live.Demo:
    """Fit many samples of a known curve: stiff models all miss it, and flexible ones scatter.

    A polynomial fitted to the table stands for the truth, and the samples are simulated from it.

    >>> demo = bias_variance_demo()
    >>> round(demo.bias2, 2), round(demo.variance, 2)
    (0.59, 0.01)
    >>> demo.degree = 14
    >>> round(demo.bias2, 2), round(demo.variance, 2)
    (0.0, 0.4)
    """
    wave = kit.load_dataset("synthetic").query("-1 < X0 < 1"), "Y", "X1"
    table = kit.read(data, y, x, features=1, default=wave)
    if not np.ptp(table.x):
        raise ValueError(f"{table.x_name} is the same in all rows, so no curve can follow it.")
    truth = likely_truth(table.x, table.y, table.noise)
    runs = [experiment(truth, size, MAX_DEGREE, max(SIZES)) for size in SIZES]
    usual = float(f"{truth.noise or table.closeness.spread / 4:.2g}")

    stiff = 1 if truth.degree > 1 else 0
    degree = live.Choice("degree", range(MAX_DEGREE + 1), value=stiff, label="Degree")
    sd = live.Slider("noise", 0, 2 * usual, kit.nice(usual / 50), value=usual, label="Noise SD")
    n = live.Choice("n", SIZES, label="Rows in a sample", style="buttons")
    run = Experiment(*(live.array(np.array(field))[n.index] for field in zip(*runs, strict=True)))
    total = run.test_mse(sd)
    best = total[degree] <= 1.01 * total.min() + table.noise**2

    status = live.Status(
        (best, "✓ Within 1% of the lowest test MSE."),
        (degree < np.argmin(total), "Too stiff: a higher degree does better, with less bias."),
        otherwise="Too flexible: a lower degree does better, with less variance.",
    )
    simulated = "Simulated samples. The truth is a polynomial fitted to the table."
    return live.Demo(
        title or f"Bias and variance in fits of {table.y_name}",
        [fits_panel(table, truth, run, degree, sd), reveal and stack(run, degree, sd)],
        controls=[degree, sd, n, reveal and status],
        readouts=account(run, degree, sd, table.noise**2),
        notes=[*table.problem.notes, simulated],
        wide=True,
        steps=lesson(runs, usual, degree, best, total.argmin()) if reveal else (),
    )


def account(run: Experiment, degree: live.Choice, sd: live.Slider, tiny: float) -> list[live.Part]:
    """Show the test MSE, its three parts, and what a simulation found it to be."""

    def number(name: str, label: str, value: live.Value, small: bool = False) -> live.Readout:
        color = COLORS.get(label)
        return live.Readout(
            name, value, label=label, format=".3g", noise=tiny, color=color, small=small
        )

    total, measured = run.test_mse(sd)[degree], run.measured_mse(sd)[degree]
    parts = [
        number("bias2", "bias²", run.bias2[degree]),
        number("variance", "variance", run.variance[degree] * sd**2),
        number("noise_variance", "noise", sd**2),
    ]
    return [
        number("test_mse", "test MSE", total),
        live.Meter(parts, np.where(total > tiny, total, np.inf), name="parts"),
        number("measured_mse", f"measured in {TRIALS:,} trials", measured, small=True),
    ]


def fits_panel(
    table: kit.Data, truth: Truth, run: Experiment, degree: live.Choice, sd: live.Slider
) -> live.Panel:
    """Draw the truth, one sample of it, many samples' fits, and the average of all such fits."""
    x, y, average = truth.x(PLACES), truth.y(PLACES), run.fits(degree, 0)[0]
    outline, wash = (
        (np.append(x, x[::-1]), np.append(average, y[::-1])),
        colors.wash(colors.RESIDUAL, 0.3),
    )
    sample = run.exact + sd * run.errors
    return live.Panel(
        [
            kit.curve(*outline, color=wash, width=0.5, fill="toself", fillcolor=wash, name="bias"),
            kit.points(run.x, sample, size=6, name="one sample", showlegend=False),
            kit.curves(x, run.fits(degree, sd), width=1, opacity=0.45, name=f"{SHOWN} fits"),
            kit.curve(x, average, color=colors.RESIDUAL, width=2.5, name="average fit"),
            kit.curve(x, y, color=colors.OPTIMUM, dash="dash", name="truth"),
        ],
        x=dict(title=table.x_name, range=kit.padded(x, margin=0.03)),
        y=dict(title=table.y_name, range=kit.padded(y - 1.5 * sd.high, y + 1.5 * sd.high)),
        weight=1.3,
        description="Fits to many simulated samples, with their average and the truth",
    )


def stack(run: Experiment, degree: live.Choice, sd: live.Slider) -> live.Panel:
    """Stack the three parts at each degree. The tallest bars are cut off, to show the dip."""
    degrees, top, total = np.arange(MAX_DEGREE + 1), 6 * sd.value**2, run.test_mse(sd)
    tops = {"bias²": total, "variance": total - run.bias2, "noise": sd**2 * np.ones(len(degrees))}
    bars = [
        dict(type="bar", x=degrees, y=y.clip(0, 2 * top), marker={"color": COLORS[name]}, name=name)
        for name, y in tops.items()
    ]
    now = np.minimum(total[degree], 0.97 * top)
    return live.Panel(
        [*bars, kit.spot(degree, now, color=colors.ACCENT)],
        x=dict(title="degree", range=[-0.6, MAX_DEGREE + 0.6], zeroline=False),
        y=dict(title="test MSE", range=[0, top]),
        gesture=live.Drag(degree, now, lambda to, _: [(degree, to)], label="the degree"),
        name="stack",
        description="Bias squared, variance and noise, stacked at each degree",
    )


def lesson(
    runs: list[Experiment], sd: float, degree: live.Choice, done: live.Value, best: live.Value
) -> list[live.Step]:
    """See bias, then variance, balance the two, and find what more rows can and cannot mend."""
    few, many, stiff = runs[0], runs[-1], degree.value
    biased = np.argmin(few.test_mse(sd)) > stiff

    def variance(run: Experiment, d: int) -> str:
        return live.written(run.variance[d] * sd**2, ".3g")

    flexible = live.Question(
        ["They agree more", "They scatter more"],
        answer=1,
        why="Each now follows its own sample's noise. That scatter is variance, up from "
        f"{variance(few, stiff)} to {variance(few, MAX_DEGREE)}. The bias is 0.",
        set={"degree": MAX_DEGREE},
    )
    more_rows = live.Question(
        ["Bias²", "Variance", "Noise"],
        answer=1,
        why=f"Variance falls from {variance(few, MAX_DEGREE)} to {variance(many, MAX_DEGREE)}. "
        "The noise in a new point stays, and no model can beat it.",
        show=["n", degree],
        set={"n": SIZES[-1]},
    )
    return [
        live.Step(
            f"Suppose that the dashes show the truth. A sample is {SIZES[0]} points from it, "
            "with noise added.",
            name="truth",
        ),
        live.Step(
            f"We draw {SHOWN} such samples, and fit a {'straight' if stiff else 'flat'} line "
            "to each. Every sample gives a slightly different fit.",
            name="fits",
            show=f"{SHOWN} fits",
        ),
        live.Step(
            "Even the average of all such fits misses the truth. That gap is bias: "
            "the model is too stiff."
            if biased
            else "Any gap between the average fit and the truth is bias. Here it is small.",
            name="bias",
            show=["average fit", "bias"],
        ),
        live.Step(
            f"A polynomial of degree {MAX_DEGREE} can bend far more. What happens to the fits?",
            name="variance",
            ask=flexible,
        ),
        live.Step(
            "The error on a new point is bias² + variance + noise. "
            "Find the degree that makes this test MSE smallest.",
            name="balance",
            show=["test_mse", "parts"],
            point=degree,
            task=live.Task(done, {"degree": best}, "✓ No degree strikes a much better balance."),
        ),
        live.Step(
            f"Each bar stacks the three parts for one degree. At degree {MAX_DEGREE}, which part "
            f"shrinks if a sample has {SIZES[-1]} rows?",
            name="more rows",
            show="stack",
            hide=degree,
            set={"degree": MAX_DEGREE},
            ask=more_rows,
        ),
    ]

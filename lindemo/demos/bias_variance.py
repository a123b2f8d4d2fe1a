"""Fit many samples of a known truth: bias² + variance + noise adds up to the test error."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.bias_variance import PLACES, TRIALS, Experiment, Truth, likely_truth

MAX_DEGREE = 12
SIZES = (20, 50, 200)
SHOWN = 25
COLORS = {"noise": colors.DATA, "variance": colors.MODEL, "bias²": colors.RESIDUAL}


def bias_variance_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None, reveal: bool = True
) -> live.Demo:
    """Fit many samples of a known curve: stiff models all miss it, and flexible ones scatter.

    A polynomial fitted to the table stands for the truth, and the samples are simulated from it.

    >>> demo = bias_variance_demo()
    >>> round(demo.bias2, 2), round(demo.variance, 2)
    (0.59, 0.01)
    >>> demo.degree = 12
    >>> round(demo.bias2, 2), round(demo.variance, 2)
    (0.0, 0.12)
    """
    wave = kit.load_dataset("synthetic").query("-1 < X0 < 1"), "Y", "X1"
    table = kit.read(data, y, x, features=1, default=wave)
    if not np.ptp(table.x):
        raise ValueError(
            f"{table.x_name} is the same in all rows, so no curve can be fitted to it."
        )
    truth = likely_truth(table.x, table.y, table.noise)
    runs = [Experiment(truth, n, MAX_DEGREE) for n in SIZES]
    usual = float(f"{truth.noise or table.closeness.spread / 4:.2g}")

    degree = live.Choice(
        "degree", range(MAX_DEGREE + 1), value=min(truth.degree - 1, 1), label="Degree"
    )
    n = live.Choice("n", SIZES, label="Rows in a sample", style="buttons")
    sd = live.Slider("noise", 0, 2 * usual, kit.nice(usual / 50), value=usual, label="Noise SD")
    bias2 = live.array([run.bias2 for run in runs])[n.index]
    variance = live.array([run.variance for run in runs])[n.index] * sd**2
    total = bias2 + variance + sd**2
    measured = live.array([run.measured for run in runs])[n.index][degree] @ live.array(
        [1, sd, sd**2]
    )

    parts = [
        live.Readout(
            name, value, label=label, color=COLORS[label], format=".3g", noise=table.noise**2
        )
        for name, label, value in [
            ("bias2", "bias²", bias2[degree]),
            ("variance", "variance", variance[degree]),
            ("noise_variance", "noise", sd**2),
        ]
    ]
    return live.Demo(
        title or f"Bias and variance in fits of {table.y_name}",
        [
            fits_panel(table, truth, runs, degree, n, sd),
            reveal and stack(total, variance, degree, sd),
        ],
        controls=[degree, n, sd, reveal and status(total, degree, table.noise)],
        readouts=[
            live.Readout(
                "test_mse", total[degree], label="test MSE", format=".3g", noise=table.noise**2
            ),
            live.Meter(parts, total[degree] + table.noise**2 + 1e-300, name="parts"),
            live.Readout(
                "measured_mse",
                measured,
                label=f"measured in {TRIALS:,} trials",
                format=".3g",
                noise=table.noise**2,
                small=True,
            ),
        ],
        notes=[
            table.problem.notes,
            "Simulated samples. The truth is a polynomial fitted to the table.",
        ],
        wide=True,
        steps=lesson(runs, usual, total, degree, table.noise) if reveal else (),
    )


def is_best(total: live.Formula, degree: live.Choice, rounding: float) -> live.Value:
    return total[degree] <= 1.01 * total.min() + rounding**2


def status(total: live.Formula, degree: live.Choice, rounding: float) -> live.Status:
    return live.Status(
        (is_best(total, degree, rounding), "✓ Within 1% of the lowest test MSE."),
        (
            degree < np.argmin(total),
            "Too stiff: a higher degree can save more bias² than it adds variance.",
        ),
        otherwise="Too flexible: a lower degree can save more variance than it adds bias².",
    )


def fits_panel(
    table: kit.Data,
    truth: Truth,
    runs: list[Experiment],
    degree: live.Choice,
    n: live.Choice,
    sd: live.Slider,
) -> live.Panel:
    """Draw the truth, one sample of it, many samples' fits, and the average of all such fits."""

    def picked(arrays: list[Any]) -> live.Formula:
        return live.array(np.array(arrays))[n.index]

    def filled(values: Any) -> Any:
        return np.append(values, np.full(max(SIZES) - len(values), np.nan))

    x, y = truth.x(PLACES), truth.y(PLACES)
    terms = picked([run.basis for run in runs]) * (np.arange(MAX_DEGREE + 1) <= degree)
    average = terms @ picked([run.signal for run in runs])
    fits = average + sd * picked([run.luck[:SHOWN] for run in runs]) @ terms.T
    at = picked([filled(truth.x(run.t)) for run in runs])
    exact = picked([filled(truth.y(run.t)) for run in runs])
    sample = exact + sd * picked([filled(run.errors[0]) for run in runs])
    gap: kit.Trace = dict(fill="toself", fillcolor=colors.wash(colors.RESIDUAL, 0.3), name="bias")
    return live.Panel(
        [
            kit.curve(
                np.append(x, x[::-1]),
                np.append(average, y[::-1]),
                color=colors.wash(colors.RESIDUAL, 0.3),
                width=0.5,
                **gap,
            ),
            kit.points(at, sample, size=6, name="one sample"),
            kit.curves(x, fits, width=1, opacity=0.35, name=f"{SHOWN} fits"),
            kit.curve(x, average, color=colors.RESIDUAL, width=2.5, name="average fit"),
            kit.curve(x, y, color=colors.OPTIMUM, dash="dash", name="truth"),
        ],
        x=dict(title=table.x_name, range=kit.padded(x, margin=0.03)),
        y=dict(title=table.y_name, range=kit.padded(y - 1.5 * sd.high, y + 1.5 * sd.high)),
        weight=1.3,
        description="Fits to many simulated samples, with their average and the truth",
    )


def stack(
    total: live.Formula, variance: live.Formula, degree: live.Choice, sd: live.Slider
) -> live.Panel:
    """Stack the three parts at each degree. The tallest are cut off, to show the dip."""
    degrees, top = np.arange(MAX_DEGREE + 1), 5 * sd.value**2
    noise = sd**2 * np.ones(len(degrees))
    tops = {"bias²": total, "variance": noise + variance, "noise": noise}
    return live.Panel(
        [
            *(
                dict(
                    type="bar",
                    x=degrees,
                    y=np.minimum(height, 2 * top),
                    marker=dict(color=COLORS[name]),
                    name=name,
                )
                for name, height in tops.items()
            ),
            kit.spot(degree, np.minimum(total[degree], 0.97 * top), color=colors.ACCENT),
        ],
        x=dict(title="degree", range=[-0.6, MAX_DEGREE + 0.6], zeroline=False),
        y=dict(title="test MSE", range=[0, top]),
        gesture=live.Drag(
            degree,
            np.minimum(total[degree], 0.97 * top),
            lambda to, _: [(degree, to)],
            label="the degree",
        ),
        name="stack",
        description="Bias squared, variance and noise, stacked at each degree",
    )


def lesson(
    runs: list[Experiment], sd: float, total: live.Formula, degree: live.Choice, rounding: float
) -> list[live.Step]:
    """See bias, then variance, balance the two, and find what more rows can and cannot mend."""
    few, many, stiff = runs[0], runs[-1], degree.value
    biased = few.bias2[stiff] > 0.01 * few.variance[stiff] * sd**2

    def variance(run: Experiment, d: int) -> str:
        return live.written(run.variance[d] * sd**2, ".3g")

    flexible = live.Question(
        ["They agree more", "They scatter more"],
        answer=1,
        why="Each now follows its own sample's noise. That scatter is variance: it grew from "
        f"{variance(few, stiff)} to {variance(few, MAX_DEGREE)}. There is no bias.",
        set={"degree": MAX_DEGREE},
    )
    more_rows = live.Question(
        ["Bias²", "Variance", "Noise"],
        answer=1,
        why=f"Variance falls from {variance(few, MAX_DEGREE)} to {variance(many, MAX_DEGREE)}. "
        "The noise in a new point stays, and no model can beat it.",
        show="n",
        set={"n": SIZES[-1]},
    )
    return [
        live.Step(
            f"Suppose that the dashed curve is the truth. A sample is {SIZES[0]} points of it, "
            "with noise added.",
            name="truth",
        ),
        live.Step(
            f"We draw {SHOWN} such samples, and fit a {'straight' if stiff else 'level'} line to "
            "each. Every sample gives a slightly different fit.",
            name="fits",
            show=f"{SHOWN} fits",
        ),
        live.Step(
            "Even the average of all such fits misses the truth. That gap is bias: "
            "the model is too stiff."
            if biased
            else "Any gap between the average fit and the truth is bias. Here there is almost none.",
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
            task=live.Task(
                is_best(total, degree, rounding),
                {"degree": np.argmin(total)},
                "✓ This is the best trade of bias against variance.",
            ),
        ),
        live.Step(
            f"Each bar stacks the three parts for one degree. At degree {MAX_DEGREE}, which part "
            f"shrinks if a sample has {SIZES[-1]} rows?",
            name="more rows",
            show="stack",
            set={"degree": MAX_DEGREE},
            ask=more_rows,
        ),
    ]

"""Raise a polynomial's degree: training error only falls, while validation error turns back up."""

from numbers import Integral
from typing import Any

import numpy as np

from lindemo import live
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.one_feature import read_one_feature
from lindemo.demos.shared.rounding import denoised, noise_in
from lindemo.kit import colors, marks
from lindemo.kit.paths import paths
from lindemo.live.ranges import padded
from lindemo.maths.polynomials import chebyshev_basis, fit_polynomials

MAX_DEGREE = 20
SAMPLES = 12
MAX_TRAINING = 1000
MAX_VALIDATION = 2000


def overfitting_demo(
    data: Any = None, y: Any = None, x: Any = None, *, train_size: int | None = None
) -> live.Demo:
    """Fit polynomials of degree 0 to 20 to random rows, and score them on the others.

    `train_size` rows are fitted: by default 30, or two thirds of a table of fewer than 45.

    >>> demo = overfitting_demo()
    >>> demo.degree = 20
    >>> demo.train_mse < 0.1 and demo.validation_mse > 100
    True
    """
    notes = []
    if data is None:
        data, y, x = or_default(data, y, x, ("synthetic", "Y", "X1"))
        data = data[data["X0"].abs() < 1]
        notes.append("A slice of the synthetic data, where X0 is between −1 and 1.")
    problem = read_one_feature(data, y, x)
    size = _training_size(train_size, problem.n)
    random = np.random.default_rng(0)
    pool = random.choice(problem.n, min(problem.n, size + MAX_VALIDATION), replace=False)
    xs, ys = problem.features[pool, 0], problem.y[pool]
    among = "the other" if len(pool) == problem.n else f"(of {problem.n:,}) another"
    notes.append(f"Trained on {size:,} random rows, validated on {among} {len(pool) - size:,}.")

    # Every fit is made now, and the page looks them up.
    splits = np.array([random.permutation(len(pool)) for _ in range(SAMPLES)])
    trained, held_out = splits[:, :size], splits[:, size:]
    fits = [fit_polynomials(xs[rows], ys[rows], MAX_DEGREE) for rows in trained]
    misses = [ys[rows] - fit.predict(xs[rows]) for fit, rows in zip(fits, held_out, strict=True)]
    errors = np.stack([[fit.mse for fit in fits], np.mean(np.square(misses), axis=2)], axis=1)
    errors = denoised(errors, noise_in(ys) ** 2)

    degree = live.Choice("degree", range(MAX_DEGREE + 1), value=1, label="Degree")
    sample = live.Choice("sample", range(1, SAMPLES + 1), label="Training sample")
    training, validation = live.array(errors)[sample.index]
    best = live.array(np.argmin(errors[:, 1], axis=1))[sample.index]
    highest = live.array([fit.highest for fit in fits])[sample.index]

    across, heights = padded(xs, margin=0.02), padded(ys, margin=0.25)
    grid = np.linspace(across[0], across[1], 240)
    weights = live.array(np.stack([fit.weights for fit in fits], axis=1))[degree]
    # As a formula, the basis is worked out once in the page rather than sent to it.
    bases = chebyshev_basis(live.array([fit.scaled(grid) for fit in fits]), MAX_DEGREE)
    curves = live.array([basis @ w for basis, w in zip(bases, weights, strict=True)])
    # A curve that is millions of plots high would not be drawn at all.
    curves = curves.clip(*padded(heights, margin=50))
    earlier = np.where(np.arange(SAMPLES)[:, None] < sample.index, curves, np.nan)
    rows = live.array(trained)[sample.index]
    faint = dict(width=1, opacity=0.45, name="earlier fits", visible=sample > 1)
    fit_panel = live.Panel(
        [
            marks.points(xs, ys, color=colors.ACCENT, symbol="circle-open", name="validation"),
            marks.curve(*paths(grid, earlier), **faint),
            marks.curve(grid, curves[sample.index], name="fit"),
            marks.points(live.array(xs)[rows], live.array(ys)[rows], name="training"),
        ],
        x=dict(title=problem.names[0], range=across),
        y=dict(title=problem.y_name, range=heights),
        weight=1.45,
        description="The fitted polynomial over its training and validation points",
    )

    close = validation[degree] <= 1.25 * validation[best]
    stage = np.where(degree > highest, 3, np.where(close, 1, np.where(degree < best, 0, 2)))
    advice = [
        "Underfitting: a higher degree does better on rows that it has not seen.",
        "✓ Near the lowest validation error.",
        "Overfitting: a lower degree does better on unseen rows. Resample, and watch the fit move.",
        live.Text(
            "These x values are too few or too bunched to fix a degree above ",
            live.Number(highest, ".0f"),
            ", so that fit is shown.",
        ),
    ]
    return live.Demo(
        f"Polynomial fits of {problem.y_name}",
        [fit_panel, _error_panel(degree, training, validation, best, errors)],
        controls=[
            degree,
            sample,
            live.Button("resample", "Resample", [(sample, (sample.index + 1) % SAMPLES)]),
            live.Line(live.Pick(stage, advice), style="status", highlight=stage == 1),
        ],
        readouts=[
            live.Readout("train_mse", training[degree], label="training MSE", format=".3g"),
            live.Readout(
                "validation_mse", validation[degree], label="validation MSE", format=".3g"
            ),
            live.Readout("best_degree", best, label="best degree for this sample", format=".0f"),
        ],
        notes=[*problem.notes, *notes],
        values={"train_rows": live.array(problem.rows[pool][trained])[sample.index]},
        wide=True,
    )


def _training_size(asked: Any, n: int) -> int:
    if n < 2:
        raise ValueError("data has 1 row, but this demo needs some to fit and some to validate on.")
    most = min(n - 1, MAX_TRAINING)
    if asked is not None and not (isinstance(asked, Integral) and 1 <= int(asked) <= most):
        raise ValueError(
            f"train_size must be a whole number of rows from 1 to {most:,}, not {asked!r}."
        )
    return int(asked or min(30, 2 * n // 3))


def _error_panel(degree: Any, training: Any, validation: Any, best: Any, errors: Any) -> live.Panel:
    """Plot both errors by degree, on a log scale that shows the dip rather than the blow-up."""
    flat = errors[:, :, 0].max() or 1.0
    low, high = np.log10([max(errors.min(), 1e-4 * flat) / 1.5, 20 * flat])
    degrees = np.arange(MAX_DEGREE + 1)
    # Zero has no logarithm, and a marker that is off the scale waits at its edge.
    training, validation = (np.maximum(each, 10**low) for each in (training, validation))
    now = np.minimum(live.array([training[degree], validation[degree]]), 10**high)
    return live.Panel(
        [
            marks.curve(degrees, training, color=colors.DATA, name="training"),
            marks.curve(degrees, validation, color=colors.ACCENT, dash="dash", name="validation"),
            marks.points(best[None], validation[best][None], color=colors.OPTIMUM, size=11)
            | {"name": "best"},
            marks.curve(degree * np.ones(2), 10 ** np.array([low, high]), width=1.5),
            marks.points(degree * np.ones(2), now, color=colors.MODEL, size=9),
        ],
        x=dict(title="degree", range=[-0.6, MAX_DEGREE + 0.6], zeroline=False),
        y=dict(title="MSE", type="log", range=[low, high], dtick=1),
        gesture=live.Drag(degree, 1, lambda to, _: [(degree, np.clip(np.rint(to), 0, MAX_DEGREE))]),
        description="Training and validation MSE at each degree",
    )

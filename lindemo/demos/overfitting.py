"""Raise a polynomial's degree: training error only falls, while validation error turns back up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.holdout import Holdouts
from lindemo.maths.polynomials import chebyshev_basis

MAX_DEGREE = 20
SAMPLES = 12
ROWS = 2000


class OverfittingDemo(live.Demo):
    """Polynomials fitted to one `sample` of the rows after another."""

    def __init__(self, *args: Any, positions: NDArray[np.intp], **kwargs: Any) -> None:
        self._positions = positions
        super().__init__(*args, wide=True, **kwargs)

    @property
    def train_rows(self) -> NDArray[np.intp]:
        """The training rows' positions in the data, for `data.iloc[...]`."""
        return self._positions[int(self.sample) - 1].copy()


def overfitting_demo(
    data: Any = None,
    y: Any = None,
    x: Any = None,
    *,
    train_size: int | None = None,
    title: str | None = None,
    reveal: bool = True,
) -> OverfittingDemo:
    """Raise a polynomial's degree: it fits its own rows ever better, and new rows worse.

    `train_size` rows are fitted: by default 30, or two thirds of a table of fewer than 45.

    >>> demo = overfitting_demo()
    >>> demo.degree = 20
    >>> demo.train_mse < 0.1 and demo.validation_mse > 100
    True
    """
    wave = kit.load_dataset("synthetic").query("-1 < X0 < 1"), "Y", "X1"
    table = kit.read(data, y, x, features=1, default=wave, limit=ROWS)
    # Training rows must be among those drawn, and not be there for being extreme.
    pool = table.drawn[table.stands_for == table.stands_for.max()]
    splits = Holdouts(table.x, table.y, train_size, SAMPLES, MAX_DEGREE, table.noise, pool)

    degree = live.Choice("degree", range(MAX_DEGREE + 1), value=1, label="Degree")
    sample = live.Choice("sample", range(1, SAMPLES + 1), label="Training sample")
    resample = live.Button("resample", "Resample", [(sample.index, (sample.index + 1) % SAMPLES)])
    errors = live.array(splits.errors)[sample.index]
    (training, validation), best = errors[:, degree], errors[1].argmin()

    return OverfittingDemo(
        title or f"Polynomial fits of {table.y_name}",
        [fit_panel(table, splits, degree, sample), error_panel(splits, errors, degree, reveal)],
        controls=[degree, sample, resample, status(splits, errors[1], degree, sample, reveal)],
        readouts=[
            live.Readout("train_mse", training, label="training MSE", format=".3g"),
            live.Readout("validation_mse", validation, label="validation MSE", format=".3g"),
            reveal
            and live.Readout("best_degree", best, label="best degree", format=".0f", small=True),
        ],
        notes=[
            table.notes,
            data is None and "A slice of the simulated table, synthetic.",
            f"Trained on {splits.size:,} random rows, and validated on {table.n - splits.size:,}.",
            not table.intercept and "These polynomials always have an intercept.",
        ],
        positions=table.problem.rows[splits.trained],
        steps=lesson(table, splits, degree, sample, best) if reveal else (),
    )


def status(
    splits: Holdouts,
    validation: live.Formula,
    degree: live.Choice,
    sample: live.Choice,
    reveal: bool,
) -> live.Status:
    highest, best = live.array(splits.highest)[sample.index], np.argmin(validation)
    limit = "These x values are too few or too bunched to fix a degree above "
    verdicts = [
        (
            validation[degree] <= 1.1 * validation[best],
            "✓ Within 10% of the lowest validation MSE.",
        ),
        (degree < best, "Underfitting: a higher degree does better on rows that it has not seen."),
        (degree > best, "Overfitting: a lower degree does better on rows that it has not seen."),
    ]
    return live.Status(
        (degree > highest, (limit, live.Number(highest, ".0f"), ", so that fit is shown.")),
        *(verdicts if reveal else ()),
        otherwise="Which degree predicts the validation rows best?",
    )


def fit_panel(
    table: kit.Data, splits: Holdouts, degree: live.Choice, sample: live.Choice
) -> live.Panel:
    """Draw this sample's fit, with those of the earlier samples faint behind it."""
    across, heights = kit.padded(table.x, margin=0.02), kit.padded(table.y, margin=0.25)
    grid = np.linspace(across[0], across[1], 240)
    # As a formula, the basis is worked out once in the page rather than sent to it.
    bases = chebyshev_basis(live.array([fit.scaled(grid) for fit in splits.fits]), MAX_DEGREE)
    weights = live.array(np.stack([fit.weights for fit in splits.fits], axis=1))[degree]
    # A curve that is millions of plots high would not be drawn at all.
    curves = (bases @ weights[..., None])[..., 0].clip(*kit.padded(heights, margin=50))
    earlier = np.where(np.arange(SAMPLES)[:, None] < sample.index, curves, np.nan)
    x, y = live.array(table.x[table.drawn]), live.array(table.y[table.drawn])
    places = np.searchsorted(table.drawn, splits.trained)
    others = [np.delete(np.arange(len(table.drawn)), each) for each in places]
    trained, held_out = (live.array(np.array(each))[sample.index] for each in (places, others))
    rings: kit.Trace = dict(color=colors.ACCENT, symbol="circle-open", name="validation rows")
    return live.Panel(
        [
            kit.points(x[held_out], y[held_out], **rings),
            kit.curves(
                grid, earlier, width=1, opacity=0.5, name="earlier fits", visible=sample > 1
            ),
            kit.curve(grid, curves[sample.index], name="fit"),
            kit.points(x[trained], y[trained], name="training rows"),
        ],
        x=dict(title=table.x_name, range=across),
        y=dict(title=table.y_name, range=heights),
        weight=1.3,
        description="The fitted polynomial over its training and validation rows",
    )


def error_panel(
    splits: Holdouts, errors: live.Formula, degree: live.Choice, reveal: bool
) -> live.Panel:
    """Plot both errors by degree, on a log scale that shows the dip rather than the blow-up."""
    flat = np.where(splits.errors[..., 0] > 0, splits.errors[..., 0], 1)
    ends = np.array([max(splits.errors.min(), 1e-4 * flat.min()) / 1.5, 20 * flat.max()])
    # Zero has no logarithm, and a dot that is off the scale waits at its edge.
    degrees, (training, validation) = np.arange(MAX_DEGREE + 1), np.maximum(errors, ends[0])
    best, now = np.argmin(errors[1]), errors[:, degree].clip(*ends)
    on_validation: kit.Trace = dict(color=colors.ACCENT, name="validation")
    return live.Panel(
        [
            kit.rule(degree, ends, color=colors.MODEL),
            kit.curve(degrees, training, color=colors.DATA, name="training"),
            kit.spot(degree, now[0], color=colors.DATA, size=10),
            reveal and kit.curve(degrees, validation, dash="dash", **on_validation),
            kit.spot(degree, now[1], size=10, showlegend=not reveal, **on_validation),
            reveal and kit.spot(best, validation[best], color=colors.OPTIMUM, name="best"),
        ],
        x=dict(title="degree", range=[-0.6, MAX_DEGREE + 0.6], zeroline=False),
        y=dict(title="MSE", type="log", range=list(np.log10(ends))),
        gesture=live.Drag(degree, now[0], lambda to, _: [(degree, to)], label="the degree"),
        name="errors",
        description="Training and validation MSE at each degree",
    )


def lesson(
    table: kit.Data,
    splits: Holdouts,
    degree: live.Choice,
    sample: live.Choice,
    best_now: live.Value,
) -> list[live.Step]:
    """Chase the training error down, meet new rows, then find the degree that suits them."""
    (training, validation), top = splits.errors[0], max(int(splits.highest[0]), 1)
    best = int(np.argmin(validation))
    line, wild, least = (live.written(validation[d], ".3g") for d in (1, top, best))
    lowest = live.Task(
        live.array(training)[degree] <= 1.02 * training[top],
        {"degree": top},
        "✓ A higher degree can do all that a lower one can, so this error never rises.",
    )
    verdict, reason = 1, "For these rows, the degree makes little difference."
    if validation[top] > 1.1 * validation[1]:
        verdict, reason = 2, "The curve has learnt the noise in its own rows: overfitting."
    elif validation[top] < 0.9 * validation[1]:
        verdict, reason = 0, "Here the extra bends pay off, even on new rows."
    on_new_rows = live.Question(
        ["Better", "About the same", "Worse"],
        answer=verdict,
        why=f"Its MSE on them is {wild}, and the line's is {line}. {reason}",
        show=["validation rows", "validation_mse"],
    )
    dip = live.Guess(
        "errors",
        x=best,
        why=f"Degree {best} has the lowest validation MSE, {least}."
        + (" Higher degrees help only on the training rows." if best < top else ""),
        show=["validation", "best", "best_degree", degree],
        set={"degree": best},
    )
    return [
        live.Step(
            f"These {splits.size} dots are the training rows. The line is the best polynomial of "
            "degree 1, and each higher degree allows one more bend.",
            name="data",
        ),
        live.Step(
            "Raise the degree, to make the error on the training rows as small as you can.",
            name="train",
            show=["errors", "train_mse"],
            point=degree,
            task=lowest,
        ),
        live.Step(
            f"We kept {table.n - splits.size:,} rows aside. Will degree {top} predict them "
            "better or worse than the straight line?",
            name="validate",
            hide=degree,
            set={"degree": top},
            ask=on_new_rows,
        ),
        live.Step(
            "Which degree will have the lowest error on those validation rows? "
            "Mark it on the plot of MSE by degree.",
            name="best",
            ask=dip,
        ),
        live.Step(
            f"Back at degree {top}, press Resample three times, to train on other rows. "
            "Does the curve stay put?",
            name="resample",
            set={"degree": top},
            point="resample",
            task=live.Task(sample >= 4, {"sample": 4}, "✓ Each sample gives its own curve."),
        ),
        live.Step(
            (
                "So choose a model by its error on rows that it was not fitted to. "
                "For this sample, that picks degree ",
                live.Number(best_now, ".0f"),
                ".",
            ),
            name="choose",
            point="best_degree",
            set={"degree": best_now},
        ),
    ]

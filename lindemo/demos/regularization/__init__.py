"""One λ shrinks the slopes, at a price in training error that new rows may pay back."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.demos.regularization.panels import error_panel, paths_panel, region_panel
from lindemo.demos.regularization.sweep import Dial
from lindemo.maths import ols
from lindemo.maths.ols import Array
from lindemo.maths.penalties import Penalised
from lindemo.maths.validation import PenalisedFolds

#: With no `x`, at most so many columns are taken: the page grows with the square of their number.
MAX_CHOSEN = 100
FOLDS = 5
NEAR_LOWEST = "✓ Within 1% of the lowest validation MSE on the plot."


def regularization_demo(
    data: Any = None,
    y: Any = None,
    x: Any = None,
    *,
    standardize: bool = True,
    title: str | None = None,
    reveal: bool = True,
) -> live.Demo:
    """Shrink the slopes with ridge or the lasso, and see what that does on new rows.

    It minimises MSE + λ·penalty, for 2 features or more and a free intercept. The weights are
    those of the standardised features, unless `standardize` is false.

    >>> demo = regularization_demo()
    >>> demo.set(penalty="lasso", strength=1000)
    >>> demo.n_zero == 2, demo.alpha
    (True, 500.0)
    """
    table, choice = read_features(data, y, x)
    folds = PenalisedFolds(table.X, table.y, FOLDS, standardize)
    fit = Penalised(ols.solve(table.X, table.y, True), standardize)
    dial, noise = Dial(fit, folds), table.noise**2

    slopes, spread = dial.slopes, table.closeness.spread
    names = [f"{kit.notation().weight(j + 1)} {table.names[j]}" for j in dial.pair]
    intercept = fit.best.y_mean - (0 if standardize else fit.best.means @ slopes)
    close = dial.validation <= 1.01 * dial.least + noise

    status = live.Status(
        reveal and (close, NEAR_LOWEST),
        (np.all(slopes == 0), "Every slope is 0, so the model predicts the mean for every row."),
        otherwise="A larger λ favours smaller slopes. Which λ does best on validation rows?",
    )
    answer = {"best_strength": dial.best} if reveal else {}
    return live.Demo(
        title or f"Ridge and lasso for {table.y_name}",
        [region_panel(dial, names, spread), [paths_panel(dial, names), error_panel(dial, reveal)]],
        controls=[dial.strength, dial.penalty, status, details(dial, names, table.n, standardize)],
        readouts=[
            live.Readout("mse", dial.training, label="training MSE", noise=noise),
            live.Readout("validation_mse", dial.validation, label="validation MSE", noise=noise),
            live.Readout("n_zero", np.sum(slopes == 0), label="slopes at 0", format=".0f"),
        ],
        notes=[data is None and "Simulated data.", *notes(table, dial, standardize), choice],
        values={"weights": np.hstack([intercept, slopes]), **answer},
        wide=True,
        steps=lesson(table, dial, close) if reveal else (),
    )


def flats() -> dict[str, Array]:
    """Simulate so few rows, with features so alike, that a penalty pays."""
    size, own, noise = np.random.default_rng(32).normal(size=(3, 16))
    return {
        "area": (70 + 15 * size).round(),
        "windows": (7 + 1.5 * size + 1.2 * own).round(),
        "rent": (1200 + 120 * size + 150 * noise).round(-1),
    }


def read_features(data: Any, y: Any, x: Any) -> tuple[kit.Data, str | None]:
    """Read all the features. Picking some by their correlation with y would flatter the folds."""
    table = kit.read(data, y, x, features=range(2, 10**9), default=(flats(), "rent", None))
    labels = [source.label for source in table.problem.encoding.sources]
    if x is not None or table.problem.formula or len(labels) <= MAX_CHOSEN:
        return table, None
    note = f"Using the first {MAX_CHOSEN} of {len(labels):,} columns; x= takes any number."
    return kit.read(data, y, labels[:MAX_CHOSEN]), note


def details(dial: Dial, names: list[str], n: int, standardize: bool) -> live.More:
    """Fold away the two slopes, and the scikit-learn model that gives them on n rows."""
    alpha = dial.either(dial.strength / 2, n * dial.strength)
    model = live.Pick(dial.is_lasso, ["Ridge", "Lasso"]), "(alpha=", live.Number(alpha, ".20x"), ")"
    code = ("make_pipeline(StandardScaler(), ", *model, ")") if standardize else model
    return live.More(
        "The slopes, and scikit-learn",
        [
            live.Readout(f"w{j + 1}", dial.slopes[j], label=name, small=True)
            for j, name in zip(dial.pair, names, strict=True)
        ],
        live.Readout("alpha", alpha, label="scikit-learn's alpha", small=True),
        live.Line(*code, style="code"),
    )


def notes(table: kit.Data, dial: Dial, standardize: bool) -> list[live.Words]:
    w, d, tied = kit.notation().w, len(table.names), dial.fit.best.rank <= len(table.names)
    return [
        (
            "Minimising MSE + ",
            live.Pick(dial.is_lasso, [f"λ·Σ{w}ⱼ²", f"λ·Σ|{w}ⱼ|"]),
            standardize and ", on standardised features",
            f", with a free intercept. Validation MSE is the mean of {min(FOLDS, table.n)} folds.",
        ),
        *table.problem.notes,
        d > 2 and "The contours and region hold the other slopes at the solution.",
        d > len(dial.drawn) and f"The paths show {len(dial.drawn)} of the {d:,} slopes.",
        tied and "The columns are dependent, so other slopes may do as well as the lasso's.",
    ]


def lesson(table: kit.Data, dial: Dial, close: live.Value) -> list[live.Step]:
    """Turn up the lasso, then ridge, then ask whether either was worth it."""
    lasso, ridge, fit = dial.lasso, dial.ridge, dial.fit
    weak, strong = sorted(dial.pair, key=lambda j: fit.last_used[j])
    dropped = max(1.001 * (fit.last_used[weak] + fit.last_used[strong]) / 2, lasso.low)
    fate = live.Question(
        ["It grows", "It shrinks, but never to 0", "It reaches exactly 0"],
        answer=2,
        why="All along the diamond's edge, the penalty is the same. The rings tend to meet it "
        "first at a corner, where a slope is 0.",
        show=["constraint", "paths", "n_zero"],
        set={"strength": dropped},
    )
    firm = fit.curvatures[0] / 2
    zeros = np.mean(fit.path("ridge", np.array([firm])) == 0)
    survivors = live.Question(
        ["Not one", "Some of them", "All of them"],
        answer=int(zeros > 0) + int(zeros == 1),
        why="Only those that had nothing to add in the first place."
        if zeros
        else "Ridge has a circle, with no corners. The slopes shrink, but never reach 0.",
        show="penalty",
        set={"penalty": "ridge", "strength": firm},
    )
    plain = float(ridge.error.at(0))
    pays = ridge.least < 0.99 * plain - table.noise**2
    before, after = (live.written(e if e > table.noise**2 else 0) for e in (plain, ridge.least))
    worth = live.Question(
        ["Yes, by more than 1%", "Hardly, or not at all"],
        answer=0 if pays else 1,
        why=f"That MSE is {before} with no penalty, and {after} at the best λ on the plot. "
        + (
            "Smaller slopes learn less of the noise."
            if pays
            else "A penalty helps most with few rows and many features."
        ),
        show=["validation", "validation_mse"],
    )
    # The search starts from whichever end of the track is worse.
    far = ridge.high if ridge.validation[-1] > ridge.validation[0] else ridge.low
    return [
        live.Step(
            "The rings map the MSE of two slopes, and the cross is their best fit. The lasso adds "
            "a penalty to the MSE: λ times the sum of the slopes' sizes.",
            name="data",
            set={"strength": lasso.low},
        ),
        live.Step(
            f"The dot is the lasso's fit, with λ still tiny. As λ grows large, what becomes of the "
            f"slope for {table.names[weak]}?",
            name="lasso",
            show="solution",
            ask=fate,
        ),
        live.Step(
            "Raise λ until every slope is 0, and watch what that costs in MSE.",
            name="shrink",
            show="mse",
            point="strength",
            task=live.Task(
                np.all(dial.slopes == 0),
                {"strength": lasso.high},
                "✓ With no slopes left, the model predicts the mean for every row.",
            ),
        ),
        live.Step(
            "Ridge charges for the slopes' squares instead. "
            "With a large λ, how many slopes will it set to exactly 0?",
            name="ridge",
            ask=survivors,
        ),
        live.Step(
            "A penalty never lowers the error on the rows that were fitted. "
            "Can ridge lower it on rows that were held out?",
            name="validate",
            show="errors",
            set={"penalty": "ridge"},
            ask=worth,
        ),
        live.Step(
            "Move λ to where the validation MSE is lowest. That is how λ is chosen in practice.",
            name="choose",
            show="best",
            point="strength",
            set={"penalty": "ridge", "strength": far},
            task=live.Task(close, {"strength": dial.best}, NEAR_LOWEST),
        ),
    ]

"""One λ shrinks the slopes, at a price in training error that new rows may pay back."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.demos.regularization.panels import error_panel, paths_panel, region_panel
from lindemo.demos.regularization.sweep import Dial
from lindemo.maths import ols
from lindemo.maths.penalties import Penalised
from lindemo.maths.validation import PenalisedFolds

FEATURES = range(2, 51)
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

    It minimises MSE + λ·penalty, for 2 to 50 features and a free intercept. The weights are those
    of the standardised features, unless `standardize` is false.

    >>> demo = regularization_demo()
    >>> demo.set(penalty="lasso", strength=1)
    >>> demo.weights.round(3).tolist(), demo.alpha
    ([2.998, 0.433, 0.0], 0.5)
    """
    table = kit.read(data, y, x, features=FEATURES, default=("tips", "tip", ["total_bill", "size"]))
    folds = PenalisedFolds(table.X, table.y, FOLDS, standardize)
    fit = Penalised(ols.solve(table.X, table.y, True), standardize)
    dial, noise = Dial(fit, folds), table.noise**2

    slopes, pair = dial.slopes, sorted(fit.by_use[:2].tolist())
    names = [f"{kit.notation().weight(j + 1)} {table.names[j]}" for j in pair]
    intercept = fit.best.y_mean - (0 if standardize else fit.best.means @ slopes)
    alpha = dial.either(dial.strength / 2, table.n * dial.strength)
    close = dial.validation <= 1.01 * dial.least + noise

    status = live.Status(
        reveal and (close, NEAR_LOWEST),
        (np.all(slopes == 0), "Every slope is 0, so the model predicts the mean for every row."),
        otherwise="A larger λ favours smaller slopes. Which λ does best on validation rows?",
    )
    details = live.More(
        "The slopes, and scikit-learn",
        [
            live.Readout(f"w{j + 1}", slopes[j], label=n, small=True)
            for j, n in zip(pair, names, strict=True)
        ],
        live.Readout("alpha", alpha, label="scikit-learn's alpha", small=True),
        code(dial, alpha, standardize),
    )
    return live.Demo(
        title or f"Ridge and lasso for {table.y_name}",
        [
            region_panel(dial, pair, names, table.closeness.spread),
            [paths_panel(dial, pair, names), error_panel(dial, reveal)],
        ],
        controls=[dial.strength, dial.penalty, status, details],
        readouts=[
            live.Readout("mse", dial.training, label="training MSE", noise=noise),
            live.Readout("validation_mse", dial.validation, label="validation MSE", noise=noise),
            live.Readout("n_zero", np.sum(slopes == 0), label="slopes at 0", format=".0f"),
        ],
        notes=notes(table, dial, standardize),
        values={"weights": np.hstack([intercept, slopes]), "best_strength": dial.best},
        wide=True,
        steps=lesson(table, dial, pair, close) if reveal else (),
    )


def code(dial: Dial, alpha: live.Value, standardize: bool) -> live.Line:
    model = live.Pick(dial.is_lasso, ["Ridge", "Lasso"]), "(alpha=", live.Number(alpha, ".20x"), ")"
    pieces = ("make_pipeline(StandardScaler(), ", *model, ")") if standardize else model
    return live.Line(*pieces, style="code")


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
        tied and "The columns are dependent, so other slopes may do as well as the lasso's.",
    ]


def lesson(table: kit.Data, dial: Dial, pair: list[int], close: live.Value) -> list[live.Step]:
    """Turn up the lasso, then ridge, then ask whether either was worth it."""
    lasso, ridge, fit = dial.lasso, dial.ridge, dial.fit
    weak, strong = sorted(pair, key=lambda j: fit.last_used[j])
    dropped = max(1.001 * (fit.last_used[weak] + fit.last_used[strong]) / 2, lasso.low)
    fate = live.Question(
        ["It grows", "It only nears 0", "It reaches exactly 0"],
        answer=2,
        why="The diamond holds all slopes with no more penalty. A ring tends to touch it at a "
        "corner, where a slope is 0.",
        show=["constraint", "paths", "n_zero"],
        set={"strength": dropped},
    )
    firm = 2 * fit.curvatures[0]
    zeros = np.mean(fit.path("ridge", np.array([firm])) == 0)
    survivors = live.Question(
        ["Not one", "Some of them", "All of them"],
        answer=int(zeros > 0) + int(zeros == 1),
        why="Only those that had nothing to add in the first place."
        if zeros
        else "Its region is a circle, with no corners. The slopes near 0, but never get there.",
        show="penalty",
        set={"penalty": "ridge", "strength": firm},
    )
    plain = float(ridge.error.at(0))
    pays = ridge.least < 0.99 * plain - table.noise**2
    before, after = (live.written(e if e > table.noise**2 else 0) for e in (plain, ridge.least))
    worth = live.Question(
        ["Yes, by more than 1%", "Hardly, or not at all"],
        answer=0 if pays else 1,
        why=f"Their MSE is {before} with no penalty, and {after} at the best λ on the plot. "
        + (
            "Smaller slopes learn less of the noise."
            if pays
            else "A penalty pays when rows are few and features many."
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

"""Folds take turns to be held out, and their mean error chooses a degree or a λ."""

from numbers import Integral
from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.demos.cross_validation.contests import Contest, of_degrees, of_strengths
from lindemo.kit import colors
from lindemo.maths.folds import turns
from lindemo.maths.ols import Array
from lindemo.maths.penalties import PENALTIES

DRAWN = 500
#: The page holds a prediction for each drawn row in each turn, so many folds draw fewer rows.
PREDICTIONS = 3000
ANY = range(1, 10**9)
MAX_FOLDS = 20


def cross_validation_demo(
    data: Any = None,
    y: Any = None,
    x: Any = None,
    *,
    folds: int = 5,
    penalty: str | None = None,
    title: str | None = None,
    reveal: bool = True,
) -> live.Demo:
    """Hold out each fold in turn, and let their mean error choose a degree or a λ.

    One feature gets a polynomial. Several get ridge, or the `penalty` named: "ridge" or "lasso".

    >>> demo = cross_validation_demo()
    >>> demo.degree = demo.best_degree
    >>> demo.degree, bool(np.isclose(demo.cv_mse, demo.fold_errors.mean()))
    (3, True)
    """
    check(folds, penalty)
    wanted, limit = (ANY if penalty else 1, ANY), min(DRAWN, PREDICTIONS // folds)
    table = kit.read(data, y, x, features=wanted, default=(wave(), "y", None), limit=limit)
    dealt = np.argmax(turns(table.n, folds), axis=0) + 1
    k, penalty = int(dealt.max()), penalty or ("ridge" if len(table.names) > 1 else None)

    fold = live.Choice("fold", range(1, k + 1), label="Fold held out")
    contest = of_strengths(table, k, fold, penalty) if penalty else of_degrees(table, k, fold)
    setting, what, means = contest.setting, contest.what, contest.errors.mean(axis=0)
    errors, mean = live.array(contest.errors)[:, setting.index], live.array(means)[setting.index]

    status = live.Status(
        reveal and (mean <= means.min(), f"✓ No {what} here has a lower mean."),
        otherwise=f"Give each fold its turn. Which {what} has the lowest mean?",
    )
    play = live.Button("play", "Take turns", [(fold, k)], start=[(fold, 1)], seconds=min(k, 8))
    terms = [(j > 0 and " + ", live.Number(error, ".3g")) for j, error in enumerate(errors)]
    best, held = f"best_{setting.name}", dealt[table.drawn] == fold
    return live.Demo(
        title or f"Cross-validating a model of {table.y_name}",
        [turn_panel(table, contest, held), error_panel(contest, fold, reveal)],
        controls=[fold, setting, play, status],
        readouts=[
            live.Readout("fold_mse", errors[fold.index], label="MSE on this fold", format=".3g"),
            live.Readout("cv_mse", mean, label=f"mean of {k} folds", format=".3g"),
            reveal
            and live.Readout(best, contest.best, label=f"best {what}", format="r", small=True),
            live.Line("(", terms, f") / {k}", name="sum", style="note"),
        ],
        notes=[data is None and "Simulated data.", contest.note, *table.notes],
        values={"fold_errors": errors, "row_folds": dealt},
        wide=True,
        steps=lesson(contest, fold, errors) if reveal else (),
    )


def check(folds: int, penalty: str | None) -> None:
    if not (isinstance(folds, Integral) and 2 <= folds <= MAX_FOLDS):
        raise ValueError(f"folds must be a whole number from 2 to {MAX_FOLDS}, not {folds!r}.")
    if penalty not in (None, *PENALTIES):
        raise ValueError(f'penalty must be "ridge", "lasso" or None, not {penalty!r}.')


def wave() -> dict[str, Array]:
    """Simulate a few noisy points on a curve."""
    random = np.random.default_rng(9)
    x = random.uniform(0, 6, 40).round(2)
    return {"x": x, "y": (5 + 2 * np.sin(x) + 0.7 * random.normal(size=40)).round(2)}


def turn_panel(table: kit.Data, contest: Contest, held: live.Formula) -> live.Panel:
    """Draw one turn: the fit to the other folds, and its misses on the fold that is held out."""
    x, y = contest.across, table.y[table.drawn]
    hidden, fitted = np.where(held, y, np.nan), np.where(held, np.nan, y)
    return live.Panel(
        [
            kit.sticks(x, hidden, to=contest.predicted, name="misses", showlegend=False),
            contest.model,
            kit.points(x, fitted, name="fitted rows", opacity=0.7),
            kit.points(x, hidden, color=colors.ACCENT, symbol="diamond", name="held out"),
        ],
        x=contest.x_axis,
        y=dict(title=table.y_name, range=kit.padded(table.y, margin=0.15)),
        weight=1.2,
        description="The rows, with one fold held out, and the model fitted to the others",
    )


def error_panel(contest: Contest, fold: live.Choice, reveal: bool) -> live.Panel:
    """Plot each fold's error and their mean, on a log scale that shows the dip, not the blow-up."""
    setting, options = contest.setting, np.array(contest.setting.options)
    means = contest.errors.mean(axis=0)
    stiffest = means[np.argmax(contest.training.mean(axis=0))]
    top = min(contest.errors.max(), 5 * stiffest) or 1
    ends = np.array([np.clip(contest.errors.min(), 1e-4 * top, top) / 1.3, 1.3 * top])
    # Zero has no logarithm, and a dot that is off the scale waits at its edge.
    each, mean = live.array(np.maximum(contest.errors, ends[0])), np.maximum(means, ends[0])
    now, centre = each[:, setting.index].clip(*ends), live.array(mean)[setting.index].clip(*ends)
    faint: kit.Trace = dict(color=colors.ACCENT, opacity=0.45)
    return live.Panel(
        [
            kit.rule(setting, ends),
            reveal
            and kit.curves(options, each, width=1, name="fold curves", showlegend=False, **faint),
            reveal and kit.curve(options, mean, name="mean curve", showlegend=False),
            kit.points(
                setting * np.ones(len(now)), now, symbol="diamond", name="each fold", **faint
            ),
            kit.spot(setting, now[fold.index], color=colors.ACCENT, size=11, symbol="diamond"),
            kit.spot(setting, centre, name="mean"),
            reveal
            and kit.spot(contest.best, mean.min(), color=colors.OPTIMUM, symbol="x", name="best"),
        ],
        x=contest.axis,
        y=dict(title="MSE on the held-out fold", type="log", range=list(np.log10(ends))),
        gesture=live.Drag(setting, centre, lambda to, _: [(setting, to)], label=setting.label),
        name="errors",
        description="Each fold's error, and their mean, at each setting",
    )


def lesson(contest: Contest, fold: live.Choice, errors: live.Formula) -> list[live.Step]:
    """Hold out one fold, then each, then let their mean choose."""
    setting, k, what = contest.setting, len(errors), contest.what
    first = setting.options.index(contest.flexible)
    own, new = contest.training[0, first], contest.errors[0, first]
    verdict, reason = 1, "Here the fit does about as well on rows that it has not seen."
    if new > 1.1 * own:
        # One fold cannot tell overfitting from bad luck, so the reason comes from them all.
        overfits = contest.errors[:, first].mean() > 1.1 * contest.training[:, first].mean()
        verdict, reason = 2, "This fold happens to be a hard one."
        if overfits:
            reason = "A fit flatters itself on its own rows."
    elif new < 0.9 * own:
        verdict, reason = 0, "This fold happens to be an easy one."
    unseen = live.Question(
        ["Lower", "Within 10% of that", "Higher"],
        answer=verdict,
        why=f"It is {live.written(new, '.3g')}. {reason}",
        show=["held out", "misses", "fold_mse"],
    )
    low, high = (live.Number(end, ".3g") for end in (errors.min(), errors.max()))
    turned = live.Task(fold == k, {"fold": k}, ("✓ The errors run from ", low, " to ", high, "."))
    least = live.written(contest.errors.mean(axis=0).min(), ".3g")
    simpler = f" A simpler model, with {contest.named(contest.simplest)}, comes within 2% of that."
    rival = "" if contest.simplest == contest.best else simpler
    lowest = live.Guess(
        "errors",
        x=contest.best,
        why=f"The mean is lowest, {least}, at {contest.named(contest.best)}.{rival}",
        show=["mean curve", "best", f"best_{setting.name}", setting],
        set={setting.name: contest.best},
    )
    picks = np.unique(np.array(setting.options)[contest.errors.argmin(axis=1)])
    alone = live.Question(
        ["Yes, they all agree", "No, it depends on the fold"],
        answer=int(len(picks) > 1),
        why=f"Their choices run from {contest.named(picks[0])} to {live.written(picks[-1], 'r')}. "
        "The mean is steadier, since it uses every row."
        if len(picks) > 1
        else "Here they do, but only trying them all could tell you so.",
        show="fold curves",
    )
    return [
        live.Step(
            f"The rows are dealt at random into {k} folds. Fold 1 is held out of sight, and "
            f"a model with {contest.named(contest.flexible)} is fitted to the rest: these dots.",
            name="data",
            set={setting.name: contest.flexible},
        ),
        live.Step(
            f"On the rows that it was fitted to, its MSE is {live.written(own, '.3g')}. "
            "What will it be on the held-out fold?",
            name="hold out",
            ask=unseen,
        ),
        live.Step(
            f"One fold can be lucky or unlucky. Give each its turn, up to fold {k}: "
            "the model is fitted afresh every time.",
            name="turns",
            point=fold,
            task=turned,
        ),
        live.Step(
            f"Now every row has been held out once. The mean of the {k} errors is the "
            "cross-validation error.",
            name="mean",
            show=["errors", "sum"],
            point="cv_mse",
        ),
        live.Step(
            f"Which {what} will have the lowest mean? Mark it on the plot of MSE by {what}.",
            name="choose",
            ask=lowest,
        ),
        live.Step(
            f"Would each fold, asked alone, choose the same {what}?", name="alone", ask=alone
        ),
        live.Step(
            f"So choose {contest.named(contest.best)}, and fit it once more, to all the rows. "
            "To report its error, use rows that played no part in the choice.",
            name="refit",
            set={setting.name: contest.best},
        ),
    ]

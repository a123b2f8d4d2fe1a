"""The guided lesson of `compare_models`: the best fit to these rows need not predict best."""

import pandas as pd

from lindemo import kit, live
from lindemo.live import written


def lesson(
    table: pd.DataFrame, y_name: str, noise: float, folds: int, bars: kit.Trace, pick: live.Choice
) -> list[live.Step]:
    """From the models to their errors, to errors on unseen rows, to a choice."""
    errors = table[["mse", "cv_mse"]].mask(table[["mse", "cv_mse"]] <= noise**2, 0)
    mse, cv = errors["mse"], errors["cv_mse"].dropna()
    opening = (
        f"Here are {len(table)} ways to predict {y_name}. Each will be scored on the same rows."
    )
    if len(table) == 1:
        opening = f"The constant model predicts the mean of {y_name} for every row."
    validated = len(cv) > 1
    return [
        live.Step(opening, name="models"),
        _closest(mse, bars),
        _unseen(mse, cv, folds) if validated else _cannot_validate(),
        _choose(pick, cv if validated else mse, validated),
        live.Step(
            "Here is every score. Of two models that do about equally well, prefer the simpler.",
            name="scores",
            show="scores",
        ),
    ]


def picker(table: pd.DataFrame) -> live.Choice:
    """Return the menu, seen only in the lesson, from which the student chooses a model."""
    blank = "…" * (1 + max(name.count("…") for name in table.index))
    return live.Choice(
        "pick", [blank, *table.index], label="Your choice", style="menu", visible=False
    )


def _lowest(errors: pd.Series) -> list[str]:
    """List the models whose errors read the same as the lowest."""
    return [name for name, error in errors.items() if written(error) == written(errors.min())]


def _closest(mse: pd.Series, bars: kit.Trace) -> live.Step:
    lowest, least = _lowest(mse), written(mse.min())
    tied, names = len(lowest) > 1, " and ".join(f"“{name}”" for name in lowest)
    return live.Step(
        "The MSE is the mean of a model's squared misses. Which has the lowest on these rows?",
        name="closest",
        ask=live.Question(
            [*mse.index, "It is a tie"],
            len(mse) if tied else mse.index.get_loc(lowest[0]),
            f"{names} {'share' if tied else 'has'} the shortest bar, at {least}.",
            show=bars,
        ),
    )


def _unseen(mse: pd.Series, cv: pd.Series, folds: int) -> live.Step:
    name = mse[cv.index].idxmin()
    seen, unseen = written(mse[name]), written(cv[name])
    answer = 2 if seen == unseen else int(cv[name] < mse[name])
    why = [
        "A model suits the rows that it was fitted to.",
        "That is unusual, and down to chance.",
        "It does as well on rows that it has not seen.",
    ]
    return live.Step(
        f"Now predict each of {folds} parts of the table from a fit to the rest: cross-validation. "
        f"What happens to the MSE of “{name}”?",
        name="cross-validation",
        ask=live.Question(
            ["It rises", "It falls", "It stays the same"],
            answer,
            f"Its bar is at {seen}, and its diamond at {unseen}. {why[answer]}",
            show="cross-validated",
        ),
    )


def _cannot_validate() -> live.Step:
    text = (
        "A model tends to suit the rows that it was fitted to. So these bars are a fair test only "
        "of models that have never seen these rows."
    )
    return live.Step(text, name="cross-validation")


def _choose(pick: live.Choice, errors: pd.Series, validated: bool) -> live.Step:
    lowest = _lowest(errors)
    done = sum(pick == name for name in lowest) > 0
    text, praise = "Supposing that none has seen them, choose the model to use on new rows.", "MSE"
    if validated:
        text, praise = (
            "Of the models with a diamond, choose the one to use on new rows.",
            "cross-validated MSE",
        )
    task = live.Task(
        done, [(pick, lowest[0])], f"✓ It has the lowest {praise}, {written(errors.min())}."
    )
    return live.Step(text, name="choose", point=pick, task=task)

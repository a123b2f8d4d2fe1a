"""MAE, RMSE, MSE and R², as they are shown."""

from collections.abc import Mapping
from typing import TypeVar

from lindemo import live
from lindemo.live import Value, Words

LABELS = {"mae": "MAE", "rmse": "RMSE", "mse": "MSE", "r2": "R²"}
Heading = TypeVar("Heading", bound=Words)


def score_numbers(
    scores: Mapping[str, Value], noise: float = 0, prefix: str | None = None
) -> dict[str, live.Number]:
    """Write some of mae, rmse, mse and r2; a prefix, even "", makes them the demo's attributes.

    Errors of at most `noise`, in y's units, show as 0.

    >>> score_numbers({"mse": 2.0}, prefix="train_")["mse"].name
    'train_mse'
    """
    noises = {"mae": noise, "rmse": noise, "mse": noise**2, "r2": 0}
    return {
        key: live.Number(
            scores[key],
            ".3f" if key == "r2" else ".4g",
            None if prefix is None else prefix + key,
            noise=noises[key],
        )
        for key in LABELS
        if key in scores
    }


def score_table(
    columns: Mapping[Heading, Mapping[str, live.Number]], caption: Words = "", **labels: Words
) -> live.Table:
    """Put each model's `score_numbers` in a column, under its heading; `labels` rename rows.

    >>> table = score_table({"line": score_numbers({"mae": 1.0, "mse": 2.0})})
    >>> [row[0] for row in table.rows]
    ['MAE', 'MSE']
    """
    keys = next(iter(columns.values()))
    names = LABELS | labels
    rows: list[list[Words]] = [
        [names[key], *(column[key] for column in columns.values())] for key in keys
    ]
    return live.Table(rows, header=["", *columns], caption=caption)

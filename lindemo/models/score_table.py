"""MAE, RMSE, MSE and R², as they are shown."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lindemo import live

LABELS = {"mae": "MAE", "rmse": "RMSE", "mse": "MSE", "r2": "R²"}


def numbers(scores: Mapping[str, Any], noise: float, prefix: str | None) -> dict[str, live.Number]:
    """Write each score, named with the prefix if there is one, and with rounding error as 0."""
    exact = scores["rmse"] <= noise
    return {
        key: live.Number(
            scores[key] if key == "r2" else np.where(exact, 0, scores[key]),
            ".3f" if key == "r2" else ".4g",
            None if prefix is None else prefix + key,
        )
        for key in LABELS
    }


def score_table(
    caption: str, columns: Mapping[Any, Mapping[str, live.Number]], **labels: Any
) -> live.Table:
    """Put each model's numbers in a column, under its heading."""
    rows = [
        [label, *(column[key] for column in columns.values())]
        for key, label in (LABELS | labels).items()
    ]
    return live.Table(rows, header=["", *columns], caption=caption)


def count_rows(n: int, kind: str = "") -> str:
    """Count rows in words.

    >>> count_rows(1), count_rows(1200, "training")
    ('1 row', '1,200 training rows')
    """
    return " ".join(filter(None, [f"{n:,}", kind, "row" if n == 1 else "rows"]))

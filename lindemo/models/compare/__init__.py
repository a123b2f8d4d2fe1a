"""Score several models on the same rows, beside the constant model."""

import numbers
from collections.abc import Mapping
from typing import Any

import pandas as pd

from lindemo import kit, live
from lindemo.inputs.tables import as_table
from lindemo.models.compare import view
from lindemo.models.compare.contenders import score_together
from lindemo.models.compare.lesson import lesson, picker
from lindemo.models.domain import check_grid_points
from lindemo.models.sample import count_rows


class Comparison(live.Demo):
    """Models side by side, with their scores in `table`."""

    def __init__(self, *args: Any, table: pd.DataFrame, **kwargs: Any) -> None:
        self._table = table
        super().__init__(*args, wide=True, **kwargs)

    @property
    def table(self) -> pd.DataFrame:
        """A row for each model: mse, rmse, mae, r2, cv_mse, and which rows it was scored on."""
        return self._table.copy()


def compare_models(
    models: Mapping[str, Any],
    data: Any,
    y: Any = None,
    x: Any = None,
    *,
    folds: int = 5,
    grid_points: int = 30,
    title: str | None = None,
    reveal: bool = True,
) -> Comparison:
    """Score named lists of columns, formulas, models or (model, columns) pairs on the same rows.

    A list or a formula is fitted by least squares. Those and unfitted estimators are also
    cross-validated in `folds` parts, which `reveal=False` keeps off the page. `x` names the
    columns for any model that does not know its own.

    >>> from lindemo import load_dataset
    >>> demo = compare_models({"hour": ["departure_hour"]}, load_dataset("commute"), "minutes")
    >>> demo.table["mse"].round(2).to_dict()
    {'constant': 167.54, 'hour': 97.05}
    """
    check_grid_points(grid_points)
    if not isinstance(folds, numbers.Integral) or folds < 2:
        raise ValueError(f"folds must be a whole number, 2 or more, not {folds!r}.")
    contenders = score_together(models, data, y, x, folds)
    matches = {name: each.matched for name, each in contenders.items()}
    table = pd.DataFrame(
        [each.scores for each in contenders.values()], pd.Index([*matches], name="model")
    )
    first = next(iter(matches.values()))
    n, noise = len(first.y), kit.noise_in(first.y)
    on_show = table if reveal else table.drop(columns="cv_mse")

    shades, pick, folds = view.shades_of(matches), picker(table), min(folds, n)
    fits, toggles, undrawn = view.fits(matches, shades, grid_points)
    bars = view.bars(on_show, shades)
    return Comparison(
        title or f"Models of {first.y_name}, on the same {count_rows(n)}",
        [fits, bars],
        controls=[live.Row(*toggles, reveal and pick), view.score_table(on_show, noise)],
        notes=[*_notes(on_show, folds, len(as_table(data, "data").frame) - n), *undrawn],
        steps=lesson(table, first.y_name, noise, folds, bars.traces[0], pick) if reveal else (),
        table=table,
    )


def _notes(table: pd.DataFrame, folds: int, dropped: int) -> list[str]:
    notes = ["The shorter a model's bar, the less it misses these rows by."]
    if "cv_mse" in table and folds > 1:
        notes.append(f"CV MSE predicts each of {folds} folds from a fit to the other rows.")
    if (table["rows"] == "given").any():
        notes.append("A model fitted elsewhere may or may not have seen the rows given.")
    if dropped:
        notes.append(f"Left out for missing values: {count_rows(dropped)}.")
    return notes

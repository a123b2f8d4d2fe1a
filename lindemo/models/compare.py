"""Score several models on the same rows, beside the constant model."""

import numbers
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from lindemo import live
from lindemo.demos.shared.rounding import noise_in
from lindemo.inputs.tables import Table, listing
from lindemo.kit import colors, marks
from lindemo.kit.sample import drawn_rows, sample_notes
from lindemo.models import score_table
from lindemo.models.domain import Domain, check_grid_points
from lindemo.models.overlay import overlay
from lindemo.models.rivals import Contest, hold_contest


class Comparison(live.Demo):
    """Models side by side, with their scores in `table`."""

    def __init__(self, *args: Any, table: pd.DataFrame, **kwargs: Any) -> None:
        self._table = table
        super().__init__(*args, **kwargs)

    @property
    def table(self) -> pd.DataFrame:
        """A row for each model: mse, rmse, mae, r2, cv_mse, and which rows it was scored on."""
        return self._table.copy()


def compare_models(
    models: Mapping[str, Any],
    data: Any,
    y: Any,
    x: Any = None,
    *,
    folds: int = 5,
    grid_points: int = 30,
) -> Comparison:
    """Score named lists of columns, fitted models or (model, columns) pairs on the same rows.

    A list is fitted by least squares, and cross-validated in `folds` parts. `x` names the columns
    for any model that does not know its own.

    >>> from lindemo import load_dataset
    >>> demo = compare_models({"hour": ["departure_hour"]}, load_dataset("commute"), "minutes")
    >>> demo.table["mse"].round(2).to_dict()
    {'constant': 167.54, 'hour': 97.05}
    """
    check_grid_points(grid_points)
    if not isinstance(folds, numbers.Integral) or folds < 2:
        raise ValueError(f"folds must be a whole number, 2 or more, not {folds!r}.")
    contest = hold_contest(models, data, y, x, folds)
    table = pd.DataFrame([r.scores for r in contest.rivals.values()], list(contest.rivals))
    table, n = table.rename_axis("model"), len(contest.y)
    series = cycle(colors.SERIES)
    shades = {
        name: next(series) if rival.table.frame.size else colors.GUIDE
        for name, rival in contest.rivals.items()
    }
    fits, toggles, notes = _fits(contest, shades, grid_points)
    if n > 1:
        parts = min(folds, n)
        notes.insert(0, f"CV MSE predicts each of {parts} folds from a fit to the other rows.")
    if (table["rows"] == "given").any():
        notes.insert(0, "A model fitted elsewhere may or may not have seen the rows given.")
    if contest.n_dropped:
        dropped = score_table.count_rows(contest.n_dropped)
        notes.insert(0, f"Left out for missing values: {dropped}.")
    return Comparison(
        f"Models of {contest.y_name}, on the same {score_table.count_rows(n)}",
        [*fits, _bars(table, shades)],
        readouts=[_scores(table, noise_in(contest.y))],
        controls=toggles,
        notes=notes,
        wide=True,
        table=table,
    )


def _scores(table: pd.DataFrame, noise: float) -> live.Table:
    rows = []
    for j, (name, scores) in enumerate(table.iterrows()):
        shown = score_table.numbers(scores, noise, f"model{j}_")
        held_out = 0 if scores["cv_mse"] <= noise**2 else scores["cv_mse"]
        cv = live.Number(held_out, name=None if np.isnan(held_out) else f"model{j}_cv_mse")
        rows.append([name, f"{scores['rows']} rows", *shown.values(), cv])
    return live.Table(rows, header=["Model", "Scored on", *score_table.LABELS.values(), "CV MSE"])


def _bars(table: pd.DataFrame, shades: Mapping[str, str]) -> live.Panel:
    places = np.arange(len(table))
    look = dict(type="bar", orientation="h", y=places, width=0.55, showlegend=False)
    bars = dict(look, x=table["mse"].to_numpy(), marker=dict(color=[*shades.values()]))
    held_out = table["cv_mse"].to_numpy()
    dots = marks.points(held_out, places, size=12, symbol="diamond-open", name="cross-validated")
    dots["marker"].update(color=colors.RESIDUAL, line=dict(width=2))
    names = [name if len(name) <= 20 else f"{name[:19]}…" for name in table.index]
    return live.Panel(
        [bars, dots],
        x=dict(title="MSE", range=[0, 1.08 * np.nanmax([table["mse"], held_out]) or 1]),
        y=dict(
            tickvals=places,
            ticktext=names,
            ticklabelstandoff=5,
            range=[len(table) - 0.5, -0.5],
            showgrid=False,
        ),
        description="A bar for each model's MSE, and a diamond for its cross-validated MSE",
    )


def _fits(
    contest: Contest, shades: Mapping[str, str], grid_points: int
) -> tuple[list[live.Panel], list[live.Toggle], list[str]]:
    """Draw as many of the models as one or two columns of numbers can show."""
    rivals = contest.rivals
    every = pd.concat([rival.table.frame for rival in rivals.values()], axis=1)
    every = every.loc[:, ~every.columns.duplicated()]
    labelled = next(iter(rivals.values())).table.labelled
    needs = {name: list(rival.table.frame) for name, rival in rivals.items()}

    def within(columns: list[Any]) -> list[str]:
        return [name for name in needs if set(needs[name]) <= set(columns)]

    unions = [[*dict.fromkeys(a + b)] for a in needs.values() for b in needs.values()]
    ranked = sorted((c for c in unions if 0 < len(c) <= 2), key=lambda c: (-len(within(c)), len(c)))
    domains = (Domain.of(Table(every[columns], labelled), grid_points) for columns in ranked)
    if (domain := next(filter(None, domains), None)) is None:
        return [], [], []

    grid, sheets = domain.grid.frame, {}
    for name in within(list(grid)):
        heights = rivals[name].model.predict_between(Table(grid[needs[name]], labelled))
        if np.isfinite(heights).any():
            sheets[name] = heights
    toggles = [live.Toggle(f"show{[*rivals].index(name)}", True, label=name) for name in sheets]
    rows = drawn_rows(len(contest.y))
    y = contest.y[rows]
    traces = [marks.points(*(v[rows] for v in domain.values), y, name="data", showlegend=False)]
    look = {"opacity": 0.25} if len(domain.axes) == 2 else {}
    dashes = cycle(np.roll(colors.DASHES, 1).tolist())  # The first after the constant is solid.
    for (name, heights), shown, dash in zip(sheets.items(), toggles, dashes, strict=False):
        traces += [domain.mark(heights, dash, color=shades[name], name=name, visible=shown, **look)]
    panel = overlay(domain, traces, contest.y_name, y, [*sheets.values()], distance=1.1, weight=1.3)
    notes = sample_notes(len(contest.y))
    if others := [name for name in rivals if name not in sheets]:
        notes.append(f"Not drawn over {' and '.join(domain.names)}: {listing(others)}.")
    return [panel], toggles, notes

"""Score several models on the same rows, beside the constant model."""

import numbers
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from lindemo import kit, live
from lindemo.inputs.tables import Table, as_table, listing
from lindemo.kit import colors
from lindemo.kit.scores import LABELS
from lindemo.models.compare.contenders import score_together
from lindemo.models.compare.lesson import lesson, picker
from lindemo.models.domain import Domain, check_grid_points
from lindemo.models.matching import Match
from lindemo.models.overlay import overlay
from lindemo.models.sample import Sample, count_rows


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

    series = cycle(colors.SERIES)
    shades = {name: next(series) if each.reads else colors.GUIDE for name, each in matches.items()}
    fits, toggles, undrawn = _fits(matches, shades, grid_points)
    bars, pick = _bars(on_show, shades), picker(table)
    dropped = len(as_table(data, "data").frame) - n
    return Comparison(
        title or f"Models of {first.y_name}, on the same {count_rows(n)}",
        [fits, bars],
        controls=[live.Row(*toggles, reveal and pick), _scores(on_show, noise)],
        notes=[
            "The shorter a model's bar, the less it misses these rows by.",
            reveal
            and n > 1
            and f"CV MSE predicts each of {min(folds, n)} folds from a fit to the other rows.",
            (table["rows"] == "given").any()
            and "A model fitted elsewhere may or may not have seen the rows given.",
            dropped > 0 and f"Left out for missing values: {count_rows(dropped)}.",
            *undrawn,
        ],
        steps=lesson(table, first.y_name, noise, min(folds, n), bars.traces[0], pick)
        if reveal
        else (),
        table=table,
    )


def _scores(table: pd.DataFrame, noise: float) -> live.Table:
    rows = []
    for j, (name, scores) in enumerate(table.iterrows()):
        shown = [*kit.score_numbers(scores, noise, f"model{j}_").values()]
        if "cv_mse" in scores:
            label = None if np.isnan(scores["cv_mse"]) else f"model{j}_cv_mse"
            shown.append(live.Number(scores["cv_mse"], name=label, noise=noise**2))
        rows.append([name, f"{scores['rows']} rows", *shown])
    header = ["Model", "Scored on", *LABELS.values(), "CV MSE"]
    return live.Table(rows, header=header[: len(rows[0])], name="scores")


def _bars(table: pd.DataFrame, shades: Mapping[str, str]) -> live.Panel:
    places, errors = np.arange(len(table)), table.filter(["mse", "cv_mse"])
    look = dict(type="bar", orientation="h", y=places, width=0.55, showlegend=False)
    traces = [dict(look, x=table["mse"].to_numpy(), marker=dict(color=[*shades.values()]))]
    if "cv_mse" in table:
        dots = kit.points(
            table["cv_mse"].to_numpy(),
            places,
            size=12,
            symbol="diamond-open",
            name="cross-validated",
        )
        dots["marker"].update(color=colors.RESIDUAL, line=dict(width=2))
        traces.append(dots)
    return live.Panel(
        traces,
        x=dict(title="MSE", range=[0, 1.08 * np.nanmax(errors) or 1]),
        y=dict(
            tickvals=places,
            ticktext=[*table.index],
            ticklabelstandoff=5,
            range=[len(table) - 0.5, -0.5],
            showgrid=False,
        ),
        name="bars",
        description="A bar for each model's MSE, and a diamond for any cross-validated MSE",
    )


def _fits(
    matches: Mapping[str, Match], shades: Mapping[str, str], grid_points: int
) -> tuple[live.Panel | None, list[live.Toggle], list[str]]:
    """Draw as many of the models as one or two columns of numbers can show."""
    if (domain := _common_domain(matches, grid_points)) is None:
        return None, [], []
    within = {name: each for name, each in matches.items() if set(each.reads) <= set(domain.grid)}
    sheets = {name: each.predictor.predict_between(domain.grid) for name, each in within.items()}
    sheets = {name: heights for name, heights in sheets.items() if np.isfinite(heights).any()}
    toggles = [live.Toggle(f"show{[*matches].index(name)}", True, label=name) for name in sheets]

    first = next(iter(matches.values()))
    misses = (each.y - each.predictions for each in matches.values())
    sample = Sample(len(first.y), *misses, *domain.offsets)
    at = *(values[sample.rows] for values in domain.values), first.y[sample.rows]
    traces = [kit.points(*at, name="data", showlegend=False)]
    look = {"opacity": 0.25} if len(domain.axes) == 2 else {}
    dashes = cycle(np.roll(colors.DASHES, 1).tolist())  # The first after the constant is solid.
    for (name, heights), shown, dash in zip(sheets.items(), toggles, dashes, strict=False):
        traces += [domain.mark(heights, dash, color=shades[name], name=name, visible=shown, **look)]
    panel = overlay(domain, traces, first.y_name, at[-1], [*sheets.values()], weight=1.4)
    others = [name for name in matches if name not in sheets]
    undrawn = [f"Not drawn over {' and '.join(domain.names)}: {listing(others)}."] if others else []
    return panel, toggles, [*sample.notes, *undrawn]


def _common_domain(matches: Mapping[str, Match], grid_points: int) -> Domain | None:
    """Choose the one or two columns that are enough for the most models."""
    needs = [each.reads for each in matches.values()]
    columns = {label: each.given[label] for each in matches.values() for label in each.reads[:3]}
    labelled = next(iter(matches.values())).labelled

    def rank(pair: list[Any]) -> tuple[int, int]:
        return -sum(set(reads) <= set(pair) for reads in needs), len(pair)

    unions = [[*dict.fromkeys(a + b)] for a in needs for b in needs]
    pairs = sorted((each for each in unions if 0 < len(each) <= 2), key=rank)
    frames = (
        pd.concat([columns[c].reset_index(drop=True) for c in pair], axis=1) for pair in pairs
    )
    return next(filter(None, (Domain.of(Table(f, labelled), grid_points) for f in frames)), None)

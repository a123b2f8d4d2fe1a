"""The parts of a comparison: its table, its bars, and the models over the data."""

from collections.abc import Hashable, Mapping
from itertools import cycle

import numpy as np
import pandas as pd

from lindemo import kit, live
from lindemo.inputs.tables import GivenTable, listing
from lindemo.kit import colors
from lindemo.kit.scores import LABELS
from lindemo.models.domain import Domain
from lindemo.models.matching import Match
from lindemo.models.overlay import overlay
from lindemo.models.sample import Sample


def shades_of(matches: Mapping[str, Match]) -> dict[str, str]:
    """Give each model its colour; a constant one is grey."""
    series = cycle(colors.SERIES)
    return {name: next(series) if each.reads else colors.GUIDE for name, each in matches.items()}


def score_table(table: pd.DataFrame, noise: float) -> live.Table:
    """Set out each model's scores, and the rows that they are on."""
    rows = []
    for j, (name, scores) in enumerate(table.iterrows()):
        shown = [*kit.score_numbers(scores, noise, f"model{j}_").values()]
        if "cv_mse" in scores:
            label = None if np.isnan(scores["cv_mse"]) else f"model{j}_cv_mse"
            shown.append(live.Number(scores["cv_mse"], name=label, noise=noise**2))
        rows.append([name, f"{scores['rows']} rows", *shown])
    header = ["Model", "Scored on", *LABELS.values(), "CV MSE"]
    return live.Table(rows, header=header[: len(rows[0])], name="scores")


def bars(table: pd.DataFrame, shades: Mapping[str, str]) -> live.Panel:
    """Draw each MSE as a bar, and any cross-validated one as a diamond."""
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


def fits(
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

    def rank(pair: list[Hashable]) -> tuple[int, int]:
        return -sum(set(reads) <= set(pair) for reads in needs), len(pair)

    unions = [[*dict.fromkeys(a + b)] for a in needs for b in needs]
    pairs = sorted((each for each in unions if 0 < len(each) <= 2), key=rank)
    frames = (
        pd.concat([columns[c].reset_index(drop=True) for c in pair], axis=1) for pair in pairs
    )
    return next(
        filter(None, (Domain.of(GivenTable(f, labelled), grid_points) for f in frames)), None
    )

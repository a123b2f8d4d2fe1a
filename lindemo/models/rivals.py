"""Several models of one y, each scored on the rows that all of them can use."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from lindemo.fit import fit_ols
from lindemo.inputs import RawProblem, read_raw
from lindemo.inputs.tables import Table, as_table
from lindemo.maths import ols
from lindemo.maths.folds import cross_validated_mse
from lindemo.maths.ols import Array
from lindemo.models.model import Model, read_model, x_columns

MAX_MODELS = 8


@dataclass(frozen=True, eq=False)
class Rival:
    """A model, its columns on the shared rows, and its row in the table of scores."""

    model: Model
    table: Table
    scores: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Contest:
    """The rivals by name, the constant model first, and the (n,) observations that they share."""

    rivals: dict[str, Rival]
    y: Array
    y_name: str
    n_dropped: int


def hold_contest(models: Any, data: Any, y: Any, x: Any, folds: int) -> Contest:
    """Fit each list of columns by least squares, and score it beside the fitted models."""
    if not isinstance(models, Mapping) or not 0 < len(models) <= MAX_MODELS:
        raise TypeError(
            f"models must be a dict of 1 to {MAX_MODELS} names, each with a list of columns or a "
            'fitted model, such as {"hour": ["departure_hour"], "tree": fitted_tree}.'
        )
    entries = {str(name): _read(name, entry, data, y, x) for name, entry in models.items()}
    if len(entries) < len(models):
        raise ValueError("Two of the models' names read the same. Rename one.")
    if not any(model is None and problem.raw.empty for model, problem in entries.values()):
        name = "constant (the mean)" if "constant" in entries else "constant"
        entries = {name: (None, read_raw(data, y, [])), **entries}

    total = len(as_table(data, "data").frame)
    usable = (np.bincount(problem.rows, minlength=total) > 0 for _, problem in entries.values())
    shared = reduce(np.logical_and, usable)
    if not shared.any():
        raise ValueError("No row has all the columns that these models need. Fill in the gaps.")
    rivals = {}
    for name, (model, problem) in entries.items():
        kept, whole = shared[problem.rows], x_columns(problem, data)
        table, observed = Table(whole.frame[kept], whole.labelled), problem.y[kept]
        rivals[name] = _score(model, table, observed) if model else _fit(table, observed, folds)
    return Contest(rivals, observed, problem.y_name, total - len(observed))


def _read(name: Any, entry: Any, data: Any, y: Any, x: Any) -> tuple[Model | None, RawProblem]:
    def predicts(thing: Any) -> bool:
        return callable(thing) or hasattr(thing, "fit") or hasattr(thing, "predict")

    if paired := isinstance(entry, tuple) and len(entry) == 2 and predicts(entry[0]):
        entry, x = entry
    if not predicts(entry):
        return None, read_raw(data, y, entry)
    model = read_model(entry, f"models[{name!r}]")
    own = x if paired or model.columns is None else None
    return model, read_raw(data, y, model.choose_x(data, y, own))


def _score(model: Model, table: Table, y: Array) -> Rival:
    rows = "training" if model.was_fitted_to(table, y) else "given"
    scores = ols.scores(y, model.predict_all(table))
    return Rival(model, table, {**scores, "cv_mse": np.nan, "rows": rows})


def _fit(table: Table, y: Array, folds: int) -> Rival:
    fit = fit_ols(table.frame, y, list(table.frame.columns))
    scores = ols.scores(y, y - fit.solution.residuals)
    cv_mse = cross_validated_mse(fit.problem.features, y, folds)
    return Rival(Model(fit, "models"), table, {**scores, "cv_mse": cv_mse, "rows": "training"})

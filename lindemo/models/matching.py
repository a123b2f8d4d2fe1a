"""The one rule by which a model meets a table: its scores are those of its own `predict`.

Columns go by name wherever the model has names. Only a column that it reads can drop a row, and
not even that if it predicts through gaps. Where the match cannot be known, it is refused.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs import RawProblem, read_raw
from lindemo.inputs.selection import dropped_notes, goes_with
from lindemo.inputs.tables import GivenTable, as_table, listing
from lindemo.maths.ols import Array
from lindemo.models import predictor as forms
from lindemo.models.formulas import own_response, spell_out
from lindemo.models.model import Model, library_of
from lindemo.models.predictor import Form, Predictor, first_that_works, gaps_in, trial_rows


@dataclass(frozen=True, eq=False)
class Pairing:
    """A model, with its columns and the observations on n rows of the caller's data."""

    predictor: Predictor
    given: pd.DataFrame  # the columns that it is handed
    reads: list[Hashable]  # those of them that matter
    labelled: bool
    rows: NDArray[np.intp]  # (n,), positions in the data
    y: Array  # (n,)
    y_name: str
    notes: tuple[str, ...]

    @property
    def model(self) -> Model:
        return self.predictor.model

    @property
    def table(self) -> GivenTable:
        """The columns that the model reads."""
        return GivenTable(self.given[self.reads], self.labelled)


@dataclass(frozen=True, eq=False)
class Match(Pairing):
    """A pairing on the rows that the model can predict, with its (n,) `predictions`."""

    predictions: Array

    @property
    def on_training_rows(self) -> bool:
        """Whether these are known to be the rows that it was fitted to."""
        return np.array_equal(self.fitted_y, self.y)

    @cached_property
    def fitted_y(self) -> Array:
        """What it was fitted to, if it keeps that and these are the same rows; else empty."""
        y, predictions = self.model.training or (np.empty(0), np.empty(0))
        same = len(y) == len(self.y) and np.allclose(
            predictions, self.predictions, rtol=0, atol=1e-9 * np.abs(y).max()
        )
        return y if same else np.empty(0)

    def only(self, kept: NDArray[np.bool_]) -> "Match":
        """Return the same for some of the rows."""
        if kept.all():
            return self
        names = "given", "rows", "y", "predictions"
        return replace(self, **{name: getattr(self, name)[kept] for name in names})


def match(model: Model, data: Any, y: Any, x: Any = None) -> Match:
    """Put a fitted model to the data, and predict every row that it can.

    >>> from lindemo.models.libraries import read_model
    >>> match(read_model(lambda X: 2 * X), {"a": [1, None, 3], "y": [2, 4, 6]}, "y").predictions
    array([2., 6.])
    """
    if y is None:
        raise TypeError("y is missing. Give the name of the column to predict, or its values.")
    pairing = pair_up(model, data, y, x)
    predictor, given, reads, notes = pairing.predictor, pairing.given, pairing.reads, pairing.notes
    gaps = {c: gap for c, gap in zip(reads, gaps_in(given[reads]), strict=True) if gap.any()}
    usable = np.ones(len(given), bool)
    sample = trial_rows(given) if gaps else given
    for label, gap in gaps.items():
        if not predictor.works_on(_with_gap(sample, given[label][gap], label)):
            usable &= ~gap
    if not usable.any():
        raise ValueError(
            f"No rows are left: {model.argument} cannot predict through the missing values in "
            f"{listing(gaps)}. Fill them in, or use other columns."
        )
    predictions = np.full(len(given), np.nan)
    predictions[usable] = predictor.predict(given if usable.all() else given[usable])
    lost = np.isnan(predictions) & np.any([*gaps.values()], axis=0)
    check_finite(predictions[~lost], given.index[~lost], model)

    causes = (label for label, gap in gaps.items() if gap[lost].any())
    notes = *dropped_notes(int(lost.sum()), causes), *notes
    matched = Match(**vars(replace(pairing, notes=notes)), predictions=predictions).only(~lost)
    _check_same_scale(matched)
    return matched


def pair_up(model: Model, data: Any, y: Any, x: Any) -> Pairing:
    """Find the model's columns in the data, and the form in which it takes them.

    With no y, every row's is 0.
    """
    data, y, x, rows, notes, _ = spell_out(model, data, y, x)
    table = as_table(data, "data")
    y = np.zeros(len(table.frame)) if y is None else own_response(model, data, y)
    find = _by_name if model.goes_by_name(table, x) else _by_position
    predictor, problem, reads = find(model, data, y, x)
    observed = rows[problem.rows], problem.y, problem.y_name, (*notes, *problem.notes)
    return Pairing(predictor, problem.raw, reads, table.labelled, *observed)


def check_finite(predictions: Array, index: pd.Index, model: Model) -> None:
    """Refuse predictions that cannot be scored."""
    if (bad := ~np.isfinite(predictions)).any():
        raise ValueError(
            f"{model.argument} predicts NaN or infinity for {bad.sum():,} of {len(bad):,} rows, "
            f"first in row {index[bad.argmax()]}, so it cannot be scored. Look for a division by "
            "zero, or a log or root of a negative number."
        )


def _check_same_scale(matched: Match) -> None:
    """Refuse to score against y a model that was fitted to something like np.log(y)."""
    y, fitted = matched.y, matched.fitted_y
    # A few values can be in the same order by chance, and rounding y does a model no harm.
    if fitted.shape != y.shape or len(y) < 10 or np.array_equal(fitted, y):
        return
    if np.mean((y - fitted) ** 2) > 0.25 * np.var(y) > 0 and goes_with(y, fitted):
        raise ValueError(
            f"{matched.model.argument} was fitted to a transform of {matched.y_name!r}, and "
            "predicts on that scale. Pass the same values as y, such as "
            f"y=np.log(data[{matched.y_name!r}])."
        )


def forms_for(model: Model, frame: pd.DataFrame) -> list[Form]:
    """List what a model with no names might take, the likeliest first."""
    is_pipeline = len(model.steps) > 1
    arrays: list[Form] = [forms.as_floats, forms.as_objects] if is_pipeline else [forms.as_floats]
    # A pipeline may pick its columns by name, and only a frame can say which are categories.
    prefers_frame = is_pipeline or "category" in map(str, frame.dtypes)
    return [forms.as_frame, *arrays] if prefers_frame else [*arrays, forms.as_frame]


_Found = tuple[Predictor, RawProblem, list[Hashable]]


def _by_name(model: Model, data: Any, y: Any, x: Any) -> _Found:
    table, names = as_table(data, "data"), model.columns or []
    if x is not None:
        table = GivenTable(read_raw(data, y, x, keep_gaps=True).raw, table.labelled)
    # LightGBM writes the spaces in a name as underscores.
    respelt = "lightgbm" in map(library_of, model.parts)
    found = [_look_up(model, _as_in(table, name) if respelt else name, table) for name in names]
    labels = [label for label, _ in found]
    present = [label for label in labels if label in table.frame]
    sample = trial_rows(table.frame[present])
    renamed = _renamed([name for _, name in found])
    predictor = first_that_works(model, labels, renamed, sample)

    skipped = predictor.skipped(sample)
    reads = [label for label in labels if label not in skipped]
    for label in reads:
        table.find(label, f"{model.argument} needs {listing(reads)}")
    if isinstance(y, str) and y in reads:
        raise ValueError(
            f"{model.argument} was fitted with {y!r} among its features, so it was given the "
            f"answer. Fit it again on data.drop(columns={y!r})."
        )
    if x is not None:
        reads = [label for label in table.frame if label in reads]
    problem = read_raw(data, y, reads, keep_gaps=True)
    if len(present) > len(reads):
        # The scores must not rest on the guess that these are skipped, so it is given them too.
        whole = as_table(data, "data").frame[present].take(problem.rows)
        problem = replace(problem, make_raw=whole.copy)
    return predictor, problem, reads


def _as_in(table: GivenTable, name: Hashable) -> Hashable:
    """Undo LightGBM's spelling of a column's name."""
    alike = [label for label in table.frame if str(label).replace(" ", "_") == name]
    if len(alike) > 1:
        raise ValueError(
            f"The model reads {name!r}, which could be any of {listing(alike)}, as LightGBM "
            "writes spaces as underscores. Name the right columns with x=[...]."
        )
    return alike[0] if alike else name


def _look_up(model: Model, name: Hashable, table: GivenTable) -> tuple[Hashable, Hashable]:
    """Return the table's label for one of the model's columns, and what the model is to be told."""
    try:
        return table.label(table.find(name, model.argument)), name
    except ValueError:
        if name in table.frame:  # It is there twice.
            raise
        return name, name


def _by_position(model: Model, data: Any, y: Any, x: Any) -> _Found:
    problem = read_raw(data, y, x, keep_gaps=True)
    frame, labels = problem.raw, list(problem.raw)
    if model.adds_constant and len(labels) != model.width:
        labels = [label for label in labels if not (frame[label].dropna() == 1).all()]
    if model.width not in (None, len(labels)):
        raise ValueError(
            f"{model.argument} was fitted on {model.width} column{'s' * (model.width != 1)}"
            f"{' and a constant' * model.adds_constant}, but is given {len(labels)}: "
            f"{listing(labels)}. Name its columns, in their order at fitting, with x=[...]."
        )
    options = forms_for(model, frame) if model.columns is None else _renamed(model.columns)
    sample = trial_rows(frame)
    predictor = first_that_works(model, labels, options, sample)
    skipped = predictor.skipped(sample)
    guessed = x is None and model.width not in (None, 1) and as_table(data, "data").labelled
    note = f"The model keeps no names for its columns, so it is given {listing(labels)}, in order."
    problem = replace(problem, notes=(*problem.notes, note)) if guessed else problem
    return predictor, problem, [label for label in labels if label not in skipped]


def _renamed(names: Sequence[Hashable]) -> list[Form]:
    def rename(form: Form, frame: pd.DataFrame) -> pd.DataFrame:
        return form(frame).set_axis(pd.Index(names, tupleize_cols=False), axis=1)

    return [partial(rename, form) for form in (forms.as_frame, forms.as_numbers)]


def _with_gap(sample: pd.DataFrame, blanks: pd.Series, label: Hashable) -> pd.DataFrame:
    """Put one of a column's own missing cells, be it NaN, None or "", in the first row."""
    sample = sample.copy()
    sample[label] = pd.concat([blanks[:1], sample[label][1:]], ignore_index=True)
    return sample

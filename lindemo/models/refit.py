"""Fit copies of a scikit-learn estimator, with other settings or to other rows."""

import contextlib
import copy
import difflib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs import read_problem, read_raw
from lindemo.inputs.tables import listing
from lindemo.models.formulas import Given, as_design, spell_out
from lindemo.models.libraries import is_unfitted, read_model
from lindemo.models.matching import Match, check_finite, forms_for, match
from lindemo.models.model import Model
from lindemo.models.predictor import gaps_in

#: Parameters to change, by the names that `set_params` takes.
Settings = Mapping[str, Any] | None


class Trainer:
    """Fits copies of an estimator, as it is now, to the rows of the data that it can use.

    `matched` has those rows, and the columns in the form that the estimator takes.
    """

    def __init__(self, model: Model, data: Any, y: Any, x: Any, settings: Settings = None) -> None:
        self._blank, self._argument = _blank_copy(model.source), model.argument
        given = spell_out(model, data, y, x)
        if is_unfitted(model):
            # Only a fitted model can show which columns it reads, and which gaps it can take.
            model, given = self._pilot(model, given, settings)
        matched, self._problem = match(model, given.data, given.y, given.x), given.problem
        notes = *given.notes, *matched.notes
        self.matched = replace(matched, rows=given.rows[matched.rows], notes=notes)

    def fit(self, rows: NDArray[np.bool_], settings: Settings = None) -> Match:
        """Fit a copy to some of the rows, and predict them all."""
        matched = replace(self.matched, given=self._columns_learnt_from(rows))
        fitted = self._fit(matched.predictor.inputs(matched.given[rows]), matched.y[rows], settings)
        predictor = replace(matched.predictor, model=fitted)
        try:
            predictions = predictor.predict(matched.given)
        except ValueError as error:
            if rows.all() or not predictor.works_on(matched.given[rows]):
                raise
            raise ValueError(
                f"{self._argument} cannot predict rows that were held out of its fit: {error}\n"
                'If a level is rare, use OneHotEncoder(handle_unknown="ignore").'
            ) from error
        check_finite(predictions, matched.given.index, fitted)
        return replace(matched, predictor=predictor, predictions=predictions)

    def _columns_learnt_from(self, rows: NDArray[np.bool_]) -> pd.DataFrame:
        """Keep the other rows out of a formula's means, scales and knots too."""
        problem, columns = self._problem, self.matched.given
        if problem is None or not problem.encoding.learns:
            return columns
        at = np.searchsorted(problem.rows, self.matched.rows)
        features = problem.features_learnt_from(at[rows])[at]
        design = replace(problem, features=features, rows=at).design
        return pd.DataFrame(design, columns.index, problem.weight_names)[columns.columns]

    def _fit(self, inputs: Any, y: Any, settings: Settings) -> Model:
        estimator = copy.deepcopy(self._blank)
        if settings:
            estimator.set_params(**settings)
        estimator.fit(inputs, y.copy())
        return read_model(estimator, self._argument)

    def _pilot(self, model: Model, given: Given, settings: Settings) -> tuple[Model, Given]:
        """Fit a first copy with every gap filled, in the first form that it accepts.

        If it takes no text, it gets 0/1 columns for that, as least squares does.
        """
        problem = read_raw(given.data, given.y, given.x, keep_gaps=True)
        frame, errors = _filled(problem.raw), []
        for form in forms_for(model, frame):
            try:
                fitted = self._fit(form(frame.copy()), problem.y, settings)
            except Exception as error:  # Each library has its own.
                errors.append(error)
            else:
                return fitted, given._replace(x=list(frame))
        with contextlib.suppress(Exception):  # If this fails too, the first error is the one due.
            if (encoded := read_problem(given.data, given.y, given.x)).groups is not None:
                return self._pilot(model, as_design(encoded), settings)
        raise errors[0]


def settings_of(model: Model, names: Iterable[str]) -> dict[str, Any]:
    """Return the present value of each named parameter, or say that there is no such one."""
    if not hasattr(model.source, "get_params"):
        raise TypeError(
            "sliders= refits a scikit-learn estimator, and this model is not one. For sliders on "
            "a function's arguments, use make_surface(f, X, y=y, sliders=...)."
        )
    known = model.source.get_params()
    for name in names:
        if name not in known:
            near = [k for k in known if k.endswith(f"__{name}")]
            near += difflib.get_close_matches(str(name), known, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"It has {listing(known)}."
            raise ValueError(f"sliders: {model.name} has no parameter {name!r}. {hint}")
    return {name: known[name] for name in names}


def _blank_copy(estimator: Any) -> Any:
    from sklearn.base import clone

    blank = clone(estimator, safe=False)
    known = blank.get_params() if hasattr(blank, "get_params") else {}
    # Unseeded, a refit would show the luck of the draw along with the effect of its setting.
    if unseeded := [k for k, v in known.items() if k.endswith("random_state") and v is None]:
        blank.set_params(**dict.fromkeys(unseeded, 0))
    return blank


def _filled(frame: pd.DataFrame) -> pd.DataFrame:
    frame = frame.copy()
    for j, gap in enumerate(list(gaps_in(frame))):
        if gap.any():
            frame.isetitem(j, frame.iloc[:, j].mask(gap).ffill().bfill())
    return frame

"""Several models of one y, each scored on the rows that all of them can use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lindemo.fit import Fit, fit_ols
from lindemo.inputs import Problem, is_formula, read_problem, read_response
from lindemo.inputs.tables import as_table
from lindemo.maths import ols
from lindemo.maths.folds import cross_validate
from lindemo.models.formulas import check_same_subject, response_of
from lindemo.models.libraries import LeastSquares, is_unfitted, read_fitted, read_model
from lindemo.models.matching import Match, match
from lindemo.models.predictor import Predictor, as_frame
from lindemo.models.refit import Trainer

MAX_MODELS = 8

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Contender:
    """A model's predictions on the shared rows. `cv_mse` is NaN if it was fitted elsewhere."""

    matched: Match
    cv_mse: float = np.nan

    @property
    def scores(self) -> dict[str, float | str]:
        """Its row of the table."""
        matched = self.matched
        trained = not np.isnan(self.cv_mse) or matched.on_training_rows
        rows = "training" if trained else "given"
        return {**ols.scores(matched.y, matched.predictions), "cv_mse": self.cv_mse, "rows": rows}


class _Entry(NamedTuple):
    """The rows and y that a model could use, and how to score it on a mask of those rows."""

    usable: Problem | Match
    score: Callable[[Mask, int], Contender]


def score_together(models: Any, data: Any, y: Any, x: Any, folds: int) -> dict[str, Contender]:
    """Score the named models, after the constant one unless it is among them."""
    if not isinstance(models, Mapping) or not 0 < len(models) <= MAX_MODELS:
        raise TypeError(
            f"models must be a dict of 1 to {MAX_MODELS} names, each with a list of columns, a "
            'formula or a model, such as {"hour": ["departure_hour"], "tree": tree}.'
        )
    if is_formula(data, y):
        y, x = response_of(data, y), "~" + y.partition("~")[2] if x is None else x
    entries = {
        str(name): _read(f"models[{name!r}]", each, data, y, x) for name, each in models.items()
    }
    if len(entries) < len(models):
        raise ValueError("Two of the models' names read the same. Rename one.")

    total = len(as_table(data, "data").frame)
    usable = (np.bincount(entry.usable.rows, minlength=total) > 0 for entry in entries.values())
    shared = reduce(np.logical_and, usable)
    if not shared.any():
        raise ValueError("No row has all the columns that these models need. Fill in the gaps.")
    _check_one_response(entries, shared)
    scored = {
        name: entry.score(shared[entry.usable.rows], folds) for name, entry in entries.items()
    }
    if any(not each.matched.reads and not np.isnan(each.cv_mse) for each in scored.values()):
        return scored
    first = next(iter(scored.values())).matched
    mean = fit_ols(first.given[[]].assign(y=first.y), "y", [])
    constant = _fitted_here(mean, first.rows, first.y_name, first.labelled, folds)
    return {"constant (the mean)" if "constant" in scored else "constant": constant, **scored}


def _read(argument: str, entry: Any, data: Any, y: Any, x: Any) -> _Entry:
    def predicts(thing: object) -> bool:
        return callable(thing) or hasattr(thing, "fit") or hasattr(thing, "predict")

    if paired := isinstance(entry, tuple) and len(entry) == 2 and predicts(entry[0]):
        entry, x = entry
    if not predicts(entry):
        y, x = _sides(argument, data, y, entry)
        problem, labelled = read_problem(data, y, x), as_table(data, "data").labelled
        terms = x if is_formula(data, x) else list(problem.raw)
        return _Entry(problem, partial(_least_squares, problem, terms, labelled))
    model, (y, x) = read_model(entry, argument), _sides(argument, data, y, x)
    try:
        own_columns = model.columns is not None and not paired
        matched = match(read_fitted(entry, argument), data, y, None if own_columns else x)
    except Exception:  # A student's class shows that it is unfitted by any error at all.
        if not is_unfitted(model):
            raise
    else:
        return _Entry(matched, lambda kept, folds: Contender(matched.only(kept)))
    trainer = Trainer(model, data, y, x)
    return _Entry(trainer.matched, partial(_estimator, trainer))


def _sides(argument: str, data: Any, y: Any, x: Any) -> tuple[Any, Any]:
    """Split columns that come as a whole formula into its response and its terms."""
    if not is_formula(data, x) or x.lstrip().startswith("~"):
        return y, x
    if y is not None:
        target = read_response(data, x)
        check_same_subject(target.name, target.values, data, y, argument)
    return response_of(data, x), "~" + x.partition("~")[2]


def _check_one_response(entries: Mapping[str, _Entry], shared: Mask) -> None:
    (name, first), *others = ((name, entry.usable) for name, entry in entries.items())
    for other_name, other in others:
        if not np.allclose(first.y[shared[first.rows]], other.y[shared[other.rows]], 1e-12, 0):
            raise ValueError(
                f"{name!r} predicts {first.y_name} and {other_name!r} predicts {other.y_name}, so "
                "their errors are in different units and cannot be compared."
            )


def _least_squares(
    problem: Problem, terms: Any, labelled: bool, kept: Mask, folds: int
) -> Contender:
    fit = Fit(problem) if kept.all() else fit_ols(problem.raw[kept], problem.y[kept], terms)
    return _fitted_here(fit, problem.rows[kept], problem.y_name, labelled, folds)


def _fitted_here(
    fit: Fit, rows: NDArray[np.intp], y_name: str, labelled: bool, folds: int
) -> Contender:
    model, problem = LeastSquares(fit, "models"), fit.problem
    predictor, predictions = Predictor(model, model.columns, as_frame), problem.y - fit.residuals
    matched = Match(
        predictor, problem.raw, model.columns, labelled, rows, problem.y, y_name, (), predictions
    )
    return Contender(matched, cross_validate(partial(_held_out, problem), problem.y, folds))


def _held_out(problem: Problem, held: Mask) -> ols.Array:
    """Predict some rows from the others, which also settle any knots or scales in a formula."""
    seen, unseen = np.flatnonzero(~held), np.flatnonzero(held)
    columns = problem.features_learnt_from(seen).T  # Each is taken from far faster than rows are.
    solution = ols.solve(columns.take(seen, axis=1).T, problem.y[seen], problem.intercept)
    return solution.predict(columns.take(unseen, axis=1).T)


def _estimator(trainer: Trainer, kept: Mask, folds: int) -> Contender:
    trainer.matched = trainer.matched.only(kept)
    y = trainer.matched.y
    cv_mse = cross_validate(lambda held: trainer.fit(~held).predictions[held], y, folds)
    return Contender(trainer.fit(np.ones(len(y), bool)), cv_mse)

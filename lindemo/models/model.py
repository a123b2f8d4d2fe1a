"""Check a model, give it its columns in the form that it was fitted on, and check its answers."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from lindemo.fit import Fit
from lindemo.inputs import Encoding, Features, RawProblem
from lindemo.inputs.columns import Column
from lindemo.inputs.tables import Table, as_table, listing
from lindemo.maths.ols import Array


@dataclass(frozen=True, eq=False)
class Model:
    """Something that predicts, and the `argument` by which messages call it."""

    source: Any  # never changed
    argument: str

    @property
    def name(self) -> str:
        """What to call it in a title."""
        if isinstance(self.source, Fit):
            return "Least squares"
        if self.is_function:
            name = getattr(self.source, "__name__", "")
            return name if name.isidentifier() else "Your function"
        return type(self.last_step).__name__

    @property
    def is_function(self) -> bool:
        return not hasattr(self.source, "predict")

    @property
    def last_step(self) -> Any:
        """The estimator that makes the predictions, inside any search or pipeline."""
        estimator = getattr(self.source, "best_estimator_", self.source)
        return estimator.steps[-1][1] if hasattr(estimator, "steps") else estimator

    @property
    def columns(self) -> list[Hashable] | None:
        """The labels of the columns that it was fitted on, if it remembers them."""
        if isinstance(self.source, Fit):
            return [source.label for source in self.source.problem.encoding.sources]
        names = getattr(self.source, "feature_names_in_", None)
        return None if names is None else list(names)

    @property
    def _goes_by_name(self) -> bool:
        return not isinstance(self.source, Fit) or self.source.problem.encoding.labelled

    def choose_x(self, data: Any, y: Any, x: Any) -> Any:
        """Return `x` or, by default, the model's own columns, where `data` can have them."""
        table, columns = as_table(data, "data"), self.columns
        if x is not None or columns is None or table.labelled != self._goes_by_name:
            return x
        if not table.labelled:
            as_fitted = table.frame.shape[1] == len(self.source.problem.encoding.layouts[0])
            return columns if as_fitted else None
        if isinstance(y, str) and y in columns:
            raise ValueError(
                f"{self.argument} was fitted with {y!r} among its features, so it was given the "
                f"answer. Fit it again on data.drop(columns={y!r})."
            )
        return [table.label(j) for j in self._find(table)]

    def inputs(self, table: Table) -> Any:
        """Return the x columns as the frame or the array that the model takes."""
        frame, columns = table.frame, self.columns
        if columns is not None and table.labelled and self._goes_by_name:
            frame = frame.iloc[:, self._find(table)]
        needed = getattr(self.source, "n_features_in_", None) if columns is None else len(columns)
        if needed not in (None, frame.shape[1]):
            raise ValueError(
                f"{self.argument} was fitted on {needed} column{'s' * (needed != 1)}, but is given "
                f"{frame.shape[1]}: {listing(frame.columns)}. Name its columns, in the order that "
                "it was fitted on, with x=[...]."
            )
        if columns is not None:
            return frame.set_axis(pd.Index(columns, tupleize_cols=False), axis=1)
        if hasattr(getattr(self.source, "model", None), "formula"):  # statsmodels
            return frame
        if hasattr(self.source, "steps") and any(t.kind not in "biuf" for t in frame.dtypes):
            return frame.to_numpy(dtype=object)
        return as_floats(table)

    def predict(self, table: Table) -> Array:
        """Return (n,) predictions for n rows of the x columns; some may be NaN."""
        inputs = self.inputs(table)
        if isinstance(self.source, Fit):
            return self.source.solution.predict(encode(self.source.problem.encoding, inputs))
        answer = self.source(inputs) if self.is_function else self.source.predict(inputs)
        return flat(answer, len(table.frame), self.argument)

    def predict_all(self, table: Table) -> Array:
        """Return (n,) predictions that can be scored: a finite number for every row."""
        predictions = self.predict(table)
        if (bad := ~np.isfinite(predictions)).any():
            raise ValueError(
                f"{self.argument} predicts NaN or infinity for {bad.sum():,} of {len(bad):,} rows, "
                f"first in row {table.frame.index[bad.argmax()]}, so it cannot be scored. Look for "
                "a division by zero, or a log or root of a negative number."
            )
        return predictions

    def predict_between(self, grid: Table) -> Array:
        """Return (m,) predictions for made-up rows, with NaN where the model has none."""
        try:
            with np.errstate(all="ignore"):
                heights = self.predict(grid)
        except (ValueError, LookupError):  # It takes a column of numbers for categories.
            return np.full(len(grid.frame), np.nan)
        return np.where(np.isfinite(heights), heights, np.nan)

    def was_fitted_to(self, table: Table, y: Array) -> bool:
        """Tell whether these are known to be its training rows. Only lindemo's fits keep theirs."""
        if not isinstance(self.source, Fit) or not np.array_equal(self.source.problem.y, y):
            return False
        problem = self.source.problem
        return np.array_equal(problem.features, encode(problem.encoding, self.inputs(table)))

    def _find(self, table: Table) -> list[int]:
        columns = self.columns or []
        return [table.find(c, f"{self.argument} needs {listing(columns)}") for c in columns]


def read_model(model: Any, argument: str = "model", *, fitted: bool = True) -> Model:
    """Check that `model` predicts numbers and, unless `fitted` is false, that it is ready to.

    >>> read_model(np.sin).predict(as_table([0.0, 0.0], "data"))
    array([0., 0.])
    """
    if getattr(model, "__name__", None) == "predict":
        model = getattr(model, "__self__", model)
    if isinstance(model, type):
        raise TypeError(
            f"{argument} is the class {model.__name__}, not a fitted model. "
            f"Make one and fit it: {model.__name__}().fit(X, y)"
        )
    if not callable(getattr(model, "predict", model)):
        raise TypeError(
            f"{argument} must be a fitted regressor, a result of fit_ols or a function of X, not "
            f"{type(model).__name__}. The model comes first, then the data."
        )
    checked = Model(model, argument)
    if hasattr(model, "__sklearn_tags__"):
        _check_estimator(checked, fitted)
    return checked


def _check_estimator(model: Model, fitted: bool) -> None:
    from sklearn.exceptions import NotFittedError
    from sklearn.utils import get_tags
    from sklearn.utils.validation import check_is_fitted

    kind = get_tags(model.source).estimator_type
    if kind not in (None, "regressor"):
        raise TypeError(
            f"{model.argument} is a {kind.replace('_', ' ')} ({model.name}), which predicts labels "
            "and not amounts. Use a regressor, such as LinearRegression or DecisionTreeRegressor."
        )
    # The check goes by scikit-learn's naming of attributes, which a student's class may not follow.
    if fitted and type(model.last_step).__module__.startswith("sklearn."):
        try:
            check_is_fitted(model.source)
        except NotFittedError:
            raise NotFittedError(
                f"{model.argument} ({model.name}) is not fitted yet. Call its .fit(X, y) first."
            ) from None


def x_columns(problem: Features | RawProblem, data: Any) -> Table:
    """Return the problem's x columns, as they came in `data`."""
    return Table(problem.raw, as_table(data, "data").labelled)


def as_floats(table: Table) -> Array:
    """Copy a table's columns into an (n, d) array, and refuse any that is not numbers."""
    array = np.empty(table.frame.shape, order="F")
    for j in range(array.shape[1]):
        array[:, j] = Column.of(table, j).numbers()
    return array


def encode(encoding: Encoding, frame: pd.DataFrame) -> Array:
    """Encode columns by their labels, even if those are an array's positions."""
    return replace(encoding, labelled=True).apply(frame)


def flat(answer: Any, n: int, argument: str) -> Any:
    """Return predictions of shape (n,) or (n, 1) as (n,) floats; a recorded formula stays one."""
    if answer is None:
        raise TypeError(f"{argument} returned None, not predictions. Is its `return` missing?")
    if np.shape(answer) not in [(n,), (n, 1)]:
        raise ValueError(
            f"{argument} must give one prediction for each row, of shape ({n},) or ({n}, 1), but "
            f"gave shape {np.shape(answer)}. Take a column of X as X[:, 0]."
        )
    if isinstance(answer, np.lib.mixins.NDArrayOperatorsMixin):
        return np.ravel(answer)  # type: ignore[call-overload]
    array = np.asarray(answer).reshape(n)
    if pd.api.types.infer_dtype(array) in ("string", "mixed", "complex"):
        raise TypeError(f"{argument} must predict real numbers, but gave {str(array[0])!r}.")
    return array.astype(float)

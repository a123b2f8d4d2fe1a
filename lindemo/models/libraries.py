"""Recognise a model, and find its columns' names wherever its library keeps them."""

import inspect
import re
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lindemo.fit import Fit
from lindemo.inputs.tables import GivenTable
from lindemo.maths.ols import Array
from lindemo.models.model import Function, Model, library_of


class LeastSquares(Model):
    """A result of `fit_ols`."""

    source: Fit
    name = "Least squares"
    may_skip_columns = False

    @property
    def columns(self) -> list[Hashable]:
        return [source.label for source in self.source.problem.encoding.sources]

    @property
    def formula(self) -> str | None:
        return self.source.problem.formula

    @property
    def training(self) -> tuple[Array, Array]:
        return self.source.problem.y, self.source.problem.y - self.source.residuals

    def goes_by_name(self, table: GivenTable, x: object) -> bool:
        encoding = self.source.problem.encoding
        if encoding.labelled or table.labelled:
            return encoding.labelled and table.labelled
        # Positions serve as names in an array like the one that it was fitted on.
        return x is None and table.frame.shape[1] == len(encoding.layouts[0])

    def call(self, inputs: pd.DataFrame) -> Array:
        encoding = replace(self.source.problem.encoding, labelled=True)
        return self.source.solution.predict(encoding.apply(inputs, strict=False))

    def stated_weights(self) -> tuple[float | None, Array]:
        solution = self.source.solution
        return solution.weights[0] if self.source.problem.intercept else None, solution.slopes


class Statsmodels(Model):
    """A statsmodels fit to arrays or tables. Its own `predict` goes by position alone."""

    may_skip_columns = False

    @property
    def name(self) -> str:
        return type(self.source.model).__name__

    @property
    def _ones(self) -> list[int]:
        """Where its design matrix has a column of ones, if it has one."""
        at, exog = self.source.model.data.const_idx, self.source.model.exog
        return [] if at is None or (exog is not None and exog[0, at] != 1) else [int(at)]

    @property
    def _features(self) -> list[Hashable]:
        return [name for j, name in enumerate(self.source.model.data.xnames) if j not in self._ones]

    @property
    def training(self) -> tuple[Array, Array] | None:
        observed = self.source.model.endog  # None after remove_data()
        return None if observed is None else (observed, np.asarray(self.source.fittedvalues))

    @property
    def adds_constant(self) -> bool:
        return bool(self._ones)

    @property
    def columns(self) -> list[Hashable] | None:
        given = self.source.model.data.orig_exog
        named = isinstance(given, pd.DataFrame) or getattr(given, "name", None) is not None
        return self._features if named else None

    @property
    def width(self) -> int:
        return len(self._features if self.columns is None else self.columns)

    def call(self, inputs: Any) -> Any:
        return self.source.predict(np.insert(np.asarray(inputs, float), self._ones, 1, axis=1))

    def stated_weights(self) -> tuple[float | None, Array]:
        weights = np.ravel(self.source.params)
        return weights[self._ones[0]] if self._ones else None, np.delete(weights, self._ones)


class StatsmodelsFormula(Statsmodels):
    """A statsmodels fit to a formula, by patsy or formulaic."""

    may_skip_columns = True

    @property
    def formula(self) -> str:
        return str(self.source.model.formula)

    @property
    def columns(self) -> list[Hashable]:
        """The training table's columns that the features mention, in that order."""
        fitted = self.source.model
        text = " ".join([self.formula.partition("~")[2], *fitted.data.xnames])
        found = {
            c: re.search(rf"(?<!\w){re.escape(str(c))}(?!\w)", text) for c in fitted.data.frame
        }
        places = {column: match.start() for column, match in found.items() if match}
        return sorted(places, key=places.__getitem__)

    def call(self, inputs: pd.DataFrame) -> Any:
        try:
            return self.source.predict(inputs.reset_index(drop=True))
        except Exception as error:
            # Whatever went wrong in the formula, statsmodels asks for a DataFrame, which this is.
            cause = error.__context__ or error
            raise ValueError(f"{self.argument} cannot predict these rows. {cause}") from None


class LightGBM(Model):
    """An estimator or a `Booster` of LightGBM's, which numbers columns that have no names."""

    @property
    def columns(self) -> list[Hashable] | None:
        names = self._booster.feature_name()
        return None if names == [f"Column_{j}" for j in range(len(names))] else names

    @property
    def width(self) -> int:
        return self._booster.num_feature()

    def call(self, inputs: Any) -> Any:
        # It keeps the levels of its categories, but takes them only in columns of that type.
        if isinstance(inputs, pd.DataFrame) and self._booster.pandas_categorical:
            inputs = inputs.astype({inputs.columns[j]: "category" for j in self._categorical})
        return self.source.predict(inputs)

    @property
    def _categorical(self) -> list[int]:
        """Where the training table had categories, if LightGBM's own record leaves no doubt."""
        found = self._booster.params.get("categorical_column", [])
        return found if len(found) == len(self._booster.pandas_categorical) else []

    @property
    def _booster(self) -> Any:
        return getattr(self.steps[0], "booster_", self.steps[0])


class XGBoostBooster(Model):
    """What `xgboost.train` returns. Its estimators follow scikit-learn."""

    @property
    def columns(self) -> list[Hashable] | None:
        return self.source.feature_names

    @property
    def width(self) -> int:
        return self.source.num_features()

    def call(self, inputs: Any) -> Any:
        from xgboost import DMatrix

        return self.source.predict(DMatrix(inputs, enable_categorical=True))


def read_model(model: Any, argument: str = "model") -> Model:
    """Check that `model` is something that predicts amounts, or will once it is fitted.

    >>> read_model(np.sin).name
    'sin'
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
    plain = Model(model, argument)
    if _is_from("statsmodels", model) and not hasattr(model, "params"):
        raise TypeError(f"{argument} ({plain.name}) is not fitted yet. Pass the result of .fit().")
    if _is_from("statsmodels", model):
        _refuse_offset(model.model, argument)
    if (kind := _estimator_type(model)) not in (None, "regressor"):
        raise TypeError(
            f"{argument} is a {kind.replace('_', ' ')} ({plain.name}), which predicts labels "
            "and not amounts. Use a regressor, such as LinearRegression or DecisionTreeRegressor."
        )
    return _kind_of(plain)(model, argument)


def read_fitted(model: Any, argument: str = "model") -> Model:
    """Do as `read_model` does, and refuse a library's estimator that is not ready to predict."""
    checked = read_model(model, argument)
    if library_of(checked.steps[-1]) and is_unfitted(checked):
        from sklearn.exceptions import NotFittedError

        raise NotFittedError(
            f"{argument} ({checked.name}) is not fitted yet. Call its .fit(X, y) first."
        )
    return checked


def is_unfitted(model: Model) -> bool:
    """Tell whether a model has a `fit` that has not been called."""
    last = model.steps[-1]
    if not hasattr(last, "fit"):
        return False
    if not library_of(last):
        # A student's class may name what it learns in any way.
        given = inspect.signature(type(last)).parameters
        learnt = (v for key, v in getattr(last, "__dict__", {}).items() if key not in given)
        return all(value is None for value in learnt)
    from sklearn.exceptions import NotFittedError
    from sklearn.utils.validation import check_is_fitted

    try:
        check_is_fitted(last)
    except NotFittedError:
        return True
    return False


def _refuse_offset(fitted: object, argument: str) -> None:
    """Refuse a fit with a part that its `predict` would leave out of new rows without a word."""
    for part in "exposure", "offset":
        if np.any(getattr(fitted, part, None)):
            raise ValueError(
                f"{argument} was fitted with an {part}, and does not know which column that is. "
                f'Pass a function that says so: lambda t: result.predict(t, {part}=t["its name"])'
            )


def _kind_of(model: Model) -> type[Model]:
    source = model.source
    if isinstance(source, Fit):
        return LeastSquares
    if _is_from("statsmodels", source):
        return StatsmodelsFormula if hasattr(source.model, "formula") else Statsmodels
    if _is_from("lightgbm", model.steps[0]) and not is_unfitted(model):
        return LightGBM
    if _is_from("xgboost", source) and not hasattr(source, "fit"):
        return XGBoostBooster
    return Model if hasattr(source, "predict") else Function


def _is_from(library: str, thing: object) -> bool:
    return any(each.__module__.partition(".")[0] == library for each in type(thing).__mro__)


def _estimator_type(model: Any) -> str | None:
    try:
        return model.__sklearn_tags__().estimator_type
    except AttributeError:  # No estimator, or one with a mixin but no BaseEstimator.
        return getattr(model, "_estimator_type", None)

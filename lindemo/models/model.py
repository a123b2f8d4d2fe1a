"""What lindemo needs to know of any model. `libraries.py` says where each library keeps it."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lindemo.inputs.tables import GivenTable
from lindemo.maths.ols import Array


@dataclass(frozen=True, eq=False)
class Model:
    """An object with `predict`, in scikit-learn's manner, and the `argument` that it came in."""

    source: Any  # never changed
    argument: str

    @property
    def name(self) -> str:
        """What to call it in a title."""
        return type(self.steps[-1]).__name__

    @property
    def steps(self) -> list[Any]:
        """The estimators that a row passes through, inside any search or pipeline."""
        return _steps(self.source)

    @property
    def parts(self) -> list[Any]:
        """It, and every estimator inside it."""
        inside = self.source.get_params() if library_of(self.source) == "sklearn" else {}
        return [self.source, *(part for part in inside.values() if hasattr(part, "fit"))]

    @property
    def columns(self) -> list[Hashable] | None:
        """The names of the columns that it was fitted on, if it keeps them."""
        names = self._noted("feature_names_in_")
        return None if names is None else np.asarray(names, dtype=object).tolist()

    @property
    def width(self) -> int | None:
        """How many columns it was fitted on, if it keeps count."""
        columns = self.columns
        return self._noted("n_features_in_") if columns is None else len(columns)

    @property
    def adds_constant(self) -> bool:
        """Whether `call` supplies a column of ones, which `columns` and `width` leave out."""
        return False

    @property
    def may_skip_columns(self) -> bool:
        """Whether it might read only some of the columns that it is given."""
        pickers = "ColumnTransformer", "FunctionTransformer"
        return any(type(p).__name__ in pickers or library_of(p) is None for p in self.parts)

    @property
    def formula(self) -> str | None:
        """The formula that it was fitted with, if any."""
        return None

    @property
    def response(self) -> str | None:
        """What it predicts, if that is worked out from columns, as "np.log(age)" is."""
        left = (self.formula or "").partition("~")[0].strip()
        return None if re.fullmatch(r"[\w.]*|`[^`]*`|Q\([^()]*\)", left) else left

    @property
    def training(self) -> tuple[Array, Array] | None:
        """The observations that it was fitted to and its predictions of them, if it keeps them."""
        return None

    def goes_by_name(self, table: GivenTable, x: object) -> bool:
        """Tell whether its `columns` are to be looked up in this table."""
        return table.labelled and self.columns is not None

    def call(self, inputs: Any) -> Any:
        """Return whatever it answers for a frame or an array."""
        return self.source.predict(inputs)

    def predict(self, inputs: Any) -> Array:
        """Return (n,) predictions for n rows; some may be NaN."""
        return flat(self.call(inputs), len(inputs), self.argument)

    def stated_weights(self) -> tuple[float | None, Array] | None:
        """Return the intercept (None if it has none) and slopes that it claims, if any."""
        last = self.steps[-1]
        if not hasattr(last, "coef_"):
            return None
        level = float(np.ravel(getattr(last, "intercept_", 0))[0])
        return level if getattr(last, "fit_intercept", level) else None, np.ravel(last.coef_)

    def _noted(self, attribute: str) -> Any:
        """Read what it, or else its first step, noted of its training columns."""
        found = (getattr(each, attribute, None) for each in (self.source, self.steps[0]))
        return next((value for value in found if value is not None), None)


class Function(Model):
    """A plain function of the columns."""

    @property
    def name(self) -> str:
        name = getattr(self.source, "__name__", "")
        return name if name.isidentifier() else "Your function"

    def call(self, inputs: Any) -> Any:
        return self.source(inputs)

    def stated_weights(self) -> tuple[float | None, Array]:
        return None, np.empty(0)  # It may well be linear, with weights that must be found.


def library_of(thing: object) -> str | None:
    """Name the library of estimators whose own class this is, if it is one that lindemo knows."""
    package = type(thing).__module__.partition(".")[0]
    return package if package in ("sklearn", "lightgbm", "xgboost") else None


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


def _steps(estimator: Any) -> list[Any]:
    estimator = getattr(estimator, "best_estimator_", estimator)
    if not isinstance(getattr(estimator, "steps", None), list):
        return [estimator]
    real = [step for _, step in estimator.steps if step not in (None, "passthrough")]
    return [inner for step in real for inner in _steps(step)]

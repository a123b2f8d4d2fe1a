"""Hand a table's columns to a model in the form that it takes, and find out what it does with them.

Few libraries say which columns a model reads, or whether it predicts through a gap. So the model
is asked, on a few rows.
"""

import contextlib
import warnings
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lindemo.inputs.columns import Column
from lindemo.inputs.tables import GivenTable
from lindemo.maths.ols import Array
from lindemo.models.model import Model

#: Turns a frame of the model's columns, in its order, into what its `predict` takes.
Form = Callable[[pd.DataFrame], Any]
#: Predictions, or the error that came in their place.
Outcome = Array | str

TRIAL_ROWS = 24


@dataclass(frozen=True, eq=False)
class Predictor:
    """A model that takes the caller's columns `labels`, in that order and in this `form`."""

    model: Model
    labels: Sequence[Hashable]
    form: Form

    def inputs(self, frame: pd.DataFrame) -> Any:
        """Return what the model is given for these rows. Columns that it skips may be absent."""
        return self.form(frame.reindex(columns=self.labels))  # A copy, which the model may spoil.

    def predict(self, frame: pd.DataFrame) -> Array:
        """Return the model's own (n,) predictions; some may be NaN."""
        return self.model.predict(self.inputs(frame))

    def predict_between(self, grid: pd.DataFrame) -> Array:
        """Return (m,) predictions for made-up rows, with NaN where the model has none."""
        heights = _outcome(lambda: self.predict(grid))  # It may take numbers for categories.
        if isinstance(heights, str):
            return np.full(len(grid), np.nan)
        return np.where(np.isfinite(heights), heights, np.nan)

    def works_on(self, frame: pd.DataFrame) -> bool:
        """Tell whether it gives a number for each of these rows."""
        outcome = _outcome(lambda: self.predict(frame))
        return not isinstance(outcome, str) and bool(np.isfinite(outcome).all())

    def skipped(self, sample: pd.DataFrame) -> list[Hashable]:
        """List the columns that can be taken away without the model noticing."""
        if not self.model.may_skip_columns:
            return []
        try:
            inputs = self.inputs(sample)
        except (TypeError, ValueError):  # The call on all the rows will explain.
            return []
        if not isinstance(inputs, pd.DataFrame):
            return []
        usual = _outcome(lambda: self.model.predict(inputs.copy()))

        def unnoticed(changed: pd.DataFrame) -> bool:
            return _same(usual, _outcome(lambda: self.model.predict(changed)))

        # Most models insist on their very columns, which one call shows, however many there are.
        if not unnoticed(inputs.assign(a_spare_column=1.0)):
            return []
        pairs = zip(self.labels, inputs.columns, strict=True)
        return [label for label, name in pairs if unnoticed(inputs.drop(columns=[name]))]


def first_that_works(
    model: Model, labels: Sequence[Hashable], forms: Sequence[Form], sample: pd.DataFrame
) -> Predictor:
    """Take the first form that the model accepts, or else the first, whose error is the one due."""
    options = [Predictor(model, labels, form) for form in forms]

    def accepts(option: Predictor) -> bool:
        return not isinstance(_outcome(lambda: option.predict(sample)), str)

    return next(filter(accepts, options), options[0])


def trial_rows(frame: pd.DataFrame) -> pd.DataFrame:
    """Make up a few rows with no gaps, from values spread through each column."""
    sample = frame.iloc[np.zeros(min(TRIAL_ROWS, len(frame)), int)].reset_index(drop=True)
    for j, gap in enumerate(gaps_in(frame)):
        if len(filled := np.flatnonzero(~gap)):
            spread = filled[np.linspace(0, len(filled) - 1, len(sample)).astype(int)]
            sample.isetitem(j, frame.iloc[spread, j].reset_index(drop=True))
    return sample


def gaps_in(frame: pd.DataFrame) -> Iterator[np.typing.NDArray[np.bool_]]:
    """Mark the missing cells of each column in turn."""
    for j in range(frame.shape[1]):
        try:
            yield Column.of(GivenTable(frame, True), j).missing()
        except (TypeError, ValueError):  # Lists or infinities, which are the model's to judge.
            yield frame.iloc[:, j].isna().to_numpy()


def as_frame(frame: pd.DataFrame) -> pd.DataFrame:
    """Keep the columns as they are."""
    return frame


def as_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    """Copy the columns, with numbers in place of any text that spells them."""
    frame = frame.copy()
    for j in range(frame.shape[1]):
        with contextlib.suppress(TypeError, ValueError):
            frame.isetitem(j, Column.of(GivenTable(frame, True), j).numbers())
    return frame


def as_objects(frame: pd.DataFrame) -> np.typing.NDArray[np.object_]:
    """Copy the columns into one array, text and all."""
    return frame.to_numpy(dtype=object, copy=True)


def as_floats(frame: pd.DataFrame) -> Array:
    """Copy the columns into an (n, d) array, and refuse any that is not numbers."""
    array = np.empty(frame.shape, order="F")
    for j in range(array.shape[1]):
        array[:, j] = Column.of(GivenTable(frame, True), j).numbers()
    return array


def _outcome(predict: Callable[[], Array]) -> Outcome:
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        # This is scikit-learn's way to say that a frame came in place of an array, or the reverse.
        warnings.filterwarnings("error", "X (has|does not have valid) feature names")
        try:
            return predict()
        except Exception as error:  # Each library has its own.
            return repr(error)


def _same(one: Outcome, other: Outcome) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return type(one) is type(other) and str(one) == str(other)
    # Threads may sum a forest's trees in another order.
    return np.allclose(one, other, rtol=1e-13, atol=0, equal_nan=True)

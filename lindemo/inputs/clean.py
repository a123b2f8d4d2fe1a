"""A short cut for plain numbers in which the checks would find nothing: one copy, and no more."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs.encoding import Encoding, Source
from lindemo.inputs.problem import Problem
from lindemo.inputs.selection import SAVED_INDEX
from lindemo.inputs.tables import check_size, tidy
from lindemo.maths.ols import Array


def read_clean(data: Any, y: Any, x: Any, intercept: bool) -> Problem | None:
    """Give the problem that `read_problem` would, or None if that takes a closer look."""
    if type(data) is pd.DataFrame:
        return _from_frame(data, y, x, intercept)
    if x is None and _is_plain(data) and _is_plain(y):
        return _from_arrays(data, y, intercept)
    return None


def _from_arrays(data: NDArray[Any], y: NDArray[Any], intercept: bool) -> Problem | None:
    if data.ndim not in (1, 2) or not data.size or y.shape not in [(len(data),), (len(data), 1)]:
        return None
    n, d = len(data), data.size // len(data)
    check_size(n, d + intercept)
    if data.dtype != np.float64:
        return None
    features, y = data.reshape(n, d).copy(order="K"), y.reshape(n).astype(float)
    if not _is_clean(features, y):
        return None
    sources = tuple(Source(j, f"x{j + 1}") for j in range(d))
    encoding = Encoding(sources, (tuple(range(d)),), labelled=False)
    make_raw = partial(pd.DataFrame, features, copy=True)
    return Problem(np.arange(n), 0, (), make_raw, features, intercept, encoding, y, "y")


def _from_frame(data: pd.DataFrame, y: Any, x: Any, intercept: bool) -> Problem | None:
    labels, n = data.columns.tolist(), len(data)
    if not n or not all(map(_is_tidy, labels)) or len(known := set(labels)) < len(labels):
        return None
    y_name = "y"
    if isinstance(y, str) and y in known:
        y_name, y = y, _array(data[y])
    elif type(y) is pd.Series and _is_tidy(y.name or "y") and y.index.equals(data.index):
        y_name, y = y_name if y.name is None else y.name, _array(y)
        if y_name in known and x is None:
            return None
    elif y_name in known:
        return None
    if x is None:
        x = [label for label in labels if label != y_name]
    x = [x] if isinstance(x, str) else x
    if not (_is_plain(y) and y.shape == (n,) and isinstance(x, list) and x):
        return None
    if not all(isinstance(label, str) for label in x) or len(known & {*x} - {y_name}) < len(x):
        return None

    columns = [_array(data[label]) for label in x]
    if not all(map(_is_plain, columns)):
        return None
    check_size(n, len(x) + intercept)
    features, y = np.empty((n, len(x)), order="F"), y.astype(float)
    for j, column in enumerate(columns):
        features[:, j] = column
    if not _is_clean(features, y):
        return None

    # The raw columns can be had back from the floats, but for integers with too many digits.
    stored = [c.copy() if _is_rounded(c) else f for c, f in zip(columns, features.T, strict=True)]
    make_raw = partial(_restore, stored, [c.dtype for c in columns], list(x), data.index.copy())
    encoding = Encoding(tuple(Source(label, label) for label in x), (tuple(x),), labelled=True)
    return Problem(np.arange(n), 0, (), make_raw, features, intercept, encoding, y, y_name)


def _array(column: pd.Series) -> Any:
    return column.values if isinstance(column.dtype, np.dtype) else None


def _is_plain(values: Any) -> bool:
    return type(values) is np.ndarray and values.dtype.kind in "biuf"


def _is_tidy(label: Any) -> bool:
    return isinstance(label, str) and label not in SAVED_INDEX and label == tidy(label)


def _is_rounded(column: NDArray[Any]) -> bool:
    return column.dtype.kind in "iu" and max(int(column.max()), -int(column.min())) > 2**53


def _is_clean(features: Array, y: Array) -> bool:
    """Look for gaps, infinities, a column of ones, and y among the features."""
    for j in np.flatnonzero((features[0] == 1) | (features[0] == y[0])):
        if (features[:, j] == 1).all() or (features[:, j] == y).all():
            return False
    return bool(np.isfinite(features).all() and np.isfinite(y).all())


def _restore(
    columns: list[NDArray[Any]], dtypes: list[np.dtype[Any]], labels: list[str], index: pd.Index
) -> pd.DataFrame:
    cells = {label: c.astype(t) for label, c, t in zip(labels, columns, dtypes, strict=True)}
    return pd.DataFrame(cells, index, copy=False)

"""A short cut for plain numbers with nothing amiss but gaps: one copy, and no more."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs.encoding import Encoding, Source
from lindemo.inputs.problem import Problem
from lindemo.inputs.selection import SAVED_INDEX, dropped_notes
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
    if not (np.isfinite(features).all() and np.isfinite(y).all() and _is_plain_fit(features, y)):
        return None
    sources = tuple(Source(j, f"x{j + 1}") for j in range(d))
    encoding = Encoding(sources, (tuple(range(d)),), labelled=False)
    make_raw = partial(pd.DataFrame, features, copy=True)
    return Problem(np.arange(n), 0, (), make_raw, features, intercept, encoding, y, "y")


def _from_frame(data: pd.DataFrame, y: Any, x: Any, intercept: bool) -> Problem | None:
    labels, n = data.columns.tolist(), len(data)
    if not n or not all(map(_is_tidy, labels)) or len({*map(str, labels)}) < len(labels):
        return None
    others, y_name = labels, "y"
    if _is_tidy(y) and y in labels:
        others, y_name, y = [label for label in labels if label != y], str(y), _array(data[y])
    elif type(y) is pd.Series and y.index.equals(data.index):
        if y.name is not None and not _is_tidy(y.name):
            return None
        y_name, y = y_name if y.name is None else str(y.name), _array(y)
    x = others if x is None else [x] if _is_tidy(x) else x
    if not (_is_plain(y) and y.shape == (n,) and isinstance(x, list) and x):
        return None
    if not all(map(_is_tidy, x)) or len({*others} & {*x}) < len(x) or y_name in map(str, x):
        return None

    return _from_columns([data[label] for label in x], x, y, y_name, intercept)


def _from_columns(
    given: list[pd.Series], labels: list[Any], y: NDArray[Any], y_name: str, intercept: bool
) -> Problem | None:
    columns, index, n = list(map(_array, given)), given[0].index, len(y)
    if not all(map(_is_plain, columns)):
        return None
    check_size(n, len(labels) + intercept)
    named = dict(zip([*map(str, labels), y_name], [*columns, y], strict=True))
    gappy = {name: column for name, column in named.items() if not np.isfinite(column).all()}
    if any(np.isinf(column).any() for column in gappy.values()):
        return None
    rows = np.flatnonzero(~np.any([*map(np.isnan, gappy.values())], 0)) if gappy else np.arange(n)
    kept = rows if gappy else slice(None)
    features, y = np.empty((len(rows), len(labels)), order="F"), y[kept].astype(float)
    for j, column in enumerate(columns):
        features[:, j] = column[kept]
    if not (len(rows) and _is_plain_fit(features, y)):
        return None

    # The raw columns can be had back from the floats, but for integers with too many digits.
    pairs = zip(columns, features.T, strict=True)
    stored = [column[rows] if _is_rounded(column) else floats for column, floats in pairs]
    make_raw = partial(_restore, stored, [c.dtype for c in given], list(labels), index.copy(), kept)
    sources = tuple(Source(label, str(label)) for label in labels)
    encoding = Encoding(sources, (tuple(labels),), labelled=True)
    dropped = n - len(rows)
    notes = dropped_notes(dropped, gappy)
    return Problem(rows, dropped, notes, make_raw, features, intercept, encoding, y, y_name)


def _array(column: pd.Series) -> Any:
    """View a column as an array, if it has numpy's type or a nullable one with no gap."""
    if isinstance(column.dtype, np.dtype):
        return column.values
    whole = (
        column.dtype.kind in "biuf" and hasattr(column.dtype, "numpy_dtype") and not column.hasnans
    )
    return column.to_numpy(column.dtype.numpy_dtype) if whole else None


def _is_plain(values: Any) -> bool:
    return type(values) is np.ndarray and values.dtype.kind in "biuf"


def _is_tidy(label: Any) -> bool:
    """Tell a label that is shown just as it is written."""
    if isinstance(label, str):
        return label not in SAVED_INDEX and label == tidy(label)
    return type(label) is int


def _is_rounded(column: NDArray[Any]) -> bool:
    return column.dtype.kind in "iu" and max(int(column.max()), -int(column.min())) > 2**53


def _is_plain_fit(features: Array, y: Array) -> bool:
    """Tell that no feature is a column of ones, or y itself."""
    for j in np.flatnonzero((features[0] == 1) | (features[0] == y[0])):
        if (features[:, j] == 1).all() or (features[:, j] == y).all():
            return False
    return True


def _restore(
    columns: list[NDArray[Any]],
    dtypes: list[Any],
    labels: list[Any],
    index: pd.Index,
    kept: NDArray[np.intp] | slice,
) -> pd.DataFrame:
    cells = pd.DataFrame(dict(zip(labels, columns, strict=True)), index[kept])
    return cells.astype(dict(zip(labels, dtypes, strict=True)))

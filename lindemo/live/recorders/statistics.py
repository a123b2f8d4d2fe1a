"""Functions that sum up along axes."""

import math
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from lindemo.live.formula import Formula, Shape, as_formula, refuse
from lindemo.live.recorders.nodes import (
    along,
    broadcast,
    concatenate,
    elementwise,
    rearrange,
    where,
)

Axes = int | tuple[int, ...] | None


def _axes(a: Formula, axis: Axes) -> Shape:
    return tuple(range(a.ndim)) if axis is None else normalize_axis_tuple(axis, a.ndim)


def _count(a: Formula, axis: Axes) -> int:
    return math.prod(a.shape[i] for i in _axes(a, axis))


def merged_axes(a: Formula, axis: Axes) -> Formula:
    """Make these axes into one, which comes first."""
    axes = _axes(a, axis)
    moved = rearrange(a, lambda array: np.moveaxis(array, axes, range(len(axes))))
    return moved.reshape(_count(a, axis), *moved.shape[len(axes) :])


def ones_at(a: Formula, axis: Axes) -> Shape:
    return tuple(1 if i in _axes(a, axis) else length for i, length in enumerate(a.shape))


def fold(name: str, a: Any, axis: Axes = None, *, keepdims: bool = False) -> Formula:
    """Apply the reduction `name` over some axes, or all."""
    a = as_formula(a)
    if isinstance(axis, tuple):
        result = along(name, merged_axes(a, axis), 0, reduces=True)
    else:
        result = along(name, a, axis, reduces=True)
    return result.reshape(ones_at(a, axis)) if keepdims else result


total = partial(fold, "sum")


def _sum(a: Any, axis: Axes = None, *, keepdims: bool = False, where: Any = True) -> Formula:
    return total(a if where is True else elementwise("where", where, a, 0), axis, keepdims=keepdims)


def _add_up(
    a: Any, axis: Axes = 0, dtype: object = None, *, keepdims: bool = False, where: Any = True
) -> Formula:
    """np.sum arrives as this when only its `where` is a formula."""
    if dtype is not None:
        refuse("a sum with `dtype=`", "Leave that option out.")
    return _sum(a, axis, keepdims=keepdims, where=where)


def _counted(a: Formula, axis: Axes, keepdims: bool, among: Any) -> Formula | int:
    if among is True:
        return _count(a, axis)
    return total(broadcast(among, a.shape) != 0, axis, keepdims=keepdims)


def _mean(a: Any, axis: Axes = None, *, keepdims: bool = False, where: Any = True) -> Formula:
    a = as_formula(a)
    return _sum(a, axis, keepdims=keepdims, where=where) / _counted(a, axis, keepdims, where)


def _var(
    a: Any, axis: Axes = None, *, ddof: int = 0, keepdims: bool = False, where: Any = True
) -> Formula:
    a = as_formula(a)
    apart = a - _mean(a, axis, keepdims=True, where=where)
    free = np.maximum(_counted(a, axis, keepdims, where) - ddof, 0)
    return _sum(apart**2, axis, keepdims=keepdims, where=where) / free


def _root(variance: Callable[..., Formula]) -> Callable[..., Formula]:
    return wraps(variance)(lambda *args, **options: variance(*args, **options) ** 0.5)


def _skipping(name: str, blank: float) -> Callable[..., Formula]:
    """A reduction in which NaN counts as `blank`, which changes nothing."""

    def record(a: Formula, axis: Axes = None, *, keepdims: bool = False) -> Formula:
        if a.boolean:
            return fold(name, a, axis, keepdims=keepdims)
        result = fold(name, where(np.isnan(a), blank, a), axis, keepdims=keepdims)
        if math.isfinite(blank):
            return result
        return where(fold("min", np.isnan(a), axis, keepdims=keepdims), np.nan, result)

    return record


_nansum = _skipping("sum", 0)


def _nanmean(a: Formula, axis: Axes = None, *, keepdims: bool = False) -> Formula:
    return _mean(a, axis, keepdims=keepdims, where=a == a)


def _nanvar(a: Formula, axis: Axes = None, *, ddof: int = 0, keepdims: bool = False) -> Formula:
    variance = _var(a, axis, ddof=ddof, keepdims=keepdims, where=a == a)
    return where(total(a == a, axis, keepdims=keepdims) > ddof, variance, np.nan)


def _average(a: Any, axis: Axes = None, weights: Any = None, *, keepdims: bool = False) -> Formula:
    a = as_formula(a)
    if weights is None:
        return _mean(a, axis, keepdims=keepdims)
    weights = as_formula(weights)
    if weights.shape != a.shape:
        if not isinstance(axis, int) or weights.shape != (a.shape[axis],):
            raise ValueError(f"Weights of shape {weights.shape} do not fit {a.shape} on that axis.")
        weights = weights.reshape(-1, *[1] * (a.ndim - 1 - axis % a.ndim))
        axis = axis % a.ndim - a.ndim
    return total(a * weights, axis, keepdims=keepdims) / total(weights, axis, keepdims=keepdims)


def _cov(
    m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: int | None = None
) -> Formula:
    tables = [as_formula(each) for each in (m, y) if each is not None]
    if not rowvar and any(t.ndim == 2 and len(t) == 1 for t in tables):
        refuse("the covariance of a single row")  # numpy's versions differ on what it means.
    rows = concatenate(t.reshape(1, -1) if t.ndim < 2 else t if rowvar else t.T for t in tables)
    centred = rows - _mean(rows, 1, keepdims=True)
    free = rows.shape[1] - (int(not bias) if ddof is None else ddof)
    return (centred @ centred.T / max(free, 0)).squeeze()


def _corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Formula:
    cov = _cov(x, y, rowvar)
    if not cov.ndim:
        return cov / cov
    spread = np.sqrt(cov.diagonal())
    return (cov / spread[:, None] / spread).clip(-1, 1)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: partial(fold, name) for name in ("prod", "max", "min", "argmax", "argmin")},
    "sum": _sum,
    "add.reduce": _add_up,
    "amax": partial(fold, "max"),
    "amin": partial(fold, "min"),
    "ptp": lambda a, axis=None, *, keepdims=False: (
        a.max(axis, keepdims=keepdims) - a.min(axis, keepdims=keepdims)
    ),
    "count_nonzero": lambda a, axis=None, *, keepdims=False: total(a != 0, axis, keepdims=keepdims),
    "any": lambda a, axis=None, *, keepdims=False: total(a != 0, axis, keepdims=keepdims) > 0,
    "all": lambda a, axis=None, *, keepdims=False: total(a == 0, axis, keepdims=keepdims) == 0,
    "mean": _mean,
    "average": _average,
    "var": _var,
    "std": _root(_var),
    "nansum": _nansum,
    "nanprod": _skipping("prod", 1),
    "nanmax": _skipping("max", -np.inf),
    "nanmin": _skipping("min", np.inf),
    "nanargmax": _skipping("argmax", -np.inf),
    "nanargmin": _skipping("argmin", np.inf),
    "nanmean": _nanmean,
    "nanvar": _nanvar,
    "nanstd": _root(_nanvar),
    "cov": _cov,
    "corrcoef": _corrcoef,
    "cumsum": lambda a, axis=None: along("cumsum", a, axis, reduces=False),
}

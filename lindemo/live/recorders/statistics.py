"""Functions that sum up, order and count along axes."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from lindemo.live.formula import Formula, Shape, lift, refuse, take
from lindemo.live.recorders.nodes import along, concatenate, rearrange, searchsorted, where
from lindemo.live.recorders.shapes import linspace

Axes = int | tuple[int, ...] | None


def _axes(a: Formula, axis: Axes) -> Shape:
    return tuple(range(a.ndim)) if axis is None else normalize_axis_tuple(axis, a.ndim)


def _count(a: Formula, axis: Axes) -> int:
    return math.prod(a.shape[i] for i in _axes(a, axis))


def _merged(a: Formula, axis: Axes) -> Formula:
    """Make these axes into one, which comes first."""
    axes = _axes(a, axis)
    moved = rearrange(a, lambda array: np.moveaxis(array, axes, range(len(axes))))
    return moved.reshape(_count(a, axis), *moved.shape[len(axes) :])


def _ones_at(a: Formula, axis: Axes) -> Shape:
    return tuple(1 if i in _axes(a, axis) else length for i, length in enumerate(a.shape))


def fold(name: str, a: Any, axis: Axes = None, *, keepdims: bool = False) -> Formula:
    """Apply the reduction `name` over some axes, or all."""
    a = lift(a)
    if isinstance(axis, tuple):
        result = along(name, _merged(a, axis), 0, reduces=True)
    else:
        result = along(name, a, axis, reduces=True)
    return result.reshape(_ones_at(a, axis)) if keepdims else result


total = partial(fold, "sum")


def _mean(a: Formula, axis: Axes = None, *, keepdims: bool = False) -> Formula:
    return total(a, axis, keepdims=keepdims) / _count(a, axis)


def _var(a: Formula, axis: Axes = None, *, ddof: int = 0, keepdims: bool = False) -> Formula:
    squares = total((a - _mean(a, axis, keepdims=True)) ** 2, axis, keepdims=keepdims)
    return squares / np.maximum(_count(a, axis) - ddof, 0)


def _root(variance: Callable[..., Formula]) -> Callable[..., Formula]:
    return lambda a, axis=None, *, ddof=0, keepdims=False: (
        variance(a, axis, ddof=ddof, keepdims=keepdims) ** 0.5
    )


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
    return _nansum(a, axis, keepdims=keepdims) / total(a == a, axis, keepdims=keepdims)


def _nanvar(a: Formula, axis: Axes = None, *, ddof: int = 0, keepdims: bool = False) -> Formula:
    apart = where(np.isnan(a), 0, a - _nanmean(a, axis, keepdims=True))
    free = total(a == a, axis, keepdims=keepdims) - ddof
    return where(free > 0, total(apart**2, axis, keepdims=keepdims) / free, np.nan)


def _average(a: Any, axis: Axes = None, weights: Any = None, *, keepdims: bool = False) -> Formula:
    a = lift(a)
    if weights is None:
        return _mean(a, axis, keepdims=keepdims)
    weights = lift(weights)
    if weights.shape != a.shape:
        if not isinstance(axis, int) or weights.shape != (a.shape[axis],):
            raise ValueError(f"Weights of shape {weights.shape} do not fit {a.shape} on that axis.")
        weights = weights.reshape(-1, *[1] * (a.ndim - 1 - axis % a.ndim))
        axis = axis % a.ndim - a.ndim
    return total(a * weights, axis, keepdims=keepdims) / total(weights, axis, keepdims=keepdims)


def _quantile(
    a: Any, q: Any, axis: Axes = None, *, method: str = "linear", keepdims: bool = False
) -> Formula:
    if method != "linear":
        refuse(f"quantiles by the method {method!r}")
    a, q = lift(a), lift(q)
    if q.op == "constant":
        np.quantile(0, q.settings["array"])  # numpy's own check of the range.
    ordered = along("sort", _merged(a, axis), 0, reduces=False)
    place = where((q >= 0) & (q <= 1), q * (len(ordered) - 1), np.nan)
    low, high = take(ordered, np.floor(place), 0), take(ordered, np.ceil(place), 0)
    share = (place % 1).reshape(q.shape + (1,) * (ordered.ndim - 1))
    between = where(low == high, low, low * (1 - share) + high * share)
    result = where(np.isnan(ordered[-1]), np.nan, between)
    return result.reshape(q.shape + _ones_at(a, axis)) if keepdims else result


def _percentile(
    a: Any, q: Any, axis: Axes = None, *, method: str = "linear", keepdims: bool = False
) -> Formula:
    return _quantile(a, np.divide(q, 100), axis, method=method, keepdims=keepdims)


def _cov(
    m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: int | None = None
) -> Formula:
    tables = [lift(each) for each in (m, y) if each is not None]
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


def _digitize(x: Any, bins: Any, right: bool = False) -> Formula:
    bins, side = lift(bins), "left" if right else "right"
    falling = len(bins) - searchsorted(bins[::-1], x, side)
    return where(bins[0] > bins[-1], falling, searchsorted(bins, x, side))


def _edges(a: Formula, bins: Any, ends: Any) -> Any:
    if isinstance(bins, str) or (isinstance(bins, Formula) and not bins.ndim):
        refuse("a number of bins that can change", "Give a fixed number of bins, or their edges.")
    if not isinstance(bins, int | np.integer):
        bins = lift(bins)
        if bins.op != "constant":
            return bins
        return np.histogram_bin_edges([], bins.settings["array"])
    ends = lift([a.min(), a.max()] if ends is None else ends)
    if ends.op == "constant":
        return np.histogram_bin_edges([], bins, tuple(ends.settings["array"]))
    room = (ends[0] == ends[1]) * 0.5
    return linspace(ends[0] - room, ends[1] + room, int(bins) + 1)


def _histogram(
    a: Any, bins: Any = 10, range: Any = None, density: bool = False, weights: Any = None
) -> tuple[Formula, Any]:
    a = lift(a).ravel()
    edges = _edges(a, bins, range)
    # The last bin holds its right edge too.
    ordered = along("sort", a, 0, reduces=False)
    below = concatenate(
        [searchsorted(ordered, edges[:-1]), searchsorted(ordered, edges[-1:], "right")]
    )
    if weights is not None:
        below = concatenate([[0], lift(weights).reshape(a.shape)[a.argsort()].cumsum()])[below]
    counts = below[1:] - below[:-1]
    return counts / np.diff(edges) / counts.sum() if density else counts, edges


def _ordering(name: str) -> Callable[..., Formula]:
    """Ties keep their order, which is one of the answers that any `kind` may give."""
    return lambda a, axis=-1, kind=None, *, stable=None: along(name, a, axis, reduces=False)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: partial(fold, name) for name in ("sum", "prod", "max", "min", "argmax", "argmin")},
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
    "median": lambda a, axis=None, *, keepdims=False: _quantile(a, 0.5, axis, keepdims=keepdims),
    "quantile": _quantile,
    "percentile": _percentile,
    "cov": _cov,
    "corrcoef": _corrcoef,
    "cumsum": lambda a, axis=None: along("cumsum", a, axis, reduces=False),
    "sort": _ordering("sort"),
    "argsort": _ordering("argsort"),
    "searchsorted": searchsorted,
    "digitize": _digitize,
    "histogram": _histogram,
}

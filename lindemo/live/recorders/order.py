"""Functions that sort: quantiles, ranks and histograms."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from lindemo.live.formula import Formula, as_formula, holds_formula, refuse, take
from lindemo.live.recorders.nodes import along, concatenate, searchsorted, where
from lindemo.live.recorders.shapes import linspace
from lindemo.live.recorders.statistics import Axes, merged_axes, ones_at, total


def _quantile(
    skip_gaps: bool,
    whole: int,
    a: Any,
    q: Any,
    axis: Axes = None,
    *,
    method: str = "linear",
    keepdims: bool = False,
) -> Formula:
    """Record a quantile, where `whole` is the `q` of the largest value."""
    if method != "linear":
        refuse(f"quantiles by the method {method!r}")
    if not holds_formula(q):
        np.quantile(0, np.divide(q, whole))  # numpy's own check of the range.
    a, q = as_formula(a), as_formula(q) / whole
    ordered = along("sort", merged_axes(a, axis), 0, reduces=False)  # Gaps come last.
    known = total(ordered == ordered, 0)
    shares = q.reshape(q.shape + (1,) * known.ndim)
    fits = (shares >= 0) & (shares <= 1) & (known > 0 if skip_gaps else known == len(ordered))
    place = where(fits, shares * (known - 1), np.nan)
    columns = np.arange(known.size).reshape(known.shape)
    low, high = (take(ordered, end(place) * known.size + columns) for end in (np.floor, np.ceil))
    result = where(low == high, low, low * (1 - place % 1) + high * (place % 1))
    return result.reshape(q.shape + ones_at(a, axis)) if keepdims else result


def _median(skip_gaps: bool, a: Formula, axis: Axes = None, *, keepdims: bool = False) -> Formula:
    return _quantile(skip_gaps, 1, a, 0.5, axis, keepdims=keepdims)


def _digitize(x: Any, bins: Any, right: bool = False) -> Formula:
    bins, side = as_formula(bins), "left" if right else "right"
    falling = len(bins) - searchsorted(bins[::-1], x, side)
    return where(bins[0] > bins[-1], falling, searchsorted(bins, x, side))


def _edges(a: Formula, bins: Any, ends: Any) -> Any:
    if isinstance(bins, str) or (isinstance(bins, Formula) and not bins.ndim):
        refuse("a number of bins that can change", "Give a fixed number of bins, or their edges.")
    if not isinstance(bins, int | np.integer):
        bins = as_formula(bins)
        if bins.op != "constant":
            return bins
        return np.histogram_bin_edges([], bins.settings["array"])
    ends = as_formula([a.min(), a.max()] if ends is None else ends)
    if ends.op == "constant":
        return np.histogram_bin_edges([], bins, tuple(ends.settings["array"]))
    room = (ends[0] == ends[1]) * 0.5
    return linspace(ends[0] - room, ends[1] + room, int(bins) + 1)


def _histogram(
    a: Any, bins: Any = 10, range: Any = None, density: bool = False, weights: Any = None
) -> tuple[Formula, Any]:
    a = as_formula(a).ravel()
    edges = _edges(a, bins, range)
    # The last bin holds its right edge too.
    ordered = along("sort", a, 0, reduces=False)
    below = concatenate(
        [searchsorted(ordered, edges[:-1]), searchsorted(ordered, edges[-1:], "right")]
    )
    if weights is not None:
        below = concatenate([[0], as_formula(weights).reshape(a.shape)[a.argsort()].cumsum()])[
            below
        ]
    counts = below[1:] - below[:-1]
    return counts / np.diff(edges) / counts.sum() if density else counts, edges


def _ordering(name: str) -> Callable[..., Formula]:
    """Ties keep their order, which is one of the answers that any `kind` may give."""
    return lambda a, axis=-1, kind=None, *, stable=None: along(name, a, axis, reduces=False)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "median": partial(_median, False),
    "quantile": partial(_quantile, False, 1),
    "percentile": partial(_quantile, False, 100),
    "nanmedian": partial(_median, True),
    "nanquantile": partial(_quantile, True, 1),
    "nanpercentile": partial(_quantile, True, 100),
    "sort": _ordering("sort"),
    "argsort": _ordering("argsort"),
    "searchsorted": searchsorted,
    "digitize": _digitize,
    "histogram": _histogram,
}

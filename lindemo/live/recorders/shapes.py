"""Functions that pick, join and rearrange elements."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from lindemo.live.formula import Formula, as_formula, holds_formula, refuse, split, take
from lindemo.live.recorders.nodes import broadcast, concatenate, copy, rearrange, where


def _spans(key: object) -> bool:
    return key is None or key is Ellipsis or isinstance(key, slice)


def _getitem(a: Formula, key: Any) -> Formula:
    keys = key if isinstance(key, tuple) else (key,)
    # The trailing `...` keeps a single element a view, whose place can be read.
    keys = keys if any(k is Ellipsis for k in keys) else (*keys, ...)
    if all(_spans(k) or type(k) is int or isinstance(k, np.integer) for k in keys):
        return rearrange(a, lambda array: array[keys])
    keys = tuple(as_formula(k) if holds_formula(k) else k for k in keys)
    # numpy itself checks the keys that stay still.
    still = tuple(np.zeros(k.shape, int) if isinstance(k, Formula) else k for k in keys)
    np.broadcast_to(False, a.shape)[still]
    result = _look_up(a, [each for k in keys for each in _positions(k)])
    if result.ndim and all(_spans(k) or not np.ndim(k) for k in still):
        result.memory = a.memory  # Single positions give a view.
    return result


def _positions(key: Any) -> tuple[Any, ...]:
    """Turn a mask into one array of positions for each of its axes."""
    if _spans(key) or isinstance(key, Formula):
        return (key,)
    array = np.asarray(key)
    if array.dtype == bool and not array.ndim:
        refuse("True or False as an index", "Use np.where.")
    return array.nonzero() if array.dtype == bool else (array.astype(int),)


def _look_up(a: Formula, keys: list[Any]) -> Formula:
    """Index as numpy does with arrays: merge the axes that they index, and take from that one."""
    kept = a[tuple(k if _spans(k) else slice(None) for k in keys)]
    places = [i for i, k in enumerate(keys) if not _spans(k)]
    dots = next(i for i, k in enumerate(keys) if k is Ellipsis)
    axes = [i if i < dots else i + kept.ndim - len(keys) for i in places]
    if len(axes) == 1:
        return take(kept, keys[places[0]], axes[0])
    flat: Any = 0
    for place, axis in zip(places, axes, strict=True):
        key, whole = keys[place], np.arange(kept.shape[axis])
        flat = flat * len(whole) + (take(whole, key) if isinstance(key, Formula) else whole[key])
    first = axes[0] if places[-1] - places[0] == len(places) - 1 else 0
    last = first + len(axes)
    moved = rearrange(kept, lambda array: np.moveaxis(array, axes, range(first, last)))
    shape = (*moved.shape[:first], math.prod(moved.shape[first:last]), *moved.shape[last:])
    return take(moved.reshape(shape), flat, first)


def _take(a: Any, indices: Any, axis: int | None = None) -> Formula:
    a = as_formula(a)
    if not holds_formula(indices):
        indices = np.arange(split(a.shape, axis)[1]).take(indices)
    return take(a, indices, axis)


def _take_along_axis(arr: Any, indices: Any, axis: int = -1) -> Formula:
    arr = as_formula(arr)
    keys: list[Any] = list(np.indices(arr.shape, sparse=True))
    keys[axis] = indices
    return arr[tuple(keys)]


def _view(function: Callable[..., Any]) -> Callable[..., Formula]:
    return lambda a, *args, **kwargs: rearrange(a, lambda array: function(array, *args, **kwargs))


def _stack(arrays: Iterable[Any], axis: int = 0) -> Formula:
    return concatenate([rearrange(a, partial(np.expand_dims, axis=axis)) for a in arrays], axis)


def _column_stack(tup: Iterable[Any]) -> Formula:
    return concatenate([a if a.ndim > 1 else a.reshape(-1, 1) for a in map(as_formula, tup)], 1)


def _hstack(tup: Iterable[Any]) -> Formula:
    pieces = [rearrange(a, np.atleast_1d) for a in tup]
    return concatenate(pieces, min(pieces[0].ndim - 1, 1))


def _tile(A: Any, reps: Any) -> Formula:
    a, counts = as_formula(A), tuple(np.atleast_1d(reps))
    shape = (1,) * (len(counts) - a.ndim) + a.shape
    pairs = list(zip((1,) * (a.ndim - len(counts)) + counts, shape, strict=True))
    spread = broadcast(a.reshape([n for length in shape for n in (1, length)]), sum(pairs, ()))
    return copy(spread.reshape([count * length for count, length in pairs]))


def _repeat(a: Any, repeats: Any, axis: int | None = None) -> Formula:
    a = as_formula(a)
    before, length, after = split(a.shape, axis)
    if np.ndim(repeats):
        return take(a, np.arange(length).repeat(repeats), axis)
    spread = broadcast(a.reshape(*before, length, 1, *after), (*before, length, repeats, *after))
    return copy(spread.reshape(*before, length * repeats, *after))


def _roll(a: Formula, shift: Any, axis: int | None = None) -> Formula:
    if isinstance(axis, tuple | list) or np.ndim(shift):
        refuse("np.roll along several axes", "Roll along one at a time.")
    length = split(a.shape, axis)[1]
    return take(a, (np.arange(length) - shift) % length, axis).reshape(a.shape)


def _delete(arr: Any, obj: Any, axis: int | None = None) -> Formula:
    if holds_formula(obj):
        refuse("np.delete at a place that moves", "Give that row a weight of 0, or make it NaN.")
    return take(arr, np.delete(np.arange(split(as_formula(arr).shape, axis)[1]), obj), axis)


def _diag(v: Formula, k: int = 0) -> Formula:
    if v.ndim == 2:
        return v.diagonal(k)
    places = np.diag(np.arange(1, v.size + 1).reshape(v.shape), k)
    return where(places > 0, take(v, places - 1), False)


def _diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Formula:
    a = as_formula(a)
    before, _, after = split(a.shape, axis)
    pieces = [as_formula(piece) for piece in (prepend, a, append) if piece is not None]
    if n and len(pieces) > 1:
        a = concatenate([p if p.ndim else broadcast(p, (*before, 1, *after)) for p in pieces], axis)
    whole = (slice(None),) * len(before)
    for _ in range(n):
        later, earlier = a[(*whole, slice(1, None))], a[(*whole, slice(-1))]
        a = later != earlier if a.boolean else later - earlier
    return a


def linspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True) -> Formula:
    start, stop = as_formula(start), as_formula(stop)
    steps = np.arange(num).reshape(num, *[1] * (stop - start).ndim)
    gaps = max(num - endpoint, 1)
    return where(steps == gaps, stop, steps * ((stop - start) / gaps) + start)


def _full_like(a: Formula, fill_value: Any, dtype: Any = None) -> Any:
    dtype = dtype or (bool if a.boolean else float)
    if holds_formula(fill_value):
        return broadcast(fill_value, a.shape).astype(dtype)
    return np.full(a.shape, fill_value, dtype)


_VIEWS = ("expand_dims", "flip", "moveaxis", "squeeze", "swapaxes", "transpose", "diagonal")

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _view(getattr(np, name)) for name in _VIEWS},
    "atleast_1d": lambda a: rearrange(a, np.atleast_1d),
    "atleast_2d": lambda a: rearrange(a, np.atleast_2d),
    "broadcast_to": lambda array, shape: broadcast(array, shape),
    "reshape": lambda a, shape: rearrange(a, lambda array: array.reshape(shape)),
    "ravel": lambda a: as_formula(a).reshape(-1),
    "copy": copy,
    "getitem": _getitem,
    "take": _take,
    "take_along_axis": _take_along_axis,
    "concatenate": concatenate,
    "append": lambda arr, values, axis=None: concatenate([arr, values], axis),
    "stack": _stack,
    "column_stack": _column_stack,
    "hstack": _hstack,
    "vstack": lambda tup: concatenate(rearrange(a, np.atleast_2d) for a in tup),
    "tile": _tile,
    "repeat": _repeat,
    "roll": _roll,
    "delete": _delete,
    "diag": _diag,
    "diff": _diff,
    "linspace": linspace,
    "full_like": _full_like,
    "zeros_like": lambda a, dtype=None: _full_like(a, 0, dtype),
    "ones_like": lambda a, dtype=None: _full_like(a, 1, dtype),
    "shape": lambda a: a.shape,
    "ndim": lambda a: a.ndim,
    "size": lambda a, axis=None: split(a.shape, axis)[1],
}

"""Make the graph's primitive nodes, working out their shapes."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lindemo.live.formula import Formula, Shape, as_formula, refuse, split


def elementwise(name: str, *operands: Any, boolean: bool = False) -> Formula:
    """Apply numpy's function `name` to each element, with broadcasting."""
    args = [as_formula(operand) for operand in operands]
    shape = np.broadcast_shapes(*(arg.shape for arg in args))
    return Formula("map", args, shape, boolean, name=name)


def where(condition: Any, x: Any, y: Any) -> Formula:
    x, y = as_formula(x), as_formula(y)
    return elementwise("where", condition, x, y, boolean=x.boolean and y.boolean)


def rearrange(source: Any, view: Callable[[NDArray[Any]], NDArray[Any]]) -> Formula:
    """Record a slice, transpose, reshape or broadcast, by watching it move a blank array."""
    source = as_formula(source)
    blank = np.empty(source.shape, dtype=np.int8)
    moved = view(blank)
    if not isinstance(moved, np.ndarray):  # numpy hands over a lone number, not a view of it.
        return source
    if moved.size and not np.may_share_memory(moved, blank):
        refuse("a rearrangement in another order than numpy's usual one")
    offset = moved.ctypes.data - blank.ctypes.data if moved.size else 0
    result = Formula(
        "view", [source], moved.shape, source.boolean, offset=offset, strides=list(moved.strides)
    )
    if result.ndim and source.ndim:
        result.memory = source.memory
    return result


def broadcast(source: Any, shape: Shape) -> Formula:
    return rearrange(source, lambda array: np.broadcast_to(array, shape))


def copy(a: Any) -> Formula:
    """Return the same numbers, out of reach of a change in place to the original."""
    a = as_formula(a)
    strides = list(np.empty(a.shape, dtype=np.int8).strides)
    return Formula("view", [a], a.shape, a.boolean, offset=0, strides=strides)


def along(name: str, source: Any, axis: int | None, *, reduces: bool) -> Formula:
    """Apply numpy's function `name` along an axis, which it removes or keeps at its length."""
    source = as_formula(source)
    before, length, after = split(source.shape, axis)
    if not length and name in ("max", "min", "argmax", "argmin"):
        raise ValueError(f"An empty array has no {name}.")
    shape = before + (() if reduces else (length,)) + after
    boolean = source.boolean and name in ("max", "min", "sort")
    blocks = [math.prod(before), length, math.prod(after)]
    return Formula("along", [source], shape, boolean, name=name, blocks=blocks)


def concatenate(arrays: Iterable[Any], axis: int | None = 0) -> Formula:
    """Join arrays along an existing axis."""
    args = [as_formula(piece) for piece in arrays]
    shape = np.concatenate([np.empty(arg.shape, dtype=np.int8) for arg in args], axis).shape
    rows = math.prod(split(shape, axis)[0])
    return Formula("concatenate", args, shape, all(arg.boolean for arg in args), rows=rows)


def searchsorted(a: Any, v: Any, side: str = "left") -> Formula:
    """Find where each of `v` belongs in the sorted vector `a`."""
    a, v = as_formula(a), as_formula(v)
    if a.ndim != 1 or side not in ("left", "right"):
        raise ValueError('searchsorted takes a sorted vector, and the side "left" or "right".')
    return Formula("search", [a, v], v.shape, side=side)


def on_matrices(op: str, left: Formula, right: Formula, rows: int) -> Formula:
    """Pair off two stacks of matrices, with broadcasting; each result has this many rows."""
    stack = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
    # The evaluators repeat a lone matrix themselves.
    args = [
        arg if math.prod(arg.shape[:-2]) == 1 else broadcast(arg, stack + arg.shape[-2:])
        for arg in (left, right)
    ]
    columns = right.shape[-1]
    return Formula(op, args, (*stack, rows, columns), blocks=[*left.shape[-2:], columns])

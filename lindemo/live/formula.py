"""The recorder: numpy arithmetic on a `Formula` is written down as a graph instead of being done.

Every node is one of a few primitives on float arrays of a fixed shape. `evaluation.py` runs them
with numpy, and `js/graph.js` runs them in the page.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

Shape = tuple[int, ...]

#: How each numpy function is recorded, by name. `functions.py` fills it.
RECORDERS: dict[str, Callable[..., Any]] = {}
#: Collects refusals during a recording, so that one counts even if the caller's code catches it.
REFUSALS: ContextVar[list[str] | None] = ContextVar("refusals", default=None)


class NotRecordable(TypeError):
    """Code needed the actual value of a control, which is not known until someone moves it."""


def refuse(what: str) -> NoReturn:
    """Stop the recording, because `what` cannot be written as a graph."""
    refusals = REFUSALS.get()
    if refusals is not None:
        refusals.append(what)
    raise NotRecordable(
        f"A formula of a control cannot follow {what}. Put that code in a function and call "
        "live.compute(function, control, ...), which runs it in the kernel when it must."
    )


def _refusal(what: str) -> Callable[..., Any]:
    return lambda *args, **kwargs: refuse(what)


def _method(function: Callable[..., Any]) -> Callable[..., Formula]:
    return lambda *args, **kwargs: function(*args, **kwargs)


class Formula(NDArrayOperatorsMixin):
    """An array that depends on controls: use it as you would a numpy array.

    >>> from lindemo.live import Slider
    >>> (Slider("slope", 0, 1) * np.arange(3)).shape
    (3,)
    """

    __pandas_priority__ = 5000  # Above a DataFrame's, so that `series * formula` is recorded.

    def __init__(
        self,
        op: str,
        args: Sequence[Formula],
        shape: Shape,
        boolean: bool = False,
        **settings: Any,
    ) -> None:
        self.op = op
        self.args = tuple(args)
        self.shape = tuple(int(length) for length in shape)
        self.boolean = boolean
        self.settings = settings

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def T(self) -> Formula:
        return rearrange(self, np.transpose)

    def reshape(self, *shape: Any) -> Formula:
        return rearrange(self, lambda array: array.reshape(*shape))

    def astype(self, dtype: Any) -> Formula:
        if np.dtype(dtype) != float:
            refuse(f"a conversion to {np.dtype(dtype)}")
        return np.multiply(self, 1.0)  # type: ignore[return-value]

    def __len__(self) -> int:
        if not self.shape:
            refuse("len() of a single number")
        return self.shape[0]

    def __iter__(self) -> Iterator[Formula]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, key: Any) -> Formula:
        keys = key if isinstance(key, tuple) else (key,)
        lookups = [i for i, k in enumerate(keys) if isinstance(k, Formula | np.ndarray | list)]
        if not lookups:
            # The trailing `...` keeps a single element a view, whose place can be read.
            keys = keys if any(k is Ellipsis for k in keys) else (*keys, ...)
            return rearrange(self, lambda array: array[keys])
        axis, others = lookups[0], [k for i, k in enumerate(keys) if i != lookups[0]]
        if not all(isinstance(k, slice) and k == slice(None) for k in others):
            refuse("an index that mixes an array with anything but `:`")
        index = keys[axis]
        if not isinstance(index, Formula) and np.asarray(index).dtype == bool:
            index = np.flatnonzero(index)
        return take(self, index, axis)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        if isinstance(kwargs.get("out", [None])[0], Formula):
            del kwargs["out"]  # `total += term` rebinds the name.
        if method != "__call__" or kwargs:
            refuse(f"np.{ufunc.__name__} used in place or with options")
        return _record(ufunc.__name__, inputs, {})

    def __array_function__(
        self, function: Callable[..., Any], types: Any, args: Any, kwargs: Any
    ) -> Any:
        return _record(function.__name__, args, kwargs)

    def __repr__(self) -> str:
        if REFUSALS.get() is not None:
            refuse("a conversion to text")
        return f"<{type(self).__name__} of shape {self.shape}>"

    __bool__ = _refusal("a Python `if`, `and`, `or`, `min` or `max`")
    __float__ = __int__ = __index__ = __round__ = _refusal("a conversion to a Python number")
    __array__ = _refusal("a conversion to a plain array")
    __setitem__ = _refusal("an assignment to an element")

    argmax, argmin = _method(np.argmax), _method(np.argmin)
    clip, cumsum, dot = _method(np.clip), _method(np.cumsum), _method(np.dot)
    max, min, sum = _method(np.max), _method(np.min), _method(np.sum)
    mean, std, var = _method(np.mean), _method(np.std), _method(np.var)
    flatten = ravel = _method(np.ravel)


def _record(name: str, args: Any, kwargs: dict[str, Any]) -> Any:
    if name not in RECORDERS:
        refuse(f"the function `{name}`")
    return RECORDERS[name](*args, **kwargs)


def lift(value: Any) -> Formula:
    """Return a number, an array, or a list that holds formulas, as a formula."""
    if isinstance(value, Formula):
        return value
    if isinstance(value, list | tuple) and any(
        isinstance(item, Formula | list | tuple) for item in value
    ):
        return concatenate([lift(item)[None] for item in value])
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        refuse(f"values of type {array.dtype}")
    # `astype` copies, so a later change to the caller's array cannot part Python from the page.
    return Formula("constant", [], array.shape, array.dtype == bool, array=array.astype(float))


def elementwise(name: str, *operands: Any, boolean: bool = False) -> Formula:
    """Apply numpy's function `name` to each element, with broadcasting."""
    args = [lift(operand) for operand in operands]
    shape = np.broadcast_shapes(*(arg.shape for arg in args))
    # The page broadcasts single numbers only; any other operand is spread out first.
    args = [
        arg
        if arg.size == 1 or arg.shape == shape
        else rearrange(arg, lambda array: np.broadcast_to(array, shape))
        for arg in args
    ]
    return Formula("map", args, shape, boolean, name=name)


def rearrange(source: Any, view: Callable[[Any], Any]) -> Formula:
    """Record a slice, transpose, reshape or broadcast, by watching it move a blank array."""
    source = lift(source)
    blank = np.empty(source.shape, dtype=np.int8)
    moved = view(blank)
    offset = moved.ctypes.data - blank.ctypes.data if moved.size else 0
    return Formula(
        "view", [source], moved.shape, source.boolean, offset=offset, strides=list(moved.strides)
    )


def _split(shape: Shape, axis: int) -> tuple[Shape, int, Shape]:
    axis = range(len(shape))[axis]
    return shape[:axis], shape[axis], shape[axis + 1 :]


def _blocks(before: Shape, length: int, after: Shape) -> list[int]:
    return [math.prod(before), length, math.prod(after)]


def along(name: str, source: Any, axis: int | None, *, reduces: bool) -> Formula:
    """Apply numpy's function `name` along an axis, which it removes or keeps at its length."""
    source = lift(source)
    before, length, after = ((), source.size, ()) if axis is None else _split(source.shape, axis)
    shape = before + (() if reduces else (length,)) + after
    return Formula("along", [source], shape, name=name, blocks=_blocks(before, length, after))


def take(source: Any, index: Any, axis: int | None = None) -> Formula:
    """Look up entries along an axis; an index that is out of range gives NaN."""
    source, index = lift(source), lift(index)
    if index.boolean:
        refuse("a mask that changes an array's length (np.where keeps it)")
    before, length, after = ((), source.size, ()) if axis is None else _split(source.shape, axis)
    shape = before + index.shape + after
    return Formula(
        "take", [source, index], shape, source.boolean, blocks=_blocks(before, length, after)
    )


def concatenate(pieces: Iterable[Any], axis: int = 0) -> Formula:
    """Join arrays along an existing axis."""
    args = [lift(piece) for piece in pieces]
    shape = np.concatenate([np.empty(arg.shape, dtype=np.int8) for arg in args], axis).shape
    rows = math.prod(_split(shape, axis)[0])
    return Formula("concatenate", args, shape, all(arg.boolean for arg in args), rows=rows)


def matmul(left: Any, right: Any) -> Formula:
    """Multiply by a vector or a matrix on the right."""
    left, right = lift(left), lift(right)
    if right.ndim > 2 or (left.boolean and right.boolean):
        refuse("`@` on a stack of matrices or on two masks")
    if not left.ndim or not right.ndim or left.shape[-1] != right.shape[0]:
        raise ValueError(f"`@` cannot multiply shapes {left.shape} and {right.shape}.")
    before, after = left.shape[:-1], right.shape[1:]
    blocks = _blocks(before, right.shape[0], after)
    return Formula("matmul", [left, right], before + after, blocks=blocks)


def ancestry(formulas: Iterable[Formula], known: Any = ()) -> list[Formula]:
    """List the nodes that the formulas need, each after its arguments, less the `known` ids."""
    ordered: dict[int, Formula] = {}
    # A loop rather than recursion: a recorded `for` loop can be thousands of nodes deep.
    stack = [(formula, False) for formula in formulas][::-1]
    while stack:
        node, ready = stack.pop()
        if ready:
            ordered[id(node)] = node
        elif id(node) not in ordered and id(node) not in known:
            stack += [(node, True), *((arg, False) for arg in reversed(node.args))]
    return list(ordered.values())

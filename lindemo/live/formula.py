"""The recorder: numpy arithmetic on a `Formula` is written down as a graph instead of being done.

Every node is one of a few primitives on float arrays of a fixed shape. `evaluation.py` runs them
with numpy, and `js/graph.js` runs them in the page.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lindemo.live import mends

Shape = tuple[int, ...]

#: How each numpy function is recorded, by its name after `np.`. `functions.py` fills it.
RECORDERS: dict[str, Callable[..., Any]] = {}
#: Collects refusals during a recording, so that one counts even if the caller's code catches it.
REFUSALS: ContextVar[list[str] | None] = ContextVar("refusals", default=None)


class NotRecordable(TypeError):
    """Code needed the actual value of a control, which is not known until someone moves it."""


def refuse(what: str, mend: str = mends.COMPUTE) -> NoReturn:
    """Stop the recording, because `what` cannot be written as a graph."""
    refusals = REFUSALS.get()
    if refusals is not None:
        refusals.append(what)
    raise NotRecordable(f"A formula of a control cannot follow {what}. {mend}") from None


def _refusal(what: str, mend: str = mends.COMPUTE) -> Callable[..., Any]:
    return lambda *args, **kwargs: refuse(what, mend)


def _method(function: Callable[..., Any]) -> Callable[..., Formula]:
    return lambda *args, **kwargs: function(*args, **kwargs)


@dataclass
class Memory:
    """What an array would share with its views in numpy, and any reason not to read it again."""

    refusal: tuple[str, str] | None = None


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
        self.memory = Memory()

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def T(self) -> Formula:
        return self.transpose()

    @property
    def mT(self) -> Formula:
        return self.swapaxes(-1, -2)

    def transpose(self, *axes: Any) -> Formula:
        return _record("transpose", self, axes[0] if len(axes) == 1 else axes or None)

    def reshape(self, *shape: Any, **options: Any) -> Formula:
        return _record("reshape", self, shape[0] if len(shape) == 1 else shape, **options)

    def astype(self, dtype: DTypeLike, **options: Any) -> Formula:
        return _record("astype", self, dtype, **options)

    def flatten(self, *args: Any, **options: Any) -> Formula:
        return self.ravel(*args, **options).copy()

    def as_array(self) -> Formula:
        """Return the formula as numpy's functions read it."""
        if self.memory.refusal:
            refuse(*self.memory.refusal)
        return self

    def can_hold(self, other: Formula) -> bool:
        """Tell whether numpy could write the other formula over this one, with no conversion."""
        return (type(other), other.shape, other.boolean) == (type(self), self.shape, self.boolean)

    def __len__(self) -> int:
        if not self.shape:
            refuse("len() of a single number")
        return self.shape[0]

    def __iter__(self) -> Iterator[Formula]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, key: Any) -> Formula:
        return _record("getitem", self, key)

    def __round__(self, ndigits: int = 0) -> Formula:
        return self.round(ndigits)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
        target = kwargs.pop("out", [None])[0]
        result = _record(name, *inputs, **kwargs)
        if target is not None:
            _overwrite(target, result)
        return result

    def __array_function__(
        self, function: Callable[..., Any], types: Any, args: Any, kwargs: Any
    ) -> Any:
        name = f"{function.__module__}.{function.__name__}".removeprefix("numpy.")
        return _record(name, *args, **kwargs)

    def __repr__(self) -> str:
        if REFUSALS.get() is not None:
            refuse("a conversion to text")
        return f"<{type(self).__name__} of shape {self.shape}>"

    def __array__(self, *args: object, **options: object) -> NDArray[np.float64]:
        mend = f"{mends.MASK} {mends.ARRAY}" if self.boolean and self.ndim else mends.ARRAY
        refuse("a conversion to a plain array", mend)

    def __index__(self) -> int:
        if self.ndim:  # numpy asks this of any index first, and then asks for an array.
            raise TypeError("Only a single number can be a count or a position.")
        refuse("a use as a Python count or position", mends.POSITION)

    def __hash__(self) -> NoReturn:
        # Not a refusal, since pandas tries to hash things only to learn what they are.
        raise TypeError(f"A control or formula cannot be a dict's key. {mends.KEY}")

    __bool__ = _refusal("a Python `if`, `and`, `or`, `not`, `min` or `max`", mends.BRANCH)
    __float__ = __int__ = item = tolist = _refusal("a conversion to a Python number", mends.NUMBER)
    __str__ = __format__ = _refusal("a conversion to text", mends.TEXT)
    __setitem__ = fill = _refusal(
        "an assignment to an element", f"Use np.where. Or: {mends.COMPUTE}"
    )
    sort = _refusal("a sort in place", "Write w = np.sort(w).")

    all, any, argsort = _method(np.all), _method(np.any), _method(np.argsort)
    argmax, argmin = _method(np.argmax), _method(np.argmin)
    clip, cumsum, dot = _method(np.clip), _method(np.cumsum), _method(np.dot)
    copy, diagonal, trace = _method(np.copy), _method(np.diagonal), _method(np.trace)
    max, min, sum, prod = _method(np.max), _method(np.min), _method(np.sum), _method(np.prod)
    mean, std, var = _method(np.mean), _method(np.std), _method(np.var)
    ravel, repeat, round = _method(np.ravel), _method(np.repeat), _method(np.round)
    squeeze, swapaxes, take = _method(np.squeeze), _method(np.swapaxes), _method(np.take)
    cumprod, nonzero = _method(np.cumprod), _method(np.nonzero)
    searchsorted = _method(np.searchsorted)


#: A formula, an array or a number.
Value: TypeAlias = Formula | NDArray[Any] | float
#: The same, one of numpy's own numbers, or a list of them.
Values: TypeAlias = Value | np.number[Any] | Sequence[Value | np.number[Any]]


def _record(name: str, /, *args: Any, **kwargs: Any) -> Any:
    if name not in RECORDERS:
        refuse(f"the function `{name}`", mends.FUNCTIONS.get(name, mends.COMPUTE))
    return RECORDERS[name](*args, **kwargs)


def _overwrite(target: object, result: Formula) -> None:
    """`w -= step` rebinds `w`. numpy would change its other names and views too, so retire them."""
    if not isinstance(target, Formula):
        refuse("a change in place to a plain array", mends.IN_PLACE)
    if not target.ndim:  # A single number never changes in place.
        return
    if any(arg.settings.get("control") is target for arg in target.args):
        refuse("a change in place to a control", mends.IN_PLACE)
    target.as_array()  # It may have been retired already.
    if not target.can_hold(result):
        refuse("a change in place to another shape, type or set of labels", mends.IN_PLACE)
    target.memory.refusal = "an array that was changed in place under another name", mends.IN_PLACE


def as_formula(value: Value | ArrayLike | Sequence[Any]) -> Formula:
    """Return a number, an array, or a list that holds formulas, as a formula.

    >>> from lindemo import live
    >>> live.array([1, live.Slider("slope", 0, 1)]).shape
    (2,)
    """
    if isinstance(value, Formula):
        return value.as_array()
    if holds_formula(value):
        return _record("stack", value)
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        refuse(f"values of type {array.dtype}", mends.WORDS)
    if np.ma.is_masked(value):
        refuse("a masked array", "Fill its gaps first: array.filled(np.nan).")
    # `astype` copies, so a later change to the caller's array cannot part Python from the page.
    return Formula("constant", [], array.shape, array.dtype == bool, array=array.astype(float))


def holds_formula(value: object) -> bool:
    """Tell whether this is a formula, or a list with one somewhere in it."""
    if isinstance(value, list | tuple):
        return any(map(holds_formula, value))
    return isinstance(value, Formula)


def take(source: Any, index: Any, axis: int | None = None) -> Formula:
    """Look up entries along an axis; an index that is out of range gives NaN."""
    source, index = as_formula(source), as_formula(index)
    if index.boolean:
        refuse("a mask as an index", mends.MASK)
    before, length, after = split(source.shape, axis)
    blocks = [math.prod(before), length, math.prod(after)]
    return Formula(
        "take", [source, index], before + index.shape + after, source.boolean, blocks=blocks
    )


def split(shape: Shape, axis: int | None) -> tuple[Shape, int, Shape]:
    """Return the lengths before, on and after an axis; None stands for all of them as one."""
    if axis is None:
        return (), math.prod(shape), ()
    axis = np.lib.array_utils.normalize_axis_index(axis, len(shape))
    return shape[:axis], shape[axis], shape[axis + 1 :]


def ancestry(formulas: Iterable[Formula], known: Container[int] = ()) -> list[Formula]:
    """List the nodes that the formulas need, each after its arguments, less the `known` ids."""
    ordered: dict[int, Formula] = {}
    # A loop rather than recursion: a recorded `for` loop can be thousands of nodes deep.
    stack = [(Formula.as_array(formula), False) for formula in formulas][::-1]
    while stack:
        node, ready = stack.pop()
        if ready:
            ordered[id(node)] = node
        elif id(node) not in ordered and id(node) not in known:
            stack.append((node, True))
            for arg in reversed(node.args):
                stack.append((arg, False))
    return list(ordered.values())

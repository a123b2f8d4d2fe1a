"""The numpy functions that the recorder follows, each in terms of the primitives."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from lindemo.live.formula import (
    RECORDERS,
    along,
    concatenate,
    elementwise,
    lift,
    matmul,
    rearrange,
    refuse,
    take,
)

#: The elementwise primitives, which `js/primitives.js` has under the same names.
ARITHMETIC = (
    *("add", "subtract", "multiply", "divide", "power", "remainder", "maximum", "minimum"),
    *("negative", "absolute", "sign", "floor", "ceil", "rint", "sqrt", "cbrt", "hypot"),
    *("exp", "expm1", "log", "log1p", "log2", "log10", "sin", "cos", "tan"),
    *("arcsin", "arccos", "arctan", "arctan2", "sinh", "cosh", "tanh"),
)
LOGIC = (
    *("less", "less_equal", "greater", "greater_equal", "equal", "not_equal"),
    *("logical_and", "logical_or", "logical_not", "isnan", "isfinite"),
)


def _on_masks(logic: str, otherwise: str | None = None) -> Callable[..., Any]:
    """numpy gives `+`, `*`, `&`, `|` and `~` their logical meaning on boolean arrays."""

    def record(*operands: Any) -> Any:
        args = [lift(operand) for operand in operands]
        if all(arg.boolean for arg in args):
            return elementwise(logic, *args, boolean=True)
        return elementwise(otherwise or refuse("bit operations on numbers"), *args)

    return record


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, int | float) and exponent in (2, 0.5):  # As numpy itself does.
        return elementwise("multiply", base, base) if exponent == 2 else elementwise("sqrt", base)
    return elementwise("power", base, exponent)


def _where(condition: Any, yes: Any, no: Any) -> Any:
    yes, no = lift(yes), lift(no)
    return elementwise("where", condition, yes, no, boolean=yes.boolean and no.boolean)


def _reduce(name: str, a: Any, axis: int | None = None, *, keepdims: bool = False) -> Any:
    result = along(name, a, axis, reduces=True)
    if keepdims:
        return rearrange(result, lambda array: np.expand_dims(array, axis or 0))
    return result


def _mean(a: Any, axis: int | None = None, *, keepdims: bool = False) -> Any:
    total = _reduce("sum", a, axis, keepdims=keepdims)
    return total / (a.size // total.size)


def _var(a: Any, axis: int | None = None, *, ddof: int = 0) -> Any:
    total = _reduce("sum", (a - _mean(a, axis, keepdims=True)) ** 2, axis)
    return total / (a.size // total.size - ddof)


def _median(a: Any) -> Any:
    ordered = along("sort", a, None, reduces=False)
    middle = (ordered[(a.size - 1) // 2] + ordered[a.size // 2]) / 2
    return _where(np.isnan(ordered[-1]), np.nan, middle)


def _stack(arrays: Any, axis: int = 0) -> Any:
    return concatenate([rearrange(a, partial(np.expand_dims, axis=axis)) for a in arrays], axis)


def _columns(arrays: Any) -> Any:
    return concatenate([a if a.ndim > 1 else a.reshape(-1, 1) for a in map(lift, arrays)], 1)


def _hstack(arrays: Any) -> Any:
    pieces = [rearrange(a, np.atleast_1d) for a in arrays]
    return concatenate(pieces, min(pieces[0].ndim - 1, 1))


def _clip(a: Any, low: Any = None, high: Any = None) -> Any:
    a = a if low is None else np.maximum(a, low)
    return a if high is None else np.minimum(a, high)


def _interp(x: Any, xp: Any, fp: Any) -> Any:
    x, xp, fp = lift(x), lift(xp), lift(fp)
    left = _reduce("sum", xp[1:-1] <= x[..., None], -1)
    share = np.clip((x - xp[left]) / (xp[left + 1] - xp[left]), 0, 1)
    return fp[left] + share * (fp[left + 1] - fp[left])


def _logaddexp(a: Any, b: Any) -> Any:
    return np.maximum(a, b) + np.log1p(np.exp(-_where(a == b, 0, abs(a - b))))


def _view(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda a, *args, **kwargs: rearrange(a, lambda array: function(array, *args, **kwargs))


RECORDERS.update({name: partial(elementwise, name) for name in ARITHMETIC})
RECORDERS.update({name: partial(elementwise, name, boolean=True) for name in LOGIC})
RECORDERS.update(
    {name: partial(_reduce, name) for name in ("sum", "prod", "max", "min", "argmax", "argmin")}
)
RECORDERS.update(
    {
        name: _view(getattr(np, name))
        for name in ("broadcast_to", "expand_dims", "flip", "squeeze", "swapaxes", "transpose")
    }
)
RECORDERS.update(
    add=_on_masks("logical_or", "add"),
    multiply=_on_masks("logical_and", "multiply"),
    bitwise_and=_on_masks("logical_and"),
    bitwise_or=_on_masks("logical_or"),
    invert=_on_masks("logical_not"),
    power=_power,
    where=_where,
    clip=_clip,
    logaddexp=_logaddexp,
    positive=lift,
    square=lambda a: a**2,
    expit=lambda a: 1 / (1 + np.exp(-a)),
    degrees=lambda a: a * (180 / np.pi),
    radians=lambda a: a * (np.pi / 180),
    mean=_mean,
    var=_var,
    std=lambda *args, **kwargs: np.sqrt(_var(*args, **kwargs)),
    median=_median,
    norm=lambda a, *, axis=None: np.sqrt(_reduce("sum", a**2, axis)),
    any=lambda a, axis=None: _reduce("max", a != 0, axis) > 0,
    all=lambda a, axis=None: _reduce("min", a != 0, axis) > 0,
    cumsum=lambda a, axis=None: along("cumsum", a, axis, reduces=False),
    sort=lambda a, axis=-1: along("sort", a, axis, reduces=False),
    matmul=matmul,
    dot=lambda a, b: matmul(a, b) if lift(a).ndim and lift(b).ndim else lift(a) * b,
    outer=lambda a, b: lift(a).reshape(-1, 1) * lift(b).reshape(-1),
    polyval=lambda p, x: reduce(lambda total, term: total * x + term, p, lift(0.0)),
    interp=_interp,
    linspace=lambda start, stop, num=50: (
        np.multiply.outer(np.linspace(0, 1, num), np.ones(lift(stop - start).shape))
        * (stop - start)
        + start
    ),
    take=take,
    concatenate=concatenate,
    stack=_stack,
    column_stack=_columns,
    hstack=_hstack,
    vstack=lambda arrays: concatenate(rearrange(a, np.atleast_2d) for a in arrays),
    reshape=lambda a, shape: a.reshape(shape),
    ravel=lambda a: a.reshape(-1),
    zeros_like=lambda a: np.zeros(a.shape),
    ones_like=lambda a: np.ones(a.shape),
    shape=lambda a: a.shape,
    ndim=lambda a: a.ndim,
)

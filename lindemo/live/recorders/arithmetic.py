"""Functions that work on each element."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from lindemo.live.formula import Formula, as_formula, refuse
from lindemo.live.recorders.nodes import copy, elementwise, searchsorted, where

#: The elementwise primitives, which `js/elementwise.js` has under the same names.
ARITHMETIC = (
    *("add", "subtract", "multiply", "divide", "power", "remainder", "floor_divide"),
    *("maximum", "minimum", "negative", "absolute", "sign", "floor", "ceil", "rint"),
    *("sqrt", "cbrt", "hypot", "exp", "expm1", "log", "log1p", "log2", "log10"),
    *("sin", "cos", "tan", "arcsin", "arccos", "arctan", "arctan2", "sinh", "cosh", "tanh"),
)
LOGIC = (
    *("less", "less_equal", "greater", "greater_equal", "equal", "not_equal"),
    *("logical_and", "logical_or", "logical_not", "isnan", "isfinite"),
)
#: What gives a mask, when it is given only masks.
_KEEPS_MASKS = ("maximum", "minimum", "absolute", "floor", "ceil")


def _primitive(name: str, *operands: Any) -> Formula:
    args = [as_formula(operand) for operand in operands]
    boolean = name in LOGIC or (name in _KEEPS_MASKS and all(arg.boolean for arg in args))
    return elementwise(name, *args, boolean=boolean)


def _on_masks(logic: str, otherwise: str | None = None) -> Callable[..., Formula]:
    """numpy gives `+`, `*`, `&`, `|`, `^` and `~` their logical meaning on boolean arrays."""

    def record(*operands: Any) -> Formula:
        args = [as_formula(operand) for operand in operands]
        if all(arg.boolean for arg in args):
            return elementwise(logic, *args, boolean=True)
        if otherwise is None:
            refuse("bit operations on numbers", "Put comparisons in brackets: (a > 0) & (b > 0).")
        return elementwise(otherwise, *args)

    return record


def _power(base: Any, exponent: Any) -> Formula:
    if isinstance(exponent, int | float) and exponent in (2, 0.5):  # As numpy itself does.
        return elementwise("multiply", base, base) if exponent == 2 else elementwise("sqrt", base)
    return elementwise("power", base, exponent)


def _clip(
    a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None
) -> Formula:
    a = copy(a)
    for name, bound in [("maximum", a_min), ("maximum", min), ("minimum", a_max), ("minimum", max)]:
        a = a if bound is None else _primitive(name, a, bound)
    return a


def _round(a: Any, decimals: int = 0) -> Formula:
    a, scale = as_formula(a), 10.0 ** abs(decimals)
    return np.rint(a * scale) / scale if decimals >= 0 else np.rint(a / scale) * scale


def _trunc(x: Formula) -> Formula:
    return where(x < 0, np.ceil(x), np.floor(x))


def _astype(x: Formula, dtype: DTypeLike, *, copy: bool = True) -> Formula:
    if np.dtype(dtype) not in (float, int, bool):
        refuse(f"a conversion to {np.dtype(dtype)}", "Use float, int or bool.")
    if not copy:
        refuse("astype(copy=False)", "Leave that option out.")
    if np.dtype(dtype) == bool:
        return x != 0
    return x * 1.0 if np.dtype(dtype) == float else _trunc(x * 1.0)


def _isclose(
    a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False
) -> Formula:
    a, b = as_formula(a), as_formula(b)
    close = (abs(a - b) <= atol + rtol * abs(b)) & np.isfinite(b) | (a == b)
    return close | np.isnan(a) & np.isnan(b) if equal_nan else close


def _nan_to_num(x: Formula, *, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Formula:
    largest = np.finfo(float).max
    high, low = largest if posinf is None else posinf, -largest if neginf is None else neginf
    return where(np.isnan(x), nan, where(x == np.inf, high, where(x == -np.inf, low, x)))


def _interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Formula:
    x, xp, fp = as_formula(x), as_formula(xp), as_formula(fp)
    if xp.ndim != 1 or xp.shape != fp.shape:
        raise ValueError(f"interp needs xp and fp of one length, not {xp.shape} and {fp.shape}.")
    i = searchsorted(xp, x, "right") - 1
    between = fp[i] + (x - xp[i]) / (xp[i + 1] - xp[i]) * (fp[i + 1] - fp[i])
    inside = where(x == xp[i], fp[i], between)
    below = where(x < xp[0], fp[0] if left is None else left, inside)
    return where(x > xp[-1], fp[-1] if right is None else right, below)


def _logaddexp(a: Any, b: Any) -> Formula:
    return np.maximum(a, b) + np.log1p(np.exp(-where(a == b, 0, abs(a - b))))


def _polyval(p: Any, x: Any) -> Formula:
    x = as_formula(x)
    return reduce(lambda total, term: total * x + term, p, as_formula(0.0))


def _select(condlist: Any, choicelist: Any, default: Any = 0) -> Formula:
    cases = list(zip(condlist, choicelist, strict=True))
    return reduce(
        lambda rest, case: where(case[0], case[1], rest), reversed(cases), as_formula(default)
    )


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: partial(_primitive, name) for name in ARITHMETIC + LOGIC},
    "add": _on_masks("logical_or", "add"),
    "multiply": _on_masks("logical_and", "multiply"),
    "bitwise_and": _on_masks("logical_and"),
    "bitwise_or": _on_masks("logical_or"),
    "bitwise_xor": _on_masks("not_equal"),
    "invert": _on_masks("logical_not"),
    "logical_xor": lambda a, b: (as_formula(a) != 0) ^ (as_formula(b) != 0),
    "isinf": lambda a: abs(a) == np.inf,
    "fabs": lambda a: elementwise("absolute", a),
    "fmax": lambda a, b: where(np.isnan(b) | (a >= b), a, b),
    "fmin": lambda a, b: where(np.isnan(b) | (a <= b), a, b),
    "heaviside": lambda a, b: where(as_formula(a) == 0, b, np.maximum(np.sign(as_formula(a)), 0)),
    "positive": copy,
    "power": _power,
    "square": lambda a: a**2,
    "reciprocal": lambda a: 1 / a,
    "exp2": lambda a: 2.0**a,
    "expit": lambda a: 1 / (1 + np.exp(-a)),
    "logit": lambda a: np.log(a / (1 - a)),
    "logaddexp": _logaddexp,
    **dict.fromkeys(["degrees", "rad2deg"], lambda a: a * (180 / np.pi)),
    **dict.fromkeys(["radians", "deg2rad"], lambda a: a * (np.pi / 180)),
    **dict.fromkeys(["round", "around"], _round),
    "trunc": _trunc,
    "astype": _astype,
    "where": where,
    "select": _select,
    "clip": _clip,
    "isclose": _isclose,
    "allclose": lambda a, b, rtol=1e-5, atol=1e-8: _isclose(a, b, rtol, atol).all(),
    "nan_to_num": _nan_to_num,
    "interp": _interp,
    "polyval": _polyval,
}

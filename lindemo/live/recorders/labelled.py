"""Formulas made from a Series or a DataFrame, which keep pandas' meaning or refuse.

pandas matches rows by label, skips gaps, and divides a variance by n − 1. numpy does none of these.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lindemo.live.formula import (
    RECORDERS,
    Formula,
    NotRecordable,
    Value,
    as_formula,
    holds_formula,
    refuse,
    take,
)
from lindemo.live.recorders.nodes import where

_MEND = "Call .to_numpy() on the Series or DataFrame first, to work by position as numpy does."
#: numpy hands these to pandas' own methods, which skip gaps ...
_SKIP_GAPS = ("sum", "prod", "mean", "var", "std", "max", "min", "argmax", "argmin")
#: ... keep the labels ...
_KEEP_LABELS = ("clip", "round", "around", "astype")
#: ... or have some other meaning of their own.
_DIFFER = (
    *("amax", "amin", "any", "all", "cumsum", "argsort", "take", "repeat", "flip", "ptp"),
    *("transpose", "swapaxes", "moveaxis", "squeeze", "reshape", "add.reduce"),
)


class _NoSuchMethod(NotRecordable, AttributeError):
    """A refusal that `hasattr` takes for a plain no."""


class Labelled(Formula):
    """A formula with the index, and perhaps the columns, of the pandas objects in it.

    `has_na` says that its gaps are `pd.NA`, which a comparison passes on, where NaN gives False.
    """

    def __init__(self, plain: Formula, axes: list[pd.Index], has_na: bool = False) -> None:
        super().__init__(plain.op, plain.args, plain.shape, plain.boolean, **plain.settings)
        self.plain, self.axes, self.memory, self.has_na = plain, axes, plain.memory, has_na

    def as_array(self) -> Formula:
        return self.plain.as_array()

    to_numpy = as_array
    values = property(as_array)

    def can_hold(self, other: Formula) -> bool:
        return super().can_hold(other) and all(map(pd.Index.equals, self.axes, _axes(other)))

    def var(self, *args: Any, ddof: int = 1, **options: Any) -> Formula:
        return RECORDERS["var"](self, *args, ddof=ddof, **options)

    def std(self, *args: Any, ddof: int = 1, **options: Any) -> Formula:
        return RECORDERS["std"](self, *args, ddof=ddof, **options)

    def copy(self) -> Formula:
        return Labelled(self.plain.copy(), self.axes, self.has_na)

    def dot(self, other: Any) -> Formula:
        return self @ other

    def abs(self) -> Formula:
        return abs(self)

    def pow(self, other: Value) -> Formula:
        return self**other

    def isna(self) -> Formula:
        return Labelled(self.as_array() != self.as_array(), self.axes)

    def notna(self) -> Formula:
        return ~self.isna()

    def fillna(self, value: float | Formula) -> Formula:
        if np.ndim(value) or isinstance(value, dict):
            refuse("pandas' `fillna` with more than one value", _MEND)
        plain = self.as_array()
        return Labelled(plain if self.boolean else where(plain != plain, value, plain), self.axes)

    def count(self) -> Formula:
        return self.notna().sum()

    def quantile(self, q: float | Formula = 0.5) -> Formula:
        if self.ndim > 1 or np.ndim(q):
            refuse("pandas' `quantile` or `median` with more than one result", _MEND)
        return RECORDERS["nanquantile"](self.as_array(), q)

    def median(self) -> Formula:
        return self.quantile()

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and (hasattr(pd.Series, name) or hasattr(pd.DataFrame, name)):
            raise _NoSuchMethod(f"A formula of a control cannot follow pandas' `{name}`. {_MEND}")
        raise AttributeError(f"A formula has no attribute {name!r}.")

    def __iter__(self) -> Iterator[Any]:
        return iter(self.plain if self.ndim == 1 else self.axes[1])

    def __getitem__(self, key: Any) -> Formula:
        if holds_formula(key):
            refuse("a formula as a pandas label", _MEND)
        # pandas picks from a table of positions, so the choice is its own.
        table = pd.Series if self.ndim == 1 else pd.DataFrame
        picked = table(np.arange(self.size).reshape(self.shape), *self.axes)[key]
        result = take(self, np.asarray(picked))
        if not _axes(picked):
            return result
        result.memory = self.memory  # Whether this is a view depends on pandas' version.
        return Labelled(result, picked.axes, self.has_na)


def _axes(value: object) -> list[pd.Index]:
    return value.axes if isinstance(value, Labelled | pd.Series | pd.DataFrame) else []


def _has_na(value: object) -> bool:
    """Tell whether a pandas object has gaps in a type such as Int64, which marks them pd.NA."""
    if isinstance(value, pd.DataFrame):
        return any(_has_na(column) for _, column in value.items())
    if isinstance(value, pd.Series):
        return getattr(value.dtype, "na_value", None) is pd.NA and value.hasnans
    return isinstance(value, Labelled) and value.has_na


def _match(first: pd.Index, second: pd.Index) -> None:
    if not first.equals(second):
        refuse("pandas objects whose labels differ, or are in another order", _MEND)


def _elementwise(record: Callable[[], Formula], operands: list[Any], has_na: bool) -> Formula:
    axes = max(map(_axes, operands), key=len)
    for operand in operands:
        for mine, theirs in zip(reversed(_axes(operand)), reversed(axes), strict=False):
            _match(mine, theirs)
    result = record()
    if result.shape != tuple(map(len, axes)):
        refuse("a Series or DataFrame that is broadcast to another shape", _MEND)
    if has_na and result.boolean:
        refuse(
            "a comparison with pd.NA, which is neither true nor false",
            "Call .dropna() on the column first to leave its gaps out, or .astype(float) to "
            "count them as false.",
        )
    return Labelled(result, axes, has_na)


def _product(record: Callable[[], Formula], left: Any, right: Any) -> Formula:
    if _axes(left) and _axes(right):
        _match(_axes(left)[-1], _axes(right)[0])
    result, axes = record(), _axes(left)[:-1] + _axes(right)[1:]
    if axes and len(axes) != result.ndim:
        refuse("`@` between a DataFrame and a plain matrix", _MEND)
    return Labelled(result, axes) if axes else result


def _of_series(name: str, series: Formula, *args: Any, **options: Any) -> Formula:
    plain = as_formula(series)
    if name in _SKIP_GAPS:
        return RECORDERS[f"nan{name}"](plain, *args, **options)
    gaps = np.isnan(plain)
    if name in ("any", "all"):
        return RECORDERS[name](where(gaps, name == "all", plain), *args, **options)
    if name == "cumsum" and not _has_na(series):  # np.cumsum and the method differ on pd.NA.
        sums = where(gaps, 0, plain).cumsum(*args, **options)
        return Labelled(where(gaps, np.nan, sums), _axes(series))
    return refuse(f"`{name}` of a Series", _MEND)


def as_pandas_would(name: str, record: Callable[..., Any], args: Any, options: Any) -> Any:
    """Record a numpy function, minding the labels of any pandas objects among its arguments."""
    operands = [*args, *options.values()]
    if not any(map(_axes, operands)):
        return record(*args, **options)
    if name in _SKIP_GAPS + _DIFFER and _axes(operands[0]):
        if "where" in options:
            refuse(f"`{name}` of a pandas object with `where=`", _MEND)
        if not isinstance(operands[0], Labelled) or operands[0].ndim > 1:
            refuse(f"`{name}` of a {'DataFrame' if operands[0].ndim > 1 else 'Series'}", _MEND)
        return _of_series(name, *args, **options)

    def plain(value: Any) -> Any:
        if not _axes(value):
            return value
        return as_formula(value) if isinstance(value, Formula) else np.asarray(value)

    bare = [plain(operand) for operand in operands]
    if name == "clip" and _axes(operands[0]) and any(np.ndim(bound) for bound in bare[1:]):
        refuse("pandas' clip between arrays", _MEND)  # To pandas, a gap in a bound is no bound.
    by_position = partial(
        record, *bare[: len(args)], **dict(zip(options, bare[len(args) :], strict=True))
    )
    if name == "matmul":
        return _product(by_position, *args)
    is_ufunc = name in ("expit", "logit") or isinstance(getattr(np, name, None), np.ufunc)
    if is_ufunc or (name in _KEEP_LABELS and _axes(operands[0])):
        has_na = name != "astype" and any(map(_has_na, operands))
        return _elementwise(by_position, operands, has_na)
    return by_position()

"""Teach `Formula` the numpy functions in `recorders/`, and refuse what they do not take."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from lindemo.live.formula import RECORDERS, refuse
from lindemo.live.recorders import algebra, arithmetic, order, shapes, statistics
from lindemo.live.recorders.labelled import as_pandas_would


def _guarded(name: str, record: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(record)

    @functools.cache
    def check(count: int, *keywords: str) -> None:
        signature.bind(*range(count), **dict.fromkeys(keywords))

    def guarded(*args: Any, **options: Any) -> Any:
        try:
            check(len(args), *options)
        except TypeError:
            unknown = [f"`{key}=`" for key in options if key not in signature.parameters]
            what = " and ".join(unknown) or f"{len(args)} unnamed argument{'s' * (len(args) != 1)}"
            refuse(f"np.{name} with {what}")
        return as_pandas_would(name, record, args, options)

    return guarded


RECORDERS.update(
    (name, _guarded(name, record))
    for module in (arithmetic, shapes, statistics, order, algebra)
    for name, record in module.FUNCTIONS.items()
)

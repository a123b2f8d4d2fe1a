"""Reading a student's answer as numbers, in whatever form it comes."""

from collections.abc import Hashable, Mapping, Sequence, ValuesView

import numpy as np
import pandas as pd

from lindemo.maths.ols import Array


class Wrong(Exception):
    """Carries a mistake's name and its hint out to the edge of a check."""


def require_answer(answer: object, what: str) -> None:
    """Stop at a `...` or a None, also inside a list or a dict."""
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        answer = answer.ravel().tolist()
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    items = answer if isinstance(answer, list | tuple) else [answer]
    if any(item is ... or item is None for item in items):
        raise Wrong("not answered", f"Not answered yet: replace the ... with {what}.")


def numbers(value: object) -> Array:
    """Read a value as floats. Parts of unlike shapes, as in [intercept_, coef_], are joined."""
    if isinstance(value, Mapping):
        value = value.values()
    if isinstance(value, ValuesView):
        value = list(value)
    if isinstance(value, list | tuple) and len({np.shape(part) for part in value}) > 1:
        value = np.concatenate(value, axis=None)
    if value is None or isinstance(value, str) or np.iscomplexobj(value):  # type: ignore[arg-type]
        raise TypeError(f"A {type(value).__name__} is not a real number.")
    if isinstance(value, pd.Series | pd.DataFrame):
        return value.to_numpy(dtype=float, na_value=np.nan, copy=True)
    return np.array(value, dtype=float)


def as_numbers(answer: object, what: str) -> Array:
    """Read an answer as floats, or say why it cannot be."""
    require_answer(answer, what)
    try:
        if isinstance(answer, tuple) and [np.ndim(part) for part in answer][1:] == [1, 0, 1]:
            raise Wrong("lstsq tuple", "np.linalg.lstsq returns four things. The weights are [0].")
        return numbers(answer)
    except (TypeError, ValueError):
        kind = type(answer).__name__
        raise Wrong("not numbers", f"Give {what} as numbers. This {kind} is not.") from None


def require_finite(answer: Array) -> None:
    """Stop at NaN, at infinity, and at no numbers at all."""
    if not answer.size:
        raise Wrong("not answered", "Not answered yet: the answer is empty.")
    if not np.isfinite(answer).all():
        raise Wrong(
            "not finite",
            "The answer holds NaN or infinity. Look for missing values, a division by zero, or "
            "pandas objects whose indexes differ.",
        )


def labels_of(value: object) -> list[pd.Index]:
    """Give the labels along each axis of a dict, Series or DataFrame; others have none."""
    if isinstance(value, Mapping):
        return [pd.Index(list(value))]
    return value.axes if isinstance(value, pd.Series | pd.DataFrame) else []


def pair_up(given: Sequence[Hashable], wanted: Sequence[Hashable]) -> list[int]:
    """Order the positions of as many labels as are wanted: by name, and the rest as they come.

    >>> pair_up(["size", "const", "distance"], ["intercept", "distance", "size"])
    [1, 2, 0]
    """
    unused = {label: position for position, label in reversed(list(enumerate(given)))}
    found = [unused.pop(label, None) for label in wanted]
    rest = iter(sorted(set(range(len(given))) - set(found)))
    return [next(rest) if position is None else position for position in found]


def order_of(given: pd.Index, wanted: pd.Index) -> list[int] | None:
    """Give the positions that put these labels in the wanted order, or None to leave them be.

    >>> order_of(pd.Index([7, 3]), pd.Index([3, 7])), order_of(pd.Index([1, 2]), pd.Index([0, 1]))
    ([1, 0], None)
    """
    # The labels that pandas makes up say nothing of which value is which.
    made_up = isinstance(given, pd.RangeIndex) and given.start == 0 and given.step == 1
    renumbered = pd.api.types.is_integer_dtype(given) and not given.isin(wanted).all()
    if made_up or renumbered or len(given) != len(wanted) or given.equals(wanted):
        return None
    return pair_up(given.tolist(), wanted.tolist())


def in_order_of(truth: object, value: object) -> object:
    """Put a labelled value's rows and columns in the order of the truth's labels."""
    for axis, (given, wanted) in enumerate(zip(labels_of(value), labels_of(truth), strict=False)):
        if not (order := order_of(given, wanted)):
            continue
        if isinstance(value, Mapping):
            values = list(value.values())
            value = [values[position] for position in order]
        elif isinstance(value, pd.Series | pd.DataFrame):
            value = value.take(order, axis=axis)
    return value

"""What shows when a function is called again with its arguments varied."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from lindemo.homework.answers import numbers
from lindemo.homework.calls import Arguments, Function, names_of, outcome
from lindemo.homework.comparison import Comparison
from lindemo.homework.mistake import Mistake
from lindemo.maths.ols import Array


def rounding_noise(reference: Function, a: Comparison) -> Array | float:
    """Measure how far rounding error in the arguments can move the truth, as when that is 0."""
    with suppress(TypeError, ValueError):
        slight, more = (
            np.abs(numbers(outcome(reference, _shrunk(a.arguments, share))) - a.truth)
            for share in (1e-13, 1e-11)
        )
        # A truth that is nothing but rounding error comes out quite unlike each time.
        wobble = max(slight.max(), more.max())
        if np.abs(a.truth).max() / 10 <= wobble <= 1e-9 * _largest(a.arguments):
            return 1000 * wobble
        # A jump, such as from breaking a tie, does not grow with its cause.
        return np.where(more > 10 * slight, slight, 0)
    return 0.0


def ignored_arguments(
    function: Function, reference: Function, a: Comparison, cases: Sequence[Arguments]
) -> Iterator[Mistake]:
    """Give a mistake if changing some argument moves the truth, but never the student's result."""
    ignored, used = [], False
    for i, name in enumerate(names_of(function, a.arguments)):
        others = [case[i] for case in cases[:4] if i < len(case)]
        for value in [_changed(a.arguments[i]), *others]:
            varied = _replaced(a.arguments, i, value)
            if _moved(a.wanted, outcome(reference, varied)):
                result = outcome(function, varied)
                if _moved(a.given, result) is not False:
                    used = True
                else:
                    ignored.append(name)
                break
    if ignored:
        hint = (
            f"Your function ignores {' and '.join(ignored)}. It should use what it is given, not "
            "fixed numbers or the notebook's variables."
        )
        name = "ignores an argument" if used or len(ignored) == 1 else "constant"
        yield Mistake("value", name, lambda _: True, hint)


def misread_arguments(function: Function, reference: Function, a: Comparison) -> Iterator[Mistake]:
    """Give the mistakes of acting as if a number among the arguments were another."""

    def as_if(i: int, values: list[Any], name: str, hint: str) -> Mistake:
        tries = (outcome(reference, _replaced(a.arguments, i, value)) for value in values)
        return Mistake("value", name, lambda a: any(map(a.equals, tries)), hint)

    for i, name in enumerate(names_of(function, a.arguments)):
        value = a.arguments[i]
        if not isinstance(value, Real) or isinstance(value, bool):
            continue
        acts = f"Your function acts as if {name} were"
        if isinstance(value, Integral):
            hint = f"{acts} one more or less. Check where your range starts and stops."
            yield as_if(i, [value - 1, value + 1], "off by one", hint)
        # These are floats, so that a count of steps is never multiplied into a long wait.
        size = float(value)
        hint = f"{acts} twice or half as large. Look for a ½ or a 2 that is missing or spare."
        yield as_if(i, [size * 2, size / 2], "argument times 2", hint)
        scaled = [size * k for n in a.sizes for k in (n, 1 / n, n / 2, 2 / n)]
        hint = f"{acts} about n times larger or smaller. Is the loss a mean, or a sum?"
        yield as_if(i, scaled, "argument times n", hint)


def _largest(arguments: Arguments) -> float:
    largest = 0.0
    for part in arguments:
        with suppress(TypeError, ValueError):
            largest = max(largest, np.abs(numbers(part)).max())
    return largest


def _replaced(arguments: Arguments, i: int, value: object) -> Arguments:
    return (*arguments[:i], value, *arguments[i + 1 :])


def _moved(before: object, after: object) -> bool | None:
    """Tell whether two results differ, or give None if either is no result to go by."""
    try:
        old, new = numbers(before), numbers(after)
    except (TypeError, ValueError):
        return None
    if not np.isfinite(new).any():
        return None
    return old.shape != new.shape or not np.allclose(old, new, rtol=1e-9, atol=0, equal_nan=True)


def _shrunk(value: Any, share: float) -> Any:
    """Take up to this share off each float in a value, and keep all else as it is."""
    if isinstance(value, list | tuple):
        parts = [_shrunk(part, share / (1 + i % 3)) for i, part in enumerate(value)]
        return parts if isinstance(value, list) else tuple(parts)
    if isinstance(value, pd.DataFrame):
        return value.apply(_shrunk, args=(share,))
    if isinstance(value, float) or getattr(getattr(value, "dtype", None), "kind", "") == "f":
        # The golden ratio's multiples follow no pattern that a fit could undo.
        spread = (np.arange(1, np.size(value) + 1) ** 2 * 0.6180339887 % 1).reshape(np.shape(value))
        return value * (1 - share * spread)
    return value


def _changed(value: Any) -> Any:
    """Give another value of the same type and shape, where it is made of numbers."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, list | tuple):
        parts = [_changed(part) for part in value]
        return parts if isinstance(value, list) else tuple(parts)
    if isinstance(value, pd.DataFrame):
        return value.apply(_changed)
    kind = np.asarray(value).dtype.kind
    if kind in "iu":
        return value + (np.arange(1, np.size(value) + 1) % 2).reshape(np.shape(value)).tolist()
    return _shrunk(value if np.any(value) else value + 0.5, 0.4) if kind == "f" else value

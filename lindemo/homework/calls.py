"""Calling a function on copies of its arguments, with nothing printed and nothing spoilt."""

import contextlib
import copy
import inspect
import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from lindemo.homework.answers import Wrong

Function = Callable[..., object]
Arguments = tuple[Any, ...]

STAR = "It looks as if you used * where you need @. * multiplies entry by entry."
_TRANSPOSE = "Check which matrix needs a .T, and the order of the product."
_FIXED_SHAPE = "It works on some inputs, so it may assume a number of rows or columns. Use .shape."

# What numpy's own errors say about the code that caused them.
_CRASHES = [
    ("could not be broadcast", "star", f"The shapes do not match. {STAR}"),
    ("mismatch in its core dimension", "transposed", _TRANSPOSE),
    ("not aligned", "transposed", _TRANSPOSE),
    ("Incompatible dimensions", "transposed", _TRANSPOSE),
    ("must be square", "transposed", "Only a square matrix, such as XᵀX, has an inverse."),
]


def run(function: Function, arguments: Arguments) -> tuple[object, list[int]]:
    """Give a function's result, and the positions of the arguments that it changed."""
    copies = copy.deepcopy(arguments)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        result = function(*copies)
    return result, [
        i for i, pair in enumerate(zip(arguments, copies, strict=True)) if _differ(*pair)
    ]


def outcome(function: Function, arguments: Arguments) -> object:
    """Give a function's result, or None if it cannot take these arguments."""
    try:
        return run(function, arguments)[0]
    except Exception:
        return None


def call_student(
    function: Function,
    arguments: Arguments,
    may_change: Sequence[int] = (),
    *,
    worked: bool = False,
) -> object:
    """Give the result of a student's function, or raise Wrong if it has none or does harm.

    If it `worked` on other inputs, shapes that clash are no sign of a wrong formula.
    """
    try:
        result, changed = run(function, arguments)
    except NotImplementedError:
        result, changed = ..., []
    except Exception as error:
        name, hint = next(((n, h) for sign, n, h in _CRASHES if sign in str(error)), (None, ""))
        if name and worked:
            name, hint = "fixed shape", _FIXED_SHAPE
        said = f"Your function raised {type(error).__name__}: {str(error)[:200].strip()}"
        raise Wrong(name, f"{said}\n{hint}".strip()) from error
    if result is ...:
        raise Wrong("not answered", "Not answered yet: replace the ... in your function.")
    if result is None:
        raise Wrong(
            "no return",
            "Your function returns nothing. End it with a return: printing a value does not "
            "hand it back.",
        )
    if spoilt := [i for i in changed if i not in may_change]:
        raise Wrong(
            "changes inputs",
            f"Your function changes the {names_of(function, arguments)[spoilt[0]]} that it is "
            "given, which spoils the caller's data. Look for -=, /= or [...] =, and use a copy.",
        )
    return result


def names_of(function: Function, arguments: Arguments) -> list[str]:
    """Give the function's own name for each argument."""
    names: list[str] = []
    with contextlib.suppress(TypeError, ValueError):  # Some built-in functions do not say.
        parameters = inspect.signature(function).parameters.values()
        names = [p.name for p in parameters if p.kind < p.VAR_POSITIONAL]
    return [names[i] if i < len(names) else f"argument {i + 1}" for i in range(len(arguments))]


def describe(function: Function, arguments: Arguments) -> str:
    """Write out the arguments: small ones whole, and others by their shape.

    >>> describe(lambda X, rate: 0, (np.ones((20, 3)), 0.1))
    'X of shape (20, 3), rate = 0.1'
    """
    pairs = zip(names_of(function, arguments), arguments, strict=True)
    return ", ".join(name + _summary(value) for name, value in pairs)


def _summary(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic) and value.size <= 8:
        text = np.array2string(np.asarray(value), separator=", ", precision=4)
        return " = " + " ".join(text.split())
    if hasattr(value, "shape"):
        return f" of shape {value.shape}"
    text = repr(value)
    return f" = {text}" if len(text) <= 60 else f" = {text[:57]}…"


def _differ(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return before.shape != after.shape or (
            _differ(before.tolist(), after.tolist())
            if before.dtype == object
            else before.tobytes() != after.tobytes()
        )
    if hasattr(before, "equals"):
        return not before.equals(after)
    if isinstance(before, Mapping):
        return _differ(list(before.items()), list(after.items()))
    if isinstance(before, list | tuple):
        return len(before) != len(after) or any(map(_differ, before, after))
    # Other objects, such as a model to fit or a random generator, are there to be changed.
    return bool(np.isscalar(before)) and before is not after and bool(before != after)

"""Text with live numbers in it. `js/text.js` formats them the same way in the page."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, InitVar, dataclass
from typing import Any, TypeAlias, Union

import numpy as np

from lindemo.live.formula import Formula, as_formula

#: What is taken as text: a string, a number, a formula, live text, or a tuple or list of these.
Words: TypeAlias = Union[str, float, Formula, "Number", "Pick", "Text", Sequence["Words"], None]

_FORMAT = re.compile(r"(?P<plus>\+?)(?:\.(?P<digits>\d\d?)(?=[fgx%])|(?=[rx]))(?P<style>.)")
_FORMULA_AS_STRING = re.compile(r"<\w+ of shape \(|\.Text object at ")
#: Every decimal of so many digits survives as a float, and arithmetic's last-digit fuzz does not.
_FULL_DIGITS = 15


def written(value: float, format: str = ".4g") -> str:
    """Return a plain number in the style of every number in a demo; `Number` lists the formats.

    >>> written(-1234567.0), written(0.256, ".1%"), written(0.1 + 0.2, "x")
    ('−1.235e6', '25.6%', '0.3')
    """
    plus, digits, style = _parsed(format)
    if math.isnan(value):
        return "–"
    size = _magnitude(abs(float(value)), digits, style)
    negative = value < 0 and re.search("[1-9∞]", size) is not None
    if plus:
        return ("− " if negative else "+ ") + size
    return (("-" if style == "x" else "−") if negative else "") + size


def _parsed(format: str) -> tuple[bool, int | None, str]:
    match = _FORMAT.fullmatch(format) if isinstance(format, str) else None
    if not match:
        raise ValueError(f'format must be like ".3f", ".4g", ".1%", "r" or "x", not {format!r}.')
    return bool(match["plus"]), int(match["digits"]) if match["digits"] else None, match["style"]


def _magnitude(size: float, digits: int | None, style: str) -> str:
    if math.isinf(size):
        return "∞"
    if digits is None:
        text = _in_full(size)
        # A long run of zeros would pass for sure digits.
        is_round = style == "r" and re.fullmatch(r"\d{4,}000", text)
        return _magnitude(size, len(text.rstrip("0")), "g") if is_round else text
    if style == "x":
        is_short = float(f"{size:.9g}") == float(f"{size:.14g}")
        return _in_full(float(f"{size:.9g}") if is_short else round(size, digits))
    if style == "%":
        return _magnitude(100 * size, digits, "f") + "%"
    if style == "f" and size < 1e15:
        return f"{size:.{digits}f}"
    if size == 0:
        return "0"
    mantissa, power = f"{size:.{max(digits - 1, 0)}e}".split("e")
    if -4 <= int(power) < max(6, digits):
        return f"{size:.{max(digits - 1 - int(power), 0)}f}"
    return f"{mantissa}e{int(power)}"


def _in_full(size: float) -> str:
    return re.sub(r"(?:\.0*|(\.\d*?)0+)(?=e|$)", r"\1", _magnitude(size, _FULL_DIGITS, "g"))


@dataclass(eq=False)
class Number:
    """One live number in a piece of text; with a `name`, it is also an attribute of the demo.

    `format` is ".3f" (decimals), ".4g" (significant digits), ".1%", "r" (all its digits), "x" (the
    same, as Python code) or ".3x" (as code: in full if that is short, else to so many decimals).
    A leading "+" writes the sign as an operator. Anything no larger than `noise` counts as 0.

    >>> Number(-2.5, "+.2f").show(-2.5)
    '− 2.50'
    """

    value: Any
    format: str = ".4g"
    name: str | None = None
    _: KW_ONLY
    noise: InitVar[Any] = None

    def __post_init__(self, noise: Any) -> None:
        if isinstance(self.value, str) or callable(self.value):
            raise TypeError(f"A number to show is a number or a formula, not {self.value!r}.")
        self.value = as_formula(self.value)
        if self.value.size != 1:
            raise ValueError(
                f"A number to show must be single, not of shape {self.value.shape}. "
                "Pick one element, or take a mean or a sum."
            )
        if noise is not None:
            self.value = as_formula(np.where(abs(self.value) <= noise, 0, self.value))
        _parsed(self.format)

    def show(self, value: float) -> str:
        return written(value, self.format)


@dataclass(eq=False)
class Pick:
    """One of several texts (or colours, or axis settings), chosen by a formula's whole value.

    >>> from lindemo.live import Slider
    >>> verdict = Pick(Slider("a", -1, 1) > 0, ["falling", "rising"])
    """

    index: Any
    options: Sequence[Any]

    def __post_init__(self) -> None:
        self.index = as_formula(self.index)
        if self.index.size != 1 or isinstance(self.options, str):
            raise ValueError('Pick takes one number and a list: Pick(a > 0, ["down", "up"]).')


class Text:
    """Strings, formulas, `Number`s and `Pick`s run together. Strings are never read as markup.

    >>> from lindemo.live import Slider
    >>> label = Text("slope = ", Number(Slider("a", -1, 1), ".2f"))
    """

    def __init__(self, *pieces: Words) -> None:
        self.pieces = tuple(as_text(piece) for piece in pieces if not is_absent(piece))


def as_text(words: Words) -> str | Number | Pick | Text:
    """Return whatever was given as text in the form that the page and `resolve` read."""
    if is_absent(words):
        return ""
    if isinstance(words, Number | Text):
        return words
    if isinstance(words, Formula | float | np.floating):
        return Number(words)
    if isinstance(words, Pick):
        return Pick(words.index, [as_text(option) for option in words.options])
    if isinstance(words, tuple | list):
        return Text(*words)
    if _FORMULA_AS_STRING.search(str(words)):
        raise TypeError(
            f"A string cannot follow a control, so {words!r} would never change. "
            'Give the pieces in place of an f-string: ("a is ", a).'
        )
    return str(words)


def is_absent(item: object) -> bool:
    """Tell whether this is what `wanted and part` or `part if wanted else None` leaves."""
    return item is None or item is False or item is np.False_


def flattened(items: Any) -> list[Any]:
    """List one item, or those in nested lists, less any that are absent.

    >>> flattened(["a", None, ("b", False)]), flattened("ab")
    (['a', 'b'], ['ab'])
    """
    is_one = isinstance(items, str | dict | Formula) or hasattr(items, "to_plotly_json")
    if is_one or not isinstance(items, Iterable):
        return [] if is_absent(items) else [items]
    return [each for item in items for each in flattened(item)]


def condition(value: Any, what: str) -> bool | Formula:
    """Return a plain truth value as a bool, and a formula as one that is true or false."""
    if isinstance(value, str) or callable(value) or as_formula(value).size != 1:
        raise TypeError(f"{what} must be one true or false, such as mse < 4, not {value!r}.")
    if not isinstance(value, Formula):
        return bool(value)
    return (value if value.boolean else value != 0).reshape(())

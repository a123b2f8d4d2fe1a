"""Text with live numbers in it. `js/text.js` formats them the same way in the page."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lindemo.live.formula import lift


@dataclass(eq=False)
class Number:
    """One live number in a piece of text; with a `name`, it is also an attribute of the demo.

    `format` is ".3f" (decimals), ".4g" (significant digits) or ".3x" (as Python code: in full if
    that is short, else to so many decimals). A leading "+" writes the sign as an operator.

    >>> Number(-2.5, "+.2f").show(-2.5)
    '− 2.50'
    """

    value: Any
    format: str = ".4g"
    name: str | None = None

    def __post_init__(self) -> None:
        self.value = lift(self.value)
        if self.value.size != 1:
            raise ValueError(f"A number to show must be single, not of shape {self.value.shape}.")
        if not re.fullmatch(r"\+?\.\d\d?[fgx]", self.format):
            raise ValueError(f'format must be like ".3f", ".4g" or ".3x", not {self.format!r}.')

    def show(self, value: float) -> str:
        if math.isnan(value):
            return "–"
        digits, style = int(self.format.lstrip("+.")[:-1]), self.format[-1]
        size = _magnitude(abs(value), digits, style)
        negative = value < 0 and re.search("[1-9∞]", size) is not None
        if self.format.startswith("+"):
            return ("− " if negative else "+ ") + size
        return (("-" if style == "x" else "−") if negative else "") + size


def _magnitude(size: float, digits: int, style: str) -> str:
    if math.isinf(size):
        return "∞"
    if style == "x":
        short = float(f"{size:.9g}")
        size = short if short == float(f"{size:.14g}") else round(size, digits)
        return repr(size).removesuffix(".0")
    if style == "f" and size < 1e15:
        return f"{size:.{digits}f}"
    if size == 0:
        return "0"
    mantissa, power = f"{size:.{max(digits - 1, 0)}e}".split("e")
    if -4 <= int(power) < max(6, digits):
        return f"{size:.{max(digits - 1 - int(power), 0)}f}"
    return f"{mantissa}e{int(power)}"


@dataclass(eq=False)
class Pick:
    """One of several texts (or colours, or axis settings), chosen by a formula's whole value.

    >>> from lindemo.live import Slider
    >>> verdict = Pick(Slider("a", -1, 1) > 0, ["falling", "rising"])
    """

    index: Any
    options: Sequence[Any]

    def __post_init__(self) -> None:
        self.index = lift(self.index)


class Text:
    """Strings, `Number`s and `Pick`s run together. Strings are never read as markup.

    >>> from lindemo.live import Slider
    >>> label = Text("slope = ", Number(Slider("a", -1, 1), ".2f"))
    """

    def __init__(self, *pieces: Any) -> None:
        self.pieces = pieces

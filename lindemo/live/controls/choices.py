"""Controls with a fixed set of values."""

import difflib
import numbers
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from lindemo.live.controls.base import Changes, Control
from lindemo.live.formula import Formula, as_formula, take
from lindemo.live.text import Words

#: An error lists so many of a choice's options at most.
_LISTED = 8


class Choice(Control):
    """One of a few options, shown as "buttons", a "menu" or a "slider".

    In a formula it is the option itself if that is a number. For any option, `choice == option`
    and `choice.index`, its position, are formulas. A change sets it by value, as (choice, option),
    or by position, as (choice.index, formula). Set `on_change` to a function of the new choice
    that gives the changes that go with choosing by hand.

    >>> Choice("loss", ["squared", "absolute"]).value
    'squared'
    """

    whole = True

    def __init__(
        self,
        name: str,
        options: Iterable[Any],
        *,
        value: Any = ...,
        label: Words = None,
        style: str | None = None,
        visible: Any = True,
    ) -> None:
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise TypeError(f"A Choice takes a name and a list of options, not {options!r}.")
        self.options = [o.item() if isinstance(o, np.generic) else o for o in options]
        if not self.options:
            raise ValueError(f"The control {name} needs at least one option.")
        self.numeric = all(isinstance(option, numbers.Real) for option in self.options)
        few = len(self.options) <= 4
        self.style = style or ("slider" if self.numeric else "buttons" if few else "menu")
        if self.style not in ("buttons", "menu", "slider"):
            raise ValueError(f'style must be "buttons", "menu" or "slider", not {style!r}.')
        self.glide = "linear" if self.style == "slider" else None
        super().__init__(name, self.options[0] if value is ... else value, label, visible=visible)
        self.on_change: Callable[[Choice], Changes] = lambda new: []

    @property
    def index(self) -> Formula:
        """The chosen option's position."""
        return self.state

    def _read(self) -> Formula:
        return take(self.options if self.numeric else [np.nan] * len(self.options), self.state)

    def __eq__(self, option: object) -> Any:
        if self.numeric:
            return super().__eq__(option)
        return self.state == self.encode(self.check(option))

    def __ne__(self, option: object) -> Any:
        return ~(self == option)

    def check(self, value: Any) -> Any:
        if value not in self.options:
            raise ValueError(f"{self.name} must be one of {self._offer(value)}")
        return self.options[self.encode(value)]

    def _offer(self, refused: Any) -> str:
        """Finish an error: list a few options, or outline many and name the nearest."""
        options = self.options
        if len(options) <= _LISTED:
            return f"{options}, not {refused!r}."
        if self.numeric and isinstance(refused, numbers.Real):
            near = [min(options, key=lambda option: abs(option - refused))]
        else:
            near = difflib.get_close_matches(str(refused), map(str, options), 1)
        outline = f"{options[0]!r}, {options[1]!r}, …, {options[-1]!r}"
        hint = f" The nearest is {near[0]!r}." if near else ""
        return f"its {len(options)} options ({outline}), not {refused!r}.{hint}"

    def target(self, to: Any) -> Formula:
        if not isinstance(to, Formula):
            return as_formula(self.encode(self.check(to)))
        if not self.numeric:
            raise TypeError(
                f"The options of {self.name} are not numbers, so no formula gives one. "
                f"Set its position instead: ({self.name}.index, formula)."
            )
        return as_formula(np.argmin(abs(to - np.array(self.options, dtype=float))))

    def encode(self, value: Any) -> int:
        return self.options.index(value)

    def decode(self, sent: Any) -> Any:
        return self.options[int(sent)]

    def show(self, value: Any) -> str:
        return f"{value:.6g}" if isinstance(value, float) else str(value)

    def stops(self, limit: int) -> list[Any] | None:
        return self.options if len(self.options) <= limit else None

    def spec(self) -> dict[str, Any]:
        options = [self.show(option) for option in self.options]
        return {**self._spec(self.style + "Choice", self.on_change), "options": options}


class Toggle(Control):
    """A tick box: true or false in Python, 1 or 0 in a formula.

    Set `on_change` to a function of its new state that gives the changes that go with a click.

    >>> Toggle("squares", label="Show squares").value
    False
    """

    def __init__(
        self, name: str, value: bool = False, *, label: Words = None, visible: Any = True
    ) -> None:
        super().__init__(name, value, label, visible=visible)
        self.on_change: Callable[[Toggle], Changes] = lambda new: []

    def _read(self) -> Formula:
        return self.state > 0

    def check(self, value: Any) -> bool:
        if value not in (True, False):
            raise ValueError(f"{self.name} must be True or False, not {value!r}.")
        return bool(value)

    def encode(self, value: bool) -> int:
        return int(value)

    def show(self, value: bool) -> str:
        return "on" if value else "off"

    def stops(self, limit: int) -> list[Any]:
        return [False, True]

    def spec(self) -> dict[str, Any]:
        return self._spec("toggle", self.on_change)

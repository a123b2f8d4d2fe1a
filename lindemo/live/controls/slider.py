"""A number that a student slides or types."""

import math
import numbers
from collections.abc import Callable
from typing import Any

import numpy as np

from lindemo.live.controls.base import Changes, Control
from lindemo.live.formula import Formula, as_formula
from lindemo.live.ranges import decimals, nice
from lindemo.live.text import Number, Words


class Slider(Control):
    """A number, with a slider and a typed box. A value outside the range widens the range.

    `log` spaces the slider by powers of ten. Whole `low`, `high` and `step` make an integer slider.
    Four attributes can be set afterwards, as they may depend on other controls:

    - `gauge`: a (Number, length from −1 to 1) pair, shown as a signed bar.
    - `on_drag(new)`: gives the changes that go with dragging this slider.
    - `track`: the (low, high) ends of the track in the page. The step follows its length.
    - `detent`: a value that the slider takes exactly when the thumb is put within a pixel of it.

    >>> Slider("slope", -1, 1).step
    0.005
    """

    def __init__(
        self,
        name: str,
        low: float,
        high: float,
        step: float | None = None,
        *,
        value: float | None = None,
        label: Words = None,
        log: bool = False,
        visible: Any = True,
    ) -> None:
        if not isinstance(name, str):
            raise TypeError('A Slider takes its name first: live.Slider("slope", low, high).')
        if not all(isinstance(end, numbers.Real | np.ndarray) for end in (low, high)):
            raise TypeError(
                f'The slider {name} needs numbers for its ends: live.Slider("{name}", 0, 1). '
                "Ends that follow other controls go in its track."
            )
        if not (math.isfinite(high - low) and low < high and (low > 0 or not log)):
            need = "0 < low < high" if log else "finite ends with low < high"
            raise ValueError(f"The slider {name} needs {need}, not ({low}, {high}).")
        if step is not None and not 0 < step <= high - low:
            raise ValueError(f"The slider {name} needs a step from 0 to its range, not {step}.")
        self.whole = not log and all(isinstance(v, numbers.Integral) for v in (low, high, step))
        self.low, self.high, self.log = float(low), float(high), log
        self.step = float(step or nice((math.log10(high / low) if log else high - low) / 300))
        self.decimals = max(decimals(self.step), decimals(self.low) if step else 0)
        if value is None and log:
            value = math.sqrt(low * high)
        elif value is None:
            value = round(low + round((high - low) / 2 / self.step) * self.step, self.decimals)
        self.gauge: tuple[Number, Any] | None = None
        self.on_drag: Callable[[Formula], Changes] = lambda new: []
        self.track: tuple[Any, Any] | None = None
        self.detent: Any = None
        self.glide = "log" if log else "linear"
        super().__init__(name, value, label, visible=visible)

    def check(self, value: Any) -> float:
        value = value[()] if isinstance(value, np.ndarray) else value
        if not isinstance(value, numbers.Real) or not math.isfinite(value):
            raise ValueError(f"{self.name} must be a finite number, not {value!r}.")
        if self.log and float(value) <= 0:
            raise ValueError(f"{self.name} must be above 0, not {value!r}.")
        if self.whole and value != int(float(value)):
            raise ValueError(f"{self.name} must be a whole number, not {value!r}.")
        return int(float(value)) if self.whole else float(value)

    def show(self, value: float) -> str:
        return Number(value, ".4g" if self.log else f".{self.decimals + (not self.whole)}f").show(
            value
        )

    def stops(self, limit: int) -> list[Any] | None:
        count = int((self.high - self.low) / self.step + 1e-9) + 1
        if self.log or count > limit:
            return None
        return [self.check(round(self.low + i * self.step, self.decimals)) for i in range(count)]

    def spec(self) -> dict[str, Any]:
        return {
            **self._spec("slider", self.on_drag),
            **{key: getattr(self, key) for key in ("low", "high", "step", "decimals", "log")},
            "gauge": self.gauge and {"number": self.gauge[0], "length": as_formula(self.gauge[1])},
            "track": None if self.track is None else [as_formula(end) for end in self.track],
            "detent": None if self.detent is None else as_formula(self.detent),
        }

"""What a student can change. A control is a formula, and becomes a trait of its demo."""

import difflib
import math
import numbers
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from lindemo.live.evaluation import Evaluation
from lindemo.live.formula import Formula, Shape, ancestry, lift, take
from lindemo.live.ranges import decimals, nice
from lindemo.live.text import Number, Words, as_text, condition

#: New values for controls, as (control, value or formula) pairs. `choice.index` may stand for a
#: `Choice`, to set it by position.
Changes = Sequence[tuple[Formula, Any]]

#: An error lists so many of a choice's options at most.
_LISTED = 8


class Control(Formula):
    """A named value, held in the page as the numbers that `encode` gives."""

    value: Any
    #: Whether the page waits for the end of a gesture before it sends the value to Python.
    bulky = False
    #: Whether the page holds it as a whole number.
    whole = False
    #: How a glide passes between two values: "linear", "log", or None to go there at once.
    glide: str | None = None

    def __init__(
        self, name: str, value: Any, label: Words = None, shape: Shape = (), visible: Any = True
    ) -> None:
        if not (isinstance(name, str) and name.isidentifier()) or name.startswith("_"):
            raise ValueError(f"A control's name must be a plain Python name, not {name!r}.")
        self.name = name
        self.label = name if label is None else label
        self.visible = visible
        self.state = Formula("input", [], shape, control=self)
        self.value = self.check(value)
        read = self._read()
        super().__init__(read.op, read.args, read.shape, read.boolean, **read.settings)

    def _read(self) -> Formula:
        return self.state[...]

    def check(self, value: Any) -> Any:
        """Return the value in its stored form, or raise ValueError."""
        raise NotImplementedError

    def encode(self, value: Any) -> Any:
        return value

    def decode(self, sent: Any) -> Any:
        return sent

    def target(self, to: Any) -> Formula:
        """Return what the page holds once the control is set to a value or a formula."""
        return lift(to)

    def argument(self, value: Any) -> Any:
        """Return what a function that runs in the kernel is given for this value."""
        return value

    def show(self, value: Any) -> str | None:
        """Return the value for the text summary, or None to leave it out."""
        return None

    def stops(self, limit: int) -> list[Any] | None:
        """List the values that the page offers, if there are at most `limit`."""
        return None

    def _spec(self, kind: str) -> dict[str, Any]:
        return {
            "kind": kind,
            "control": self.name,
            "state": self.state,
            "label": as_text(self.label),
            "visible": condition(self.visible, f"visible= of {self.name}"),
        }


def controls_in(formulas: Iterable[Formula]) -> list[Control]:
    """List the controls on which the formulas depend."""
    found = [node.settings["control"] for node in ancestry(formulas) if node.op == "input"]
    return [control for control in found if not isinstance(control, Pointer)]


def action(changes: Changes) -> list[dict[str, Any]]:
    """Describe changes for the page, which works them all out before it applies any."""
    if not isinstance(changes, Iterable) or isinstance(changes, Formula):
        raise TypeError(f"Changes are a list of pairs, [(control, value)], not {changes!r}.")
    return [_change(pair) for pair in changes]


def _change(pair: tuple[Formula, Any]) -> dict[str, Any]:
    subject, to = pair if isinstance(pair, tuple | list) and len(pair) == 2 else (None, None)
    if isinstance(subject, Control):
        control, held = subject, subject.target(to)
    elif isinstance(subject, Formula) and subject.op == "input":
        control, held = subject.settings["control"], lift(to)
    else:
        raise TypeError(
            f"Each change is a pair of a control and its new value, [(slider, 0)], not {pair!r}."
        )
    if held.size != 1 and held.shape != control.state.shape:
        raise ValueError(
            f"{control.name} has the shape {control.state.shape}, "
            f"so it cannot be set to something of the shape {held.shape}."
        )
    held = held.reshape(()) if held.size == 1 and held.ndim else held
    spread = np.broadcast_to(held, control.state.shape)
    return {"control": control.name, "state": control.state, "to": spread}


class Points(Control):
    """Coordinates, of shape (n,), that a `Drag` or a `Button` changes; the trait is a tuple.

    >>> Points("heights", [1, 2, 3]).value
    (1.0, 2.0, 3.0)
    """

    glide = "linear"

    def __init__(self, name: str, value: Any) -> None:
        super().__init__(name, value, shape=(len(value),))

    def check(self, value: Any) -> tuple[float, ...]:
        array = np.asarray(value, dtype=float)
        if array.shape != self.state.shape or not np.isfinite(array).all():
            raise ValueError(f"{self.name} must be {self.state.size} finite numbers.")
        return tuple(array.tolist())

    def argument(self, value: Any) -> Any:
        return np.array(value)


class Pointer(Control):
    """Where a gesture is heading. It has a value only while that gesture's changes are found."""

    def __init__(self, name: str, shape: Shape = ()) -> None:
        super().__init__(name, np.zeros(shape), shape=shape)
        self.name = f"_{name}"  # No control of a demo can have this name.

    def check(self, value: Any) -> Any:
        return value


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
        new = Pointer("new")
        return {
            **self._spec("slider"),
            **{key: getattr(self, key) for key in ("low", "high", "step", "decimals", "log")},
            "gauge": self.gauge and {"number": self.gauge[0], "length": lift(self.gauge[1])},
            "track": None if self.track is None else [lift(end) for end in self.track],
            "detent": None if self.detent is None else lift(self.detent),
            "pointer": new.state,
            "changes": action(self.on_drag(new)),
        }


class Choice(Control):
    """One of a few options, shown as "buttons", a "menu" or a "slider".

    In a formula it is the option itself if that is a number. For any option, `choice == option`
    and `choice.index`, its position, are formulas. A change sets it by value, as (choice, option),
    or by position, as (choice.index, formula).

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
        self.index = self.state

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
            return lift(self.encode(self.check(to)))
        if not self.numeric:
            raise TypeError(
                f"The options of {self.name} are not numbers, so no formula gives one. "
                f"Set its position instead: ({self.name}.index, formula)."
            )
        return lift(np.argmin(abs(to - np.array(self.options, dtype=float))))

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
        return {**self._spec(self.style + "Choice"), "options": options}


class Toggle(Control):
    """A tick box: true or false in Python, 1 or 0 in a formula.

    >>> Toggle("squares", label="Show squares").value
    False
    """

    def __init__(
        self, name: str, value: bool = False, *, label: Words = None, visible: Any = True
    ) -> None:
        super().__init__(name, value, label, visible=visible)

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
        return self._spec("toggle")


class Selection(Control):
    """Points chosen with a `Brush`: their positions in Python, a mask of shape (n,) in a formula.

    >>> Selection("selected", 5).check([3, 1])
    (1, 3)
    """

    bulky = True

    def __init__(self, name: str, n: int) -> None:
        super().__init__(name, (), shape=(n,))

    def _read(self) -> Formula:
        return self.state > 0

    def check(self, value: Any) -> tuple[int, ...]:
        if not all(position in range(self.state.size) for position in value):
            raise ValueError(f"{self.name} must hold positions from 0 to {self.state.size - 1}.")
        return tuple(sorted({int(position) for position in value}))

    def encode(self, value: Any) -> list[int]:
        return np.bincount(np.array(value, dtype=int)).tolist()

    def decode(self, sent: Any) -> list[int]:
        return np.flatnonzero(sent).tolist()

    def target(self, to: Any) -> Formula:
        is_mask = isinstance(to, Formula) or np.ndim(to) == 0 or np.asarray(to).dtype == bool
        return lift(to if is_mask else self.argument(self.check(to)))

    def argument(self, value: Any) -> Any:
        return np.isin(np.arange(self.size), value)


class Trail(Control):
    """The latest values of a formula, of shape (length, *its shape), padded with NaN.

    It takes a value at the end of each move or, if `continuous`, all through a drag.

    >>> Trail("path", [Slider("a", 0, 1), Slider("b", 0, 1)], 50).shape
    (50, 2)
    """

    bulky = True

    def __init__(self, name: str, follows: Any, length: int, *, continuous: bool = False) -> None:
        self.follows, self.continuous = lift(follows), continuous
        super().__init__(name, Evaluation()(self.follows), shape=(length, *self.follows.shape))

    def check(self, value: Any) -> tuple[float, ...]:
        return tuple(np.ravel(value).astype(float).tolist()[-self.state.size :])

    def extended(self, trail: tuple[float, ...], evaluate: Evaluation) -> tuple[float, ...]:
        """Return the trail with the formula's present value at its end."""
        latest = self.check(evaluate(self.follows))
        is_new = trail[-len(latest) :] != latest and np.isfinite(latest).all()
        return self.check(trail + latest) if is_new else trail

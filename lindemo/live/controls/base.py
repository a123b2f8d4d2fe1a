"""What all controls share, and how buttons, gestures and steps change them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from lindemo.live.formula import Formula, Shape, ancestry, as_formula
from lindemo.live.text import Words, as_text, condition

#: New values for controls, as (control, value or formula) pairs. `choice.index` may stand for a
#: `Choice`, to set it by position.
Changes = Sequence[tuple[Formula, Any]]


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
        return as_formula(to)

    def argument(self, value: Any) -> Any:
        """Return what a function that runs in the kernel is given for this value."""
        return value

    def show(self, value: Any) -> str | None:
        """Return the value for the text summary, or None to leave it out."""
        return None

    def stops(self, limit: int) -> list[Any] | None:
        """List the values that the page offers, if there are at most `limit`."""
        return None

    def _pending(self) -> "Control":
        """Return the control as it reads at the value that a hand is giving it."""
        new = object.__new__(type(self))
        vars(new).update(vars(self), state=Pointer("new").state)
        vars(new).update(vars(new._read()))
        return new

    def _spec(self, kind: str, along: Callable[[Any], Changes]) -> dict[str, Any]:
        new = self._pending()
        return {
            "pointer": new.state,
            "changes": action(along(new)),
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
        control, held = subject.settings["control"], as_formula(to)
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


class Pointer(Control):
    """Where a gesture is heading. It has a value only while that gesture's changes are found."""

    def __init__(self, name: str, shape: Shape = ()) -> None:
        super().__init__(name, np.zeros(shape), shape=shape)
        self.name = f"_{name}"  # No control of a demo can have this name.

    def check(self, value: Any) -> Any:
        return value

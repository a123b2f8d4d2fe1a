"""What the mouse, a finger or the arrow keys do inside a panel.

A gesture's `spec` is given the panel's origin: for each axis, the number that it is counted from.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from lindemo.live.controls import Changes, Control, Pointer, Selection, action
from lindemo.live.formula import Formula, Value, Values, as_formula
from lindemo.live.text import Words, as_text, condition


def _require_2d(gesture: object, origin: Sequence[float]) -> None:
    if len(origin) != 2:
        raise ValueError(
            f"A {type(gesture).__name__} needs a 2D panel, since a drag turns a 3D one. "
            "Use a Handle there."
        )


@dataclass(eq=False)
class Handle:
    """A knob at (`x`, `y`), or (`x`, `y`, `z`) in 3D, that students pull up and down.

    `changes(rise)` gives the controls' new values once it has been pulled up by `rise`, in the
    units of the upright axis; in it, controls have the values that they had when it was grabbed.
    A 2D handle can also be grabbed anywhere `along` a line, given as (xs, ys). One that would be
    off the plot waits at the edge, and comes to the pointer when it is pulled.

    >>> from lindemo.live import Slider
    >>> level = Slider("level", 0, 10)
    >>> knob = Handle(0.5, level, changes=lambda rise: [(level, level + rise)], label="Lift")
    """

    x: Value
    y: Value
    z: Value | None = None
    _: KW_ONLY
    changes: Callable[[Formula], Changes]
    label: Words
    along: tuple[Values, Values] | None = None
    color: str | None = None
    visible: Value = True

    def spec(self, origin: Sequence[float]) -> dict[str, Any]:
        at = [as_formula(each) for each in (self.x, self.y, self.z) if each is not None]
        if len(at) != len(origin) or any(each.size != 1 for each in at):
            needed = "x, y and z" if len(origin) == 3 else "x and y"
            raise ValueError(f"A Handle in this panel needs one number for each of {needed}.")
        if self.along is not None:
            _require_2d(self, origin)
        if not callable(self.changes):
            raise TypeError(
                "A Handle's changes is a function of how far it has been pulled: "
                "changes=lambda rise: [(slider, slider + rise)]."
            )
        rise = Pointer("rise")
        return {
            "kind": "handle",
            "at": [each - zero if zero else each for each, zero in zip(at, origin, strict=True)],
            "along": self.along and [as_formula(each) for each in self.along],
            "pointer": rise.state,
            "changes": action(self.changes(rise)),
            "label": as_text(self.label),
            "color": self.color,
            "visible": condition(self.visible, "visible="),
        }


@dataclass(eq=False)
class Drag:
    """Let students move one point, or the nearest of several, at (`x`, `y`).

    Coordinates that are controls follow the pointer. For any others, `changes(new_x, new_y)` says
    what moving the points there does to the controls. `label` names it for a screen reader.

    >>> from lindemo.live import Slider
    >>> drag = Drag(Slider("a", 0, 1), Slider("b", 0, 1))
    """

    x: Values
    y: Values
    changes: Callable[[Formula, Formula], Changes] | None = None
    _: KW_ONLY
    label: Words = "the point"

    def spec(self, origin: Sequence[float]) -> dict[str, Any]:
        _require_2d(self, origin)
        x, y = as_formula(self.x), as_formula(self.y)
        if x.size != y.size and 1 not in (x.size, y.size):
            raise ValueError(f"A Drag needs a y for each x, but has {y.size} for {x.size}.")
        new_x, new_y = Pointer("x", x.shape), Pointer("y", y.shape)
        direct = [(at, new) for at, new in [(x, new_x), (y, new_y)] if isinstance(at, Control)]
        changes = self.changes(new_x, new_y) if self.changes else direct
        if not changes:
            raise ValueError(
                "This Drag would move nothing. Give a control as its x or y, or give `changes`."
            )
        return {
            "kind": "drag",
            "at": [x, y],
            "pointers": [new_x.state, new_y.state],
            "changes": action(changes),
            "label": as_text(self.label),
        }


@dataclass(eq=False)
class Brush:
    """Let students select the points at (`x`, `y`) with a box; with no `y`, with a band.

    >>> brush = Brush(Selection("selected", 3), [1, 2, 3], [4, 4, 5])
    """

    selection: Selection
    x: Values
    y: Values | None = None

    def spec(self, origin: Sequence[float]) -> dict[str, Any]:
        _require_2d(self, origin)
        at = [as_formula(coordinate) for coordinate in (self.x, self.y) if coordinate is not None]
        selection = self.selection
        if not isinstance(selection, Selection) or any(a.shape != selection.shape for a in at):
            raise ValueError(
                "A Brush takes a Selection, then a coordinate for each of its points: "
                'Brush(live.Selection("chosen", len(x)), x, y).'
            )
        return {"kind": "brush", "at": at, "control": selection.name, "state": selection.state}


Gesture = Handle | Drag | Brush

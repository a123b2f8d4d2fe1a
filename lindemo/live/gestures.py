"""What the mouse, a finger or the arrow keys do inside a 2D panel."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lindemo.live.controls import Changes, Control, Pointer, Selection, action
from lindemo.live.formula import lift


@dataclass(eq=False)
class Drag:
    """Let students move one point, or the nearest of several, at (`x`, `y`).

    Coordinates that are controls follow the pointer. For any others, `changes(new_x, new_y)` says
    what moving the points there does to the controls.

    >>> from lindemo.live import Slider
    >>> drag = Drag(Slider("a", 0, 1), Slider("b", 0, 1))
    """

    x: Any
    y: Any
    changes: Callable[[Any, Any], Changes] | None = None

    def spec(self) -> dict[str, Any]:
        x, y = lift(self.x), lift(self.y)
        new_x, new_y = Pointer("x", x.shape), Pointer("y", y.shape)
        direct = [(at, new) for at, new in [(x, new_x), (y, new_y)] if isinstance(at, Control)]
        changes = self.changes(new_x, new_y) if self.changes else direct
        pointers = [new_x.state, new_y.state]
        return {"kind": "drag", "at": [x, y], "pointers": pointers, "changes": action(changes)}


@dataclass(eq=False)
class Brush:
    """Let students select the points at (`x`, `y`) with a box; with no `y`, with a band.

    >>> brush = Brush(Selection("selected", 3), [1, 2, 3], [4, 4, 5])
    """

    selection: Selection
    x: Any
    y: Any = None

    def spec(self) -> dict[str, Any]:
        at = [lift(coordinate) for coordinate in (self.x, self.y) if coordinate is not None]
        selection = self.selection
        return {"kind": "brush", "at": at, "control": selection.name, "state": selection.state}

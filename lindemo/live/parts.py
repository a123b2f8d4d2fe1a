"""The parts of a demo that are neither controls nor plots: buttons, numbers, text and tables."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol

from lindemo.live.controls import Changes, action
from lindemo.live.formula import lift
from lindemo.live.text import Number, Text


class Part(Protocol):
    def spec(self) -> dict[str, Any]:
        """Describe the part for the page, as JSON that may hold formulas and live text."""


@dataclass(eq=False)
class Button:
    """A button that changes controls, at once or in a glide; `demo.<name>()` presses it too.

    A glide goes from `start`, if given, to `changes` in `seconds`, and a second press stops it.
    `camera` turns the 3D panels: a plotly `scene.camera` that may hold formulas.

    >>> from lindemo.live import Slider
    >>> step = Slider("step", 0, 50, 1)
    >>> play = Button("play", "Play", [(step, 50)], start=[(step, 0)], seconds=4)
    """

    name: str
    label: str
    changes: Changes = ()
    _: KW_ONLY
    start: Changes = ()
    seconds: float = 0
    camera: dict[str, Any] | None = None

    def spec(self) -> dict[str, Any]:
        changes = {"changes": action(self.changes), "start": action(self.start)}
        return {**vars(self), "kind": "button", **changes}


class Readout:
    """A labelled number in large type; `demo.<name>` is its value.

    >>> from lindemo.live import Slider
    >>> area = Readout("area", Slider("side", 0, 2) ** 2, label="Area", format=".2f")
    """

    def __init__(
        self,
        name: str,
        value: Any,
        *,
        label: Any = None,
        format: str = ".4g",
        unit: str = "",
        color: str | None = None,
    ) -> None:
        self.number = Number(value, format, name)
        self.label, self.unit, self.color = name if label is None else label, unit, color

    def spec(self) -> dict[str, Any]:
        summary = Text(self.label, ": ", self.number, self.unit)
        return {**vars(self), "kind": "readout", "summary": summary}


@dataclass(eq=False)
class Meter:
    """Readouts stacked in one bar, whose whole length stands for `full`.

    >>> split = Meter([Readout("done", 3, color="green"), Readout("left", 1, color="red")], 4)
    """

    readouts: Sequence[Readout]
    full: Any

    def spec(self) -> dict[str, Any]:
        return {
            "kind": "meter",
            "readouts": [readout.spec() for readout in self.readouts],
            "shares": [readout.number.value / lift(self.full) for readout in self.readouts],
        }


class Line:
    """A line of live text, in the style "plain", "note", "code" (copyable) or "status".

    A status is announced to screen readers, and stands out while `highlight` is true.

    >>> from lindemo.live import Slider
    >>> line = Line("y = ", Number(Slider("a", 0, 2), ".2f"), " x")
    """

    def __init__(self, *pieces: Any, style: str = "plain", highlight: Any = False) -> None:
        self.text, self.style, self.highlight = Text(*pieces), style, lift(highlight)

    def spec(self) -> dict[str, Any]:
        summary = None if self.style == "code" else self.text
        return {**vars(self), "kind": "line", "summary": summary}


@dataclass(eq=False)
class Table:
    """Rows of strings and live numbers, under a `header` or, as a `matrix`, between brackets.

    >>> table = Table([["constant", Number(4.2)]], header=["Model", "MSE"])
    """

    rows: Sequence[Sequence[Any]]
    _: KW_ONLY
    header: Sequence[Any] = ()
    caption: Any = ""
    matrix: bool = False

    def spec(self) -> dict[str, Any]:
        lines = [[self.caption], self.header, *self.rows]
        pieces = [p for line in lines for p in (*(p for cell in line for p in (cell, "  ")), "\n")]
        return {**vars(self), "kind": "table", "summary": Text(*pieces)}


class Row:
    """Parts side by side, wrapping where there is no room.

    >>> pair = Row(Readout("a", 1), Readout("b", 2))
    """

    def __init__(self, *parts: Part) -> None:
        self.parts = parts

    def spec(self) -> dict[str, Any]:
        return {"kind": "row", "parts": [part.spec() for part in self.parts]}

"""The parts of a demo that are neither controls nor plots: buttons, numbers, text and tables."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol

import numpy as np

from lindemo.live.controls import Changes, Control, action
from lindemo.live.formula import Formula, as_formula
from lindemo.live.text import Number, Pick, Text, Words, as_text, condition, flattened, is_absent

_STYLES = ("plain", "note", "code", "status")


class Part(Protocol):
    def spec(self) -> dict[str, Any]:
        """Describe the part for the page, as JSON that may hold formulas and live text."""


#: One part or a list of them, in which None and False are skipped and lists may nest.
Parts = Part | Sequence["Parts"] | bool | None


def specs(parts: Parts, where: str) -> list[dict[str, Any]]:
    """Describe parts, each with the `source` by which a lesson knows it. Text becomes a `Line`."""
    found = []
    for given in flattened(parts):
        part = Line(given) if isinstance(given, str | Text | Number | Pick) else given
        if not hasattr(part, "spec") or isinstance(part, type):
            raise TypeError(f"{where} takes parts, and {_mend(part)}")
        found.append({**part.spec(), "source": given})
    return found


def _mend(stranger: object) -> str:
    if isinstance(stranger, Control):
        return f"{stranger.name} has nothing to show. Leave it out: a gesture or button sets it."
    if isinstance(stranger, Formula | float | int):
        return 'a number needs a name to be one: live.Readout("name", number).'
    if isinstance(stranger, dict) or hasattr(stranger, "to_plotly_json"):
        return "a plot needs a panel to be one: live.Panel([trace, ...])."
    if held := [name for name in ("panel", "controls") if hasattr(stranger, name)]:
        return f"a {type(stranger).__name__} is none, but holds some. Give its .{held[0]}."
    if callable(stranger) and (name := getattr(stranger, "__name__", None)):
        return f"{name} has not been called. Write {name}(...)."
    return f"{stranger!r} is none. Use a control, or a Panel, Readout, Line, Table or Button."


def _spec(kind: str, part: Any, **more: Any) -> dict[str, Any]:
    visible = condition(part.visible, f"visible= of {part.name or 'a ' + type(part).__name__}")
    return {"kind": kind, "name": part.name, "visible": visible, **more}


@dataclass(eq=False)
class Button:
    """A button that changes controls, at once or in a glide; `demo.<name>()` presses it too.

    A glide goes from `start`, if given, to `changes` in `seconds`, and a later press stops it.
    `camera` turns the 3D panels: a plotly `scene.camera` that may hold formulas.

    >>> from lindemo.live import Slider
    >>> step = Slider("step", 0, 50, 1)
    >>> play = Button("play", "Play", [(step, 50)], start=[(step, 0)], seconds=4)
    """

    name: str
    label: Words
    changes: Changes = ()
    _: KW_ONLY
    start: Changes = ()
    seconds: float = 0
    camera: dict[str, Any] | None = None
    visible: Any = True

    def __post_init__(self) -> None:
        if isinstance(self.label, list) and not (self.changes or self.camera):
            raise TypeError('A Button takes a name, a label and changes: Button("go", "Go", […]).')

    def spec(self) -> dict[str, Any]:
        return _spec(
            "button",
            self,
            label=as_text(self.label),
            changes=action(self.changes),
            start=action(self.start),
            seconds=self.seconds,
            camera=self.camera,
        )


class Readout:
    """A labelled number in large type, unless `small`; `demo.<name>` is its value.

    >>> from lindemo.live import Slider
    >>> area = Readout("area", Slider("side", 0, 2) ** 2, label="Area", format=".2f")
    """

    def __init__(
        self,
        name: str,
        value: Any,
        *,
        label: Words = None,
        format: str = ".4g",
        unit: str = "",
        color: str | None = None,
        noise: Any = None,
        small: bool = False,
        visible: Any = True,
    ) -> None:
        if not isinstance(name, str):
            example = value if isinstance(value, str) else "mse"
            raise TypeError(f'A Readout takes its name first: live.Readout("{example}", number).')
        self.name, self.number = name, Number(value, format, name, noise=noise)
        self.label, self.unit, self.color = name if label is None else label, unit, color
        self.small, self.visible = small, visible

    def spec(self) -> dict[str, Any]:
        return _spec(
            "readout",
            self,
            **{key: getattr(self, key) for key in ("number", "unit", "color", "small")},
            label=as_text(self.label),
            summary=Text(self.label, ": ", self.number, self.unit),
        )


@dataclass(eq=False)
class Meter:
    """Readouts stacked in one bar, whose whole length stands for `full`.

    >>> split = Meter([Readout("done", 3, color="green"), Readout("left", 1, color="red")], 4)
    """

    readouts: Sequence[Readout]
    full: Any
    _: KW_ONLY
    name: str | None = None
    visible: Any = True

    def spec(self) -> dict[str, Any]:
        readouts = flattened(self.readouts)
        if not all(isinstance(readout, Readout) for readout in readouts):
            raise TypeError('A Meter takes readouts: Meter([Readout("done", number)], full).')
        return _spec(
            "meter",
            self,
            readouts=[readout.spec() for readout in readouts],
            shares=[readout.number.value / as_formula(self.full) for readout in readouts],
        )


class Line:
    """A line of live text, in the style "plain", "note", "code" (copyable) or "status".

    A status is announced to screen readers, and stands out while `highlight` is true.

    >>> from lindemo.live import Slider
    >>> line = Line("y = ", Number(Slider("a", 0, 2), ".2f"), " x")
    """

    def __init__(
        self,
        *pieces: Words,
        style: str = "plain",
        highlight: Any = False,
        name: str | None = None,
        visible: Any = True,
    ) -> None:
        if style not in _STYLES:
            raise ValueError(f"A Line's style is one of {', '.join(_STYLES)}, not {style!r}.")
        self.text, self.style, self.highlight = Text(*pieces), style, as_formula(highlight)
        self.name, self.visible = name, visible

    def spec(self) -> dict[str, Any]:
        summary = None if self.style == "code" else self.text
        return _spec(
            "line",
            self,
            text=self.text,
            style=self.style,
            highlight=self.highlight,
            summary=summary,
        )


class Status:
    """The text of the first (condition, text) pair that holds; one that starts with ✓ stands out.

    >>> from lindemo.live import Slider
    >>> a = Slider("a", -1, 1)
    >>> status = Status((a == 0, "✓ Level."), (a > 0, "Rising."), otherwise="Falling.")
    """

    def __init__(
        self,
        *cases: tuple[Any, Words] | bool | None,
        otherwise: Words = "",
        name: str | None = "status",
        visible: Any = True,
    ) -> None:
        given = [case for case in cases if isinstance(case, Formula) or case]
        pairs = [case for case in given if isinstance(case, tuple | list) and len(case) == 2]
        if len(pairs) < len(given):
            raise TypeError('Status takes pairs: Status((a > 0, "Up."), otherwise="Down.").')
        index: Any = len(pairs)
        for place, (holds, _) in reversed(list(enumerate(pairs))):
            index = np.where(condition(holds, "A Status's condition"), place, index)
        self.text = Pick(index, [*(as_text(text) for _, text in pairs), as_text(otherwise)])
        self.name, self.visible = name, visible

    def spec(self) -> dict[str, Any]:
        return _spec("status", self, text=self.text, summary=self.text)


@dataclass(eq=False)
class Table:
    """Rows of strings and live numbers, under a `header` or, as a `matrix`, between brackets.

    >>> table = Table([["constant", Number(4.2)]], header=["Model", "MSE"])
    """

    rows: Sequence[Sequence[Words]]
    _: KW_ONLY
    header: Sequence[Words] = ()
    caption: Words = ""
    matrix: bool = False
    name: str | None = None
    visible: Any = True

    def spec(self) -> dict[str, Any]:
        given = [row for row in self.rows if not is_absent(row)]
        if any(isinstance(row, str) or not np.iterable(row) for row in given):
            raise TypeError('A Table takes a list of rows, each a list: Table([["MSE", mse]]).')
        header, *rows = ([as_text(cell) for cell in row] for row in [self.header, *given])
        caption = as_text(self.caption)
        lines = [[caption], header, *rows]
        pieces = [p for line in lines for p in (*(p for cell in line for p in (cell, "  ")), "\n")]
        return _spec(
            "table",
            self,
            rows=rows,
            header=header,
            caption=caption,
            matrix=self.matrix,
            summary=Text(*pieces),
        )


class Row:
    """Parts side by side, wrapping where there is no room.

    >>> pair = Row(Readout("a", 1), Readout("b", 2))
    """

    def __init__(self, *parts: Parts, name: str | None = None, visible: Any = True) -> None:
        self.parts, self.name, self.visible = parts, name, visible

    def spec(self) -> dict[str, Any]:
        return _spec("row", self, parts=specs(self.parts, "A Row"))


class More:
    """Parts folded away behind a label, for those who want them.

    >>> details = More("More numbers", Readout("a", 1, small=True), Readout("b", 2, small=True))
    """

    def __init__(
        self, label: Words, *parts: Parts, name: str | None = None, visible: Any = True
    ) -> None:
        if hasattr(label, "spec"):
            raise TypeError('More takes its label first: live.More("More numbers", part, ...).')
        self.label, self.parts, self.name, self.visible = label, parts, name, visible

    def spec(self) -> dict[str, Any]:
        return _spec("more", self, label=as_text(self.label), parts=specs(self.parts, "More"))

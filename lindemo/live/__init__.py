"""Write a demo as numpy formulas of sliders; it then runs in the browser, and survives export."""

from lindemo.live import functions  # noqa: F401  (teaches the recorder numpy's functions)
from lindemo.live.calls import compute, in_kernel, tabulate
from lindemo.live.controls import Choice, Points, Selection, Slider, Toggle, Trail
from lindemo.live.demo import Demo
from lindemo.live.evaluation import evaluate
from lindemo.live.formula import Formula, NotRecordable
from lindemo.live.formula import lift as array
from lindemo.live.gestures import Brush, Drag
from lindemo.live.panel import Panel, moving
from lindemo.live.parts import Button, Line, Meter, Part, Readout, Row, Table
from lindemo.live.text import Number, Pick, Text

__all__ = [
    "Brush",
    "Button",
    "Choice",
    "Demo",
    "Drag",
    "Formula",
    "Line",
    "Meter",
    "NotRecordable",
    "Number",
    "Panel",
    "Part",
    "Pick",
    "Points",
    "Readout",
    "Row",
    "Selection",
    "Slider",
    "Table",
    "Text",
    "Toggle",
    "Trail",
    "array",
    "compute",
    "evaluate",
    "in_kernel",
    "moving",
    "tabulate",
]  # fmt: skip

"""Write a demo as numpy formulas of sliders; it then runs in the browser, and survives export."""

from lindemo.live import functions  # noqa: F401  (teaches the recorder numpy's functions)
from lindemo.live.calls import compute, in_kernel, tabulate
from lindemo.live.controls import Choice, Points, Selection, Slider, Toggle, Trail
from lindemo.live.demo import Demo
from lindemo.live.evaluation import evaluate
from lindemo.live.formula import Formula, NotRecordable, Value
from lindemo.live.formula import as_formula as array
from lindemo.live.gestures import Brush, Drag, Handle
from lindemo.live.lesson import Guess, Question, Step, Task
from lindemo.live.loops import iterate
from lindemo.live.panel import Panel
from lindemo.live.parts import Button, Line, Meter, More, Part, Readout, Row, Status, Table
from lindemo.live.rehearsal import rehearse
from lindemo.live.text import Number, Pick, Text, Words, written
from lindemo.live.traces import moving

__all__ = [
    "Brush",
    "Button",
    "Choice",
    "Demo",
    "Drag",
    "Formula",
    "Guess",
    "Handle",
    "Line",
    "Meter",
    "More",
    "NotRecordable",
    "Number",
    "Panel",
    "Part",
    "Pick",
    "Points",
    "Question",
    "Readout",
    "Row",
    "Selection",
    "Slider",
    "Status",
    "Step",
    "Table",
    "Task",
    "Text",
    "Toggle",
    "Trail",
    "Value",
    "Words",
    "array",
    "compute",
    "evaluate",
    "in_kernel",
    "iterate",
    "moving",
    "rehearse",
    "tabulate",
    "written",
]  # fmt: skip

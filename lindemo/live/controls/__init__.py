"""What a student can change. A control is a formula, and becomes a trait of its demo."""

from lindemo.live.controls.arrays import Points, Selection, Trail
from lindemo.live.controls.base import Changes, Control, Pointer, action, controls_in
from lindemo.live.controls.choices import Choice, Toggle
from lindemo.live.controls.slider import Slider

__all__ = [
    "Changes",
    "Choice",
    "Control",
    "Pointer",
    "Points",
    "Selection",
    "Slider",
    "Toggle",
    "Trail",
    "action",
    "controls_in",
]

"""What the shipped demos are made from, beside `lindemo.live`: tables, models, views and marks.

>>> from lindemo import kit
>>> weights = kit.Weights(kit.read(None, None, default=("tips", "tip", "total_bill")))
>>> view = kit.FitView(weights)
>>> demo = kit.WeightsDemo("Tips", weights, [view.panel], readouts=[weights.mse_readout()])
"""

from lindemo.datasets import load_dataset
from lindemo.kit import colors
from lindemo.kit.contours import bottom_marks, contours, weight_axes
from lindemo.kit.data import Data, read
from lindemo.kit.fit_view import FitView, camera
from lindemo.kit.histogram import Histogram
from lindemo.kit.marks import (
    Trace,
    curve,
    curves,
    grid,
    label,
    points,
    rule,
    spot,
    squares,
    sticks,
    strokes,
    surface,
)
from lindemo.kit.model import Model
from lindemo.kit.progress import progress
from lindemo.kit.rounding import format_within, noise_in
from lindemo.kit.sample import drawn_rows, extreme_rows, sample_notes, stands_for
from lindemo.kit.scores import score_numbers, score_table
from lindemo.kit.sliders import Sliders
from lindemo.kit.terms import Term, Terms
from lindemo.kit.weight_map import WeightMap
from lindemo.kit.weights import Weights, WeightsDemo
from lindemo.live.ranges import nice, padded
from lindemo.notation import current as notation

__all__ = [
    "Data", "FitView", "Histogram", "Model", "Sliders", "Term", "Terms", "Trace", "WeightMap",
    "Weights", "WeightsDemo", "bottom_marks", "camera", "colors", "contours", "curve", "curves",
    "drawn_rows", "extreme_rows", "format_within", "grid", "label", "load_dataset", "nice",
    "noise_in", "notation", "padded", "points", "progress", "read", "rule", "sample_notes",
    "score_numbers", "score_table", "spot", "squares", "stands_for", "sticks", "strokes",
    "surface", "weight_axes",
]  # fmt: skip

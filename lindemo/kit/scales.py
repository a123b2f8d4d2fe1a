"""Slider ranges and steps that suit the data: the optimum can be reached, but not guessed."""

import math
from typing import NamedTuple

import numpy as np

from lindemo.live.ranges import decimals, nice
from lindemo.maths.closeness import Closeness
from lindemo.maths.ols import Solution


class Scale(NamedTuple):
    low: float
    high: float
    step: float
    start: float


def _on_grid(value: float, step: float) -> float:
    return round(round(value / step) * step, decimals(step))


def _scale(low: float, high: float, best: float, finest: float, start: float) -> Scale:
    width = high - low
    if abs(best - (low + high) / 2) < 0.1 * width:
        high += width / 2
    step, tick = nice(min(max(finest, 1e-13 * width), width / 200)), nice(width / 10)
    low, high = math.floor(low / tick) * tick, math.ceil(high / tick) * tick
    return Scale(_on_grid(low, step), _on_grid(high, step), step, _on_grid(start, step))


def weight_scales(solution: Solution, near: Closeness) -> list[Scale]:
    """Return a scale for each weight, fine enough to come well within what counts as close."""
    spread, finest = near.spread, 0.5 * math.sqrt(near.allowance / len(solution.weights))
    scales = []
    for best, mean, size in zip(
        solution.slopes, solution.means, np.linalg.norm(solution.factor, axis=0), strict=True
    ):
        size = size or abs(mean) or 1.0  # A constant feature.
        reach = nice(2.5 * max(1.15 * abs(best), 0.7 * spread / size))
        scales.append(_scale(-reach, reach, best, finest / size, 0.0))
    if len(solution.weights) > len(solution.slopes):
        best, level = solution.weights[0], solution.y_mean
        room = max(2 * spread, 0.6 * abs(best - level))
        start = _on_grid(level - spread, nice(spread / 3))
        ends = min(best, level) - room, max(best, level) + room
        scales.insert(0, _scale(*ends, best, finest, start))
    return scales

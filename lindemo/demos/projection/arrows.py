"""Labelled arrows in a 3D scene with equal scales that spans about −1 to 1."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from lindemo import kit
from lindemo.live import Value
from lindemo.maths.ratio import ratio

HEAD = 0.11
_TURNS = np.linspace(0, 2 * np.pi, 10, endpoint=False)
# A direction that no arrow of a tidy example lies along, from which to find two that cross one.
_ASKEW = np.array([0.113, 0.271, 0.956])


def _cross(a: Any, b: Any) -> Any:
    return a[[1, 2, 0]] * b[[2, 0, 1]] - a[[2, 0, 1]] * b[[1, 2, 0]]


def unit(vector: Any) -> Any:
    """Return the vector at length 1, or zeros if it has no length."""
    return ratio(vector, np.linalg.norm(vector))


def within(tail: Any, tip: Any, reach: float) -> tuple[Any, Any]:
    """Return the ends of the part of a segment that is within `reach` of the origin, or NaN.

    >>> within(np.array([-9.0, 0, 0]), np.array([1.0, 0, 0]), 2)
    (array([-2.,  0.,  0.]), array([1., 0., 0.]))
    """
    way = unit(tip - tail)
    nearest = tip - (tip @ way) * way
    spare = reach**2 - nearest @ nearest
    half = np.sqrt(np.maximum(spare, 0))
    first, last = np.maximum(tail @ way, -half), np.minimum(tip @ way, half)
    nearest = np.where((spare > 0) & (first <= last), nearest, np.nan)
    return nearest + first * way, nearest + last * way


def arrow(
    tail: Value,
    tip: Value,
    text: str,
    *,
    color: str,
    reach: float,
    nudge: Iterable[float] = (0, 0, 0.1),
    share: float = 0.5,
    width: float = 3,
    dash: str = "solid",
) -> list[kit.Trace]:
    """Return the shaft, head and label of an arrow between (3,) points, cut off at `reach`.

    The label stands a `share` of the way along what is seen of the shaft, moved by `nudge`.
    """
    start, end = within(tail, tip, reach)
    way, length = unit(tip - tail), np.linalg.norm(end - start)
    point = np.where(np.linalg.norm(tip) < reach, tip, np.nan)
    side = unit(_cross(way, _ASKEW))
    rim = np.outer(np.cos(_TURNS), side) + np.outer(np.sin(_TURNS), _cross(way, side))
    barbs = point + np.minimum(HEAD, length / 2) * (0.3 * rim - way)
    head = [kit.strokes(barbs[:, i], point[i] + np.zeros(len(_TURNS))) for i in range(3)]
    place = np.where(length > HEAD, start + share * (end - start) + np.array([*nudge]), np.nan)
    look: dict[str, Any] = dict(color=color, hoverinfo="skip", showlegend=False)
    return [
        kit.curve(*np.column_stack([start, end]), width=width, dash=dash, name=text, **look),
        kit.curve(*head, width=2, **look),
        kit.label(*place, text=text, color=color),
    ]

"""The handles by which a line or a plane is lifted and tilted."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from lindemo import live
from lindemo.kit.sliders import Changes
from lindemo.kit.weights import Weights
from lindemo.live import Formula
from lindemo.maths.ols import Array

#: The model's heights over (m, k) places on a plot's k flat axes.
Heights = Callable[[Array], Formula]

#: How far from each end of an axis its handle stands, and how much of a line counts as that end.
_INSET, _END = 0.07, 0.25


def handles(
    weights: Weights, names: Sequence[str], spans: Array, heights: Heights
) -> list[live.Handle]:
    """Return a handle that lifts the model, and others that tilt it along each straight axis.

    Tilting turns it about the mean. An end that is too near the mean to be a lever has no handle.
    `names` and the (k, 2) `spans` are those of the flat axes.
    """
    table = weights.table
    straight = {k: table.names.index(name) for k, name in enumerate(names) if name in table.names}
    centre = spans.mean(axis=1)
    if table.intercept:
        centre[list(straight)] = table.best.means[list(straight.values())]

    def handle(
        place: Array, shares: tuple[float, float], changes: Callable[[Formula], Changes], label: str
    ) -> live.Handle:
        height = heights(place[None])[0]
        if len(names) == 2:
            return live.Handle(place[0], place[1], height, changes=changes, label=label)
        line = spans[0, 0] + np.ptp(spans) * np.linspace(*shares, 12)
        along = line, heights(line[:, None])
        return live.Handle(place[0], height, changes=changes, label=label, along=along)

    tilts, middle = [], [0.0, 1.0]
    for k, j in straight.items():
        ends = spans[k] + np.ptp(spans[k]) * np.array([_INSET, -_INSET])
        hinge = centre[k] if table.intercept else 0.0
        levers = np.abs(ends - hinge) / np.ptp(spans[k])
        # A plane, and a line that is tied to the origin, need only the longer lever.
        free = len(names) == 1 and table.intercept
        for side in np.flatnonzero(levers >= _END - _INSET) if free else [np.argmax(levers)]:
            place = np.where(np.arange(len(names)) == k, ends[side], centre)
            middle[side] = (_END, 1 - _END)[side]
            shares = [(0, _END), (1 - _END, 1)][side] if free else (0, 1)
            changes = partial(weights.tilted, j, at=ends[side], about=hinge)
            label = f"Tilt the model at {('low', 'high')[side]} {names[k]}"
            tilts.append(handle(place, shares, changes=changes, label=label))
    if not table.intercept:
        return tilts
    return [handle(centre, (middle[0], middle[1]), weights.lifted, "Lift the model"), *tilts]

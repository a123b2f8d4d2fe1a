"""The columns over which a model is drawn."""

import numpy as np
from numpy.typing import NDArray

from lindemo.kit import colors
from lindemo.kit.data import Data
from lindemo.live.ranges import padded
from lindemo.maths.ols import Array


class Ground:
    """The none, one or two of the caller's own columns over which a table's model can be drawn.

    `spans` are their axes' ranges, and `reach` is the part of those on which the model is drawn.
    """

    def __init__(self, table: Data) -> None:
        self._problem = problem = table.problem
        variables, levels = problem.variables, problem.groups
        count = 0 if levels is None else len(levels.categories)
        room = (1, 2) if not count else (1,) if count <= len(colors.SERIES) else ()
        drawable = len(variables) in room and table.offset is None and problem.encoding.repeatable
        self.names = tuple(variables) if drawable else ()
        self.values = [variables[name][table.rows][table.drawn] for name in self.names]
        self.straight = self.names == table.names
        self.groups: dict[str, NDArray[np.bool_]] = {}
        self._examples = [0]
        if drawable and levels is not None:
            codes = levels.codes
            self.groups = {
                level: codes[table.rows][table.drawn] == k
                for k, level in enumerate(levels.categories)
            }
            self._examples = [int(np.argmax(codes == k)) for k in range(count)]
        # A model with no intercept is tied to the origin, which is worth seeing.
        origin = [0] if self.straight and not table.intercept else []
        self.spans = np.array([padded(each, origin) for each in self.values])
        # A transform such as a log may not exist beyond the data.
        within = np.array([[each.min(), each.max()] for each in self.values])
        self.reach = self.spans if self.straight else within

    @property
    def shape(self) -> str:
        if len(self.names) == 1:
            return "line" if self.straight or self._is_linear() else "curve"
        return "model" if not self.names else "plane" if self.straight else "surface"

    def line(self, count: int) -> Array:
        """Return evenly spaced places along the first column's reach."""
        return np.linspace(self.reach[0, 0], self.reach[0, 1], count)

    def _is_linear(self) -> bool:
        low, middle, high = self.features(self.line(3)[:, None], 0)
        return bool(np.allclose(low + high, 2 * middle, rtol=1e-9, atol=0))

    def features(self, places: Array, group: int) -> Array:
        """Return the (m, d) features at (m, k) places, for one of the groups."""
        if self.straight:
            return places
        values = dict(zip(self.names, places.T, strict=True))
        return self._problem.features_at(values, self._examples[group])

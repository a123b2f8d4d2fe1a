"""The MSE as a function of two weights: a bowl, whose contours are ellipses.

Everything here takes plain numbers or formulas of controls, so a bowl can change shape live.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lindemo.maths.ols import Array, Solution
from lindemo.maths.ratio import ratio

#: The (low, high) of the weight that is drawn across, then of the one that is drawn up.
Window = Any

_ARC = np.cos(np.linspace(0, np.pi, 33))
_HEIGHTS = (np.concatenate([_ARC, _ARC[::-1], [1]]) + 1) / 2
_SIDES = np.concatenate([np.ones_like(_ARC), -np.ones_like(_ARC), [1]])


def design_factor(best: Solution) -> Array:
    """Return F, of shape (rank, p): X's columns over √n, in an orthonormal basis of their span.

    So ‖Fw‖² = ‖Xw‖²/n for any weights w, and the MSE is the best one plus ‖F(w − w*)‖².
    """
    if len(best.weights) == len(best.slopes):
        return best.factor
    return np.block([[np.ones((1, 1)), best.means], [np.zeros((len(best.factor), 1)), best.factor]])


@dataclass(frozen=True, eq=False)
class Bowl:
    """MSE = floor + (steep·(du + lean·dv))² + (gentle·dv)², at (du, dv) from the bottom, (u, v).

    With dependent columns `gentle` is 0: the bowl is a trough, and (u, v) is one point of its bed.

    >>> float(Bowl(u=1, v=1, floor=5, steep=2, lean=0, gentle=1).mse(2, 4))
    18.0
    """

    u: Any
    v: Any
    floor: Any
    steep: Any
    lean: Any
    gentle: Any

    @classmethod
    def of(cls, columns: Any, at: Any, least: Any, miss: Any = None) -> "Bowl":
        """Complete the square in least + ‖miss + columns·((u, v) − at)‖², for (k, 2) columns."""
        first, second = columns.T
        miss = np.zeros(len(first)) if miss is None else miss
        lean = ratio(first @ second, first @ first)
        new = second - lean * first
        new = np.where(new @ new > 1e-28 * (second @ second), new, 0)
        dv = -ratio(new @ miss, new @ new)
        du = -ratio(first @ miss, first @ first) - lean * dv
        left = miss + du * first + dv * second
        sizes = np.linalg.norm(first), lean, np.linalg.norm(new)
        return cls(at[0] + du, at[1] + dv, least + left @ left, *sizes)

    @property
    def reach(self) -> tuple[Any, Any]:
        """How far the contour of radius 1 reaches in u and in v, leaving out an endless valley."""
        up = ratio(1, self.gentle)
        return np.hypot(ratio(1, self.steep), self.lean * up), up

    def bed(self, v: Any) -> Any:
        """Return the u with the lowest MSE for each v: the bed of the valley."""
        return self.u - self.lean * (v - self.v)

    def radius(self, u: Any, v: Any) -> Any:
        """Return the square root of the MSE's excess over the floor."""
        du, dv = u - self.u, v - self.v
        return np.hypot(self.steep * (du + self.lean * dv), self.gentle * dv)

    def mse(self, u: Any, v: Any) -> Any:
        return self.floor + self.radius(u, v) ** 2

    def ring(self, radius: Any, window: Window) -> tuple[Any, Any]:
        """Return the (u, v) of a closed contour, cut off far outside the window.

        The cut keeps a long ellipse smooth where it is seen, and makes a trough's two lines finite.
        """
        (left, right), (low, high) = window
        limits = low - (high - low) / 4, high + (high - low) / 4
        reach = np.where(self.gentle > 0, ratio(radius, self.gentle), np.inf)
        bottom, top = np.clip(self.v - reach, *limits), np.clip(self.v + reach, *limits)
        dv = bottom + (top - bottom) * _HEIGHTS - self.v
        spare = np.sqrt(np.maximum(radius**2 - (self.gentle * dv) ** 2, 0))
        half = np.where(self.steep > 0, ratio(spare, self.steep), 100 * (right - left))
        return self.u + _SIDES * half - self.lean * dv, self.v + dv

    def radii(self, window: Window, count: int) -> Any:
        """Return radii, in even ratio, whose contours fill the window however thin the valley."""
        width, height = (high - low for low, high in window)
        outer = np.hypot(self.steep * (width + abs(self.lean) * height), self.gentle * height) / 2
        inner = np.maximum(np.minimum(self.steep * width, self.gentle * height) / 14, outer / 100)
        return inner * ratio(outer, inner) ** np.linspace(0, 0.95, count)

"""Gradient descent on the MSE in closed form, so that any step costs the same as the first."""

from typing import Any

import numpy as np

from lindemo.maths.ols import Array

#: A run stops once its distance from the best weights has grown this much, before it overflows.
BLOWN_UP = 1e30


class Descent:
    """Steps w ← w − rate·∇MSE(w), where MSE(w) is a constant plus ‖root·(w − best)‖².

    Along each axis of the bowl, a step multiplies the distance left by 1 − rate·curvature.

    >>> Descent(np.eye(1), np.array([8.0])).path(np.zeros(1), 0.25, np.arange(4)).ravel()
    array([0., 4., 6., 7.])
    """

    def __init__(self, root: Array, best: Array) -> None:
        _, sizes, self.axes = np.linalg.svd(root, full_matrices=False)
        self.best, self.curvatures = best, 2 * sizes**2
        #: Any larger rate overshoots the steepest axis by more than it started with.
        self.limit = float(2 / self.curvatures[0])

    def last_step(self, rate: Any) -> Any:
        """Return the step at which a run is stopped, which is out of reach unless it diverges."""
        growth = np.log(np.maximum(rate * self.curvatures[0] - 1, 1 + 1e-9))
        return np.ceil(np.log(BLOWN_UP) / growth)

    def path(self, start: Any, rate: Any, steps: Any) -> Any:
        """Return the (m, p) weights after each of (m,) numbers of steps from the (p,) start."""
        steps = np.minimum(steps, self.last_step(rate))
        left = (1 - rate * self.curvatures) ** steps[:, None]
        return start + ((left - 1) * (self.axes @ (start - self.best))) @ self.axes

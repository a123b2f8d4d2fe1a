"""Gradient descent on the MSE: in closed form over all rows, and as sums over mini-batches.

A `Descent` takes plain numbers or formulas of controls, and any step costs the same as the first.
"""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.bowl import design_factor
from lindemo.maths.ols import Array, Solution
from lindemo.maths.ratio import ratio

#: A run stops once its distance from the best weights has grown this much, before it overflows.
BLOWN_UP = 1e30


@dataclass(frozen=True, eq=False)
class Descent:
    """Steps v ← v − rate·∇MSE(v), where v are the weights of the features as descent sees them.

    Along each of the bowl's k axes, a step multiplies the distance left by 1 − rate·curvature.
    Starts and paths are (p,) weights in the data's own units.

    >>> from lindemo.maths.ols import solve
    >>> level = Descent.of(solve(np.empty((2, 0)), np.array([7.0, 9.0]), True))
    >>> level.path(np.zeros(1), 0.25, np.arange(4)).ravel().round(9)
    array([0., 4., 6., 7.])
    """

    best: Array  # (p,)
    forth: Array  # (p, p), with v = forth @ w
    back: Array  # (p, p), its inverse
    curvatures: Array  # (k,), the steepest first
    to_axes: Array  # (k, p), from w − best to distances whose squares add up to the excess MSE
    from_axes: Array  # (k, p), the change in w for a unit of each of those

    @classmethod
    def of(cls, best: Solution, standardize: bool = False) -> "Descent":
        """Descend to a fit with an intercept, on its features as they are or standardised."""
        forth, back = np.eye(len(best.weights)), np.eye(len(best.weights))
        if standardize:
            spreads = np.linalg.norm(best.factor, axis=0)
            spreads[spreads == 0] = 1
            forth[:, 1:] = np.vstack([best.means, np.diag(spreads)])
            back[:, 1:] = np.vstack([-best.means / spreads, np.diag(1 / spreads)])
        factor = design_factor(best)
        seen = factor @ back
        # With the longest column first, a timestamp does not drown the gentlest curvature.
        order = np.argsort(-np.linalg.norm(seen, axis=0))
        left, sizes, right = np.linalg.svd(seen[:, order], full_matrices=False)
        from_axes = ratio(right, sizes[:, None]) @ back.T[order]
        return cls(best.weights, forth, back, 2 * sizes**2, left.T @ factor, from_axes)

    def unless(self, condition: Any, other: "Descent") -> "Descent":
        """Return a descent that is the other one while the condition holds."""
        pairs = [(getattr(other, f.name), getattr(self, f.name)) for f in fields(self)]
        return Descent(*(np.where(condition, *pair) for pair in pairs))

    @property
    def limit(self) -> Any:
        """Any larger rate overshoots the steepest axis by more than it started with."""
        return 2 / self.curvatures[0]

    @property
    def quickest(self) -> Any:
        """The rate at which the steepest axis and the gentlest shrink alike."""
        return 2 / (self.curvatures[0] + self.curvatures[-1])

    def last_step(self, rate: Any) -> Any:
        """Return the step at which a run is stopped, which is out of reach unless it diverges."""
        growth = np.log(np.maximum(rate * self.curvatures[0] - 1, 1 + 1e-9))
        return np.ceil(np.log(BLOWN_UP) / growth)

    def path(self, start: Any, rate: Any, steps: NDArray[Any]) -> Any:
        """Return the (m, p) weights after each of (m,) numbers of steps from the start."""
        taken = np.minimum(steps, self.last_step(rate))[:, None]
        pull = rate * self.curvatures
        # In a thin valley 1 − pull rounds to 1, and yet a million steps do get somewhere.
        gone = np.where(pull < 0.5, np.expm1(taken * _shrinkage(pull)), (1 - pull) ** taken - 1)
        return start + (gone * (self.to_axes @ (start - self.best))) @ self.from_axes

    def excess(self, weights: Any) -> Any:
        """Return how far the MSE is above the best, for (p,) or (m, p) weights."""
        return np.sum(((weights - self.best) @ self.to_axes.T) ** 2, axis=-1)

    def steps_needed(self, start: Any, rate: Any, allowance: float) -> Any:
        """Count the steps that bring the excess within an allowance: infinity past the limit."""
        shares = np.maximum((self.to_axes @ (start - self.best)) ** 2 / allowance, 1e-30)
        decays = np.maximum(-2 * _shrinkage(rate * self.curvatures), 1e-100)
        # The slowest axis alone gives too few. Newton's method on the log of the sum adds the rest.
        steps = np.maximum(np.max(np.log(shares) / decays), 0)
        for _ in range(5):
            left = shares * np.exp(-decays * steps)
            steps = np.maximum(steps + np.log(left.sum()) * left.sum() / (left @ decays), 0)
        return np.where(rate < self.limit, np.ceil(steps), np.inf)


def _shrinkage(pull: Any) -> Any:
    """Return log|1 − pull|, to full precision for a slight pull, and finite for a pull of 1."""
    strong = np.log(np.maximum(abs(1 - pull), 1e-100))
    return np.where(pull < 0.5, np.log1p(-np.minimum(pull, 0.5)), strong)


def batch_gradients(design: Array, residuals: Array, size: int, most: int) -> Array:
    """Shuffle the n rows once, and sum up each of the first `most` batches of `size` in a matrix.

    The result has shape (batches, p, p + 1). At weights that are `miss` away from those with these
    (n,) residuals, a batch's MSE has the gradient `matrix @ [*miss, 1]`.

    >>> batch_gradients(np.ones((2, 1)), np.array([1.0, 3.0]), 2, 10).tolist()
    [[[2.0, -4.0]]]
    """
    rows = np.random.default_rng(0).permutation(len(design))[: size * most]
    products = design[rows, :, None] * np.column_stack([design[rows], -residuals[rows]])[:, None]
    firsts = np.arange(0, len(rows), size)
    counts = np.diff(firsts, append=len(rows))
    return 2 * np.add.reduceat(products, firsts) / counts[:, None, None]

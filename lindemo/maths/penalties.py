"""The slopes that minimise MSE + λ‖s‖² (ridge) or MSE + λ‖s‖₁ (lasso), exactly, at any λ.

The MSE is a constant plus ‖target − factor·s‖², for a (k, d) factor of rank k.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.ols import Array, Solution

PENALTIES = ("lasso", "ridge")

_TINY = 1e-11


class Penalised:
    """Ridge and the lasso for the rows of a least-squares fit, with the intercept left free.

    Slopes are those of the features over their `scales`: their SDs, if `standardize`.

    >>> from lindemo.maths.ols import solve
    >>> fit = Penalised(solve(np.array([[0.0], [4.0]]), np.array([0.0, 6.0]), True))
    >>> fit.path("lasso", np.array([0, 2, 9])).round(9).ravel()
    array([3., 2., 0.])
    """

    def __init__(self, best: Solution, standardize: bool = True) -> None:
        sizes = np.linalg.norm(best.factor, axis=0)
        self.best, self.scales = best, np.where(standardize & (sizes > 0), sizes, 1.0)
        self.factor, self.target = best.factor / self.scales, best.factor @ best.slopes

    @cached_property
    def bends(self) -> tuple[Array, Array]:
        """The values of λ at which the lasso's path bends, and its slopes there."""
        return lasso_knots(self.factor, self.target)

    @cached_property
    def curvatures(self) -> Array:
        """The λ at which ridge halves the slope along each axis of the bowl, the largest first."""
        return np.linalg.svd(self.factor, compute_uv=False) ** 2 if self.factor.size else np.ones(1)

    @property
    def by_use(self) -> NDArray[np.intp]:
        """The slopes' positions, starting with the one that the lasso uses at the most bends."""
        return np.argsort(-np.count_nonzero(self.bends[1], axis=0), kind="stable")

    @property
    def last_used(self) -> Array:
        """For each slope, the λ from which the lasso keeps it at 0."""
        knots, slopes = self.bends
        return np.max(np.where(slopes[:-1] != 0, knots[1:, None], 0), axis=0)

    def span(self, penalty: str) -> tuple[float, float]:
        """Return a λ that hardly shrinks the slopes, and one that leaves little or nothing.

        The lasso's λ is in y's units and ridge's is not, so no one range could suit both.
        """
        if penalty == "lasso":
            knots = self.bends[0]
            return float(np.clip(knots[1] / 3, knots[-1] / 1e4, knots[-1] / 100)), 3 * knots[-1]
        most, least = self.curvatures[[0, -1]]
        return max(least, most / 1e8) / 50, 200 * most

    def path(self, penalty: str, strengths: Array) -> Array:
        """Return the (m, d) slopes at (m,) values of λ."""
        if penalty == "ridge":
            return ridge(self.factor, self.target, strengths)
        knots, slopes = self.bends
        return np.column_stack([np.interp(strengths, knots, each) for each in slopes.T])

    def miss(self, slopes: Any) -> Any:
        """Return what (..., d) slopes leave of the target; its square is their excess MSE."""
        return slopes @ self.factor.T - self.target

    def mse(self, slopes: Any) -> Any:
        """Return the MSE of (..., d) slopes on the rows that were fitted, without the penalty."""
        return self.best.mse + np.sum(self.miss(slopes) ** 2, axis=-1)


def ridge(factor: Array, target: Array, strength: Any) -> Any:
    """Return the (m, d) ridge slopes at (m,) values of λ: each axis of the bowl shrinks alone.

    >>> ridge(np.eye(2), np.array([4.0, 1.0]), np.array([1.0]))
    array([[2. , 0.5]])
    """
    left, sizes, axes = np.linalg.svd(factor, full_matrices=False)
    return (sizes * (target @ left) / (sizes**2 + strength[:, None])) @ axes


def lasso_knots(factor: Array, target: Array) -> tuple[Array, Array]:
    """Return the (m,) rising values of λ at which the lasso's path bends, and its (m, d) slopes.

    The path is straight between them. It is followed down from the λ at which every slope is 0,
    keeping the pull on each slope in use, −∂MSE/∂s, equal to ±λ and that on the others below λ.

    >>> lasso_knots(np.eye(2), np.array([4.0, 1.0]))[0]
    array([0., 2., 8.])
    """
    factor, target = factor * 2**0.5, target * 2**0.5
    slopes, signs = np.zeros(factor.shape[1]), np.zeros(factor.shape[1])
    strength = float(np.max(np.abs(target @ factor), initial=0))
    knots = {strength or 1.0: slopes}
    sizes = np.linalg.norm(factor, axis=0)
    while strength > 0:
        # The slopes in use are fit − λ·shrink, so the pull on any slope is pull + λ·gain.
        used = signs != 0
        basis, upper = np.linalg.qr(factor[:, used])
        lean = np.linalg.solve(upper.T, signs[used])
        fit, shrink = np.zeros((2, len(slopes)))
        fit[used], shrink[used] = np.linalg.solve(upper, np.array([target @ basis, lean]).T).T
        new = factor - basis @ (basis.T @ factor)
        pull, gain = target @ new, basis @ lean @ factor

        # The next bend is at the largest λ where a slope reaches 0 or an idle one's pull reaches λ.
        side, unexplained = np.sign(pull), np.linalg.norm(new, axis=0)
        joins = (unexplained > _TINY * sizes) & (abs(pull) > 1e-14 * sizes * np.linalg.norm(target))
        joins &= side * gain < 1
        leaves = (signs * fit < 0) & (signs * shrink < 0)
        bends = np.zeros(len(slopes))
        bends[joins] = abs(pull[joins]) / (1 - side * gain)[joins]
        bends[leaves] = fit[leaves] / shrink[leaves]
        # Taking tied bends one at a time, always the first, cannot go round in a circle.
        bends = np.where(bends > strength * (1 - _TINY), strength, bends)
        j = np.argmax(bends)
        strength, slopes = float(bends[j]), fit - bends[j] * shrink
        if strength > 0:
            slopes[j], signs[j] = 0, side[j] * joins[j]
        knots.setdefault(strength, slopes)
    knots.setdefault(0.0, slopes)
    return np.array(list(knots))[::-1], np.array(list(knots.values()))[::-1]


def between_knots(knots: Any, slopes: Any, strength: Any) -> Any:
    """Return the (d,) lasso slopes at one λ, from the output of `lasso_knots`."""
    left = np.sum(knots[1:-1] <= strength)
    share = np.minimum((strength - knots[left]) / (knots[left + 1] - knots[left]), 1)
    return (1 - share) * slopes[left] + share * slopes[left + 1]

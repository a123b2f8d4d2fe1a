"""The check of a gradient, against the slopes of the loss itself."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

import numpy as np

from lindemo.homework.answers import numbers
from lindemo.homework.calls import Function
from lindemo.homework.comparison import Comparison
from lindemo.homework.feedback import check
from lindemo.homework.functions import inputs, try_cases
from lindemo.homework.mistake import Mistakes, read_mistakes
from lindemo.homework.values import explain
from lindemo.homework.variations import ignored_arguments
from lindemo.maths.ols import EPS, Array

#: The powers of ten to step by, as a share of the weight. The first mostly serves.
_POWERS = (-4, -2, -6, 0, -8, 2, 4)


@check
def check_gradient(
    gradient: Function,
    loss: Function,
    at: Iterable[object],
    mistakes: Mistakes = (),
    *,
    args: tuple[object, ...] = (),
) -> str:
    """Check that `gradient(w)` has the (p,) slopes of `loss(w)` at each of the points `at`.

    Any `args` are given to both after w. `mistakes` gives, for each hint of your own, the wrong
    gradient that earns it.

    >>> check_gradient(lambda w: 2 * w, lambda w: w @ w, at=[[1, 2], [0, -3]])
    ✓ Your gradient matches the loss on all 2 inputs.
    """
    own = read_mistakes(mistakes)
    cases = [(numbers(point)[()], *args) for point in at]
    if not cases:
        raise ValueError("at must list some points, such as [[0, 0], [1, -2]].")
    errors: list[Array] = []

    def slopes(w: Array, *args: object) -> Array:
        found, error = _slopes(lambda w: loss(w, *args), w)
        errors.append(error)
        return found

    def judge(a: Comparison) -> None:
        if not np.isfinite(a.truth).all():
            raise ValueError(f"loss must give one finite number at and near {a.arguments[0]}.")
        if not (a := replace(a, noise=errors[-1])).right:
            explain(a, own, ignored_arguments(gradient, slopes, a, cases))

    try_cases(gradient, slopes, cases, judge)
    return f"Your gradient matches the loss on {inputs(len(cases))}."


def _slopes(loss: Callable[[Array], object], w: Array) -> tuple[Array, Array]:
    """Give the loss's slope along each weight, and how far each may be out."""
    if np.size(loss(w.copy())) != 1:  # type: ignore[arg-type]
        raise ValueError("loss must return one number.")

    def along(j: int) -> Callable[[float], float]:
        def height(step: float) -> float:
            moved = np.array(w)
            moved.flat[j] += step
            try:
                return float(numbers(loss(moved[()])).item())
            except (ArithmeticError, ValueError):  # A long step may leave the loss's domain.
                return np.nan

        return height

    sizes = np.abs(np.ravel(w))
    found = np.array([_slope(along(j), size or sizes.max() or 1) for j, size in enumerate(sizes)])
    return found[:, 0].reshape(np.shape(w)), found[:, 1].reshape(np.shape(w))


def _slope(height: Callable[[float], float], size: float) -> tuple[float, float]:
    """Take central differences: short steps drown in rounding error, and long ones cut corners."""

    @cache
    def difference(power: int) -> tuple[float, float]:
        step = size * 10.0**power
        up, down = height(step), height(-step)
        return (up - down) / (2 * step), EPS * (abs(up) + abs(down)) / step

    estimates = []
    for power in _POWERS:
        slope, rounding = difference(power)
        error = rounding + sum(abs(slope - difference(power + k)[0]) for k in (-1, 1))
        if error < 1e-8 * abs(slope):
            return slope, 10 * error
        if np.isfinite(error):
            estimates.append((slope, 10 * error, rounding))
    if clear := [(slope, error) for slope, error, _ in estimates if error < 0.01 * abs(slope)]:
        return min(clear, key=lambda estimate: estimate[1] / abs(estimate[0]))
    if not estimates:
        return np.nan, np.nan
    # The loss is level here, and the student's sum will hold rounding error of its own.
    slope, error, rounding = min(estimates, key=lambda estimate: estimate[1])
    return slope, error + 1e4 * rounding

"""References for standard errors, intervals and leverage."""

from functools import partial

import numpy as np
from numpy.random import RandomState

# Loaded now, so that no check has to wait for it.
from scipy.special import ndtri

from lindemo.homework.calls import Arguments, Function
from lindemo.homework.references.reference import Slip, reference, simulate
from lindemo.homework.value_mistakes import N_FOR_N_LESS_P
from lindemo.maths import inference, ols
from lindemo.maths.ols import Array

_Z = (
    "This takes its multiplier from the normal distribution (z). The noise's size is estimated, "
    "so use Student's t, with n − p degrees of freedom."
)


def _noise(X: Array, y: Array, *, lost: int | None = None) -> float:
    """Estimate the noise's variance, dividing by n − lost: by rights, n − p."""
    fit = ols.solve(X, y, intercept=False)
    return fit.mse * len(y) / (len(y) - (fit.rank if lost is None else lost))


def _errors_at(X: Array, y: Array, rows: Array, *, lost: int | None, new_row: bool) -> Array:
    """Give the standard error of each of rows @ w or, for a new row, of its y about that."""
    spread = np.sum(inference.basis(ols.solve(X, y, intercept=False), rows) ** 2, axis=1)
    return np.sqrt(_noise(X, y, lost=lost) * (new_row + spread))


def _std_errors(X: Array, y: Array, *, lost: int | None = None) -> Array:
    return _errors_at(X, y, np.eye(X.shape[1]), lost=lost, new_row=False)


def _intervals(
    X: Array,
    y: Array,
    new: Array,
    level: float = 0.95,
    *,
    new_row: bool = False,
    lost: int | None = None,
    multiplier: Function = lambda level, n, p: inference.t_multiplier(level, n - p),
) -> Array:
    fit, rows = ols.solve(X, y, intercept=False), np.atleast_2d(new)
    errors = _errors_at(X, y, rows, lost=lost, new_row=new_row)
    reach = np.multiply.outer(errors, [-1, 1]) * multiplier(level, len(y), fit.rank)
    return (fit.predict(rows)[:, None] + reach).reshape(*new.shape[:-1], 2)


def _weight_intervals(X: Array, y: Array, level: float = 0.95, **slip: object) -> Array:
    return _intervals(X, y, np.eye(X.shape[1]), level, **slip)  # type: ignore[arg-type]


def _divisor_slips(function: Function) -> list[Slip]:
    return [("n for n - p", partial(function, lost=lost), N_FOR_N_LESS_P) for lost in (0, 1)]


def _interval_slips(function: Function) -> list[Slip]:
    t = inference.t_multiplier
    tails = "Half of what an interval leaves out lies on each side: take t at (1 + level) / 2."
    freedom = "t has n − p degrees of freedom: one is used up by each weight, the intercept too."
    multipliers: list[Slip] = [
        ("z for t", lambda level, n, p: ndtri((1 + level) / 2), _Z),
        ("z for t", lambda level, n, p: 1.96, _Z),
        ("z for t", lambda level, n, p: 2, _Z),
        ("one tail", lambda level, n, p: t(2 * level - 1, n - p), tails),
        ("n for n - p", lambda level, n, p: t(level, n), freedom),
        ("n for n - p", lambda level, n, p: t(level, n - 1), freedom),
        ("n for n - p", lambda level, n, p: t(level, n - p + 1), freedom),
        ("n for n - p", lambda level, n, p: t(level, n - p - 1), freedom),
    ]
    throughout = partial(function, lost=0, multiplier=lambda level, n, p: t(level, n))
    return [
        *((name, partial(function, multiplier=wrong), hint) for name, wrong, hint in multipliers),
        *_divisor_slips(function),
        ("n for n - p", throughout, N_FOR_N_LESS_P),
    ]


def _with_level(random: RandomState) -> Arguments:
    return *simulate(random), float(random.choice([0.8, 0.9, 0.95, 0.99]))


def _with_new_row(random: RandomState) -> Arguments:
    X, y, level = _with_level(random)
    return X, y, np.append(1, random.normal(1, 2, X.shape[1] - 1)), level


def _with_new_rows(random: RandomState) -> Arguments:
    X, y, level = _with_level(random)
    return X, y, X[:3], level


@reference(simulate, *_divisor_slips(_noise))
def noise_variance(X: Array, y: Array) -> float:
    """Give s², the sum of the squared residuals over n − p.

    >>> round(noise_variance([[1], [1]], [1, 3]), 6)
    2.0
    """
    return _noise(X, y)


@reference(simulate, *_divisor_slips(_std_errors))
def std_errors(X: Array, y: Array) -> Array:
    """Give the weights' (p,) standard errors, the roots of the diagonal of s²(XᵀX)⁻¹.

    >>> std_errors([[1], [1]], [1, 3]).round(6)
    array([1.])
    """
    return _std_errors(X, y)


@reference(_with_level, *_interval_slips(_weight_intervals))
def weight_intervals(X: Array, y: Array, level: float = 0.95) -> Array:
    """Give a (p, 2) array: the lower and upper end of each weight's t interval.

    >>> weight_intervals([[1], [1]], [1, 3]).round(1)
    array([[-10.7,  14.7]])
    """
    return _weight_intervals(X, y, level)


_prediction = partial(_intervals, new_row=True)
_TOO_WIDE: Slip = (
    "prediction interval",
    _prediction,
    "This is a prediction interval, for one new y. The question asks about the mean of y there, "
    "so leave out the new row's own noise.",
)
_TOO_NARROW: Slip = (
    "confidence interval",
    _intervals,
    "This is a confidence interval, for the mean of y there. One new y has noise of its own too, "
    "so a prediction interval is wider.",
)


@reference(_with_new_row, _TOO_WIDE, *_interval_slips(_intervals))
def confidence_interval(X: Array, y: Array, new: Array, level: float = 0.95) -> Array:
    """Give the (2,) t interval for the mean of y at a (p,) row, or (m, 2) for (m, p) rows.

    >>> confidence_interval([[1], [1]], [1, 3], [1]).round(1)
    array([-10.7,  14.7])
    """
    return _intervals(X, y, new, level)


@reference(_with_new_row, _TOO_NARROW, *_interval_slips(_prediction))
def prediction_interval(X: Array, y: Array, new: Array, level: float = 0.95) -> Array:
    """Give the (2,) t interval for one new y at a (p,) row, or (m, 2) for (m, p) rows.

    >>> prediction_interval([[1], [1]], [1, 3], [1]).round(1)
    array([-20.,  24.])
    """
    return _prediction(X, y, new, level)


# So that an instructor's own function of several new rows is recognised too.
reference(_with_new_rows, _TOO_WIDE, *_interval_slips(_intervals))(confidence_interval)
reference(_with_new_rows, _TOO_NARROW, *_interval_slips(_prediction))(prediction_interval)


@reference(lambda random: simulate(random)[:1])
def leverage(X: Array) -> Array:
    """Give the (n,) diagonal of the hat matrix X(XᵀX)⁻¹Xᵀ.

    >>> leverage([[1, 0], [1, 0], [1, 5]]).round(6)
    array([0.5, 0.5, 1. ])
    """
    return inference.leverage(ols.solve(X, np.zeros(len(X)), intercept=False), X)

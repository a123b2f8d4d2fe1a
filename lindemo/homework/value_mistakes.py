"""The mistakes that show in any value beside its truth, whatever the question was."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lindemo.homework.comparison import Comparison
from lindemo.homework.mistake import Mistake
from lindemo.homework.rounding import half_last_digit


def _off(a: Comparison) -> NDArray[np.bool_]:
    """Tell which entries are wrong, in an answer of the right shape."""
    if a.answer.shape != a.truth.shape:
        raise ValueError("The shapes differ.")
    noise = a.tolerance * np.abs(a.truth) + 1e-12 * np.nanmax(np.abs(a.truth)) + a.noise
    return np.abs(a.answer - a.truth) > noise


def _times(a: Comparison, *factors: float) -> bool:
    """Try each factor on all entries, and on the wrong ones alone, as with (mean, variance)."""
    off = _off(a)
    return any(
        a.equals(factor * a.truth) or a.equals(np.where(off, factor * a.truth, a.truth))
        for factor in factors
    )


def _ratio(a: Comparison) -> tuple[float, float]:
    """Give answer ÷ truth where the wrong entries share one (else NaN), and its relative error."""
    off = _off(a)
    j = np.argmax(np.where(off, np.abs(a.truth), -1))
    answer, truth = a.answer.flat[j], a.truth.flat[j]
    error = (
        half_last_digit(np.array([answer]))[0] + np.broadcast_to(a.noise, off.shape).flat[j]
    ) / answer
    ratio = answer / truth
    shared = np.allclose(a.answer[off], ratio * a.truth[off], rtol=1e-4, atol=1e-9 * abs(answer))
    # A number with few digits may well be exact, but two whole numbers prove nothing.
    if abs(error) > 1e-4 and not (answer.is_integer() and truth.is_integer()):
        error = 0
    return ratio if shared else np.nan, max(abs(error), 1e-11)


def _implies_n(a: Comparison, n_from: Callable[[float], float], least: int) -> bool:
    """Tell whether the ratio, turned to be over 1, implies a whole n too exactly to be chance."""
    ratio, error = _ratio(a)
    ratio = max(ratio, 1 / ratio)
    n, doubt = n_from(ratio), abs(n_from(ratio * (1 + error)) - n_from(ratio))
    return bool(ratio > 1 and doubt < 0.01 and abs(n - np.round(n)) <= doubt and n > least - 0.5)


def _both_ways(*factors: float) -> list[float]:
    return [*factors, *(1 / factor for factor in factors)]


def _divides_by(a: Comparison, lost: int, sizes: set[int]) -> bool:
    """Tell whether n and n − lost are mixed up, in a variance or its root, for one of these n."""
    ratios = [(n / (n - lost)) ** power for n in sizes if n > lost for power in (1, 0.5)]
    return _times(a, *_both_ways(*ratios))


def _divides_by_unknown(a: Comparison, lost: int) -> bool:
    def n_from(power: int) -> Callable[[float], float]:
        return lambda ratio: lost / (1 - ratio**-power)

    return any(_implies_n(a, n_from(power), lost + 2) for power in (1, 2))


def _weights_lost(a: Comparison) -> set[int]:
    """Guess p from a matrix among the arguments, with or without its column of ones."""
    shapes: list[tuple[int, ...]] = [getattr(part, "shape", ()) for part in a.arguments]
    return {shape[1] + ones for shape in shapes if len(shape) == 2 for ones in (0, 1)} | {2}


def _only_first(a: Comparison) -> bool:
    return a.truth.ndim == 1 and a.truth.size > 2 and np.flatnonzero(_off(a)).tolist() == [0]


def _reordered(a: Comparison) -> bool:
    if not a.answer.shape == a.truth.shape == (a.truth.size,):
        return False
    return a.equals(np.sort(a.truth)[a.answer.argsort().argsort()])


BROADCAST = (
    "An (n, 1) array has met an (n,) one, which numpy stretches to n × n without a word. "
    "Print the shapes, and flatten the column with .ravel()."
)
DIGITS = "This is rounded too far. Give more digits, or do not round at all."
FACTOR_N = (
    "This is out by a factor such as n, the number of rows. Is it a sum where a mean is wanted, "
    "or the other way round?"
)
DDOF = (
    "This mixes up dividing by n and by n − 1. numpy's var and std divide by n (ddof=0), and "
    "pandas' by n − 1 (ddof=1): see which the question asks for."
)
N_FOR_N_LESS_P = (
    "Check what you divide by. An MSE divides by n; an estimate of the noise's variance divides "
    "by n − p, since fitting p weights uses up p degrees of freedom."
)

# Those that know n come before those that must infer it.
# fmt: off
VALUE_MISTAKES = [
    Mistake("value", "column",
            lambda a: a.truth.ndim == 1 and a.answer.shape == (a.truth.size, 1),
            "This is a column, of shape (n, 1), where a flat array of shape (n,) is wanted. "
            "Flatten it with .ravel()."),
    Mistake("value", "transposed", lambda a: a.truth.ndim == 1 and a.equals(a.truth[None]),
            "This is a row, of shape (1, n), where a flat array of shape (n,) is wanted. "
            "Flatten it with .ravel()."),
    Mistake("value", "transposed", lambda a: a.equals(a.truth.T),
            "This is transposed: its rows should be its columns. Check where you need a .T."),
    Mistake("value", "whole matrix",
            lambda a: a.truth.ndim == 1 and a.answer.shape == 2 * a.truth.shape
            and np.allclose(a.answer, a.answer.T) and np.allclose(np.diag(a.answer), a.truth),
            "This is the whole matrix, and only its diagonal is wanted: np.diag gives that."),
    Mistake("value", "broadcast",
            lambda a: a.truth.ndim == 1 and a.answer.shape == 2 * a.truth.shape, BROADCAST),
    Mistake("value", "no mean", lambda a: a.truth.size == 1 and a.answer.size in a.sizes,
            "This has a value for every row, but one number is wanted. Is a mean or sum missing?"),
    Mistake("value", "too few digits", lambda a: a.rounds(a.truth), DIGITS),
    Mistake("value", "sign", lambda a: _times(a, -1),
            "The sign is wrong. Check the order of each subtraction, and look for a lost minus."),
    Mistake("value", "factor 2", lambda a: _times(a, *_both_ways(2)),
            "This is out by a factor of 2. Look for a ½ or a 2 that is missing or spare, such as "
            "the 2 in the derivative of a square."),
    Mistake("value", "sign and factor", lambda a: _times(a, *_both_ways(-2)),
            "The sign is wrong, and so is a factor of 2."),
    Mistake("value", "factor n",
            lambda a: _times(a, *_both_ways(*(n * k for n in a.sizes for k in (1, 0.5, 2)))),
            FACTOR_N),
    Mistake("value", "ddof", lambda a: _divides_by(a, 1, a.sizes), DDOF),
    Mistake("value", "n for n - p",
            lambda a: any(_divides_by(a, p, a.sizes) for p in _weights_lost(a)), N_FOR_N_LESS_P),
    Mistake("value", "square root", lambda a: a.equals(np.sqrt(a.truth)),
            "There is a square root too many, as in an RMSE for an MSE."),
    Mistake("value", "squared", lambda a: a.equals(a.truth**2),
            "A square root is missing, as in a variance for a standard deviation."),
    Mistake("value", "wrong order", _reordered,
            "The values are right, but not their order, or not their labels."),
    Mistake("value", "factor n", lambda a: _implies_n(a, lambda ratio: 2 * ratio, 5), FACTOR_N),
    Mistake("value", "ddof", lambda a: _divides_by_unknown(a, 1), DDOF),
    Mistake("value", "n for n - p",
            lambda a: any(_divides_by_unknown(a, p) for p in range(2, 13)), N_FOR_N_LESS_P),
    Mistake("value", "first entry", _only_first,
            "Only the first entry is wrong. If it goes with the intercept, remember that its "
            "column is all ones, and that a penalty leaves it alone."),
    Mistake("value", "sign and factor",
            lambda a: a.truth.size > 1 and _off(a).all() and _ratio(a)[0] < 0,
            "The sign is wrong, and so is a factor such as 2 or n."),
    Mistake("value", "factor", lambda a: a.truth.size > 1 and _off(a).all() and _ratio(a)[0] > 0,
            "Every entry is out by the same factor. Check what you multiply and divide by."),
]
# fmt: on

"""How precisely a number was written down."""

from decimal import Decimal

import numpy as np

from lindemo.maths.ols import Array


def last_places(values: Array) -> Array:
    """Give the place of each value's last digit. A zero counts as precise as the finest other.

    >>> last_places(np.array([141.86, 140, 0])).round(9).tolist()
    [0.01, 10.0, 0.01]
    """
    # Twelve digits hide the binary noise in a number such as 0.1 + 0.2.
    exponents = [Decimal(f"{value:.12g}").normalize().as_tuple().exponent for value in values.flat]
    places = 10.0 ** np.array(exponents, dtype=float).reshape(values.shape)
    zero = values == 0
    return np.where(zero, 0 if zero.all() else min(1, places[~zero].min()), places)


def half_last_digit(values: Array) -> Array:
    """Give how far each value may lie from a number that was rounded to it."""
    return last_places(values) * 0.500001


def rounds_to(value: Array, answer: Array, noise: Array | float) -> bool:
    """Tell whether the answer is a value of its shape, to within noise or rounded to any digits.

    >>> rounds_to(np.array([96.787]), np.array([97.0]), 0)
    True
    """
    answer, gap = answer.ravel(), (np.abs(answer - value) - noise).ravel()
    if not gap.max() > 0:
        return bool(gap.max() <= 0)  # not so for NaN
    # Reading digits is slow, so see first whether the worst value could be a rounding at all.
    worst = answer[[gap.argmax()]]
    if np.isinf(gap.max()) or (worst.any() and gap.max() > half_last_digit(worst)[0]):
        return False
    return bool(np.all(gap <= half_last_digit(answer)))

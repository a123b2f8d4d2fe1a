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


def slack(values: Array) -> Array:
    """Give how far each value may lie from a number that was rounded to it."""
    return last_places(values) * 0.500001


def has_digits(values: Array, digits: int) -> bool:
    """Tell whether every value was given to at least this many significant digits."""
    return bool(np.all(np.abs(values) > last_places(values) * (10 ** (digits - 1) - 0.5)))

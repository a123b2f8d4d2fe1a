"""Many simulated samples of a known line, to count how often their intervals cover it.

Everything is in standard units: x has mean `offset` and SD 1, and the noise has SD 1. Least squares
is linear in y, so a fit to the noise alone is how far a sample's line is from any truth.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from lindemo.maths.ols import Array


class Fits(NamedTuple):
    """The lines through some samples of pure noise, each of shape (samples,)."""

    height: Array  # at the mean of x, or 0 with no intercept
    slope: Array
    sd: Array  # the estimate of the noise's SD


@cache
def noise(samples: int, n: int) -> Array:
    """Return seeded normal noise of shape (samples, n), to three decimals so that it packs well."""
    # With this seed the first 100 samples are typical ones: about 95 of them cover.
    values = np.random.default_rng(28).normal(size=(samples, n)).round(3)
    values.flags.writeable = False
    return values


def places(n: int) -> Array:
    """Return n evenly spaced values with mean 0 and SD 1.

    >>> places(2)
    array([-1.,  1.])
    """
    steps = np.arange(n) - (n - 1) / 2
    return steps / steps.std()


def fit_noise(errors: Array, offset: float, intercept: bool) -> Fits:
    """Fit a line to each row of (samples, n) errors at `offset + places(n)`.

    >>> fit_noise(np.array([[0.0, 3, 0]]), 0, True).height
    array([1.])
    """
    n = errors.shape[1]
    x = places(n) + (0 if intercept else offset)
    height, slope = errors.mean(axis=1) * intercept, errors @ x / (x @ x)
    left = np.einsum("ij,ij->i", errors, errors) - n * height**2 - (x @ x) * slope**2
    return Fits(height, slope, np.sqrt(left / (n - 1 - intercept)))

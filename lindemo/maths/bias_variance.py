"""Polynomial fits to many simulated samples of a known truth, and the parts of their error."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lindemo.maths.ols import Array
from lindemo.maths.polynomials import Polynomials, chebyshev_basis, fit_polynomials
from lindemo.maths.subsets import worth

MAX_TRUE_DEGREE = 7
#: Errors are averaged over these places, from one end of the range of x to the other.
PLACES = np.linspace(-1, 1, 101)
#: So many samples are simulated, and the fits to so many of them are kept.
TRIALS, SHOWN = 1000, 25


@dataclass(frozen=True, eq=False)
class Truth:
    """A polynomial of this `degree` that stands for the truth, and the `noise` SD about it."""

    fits: Polynomials
    degree: int
    noise: float

    def x(self, t: Array) -> Array:
        """Return x at places t, which run from −1 to 1."""
        return self.fits.middle + self.fits.reach * t

    def y(self, t: Array) -> Array:
        """Return the truth at places t."""
        return chebyshev_basis(t, MAX_TRUE_DEGREE) @ self.fits.weights[self.degree]


def likely_truth(x: Array, y: Array, rounding: float = 0) -> Truth:
    """Fit the middle 95% of (n,) points, with the degree from 1 to 7 that BIC prefers.

    An RMSE of at most `rounding` counts as 0.

    >>> x = np.linspace(0, 1, 50)
    >>> likely_truth(x, x**3, 1e-12).degree
    3
    """
    # A polynomial would swing wildly on its way out to a few far-off values.
    low, high = np.quantile(x, 0.025, method="lower"), np.quantile(x, 0.975, method="higher")
    middle = (low <= x) & (x <= high) | (low == high)
    fits, n = fit_polynomials(x[middle], y[middle], MAX_TRUE_DEGREE), int(middle.sum())
    mse = np.where(fits.mse > rounding**2, fits.mse, 0)
    degrees = np.arange(1, max(min(fits.highest, n // 4), 1) + 1)
    degree = int(degrees[np.argmax(worth(mse[degrees], degrees + 1, n))])
    return Truth(fits, degree, float(np.sqrt(mse[degree] * n / max(n - degree - 1, 1))))


class Experiment(NamedTuple):
    """Samples of evenly spaced points, each fitted with every degree up to D.

    The fields may be formulas, as may the degree and the noise's `sd` that the methods take.
    """

    x: Any  # (rows,), a sample's places, padded with NaN
    exact: Any  # (rows,), the truth there
    errors: Any  # (rows,), the first sample's noise, for an SD of 1
    basis: Any  # (places, D + 1), polynomials that are orthonormal over a sample
    signal: Any  # (D + 1,), the truth's weights in that basis
    luck: Any  # (SHOWN, D + 1), the weights of some samples' noise
    bias2: Any  # (D + 1,), exact
    variance: Any  # (D + 1,), exact, for an SD of 1
    trials: Any  # (D + 1, 3), the weights of 1, sd and sd² in the measured MSE

    def fits(self, degree: Any, sd: Any) -> Any:
        """Return the (SHOWN, places) heights of the fits. With no noise, each is their average."""
        # In an orthonormal basis a higher degree only adds terms, and leaves the others alone.
        used = np.arange(len(self.signal)) <= degree
        return ((self.signal + sd * self.luck) * used) @ self.basis.T

    def test_mse(self, sd: Any) -> Any:
        """Return each degree's expected squared error on a new point."""
        return self.bias2 + self.variance * sd**2 + sd**2

    def measured_mse(self, sd: Any) -> Any:
        """Return the MSE that each degree was found to have on new points, over all the trials."""
        return self.trials[:, 0] + self.trials[:, 1] * sd + self.trials[:, 2] * sd**2


def experiment(truth: Truth, n: int, max_degree: int, rows: int = 0) -> Experiment:
    """Simulate samples of n points, listed in arrays with room for `rows`.

    >>> run = experiment(likely_truth(np.arange(9.0), np.arange(9.0)), 20, 3)
    >>> run.bias2.round(2).tolist(), float(run.variance[0].round(6))
    ([5.44, 0.0, 0.0, 0.0], 0.05)
    """
    random = np.random.default_rng(n)
    t, errors = np.linspace(-1, 1, n), random.normal(size=(TRIALS, n))
    Q, R = np.linalg.qr(chebyshev_basis(t, max_degree))
    basis = np.linalg.solve(R.T, chebyshev_basis(PLACES, max_degree).T).T
    signal, luck = truth.y(t) @ Q, errors @ Q

    bias = np.cumsum(basis * signal, axis=1).T - truth.y(PLACES)
    bias2, variance = np.mean(bias**2, axis=1), np.cumsum(np.mean(basis**2, axis=0))

    # A fit misses a new point by its bias, plus sd times what is down to chance in both.
    chance, trials = -random.normal(size=(TRIALS, len(PLACES))), []
    for d in range(max_degree + 1):
        chance += np.outer(luck[:, d], basis[:, d])
        trials.append([bias2[d], 2 * np.mean(bias[d] * chance.mean(axis=0)), np.mean(chance**2)])

    gap = np.full(max(rows - n, 0), np.nan)
    x, exact, first = (np.append(each, gap) for each in (truth.x(t), truth.y(t), errors[0]))
    return Experiment(
        x, exact, first, basis, signal, luck[:SHOWN], bias2, variance, np.array(trials)
    )

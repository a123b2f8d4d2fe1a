"""Polynomial fits to many simulated samples of a known truth, and the parts of their error."""

from dataclasses import dataclass

import numpy as np

from lindemo.maths.ols import Array
from lindemo.maths.polynomials import Polynomials, chebyshev_basis, fit_polynomials
from lindemo.maths.subsets import worth

MAX_TRUE_DEGREE = 7
#: Errors are averaged over these places, from one end of the range of x to the other.
PLACES = np.linspace(-1, 1, 101)
TRIALS = 1000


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


class Experiment:
    """Samples of n evenly spaced points, each fitted with every degree up to D.

    A fit is linear in y. So for noise of SD σ, sample k's fit of degree d is, at the `PLACES`,
    `basis[:, :d + 1] @ (signal + σ * luck[k])[:d + 1]`. The (D + 1,) `bias2` and `variance` are
    exact, the latter for σ = 1. `measured` holds, for each degree, the weights of 1, σ and σ² in
    the MSE that the samples' fits were found to have on new noisy points.

    >>> line = likely_truth(np.arange(9.0), np.arange(9.0))
    >>> experiment = Experiment(line, 20, 3)
    >>> experiment.bias2.round(2).tolist(), float(experiment.variance[0].round(6))
    ([5.44, 0.0, 0.0, 0.0], 0.05)
    """

    def __init__(self, truth: Truth, n: int, max_degree: int) -> None:
        random = np.random.default_rng(n)
        self.t, self.errors = np.linspace(-1, 1, n), random.normal(size=(TRIALS, n))
        # With polynomials that are orthonormal over the sample, each degree only adds a term.
        Q, R = np.linalg.qr(chebyshev_basis(self.t, max_degree))
        self.basis = np.linalg.solve(R.T, chebyshev_basis(PLACES, max_degree).T).T
        self.signal, self.luck = truth.y(self.t) @ Q, self.errors @ Q

        bias = np.cumsum(self.basis * self.signal, axis=1).T - truth.y(PLACES)
        self.bias2 = np.mean(bias**2, axis=1)
        self.variance = np.cumsum(np.mean(self.basis**2, axis=0))

        by_chance, measured = -random.normal(size=(TRIALS, len(PLACES))), []
        for d in range(max_degree + 1):
            by_chance += np.outer(self.luck[:, d], self.basis[:, d])
            crossed = 2 * np.mean(bias[d] * by_chance.mean(axis=0))
            measured.append([self.bias2[d], crossed, np.mean(by_chance**2)])
        self.measured = np.array(measured)

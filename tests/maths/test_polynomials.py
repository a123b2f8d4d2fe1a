from decimal import Decimal, localcontext

import numpy as np
import pytest
from numpy.polynomial.chebyshev import chebvander
from sklearn.linear_model import LinearRegression

from lindemo.maths.polynomials import chebyshev_basis, fit_polynomials


def exact_predictions(x, y, degree, at):
    """Solve the normal equations of the raw powers by elimination, with 300 digits."""
    with localcontext(prec=300):
        powers = np.array([[Decimal(v) ** k for k in range(degree + 1)] for v in [*x, *at]])
        X = powers[: len(x)]
        system = X.T @ np.column_stack([X, list(map(Decimal, y))])
        for k in range(degree + 1):
            pivot = system[k] / system[k, k]
            system -= np.outer(system[:, k], pivot)
            system[k] = pivot
        return (powers @ system[:, -1]).astype(float)


@pytest.mark.parametrize(("shift", "scale"), [(0, 1), (1990, 30), (1.7e9, 1e5), (0, 1e-9)])
def test_degree_20_is_right(shift, scale):
    random = np.random.default_rng(0)
    t = random.uniform(size=40)
    x, y = shift + scale * t, np.sin(6 * t) + random.normal(0, 0.3, 40)
    fits, exact = fit_polynomials(x[:30], y[:30], 20), exact_predictions(x[:30], y[:30], 20, x[30:])
    assert fits.highest == 20
    np.testing.assert_allclose(fits.predict(x)[20], exact, rtol=1e-5, atol=1e-5)
    assert fits.mse[20] == pytest.approx(np.mean((y - exact)[:30] ** 2), rel=1e-6)


@pytest.mark.parametrize("degree", range(1, 6))
def test_low_degrees_match_scikit_learn(degree):
    x, y = np.random.default_rng(degree).normal(size=(2, 30))
    powers = np.vander(x, degree + 1)[:, :-1]
    expected = LinearRegression().fit(powers, y).predict(powers)
    np.testing.assert_allclose(fit_polynomials(x, y, 20).predict(x)[degree], expected)


@pytest.mark.parametrize("seed", range(40))
def test_training_error_never_rises_and_is_that_of_the_weights(seed):
    random = np.random.default_rng(seed)
    n = random.integers(1, 60)
    x = [random.uniform, random.lognormal, random.standard_cauchy, random.poisson][seed % 4](size=n)
    y = random.normal(size=n)
    fits = fit_polynomials(x.astype(float), y, 20)
    assert (np.diff(fits.mse) <= 0).all()
    measured = np.mean((y - fits.predict(x)) ** 2, axis=1)
    np.testing.assert_allclose(measured, fits.mse, rtol=1e-3, atol=1e-8)


def test_three_values_of_x_fix_no_more_than_a_parabola():
    fits = fit_polynomials(np.array([0.0, 0, 1, 1, 2, 2]), np.array([0.0, 2, 5, 7, 1, 3]), 20)
    assert fits.highest == 2
    np.testing.assert_allclose(fits.predict(np.arange(3.0))[20], [1, 6, 2])


@pytest.mark.parametrize("degree", [0, 1, 20])
def test_the_basis_matches_numpy(degree):
    t = np.random.default_rng(0).uniform(-1.2, 1.2, (3, 8))
    np.testing.assert_allclose(chebyshev_basis(t, degree), chebvander(t, degree))

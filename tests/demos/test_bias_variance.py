import numpy as np
import pytest
from numpy.polynomial import Legendre
from numpy.polynomial.legendre import legvander

import lindemo as ld
from lindemo import live
from tests import awkward


def named(demo, name):
    return next(trace for trace in demo.figure.data if trace.name == name)


def setting(demo, degree):
    """Give the truth at the test places and at a sample's, and the matrix that fits it."""
    truth, t = named(demo, "truth").y, np.linspace(-1, 1, demo.n)
    places = np.linspace(-1, 1, len(truth))
    smoother = legvander(places, degree) @ np.linalg.pinv(legvander(t, degree))
    return truth, Legendre.fit(places, truth, 7)(t), smoother


def parts(demo, degree):
    truth, exact, smoother = setting(demo, degree)
    variance = demo.noise**2 * np.mean(np.sum(smoother**2, axis=1))
    return np.array([np.mean((smoother @ exact - truth) ** 2), variance, demo.noise**2])


@pytest.mark.parametrize(("degree", "n", "noise"), [(0, 20, 0.4), (4, 50, 0.7), (14, 20, 0.2)])
def test_the_parts_are_those_of_many_fits_and_add_up(degree, n, noise):
    demo, random = ld.bias_variance_demo(), np.random.default_rng(1)
    demo.set(degree=degree, n=n, noise=noise)
    truth, exact, smoother = setting(demo, degree)
    fits = (exact + noise * random.normal(size=(5000, n))) @ smoother.T
    test_mse = np.mean((truth + noise * random.normal(size=fits.shape) - fits) ** 2)
    assert demo.bias2 == pytest.approx(np.mean((fits.mean(axis=0) - truth) ** 2), 0.01, 1e-4)
    assert demo.variance == pytest.approx(fits.var(axis=0).mean(), 0.05)
    assert demo.test_mse == pytest.approx(test_mse, 0.02)
    assert demo.test_mse == pytest.approx(demo.bias2 + demo.variance + demo.noise_variance)
    assert demo.measured_mse == pytest.approx(demo.test_mse, 0.03)

    np.testing.assert_allclose(named(demo, "average fit").y, smoother @ exact)
    first = named(demo, "25 fits").y[: len(truth)]
    np.testing.assert_allclose(first, smoother @ named(demo, "one sample").y[:n])


def test_the_truth_and_the_noise_come_from_the_table():
    random = np.random.default_rng(0)
    x = random.uniform(1990, 2020, 5000)
    demo = ld.bias_variance_demo(x, (x - 2000) ** 2 + random.normal(0, 3, 5000))
    truth = named(demo, "truth")
    np.testing.assert_allclose(truth.y, (truth.x - 2000) ** 2, atol=0.5)
    assert demo.noise == pytest.approx(3, 0.05) and "Simulated" in repr(demo)


def test_without_reveal_nothing_gives_the_best_degree_away():
    demo = ld.bias_variance_demo(reveal=False)
    demo.degree = 5
    assert "✓" not in repr(demo) and not demo.steps
    assert "bar" not in [trace.type for trace in demo.figure.data]


@pytest.mark.thorough
@pytest.mark.parametrize("name", awkward.TABLES)
def test_the_lessons_answers_are_those_of_numpy(name):
    data, y, x = awkward.TABLES[name]()
    demo = ld.bias_variance_demo(data, y, x[0])
    visits = {visit.step.name: visit for visit in live.rehearse(demo)}
    few, stiff = np.array([parts(demo, degree) for degree in range(15)]), demo.degree
    assert ("too stiff" in visits["bias"].text) == (few[:, :2].sum(axis=1).argmin() > stiff)
    assert visits["variance"].answer == (few[14, 1] > few[stiff, 1])
    assert few[14, 0] < 1e-9 * few[14, 1]
    assert visits["balance"].solved["degree"] == np.argmin(few.sum(axis=1))
    demo.set(**visits["more rows"].answered)
    assert visits["more rows"].answer == np.argmax(few[14] - parts(demo, 14))

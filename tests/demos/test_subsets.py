"""A demo that works on some of a large table's rows also gives exact figures for them all."""

import numpy as np
import statsmodels.api as sm

import lindemo as ld
from lindemo.live import written

_random = np.random.default_rng(4)
X = _random.lognormal(size=6000)
Y = 20 + 3 * np.log(X) + _random.normal(size=6000)


def mse(x):
    return sm.OLS(Y, sm.add_constant(x)).fit().ssr / len(Y)


def test_transform_gives_the_errors_of_all_rows():
    plain, logged = written(mse(X) ** 0.5), written(mse(np.log(X)) ** 0.5)
    assert f"is {plain} untransformed, and {logged} at" in repr(ld.transform_demo(X, Y))
    assert f"is {plain} untransformed." in repr(ld.transform_demo(X, Y, reveal=False))


def test_overfitting_gives_the_line_of_all_rows():
    assert f"a line has an MSE of {written(mse(X), '.3g')}." in repr(ld.overfitting_demo(X, Y))


def test_logistic_gives_the_fit_to_all_rows():
    fit = sm.Logit(Y > 20, sm.add_constant(X)).fit(disp=False)
    loss, weights = written(-fit.llf / len(Y)), ", ".join(written(w, ".6g") for w in fit.params)
    assert f"loss is {loss}, at the weights {weights}." in repr(ld.logistic_demo(X, Y > 20))
    assert f"loss is {loss}." in repr(ld.logistic_demo(X, Y > 20, reveal=False))

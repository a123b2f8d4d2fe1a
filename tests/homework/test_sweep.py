"""Seeded problems with right answers and planted mistakes, at scales from 1e-8 to 1e8."""

import numpy as np
import pytest
from scipy import stats

from lindemo import homework as hw
from tests.homework.verdicts import verdict


def least_squares(X, y):
    lengths = np.linalg.norm(X, axis=0)
    return np.linalg.lstsq(X / lengths, y)[0] / lengths


def six_digits(values):
    return np.vectorize(lambda value: float(f"{value:.6g}"))(values)


def planted(rng):
    """Make a problem, and give each check's other arguments, right answer and wrong answers."""
    n, d = rng.integers(12, 120), rng.integers(1, 5)
    units = 10.0 ** rng.integers(-4, 5, d)
    features = rng.normal(rng.uniform(-3, 3, d), 1, (n, d)) * units
    signal = rng.choice([-1, 1], d + 1) * rng.uniform(1, 4, d + 1)
    y = signal[0] + features / units @ signal[1:] + rng.normal(0, rng.uniform(0.1, 2), n)
    y *= 10.0 ** rng.integers(-8, 9)
    X, last = np.c_[np.ones(n), features], np.c_[features, np.ones(n)]
    swapped = np.c_[X[:, :-1], y]
    w, w_swapped = least_squares(X, y), least_squares(swapped, X[:, -1])
    guess = w * rng.uniform(0.8, 1.2, d + 1)
    e = y - X @ guess

    yield hw.check_design_matrix, [features], X, {
        "no ones": features,
        "ones last": last,
        "transposed": X.T,
        None: swapped,
    }  # fmt: skip
    weights = {
        "no ones": least_squares(features, y),
        "ones last": least_squares(last, y),
        "transposed": np.linalg.pinv(X @ X.T) @ y,
        "swapped": w_swapped,
        "star": np.linalg.inv(X.T @ X) * (X.T @ y),
        None: w + np.eye(d + 1)[0] * 0.02 * np.std(y - X @ w),
    }
    if d > 1:
        weights["wrong order"] = least_squares(X[:, [0, *range(d, 0, -1)]], y)
    yield hw.check_weights, [features, y], w, weights
    yield hw.check_hand_tuned, [features, y], w, {None: w * 1.5}
    yield hw.check_predictions, [features, y], X @ w, {
        "no ones": features @ least_squares(features, y),
        "ones last": last @ w,
        "star": X * w,
        "broadcast": features @ w[1:, None] + np.full(n, w[0]),
        "swapped": swapped @ w_swapped,
    }  # fmt: skip
    yield hw.check_mse, [guess, features, y], np.mean(e**2), {
        "sse": e @ e,
        "half": e @ e / (2 * n),
        "rmse": np.sqrt(e @ e / n),
        "mae": np.abs(e).mean(),
        "n - 1": e @ e / (n - 1),
        "broadcast": np.mean((y[:, None] - X @ guess) ** 2),
    }  # fmt: skip


def planted_in_functions(rng):
    """The same for an instructor's own references, with no mistakes given."""
    n, p = 5 * rng.integers(3, 24), rng.integers(2, 6)
    X = np.c_[np.ones(n), rng.normal(rng.uniform(-1, 1, p - 1), 1, (n, p - 1))]
    scale = 10.0 ** rng.integers(-8, 9)
    y = scale * (X @ (rng.choice([-1, 1], p) * rng.uniform(1, 4, p)) + rng.normal(size=n))
    w = scale * rng.normal(size=p)

    def gradient(w):
        return 2 * X.T @ (X @ w - y) / n

    def in_place(w):
        w -= least_squares(X, y)
        return 2 * X.T @ X @ w / n

    yield hw.check_gradient, [lambda w: np.mean((y - X @ w) ** 2), [w, 0 * w]], gradient, {
        "sign": lambda w: -gradient(w),
        "factor 2": lambda w: gradient(w) / 2,
        "factor n": lambda w: gradient(w) * n,
        "column": lambda w: gradient(w)[:, None],
        "changes inputs": in_place,
        "no return": lambda w: None,
        "ignores an argument": lambda _: gradient(2 * w),
    }  # fmt: skip

    def ridge(lam, X, y, n=n, first=0):
        return np.linalg.solve(X.T @ X + n * lam * np.diag([first] + [1] * (p - 1)), X.T @ y)

    def by_centring(lam, X, y):
        centred = X[:, 1:] - X[:, 1:].mean(axis=0)
        slopes = np.linalg.inv(centred.T @ centred / n + lam * np.eye(p - 1)) @ (y @ centred) / n
        return [y.mean() - X[:, 1:].mean(axis=0) @ slopes, *slopes]

    yield hw.check_function, [ridge, [(10 ** rng.uniform(-2, 1), X, y)]], by_centring, {
        "penalised intercept": lambda *case: ridge(*case, first=1),
        "λ for nλ": lambda *case: ridge(*case, n=1),
        "ignores an argument": lambda lam, X, y: ridge(0, X, y),
    }  # fmt: skip

    def scaled(train, test, ddof=0):
        return (test - train.mean(axis=0)) / train.std(axis=0, ddof=ddof)

    tables = (X[5:, 1:] * scale, X[:5, 1:] * scale)
    yield hw.check_function, [scaled, [tables]], lambda a, b: stats.zmap(b, a), {
        "scaled by test rows": lambda train, test: scaled(test, test),
        "ddof": lambda train, test: scaled(train, test, 1),
        "transposed": lambda train, test: scaled(train, test).T,
    }  # fmt: skip

    def step(w, X, y, rate):
        return w - rate * gradient(w)

    def in_turn(w, X, y, rate):
        w = w.copy()
        for j in range(p):
            w[j] -= rate * gradient(w)[j]
        return w

    def by_rows(w, X, y, rate):
        return w + 2 * rate * np.mean((y - X @ w)[:, None] * X, axis=0)

    yield hw.check_function, [step, [(w, X, y, 0.1)]], by_rows, {"one after another": in_turn}

    def validated(X, y, k, held=True):
        parts = [np.arange(n) * k // n == fold for fold in range(k)]
        errors = [(y - X @ least_squares(X[~part], y[~part]))[part == held] for part in parts]
        return np.mean(np.concatenate(errors) ** 2)

    yield hw.check_function, [validated, [(X, y, 5)]], validated, {
        "training rows": lambda *case: validated(*case, held=False),
    }  # fmt: skip

    def interval(X, y, row, own=1, lost=p, t=None):
        best = least_squares(X, y)
        variance = np.sum((y - X @ best) ** 2) / (n - lost)
        reach = (t or true_t) * np.sqrt(variance * (own + row @ np.linalg.inv(X.T @ X) @ row))
        return row @ best - reach, row @ best + reach

    true_t = stats.t.ppf(0.975, n - p)
    yield hw.check_function, [interval, [(X, y, X[0] * 1.5)]], interval, {
        "z for t": lambda *case: interval(*case, t=1.96),
        "n for n - p": lambda *case: interval(*case, lost=0),
        "confidence interval": lambda *case: interval(*case, own=0),
    }  # fmt: skip

    yield hw.check_value, [y.var()], np.mean(y**2) - y.mean() ** 2, {
        "sign": -y.var(),
        "factor 2": y.var() / 2,
        "factor n": y.var() * n,
        "ddof": y.var(ddof=1),
        "square root": y.std(),
    }  # fmt: skip


@pytest.mark.parametrize("problems", [40, pytest.param(1000, marks=pytest.mark.thorough)])
def test_no_verdict_is_wrong_and_planted_mistakes_are_named(problems, record_property):
    rng = np.random.default_rng(0)
    named = {}
    for trial in range(problems):
        for check, arguments, right, wrong in [*planted(rng), *planted_in_functions(rng)]:
            written = six_digits(right) if trial % 4 == 0 and not callable(right) else right
            assert verdict(check, written, *arguments) == "right", (trial, check)
            for name, answer in wrong.items():
                found = verdict(check, answer, *arguments)
                assert found != "right", (trial, check, name)
                named.setdefault((check.__name__, name), []).append(found == name)
    every = np.concatenate(list(named.values()))
    record_property("named", f"{every.sum()} of {every.size}")
    record_property(
        "worst kind", min((float(np.mean(hits)), str(key)) for key, hits in named.items())
    )
    assert {key: np.mean(hits) for key, hits in named.items() if np.mean(hits) < 0.95} == {}

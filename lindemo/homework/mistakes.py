"""The mistakes that the checks know. A wrong answer gets the hint of the first that fits."""

from collections.abc import Iterator

import numpy as np

from lindemo.homework.attempt import Attempt
from lindemo.homework.calls import STAR
from lindemo.homework.mistake import Mistake
from lindemo.homework.value_mistakes import BROADCAST, DIGITS, VALUE_MISTAKES
from lindemo.maths import ols
from lindemo.maths.ols import Array


def known(kind: str) -> list[Mistake]:
    """List the mistakes for one kind of answer, with any that the instructor has added."""
    return [mistake for mistake in MISTAKES if mistake.kind == kind]


def _fit(features: Array, y: Array, intercept: bool) -> Array:
    return ols.solve(features.reshape(len(y), -1), y, intercept).weights


def _without_ones(a: Attempt) -> Array:
    return _fit(a.data.features, a.y, False)


def _swapped(a: Attempt) -> Iterator[tuple[Array, Array]]:
    """For each feature, the design matrix with y in its place, and the weights that predict it."""
    for j in range(a.data.intercept, min(a.p, 12)):
        X = a.X.copy()
        X[:, j] = a.y
        yield X, _fit(X, a.X[:, j], False)


def _reordered(a: Attempt) -> bool:
    """Try the answer in the order of the true weights' sizes, and in the usual wrong orders."""
    if a.answer.shape != (a.p,):
        return False
    by_size = np.sort(a.answer)[a.w.argsort().argsort()]
    return a.solves(by_size) or a.solves(a.answer[::-1])


def _same_rows(given: Array, true: Array) -> bool:
    def in_order(values: Array) -> Array:
        return values[np.lexsort(np.atleast_2d(values.T))]

    return given.shape == true.shape and np.allclose(in_order(given), in_order(true), atol=0)


def _penalised_predictions(a: Attempt) -> bool:
    return a.answer.shape == (a.n,) and a.penalised(
        _fit(a.data.features, a.answer, a.data.intercept)
    )


def _for_scaled_features(a: Attempt) -> bool:
    """Try the weights for centred features, and for those standardised with either ddof."""
    scales = [1, *(a.data.features.std(axis=0, ddof=ddof) for ddof in (0, 1))]
    return any(a.equals(np.r_[a.y.mean(), a.best.slopes * scale]) for scale in scales)


def _size_of_table(a: Attempt) -> bool:
    """Try the number of cells, which `table.size` is, in place of a column that is named size."""
    j = a.data.weight_names.index("size")
    without = a.e + a.w[j] * a.X[:, j]
    return any(a.equals(_mse(without - a.w[j] * a.n * width)) for width in range(2, a.p + 10))


def _elsewhere(a: Attempt) -> Iterator[tuple[Array, Array]]:
    """Give X and y for the whole table that the rows are part of, and for the rest of it."""
    if a.whole is not None and a.whole.design.shape[1] == a.p:
        yield a.whole.design, a.whole.y
        rest = ~a.whole.raw.index.isin(a.data.raw.index)
        if rest.any():
            yield a.whole.design[rest], a.whole.y[rest]


def _mse(errors: Array) -> float:
    return float(np.mean(errors**2))


NO_ONES = "The column of ones is missing, so the model has no intercept. Put it first in X."
ONES_LAST = "The intercept is in the wrong place. The column of ones, and its weight, come first."
ORDER = "The values are right, but not their order. Follow the order of the columns in x."
TRANSPOSED = "X seems to be transposed. It needs a row per observation and a column per weight."
SWAPPED = "x and y seem to be swapped. X holds what you know; y is what you want to predict."
SINGULAR = (
    "The columns of X are dependent here, so XᵀX is singular: it has no inverse, and what inv "
    "returns means nothing. np.linalg.lstsq(X, y) still works."
)
FITTED_ELSEWHERE = "This model was fitted to other rows than those asked for. Check which you use."
SAW_TEST_ROWS = "This model was fitted to the rows that it is tested on. Fit to training rows only."
ROW_ORDER = "The rows are right, but not their order. Have you sorted or shuffled the table?"
PENALISED = (
    "This fit has a penalty, as Ridge and Lasso have. Least squares has none: in scikit-learn, "
    "it is LinearRegression."
)
EXTRA_ONES = "There is a column of ones too many. Count the columns of X."

# fmt: off
MISTAKES = [
    Mistake("design", "too few digits", lambda a: a.rounds(a.X), DIGITS),
    Mistake("design", "no ones", lambda a: a.equals(a.data.features), NO_ONES),
    Mistake("design", "ones last",
            lambda a: a.data.intercept and a.equals(np.roll(a.X, -1, axis=1)), ONES_LAST),
    Mistake("design", "transposed", lambda a: a.equals(a.X.T), TRANSPOSED),
    Mistake("design", "extra ones", lambda a: a.equals(np.c_[np.ones(a.n), a.X]), EXTRA_ONES),
    Mistake("design", "wrong order", lambda a: _same_rows(a.answer.T, a.X.T), ORDER),
    Mistake("design", "row order", lambda a: _same_rows(a.answer, a.X), ROW_ORDER),
    Mistake("design", "extra columns", lambda a: len(a.answer) == a.n and a.answer.size > a.X.size,
            "There are too many columns. X does not hold y, and a text column gets one column "
            "fewer than it has values."),

    Mistake("weights", "too few digits",
            lambda a: not a.tuned and a.rounds_an_optimum(a.answer), DIGITS),
    Mistake("weights", "other rows",
            lambda a: any(a.equals(_fit(X, y, False)) for X, y in _elsewhere(a)), FITTED_ELSEWHERE),
    Mistake("weights", "star", lambda a: a.answer.shape in [(a.p, a.p), (a.p, a.n), (a.n, a.p)],
            STAR),
    Mistake("weights", "no ones", lambda a: a.data.intercept and a.equals(_without_ones(a)),
            NO_ONES),
    Mistake("weights", "slopes only", lambda a: a.data.intercept and a.equals(a.w[1:]),
            "These are only the slopes. Put the intercept (scikit-learn's intercept_) first."),
    Mistake("weights", "zero intercept",
            lambda a: a.data.intercept and a.equals(np.r_[0, a.w[1:]]),
            "The slopes are right, but the intercept is 0. scikit-learn keeps it in intercept_, "
            "even if X has a column of ones."),
    Mistake("weights", "ones last",
            lambda a: a.data.intercept and a.solves(np.roll(a.answer, 1)), ONES_LAST),
    Mistake("weights", "wrong order", _reordered, ORDER),
    Mistake("weights", "swapped", lambda a: any(a.equals(w) for _, w in _swapped(a)), SWAPPED),
    Mistake("weights", "swapped", lambda a: a.equals(a.y @ a.X / (a.y @ a.y)), SWAPPED),
    Mistake("weights", "penalised", lambda a: a.penalised(a.answer), PENALISED),
    Mistake("weights", "scaled", _for_scaled_features,
            "These weights are for centred or standardised features. Fit the columns as they are."),
    Mistake("weights", "predictions", lambda a: a.equals(a.h),
            "These are the predictions. The question asks for the weights that make them."),
    Mistake("weights", "transposed", lambda a: a.answer.shape == (a.n,) != (a.p,), TRANSPOSED),
    Mistake("weights", "extra ones", lambda a: a.answer.shape == (a.p + 1,),
            "There is one weight too many. Has X a column too many, such as extra ones?"),
    Mistake("weights", "singular",
            lambda a: not a.tuned and a.answer.shape == (a.p,) and a.best.rank < a.p, SINGULAR),

    Mistake("predictions", "too few digits", lambda a: a.rounds(a.h), DIGITS),
    Mistake("predictions", "other rows",
            lambda a: any(a.equals(a.X @ _fit(X, y, False)) for X, y in _elsewhere(a)),
            FITTED_ELSEWHERE),
    Mistake("predictions", "star", lambda a: a.answer.shape == (a.n, a.p), STAR),
    Mistake("predictions", "broadcast", lambda a: a.answer.shape == (a.n, a.n), BROADCAST),
    Mistake("predictions", "observations", lambda a: a.equals(a.y),
            "These are the observed values. Predictions come from X and the weights."),
    Mistake("predictions", "residuals", lambda a: a.equals(a.e) or a.equals(-a.e),
            "These are the errors. The question asks for the predictions themselves."),
    Mistake("predictions", "no ones",
            lambda a: a.equals(a.data.features @ _without_ones(a)), NO_ONES),
    Mistake("predictions", "slopes only", lambda a: a.equals(a.data.features @ a.best.slopes),
            "The intercept has been left out of these predictions."),
    Mistake("predictions", "ones last",
            lambda a: a.data.intercept and any(a.equals(a.X @ np.roll(a.w, k)) for k in (1, -1)),
            ONES_LAST),
    Mistake("predictions", "wrong order", lambda a: a.equals(a.X @ a.w[::-1]),
            "The weights are not in the order of X's columns."),
    Mistake("predictions", "swapped", lambda a: any(a.equals(X @ w) for X, w in _swapped(a)),
            SWAPPED),
    Mistake("predictions", "penalised", _penalised_predictions, PENALISED),
    Mistake("predictions", "row order", lambda a: _same_rows(a.answer, a.h), ROW_ORDER),
    Mistake("predictions", "singular", lambda a: a.answer.shape == (a.n,) and a.best.rank < a.p,
            SINGULAR),
    Mistake("predictions", "rounded weights",
            lambda a: a.answer.shape == (a.n,) and _mse(a.answer - a.h) < 0.01 * a.best.mse,
            "These are close, but not exact. If you typed rounded weights, use the full ones."),

    Mistake("mse", "too few digits", lambda a: a.rounds(_mse(a.e)), DIGITS),
    Mistake("mse", "other rows",
            lambda a: any(a.equals(_mse(y - X @ a.w)) for X, y in _elsewhere(a)),
            "This is the MSE on other rows than those asked for. A model always does well on the "
            "rows that it was fitted to, so check which rows you score."),
    Mistake("mse", "fitted to test rows",
            lambda a: any(a.equals(_mse(a.y - a.X @ _fit(X, y, False))) for X, y in _elsewhere(a)),
            SAW_TEST_ROWS),
    Mistake("mse", "fitted again", lambda a: a.equals(a.best.mse),
            "This is the MSE of a model that was fitted to these very rows. Use the weights that "
            "the question is about, and do not fit again."),
    Mistake("mse", "no mean", lambda a: a.answer.shape == (a.n,) != (1,),
            "This has a value for every row. The MSE is one number: their mean."),
    Mistake("mse", "sse", lambda a: a.equals(a.e @ a.e),
            "This is the sum of the squared errors. The MSE is their mean."),
    Mistake("mse", "half", lambda a: a.equals(_mse(a.e) / 2),
            "This has a factor of ½, which some books add to tidy the gradient. The MSE has none."),
    Mistake("mse", "rmse", lambda a: a.equals(_mse(a.e) ** 0.5),
            "This is the RMSE. The MSE takes no square root."),
    Mistake("mse", "mae", lambda a: a.equals(np.abs(a.e).mean()),
            "This is the mean absolute error. The MSE squares each error."),
    Mistake("mse", "n - 1", lambda a: a.equals(a.e @ a.e / (a.n - 1)),
            "This divides by n − 1, as a sample variance does. The MSE is a plain mean."),
    Mistake("mse", "n - p", lambda a: a.equals(a.e @ a.e / (a.n - a.p)),
            "This divides by n less the number of weights. The MSE is a plain mean."),
    Mistake("mse", "broadcast",
            lambda a: a.equals(a.y.var() + a.h.var() + a.e.mean() ** 2), BROADCAST),
    Mistake("mse", "star", lambda a: a.equals(_mse(a.y[:, None] - a.X * a.w)), STAR),
    Mistake("mse", "no ones",
            lambda a: a.data.intercept and a.equals(_mse(a.e + a.w[0])),
            "The intercept has been left out of the predictions."),
    Mistake("mse", "ones last",
            lambda a: a.data.intercept and a.equals(_mse(a.y - a.X @ np.roll(a.w, 1))), ONES_LAST),
    Mistake("mse", "size of the table", _size_of_table,
            'In pandas, table.size is the number of cells. The column is table["size"].'),
    Mistake("mse", "square of the mean", lambda a: a.equals(a.e.mean() ** 2),
            "This squares the mean error. Square each error first, then take the mean."),

    *VALUE_MISTAKES,
]
# fmt: on

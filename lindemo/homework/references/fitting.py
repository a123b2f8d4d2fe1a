"""References for scaling, gradient descent, ridge and validation."""

from functools import partial

import numpy as np
from numpy.random import RandomState

from lindemo.homework.calls import Arguments
from lindemo.homework.mistakes import SAW_TEST_ROWS
from lindemo.homework.references.reference import Slip, reference, simulate
from lindemo.maths import ols
from lindemo.maths.ols import Array

_LEAKED = (
    "The scaling was learnt from the test rows. Take the means and standard deviations from the "
    "training rows alone, and use those for both."
)
_PENALISED = (
    "The intercept is being penalised. Leave it out of the penalty, or the fit would depend on "
    "where y's zero is: put a 0 at the top left of the identity matrix."
)
_TRAINING = (
    "This scores the model on the rows that it was fitted to, which flatters it. Score it on the "
    "rows that were held out."
)


def _two_tables(random: RandomState) -> Arguments:
    features = 10 * simulate(random)[0][:, 1:]
    return features[6:], features[:6]


def _scaled(new: Array, by: Array, ddof: int = 0, centre: Array | None = None) -> Array:
    return (new - (by if centre is None else centre).mean(axis=0)) / by.std(axis=0, ddof=ddof)


_LEAKS: list[Slip] = [
    ("scaled by test rows", partial(wrong, ddof=ddof), _LEAKED)
    for ddof in (0, 1)
    for wrong in (
        lambda train, new, ddof: _scaled(new, new, ddof),
        lambda train, new, ddof: _scaled(new, np.r_[train, new], ddof),
        lambda train, new, ddof: _scaled(new, new, ddof, centre=train),
        lambda train, new, ddof: _scaled(new, train, ddof, centre=new),
    )
]


@reference(
    _two_tables,
    *_LEAKS,
    (
        "no axis",
        lambda train, new: (new - train.mean()) / train.std(),
        "Each column needs its own mean and standard deviation: use axis=0.",
    ),
    (
        "variance",
        lambda train, new: (new - train.mean(axis=0)) / train.var(axis=0),
        "This divides by the variance. Divide by its square root, the standard deviation.",
    ),
)
def standardise(train: Array, new: Array) -> Array:
    """Scale (m, d) new rows by the means and standard deviations (÷ n) of (n, d) training rows.

    >>> standardise([[1], [3]], [[5]])
    array([[3.]])
    """
    return _scaled(new, train)


@reference(_two_tables, *_LEAKS)
def _standardise_as_pandas(train: Array, new: Array) -> Array:
    return _scaled(new, train, ddof=1)


def _run(random: RandomState) -> Arguments:
    X, y = simulate(random)
    start, rate = random.normal(size=X.shape[1]), round(random.uniform(0.02, 0.1), 3)
    return X, y, start, rate, random.randint(2, 9)


def _descend(
    X: Array,
    y: Array,
    start: Array,
    rate: float,
    steps: int = 1,
    *,
    pull: float = 2,
    together: bool = True,
) -> Array:
    w, gram, moments = start.copy(), X.T @ X / len(y), X.T @ y / len(y)
    for _ in range(steps):
        for j in [slice(None)] if together else range(len(w)):
            w[j] -= rate * pull * (gram[j] @ w - moments[j])
    return w


def _descent_slips(pull: float) -> list[Slip]:
    return [
        (
            "one after another",
            partial(_descend, pull=pull, together=False),
            "The weights are updated one after another, so the later ones see a changed w. Work "
            "out the whole gradient first, then move all of the weights at once.",
        ),
        (
            "uphill",
            partial(_descend, pull=-pull),
            "These steps go uphill. Subtract the gradient, and check its sign.",
        ),
    ]


@reference(_run, *_descent_slips(2))
def descend(X: Array, y: Array, start: Array, rate: float, steps: int = 1) -> Array:
    """Give the (p,) weights after this many steps of w ← w − rate·∇MSE(w) from the start.

    >>> descend([[1]], [8], [0], 0.25, 3)
    array([7.])
    """
    return _descend(X, y, start, rate, steps)


@reference(_run, *_descent_slips(1))
def _descend_half(X: Array, y: Array, start: Array, rate: float, steps: int = 1) -> Array:
    return _descend(X, y, start, rate, steps, pull=1)


def _penalised(random: RandomState) -> Arguments:
    return *simulate(random), round(random.uniform(0.1, 2), 2)


def _ridge(X: Array, y: Array, penalty: float, *, mean: bool, free: int = 1) -> Array:
    """The penalty is as if each weight but the `free` first had a row that pulls it to 0."""
    pulls = np.sqrt(penalty * (len(y) if mean else 1)) * np.eye(X.shape[1])[free:]
    return _fit(np.r_[X, pulls], np.r_[y, np.zeros(len(pulls))])


_ALL_PENALISED: list[Slip] = [
    ("penalised intercept", partial(_ridge, mean=mean, free=0), _PENALISED)
    for mean in (True, False)
]
_NO_IDENTITY: Slip = (
    "no identity",
    lambda X, y, penalty: np.linalg.solve(X.T @ X + len(y) * penalty, X.T @ y),
    "The penalty has been added to every entry of XᵀX. It belongs on the diagonal alone.",
)


@reference(
    _penalised,
    *_ALL_PENALISED,
    _NO_IDENTITY,
    (
        "λ for nλ",
        partial(_ridge, mean=False),
        "This has λ where it needs nλ. The loss is the mean of the squared errors, not their "
        "sum, so the normal equations, and scikit-learn's alpha, take nλ.",
    ),
)
def ridge(X: Array, y: Array, penalty: float) -> Array:
    """Give the (p,) weights that minimise MSE + penalty·‖slopes‖²; the intercept goes free.

    >>> ridge([[1, -1], [1, 1]], [1, 5], 1).round(6)
    array([3., 1.])
    """
    return _ridge(X, y, penalty, mean=True)


@reference(
    _penalised,
    *_ALL_PENALISED,
    (
        "nλ for λ",
        partial(_ridge, mean=True),
        "This has nλ where it needs λ. Here the loss is the sum of the squared errors.",
    ),
)
def _ridge_on_sum(X: Array, y: Array, penalty: float) -> Array:
    return _ridge(X, y, penalty, mean=False)


def _fit(X: Array, y: Array) -> Array:
    return ols.solve(X, y, intercept=False).weights


def _score(X: Array, y: Array, X_test: Array, y_test: Array) -> float:
    return float(np.mean((y_test - X_test @ _fit(X, y)) ** 2))


def _split(random: RandomState) -> Arguments:
    X, y = simulate(random)
    return X[6:], y[6:], X[:6], y[:6]


@reference(
    _split,
    ("training rows", lambda X, y, *_: _score(X, y, X, y), _TRAINING),
    ("fitted to test rows", lambda _, __, X, y: _score(X, y, X, y), SAW_TEST_ROWS),
    (
        "fitted to test rows",
        lambda X, y, *test: _score(np.r_[X, test[0]], np.r_[y, test[1]], *test),
        SAW_TEST_ROWS,
    ),
)
def held_out_mse(X: Array, y: Array, X_test: Array, y_test: Array) -> float:
    """Give the MSE on the test rows of least squares that was fitted to X and y.

    >>> round(held_out_mse([[1], [1]], [1, 3], [[1]], [5]), 6)
    9.0
    """
    return _score(X, y, X_test, y_test)


def _dealt(random: RandomState) -> Arguments:
    # In folds of one size, the mean of their MSEs is the MSE over all rows: either is right.
    count = random.randint(3, 6)
    X, y = simulate(random, count)
    return X, y, random.permutation(len(y)) % count


def _validate(
    X: Array, y: Array, folds: Array | int, *, fit_held: bool = False, score_held: bool = True
) -> float:
    if isinstance(folds, int | np.integer):
        blocks = np.array_split(y, folds)
        folds = np.repeat(np.arange(folds, dtype=float), [len(block) for block in blocks])
    scores = []
    for fold in np.unique(folds):
        fitted, scored = (folds == fold) == fit_held, (folds == fold) == score_held
        scores.append(_score(X[fitted], y[fitted], X[scored], y[scored]))
    return float(np.mean(scores))


_MISSCORED: list[Slip] = [
    ("training rows", partial(_validate, score_held=False), _TRAINING),
    ("training rows", partial(_validate, fit_held=True), _TRAINING),
    ("training rows", lambda X, y, _: _score(X, y, X, y), _TRAINING),
    (
        "folds swapped",
        partial(_validate, fit_held=True, score_held=False),
        "This fits to one fold and scores the rest. Do it the other way round.",
    ),
]


@reference(_dealt, *_MISSCORED)
def cross_validate(X: Array, y: Array, folds: Array | int) -> float:
    """Give the mean over folds of the MSE on one fold of least squares fitted to the others.

    `folds` has each row's fold, or is a number of blocks to cut the rows into, as `KFold` does.

    >>> round(cross_validate([[1], [1]], [1, 4], [0, 1]), 6)
    9.0
    """
    return _validate(X, y, folds)


@reference(lambda random: (*simulate(random, 5), 5), *_MISSCORED)
def _cross_validate_in_blocks(X: Array, y: Array, count: int) -> float:
    return _validate(X, y, int(count))

"""Logistic regression: a linear score, squashed into a chance, and judged by cross-entropy."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lindemo.maths import inference, ols
from lindemo.maths.ols import Array
from lindemo.maths.ranks import spread_by_rank

_STEPS = 60
#: A score past this is a chance within 1e-6 of certainty, which suggests separated classes.
_SURE = 14
#: Where no weights are best, those that come this near to the floor stand in for them.
_NEAR_FLOOR = 0.004


def chance(scores: Any) -> Any:
    """Squash scores, plain or formulas, into chances between 0 and 1.

    >>> chance(np.array([0.0, 800.0]))
    array([0.5, 1. ])
    """
    return (1 + np.tanh(scores / 2)) / 2


def score_of(chances: Any) -> Any:
    """Undo `chance`, for chances that are kept 1% away from certainty."""
    held = np.clip(chances, 0.01, 0.99)
    return np.log(held / (1 - held))


def cross_entropy(scores: Any, y: Array, counts: Array | None = None) -> Any:
    """Average −log of the chance given to what happened, for (n,) scores and 0s and 1s.

    `counts` say how many rows each stands for.

    >>> float(cross_entropy(np.zeros(2), np.array([0, 1])).round(4))
    0.6931
    """
    return np.average(np.logaddexp(0, (1 - 2 * y) * scores), weights=counts)


def roc(scores: Any, y: Array, counts: Array) -> tuple[Any, Any]:
    """Return the false and the true positive rates as a threshold rises through the scores."""
    order = np.argsort(scores)
    # Rows with equal scores fall on the same side of any threshold.
    below = np.searchsorted(scores[order], scores[order])

    def rate(rows: Array) -> Any:
        passed = np.append(0, np.cumsum((rows + 0 * scores)[order]))[below]
        return np.append(1 - passed / np.sum(rows), 0)

    return rate(counts * (1 - y)), rate(counts * y)


@dataclass(frozen=True, eq=False)
class LogisticFit:
    """The (n,) linear `scores` with the least cross-entropy, `loss`.

    If the classes are `separated`, steeper is always better: `loss` is then the floor that no
    weights reach, and `scores` come near it.
    """

    scores: Array
    loss: float
    separated: bool


class LogisticSample:
    """At most `limit` `rows` of a fitted table, each standing for `counts` of its own class.

    The rarer class gets up to half of them, and within each they are spread by the best score.
    """

    def __init__(self, fit: LogisticFit, y: Array, limit: int) -> None:
        rare, common = sorted((np.flatnonzero(y == value) for value in (0, 1)), key=len)
        room = min(len(rare), limit // 2) if len(y) > limit else len(rare)
        counts = np.zeros(len(y))
        for members, most in [(rare, room), (common, limit - room)]:
            chosen, each = spread_by_rank(fit.scores[members], most)
            counts[members[chosen]] = each
        self.rows = rows = np.flatnonzero(counts)
        self.y, self.best, self.counts = y[rows], fit.scores[rows], counts[rows]
        self.whole, self._floor = len(rows) == len(y), fit.loss
        # Over all the rows, the best fit's errors are orthogonal to every score. So its chances
        # can stand in for y, which leaves no noise to sample and puts the bottom where it is.
        self.targets = self.y if self.whole or fit.separated else chance(self.best)
        self._shift = float(cross_entropy(fit.scores, y) - self._sampled(self.best))

    def loss(self, scores: Any) -> Any:
        """Return the whole table's cross-entropy, which is exact at the best scores."""
        if self.whole:
            return cross_entropy(scores, self.y)
        return np.maximum(self._sampled(scores) + self._shift, self._floor)

    def _sampled(self, scores: Any) -> Any:
        tilt = self.counts * (self.y - self.targets) / self.counts.sum()
        return cross_entropy(scores, self.y, self.counts) + scores @ tilt


def fit_logistic(X: Array, y: Array) -> LogisticFit:
    """Fit (n,) 0s and 1s on (n, d) features and an intercept, by Newton's method.

    >>> fit = fit_logistic(np.array([[0.0], [0], [0], [1], [1]]), np.array([1.0, 0, 0, 1, 0]))
    >>> chance(fit.scores[[0, -1]]).round(3)
    array([0.333, 0.5  ])
    """
    # In an orthonormal basis, neither units nor dependent columns trouble the steps.
    basis = inference.basis(ols.solve(X, y, True), X)
    unit = basis[:, 0] @ basis[:, 0]
    path, settled = [np.zeros(len(y))], False
    for _ in range(_STEPS):
        scores, p = path[-1], chance(path[-1])
        curvature = basis.T @ (basis * (p * (1 - p))[:, None])
        move, _, _, bends = np.linalg.lstsq(curvature, basis.T @ (y - p))
        step = basis @ move
        # A tiny step on ground that curves up every way ends at a true bottom.
        if settled := bool(abs(step).max() < 1e-5 and bends.min() > 1e-8 * unit):
            path.append(scores + step)
            break
        shorter = (scores + step / 2**halvings for halvings in range(30))
        now = cross_entropy(scores, y)
        better = next((each for each in shorter if cross_entropy(each, y) < now), None)
        if better is None:
            break
        path.append(better)

    loss = float(cross_entropy(path[-1], y))
    doubtful = not settled and bool(abs(path[-1]).max() > _SURE)
    all_right = bool(np.all((2 * y - 1) * path[-1] > 0))
    separated = doubtful and (all_right or _can_separate(basis, y))
    if separated:
        path = [next(each for each in path if cross_entropy(each, y) < loss + _NEAR_FLOOR)]
    return LogisticFit(path[-1], 0.0 if loss < 1e-12 else loss, separated)


def _can_separate(basis: Array, y: Array) -> bool:
    """Tell whether some score is never on the wrong side of 0, and sometimes on the right one."""
    from scipy.optimize import linprog

    sided = basis * (2 * y - 1)[:, None]
    found = linprog(-sided.sum(axis=0), -sided, np.zeros(len(y)), bounds=(-1, 1)).x
    margins = np.zeros(1) if found is None else sided @ found
    return bool(margins.max() > 1e-9 and margins.min() > -1e-13)

"""The many right ways to lay out one model: any baseline for text, and any labels for weights."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lindemo.homework.answers import as_numbers, labels_of, pair_up
from lindemo.homework.attempt import Attempt
from lindemo.inputs import Features, Problem
from lindemo.maths import ols
from lindemo.maths.ols import Array

_INTERCEPTS = ("intercept", "const", "constant", "ones", "bias")
# What statsmodels and scikit-learn wrap a name in: C(day, Treatment("Mon"))[T.Tue], cat__day_Tue.
_WRAPPING = re.compile(r"^\w+?__|\b[CQI]\(|, *Treatment\([^)]*\)|\[T\.|[\s_=()\[\]'\"]")
_NUMBERED = re.compile(r"(?:w|b|beta|theta|β|θ)(\d+)")


@dataclass(frozen=True, eq=False)
class _Text:
    """A text column, whose baseline has no feature."""

    positions: list[int]  # among the features
    baseline: str  # the name that its feature would have
    levels: Array  # (n, k + 1): a 0/1 column for each position, then the baseline's


def _texts(data: Features) -> Iterator[_Text]:
    for name, level in data.encoding.baselines.items():
        if positions := list(data.encoding.groups.get(name, ())):
            block = data.features[:, positions]
            yield _Text(positions, f"{name}={level}", np.c_[block, 1 - block.sum(axis=1)])


def read_weights(answer: object, problem: Problem) -> tuple[Array, Problem]:
    """Give the (p,) weights, and the problem with the features that they go with."""
    weights = np.atleast_1d(as_numbers(answer, "your weights").squeeze())
    labels = next((axis for axis in labels_of(answer) if (len(axis),) == weights.shape), None)
    if labels is not None and any(isinstance(label, str) for label in labels):
        return _by_label(weights, [str(label) for label in labels], problem)
    if weights.shape == (len(problem.weight_names),) and problem.encoding.baselines:
        recoded = _as_fitted(weights, problem)
        attempt = Attempt(weights, recoded)
        if attempt.solves(weights) or attempt.rounds(attempt.w):
            return weights, recoded
    return weights, problem


def _by_label(weights: Array, labels: list[str], problem: Problem) -> tuple[Array, Problem]:
    texts, wanted = list(_texts(problem)), list(problem.weight_names)
    # An array's columns have no names of their own: x1 is the first here, but elsewhere the second.
    names = [*wanted, *(text.baseline for text in texts)] if problem.encoding.labelled else []
    spelt = dict.fromkeys(_INTERCEPTS if problem.intercept else (), wanted[0])
    spelt |= _by_number(labels, wanted) | {_bare(name): name for name in names}
    labels = [
        label if label in names else spelt.get(_bare(label), f"? {label}") for label in labels
    ]

    features, ones = problem.features.copy(), int(problem.intercept)
    for text in (text for text in texts if text.baseline in labels):
        if left_out := [j for j in text.positions if wanted[ones + j] not in labels]:
            features[:, left_out[0]], wanted[ones + left_out[0]] = text.levels[:, -1], text.baseline
        else:
            features, wanted = np.c_[features, text.levels[:, -1]], [*wanted, text.baseline]
    if len(labels) != len(wanted):
        return weights, problem
    return weights[pair_up(labels, wanted)], replace(problem, features=features)


def _bare(label: str) -> str:
    return _WRAPPING.sub("", label).casefold()


def _by_number(labels: list[str], wanted: list[str]) -> dict[str, str]:
    """Give the weight that each label stands for, if all are numbered as w0, w1, w2 are."""
    found = [match for label in labels if (match := _NUMBERED.fullmatch(_bare(label)))]
    in_order = [match[0] for match in sorted(found, key=lambda match: int(match[1]))]
    return dict(zip(in_order, wanted, strict=True)) if len(found) == len(wanted) else {}


def _as_fitted(weights: Array, problem: Problem) -> Problem:
    """Find the baselines, and the places of the 0/1 columns, that best explain these weights."""
    features, slopes = problem.features.copy(), weights[int(problem.intercept) :]
    placed: dict[int, int] = {}  # for each position among the slopes, its feature
    for text in _texts(problem):
        best = ols.solve(features, problem.y, problem.intercept)
        effects = np.append(best.slopes[text.positions], 0)
        free = np.array([i for i in range(len(slopes)) if i not in placed])
        # gaps[b, k, i]: how far slope i is from the effect of level k against baseline b.
        gaps = [np.abs((effects - effect)[:, None] - slopes[free]) for effect in effects]
        misses = [np.delete(gap.min(axis=1), b).sum() for b, gap in enumerate(gaps)]
        baseline = int(np.argmin(misses))
        features[:, text.positions] = np.delete(text.levels, baseline, axis=1)
        for j, gap in zip(text.positions, np.delete(gaps[baseline], baseline, axis=0), strict=True):
            placed[next(int(i) for i in free[gap.argsort()] if i not in placed)] = j
    rest = (j for j in range(len(slopes)) if j not in placed.values())
    order = [placed[i] if i in placed else next(rest) for i in range(len(slopes))]
    return replace(problem, features=features[:, order])


def is_design(attempt: Attempt) -> bool:
    """Compare column by column. The 0/1 columns of text may come anywhere, for any baseline."""
    data, columns = attempt.data, list(attempt.answer.T)
    texts = list(_texts(data))
    for text in texts:
        levels = {(level + 0).tobytes() for level in text.levels.T}
        for _ in text.positions:
            found = next((i for i, c in enumerate(columns) if (c + 0).tobytes() in levels), None)
            if found is None:
                return False
            levels.remove((columns.pop(found) + 0).tobytes())
    coded = [int(data.intercept) + j for text in texts for j in text.positions]
    ones_first = not data.intercept or bool(np.all(attempt.answer[:, 0] == 1))
    return ones_first and all(
        Attempt(given, data).equals(true) and _keeps_spread(given, true)
        for given, true in zip(columns, np.delete(data.design, coded, axis=1).T, strict=True)
    )


def _keeps_spread(given: Array, true: Array) -> bool:
    """Tell whether rounding has left a column its differences, such as those between years."""
    return bool(np.std(given - true) <= 0.01 * np.std(true) + 1e-9 * np.abs(true).max())

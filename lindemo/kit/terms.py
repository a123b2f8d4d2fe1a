"""Features made from a table's columns by formula terms, in groups that switch on and off."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lindemo import live
from lindemo.inputs import Problem, with_terms
from lindemo.kit.data import Data, require_table
from lindemo.kit.model import Model
from lindemo.live.recorders.algebra import MAX_UNKNOWNS
from lindemo.maths.subsets import fit_subset, independent

Function = Callable[[pd.DataFrame], Any]

MAX_FEATURES = 300
#: Fewer columns are transformed where all of them would make more features than this.
ROOM = 110
#: Where there would be more terms than this, one stands for all the features of a kind.
MAX_TERMS = 10
#: The most waves that a curve, and a surface, have points enough to draw truly.
_MAX_WAVES = {1: 10, 2: 3}


class Term(NamedTuple):
    """Features that go together: `code` is the right side of a formula, or a function."""

    name: str
    label: str
    code: str | Function
    #: The name of a term that comes with this one.
    needs: str | None = None


class Terms:
    """The `optional` terms of a model, and its best `fit` with any of them.

    It starts from a table's formula, or else its columns of numbers. `own` adds terms by name, as
    text or as functions of the table. `table` holds every feature.

    >>> from lindemo.kit import read
    >>> terms = Terms(read({"a": [0, 1, 2, 3], "y": [0, 1, 4, 9]}, "y"))
    >>> [term.label for term in terms.optional]
    ['a²', 'sin a', 'cos a']
    >>> round(terms.mse([]), 6), terms.mse(terms.optional[:1])
    (1.0, 0.0)
    """

    def __init__(self, table: Data, own: Mapping[Any, str | Function] | None = None) -> None:
        require_table(table, "Terms")
        own = {} if own is None else own
        if not isinstance(own, Mapping) or not all(
            callable(code) or isinstance(code, str) for code in own.values()
        ):
            raise TypeError(
                "features must give each new feature a name and a function of the table or a term "
                'of a formula, such as features={"cube": "I(hour**3)"}.'
            )
        if len(table.names) > MAX_FEATURES:
            raise ValueError(
                f"These columns make {len(table.names):,} features, and the limit is "
                f"{MAX_FEATURES}. Name fewer with x=[...]; a text column makes one for each level."
            )
        problem, theirs = table.problem, [Term(f"with_{n}", str(n), c) for n, c in own.items()]
        offered, notes = _offer(table, len(theirs))
        terms = _named_apart([*offered, *theirs])
        # Keyed by its label, the caller's own term is named in any error.
        keys = _apart(["the model", *(term.label for term in terms)], " ")
        codes = dict(zip(keys, [_start(problem), *(term.code for term in terms)], strict=True))
        made = with_terms(problem, codes)
        self.table = Data(replace(made, notes=(*problem.notes, *notes)), 1000)

        start, *groups = (list(made.encoding.groups[key]) for key in keys)
        features = {term.name: group for term, group in zip(terms, groups, strict=True)}
        masks: dict[Term, Any] = {}
        for place, term in enumerate(terms):
            at = np.array([*start, *features.get(term.needs or "", ()), *features[term.name]], int)
            new = np.arange(len(at)) >= len(start)
            # The caller's own are kept whole, so that they can be seen to add nothing.
            if place < len(offered):
                new &= independent(self.table.best, at.tolist())
            if np.isin(at[new], features[term.name]).any():
                masks[term] = np.isin(np.arange(len(made.names)), at[new])
        if not masks:
            raise ValueError(
                f"No feature can add to {', '.join(table.names) or 'an intercept'} in these rows. "
                "Use more rows, or name a column with three or more values as x."
            )
        self.optional, self._masks = list(masks), np.array(list(masks.values()), dtype=float)
        self._start = np.isin(np.arange(len(made.names)), start)

    def fit(self, *on: live.Value) -> tuple[Model, live.Value, live.Value]:
        """Return the best model with a yes or no for each term, its count of weights, and rank."""
        used, best = self._used(live.array([1 * each for each in on])), self.table.best
        if len(used) <= MAX_UNKNOWNS:
            slopes, rank = fit_subset(best, used)
        else:
            slopes, rank = live.in_kernel(partial(fit_subset, best), used)
        ones = int(self.table.intercept)
        return Model.through_means(self.table, slopes), ones + np.sum(used), ones + rank

    def mse(self, chosen: list[Term]) -> float:
        """Return the MSE of the best model with some of the terms."""
        best = self.table.best
        slopes, _ = fit_subset(best, self._used(np.array([t in chosen for t in self.optional])))
        mse = best.mse + float(np.sum((best.factor @ (slopes - best.slopes)) ** 2))
        return mse if mse > self.table.noise**2 else 0.0

    def count(self, chosen: list[Term]) -> int:
        """Return the number of weights in the model with some of the terms."""
        used = self._used(np.array([term in chosen for term in self.optional]))
        return int(self.table.intercept + used.sum())

    def _used(self, on: Any) -> Any:
        return (on @ self._masks > 0) | self._start


def _start(problem: Problem) -> str | Function:
    """Give the model with nothing added."""
    if problem.formula and problem.names:
        # Where new rows cannot be encoded, as for a rank, the strict form says why.
        return partial(problem.encoding.apply, strict=not problem.encoding.repeatable)
    return " + ".join(f"Q({name!r})" for name in problem.variables) or "1"


def _offer(table: Data, others: int) -> tuple[list[Term], list[str]]:
    """List the terms that suit a table's columns, and say if any columns were passed over."""
    problem, numeric = table.problem, table.problem.variables
    text = {s.name: len(s.levels) for s in problem.encoding.sources if len(s.levels) > 1}
    varied = [name for name, values in numeric.items() if np.ptp(values)]
    effects = abs(table.best.slopes) * np.linalg.norm(table.best.factor, axis=0)
    effect = dict(zip(table.names, effects, strict=True))
    fits = [k for k in range(len(varied) + 1) if _made_from(k) <= ROOM - len(table.names)]
    kept = sorted(varied, key=lambda name: -effect.get(name, np.inf))[: max([*fits, 2])]
    bent = [name for name in varied if name in kept]
    note = f"New features are made from the {len(bent)} columns that matter most."

    terms = _transforms(problem, bent, MAX_TERMS - len(text) - others)
    room = ROOM - len(table.names) - _made_from(len(bent))
    for name, levels in text.items():
        group = f"C(Q({name!r}))"
        terms.append(Term(f"with_{name}", f"{name}, one-hot", group))
        if bent and levels * len(bent) <= room:
            room -= levels * len(bent)
            slopes = " + ".join(f"I{_centred(column)}:{group}" for column in bent)
            terms.append(Term(f"slopes_by_{name}", f"slopes by {name}", slopes, terms[-1].name))
    return terms, [] if bent == varied else [note]


def _transforms(problem: Problem, names: list[str], room: int) -> list[Term]:
    """Make a term of each square, log, wave and product or, past `room`, one of each kind."""
    values = problem.variables
    ends = {name: (values[name].min(), values[name].max()) for name in names}
    # Any function of a column with just two values is a straight line in it.
    rich = [n for n, (low, high) in ends.items() if np.any((values[n] > low) & (values[n] < high))]
    positive, pairs = [n for n in rich if ends[n][0] > 0], list(combinations(names, 2))
    separate = 3 * len(rich) + len(positive) + len(pairs) <= room
    # Over a sliver of its range, a log or a wave is a line but for rounding error.
    logged = [n for n in positive if ends[n][1] > 1.001 * ends[n][0]]
    most = 2 * np.pi * _MAX_WAVES.get(len(values), np.inf)
    waved = [n for n in rich if 0.1 <= np.ptp(ends[n]) <= most]

    def made(*columns: str) -> list[str]:
        # Beside an intercept and x, (x − mean)² gives the same fits as x², and keeps more digits.
        safe = problem.intercept and set(columns) <= set(problem.names)
        return [_centred(name) if safe else f"Q({name!r})" for name in columns]

    kinds = {
        "squares": [Term(f"square_{n}", f"{n}²", f"I({made(n)[0]}**2)") for n in rich],
        "logs": [Term(f"log_{n}", f"log {n}", f"np.log(Q({n!r}))") for n in logged],
        "sines": [Term(f"sin_{n}", f"sin {n}", f"np.sin(Q({n!r}))") for n in waved],
        "cosines": [Term(f"cos_{n}", f"cos {n}", f"np.cos(Q({n!r}))") for n in waved],
        "interactions": [
            Term(f"{a}_times_{b}", f"{a}·{b}", f"I({' * '.join(made(a, b))})") for a, b in pairs
        ],
    }
    if separate:
        return [term for terms in kinds.values() for term in terms]
    joined = {kind: " + ".join(str(term.code) for term in terms) for kind, terms in kinds.items()}
    return [Term(kind, kind, code) for kind, code in joined.items() if code]


def _made_from(columns: int) -> int:
    """Count the most squares, logs, waves and products that some columns can make."""
    return 4 * columns + columns * (columns - 1) // 2


def _centred(name: str) -> str:
    return f"(Q({name!r}) - Q({name!r}).mean())"


def _named_apart(terms: list[Term]) -> list[Term]:
    """Make the terms' names distinct Python names, whatever the columns are called."""
    names = ["".join(c if f"_{c}".isidentifier() else "_" for c in term.name) for term in terms]
    names = _apart([name if name[0].isalpha() else f"x{name}" for name in names], "_")
    renamed = {term.name: name for term, name in zip(terms[::-1], names[::-1], strict=True)}
    return [
        term._replace(name=name, needs=renamed.get(term.needs or ""))
        for term, name in zip(terms, names, strict=True)
    ]


def _apart(names: list[str], suffix: str) -> list[str]:
    found: list[str] = []
    for name in names:
        while name in found:
            name += suffix
        found.append(name)
    return found

"""The features that can be made from a table's columns, in groups that switch on and off."""

from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lindemo.inputs import Problem
from lindemo.inputs.tables import listing
from lindemo.maths.ols import Array

MAX_FEATURES = 300
#: Where there would be more terms than this, one stands for all the features of a kind.
MAX_TERMS = 10


class Term(NamedTuple):
    """Features that go together; `build` makes them, (m, width), from (m, d) columns."""

    name: str
    label: str
    width: int
    build: Callable[[Array], Array]


class Terms:
    """The `optional` terms for a problem, on top of an intercept and its `numeric` columns.

    `columns` holds the problem's features, then the values of the caller's `own` functions.
    """

    def __init__(self, problem: Problem, own: Any) -> None:
        if not (isinstance(own, Mapping) and all(map(callable, own.values()))):
            raise TypeError(
                "features must give each new feature a name and a function of the table, such as "
                'features={"cube": lambda table: table["hour"] ** 3}.'
            )
        self.problem, self.own = problem, own
        groups, sources = problem.encoding.groups, problem.encoding.sources
        self.numeric = [groups[s.name][0] for s in sources if not s.levels]
        text = {s.name: list(groups[s.name]) for s in sources if s.levels and groups[s.name]}
        self.columns = self.extended(problem.features)
        for name, values in zip(own, self.columns[:, len(problem.names) :].T, strict=True):
            if bad := np.count_nonzero(~np.isfinite(values)):
                raise ValueError(
                    f"features: {name!r} is missing or infinite in {bad:,} of the rows."
                )
        # Beside an intercept and x, (x − mean)² gives the same fits as x², and keeps more digits.
        self.means = self.columns.mean(axis=0)

        places = enumerate(own, len(problem.names))
        copied = [self._copied(name, f"{name}, one-hot", at) for name, at in text.items()]
        copied += [self._copied(str(name), str(name), [j]) for j, name in places]
        self.optional = _named_apart([*self._transforms(MAX_TERMS - len(copied)), *copied])
        self.widths = [1 + len(self.numeric), *(term.width for term in self.optional)]
        if sum(self.widths) > MAX_FEATURES:
            raise ValueError(
                f"These columns would make {sum(self.widths):,} features, and the limit is "
                f"{MAX_FEATURES}. Name fewer with x=[...]; a text column makes one for each level."
            )

    def design(self, columns: Array) -> Array:
        """Return every feature of (m, d) columns: ones, the numeric columns, then each term's."""
        linear = columns[:, self.numeric] - self.means[self.numeric]
        made = [term.build(columns) for term in self.optional]
        return np.column_stack([np.ones(len(columns)), linear, *made])

    def extended(self, features: Array) -> Array:
        """Return (m, d) encoded features with a column added for each of the caller's functions."""
        if not self.own:
            return features
        table = self.table(features)
        return np.column_stack([features, *(_run(n, f, table.copy()) for n, f in self.own.items())])

    def table(self, features: Array) -> pd.DataFrame:
        """Turn encoded features back into a table with the caller's column names."""
        encoding, columns = self.problem.encoding, {}
        for source in encoding.sources:
            block = features[:, encoding.groups[source.name]]
            level = (
                (block @ np.arange(1, block.shape[1] + 1)).astype(int) if source.levels else None
            )
            columns[source.label] = block[:, 0] if level is None else np.take(source.levels, level)
        return pd.DataFrame(columns, index=range(len(features)))

    def _copied(self, name: str, label: str, at: list[int]) -> Term:
        return Term(f"with_{name}", label, len(at), lambda columns: columns[:, at])

    def _transforms(self, room: int) -> list[Term]:
        names, means, values = self.problem.names, self.means, self.columns
        lows, highs = values.min(axis=0), values.max(axis=0)
        varied = [j for j in self.numeric if lows[j] < highs[j]]
        # Any function of a column with just two values is a straight line in it.
        rich = [[j] for j in varied if np.any((values[:, j] > lows[j]) & (values[:, j] < highs[j]))]
        positive = [[j] for [j] in rich if lows[j] > 0]
        pairs = list(map(list, combinations(varied, 2)))
        kinds: list[tuple[str, str, str, list[list[int]], Callable[..., Array]]] = [
            ("squares", "square_{}", "{}²", rich, lambda c, j: (c[:, j] - means[j]) ** 2),
            ("logs", "log_{}", "log {}", positive, lambda c, j: np.log(c[:, j] / means[j])),
            ("sines", "sin_{}", "sin {}", rich, lambda c, j: np.sin(c[:, j])),
            ("cosines", "cos_{}", "cos {}", rich, lambda c, j: np.cos(c[:, j])),
            (
                "interactions",
                "{}_times_{}",
                "{}·{}",
                pairs,
                lambda c, j, k: (c[:, j] - means[j]) * (c[:, k] - means[k]),
            ),
        ]
        terms, separate = [], sum(len(kind[3]) for kind in kinds) <= room
        for kind, name, label, uses, formula in kinds:
            if separate:
                for use in uses:
                    words = [names[j] for j in use]
                    terms.append(_made(name.format(*words), label.format(*words), formula, [use]))
            elif uses:
                terms.append(_made(kind, kind, formula, uses))
        return terms


def _made(name: str, label: str, formula: Callable[..., Array], uses: list[list[int]]) -> Term:
    return Term(name, label, len(uses), lambda columns: formula(columns, *np.transpose(uses)))


def _named_apart(terms: list[Term]) -> list[Term]:
    """Make the terms' names distinct Python names, whatever the columns are called."""
    named: dict[str, Term] = {}
    for term in terms:
        name = "".join(c if f"_{c}".isidentifier() else "_" for c in term.name)
        name = name if name[0].isalpha() else f"x{name}"
        while name in named:
            name += "_"
        named[name] = term._replace(name=name)
    return list(named.values())


def _run(name: Any, function: Callable[..., Any], table: pd.DataFrame) -> Array:
    try:
        with np.errstate(all="ignore"):  # Values that are not finite get a message of their own.
            values = function(table)
    except KeyError as error:
        raise ValueError(
            f"features: {name!r} asks for {error}, but its table has only the columns of x: "
            f"{listing(table.columns)}."
        ) from error
    if isinstance(values, pd.Series) and len(values) == len(table):
        values = values.reindex(table.index)  # As pandas does when it is given a new column.
    wanted = f"features: {name!r} must give one number for each of the {len(table):,} rows"
    if np.shape(values) not in [(len(table),), (len(table), 1)]:
        raise ValueError(f"{wanted}, not shape {np.shape(values)}.")
    try:
        return np.asarray(values, dtype=float).ravel()
    except (TypeError, ValueError) as error:
        raise ValueError(f"{wanted}: {error}") from error

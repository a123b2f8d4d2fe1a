"""Terms become named groups of features, at fitting time and for new rows."""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import formulaic
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lindemo.inputs.columns import Column
from lindemo.inputs.encoding import Encoding, Source
from lindemo.inputs.formulas import aliases
from lindemo.inputs.formulas.expressions import Expression
from lindemo.inputs.formulas.factors import Columns, Factor, Values
from lindemo.inputs.formulas.parse import Formula, Term
from lindemo.inputs.formulas.variables import Variable
from lindemo.inputs.problem import Features
from lindemo.inputs.selection import Target, UsedCells, complete_rows
from lindemo.inputs.tables import GivenTable, check_size
from lindemo.maths.ols import Array

Function = Callable[[pd.DataFrame], Any]
# Factors to multiply, column by column, each with whether its baseline is left out.
_Product = tuple[tuple[Factor, bool], ...]

_WHOLE_COLUMN = re.compile(r"(\w+)|C\((\w+)(?:,.*)?\)")


@dataclass(frozen=True)
class TermEncoding(Encoding):
    """An encoding whose `groups` are terms. Its `sources` are the columns that they read."""

    variables: dict[int, Variable]
    products: dict[str, list[_Product]]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the features."""
        return tuple(name for group in self.products.values() for name in _names(group))

    @property
    def groups(self) -> dict[str, tuple[int, ...]]:
        """For each term's name, the positions of its features."""
        place = itertools.count()
        return {k: tuple(next(place) for _ in _names(group)) for k, group in self.products.items()}

    @property
    def plain(self) -> bool:
        """Whether the features are just the sources, in order: no transform or interaction."""
        return self.names == tuple(name for source in self.sources for name in source.names)

    @property
    def repeatable(self) -> bool:
        """Whether new rows can be encoded: not if a term, such as a rank, needs all the rows."""
        return all(factor.repeatable for factor, _ in _parts(self.products))

    @property
    def learns(self) -> bool:
        """Whether a term keeps something from the fitted rows, such as a spline's knots."""
        return any(factor.learns for factor, _ in _parts(self.products))

    def learnt_from(self, fitted: pd.DataFrame, rows: NDArray[np.intp]) -> Array:
        """Encode the n fitted rows as (n, d) features, with terms that learn from some alone."""
        cells = self._cells(self._columns(GivenTable(fitted, labelled=True)))
        factors = dict.fromkeys(factor for factor, _ in _parts(self.products))
        return self.lay_out({f: f.learnt_from(cells, rows) for f in factors}, len(fitted))

    def lay_out(self, values: Mapping[Factor, Values], n: int) -> Array:
        """Multiply the factors' values out into (n, d) features."""
        products = [product for group in self.products.values() for product in group]
        widths = [[len(f.names(reduced)) for f, reduced in product] for product in products]
        check_size(n, sum(map(math.prod, widths)) + 1)
        features = np.ones((n, sum(map(math.prod, widths))), order="F")
        columns = iter(features.T)
        for product, sizes in zip(products, widths, strict=True):
            for picks, column in zip(_crossed(map(range, sizes)), columns, strict=False):
                for (factor, reduced), j in zip(product, picks, strict=True):
                    column *= factor.column(values[factor], reduced, j)
        return features

    def _repeat(self, columns: Sequence[Column], m: int, strict: bool) -> Array:
        rows = np.flatnonzero(~np.any([np.zeros(m, bool), *(c.missing() for c in columns)], axis=0))
        check_size(m, len(self.names) + 1)
        features = np.full((m, len(self.names)), np.nan)
        if len(rows):
            cells = self._cells([column.take(rows) for column in columns])
            factors = dict.fromkeys(factor for factor, _ in _parts(self.products))
            values = {factor: factor.repeat(cells, strict) for factor in factors}
            features[rows] = self.lay_out(values, len(rows))
        return features

    def _cells(self, columns: Sequence[Column]) -> Columns:
        pairs = zip(self.variables.items(), columns, strict=True)
        return {j: variable.read(column) for (j, variable), column in pairs}


def response(code: str, table: GivenTable, yes_no: bool = False) -> Target:
    """Compute the left side of a formula in every row that has the columns for it."""
    if (position := aliases.position_of(code)) is not None:
        return Target.of(Column.of(table, position), table.name(position), position, yes_no)
    n, positions = len(table.frame), aliases.positions_in(code)
    rows = complete_rows(n, [(table.name(j), Column.of(table, j).missing()) for j in positions])
    factors = _Factors(table, positions, rows)
    factor = factors.get(code)
    found = factors.values[factor]
    if factor.fields or (factor.source.levels and not yes_no):
        raise ValueError(f"The response, {factor.name}, must be one column of numbers.")
    cells = pd.Series(found if factor.source.levels else found[:, 0], rows).reindex(range(n))
    return Target.of(Column(cells, factor.what, factor.code), factor.name, None, yes_no)


def encode_formula(formula: Formula, selection: UsedCells, intercept: bool) -> Features:
    """Make the features of a formula's right side, with one group for each term."""
    factors = _Factors(selection.table, selection.positions, selection.rows)
    groups: dict[str, list[tuple[Factor, ...]]] = {}
    notes = []
    for term in formula.terms:
        product = tuple(map(factors.get, term))
        name, first = ":".join(factor.name for factor in product), factors.values[product[0]]
        if len(product) == 1 and isinstance(first, np.ndarray) and (first == 1).all():
            notes.append(f"{name!r} is all ones, so it is the intercept.")
        else:
            groups[aliases.show(":".join(term), selection.table) if name in groups else name] = [
                product
            ]
    intercept = (intercept and formula.intercept) or bool(notes)
    if not groups and not intercept:
        raise ValueError("With no terms and no intercept, there is nothing to fit.")
    return _encode(groups, factors, selection, intercept, notes)


def encode_terms(
    terms: Mapping[str, Sequence[Term] | Function], selection: UsedCells, intercept: bool
) -> Features:
    """Make a named group of features from each list of terms, or function of the table."""
    factors = _Factors(selection.table, selection.positions, selection.rows)
    groups = {
        name: [(factors.own(name, group),)]
        if callable(group)
        else [tuple(map(factors.get, term)) for term in group]
        for name, group in terms.items()
    }
    return _encode(groups, factors, selection, intercept, [])


class _Factors:
    """The factors over some rows and columns of a table, each learnt once."""

    def __init__(self, table: GivenTable, positions: Sequence[int], rows: NDArray[np.intp]) -> None:
        self.table = table
        self.columns = {j: Column.of(table, j).take(rows) for j in positions}
        pairs = self.columns.items()
        self.variables = {j: Variable.of(c, table.label(j), table.name(j)) for j, c in pairs}
        self.cells = {j: self.variables[j].read(column) for j, column in pairs}
        self.by_code: dict[str, Factor] = {}
        self.of_column: dict[int, Factor] = {}  # those that are a whole column's levels
        self.values: dict[Factor, Values] = {}

    def get(self, code: str) -> Factor:
        if code in self.by_code:
            return self.by_code[code]
        expression = Expression(code, self.table, self.variables)
        variables = {j: self.variables[j] for j in expression.positions}
        match = _WHOLE_COLUMN.fullmatch(code)
        j = aliases.position_of(match[1] or match[2]) if match else None
        if j is None:
            factor = self._learn(Factor(expression.name, expression, variables))
        else:
            factor = self._learn(Factor(self.table.name(j), expression, variables, self.columns[j]))
            if factor.source.levels:
                self.of_column[j] = factor
        return self.by_code.setdefault(code, factor)

    def own(self, name: str, function: Function) -> Factor:
        labels = {j: variable.source.label for j, variable in self.variables.items()}
        return self._learn(Factor(name, partial(_on_table, function, labels), self.variables))

    def _learn(self, factor: Factor) -> Factor:
        self.values[factor] = factor.learn(self.cells)
        return factor


def _on_table(function: Function, labels: Mapping[int, Any], columns: Columns) -> Any:
    return function(pd.DataFrame({label: columns[j] for j, label in labels.items()}))


def _encode(
    groups: Mapping[str, Sequence[tuple[Factor, ...]]],
    factors: _Factors,
    selection: UsedCells,
    intercept: bool,
    notes: list[str],
) -> Features:
    coded = _code([term for group in groups.values() for term in group], intercept)
    products = {name: [p for term in group for p in coded[term]] for name, group in groups.items()}
    measured = dict.fromkeys(
        f for f, reduced in _parts(products) if reduced and f.contrasts is None
    )
    notes += [note for factor in measured for note in factor.source.notes]

    sources: list[Source] = []
    for j, variable in factors.variables.items():
        source = variable.source
        if factor := factors.of_column.get(j):
            baseline = factor.source.baseline if factor in measured else None
            source = replace(factor.source, label=source.label, baseline=baseline)
        sources.append(source)
    layouts, labelled = selection.layouts(sources), selection.table.labelled
    encoding = TermEncoding(tuple(sources), layouts, labelled, factors.variables, products)
    features = encoding.lay_out(factors.values, len(selection.rows))
    used = selection.used(notes)
    return Features(**vars(used), features=features, intercept=intercept, encoding=encoding)


def _code(
    terms: Sequence[tuple[Factor, ...]], intercept: bool
) -> dict[tuple[Factor, ...], list[_Product]]:
    """Ask formulaic, on a toy table, which baselines to leave out so that no column is spare."""
    terms = list(dict.fromkeys(terms))
    keys = {factor: f"f{j}" for j, factor in enumerate(dict.fromkeys(itertools.chain(*terms)))}
    toy = {key: pd.Categorical([0, 1]) if f.source.levels else [0, 1] for f, key in keys.items()}
    written = ["1"] * intercept + [":".join(keys[factor] for factor in term) for term in terms]
    matrix = formulaic.Formula(written, _ordering="none").get_model_matrix(pd.DataFrame(toy))
    factors = {key: factor for factor, key in keys.items()}
    return {
        term: [
            tuple((factors[part.factor.expr], part.reduced) for part in product.factors)
            for product in row.scoped_terms
        ]
        for term, row in zip(terms, matrix.model_spec.structure[intercept:], strict=True)
    }


def _parts(products: Mapping[str, list[_Product]]) -> list[tuple[Factor, bool]]:
    return [part for group in products.values() for product in group for part in product]


def _names(group: list[_Product]) -> list[str]:
    choices = ([factor.names(reduced) for factor, reduced in product] for product in group)
    return [":".join(names) for choice in choices for names in _crossed(choice)]


def _crossed(choices: Iterable[Iterable[Any]]) -> Iterable[tuple[Any, ...]]:
    """Give every combination, the first choice changing fastest, as R and statsmodels do."""
    return (picks[::-1] for picks in itertools.product(*reversed(list(choices))))

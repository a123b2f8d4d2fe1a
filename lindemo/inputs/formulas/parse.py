"""A formula's text becomes terms, or a message if it would not mean what it seems to."""

from dataclasses import dataclass
from typing import Any

from formulaic.errors import FormulaicError
from formulaic.parser import DefaultFormulaParser
from formulaic.parser.types import ASTNode

from lindemo.inputs.formulas import aliases
from lindemo.inputs.selection import other_columns
from lindemo.inputs.tables import GivenTable

#: A product of factors, each of which is Python code in which aliases stand for columns.
Term = tuple[str, ...]

_EXAMPLE = '"y ~ a + np.log(b) + I(c**2) + C(group)", with any arithmetic inside I()'


@dataclass(frozen=True)
class Formula:
    """What a formula asks for."""

    text: str
    response: str | None  # the code on the left of the ~
    terms: tuple[Term, ...]  # single factors first, then their interactions
    intercept: bool

    @property
    def positions(self) -> list[int]:
        """The columns that the right side reads."""
        return aliases.positions_in(" ".join(code for term in self.terms for code in term))


def parse(text: str, table: GivenTable, y_position: int | None = None) -> Formula:
    """Parse a formula over a table's columns. A dot stands for all that y does not use.

    >>> from lindemo.inputs.tables import as_table
    >>> formula = parse("y ~ a * np.log(b) - 1", as_table({"a": 1, "b": 2, "y": 3}, "data"))
    >>> len(formula.terms), formula.positions, formula.intercept
    (3, [0, 1], False)
    """
    try:
        return _Reader(text, table, y_position).formula()
    except (FormulaicError, SyntaxError) as error:
        reason = error.msg if isinstance(error, SyntaxError) else str(error).splitlines()[0]
        reason = aliases.show(reason, table).rstrip(".")
        advice = _backticks(text, table) or f"A formula looks like {_EXAMPLE}."
        raise ValueError(f"The formula {text!r} cannot be read: {reason}. {advice}") from None
    except ValueError as error:
        if advice := _backticks(text, table):
            raise ValueError(f"The formula {text!r} cannot be read. {advice}") from error
        raise


class _Reader:
    def __init__(self, text: str, table: GivenTable, y_position: int | None) -> None:
        self.text, self.table, self.y_position = text, table, y_position
        self.context: dict[str, Any] = {"__formulaic_variables_used_lhs__": []}

    def formula(self) -> Formula:
        code = aliases.hide(self.text, self.table)
        tree = DefaultFormulaParser().get_ast(code)
        if not _is(tree, "~") or code.rstrip().endswith("~"):
            raise SyntaxError("it needs one ~, with the features after it (or 1, for none)")
        *left, right = tree.args
        if left and isinstance(left[0], ASTNode):
            side = self._written(left[0])
            raise ValueError(f"The left of a formula is one response. For arithmetic: I({side}) ~")
        response = left[0].token if left else None

        taken = aliases.positions_in(response or "")
        taken += [] if self.y_position is None else [self.y_position]
        if any(_is(node, ".") for node in _nodes(right)):
            others = [j for j in other_columns(self.table, None)[0] if j not in taken]
            self.context["__formulaic_variables_available__"] = list(map(aliases.alias, others))
        for node in _nodes(right):
            self._check(node)

        terms = self._terms(right)
        kept = sorted((term for term in terms if term != ("1",)), key=len)
        formula = Formula(self.text, response, tuple(kept), ("1",) in terms)
        if len(taken) == 1 and taken[0] in formula.positions:
            raise ValueError(
                f"{self.table.name(taken[0])!r} is on both sides of the formula, so the model "
                "would be given the answer. Take it out of the right side."
            )
        return formula

    def _terms(self, node: Any) -> list[Term]:
        terms = node.to_terms(context=self.context)
        return [tuple(factor.expr for factor in term.factors) for term in terms]

    def _check(self, node: Any) -> None:
        """Refuse arithmetic, to which a formula would quietly give another meaning."""
        if not isinstance(node, ASTNode):
            if node.kind.value == "name" and not aliases.positions_in(node.token):
                self.table.find(node.token, "formula")
            return
        if _is(node, "|", "~"):
            raise SyntaxError(f"{node.operator.symbol} has no meaning here")
        if meaning := self._misleading(node):
            written = self._written(node)
            raise ValueError(
                f"In a formula, {written} is not arithmetic: {meaning}. "
                f"For arithmetic, write I({written.replace('^', '**').replace(':', '*')})."
            )

    def _misleading(self, node: Any) -> str:
        numbers = [arg.token for arg in node.args if not isinstance(arg, ASTNode)]
        numbers = [token for token in numbers if token[0] in "0123456789.'\""]
        if _is(node, "**", "^"):
            alone = len(set(self._terms(node.args[0])) - {("1",)}) < 2
            return "a power crosses terms, and one term crossed with itself is unchanged" * alone
        if numbers and not (_is(node, "+", "-") and set(numbers) == {"1"}):
            return "the only numbers are 1 and 0, for an intercept or none"
        if len(node.args) != 2 or _is(node, "+"):
            return ""
        first, second = map(self._terms, node.args)
        if _is(node, "*", ":") and len(first) == 1 and first == second:
            return "a term crossed with itself is unchanged"
        if _is(node, "/") and not any(self._has_levels(code) for term in first for code in term):
            return "/ nests one term in the groups of another"
        present = {frozenset(term) for term in [*first, ("1",)]}
        if _is(node, "-") and not present & set(map(frozenset, second)):
            return "- removes a term, and that one is not in the model"
        return ""

    def _has_levels(self, code: str) -> bool:
        position = aliases.position_of(code)
        if position is None:
            return code.startswith("C(")
        return bool(self.table.frame.dtypes.iloc[position].kind == "O")

    def _written(self, node: Any, inside: bool = False) -> str:
        """Write part of the formula out again, without the 1 that the parser puts first."""
        if not isinstance(node, ASTNode):
            return aliases.show(node.token, self.table, quoted=True)
        symbol, is_sum = node.operator.symbol, _is(node, "+", "-")
        parts = [self._written(arg, not is_sum or j > 0) for j, arg in enumerate(node.args)]
        if is_sum and parts[0] == "1" and not inside and len(parts) == 2:
            return parts[1] if symbol == "+" else f"-{parts[1]}"
        written = f" {symbol} ".join(parts) if len(parts) == 2 else symbol + "".join(parts)
        return f"({written})" if inside and is_sum else written


def _is(node: Any, *symbols: str) -> bool:
    return isinstance(node, ASTNode) and node.operator.symbol in symbols


def _nodes(node: Any) -> list[Any]:
    """List the nodes of a tree, each after those below it. A sum of many terms is a deep tree."""
    nodes = [node]
    for parent in nodes:
        nodes.extend(getattr(parent, "args", ()))
    return nodes[::-1]


def _backticks(text: str, table: GivenTable) -> str:
    """Say so if a column's name was typed bare, and cannot be."""
    bare = " ".join(text.split("`")[::2])
    for name in sorted(map(table.name, range(table.frame.shape[1])), key=len, reverse=True):
        odd = not name.replace(".", "_").isidentifier() and not name.isdigit()
        if odd and name in bare and repr(name) not in bare.replace('"', "'"):
            return f"Put a name with spaces or signs in backticks: `{name}`"
    return ""

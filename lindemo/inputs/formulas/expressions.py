"""The code of one factor, such as np.log(weight), run so that it can be repeated on new rows."""

import ast
import builtins
import copy
import inspect
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from formulaic.transforms import TRANSFORMS

from lindemo.inputs.formulas import aliases
from lindemo.inputs.formulas.variables import Variable
from lindemo.inputs.tables import GivenTable


@dataclass(frozen=True)
class Categories:
    """What C(cells, contrasts, levels=...) gives: cells that are to be read as levels."""

    cells: Any
    contrasts: Any = None
    levels: Sequence[Any] | None = None


_NAMES: dict[str, Any] = {
    **TRANSFORMS,
    **{name: getattr(np, name) for name in ("sqrt", "sin", "cos")},
    "exp10": lambda x: 10.0**x,  # formulaic 1.2's is x**10.
    "pd": pd,
    "C": Categories,
}


class Expression:
    """Code that gives a value for each row. What it learns on its first run, it keeps.

    That is the state of a transform such as `scale`, and any single number, such as `x.mean()`.
    """

    def __init__(self, code: str, table: GivenTable, variables: Mapping[int, Variable]) -> None:
        self.name = aliases.show(code, table)
        self.positions = aliases.positions_in(code)
        tree = ast.parse(code, mode="eval")
        self.names = _callers_names(tree, table)
        if not self.positions:
            raise ValueError(f"In the formula, {self.name} uses no column of the data.")
        self._check(tree, variables)
        self.code = ast.unparse(_Remember().visit(tree))
        self.memory: dict[int, Any] = {}

    def __call__(self, columns: Mapping[int, pd.Series]) -> Any:
        """Run the code on columns, which are given by position."""
        scope = {**_NAMES, **self.names, "_remember": self._remember}
        for j in self.positions:
            # Powers of integers would overflow without a word.
            whole = columns[j].dtype.kind in "iu"
            scope[aliases.alias(j)] = columns[j].astype(float) if whole else columns[j].copy()
        return eval(self.code, scope)

    def afresh(self) -> "Expression":
        """Give a copy that will learn again. A spline keeps its ends, to reach the same rows."""
        fresh = copy.copy(self)
        fresh.memory = {
            key: {end: state[end] for end in ("lower_bound", "upper_bound") if end in state}
            for key, state in self.memory.items()
            if isinstance(state, dict)
        }
        return fresh

    def __deepcopy__(self, memo: Any) -> "Expression":
        return self  # It never changes once it has run, and the modules that it names have no copy.

    def _remember(self, key: int, function: Callable[..., Any], /, *args: Any, **named: Any) -> Any:
        if getattr(function, "__is_stateful_transform__", False):
            return function(*args, **named, _state=self.memory.setdefault(key, {}))
        if key in self.memory:
            return self.memory[key]
        value = function(*args, **named)
        if pd.api.types.is_scalar(value):
            self.memory[key] = value
        return value

    def _check(self, tree: ast.AST, variables: Mapping[int, Variable]) -> None:
        """Refuse what Python would run with another meaning than the formula's author had."""
        for node in ast.walk(tree):
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
                mended = self.name.replace("^", "**")
                raise ValueError(f"In {self.name}, ^ is not a power. Write {mended}.")
            if not isinstance(node, ast.BinOp | ast.Compare):
                continue
            # Text can be multiplied and compared, but not as the numbers that it may look like.
            for operand in ast.iter_child_nodes(node):
                position = aliases.position_of(getattr(operand, "id", ""))
                if position is None or (variable := variables[position]).kind != "text":
                    continue
                if variable.error:
                    raise variable.error
                if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Add):
                    raise ValueError(
                        f"{self.name} needs numbers, but {variable.source.name!r} holds text."
                    )


class _Remember(ast.NodeTransformer):
    """Turn each f(x) into _remember(key, f, x), but not where it runs many times over."""

    count = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Lambda) or hasattr(node, "generators"):
            return node
        self.generic_visit(node)
        if not isinstance(node, ast.Call):
            return node
        self.count += 1
        arguments = [ast.Constant(self.count), node.func, *node.args]
        return ast.Call(ast.Name("_remember"), arguments, node.keywords)


def _callers_names(tree: ast.AST, table: GivenTable) -> dict[str, Any]:
    """Look up the functions and constants that the code names, where lindemo was called."""
    nodes, scope = list(ast.walk(tree)), _callers_scope()
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    used = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.arg for node in nodes if isinstance(node, ast.arg)}
    bound |= {node.id for node in used if isinstance(node.ctx, ast.Store)}

    found = {}
    for name in dict.fromkeys(node.id for node in used if node.id not in bound):
        if name in ("C", "I") or aliases.position_of(name) is not None:
            continue
        value = scope.get(name)
        # An array with a value for each row could not follow the rows that are dropped or new.
        is_column = isinstance(value, pd.Series | pd.DataFrame) or (
            isinstance(value, np.ndarray) and value.shape[:1] == (len(table.frame),)
        )
        if value is not None and not is_column and (callable(value) or name not in called):
            if value is not _NAMES.get(name):
                found[name] = copy.copy(value) if isinstance(value, list | np.ndarray) else value
        elif name in _NAMES or hasattr(builtins, name):
            continue
        elif name in called:
            raise ValueError(
                f"formula: there is no function {name!r}. Use one of numpy's, such as np.log(x), "
                "C(x) for categories, or one that you have defined."
            )
        else:
            table.find(name, "formula")
    return found


def _callers_scope() -> Mapping[str, Any]:
    frame = inspect.currentframe()
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] == "lindemo":
        frame = frame.f_back
    return ChainMap(frame.f_locals, frame.f_globals) if frame else {}

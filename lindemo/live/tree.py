"""Walk the JSON-like trees that describe a demo, whose leaves may be formulas or live text."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lindemo.live.evaluation import Evaluation
from lindemo.live.formula import Formula, ancestry, as_formula
from lindemo.live.packing import pack
from lindemo.live.text import Number, Pick, Text

#: What most leaves are. Passing them first saves a demo's walks most of their time.
_PLAIN = str, int, type(None)


def branches(tree: Any) -> Iterator[Any]:
    """Yield the tree and everything in it."""
    # A stack, since nested generators would hand each leaf up through every level.
    stack = [tree]
    while stack:
        yield (branch := stack.pop())
        if isinstance(branch, _PLAIN):
            continue
        if isinstance(branch, dict):
            stack += reversed(branch.values())
        elif isinstance(branch, (list, tuple)):
            stack += reversed(branch)
        elif isinstance(branch, (Text, Pick, Number)):
            stack += reversed(vars(branch).values())


def formulas_in(tree: Any) -> list[Formula]:
    return [branch for branch in branches(tree) if isinstance(branch, Formula)]


def map_children(function: Callable[[Any], Any], tree: Any) -> Any:
    """Rebuild a dict or list from `function` of each child; return anything else as it is."""
    if isinstance(tree, dict):
        return {key: function(child) for key, child in tree.items()}
    return [function(child) for child in tree] if isinstance(tree, list | tuple) else tree


def resolve(tree: Any, evaluate: Evaluation) -> Any:
    """Replace formulas by their values, and live text by strings."""
    if isinstance(tree, _PLAIN):
        return tree
    if isinstance(tree, Formula):
        value = evaluate(tree)
        return value.copy() if tree.ndim else bool(value) if tree.boolean else float(value)
    if isinstance(tree, Number):
        return tree.show(evaluate(tree.value).item())
    if isinstance(tree, Pick):
        index = evaluate(tree.index).item()
        return resolve(tree.options[int(index)], evaluate) if 0 <= index < len(tree.options) else ""
    if isinstance(tree, Text):
        return "".join(str(resolve(piece, evaluate)) for piece in tree.pieces)
    return map_children(lambda child: resolve(child, evaluate), tree)


class Serializer:
    """Turns trees into plain JSON, with their formulas as references into `nodes`."""

    def __init__(self) -> None:
        self.nodes: list[dict[str, Any]] = []
        self._numbered: dict[int, tuple[Formula, int]] = {}
        self._distinct: dict[str, int] = {}

    def number(self, formula: Formula) -> int:
        """Return the formula's place in `nodes`, where equal nodes stand once."""
        for node in ancestry([formula], self._numbered):
            entry: dict[str, Any] = {"op": node.op, "shape": node.shape}
            entry["args"] = [self._numbered[id(arg)][1] for arg in node.args]
            if node.op == "constant":
                entry["data"] = pack(node.settings["array"])
            elif node.op not in ("input", "kernel"):
                entry.update(node.settings)
            key = str(id(node) if node.op in ("input", "kernel") else entry)
            if key not in self._distinct:
                self._distinct[key] = len(self.nodes)
                self.nodes.append(entry)
            self._numbered[id(node)] = node, self._distinct[key]
        return self._numbered[id(formula)][1]

    def __call__(self, tree: Any) -> Any:
        if type(tree) in _PLAIN:
            return tree
        if isinstance(tree, np.ndarray | np.generic):
            tree = as_formula(tree) if tree.ndim and tree.dtype.kind in "iuf" else tree.tolist()
        if isinstance(tree, Formula):
            return {"$": self.number(tree), **({"boolean": True} if tree.boolean else {})}
        if isinstance(tree, Number):
            return {"$number": self(tree.value), "format": tree.format, "name": tree.name}
        if isinstance(tree, Pick):
            return {"$pick": self(tree.index), "options": self(list(tree.options))}
        if isinstance(tree, Text):
            return {"$text": self(tree.pieces)}
        if isinstance(tree, float) and not math.isfinite(tree):
            return None
        if isinstance(tree, dict | list | tuple | str | int | float | None):
            return map_children(self, tree)
        return str(tree)  # Dates and the like, in a trace that stays still.

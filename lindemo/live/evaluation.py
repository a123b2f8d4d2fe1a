"""Run a recorded graph with numpy. `js/primitives.js` is the page's twin of this file."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from lindemo.live.formula import Formula, ancestry, lift
from lindemo.maths.ols import Array


def _view(node: Formula, source: Array) -> Array:
    strides = [stride * source.itemsize for stride in node.settings["strides"]]
    flat = np.ascontiguousarray(source).reshape(-1)
    return as_strided(flat[node.settings["offset"] :], node.shape, strides).copy()


def _take(node: Formula, source: Array, index: Array) -> Array:
    length = node.settings["blocks"][1]
    index = np.floor(index.reshape(-1))
    found = (index >= -length) & (index < length)
    taken = source.reshape(node.settings["blocks"])[:, np.where(found, index, 0).astype(int)]
    return np.where(found[:, None], taken, np.nan)


def _matmul(node: Formula, left: Array, right: Array) -> Array:
    rows, inner, columns = node.settings["blocks"]
    return left.reshape(rows, inner) @ right.reshape(inner, columns)


_PRIMITIVES: dict[str, Any] = {
    "constant": lambda node: node.settings["array"],
    "map": lambda node, *args: getattr(np, node.settings["name"])(*args),
    "along": lambda node, source: getattr(np, node.settings["name"])(
        source.reshape(node.settings["blocks"]), axis=1
    ),
    "concatenate": lambda node, *args: np.hstack(
        [arg.reshape(node.settings["rows"], -1) for arg in args]
    ),
    "view": _view,
    "take": _take,
    "matmul": _matmul,
}


class Evaluation:
    """The values of formulas at one setting of the controls; any not given is at its start.

    >>> from lindemo.live import Slider
    >>> slope = Slider("slope", 0, 10, value=2)
    >>> Evaluation()(slope * np.arange(3)), Evaluation({"slope": 5})(slope + 1)
    (array([0., 2., 4.]), array(6.))
    """

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        self.values = values or {}
        # Holding each node keeps its id from being reused.
        self._known: dict[int, tuple[Formula, Array]] = {}

    def __call__(self, formula: Any) -> Array:
        formula = lift(formula)
        for node in ancestry([formula], self._known):
            result = np.asarray(self._run(node), dtype=float).reshape(node.shape)
            self._known[id(node)] = node, result
        return self._known[id(formula)][1]

    def value_of(self, control: Any) -> Any:
        """Return a control's value as Python code sees it."""
        return self.values.get(control.name, control.value)

    def _run(self, node: Formula) -> Any:
        if node.op == "input":
            control = node.settings["control"]
            given = np.ravel(control.encode(self.value_of(control)))
            return np.concatenate([given, np.full(node.size - given.size, np.nan)])
        if node.op == "kernel":
            return node.settings["call"].run(self)
        with np.errstate(all="ignore"):  # NaN and infinity are values here, as in the page.
            return _PRIMITIVES[node.op](node, *(self._known[id(arg)][1] for arg in node.args))


def evaluate(formula: Any, /, **values: Any) -> Array:
    """Return a formula as a plain array, with the controls at their start or at these values.

    >>> from lindemo.live import Slider
    >>> evaluate(Slider("slope", 0, 10) * np.arange(3), slope=2)
    array([0., 2., 4.])
    """
    return Evaluation(values)(formula)

"""Run a recorded graph with numpy. `js/primitives.js` is the page's twin of this file."""

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from lindemo.live.formula import Formula, Shape, ancestry, as_formula, refuse
from lindemo.maths.ols import Array

#: A system is singular if, with columns of length 1, its inverse is longer than this. Past it,
#: rounding would leave fewer than three good digits.
SINGULAR = 1e13

Settings = Mapping[str, Any]


def _view(shape: Shape, node: Settings, source: Array) -> Array:
    strides = [stride * source.itemsize for stride in node["strides"]]
    flat = np.ascontiguousarray(source).reshape(-1)
    return as_strided(flat[node["offset"] :], shape, strides).copy()


def _along(shape: Shape, node: Settings, source: Array) -> Array:
    options = {"kind": "stable"} if node["name"] == "argsort" else {}
    return getattr(np, node["name"])(source.reshape(node["blocks"]), axis=1, **options)


def _take(shape: Shape, node: Settings, source: Array, index: Array) -> Array:
    length = node["blocks"][1]
    index = np.floor(index.reshape(-1))
    found = (index >= -length) & (index < length)
    taken = source.reshape(node["blocks"])[:, np.where(found, index, 0).astype(int)]
    return np.where(found[:, None], taken, np.nan)


def _matrices(stack: Array) -> Array:
    return stack.reshape(math.prod(stack.shape[:-2]), *stack.shape[-2:])


def _solve(shape: Shape, node: Settings, left: Array, right: Array) -> Array:
    left, right = _matrices(left), _matrices(right)
    q, r = np.linalg.qr(np.where(np.isfinite(left).all((1, 2), keepdims=True), left, 0))
    lengths = np.linalg.norm(1 / np.linalg.svd(r, compute_uv=False), axis=1)
    sound = (lengths < SINGULAR)[:, None, None]
    result = np.linalg.solve(np.where(sound, r, np.eye(r.shape[1])), q.mT @ right)
    return np.where(sound & np.isfinite(result), result, np.nan)


def _iterate(shape: Shape, node: Settings, start: Array, *outside: Array) -> Array:
    states = [start]
    for i in range(shape[0] - 1):
        known = [states[-1], np.array(float(i)), *outside]
        for step in node["body"][len(known) :]:
            known.append(_apply(step["op"], step["shape"], step, [known[k] for k in step["args"]]))
        states.append(known[node["result"]])
    return np.array(states)


_PRIMITIVES: dict[str, Callable[..., Any]] = {
    "constant": lambda shape, node: node["array"],
    "map": lambda shape, node, *args: getattr(np, node["name"])(*args),
    "concatenate": lambda shape, node, *args: np.hstack(
        [arg.reshape(node["rows"], -1) for arg in args]
    ),
    "search": lambda shape, node, line, values: np.searchsorted(line, values, node["side"]),
    "matmul": lambda shape, node, left, right: _matrices(left) @ _matrices(right),
    "view": _view,
    "along": _along,
    "take": _take,
    "solve": _solve,
    "iterate": _iterate,
}


def _apply(op: str, shape: Shape, node: Settings, args: Sequence[Array]) -> Array:
    if 0 in shape:
        return np.empty(shape)
    return np.asarray(_PRIMITIVES[op](shape, node, *args), dtype=float).reshape(shape)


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
        formula = as_formula(formula)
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
        if node.op == "state":
            refuse("code that needs the value of a state in live.iterate", "Use numpy in the step.")
        args = [self._known[id(arg)][1] for arg in node.args]
        with np.errstate(all="ignore"):  # NaN and infinity are values here, as in the page.
            return _apply(node.op, node.shape, node.settings, args)


_shared: ContextVar[Evaluation | None] = ContextVar("start", default=None)


def start_values() -> Evaluation:
    """Return the values with every control at its start, shared among a demo's parts."""
    return _shared.get() or Evaluation()


@contextlib.contextmanager
def sharing_start() -> Iterator[None]:
    """While a demo is put together, work out what its parts have in common only once."""
    token = _shared.set(Evaluation())
    try:
        yield
    finally:
        _shared.reset(token)


def evaluate(formula: Any, /, **values: Any) -> Array:
    """Return a formula as a plain array, with the controls at their start or at these values.

    >>> from lindemo.live import Slider
    >>> evaluate(Slider("slope", 0, 10) * np.arange(3), slope=2)
    array([0., 2., 4.])
    """
    formula = as_formula(formula)
    inputs = [node.settings["control"] for node in ancestry([formula]) if node.op == "input"]
    controls = {control.name: control for control in inputs}
    for name in values:
        if name not in controls:
            raise TypeError(
                f"This formula has no control named {name!r}. "
                f"It depends on {', '.join(controls) or 'none'}."
            )
    checked = {name: controls[name].check(value) for name, value in values.items()}
    return Evaluation(checked)(formula).copy()

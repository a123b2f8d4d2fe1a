"""Turn a Python function of controls into formulas: recorded, tabulated, or run in the kernel."""

import itertools
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from lindemo.live.controls import Choice, Control, Slider, Toggle, controls_in
from lindemo.live.evaluation import Evaluation
from lindemo.live.formula import REFUSALS, Formula, lift, take
from lindemo.maths.ols import Array

CACHED_RESULTS = 256
MAX_TABLE_ROWS = 2000


def _outputs(result: Any) -> dict[Any, Any]:
    """Give the three forms of result (an array, a tuple of them, a dict of them) one form."""
    if isinstance(result, Mapping):
        return dict(result)
    return dict(enumerate(result)) if isinstance(result, tuple) else {None: result}


def _in_form_of(result: Any, outputs: dict[Any, Any]) -> Any:
    if isinstance(result, Mapping):
        return outputs
    return tuple(outputs.values()) if isinstance(result, tuple) else outputs[None]


class Call:
    """A function with formulas among its arguments, whose results travel as one flat array."""

    def __init__(self, function: Callable[..., Any], args: Any, kwargs: Any) -> None:
        self.function, self.args, self.kwargs = function, args, kwargs
        self.name = getattr(function, "__name__", type(function).__name__)
        self.reason = "it was written to run there"
        self.formulas = [arg for arg in (*args, *kwargs.values()) if isinstance(arg, Formula)]
        self.controls = controls_in(self.formulas)
        self.first = self.invoke(Evaluation())
        self.shapes = {key: np.shape(output) for key, output in _outputs(self.first).items()}
        self._start = self.position(Evaluation())
        self._cached = lru_cache(CACHED_RESULTS)(self._at)

    def invoke(self, evaluate: Evaluation) -> Any:
        """Call the function with plain values."""

        def plain(arg: Any) -> Any:
            if isinstance(arg, Control):
                return arg.argument(evaluate.value_of(arg))
            if isinstance(arg, Formula):
                return evaluate(arg).astype(bool if arg.boolean else float)[()]
            return arg

        return self.function(
            *map(plain, self.args), **{k: plain(v) for k, v in self.kwargs.items()}
        )

    def position(self, evaluate: Evaluation) -> tuple[Any, ...]:
        """Return the settings of the controls that matter, as the page holds them."""
        sent = (control.encode(evaluate.value_of(control)) for control in self.controls)
        return tuple(tuple(value) if isinstance(value, list) else value for value in sent)

    def run(self, evaluate: Evaluation) -> Array:
        return self._cached(self.position(evaluate))

    def _at(self, position: tuple[Any, ...]) -> Array:
        values = {
            c.name: c.check(c.decode(s)) for c, s in zip(self.controls, position, strict=True)
        }
        result = self.first if position == self._start else self.invoke(Evaluation(values))
        outputs = {key: np.asarray(out, dtype=float) for key, out in _outputs(result).items()}
        shapes = {key: output.shape for key, output in outputs.items()}
        if shapes != self.shapes:
            raise ValueError(
                f"{self.name} must return the same shapes each time, but it gave "
                f"{list(self.shapes.values())} at first and {list(shapes.values())} now."
            )
        return np.concatenate([outputs[key].ravel() for key in self.shapes])

    def unpack(self, flat: Formula) -> Any:
        """Cut a formula for the flat array into formulas in the form that the function returns."""
        outputs, start = {}, 0
        for key, shape in self.shapes.items():
            end = start + int(np.prod(shape))
            outputs[key], start = flat[start:end].reshape(shape), end
        return _in_form_of(self.first, outputs)

    def in_kernel(self) -> Any:
        states = [control.state for control in self.controls]
        return self.unpack(Formula("kernel", states, self.run(Evaluation()).shape, call=self))


def compute(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call a function of controls: in the browser if it can be recorded, else in the kernel.

    The function returns an array, or a tuple or dict of arrays, of fixed shapes. `compute` returns
    formulas in the same form, and `demo.explain()` says where they run.

    >>> a = Slider("a", -1, 1, value=-0.5)
    >>> Evaluation()(compute(lambda a: a if a > 0 else 0.0, a))
    array(0.)
    """
    call = Call(function, args, kwargs)
    refusals: list[str] = []
    token = REFUSALS.set(refusals)
    try:
        outputs = {key: lift(out) for key, out in _outputs(function(*args, **kwargs)).items()}
    except Exception as error:  # It ran with plain values, so the formulas are what it rejects.
        refusals.append(f"code that raises {type(error).__name__} on a formula")
    finally:
        REFUSALS.reset(token)
    if refusals:
        call.reason = f"the recorder cannot follow {refusals[0]}"
    elif not _agrees(call, outputs):
        call.reason = "its recording gave other numbers than the function does"
    else:
        return _in_form_of(call.first, outputs)
    return call.in_kernel()


def _agrees(call: Call, outputs: dict[Any, Formula]) -> bool:
    """Try a recording against the function, which may test types, keep state or be random."""
    for share in (None, 0.13, 0.62, 0.97):
        values = {} if share is None else {c.name: _probe(c, share) for c in call.controls}
        evaluate = Evaluation(values)
        try:
            with np.errstate(all="ignore"):
                expected = _outputs(call.invoke(evaluate))
        except Exception:  # Only the kernel can show this error when a student reaches it.
            return False
        if expected.keys() != outputs.keys():
            return False
        for key, output in outputs.items():
            got, want = evaluate(output), np.asarray(expected[key], dtype=float)
            noise = 1e-12 * np.abs(want[np.isfinite(want)]).max(initial=0)
            if got.shape != want.shape or not np.allclose(got, want, 1e-9, noise, equal_nan=True):
                return False
    return True


def _probe(control: Control, share: float) -> Any:
    if isinstance(control, Slider):
        value = control.low + share * (control.high - control.low)
        return round(value) if control.whole else value
    stops = control.stops(MAX_TABLE_ROWS) or [control.value]
    return stops[int(share * len(stops))]


def in_kernel(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Like `compute`, but always run the function in the kernel, with its results cached.

    >>> Evaluation()(in_kernel(round, Slider("a", 0, 9, value=2.7)))
    array(3.)
    """
    return Call(function, args, kwargs).in_kernel()


def tabulate(function: Callable[..., Any], /, *controls: Choice | Toggle) -> Any:
    """Like `compute`, but call the function now for every option, so that the page looks it up.

    >>> import math
    >>> Evaluation({"n": 4})(tabulate(math.factorial, Choice("n", range(6))))
    array(24.)
    """
    options = [[False, True] if isinstance(c, Toggle) else c.options for c in controls]
    if np.prod([len(each) for each in options], dtype=float) > MAX_TABLE_ROWS:
        raise ValueError(f"tabulate takes at most {MAX_TABLE_ROWS:,} combinations; use compute.")
    call = Call(function, controls, {})
    names = [control.name for control in controls]
    rows = [
        call.run(Evaluation(dict(zip(names, combination, strict=True))))
        for combination in itertools.product(*options)
    ]
    row: Any = 0
    for control, each in zip(controls, options, strict=True):
        row = row * len(each) + control.state
    return call.unpack(take(np.array(rows), row, 0))

"""Turn a Python function of controls into formulas: recorded, tabulated, or run in the kernel."""

import itertools
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from lindemo.live.controls import Choice, Control, Points, Selection, Slider, Toggle, controls_in
from lindemo.live.evaluation import Evaluation
from lindemo.live.formula import REFUSALS, Formula, as_formula, holds_formula, take
from lindemo.maths.ols import Array

CACHED_RESULTS = 256
MAX_TABLE_ROWS = 2000
#: At how many settings, besides the start, a recording is tried against its function.
PROBES = 12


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

        result = self.called_with(plain)
        return _in_form_of(result, {k: self._numbers(v) for k, v in _outputs(result).items()})

    def called_with(self, convert: Callable[[Any], Any]) -> Any:
        return self.function(
            *map(convert, self.args), **{k: convert(v) for k, v in self.kwargs.items()}
        )

    def _numbers(self, output: Any) -> Any:
        """A function that uses `live.array` returns a formula, even of plain values."""
        if not holds_formula(output):
            return output
        if hidden := controls_in([as_formula(output)]):
            raise ValueError(
                f"{self.name} uses the control {hidden[0].name} without being given it: "
                "pass it as an argument."
            )
        return Evaluation()(output)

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
        recorded = call.called_with(_own_copy)
        outputs = {key: as_formula(out) for key, out in _outputs(recorded).items()}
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


def _own_copy(arg: Any) -> Any:
    """The function may change its arrays in place, as it may the ones that the kernel gives it."""
    return as_formula(arg).copy() if isinstance(arg, Formula) and arg.ndim else arg


def _agrees(call: Call, outputs: dict[Any, Formula]) -> bool:
    """Try a recording against the function, which may test types, keep state or be random."""
    rng = np.random.default_rng(0)
    probes = {control.name: _probes(control, rng) for control in call.controls}
    for values in [{}, *({name: each[i] for name, each in probes.items()} for i in range(PROBES))]:
        evaluate = Evaluation(values)
        try:
            with np.errstate(all="ignore"):
                expected = _outputs(call.invoke(evaluate))
        except np.linalg.LinAlgError:  # A singular system, for which the recording gives NaN.
            continue
        except Exception:  # Only the kernel can show this error when a student reaches it.
            return False
        if expected.keys() != outputs.keys():
            return False
        for key, output in outputs.items():
            got, want = evaluate(output), np.asarray(expected[key], dtype=float)
            noise = 1e-12 * np.abs(want[np.isfinite(want)]).max(initial=0)
            if got.shape != want.shape or not np.allclose(got, want, 1e-7, noise, equal_nan=True):
                return False
    return True


def _probes(control: Control, rng: np.random.Generator) -> list[Any]:
    """Spread values over a control's whole range, in an order that no other control shares."""
    shares = (rng.permutation(PROBES) + rng.random(PROBES)) / PROBES
    if isinstance(control, Slider):
        low, high = control.low, control.high
        values = low * (high / low) ** shares if control.log else low + shares * (high - low)
        return [control.check(round(value) if control.whole else value) for value in values]
    if isinstance(control, Points):
        moves = rng.normal(0, np.ptp(control.value) / 2 or 1, (PROBES, control.size))
        return [control.check(move + control.value) for move in moves]
    if isinstance(control, Selection):
        return [
            control.check(np.flatnonzero(rng.random(control.size) < s).tolist()) for s in shares
        ]
    stops = control.stops(MAX_TABLE_ROWS) or [control.value]
    return [stops[int(share * len(stops))] for share in shares]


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
    options = [_options(control) for control in controls]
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


def _options(control: object) -> list[Any]:
    if isinstance(control, Choice | Toggle):
        return [False, True] if isinstance(control, Toggle) else control.options
    name = control.name if isinstance(control, Control) else "x"
    raise TypeError(
        f"tabulate takes Choice and Toggle controls, not a {type(control).__name__}. For a slider "
        f'with fixed stops, use live.Choice("{name}", np.linspace(low, high, 21)); for any other '
        "argument, use live.compute."
    )

"""A function of X whose other arguments are on sliders."""

import contextlib
import functools
import inspect
from collections.abc import Mapping
from typing import Any

import numpy as np

from lindemo import live
from lindemo.live import Value
from lindemo.maths.ols import Array
from lindemo.models.model import Function, Model, flat
from lindemo.models.slider_specs import check_specs, control, stops

Settings = dict[str, Any]


class Family:
    """A function of X and of some `knobs`, which `start` at its defaults."""

    def __init__(self, model: Model, sliders: Mapping[str, Any]) -> None:
        check_specs(sliders)
        defaults = _defaults(model, sliders)
        self.f = model.source
        self.knobs = {key: control(key, spec, defaults.get(key)) for key, spec in sliders.items()}
        self.start = {key: knob.value for key, knob in self.knobs.items()}

    def at(self, points: Array, settings: Mapping[str, Any]) -> Any:
        """Return its (m,) heights over (m, d) points."""
        return flat(self.f(points.copy(order="K"), **settings), len(points), "f")

    def tried(self, points: Array, settings: Settings) -> Array:
        """Do the same, with NaN for an error, which the demo shows if a student goes there."""
        with contextlib.suppress(Exception), np.errstate(all="ignore"):
            return self.at(points, settings)
        return np.full(len(points), np.nan)

    def following(self, *point_sets: Array) -> tuple[Value, ...]:
        """Return its heights over each set of points, as formulas of the knobs."""

        # One call for all, so that a function that runs in the kernel costs one round trip a move.
        @functools.wraps(self.f, assigned=["__name__"], updated=[])
        def heights(**settings: Any) -> tuple[Value, ...]:
            return tuple(self.at(points, settings) for points in point_sets)

        return live.compute(heights, **self.knobs)

    def variations(self, every: int = 1) -> list[Settings]:
        """List settings that differ from the start in one knob."""
        pairs = ((key, stop) for key, knob in self.knobs.items() for stop in stops(knob)[::every])
        return [self.start | {key: stop} for key, stop in pairs]


def _defaults(model: Model, sliders: Mapping[str, Any]) -> Settings:
    """Check that the function takes X and the sliders, and return its arguments' defaults."""
    if not isinstance(model, Function):
        raise TypeError(
            "With sliders=, f must be a function such as lambda X, slope: slope * X[:, 0]. To put "
            "sliders on a fitted model, use evaluate_model(model, data, y)."
        )
    signature = inspect.signature(model.source)
    try:
        signature.bind(None, **sliders)
    except TypeError as error:
        call = ", ".join(["X", *map(str, sliders)])
        raise TypeError(
            f"f must take X and then each slider by name, as in def f({call}): {error}."
        ) from None
    return {name: parameter.default for name, parameter in signature.parameters.items()}

"""Read a `sliders=` argument, such as {"w0": (-10, 10), "max_depth": range(1, 13)}."""

import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

from lindemo import live

Knob = live.Slider | live.Choice

_EXAMPLE = 'such as sliders={"slope": (-1, 1), "max_depth": range(1, 13)}'


def check_specs(sliders: object) -> None:
    """Refuse anything but a dict with something in it."""
    if not isinstance(sliders, Mapping) or not sliders:
        raise TypeError(f"sliders must be a dict from names to ranges, {_EXAMPLE}.")


def control(name: str, spec: Any, start: Any) -> Knob:
    """Make the control for (low, high), (low, high, step), a range or a list of options.

    It starts at `start` if that is among its values.

    >>> control("depth", range(1, 13), 4).value, control("loss", ["l1", "l2"], "l2").value
    (4, 'l2')
    """
    if isinstance(spec, range) and len(spec) > 1 and spec.step > 0:
        value = start if isinstance(start, int) and start in spec else spec[0]
        return live.Slider(name, spec[0], spec[-1], spec.step, value=value)
    if isinstance(spec, tuple) and len(spec) in (2, 3) and all(map(_is_number, spec)):
        inside = _is_number(start) and spec[0] <= start <= spec[1]
        return live.Slider(name, *spec, value=start if inside else None)
    if isinstance(spec, list | tuple | range | np.ndarray):
        options = list(spec)
        return live.Choice(name, options, value=start if start in options else ...)
    raise TypeError(
        f"sliders[{name!r}] must be (low, high), (low, high, step), a range or a list of values, "
        f"not {spec!r}."
    )


def stops(knob: Knob) -> list[Any]:
    """List up to five of a control's values, evenly from its first to its last.

    >>> stops(control("depth", range(1, 10), 4))
    [1, 3, 5, 7, 9]
    """
    shares = np.linspace(0, 1, 5)
    if isinstance(knob, live.Choice):
        return [
            knob.options[k]
            for k in np.unique(np.rint(shares * (len(knob.options) - 1)).astype(int))
        ]
    steps = np.unique(np.rint(shares * int((knob.high - knob.low) / knob.step + 1e-9)))
    return [knob.check(round(knob.low + k * knob.step, knob.decimals)) for k in steps.tolist()]


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)

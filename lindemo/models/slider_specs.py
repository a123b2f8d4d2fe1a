"""Read a `sliders=` argument, such as {"w0": (-10, 10), "max_depth": range(1, 13)}."""

import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

from lindemo import live

_EXAMPLE = 'such as sliders={"slope": (-1, 1), "max_depth": range(1, 13)}'


def check_specs(sliders: Any) -> None:
    """Refuse anything but a dict with something in it."""
    if not isinstance(sliders, Mapping) or not sliders:
        raise TypeError(f"sliders must be a dict from names to ranges, {_EXAMPLE}.")


def control(name: str, spec: Any, start: Any, label: str | None = None) -> Any:
    """Make the control for (low, high), (low, high, step), a range or a list of options.

    It starts at `start` if that is among its values.

    >>> control("depth", range(1, 13), 4).value, control("loss", ["l1", "l2"], "l2").value
    (4, 'l2')
    """
    if isinstance(spec, range) and len(spec) > 1 and spec.step > 0:
        value = start if isinstance(start, int) and start in spec else spec[0]
        return live.Slider(name, spec[0], spec[-1], spec.step, value=value, label=label)
    if isinstance(spec, tuple) and len(spec) in (2, 3) and all(map(_is_number, spec)):
        inside = _is_number(start) and spec[0] <= start <= spec[1]
        return live.Slider(name, *spec, value=start if inside else None, label=label)
    if isinstance(spec, list | tuple | range | np.ndarray):
        options = list(spec)
        return live.Choice(name, options, value=start if start in options else ..., label=label)
    raise TypeError(
        f"sliders[{name!r}] must be (low, high), (low, high, step), a range or a list of values, "
        f"not {spec!r}."
    )


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)

"""The shipped data that a demo uses when it is called with none."""

from typing import Any

from lindemo.datasets import load_dataset


def or_default(data: Any, y: Any, x: Any, default: tuple[str, str, Any]) -> tuple[Any, Any, Any]:
    """Return (data, y, x), taken from the (data set, y, x) of `default` if there is no data."""
    if data is not None:
        return data, y, x
    name, default_y, default_x = default
    return load_dataset(name), default_y if y is None else y, default_x if x is None else x

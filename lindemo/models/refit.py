"""Fit copies of a scikit-learn estimator with other settings."""

import difflib
from collections.abc import Iterable
from typing import Any

from lindemo.inputs.tables import Table, listing
from lindemo.maths.ols import Array
from lindemo.models.model import Model


def settings_of(model: Model, names: Iterable[str]) -> dict[str, Any]:
    """Return the present value of each named parameter, or say that there is no such one."""
    if not hasattr(model.source, "get_params"):
        raise TypeError(
            "sliders= refits a scikit-learn estimator, and this model is not one. For sliders on "
            "a function's arguments, use make_surface(f, X, y=y, sliders=...)."
        )
    known = model.source.get_params()
    for name in names:
        if name not in known:
            near = [k for k in known if k.endswith(f"__{name}")]
            near += difflib.get_close_matches(str(name), known, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"It has {listing(known)}."
            raise ValueError(f"sliders: {model.name} has no parameter {name!r}. {hint}")
    return {name: known[name] for name in names}


def refit(model: Model, table: Table, y: Array, settings: dict[str, Any]) -> Model:
    """Return a copy of the model with these settings, fitted to n rows and (n,) observations."""
    from sklearn.base import clone

    copy = clone(model.source)
    # Unseeded, a slider would show the luck of the draw along with the effect of its setting.
    unseeded = [k for k, v in copy.get_params().items() if k.endswith("random_state") and v is None]
    copy.set_params(**dict.fromkeys(unseeded, 0) | settings)
    # A pipeline that has never been fitted may well pick its columns by name.
    fresh = hasattr(copy, "steps") and not hasattr(model.source, "n_features_in_")
    named = all(isinstance(label, str) for label in table.frame)
    copy.fit(table.frame.copy() if fresh and named else model.inputs(table), y)
    return Model(copy, model.argument)

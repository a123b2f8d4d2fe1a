"""The demo that `make_surface` returns when it is given sliders."""

import contextlib
import functools
import inspect
from collections.abc import Mapping
from typing import Any

import numpy as np

from lindemo import live
from lindemo.inputs import Features, RawProblem
from lindemo.inputs.tables import Table
from lindemo.kit import marks
from lindemo.kit.sample import MAX_DRAWN, drawn_rows
from lindemo.maths.ols import Array
from lindemo.models.domain import Domain
from lindemo.models.model import Model, as_floats, flat
from lindemo.models.overlay import overlay
from lindemo.models.score_table import count_rows
from lindemo.models.slider_specs import check_specs, control


def tunable_surface(
    model: Model,
    rows: Features | RawProblem,
    table: Table,
    domain: Domain,
    sliders: Mapping[str, Any],
    name: str,
    color: str,
) -> live.Demo:
    """Draw a function over the domain as its arguments move, and score it if the rows have a y."""
    check_specs(sliders)
    defaults = _defaults(model, sliders)
    controls = {key: control(key, spec, defaults.get(key)) for key, spec in sliders.items()}
    f, X, grid = model.source, as_floats(table), as_floats(domain.grid)
    drawn = drawn_rows(rows.n)

    def at(points: Array, settings: Mapping[str, Any]) -> Any:
        return flat(f(points.copy(), **settings), len(points), "f")

    # One call for both, so that a function that runs in the kernel costs one round trip a move.
    @functools.wraps(f, assigned=["__name__"], updated=[])
    def both(**settings: Any) -> Any:
        return at(grid, settings), at(X[drawn], settings) if isinstance(rows, RawProblem) else 0

    heights, predicted = live.compute(both, **controls)
    start, sheet = live.evaluate(heights), domain.mark(heights, color=color, name=name)
    if not isinstance(rows, RawProblem):
        span = np.concatenate([start, *_extremes(heights, controls)])
        panel = overlay(domain, [sheet], "f", span, [start])
        return live.Demo(name, [panel], controls=[*controls.values()], notes=rows.notes)

    y, spots = rows.y[drawn], [values[drawn] for values in domain.values]
    traces = [marks.points(*spots, y, name="data"), sheet]
    if len(spots) == 1 or len(y) <= 100:  # More sticks than this would hide a surface.
        traces.insert(1, marks.sticks(*spots, y, to=predicted, name="residuals"))
    mse, values = np.mean((y - predicted) ** 2), {}
    readout = live.Readout("mse", mse, label=f"MSE on the {count_rows(rows.n)} given")
    if rows.n > MAX_DRAWN:
        # Any function's MSE needs every row, which only Python has.
        values["mse"] = live.in_kernel(lambda **s: np.mean((rows.y - at(X, s)) ** 2), **controls)
        label = f"MSE, estimated from the {MAX_DRAWN:,} rows drawn of {rows.n:,}"
        readout = live.Readout("mse_estimate", mse, label=label)
    return live.Demo(
        name,
        [overlay(domain, traces, rows.y_name, y, [start])],
        controls=[*controls.values()],
        readouts=[readout],
        notes=rows.notes,
        values=values,
    )


def _defaults(model: Model, sliders: Mapping[str, Any]) -> dict[str, Any]:
    """Check that the function takes X and the sliders, and return its arguments' defaults."""
    if not model.is_function:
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


def _extremes(heights: Any, controls: Mapping[str, Any]) -> list[Array]:
    """Try each control at its ends, as there is no data to give the vertical axis its range."""
    found = []
    for name, each in controls.items():
        options = each.options if isinstance(each, live.Choice) else [each.low, each.high]
        for end in (options[0], options[-1]):
            # The demo shows the error if a student goes there.
            with contextlib.suppress(Exception), np.errstate(all="ignore"):
                found.append(live.evaluate(heights, **{name: end}))
    return found

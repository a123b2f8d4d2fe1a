"""The demos that `make_surface` returns when it is given sliders."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.inputs import RawProblem, Rows
from lindemo.live import Value
from lindemo.maths.ols import Array
from lindemo.models.domain import Domain
from lindemo.models.overlay import overlay
from lindemo.models.predictor import as_floats
from lindemo.models.sample import Sample, count_rows
from lindemo.models.surface import lesson
from lindemo.models.surface.family import Family

#: More residuals than this would hide a surface.
_MAX_STICKS = 100


def function_demo(
    family: Family, rows: Rows, domain: Domain, look: kit.Trace, title: str
) -> live.Demo:
    """Draw a function over the domain as its arguments move."""
    grid = as_floats(domain.grid)
    (heights,) = family.following(grid)
    # There is no data to give the vertical axis its range.
    first = live.evaluate(heights)
    span = np.concatenate([first, *(family.tried(grid, s) for s in family.variations(2))])
    return live.Demo(
        title,
        [overlay(domain, [domain.mark(heights, **look)], "f", span, [first])],
        controls=[*family.knobs.values()],
        notes=[f"Move a slider, and watch the {domain.shape}.", *rows.notes],
        steps=lesson.exploring(family, domain),
    )


def fitting_demo(
    family: Family, rows: RawProblem, domain: Domain, look: kit.Trace, title: str, reveal: bool
) -> live.Demo:
    """Draw a function over the data as its arguments move, and score it."""
    X, y = as_floats(rows.raw), rows.y
    sample = Sample(rows.n, y - family.at(X, family.start), y - y.mean(), *domain.offsets)
    heights, predicted = family.following(as_floats(domain.grid), X[sample.rows])
    mse, values = _mse(family, X, y, sample, predicted)

    at = *(column[sample.rows] for column in domain.values), y[sample.rows]
    crowded = domain.shape == "surface" and rows.n > _MAX_STICKS
    sticks = None if crowded else kit.sticks(*at, to=predicted, name="residuals")
    sheet = domain.mark(heights, **look)
    traces = [kit.points(*at, name="data"), sticks, sheet]
    how = f"Move the sliders to bring the {domain.shape} close to the dots."
    return live.Demo(
        title,
        [overlay(domain, traces, rows.y_name, at[-1], [live.evaluate(heights)])],
        readouts=[mse],
        controls=[*family.knobs.values()],
        notes=[how, *rows.notes, *sample.notes],
        values=values,
        steps=lesson.fitting(family, domain, rows.y_name, [sheet, sticks], mse, reveal),
    )


def _mse(
    family: Family, X: Array, y: Array, sample: Sample, predicted: Value
) -> tuple[live.Readout, dict[str, Value]]:
    """Return the MSE to show and, if that is an estimate, the exact one that only Python has."""
    label, noise = f"MSE on the {count_rows(len(y))} given", kit.noise_in(y) ** 2
    if sample.whole:
        return live.Readout("mse", np.mean((y - predicted) ** 2), label=label, noise=noise), {}

    def exact(**settings: Any) -> float:
        return float(np.mean((y - family.at(X, settings)) ** 2))

    examples = [
        family.tried(X, settings) for settings in [family.start, *family.variations(2)][:24]
    ]
    estimate = sample.mse(y, predicted, examples)
    label += ", to the digits that are sure"
    readout = live.Readout("mse_estimate", estimate, label=label, format="r", noise=noise)
    return readout, {"mse": live.in_kernel(exact, **family.knobs)}

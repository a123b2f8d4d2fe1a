"""The demo that `make_surface` returns when it is given sliders, and its lesson."""

import contextlib
import functools
import inspect
from collections.abc import Mapping
from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.inputs import RawProblem, Rows
from lindemo.live import Value, written
from lindemo.maths.ols import Array
from lindemo.models.domain import Domain
from lindemo.models.model import Function, Model, flat
from lindemo.models.overlay import overlay
from lindemo.models.predictor import as_floats
from lindemo.models.sample import Sample, count_rows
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
        return flat(self.f(points.copy(), **settings), len(points), "f")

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


def surface_demo(
    model: Model,
    rows: Rows,
    domain: Domain,
    sliders: Mapping[str, Any],
    look: Mapping[str, Any],
    title: str,
    reveal: bool,
) -> live.Demo:
    """Draw a function over the domain as its arguments move, and score it if the rows have a y."""
    family, grid = Family(model, sliders), as_floats(domain.grid)
    shape = "curve" if len(domain.axes) == 1 else "surface"
    common: dict[str, Any] = dict(controls=[*family.knobs.values()])
    if not isinstance(rows, RawProblem):
        (heights,) = family.following(grid)
        # There is no data to give the vertical axis its range.
        first = live.evaluate(heights)
        span = np.concatenate([first, *(family.tried(grid, s) for s in family.variations(2))])
        panel = overlay(domain, [domain.mark(heights, **look)], "f", span, [first])
        over = f"The {shape} is the function's value over {' and '.join(domain.names)}."
        steps = [live.Step(over, name="function"), *_what_a_knob_does(family, grid, shape)]
        notes = [f"Move a slider, and watch the {shape}.", *rows.notes]
        return live.Demo(
            title, [panel], notes=notes, steps=[*steps, _all_knobs(family, shape)], **common
        )

    X, y = as_floats(rows.raw), rows.y
    sample = Sample(rows.n, y - family.at(X, family.start), y - y.mean(), *domain.offsets)
    heights, predicted = family.following(grid, X[sample.rows])
    at = *(values[sample.rows] for values in domain.values), y[sample.rows]
    # More sticks than this would hide a surface.
    sticks = (
        kit.sticks(*at, to=predicted, name="residuals")
        if shape == "curve" or rows.n <= 100
        else None
    )
    sheet = domain.mark(heights, **look)
    traces = [kit.points(*at, name="data"), sticks, sheet]
    readout, values = _mse(family, X, y, sample, predicted)
    dots = f"Each dot is one row of the table. Can a {shape} through them predict {rows.y_name}?"
    return live.Demo(
        title,
        [overlay(domain, traces, rows.y_name, at[-1], [live.evaluate(heights)])],
        readouts=[readout],
        notes=[
            f"Move the sliders to bring the {shape} close to the dots.",
            *rows.notes,
            *sample.notes,
        ],
        values=values,
        steps=[
            live.Step(dots, name="data"),
            live.Step(
                f"This {shape} is the prediction. The MSE is the mean of its squared misses.",
                name="function",
                show=[sheet, sticks],
                point=readout,
            ),
            *_what_a_knob_does(family, grid, shape),
            _lower_mse(family, readout.number.value, shape)
            if reveal
            else _all_knobs(family, shape),
        ],
        **common,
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


def _what_a_knob_does(family: Family, grid: Array, shape: str) -> list[live.Step]:
    """Ask what the first knob will do to the function, and then have it put back."""
    key, knob = next(iter(family.knobs.items()))
    before = family.at(grid, family.start)
    others = (stop for stop in reversed(stops(knob)) if stop != knob.value)
    tries = ((stop, family.tried(grid, family.start | {key: stop})) for stop in others)
    end, after = next(((s, z) for s, z in tries if np.isfinite(z).any()), (knob.value, before))
    change, noise = (
        after - before,
        1e-12 * np.max(abs(before), where=np.isfinite(before), initial=0),
    )
    rises, falls = bool(np.any(change > noise)), bool(np.any(change < -noise))
    outcomes = ["It stays as it is", "It only rises", "It only falls", "Parts rise and parts fall"]
    answer = rises + 2 * falls
    furthest = written(np.max(abs(change), where=np.isfinite(change), initial=0))
    was, to = knob.show(knob.value), knob.show(end)
    back = (
        knob == knob.value
        if isinstance(knob, live.Choice)
        else abs(knob - knob.value) <= abs(end - knob.value) / 20
    )
    return [
        live.Step(
            f"What will the {shape} do if {key} goes from {was} to {to}?",
            name="predict",
            ask=live.Question(
                outcomes,
                answer,
                f"{outcomes[answer]}, by up to {furthest}."
                if answer
                else f"{key} has no effect here.",
                show=knob,
                set=[(knob, end)],
            ),
        ),
        live.Step(
            f"Now bring {key} back to {was} yourself, and watch which parts move most.",
            name="undo",
            point=knob,
            task=live.Task(back, [(knob, knob.value)], f"✓ Each value of {key} gives one {shape}."),
        ),
    ]


def _all_knobs(family: Family, shape: str) -> live.Step:
    text = f"The sliders choose among a whole family of {shape}s. To fit a model is to pick one."
    return live.Step(text, name="family", show=[*family.knobs.values()])


def _lower_mse(family: Family, shown: Value, shape: str) -> live.Step:
    """Set a goal for the MSE on show that one sweep through the knobs can reach."""

    def mse(settings: Settings) -> float:
        with contextlib.suppress(Exception), np.errstate(all="ignore"):
            return float(np.nan_to_num(live.evaluate(shown, **settings), nan=np.inf, posinf=np.inf))
        return np.inf

    best = family.start
    for key, knob in family.knobs.items():
        best = min([best, *(best | {key: stop} for stop in stops(knob))], key=mse)
    first, lowest = mse(family.start), mse(best)
    if not lowest < 0.98 * first < np.inf:
        return _all_knobs(family, shape)
    # The goal is as it is written, and leaves a hand some room.
    goal = float(f"{lowest + 0.1 * (first - lowest):.4g}")
    praise = "✓ That is fitting: choosing the settings that make the MSE small."
    return live.Step(
        f"The MSE started at {written(first)}. Bring it down to {written(goal)} or less.",
        name="fit",
        show=[*family.knobs.values()],
        task=live.Task(shown <= goal, best, praise),
    )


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

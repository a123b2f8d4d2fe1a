"""The lesson on a function with sliders: what one of them does, and what fitting is."""

import contextlib

import numpy as np

from lindemo import kit, live
from lindemo.live import Value, written
from lindemo.models.domain import Domain
from lindemo.models.predictor import as_floats
from lindemo.models.slider_specs import stops
from lindemo.models.surface.family import Family, Settings


def exploring(family: Family, domain: Domain) -> list[live.Step]:
    """Introduce a function that has no data to fit."""
    over = f"The {domain.shape} is the function's value over {' and '.join(domain.names)}."
    first = live.Step(over, name="function")
    return [first, *_what_a_knob_does(family, domain), _all_knobs(family, domain.shape)]


def fitting(
    family: Family,
    domain: Domain,
    y_name: str,
    marks: list[kit.Trace | None],
    mse: live.Readout,
    reveal: bool,
) -> list[live.Step]:
    """Go from the data to the function's `marks`, and then to a lower MSE."""
    shape = domain.shape
    dots = f"Each dot is one row of the table. Can a {shape} through them predict {y_name}?"
    misses = f"This {shape} is the prediction. The MSE is the mean of its squared misses."
    return [
        live.Step(dots, name="data"),
        live.Step(misses, name="function", show=marks, point=mse),
        *_what_a_knob_does(family, domain),
        _lower_mse(family, mse.number.value, shape) if reveal else _all_knobs(family, shape),
    ]


def _what_a_knob_does(family: Family, domain: Domain) -> list[live.Step]:
    """Ask what the first knob will do to the function, and then have it put back."""
    grid, shape = as_floats(domain.grid), domain.shape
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

"""The evaluation of an estimator that is fitted again whenever one of its settings moves."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from lindemo import kit, live
from lindemo.live import Value
from lindemo.maths import ols
from lindemo.maths.folds import folds
from lindemo.models.domain import Domain
from lindemo.models.evaluate import lesson
from lindemo.models.evaluate.diagnostics import Diagnostics
from lindemo.models.evaluate.view import (
    HOW_TO_READ,
    EvaluationDemo,
    fit_panel,
    sample_of,
    title_of,
)
from lindemo.models.model import Model
from lindemo.models.refit import Trainer, settings_of
from lindemo.models.sample import count_rows
from lindemo.models.slider_specs import Knob, check_specs, control


def refitted_demo(
    model: Model,
    given: tuple[object, object, object],
    sliders: Mapping[str, object],
    grid_points: int,
    title: str | None,
) -> EvaluationDemo:
    """Refit on three quarters of the rows at each move, and score on the rest as well."""
    knobs = _knobs(model, sliders)
    start = {name: knob.value for name, knob in knobs.items()}
    trainer = Trainer(model, *given, start)
    matched, y = trainer.matched, trainer.matched.y
    if len(y) < 4:
        raise ValueError(f"sliders= holds rows out, so it needs at least 4 rows, not {len(y)}.")
    held = folds(len(y), 4) == 0
    first = trainer.fit(~held, start)
    domain = Domain.of(first.table, grid_points)
    sample = sample_of(first, *(domain.offsets if domain else []))

    def fit(**settings: object) -> Mapping[str, float | ols.Array]:
        fitted = first if settings == start else trainer.fit(~held, settings)
        seen, unseen = (ols.scores(y[rows], fitted.predictions[rows]) for rows in (~held, held))
        heights = fitted.predictor.predict_between(domain.grid) if domain else np.empty(0)
        drawn = dict(predicted=fitted.predictions[sample.rows], heights=heights)
        return {**unseen, **{f"train_{key}": score for key, score in seen.items()}, **drawn}

    result = live.in_kernel(fit, **knobs)
    plots = Diagnostics(y[sample.rows], result["predicted"], matched.y_name, held[sample.rows])
    panel, undrawn = fit_panel(plots, domain, sample, result["heights"])
    training, held_out = (result[key] for key in ("train_mse", "mse"))
    how = "Each move fits the model again, with a quarter of the rows held out to test it on."
    return EvaluationDemo(
        title or title_of(matched),
        plots.columns(panel, None),
        readouts=_readouts(result, y, held),
        controls=[*knobs.values()],
        notes=[how, HOW_TO_READ, *matched.notes, *sample.notes, undrawn],
        steps=lesson.refitting(matched, next(iter(knobs.values())), training, held_out),
        positions=matched.rows[sample.rows],
    )


def _knobs(model: Model, sliders: Mapping[str, object]) -> dict[str, Knob]:
    """Make a control for each parameter, starting at its present value."""
    check_specs(sliders)
    now = settings_of(model, sliders)
    return {key: control(key, _whole(spec, now[key]), now[key]) for key, spec in sliders.items()}


def _readouts(
    result: Mapping[str, Value], y: ols.Array, held: NDArray[np.bool_]
) -> list[live.Part]:
    """Show the two MSEs, and fold the other scores away with the constant model's."""
    noise = kit.noise_in(y)
    seen = {key.removeprefix("train_"): result[key] for key in result if key.startswith("train_")}
    constant = ols.scores(y[held], np.full(held.sum(), y[~held].mean()))
    columns: dict[live.Words, dict[str, live.Number]] = {
        "training": kit.score_numbers(seen, noise, "train_"),
        "held out": kit.score_numbers(result, noise, ""),
        "constant, held out": kit.score_numbers(constant, noise, "constant_"),
    }
    for column in ("training", "held out"):
        columns[column]["mse"].name = None  # The large numbers have these.
    return [
        live.Readout(
            "train_mse",
            seen["mse"],
            label=f"MSE on {count_rows((~held).sum(), 'training')}",
            noise=noise**2,
        ),
        live.Readout(
            "mse",
            result["mse"],
            label=f"MSE on {count_rows(held.sum(), 'held-out')}",
            noise=noise**2,
            color=kit.colors.ACCENT,
        ),
        live.More("All scores", kit.score_table(columns)),
    ]


def _whole(spec: object, now: object) -> object:
    """Read (1, 12) as whole steps for a parameter such as a depth, which takes no fractions."""
    if isinstance(spec, tuple) and [*map(type, spec)] == [int, int] and not isinstance(now, float):
        return (*spec, 1)
    return spec

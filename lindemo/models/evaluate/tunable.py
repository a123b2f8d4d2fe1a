"""The evaluation of a linear model: a slider for each weight, starting at the model's own."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.live import Value
from lindemo.maths import ols
from lindemo.models.evaluate import lesson
from lindemo.models.evaluate.diagnostics import Diagnostics
from lindemo.models.evaluate.linear import Linear
from lindemo.models.evaluate.view import (
    HOW_TO_READ,
    EvaluationDemo,
    beside_constant,
    title_of,
)
from lindemo.models.matching import Match
from lindemo.models.sample import MAX_DRAWN, Sample


class LinearEvaluationDemo(kit.WeightsDemo, EvaluationDemo):
    """The evaluation of a linear model, whose weights have sliders."""


def tunable_demo(matched: Match, linear: Linear, title: str | None, reveal: bool) -> EvaluationDemo:
    """Dare the student to beat the model's MSE."""
    misses = matched.y - matched.predictions
    whole = kit.Data(linear.problem, MAX_DRAWN, misses)
    weights = kit.Weights(whole, linear.weights, gauges=False)
    table, own = weights.table, float(np.mean(misses**2))
    # On a wide table some weights have no slider, so part of the gap may be out of reach.
    gap, reachable = (_gap(own, each.best.mse, whole.noise) for each in (whole, table))
    start = live.evaluate(weights.w)
    moved, as_fitted = live.array(np.any(weights.w != start)), weights.at(start)

    sample = Sample(table.n, *table.sizes, limit=len(table.drawn))
    plots = Diagnostics(matched.y[sample.rows], weights.predicted, matched.y_name)
    view = kit.FitView(weights, residuals=False, name="the model")
    places = [values[sample.rows] for values in linear.problem.variables.values()]
    fit = None if view.shape == "model" else plots.linked(view.panel, places)
    scores, exact = _scores(matched, weights, plots.residuals, sample, moved)

    beatable = bool(reveal and reachable)
    above = _how_far_above(gap, whole.best.mse) if reveal and gap else None
    return LinearEvaluationDemo(
        title or title_of(matched),
        weights,
        plots.columns(fit, scores),
        readouts=[
            live.Readout("mse", weights.mse, label="MSE", noise=whole.noise**2),
            _status(weights, moved, own, beatable),
        ],
        controls=[*weights.sliders, live.Row(weights.pivot, beatable and weights.reveal_button())],
        notes=[HOW_TO_READ, above, *matched.notes, *weights.notes],
        values={"gap": gap, "best_mse": whole.best.mse, **exact},
        steps=[
            *lesson.reading_the_errors(matched, plots, fit is not None, as_fitted),
            reveal and lesson.other_weights(weights, as_fitted, own, reachable, gap),
            lesson.new_rows(matched),
        ],
        positions=matched.rows[sample.rows],
    )


def _status(weights: kit.Weights, moved: Value, own: float, beatable: bool) -> live.Status:
    """Say whether the student's weights beat the model's `own` MSE."""
    noise = weights.table.noise
    target = live.Number(own, noise=noise**2)
    return live.Status(
        (
            weights.mse < own - _negligible(own, noise) / 2,
            ("✓ Below the model's MSE, ", target, "."),
        ),
        (moved, ("Not below the model's MSE, ", target, ".")),
        otherwise="Other weights do better. Find some." if beatable else "Can any weights beat it?",
    )


def _how_far_above(gap: float, best: float) -> str:
    return (
        f"The model's MSE is {live.written(gap)} above the least-squares optimum for these rows, "
        f"{live.written(best)}. A penalty, other training rows or badly scaled columns "
        "can cause that."
    )


def _scores(
    matched: Match, weights: kit.Weights, residuals: Value, sample: Sample, moved: Value
) -> tuple[live.Table, dict[str, Value]]:
    """Return the table of scores, and any score that only Python has exactly."""
    table, mse, heading = weights.table, weights.mse, live.Pick(moved, ["model", "yours"])
    variance = np.var(table.y - table.y[0])
    r2 = 1 - mse / variance if variance > table.noise**2 else 1.0 * (mse <= table.noise**2)
    scores = dict(mae=np.mean(abs(residuals)), rmse=np.sqrt(mse), mse=mse, r2=r2)
    shown: dict[str, Any] = kit.score_numbers(scores, table.noise, "")
    shown["mse"].name = None  # The large number has it.
    if sample.whole:
        return beside_constant(matched, heading, shown), {}

    def mae(w: ols.Array) -> float:
        level, slopes = (w[0], w[1:]) if table.intercept else (0, w)
        held = 0 if table.offset is None else table.offset
        return float(np.mean(abs(table.y - held - level - table.X @ slopes)))

    # The MAE is not quadratic in the weights, so the page cannot have it exactly for all rows.
    misses = matched.y - matched.predictions
    first = live.Number(np.mean(abs(misses)), noise=table.noise)
    estimate = live.Number(sample.mae(residuals, mse, misses), "r", "mae_estimate")
    shown["mae"], label = live.Pick(moved, [first, estimate]), live.Pick(moved, ["MAE", "MAE ≈"])
    exact = {"mae": live.in_kernel(mae, weights.w)}
    return beside_constant(matched, heading, shown, mae=label), exact


def _gap(mse: float, best: float, noise: float) -> float:
    return mse - best if mse - best > _negligible(mse, noise) else 0.0


def _negligible(mse: float, noise: float) -> float:
    """Return a difference from this MSE that a solver's tolerance or rounding could explain."""
    return 4e-6 * mse + 2 * noise**2

"""Score any regression model, and show where it errs."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lindemo import live
from lindemo.demos.shared.weights import MAX_WEIGHTS, Weights, WeightsDemo
from lindemo.inputs import Problem
from lindemo.maths import ols
from lindemo.maths.folds import folds
from lindemo.maths.ols import Array
from lindemo.models.domain import Domain, check_grid_points
from lindemo.models.evaluation_view import EvaluationDemo, EvaluationView
from lindemo.models.linear import as_linear, best_mse
from lindemo.models.model import encode, read_model
from lindemo.models.refit import refit, settings_of
from lindemo.models.score_table import LABELS, count_rows, numbers
from lindemo.models.slider_specs import check_specs, control


class LinearEvaluationDemo(WeightsDemo, EvaluationDemo):
    """The evaluation of a linear model, whose weights have sliders."""


def evaluate_model(
    model: Any,
    data: Any,
    y: Any,
    x: Any = None,
    grid_points: int = 30,
    sliders: Mapping[str, Any] | None = None,
) -> EvaluationDemo:
    """Score a fitted regressor, a `fit_ols` result or a function of an (n, d) array, with plots.

    A linear model gets a slider for each weight. `sliders={"max_depth": range(1, 13)}` instead
    refits a copy of a scikit-learn estimator, and scores it on held-out rows.

    >>> from lindemo import fit_ols, load_dataset
    >>> data = load_dataset("synthetic")
    >>> demo = evaluate_model(fit_ols(data, "Y"), data, "Y")
    >>> round(demo.mae, 3), round(demo.rmse, 3)
    (1.545, 1.943)
    """
    check_grid_points(grid_points)
    model = read_model(model, fitted=sliders is None)
    x = model.choose_x(data, y, x)
    view = EvaluationView(model, data, y, x, grid_points)
    if sliders is not None:
        return _refitted(view, sliders)
    predictions = model.predict_all(view.table)
    # The drawn rows are enough to rule most models out, before the whole table is encoded.
    sample = view.rows(view.drawn).frame
    seems = as_linear(model, (sample, view.y[view.drawn], list(sample)), predictions[view.drawn])
    if seems and len(seems[1]) > MAX_WEIGHTS:
        return _fixed(view, predictions, best_mse(view.table, view.y, seems[0].intercept))
    linear = seems and as_linear(model, (data, y, x), predictions, seems[0].intercept)
    if linear and len(linear[1]) <= MAX_WEIGHTS:
        return _tunable(view, *linear, predictions)
    return _fixed(view, predictions)


def _fixed(view: EvaluationView, predictions: Array, best: float | None = None) -> EvaluationDemo:
    """Show the model as it is and, if it is linear, how far it is from the `best` MSE."""
    scores, notes, values = ols.scores(view.y, predictions), [], {}
    if best is not None:
        gap = view.gap(scores["mse"], best)
        notes = [f"Over {MAX_WEIGHTS} weights are too many for sliders.", *_gap_note(gap, best)]
        values = {"best_mse": best, "gap": gap}
    panels = view.panels(
        predictions[view.drawn], view.heights(view.model), view.beside_constant(view.shown(scores))
    )
    return EvaluationDemo(view.title, panels, notes=[*notes, *view.notes], values=values, view=view)


def _tunable(
    view: EvaluationView, problem: Problem, start: Array, predictions: Array
) -> EvaluationDemo:
    """Start a slider at each of the model's weights, and dare the student to beat it."""
    weights, own = Weights(problem, start), ols.scores(view.y, predictions)
    predicted = weights.predict(problem.features[view.drawn])
    moved = np.any(weights.w != start)
    variance = view.constant["mse"]
    r2 = 1 - weights.mse / variance if variance > view.noise**2 else weights.mse <= view.noise**2
    mae = np.mean(abs(view.y[view.drawn] - predicted))
    gap = view.gap(own["mse"], weights.best.mse)
    values, labels, notes = {"gap": gap}, {}, _gap_note(gap, weights.best.mse)

    if sampled := len(view.drawn) < problem.n:
        # The MAE is not quadratic in the weights, so only Python has it exactly for all rows.
        values["mae"] = live.in_kernel(_mae, problem, weights.w)
        mae = np.maximum(own["mae"] + mae - np.mean(abs(view.y - predictions)[view.drawn]), 0)
        labels["mae"] = live.Pick(moved, ["MAE", "MAE ≈"])
        notes.append("Once a slider moves, the MAE alone is an estimate.")
    shown = view.shown(dict(mse=weights.mse, rmse=np.sqrt(weights.mse), mae=mae, r2=1.0 * r2))
    shown["mae"].name = "mae_estimate" if sampled else "mae"

    beaten = weights.mse < own["mse"] - gap / 1000 if gap else False
    dare = "Other weights do better here. Find some." if gap else "Can any weights beat this MSE?"
    target = live.Number(own["mse"], weights.mse_format)
    verdicts = [
        dare,
        *(live.Text(f"{word} the model's MSE, ", target, ".") for word in ("Not below", "✓ Below")),
    ]
    status = live.Line(live.Pick(1.0 * moved + beaten, verdicts), style="status", highlight=beaten)
    # A plane is flat, so a finer grid would only slow the sliders down.
    view.domain = view.domain and Domain.of(view.table, grid_points=6)
    heights = view.domain and weights.predict(encode(problem.encoding, view.domain.grid.frame))
    scores = view.beside_constant(shown, live.Pick(moved, ["model", "yours"]), **labels)
    return LinearEvaluationDemo(
        view.title,
        weights,
        view.panels(predicted, heights, scores, room=1.3),
        controls=[
            *weights.sliders,
            live.Row(
                *weights.controls[len(start) :], *[weights.reveal_button()] * (gap > 0), status
            ),
        ],
        notes=[*notes, *view.notes],
        values=values,
        view=view,
    )


def _mae(problem: Problem, w: Array) -> float:
    return float(np.mean(abs(problem.y - problem.design @ w)))


def _gap_note(gap: float, best: float) -> list[Any]:
    excess, floor = (live.Number(value).show(value) for value in (gap, best))
    note = (
        f"The model's MSE is {excess} above the least-squares optimum for these rows, {floor}. "
        "A penalty, other training rows or badly scaled columns can cause that."
    )
    return [note] * (gap > 0)


def _refitted(view: EvaluationView, sliders: Mapping[str, Any]) -> EvaluationDemo:
    """Refit on three quarters of the rows at each move, and score on the rest as well."""
    check_specs(sliders)
    y, now = view.y, settings_of(view.model, sliders)
    if len(y) < 4:
        raise ValueError(f"sliders= holds rows out, so it needs at least 4 rows, not {len(y)}.")
    held = folds(len(y), 4) == 0
    training = view.rows(~held)
    controls = {name: control(name, _whole(s, now[name]), now[name]) for name, s in sliders.items()}

    def fit(**settings: Any) -> dict[str, Any]:
        model = refit(view.model, training, y[~held], settings)
        predictions = model.predict_all(view.table)
        seen = {f"train_{k}": v for k, v in ols.scores(y[~held], predictions[~held]).items()}
        drawn = dict(predicted=predictions[view.drawn], heights=view.heights(model))
        return ols.scores(y[held], predictions[held]) | seen | drawn

    result = live.in_kernel(fit, **controls)
    seen = {key.removeprefix("train_"): result[key] for key in result if key.startswith("train_")}
    constant = ols.scores(y[held], np.full(held.sum(), y[~held].mean()))
    n_seen, n_held = count_rows((~held).sum(), "training"), count_rows(held.sum(), "held-out")
    rows = [
        ["refitted", n_seen, *numbers(seen, view.noise, "train_").values()],
        ["refitted", n_held, *view.shown(result).values()],
        ["constant", n_held, *numbers(constant, view.noise, "constant_").values()],
    ]
    return EvaluationDemo(
        view.title,
        view.panels(result["predicted"], result["heights"], held_out=held[view.drawn]),
        controls=[*controls.values()],
        readouts=[live.Table(rows, header=["Model", "Scored on", *LABELS.values()])],
        notes=["Each move refits a copy, without a random quarter of the rows.", *view.notes],
        view=view,
    )


def _whole(spec: Any, now: Any) -> Any:
    """Read (1, 12) as whole steps for a parameter such as a depth, which takes no fractions."""
    ends = isinstance(spec, tuple) and [type(end) for end in spec] == [int, int]
    return (*spec, 1) if ends and not isinstance(now, float) else spec

"""Score any regression model, and show where it errs."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lindemo import kit, live
from lindemo.live import Value
from lindemo.maths import ols
from lindemo.maths.folds import folds
from lindemo.models import evaluate_lesson as lesson
from lindemo.models.diagnostics import Diagnostics
from lindemo.models.domain import Domain, check_grid_points
from lindemo.models.libraries import read_fitted, read_model
from lindemo.models.linear import Linear, as_linear
from lindemo.models.matching import Match, match
from lindemo.models.refit import Trainer, settings_of
from lindemo.models.sample import MAX_DRAWN, Sample, count_rows
from lindemo.models.slider_specs import check_specs, control

_HOW_TO_READ = (
    "Each dot is one row, and its residual is how far the model misses it. "
    "Drag a box round some dots to find them in every plot."
)


class EvaluationDemo(live.Demo):
    """A model's scores (`mae`, `rmse`, `mse` and `r2`), and plots of its errors."""

    def __init__(self, *args: Any, positions: NDArray[np.intp], **kwargs: Any) -> None:
        self._positions = positions
        super().__init__(*args, wide=True, **kwargs)

    @property
    def selected_rows(self) -> list[int]:
        """The selected points' positions in the data, for `data.iloc[...]`."""
        return self._positions[list(self.selected)].tolist()


class LinearEvaluationDemo(kit.WeightsDemo, EvaluationDemo):
    """The evaluation of a linear model, whose weights have sliders."""


def evaluate_model(
    model: Any,
    data: Any,
    y: Any,
    x: Any = None,
    grid_points: int = 30,
    sliders: Mapping[str, Any] | None = None,
    *,
    title: str | None = None,
    reveal: bool = True,
) -> EvaluationDemo:
    """Score a fitted regressor, a `fit_ols` result or a function of an (n, d) array, with plots.

    A linear model gets a slider for each weight, and `reveal=False` keeps back whether other
    weights do better. `sliders={"max_depth": range(1, 13)}` instead refits a copy of a
    scikit-learn estimator, and scores it on held-out rows.

    >>> from lindemo import fit_ols, load_dataset
    >>> data = load_dataset("synthetic")
    >>> demo = evaluate_model(fit_ols(data, "Y"), data, "Y")
    >>> round(demo.mae, 3), round(demo.rmse, 3)
    (1.545, 1.943)
    """
    check_grid_points(grid_points)
    if sliders is not None:
        return _refitted(read_model(model), (data, y, x), sliders, grid_points, title)
    matched = match(read_fitted(model), data, y, x)
    if linear := as_linear(matched):
        return _tunable(matched, linear, title, reveal)
    return _fixed(matched, grid_points, title)


def _fixed(matched: Match, grid_points: int, title: str | None) -> EvaluationDemo:
    """Show the model as it is."""
    domain = Domain.of(matched.table, grid_points)
    sample = _sample(matched, *(domain.offsets if domain else []))
    plots = Diagnostics(matched.y[sample.rows], matched.predictions[sample.rows], matched.y_name)
    heights = domain and matched.predictor.predict_between(domain.grid)
    fit, undrawn = _fit_panel(plots, domain, sample, heights)
    own = kit.score_numbers(ols.scores(matched.y, matched.predictions), kit.noise_in(matched.y), "")
    return EvaluationDemo(
        title or _title(matched),
        plots.columns(fit, _beside_constant(matched, "model", own)),
        notes=[_HOW_TO_READ, *matched.notes, *sample.notes, undrawn],
        steps=[*lesson.reading_the_errors(matched, plots), lesson.new_rows(matched)],
        positions=matched.rows[sample.rows],
    )


def _tunable(matched: Match, linear: Linear, title: str | None, reveal: bool) -> EvaluationDemo:
    """Start a slider at each of the model's weights, and dare the student to beat it."""
    misses = matched.y - matched.predictions
    whole = kit.Data(linear.problem, MAX_DRAWN, misses)
    weights = kit.Weights(whole, linear.weights, gauges=False)
    table, noise = weights.table, whole.noise
    sample = Sample(table.n, *table.sizes, limit=len(table.drawn))
    view = kit.FitView(weights, residuals=False, name="the model")
    plots = Diagnostics(matched.y[sample.rows], weights.predicted, matched.y_name)
    places = [values[sample.rows] for values in linear.problem.variables.values()]
    fit = None if view.shape == "model" else plots.linked(view.panel, places)

    own, moved = np.mean(misses**2), np.any(weights.w != live.evaluate(weights.w))
    gap, reachable = (_gap(own, each.best.mse, noise) for each in (whole, table))
    shown, mae_label, exact = _live_scores(weights, plots, sample, misses, moved)
    status = live.Status(
        (weights.mse < own - 1e-6 * own - noise**2, ("✓ Below the model's MSE, ", own, ".")),
        (moved, ("Not below the model's MSE, ", live.Number(own, noise=noise**2), ".")),
        otherwise="Other weights do better here. Find some."
        if reachable and reveal
        else "Can any weights beat this MSE?",
    )
    above = (
        f"The model's MSE is {live.written(gap)} above the least-squares optimum for these rows, "
        f"{live.written(whole.best.mse)}. A penalty, other training rows or badly scaled columns "
        "can cause that."
    )
    scores = _beside_constant(matched, live.Pick(moved, ["model", "yours"]), shown, mae=mae_label)
    button = weights.reveal_button() if reveal and reachable else None
    return LinearEvaluationDemo(
        title or _title(matched),
        weights,
        plots.columns(fit, scores),
        controls=[*weights.sliders, live.Row(weights.pivot, button, status)],
        notes=[_HOW_TO_READ, above if reveal and gap else None, *matched.notes, *weights.notes],
        values={"gap": gap, "best_mse": whole.best.mse, **exact},
        steps=[
            *lesson.reading_the_errors(matched, plots),
            reveal and lesson.other_weights(weights, own, reachable, gap),
            lesson.new_rows(matched),
        ],
        positions=matched.rows[sample.rows],
    )


def _live_scores(
    weights: kit.Weights, plots: Diagnostics, sample: Sample, misses: ols.Array, moved: Value
) -> tuple[dict[str, live.Number], live.Words, dict[str, Value]]:
    """Return the scores to show, the MAE's label, and any score that only Python has exactly."""
    table, mse = weights.table, weights.mse
    variance = np.var(table.y - table.y[0])
    r2 = 1 - mse / variance if variance > table.noise**2 else 1.0 * (mse <= table.noise**2)
    scores = dict(mae=np.mean(abs(plots.residuals)), rmse=np.sqrt(mse), mse=mse, r2=r2)
    shown = kit.score_numbers(scores, table.noise, "")
    if sample.whole:
        return shown, "MAE", {}

    def mae(w: ols.Array) -> float:
        level, slopes = (w[0], w[1:]) if table.intercept else (0, w)
        held = 0 if table.offset is None else table.offset
        return float(np.mean(abs(table.y - held - level - table.X @ slopes)))

    # The MAE is not quadratic in the weights, so the page cannot have it exactly for all rows.
    estimate = live.Number(sample.mae(plots.residuals, mse, misses), "r", "mae_estimate")
    shown["mae"] = live.Pick(
        moved, [live.Number(np.mean(abs(misses)), noise=table.noise), estimate]
    )
    return shown, live.Pick(moved, ["MAE", "MAE ≈"]), {"mae": live.in_kernel(mae, weights.w)}


def _gap(mse: float, best: float, noise: float) -> float:
    """Return how far an MSE is above the best, or 0 if that is too little to show."""
    return float(mse - best) if mse - best > 2e-6 * mse + 2 * noise**2 else 0.0


def _refitted(
    model: Any,
    given: tuple[Any, Any, Any],
    sliders: Mapping[str, Any],
    grid_points: int,
    title: str | None,
) -> EvaluationDemo:
    """Refit on three quarters of the rows at each move, and score on the rest as well."""
    check_specs(sliders)
    now = settings_of(model, sliders)
    knobs = {
        name: control(name, _whole(spec, now[name]), now[name]) for name, spec in sliders.items()
    }
    start = {name: knob.value for name, knob in knobs.items()}
    trainer = Trainer(model, *given, start)
    matched, y = trainer.matched, trainer.matched.y
    if len(y) < 4:
        raise ValueError(f"sliders= holds rows out, so it needs at least 4 rows, not {len(y)}.")
    held, domain = folds(len(y), 4) == 0, Domain.of(matched.table, grid_points)
    first = trainer.fit(~held, start)
    sample = _sample(first, *(domain.offsets if domain else []))

    def fit(**settings: Any) -> dict[str, Any]:
        fitted = first if settings == start else trainer.fit(~held, settings)
        seen, unseen = (ols.scores(y[rows], fitted.predictions[rows]) for rows in (~held, held))
        heights = fitted.predictor.predict_between(domain.grid) if domain else []
        drawn = dict(predicted=fitted.predictions[sample.rows], heights=heights)
        return unseen | {f"train_{key}": score for key, score in seen.items()} | drawn

    result = live.in_kernel(fit, **knobs)
    plots = Diagnostics(y[sample.rows], result["predicted"], matched.y_name, held[sample.rows])
    panel, undrawn = _fit_panel(plots, domain, sample, result["heights"])
    seen = {key.removeprefix("train_"): result[key] for key in result if key.startswith("train_")}
    constant, noise = ols.scores(y[held], np.full(held.sum(), y[~held].mean())), kit.noise_in(y)
    columns = {
        "training": kit.score_numbers(seen, noise, "train_"),
        "held out": kit.score_numbers(result, noise, ""),
        "constant, held out": kit.score_numbers(constant, noise, "constant_"),
    }
    caption = f"{count_rows((~held).sum(), 'training')}, {held.sum():,} held out"
    return EvaluationDemo(
        title or _title(matched),
        plots.columns(panel, kit.score_table(columns, caption)),
        controls=[*knobs.values()],
        notes=[
            "Each move fits the model again, with a quarter of the rows held out to test it on.",
            _HOW_TO_READ,
            *matched.notes,
            *sample.notes,
            undrawn,
        ],
        steps=lesson.refitting(
            matched,
            next(iter(knobs.values())),
            columns["training"]["mse"].value,
            columns["held out"]["mse"].value,
        ),
        positions=matched.rows[sample.rows],
    )


def _whole(spec: Any, now: object) -> Any:
    """Read (1, 12) as whole steps for a parameter such as a depth, which takes no fractions."""
    ends = isinstance(spec, tuple) and [type(end) for end in spec] == [int, int]
    return (*spec, 1) if ends and not isinstance(now, float) else spec


def _title(matched: Match) -> str:
    return f"{matched.model.name}, predicting {matched.y_name}"


def _sample(matched: Match, *leverage: ols.Array) -> Sample:
    y, predictions = matched.y, matched.predictions
    return Sample(len(y), y - predictions, y - y.mean(), predictions - y.mean(), *leverage)


def _fit_panel(
    plots: Diagnostics, domain: Domain | None, sample: Sample, heights: Value | None
) -> tuple[live.Panel | None, str | None]:
    """Draw the model over its one or two columns, or say why that cannot be done."""
    if domain is None:
        return None, None
    if not np.isfinite(live.evaluate(heights)).any():
        return None, "The model does not predict between the rows, so it is not drawn."
    return plots.over(domain, sample.rows, heights), None


def _beside_constant(
    matched: Match, heading: live.Words, shown: Mapping[str, live.Number], **labels: live.Words
) -> live.Table:
    """Set scores on all the rows beside the constant model's, and say which rows those are."""
    y, n = matched.y, len(matched.y)
    rows = count_rows(n, "training") if matched.on_training_rows else f"the {count_rows(n)} given"
    constant = kit.score_numbers(ols.scores(y, np.full(n, y.mean())), kit.noise_in(y), "constant_")
    return kit.score_table({heading: shown, "constant": constant}, f"On {rows}", **labels)

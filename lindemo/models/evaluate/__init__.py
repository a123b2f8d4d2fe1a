"""Score any regression model, and show where it errs."""

from collections.abc import Mapping
from typing import Any

from lindemo import kit
from lindemo import live as live
from lindemo.live import Value as Value
from lindemo.maths import ols
from lindemo.maths.folds import folds as folds
from lindemo.models.domain import Domain, check_grid_points
from lindemo.models.evaluate import lesson
from lindemo.models.evaluate.diagnostics import Diagnostics
from lindemo.models.evaluate.linear import Linear as Linear
from lindemo.models.evaluate.linear import as_linear
from lindemo.models.evaluate.refitted import refitted_demo
from lindemo.models.evaluate.tunable import tunable_demo
from lindemo.models.evaluate.view import (
    HOW_TO_READ,
    EvaluationDemo,
    beside_constant,
    fit_panel,
    sample_of,
    title_of,
)
from lindemo.models.libraries import read_fitted, read_model
from lindemo.models.matching import Match, match
from lindemo.models.refit import Trainer as Trainer
from lindemo.models.refit import settings_of as settings_of
from lindemo.models.sample import MAX_DRAWN as MAX_DRAWN
from lindemo.models.sample import Sample as Sample
from lindemo.models.sample import count_rows as count_rows
from lindemo.models.slider_specs import check_specs as check_specs
from lindemo.models.slider_specs import control as control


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
        return refitted_demo(read_model(model), (data, y, x), sliders, grid_points, title)
    matched = match(read_fitted(model), data, y, x)
    if linear := as_linear(matched):
        return tunable_demo(matched, linear, title, reveal)
    return fixed_demo(matched, grid_points, title)


def fixed_demo(matched: Match, grid_points: int, title: str | None) -> EvaluationDemo:
    """Show the model as it is."""
    domain = Domain.of(matched.table, grid_points)
    sample = sample_of(matched, *(domain.offsets if domain else []))
    plots = Diagnostics(matched.y[sample.rows], matched.predictions[sample.rows], matched.y_name)
    heights = domain and matched.predictor.predict_between(domain.grid)
    fit, undrawn = fit_panel(plots, domain, sample, heights)
    own = kit.score_numbers(ols.scores(matched.y, matched.predictions), kit.noise_in(matched.y), "")
    return EvaluationDemo(
        title or title_of(matched),
        plots.columns(fit, beside_constant(matched, "model", own)),
        notes=[HOW_TO_READ, *matched.notes, *sample.notes, undrawn],
        steps=[*lesson.reading_the_errors(matched, plots), lesson.new_rows(matched)],
        positions=matched.rows[sample.rows],
    )

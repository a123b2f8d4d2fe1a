"""The evaluation of a model that has nothing to tune."""

import numpy as np

from lindemo import kit
from lindemo.maths import ols
from lindemo.models.domain import Domain
from lindemo.models.evaluate import lesson
from lindemo.models.evaluate.diagnostics import Diagnostics
from lindemo.models.evaluate.view import (
    HOW_TO_READ,
    EvaluationDemo,
    beside_constant,
    fit_panel,
    sample_of,
    title_of,
)
from lindemo.models.matching import Match


def fixed_demo(matched: Match, grid_points: int, title: str | None) -> EvaluationDemo:
    """Show the model as it is."""
    domain = Domain.of(matched.table, grid_points)
    sample = sample_of(matched, *(domain.offsets if domain else []))
    plots = Diagnostics(matched.y[sample.rows], matched.predictions[sample.rows], matched.y_name)
    heights = matched.predictor.predict_between(domain.grid) if domain else np.empty(0)
    fit, undrawn = fit_panel(plots, domain, sample, heights)
    own = kit.score_numbers(ols.scores(matched.y, matched.predictions), kit.noise_in(matched.y), "")
    return EvaluationDemo(
        title or title_of(matched),
        plots.columns(fit, beside_constant(matched, "model", own)),
        notes=[HOW_TO_READ, *matched.notes, *sample.notes, undrawn],
        steps=[
            *lesson.reading_the_errors(matched, plots, fit is not None),
            lesson.new_rows(matched),
        ],
        positions=matched.rows[sample.rows],
    )

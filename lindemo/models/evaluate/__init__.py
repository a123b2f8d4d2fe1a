"""Score any regression model, and show where it errs."""

from collections.abc import Mapping
from typing import Any

from lindemo.models.domain import check_grid_points
from lindemo.models.evaluate.fixed import fixed_demo
from lindemo.models.evaluate.linear import as_linear
from lindemo.models.evaluate.refitted import refitted_demo
from lindemo.models.evaluate.tunable import tunable_demo
from lindemo.models.evaluate.view import EvaluationDemo
from lindemo.models.libraries import read_fitted, read_model
from lindemo.models.matching import match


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

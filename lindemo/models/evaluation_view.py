"""What every kind of `evaluate_model` demo has: the rows, the constant model and the layout."""

from typing import Any

import numpy as np

from lindemo import live
from lindemo.demos.shared.rounding import noise_in
from lindemo.inputs import read_raw
from lindemo.inputs.tables import Table
from lindemo.kit.sample import drawn_rows, sample_notes
from lindemo.maths import ols
from lindemo.maths.ols import Array
from lindemo.models.diagnostics import Diagnostics
from lindemo.models.domain import Domain
from lindemo.models.model import Model, x_columns
from lindemo.models.score_table import count_rows, numbers, score_table

#: Each point is drawn in three panels.
MAX_DRAWN = 2000


class EvaluationView:
    """A model's rows (`table` and `y`), of which those at `drawn` are plotted."""

    def __init__(self, model: Model, data: Any, y: Any, x: Any, grid_points: int) -> None:
        self.problem = problem = read_raw(data, y, x)
        self.model, self.table, self.y = model, x_columns(problem, data), problem.y
        self.title = f"{model.name}, predicting {problem.y_name}"
        self.drawn = drawn_rows(problem.n, MAX_DRAWN)
        self.domain = Domain.of(self.table, grid_points)
        self.noise = noise_in(self.y)
        self.constant = ols.scores(self.y, np.full(problem.n, self.y.mean()))
        self.notes = [*problem.notes, *sample_notes(problem.n, MAX_DRAWN)]

    def rows(self, which: Any) -> Table:
        return Table(self.table.frame.iloc[which], self.table.labelled)

    def heights(self, model: Model) -> Array:
        """Predict on the grid, if there is one."""
        return model.predict_between(self.domain.grid) if self.domain else np.empty(0)

    def gap(self, mse: float, best: float) -> float:
        """Return how far an MSE is above the best, or 0 if that is too little to show."""
        return mse - best if mse - best > 1e-6 * best + self.noise**2 else 0.0

    def shown(self, scores: Any) -> dict[str, live.Number]:
        return numbers(scores, self.noise, "")

    def beside_constant(self, shown: Any, heading: Any = "model", **labels: Any) -> live.Table:
        """Set scores on all the rows beside the constant model's, and say which rows those are."""
        n = self.problem.n
        known = self.model.was_fitted_to(self.table, self.y)
        rows = count_rows(n, "training") if known else f"the {count_rows(n)} given"
        self.notes.append("Scores on a model's own training rows flatter it.")
        columns = {heading: shown, "constant": numbers(self.constant, self.noise, "constant_")}
        return score_table(f"On {rows}", columns, **labels)

    def panels(
        self,
        predicted: Any,
        heights: Any,
        *scores: live.Part,
        room: float = 1,
        held_out: Any = None,
    ) -> list[list[Any]]:
        """Lay out the plots of the drawn rows' predictions, with `room` for residuals to grow."""
        y = self.y[self.drawn]
        reach = room * np.abs(y - live.evaluate(predicted)).max()
        # A perfect fit gives no scale, and a refit may do as badly as the constant model.
        if reach <= room * self.noise or held_out is not None:
            reach = max(reach * (reach > self.noise), np.abs(y - y.mean()).max())
        plots = Diagnostics(y, predicted, self.problem.y_name, reach, held_out)
        fit = None
        if self.domain and np.isfinite(live.evaluate(heights)).any():
            fit = plots.fit(self.domain, self.drawn, heights)
        elif self.domain:
            self.notes.append("The model does not predict between the rows, so it is not drawn.")
        self.notes.append("Drag in a 2D plot to select points.")
        return plots.columns(fit, scores)


class EvaluationDemo(live.Demo):
    """A model's scores (`mae`, `rmse`, `mse` and `r2`), and plots of its errors."""

    def __init__(self, *args: Any, view: EvaluationView, **kwargs: Any) -> None:
        self._positions = view.problem.rows[view.drawn]
        super().__init__(*args, wide=True, **kwargs)

    @property
    def selected_rows(self) -> list[int]:
        """The selected points' positions in the data, for `data.iloc[...]`."""
        return self._positions[list(self.selected)].tolist()

"""What every kind of evaluation shows: its rows, its scores and the model over the data."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lindemo import kit, live
from lindemo.live import Value
from lindemo.maths import ols
from lindemo.models.domain import Domain
from lindemo.models.evaluate.diagnostics import Diagnostics
from lindemo.models.matching import Match
from lindemo.models.sample import Sample, count_rows

HOW_TO_READ = (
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


def title_of(matched: Match) -> str:
    """Name the model, and what it is scored on."""
    return f"{matched.model.name}, predicting {matched.y_name}"


def sample_of(matched: Match, *leverage: ols.Array) -> Sample:
    """Choose the rows to draw, with the worst misses and the most outlying rows among them."""
    y, predictions = matched.y, matched.predictions
    return Sample(len(y), y - predictions, y - y.mean(), predictions - y.mean(), *leverage)


def fit_panel(
    plots: Diagnostics, domain: Domain | None, sample: Sample, heights: Value
) -> tuple[live.Panel | None, str | None]:
    """Draw the model over its one or two columns, or say why that cannot be done."""
    if domain is None:
        return None, None
    if not np.isfinite(live.evaluate(heights)).any():
        return None, "The model does not predict between the rows, so it is not drawn."
    return plots.over(domain, sample.rows, heights), None


def beside_constant(
    matched: Match, heading: live.Words, shown: Mapping[str, live.Number], **labels: live.Words
) -> live.Table:
    """Set scores on all the rows beside the constant model's, and say which rows those are."""
    y, n = matched.y, len(matched.y)
    rows = count_rows(n, "training") if matched.on_training_rows else f"the {count_rows(n)} given"
    constant = kit.score_numbers(ols.scores(y, np.full(n, y.mean())), kit.noise_in(y), "constant_")
    return kit.score_table({heading: shown, "constant": constant}, f"On {rows}", **labels)

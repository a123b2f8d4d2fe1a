"""A linear model over its data: a line, a plane, or observed against predicted."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.demos.shared.weights import Weights
from lindemo.kit import colors, marks
from lindemo.kit.sample import MAX_DRAWN, drawn_rows, sample_notes
from lindemo.live.ranges import padded

ASPECT = 1.6
#: More squares than this hide each other and the data.
MAX_SQUARES = 100
BOX = {"x": 1.0, "y": 1.0, "z": 0.75}


def camera(rise: Any) -> dict[str, Any]:
    """Look at a sheet that rises by these two amounts from its lowest corner, to see its face."""
    # Standing further along the gentler direction shows the steeper one in profile.
    reach = np.array([0.85, 1.55] if abs(rise[0]) >= abs(rise[1]) else [1.55, 0.85])
    x, y = np.where(np.greater(rise, 0), -reach, reach)
    return {"eye": {"x": x, "y": y, "z": 0.45}, "center": {"x": 0, "y": 0, "z": -0.13}}


class FitView:
    """The `panel` that suits the number of features, with its `controls`, `buttons` and `notes`.

    `squares` offers residual squares for a line. A narrow panel needs a `scale` under 1, to keep a
    plane's axis titles in view. `extra` traces are drawn last, and other keywords go to the panel.
    """

    def __init__(
        self,
        weights: Weights,
        *,
        squares: bool = False,
        limit: int = MAX_DRAWN,
        scale: float = 1,
        extra: Sequence[marks.Trace] = (),
        **options: Any,
    ) -> None:
        self.weights, problem = weights, weights.problem
        rows = drawn_rows(problem.n, limit)
        self.features, self.y = problem.features[rows], problem.y[rows]
        self.predicted = weights.predict(self.features)
        self.names, self.y_name = problem.names, problem.y_name
        self.notes = sample_notes(problem.n, limit)
        self.box = {axis: scale * side for axis, side in BOX.items()}
        self.controls: list[live.Part] = []
        self.buttons: list[live.Button] = []
        # The axes hold still, with room for the data, the first model and the best one.
        start, best = live.evaluate(self.predicted), weights.best.predict(self.features)
        self.heights = padded(self.y, start, best)

        views = {1: lambda: self._line(squares), 2: self._plane}
        traces, settings = views.get(len(self.names), self._against_predicted)()
        self.panel = live.Panel([*traces, *extra], **settings | options)

    def _span(self, column: int) -> list[float]:
        # A model with no intercept is tied to the origin, which is worth seeing.
        return padded(self.features[:, column], [] if self.weights.problem.intercept else [0])

    def _line(self, offer_squares: bool) -> tuple[list[marks.Trace], dict[str, Any]]:
        x, y, weights = self.features[:, 0], self.y, self.weights
        ends = np.array(self._span(0))
        traces = [
            marks.points(x, y, name="data"),
            marks.sticks(x, y, to=self.predicted, name="residuals"),
        ]
        if offer_squares:
            some = drawn_rows(len(y), MAX_SQUARES)
            label = "Show squares" if len(some) == len(y) else f"Show {len(some)} squares"
            shown = live.Toggle("squares", label=label)
            self.controls.append(shown)
            x_per_y = np.ptp(ends) / np.ptp(self.heights) / ASPECT
            traces.append(
                marks.squares(x[some], y[some], self.predicted[some], x_per_y, visible=shown)
            )
        traces.append(marks.curve(ends, weights.predict(ends[:, None]), name="your line"))
        return [*traces, *self._pivot_mark()], dict(
            x=dict(title=self.names[0], range=list(ends)),
            y=dict(title=self.y_name, range=self.heights),
            aspect=ASPECT if offer_squares else None,
            description=f"{self.y_name} against {self.names[0]}, with your line and its residuals",
        )

    def _plane(self) -> tuple[list[marks.Trace], dict[str, Any]]:
        (x1, x2), y, predicted = self.features.T, self.y, self.predicted
        spans = [self._span(0), self._span(1), self.heights]
        across, along = (np.linspace(low, high, 6) for low, high in spans[:2])
        sheet = self.weights.predict(marks.grid(across, along)).reshape(6, 6)
        above, below = (
            np.where(y >= predicted, predicted, np.nan),
            np.where(y < predicted, predicted, np.nan),
        )
        dash = "dash" if len(y) <= 100 else "solid"
        traces = [
            marks.points(x1, x2, y, name="data"),
            marks.sticks(
                x1, x2, y, to=below, color=colors.RESIDUAL_BELOW, dash=dash, name="below it"
            ),
            marks.surface(across, along, sheet, name="your plane", opacity=0.3),
            marks.sticks(x1, x2, y, to=above, name="above it"),
        ]
        self.buttons.append(live.Button("edge_on", "Edge-on", camera=self._edge_on(spans)))
        titles = [*self.names, self.y_name]
        return [*traces, *self._pivot_mark()], dict(
            {a: dict(title=t, range=s) for a, t, s in zip("xyz", titles, spans, strict=True)},
            layout={
                "scene": {
                    "aspectratio": self.box,
                    "camera": camera(self.weights.best.slopes * np.ptp(spans, axis=1)[:2]),
                }
            },
            description=f"{self.y_name} against {' and '.join(self.names)}, with your plane",
        )

    def _edge_on(self, spans: list[list[float]]) -> dict[str, Any]:
        """Place the camera in the plane, looking along its level lines."""
        # The camera's coordinates put the box about the origin, with the sides in `box`.
        middle, unit = (
            np.mean(spans, axis=1),
            np.array([*self.box.values()]) / np.ptp(spans, axis=1),
        )
        height = (self.weights.predict(middle[None, :2])[0] - middle[2]) * unit[2]
        rise = self.weights.slopes / unit[:2]
        angle = np.arctan2(rise[1], rise[0]) - np.pi / 2
        eye = {"x": 1.9 * np.cos(angle), "y": 1.9 * np.sin(angle), "z": height}
        return {"eye": eye, "center": {"x": 0, "y": 0, "z": height}, "up": {"x": 0, "y": 0, "z": 1}}

    def _pivot_mark(self) -> list[marks.Trace]:
        pivot, centre = self.weights.pivot, self.weights.best.means[None]
        if pivot is None:
            return []
        at = *centre.T, self.weights.predict(centre)
        return [
            marks.points(
                *at,
                color=colors.MODEL,
                size=11 if len(at) == 2 else 6,
                symbol="diamond",
                name="pivot",
                visible=pivot,
            )
        ]

    def _against_predicted(self) -> tuple[list[marks.Trace], dict[str, Any]]:
        ends, predicted = np.array(self.heights), self.predicted
        traces = [
            marks.curve(ends, ends, width=2, name="observed = predicted"),
            marks.sticks(predicted, self.y, to=predicted, name="residuals"),
            marks.points(predicted, self.y, name="data"),
        ]
        return traces, dict(
            x=dict(title=f"predicted {self.y_name}, {notation.current().h}", range=self.heights),
            y=dict(title=f"observed {self.y_name}", range=self.heights),
            description=f"Observed against predicted {self.y_name}, with the residuals",
        )

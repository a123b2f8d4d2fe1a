"""A model over its data: a line or curves, a plane or surface, or observed against predicted."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lindemo import live, notation
from lindemo.kit import colors, marks
from lindemo.kit.grips import handles
from lindemo.kit.ground import Ground
from lindemo.kit.model import Model
from lindemo.kit.sample import drawn_rows
from lindemo.kit.weights import Weights
from lindemo.live import Formula
from lindemo.live.panel import BOX
from lindemo.live.ranges import padded
from lindemo.maths.ols import Array

ASPECT = 1.6
#: More squares than this hide each other and the data.
MAX_SQUARES = 100


def camera(rise: Sequence[float] | Array) -> dict[str, Any]:
    """Look at a sheet that rises by these two amounts from its lowest corner, to see its face.

    >>> float(camera([2, 1])["eye"]["y"])
    -1.55
    """
    # Standing further along the gentler direction shows the steeper one in profile.
    reach = np.array([0.85, 1.55] if abs(rise[0]) >= abs(rise[1]) else [1.55, 0.85])
    x, y = np.where(np.greater(rise, 0), -reach, reach)
    return {"eye": {"x": x, "y": y, "z": 0.45}, "center": {"x": 0, "y": 0, "z": -0.13}}


class FitView:
    """The `panel` that suits a model's table, with a `control` that goes with it, or None.

    One numeric column gives a line or curve, or one for each group; two give a plane or surface;
    anything else gives observed against predicted. `shape` names which, and `model_marks` and
    `residual_marks` list the traces, for a lesson. If the model is `Weights`, it can be grabbed.

    `extra` traces are drawn last. `squares` offers a square on each of a line's residuals.
    `residuals=False` leaves out the sticks. `also` has more heights for the axis to hold. Other
    keywords go to the panel.

    >>> from lindemo.kit import read
    >>> FitView(Weights(read({"x": [0, 1, 2], "y": [1, 3, 4]}, "y"))).shape
    'line'
    """

    def __init__(
        self,
        model: Model,
        *extra: marks.Trace | None,
        squares: bool = False,
        residuals: bool = True,
        name: str | None = None,
        also: ArrayLike = (),
        **options: Any,
    ) -> None:
        if not isinstance(model, Model):
            raise TypeError(
                f"FitView takes a model, not a {type(model).__name__}. Make one first: "
                "kit.Weights(table) or kit.Model(table, w)."
            )
        self.model, table = model, model.table
        self._ground, self._y = Ground(table), live.array(table.y[table.drawn])
        self.shape = self._ground.shape
        self._name = name or f"{'your' if isinstance(model, Weights) else 'the'} {self.shape}"
        # The axes hold still, with room for the data, the first model and the best one.
        seen = (table.y[table.drawn], (table.y - table.best.residuals)[table.drawn])
        low, high = padded(*seen, margin=2)
        first = np.clip(np.append(live.evaluate(model.predicted), also), low, high)
        self.heights = padded(*seen, first)
        self.control: live.Part | None = None
        self.model_marks: list[marks.Trace] = []
        self.residual_marks: list[marks.Trace] = []
        draw = (self._against_predicted, self._curves, self._surface)[len(self._ground.names)]
        self._squares = squares
        traces, settings = draw()
        if not residuals:
            traces = [t for t in traces if not any(t is r for r in self.residual_marks)]
            self.residual_marks = []
        if isinstance(model, Weights) and self._ground.names:
            ground = self._ground
            settings["gesture"] = handles(model, ground.names, ground.reach, self._over)
        self.panel = live.Panel([*traces, *extra], name="fit", **settings | options)

    def _over(self, places: Array, group: int = 0) -> Formula:
        return self.model.predict(self._ground.features(places, group))

    def _curves(self) -> tuple[list[marks.Trace], dict[str, Any]]:
        ground, y, predicted, table = self._ground, self._y, self.model.predicted, self.model.table
        (values,), (x_name,), (span,) = ground.values, ground.names, ground.spans
        x, line = live.array(values), ground.line(2 if ground.straight else 120)
        self.residual_marks = [marks.sticks(x, y, to=predicted, name="residuals")]
        if self._squares:
            some = drawn_rows(len(values), MAX_SQUARES, table.best.residuals[table.drawn])
            label = "Show squares" if len(some) == len(values) else f"Show {len(some)} squares"
            self.control = shown = live.Toggle("squares", label=label)
            x_per_y = np.ptp(span) / np.ptp(self.heights) / ASPECT
            tiles = marks.squares(values[some], y[some], predicted[some], x_per_y, visible=shown)
            self.residual_marks.append(tiles)
        if ground.groups:
            points, self.model_marks = self._by_group(line)
        else:
            points = [marks.points(values, table.y[table.drawn], name="data")]
            self.model_marks = [marks.curve(line, self._over(line[:, None]), name=self._name)]
        return [*points, *self.residual_marks, *self.model_marks], dict(
            x=dict(title=x_name, range=list(span)),
            y=dict(title=table.y_name, range=self.heights),
            aspect=ASPECT if self._squares else None,
            description=f"{table.y_name} against {x_name}, with {self._name}",
        )

    def _by_group(self, line: Array) -> tuple[list[marks.Trace], list[marks.Trace]]:
        """Colour the points by group; each gets its own curve once the model tells them apart."""
        table, groups, (x,) = self.model.table, self._ground.groups, self._ground.values
        y, size = table.y[table.drawn], marks.points(x, x)["marker"]["size"]
        overs = live.array([self._over(line[:, None], k) for k in range(len(groups))])
        apart = np.max(np.ptp(overs, axis=0)) > 1e-9 * np.ptp(self.heights)
        points, curves = [], [marks.curve(line, overs[0], color=colors.DATA, visible=~apart)]
        for (level, rows), over, color in zip(groups.items(), overs, colors.SERIES, strict=False):
            points.append(marks.points(x[rows], y[rows], color=color, size=size, name=level))
            curves.append(marks.curve(line, over, color=color, width=2.5, visible=apart))
        return points, curves

    def _surface(self) -> tuple[list[marks.Trace], dict[str, Any]]:
        ground, y, predicted, table = self._ground, self._y, self.model.predicted, self.model.table
        count = 6 if ground.straight else 21
        across, along = (np.linspace(low, high, count) for low, high in ground.reach)
        sheet = self._over(marks.grid(across, along)).reshape(count, count)
        self.model_marks = [marks.surface(across, along, sheet, name=self._name, opacity=0.3)]
        at = *map(live.array, ground.values), y
        below = dict(color=colors.RESIDUAL_BELOW, dash="dash" if len(y) <= 100 else "solid")
        self.residual_marks = [
            marks.sticks(
                *at, to=np.where(y < predicted, predicted, np.nan), name="below it", **below
            ),
            marks.sticks(*at, to=np.where(y < predicted, np.nan, predicted), name="above it"),
        ]
        spans = np.vstack([ground.spans, self.heights])
        if ground.straight:
            self.control = live.Button("edge_on", "Edge-on", camera=self._edge_on(spans))
        fitted = (table.y - table.best.residuals)[table.drawn]
        rise = [(each - each.mean()) @ fitted / (np.ptp(each) or 1) for each in ground.values]
        points = marks.points(*ground.values, table.y[table.drawn], name="data")
        titles = [*ground.names, table.y_name]
        return [points, *self.model_marks, *self.residual_marks], dict(
            {a: dict(title=t, range=list(s)) for a, t, s in zip("xyz", titles, spans, strict=True)},
            layout={"scene": {"camera": camera(rise)}},
            description=f"{table.y_name} against {' and '.join(ground.names)}, with {self._name}",
        )

    def _edge_on(self, spans: Array) -> dict[str, Any]:
        """Place the camera in the plane, looking along its level lines."""
        # The camera's coordinates put the box about the origin.
        middle, unit = np.mean(spans, axis=1), np.array([*BOX.values()]) / np.ptp(spans, axis=1)
        height = (self._over(middle[None, :2])[0] - middle[2]) * unit[2]
        rise = self.model.slopes / unit[:2]
        angle = np.arctan2(rise[1], rise[0]) - np.pi / 2
        eye = {"x": 1.9 * np.cos(angle), "y": 1.9 * np.sin(angle), "z": height}
        return {"eye": eye, "center": {"x": 0, "y": 0, "z": height}, "up": {"x": 0, "y": 0, "z": 1}}

    def _against_predicted(self) -> tuple[list[marks.Trace], dict[str, Any]]:
        ends, predicted, y_name = self.heights, self.model.predicted, self.model.table.y_name
        self.model_marks = [marks.curve(ends, ends, width=2, name="observed = predicted")]
        self.residual_marks = [marks.sticks(predicted, self._y, to=predicted, name="residuals")]
        points = marks.points(predicted, self._y, name="data")
        return [*self.model_marks, *self.residual_marks, points], dict(
            x=dict(title=f"predicted {y_name}, {notation.current().h}", range=ends),
            y=dict(title=f"observed {y_name}", range=ends),
            description=f"Observed against predicted {y_name}",
        )

"""A model over its data: a line or curves, a plane or surface, or observed against predicted."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.kit import colors, marks
from lindemo.kit.data import Data
from lindemo.kit.grips import handles
from lindemo.kit.model import Model
from lindemo.kit.sample import drawn_rows
from lindemo.kit.weights import Weights
from lindemo.live import Formula, Value
from lindemo.live.ranges import padded
from lindemo.maths.ols import Array

ASPECT = 1.6
#: More squares than this hide each other and the data.
MAX_SQUARES = 100
_BOX = np.array([1.0, 1.0, 0.75])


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
    `residuals=False` leaves out the sticks. Other keywords go to the panel.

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
        **options: Any,
    ) -> None:
        self.model, table = model, model.table
        self._flat, self._y = _Flat(table), live.array(table.y[table.drawn])
        self.shape = self._flat.shape
        self._name = name or f"{'your' if isinstance(model, Weights) else 'the'} {self.shape}"
        # The axes hold still, with room for the data, the first model and the best one.
        seen = (table.y[table.drawn], (table.y - table.best.residuals)[table.drawn])
        first = np.clip(live.evaluate(model.predicted), *padded(*seen, margin=2))
        self.heights = padded(*seen, first)
        self.control: live.Part | None = None
        self.model_marks: list[marks.Trace] = []
        self.residual_marks: list[marks.Trace] = []
        draw = (self._against_predicted, self._curves, self._surface)[len(self._flat.names)]
        self._squares = squares
        traces, settings = draw()
        if not residuals:
            traces = [t for t in traces if not any(t is r for r in self.residual_marks)]
            self.residual_marks = []
        if isinstance(model, Weights) and self._flat.names:
            flat = self._flat
            settings["gesture"] = handles(model, flat.names, flat.reach, self._over)
        self.panel = live.Panel([*traces, *extra], name="fit", **settings | options)

    def _over(self, places: Array, group: int = 0) -> Formula:
        return self.model.predict(self._flat.features(places, group))

    def _curves(self) -> tuple[list[marks.Trace], dict[str, Any]]:
        flat, y, predicted, table = self._flat, self._y, self.model.predicted, self.model.table
        (values,), (x_name,), (span,) = flat.values, flat.names, flat.spans
        x, line = live.array(values), np.linspace(*flat.reach[0], 2 if flat.straight else 120)
        self.residual_marks = [marks.sticks(x, y, to=predicted, name="residuals")]
        if self._squares:
            some = drawn_rows(len(values), MAX_SQUARES, table.best.residuals[table.drawn])
            label = "Show squares" if len(some) == len(values) else f"Show {len(some)} squares"
            self.control = shown = live.Toggle("squares", label=label)
            x_per_y = np.ptp(span) / np.ptp(self.heights) / ASPECT
            tiles = marks.squares(values[some], y[some], predicted[some], x_per_y, visible=shown)
            self.residual_marks.append(tiles)
        if flat.groups:
            points, size = [], marks.points(values, y)["marker"]["size"]
            for k, (level, rows) in enumerate(flat.groups.items()):
                color, at = colors.SERIES[k], (values[rows], table.y[table.drawn][rows])
                points.append(marks.points(*at, color=color, size=size, name=level))
                over = self._over(line[:, None], k)
                self.model_marks.append(marks.curve(line, over, color=color, width=2.5))
        else:
            points = [marks.points(values, table.y[table.drawn], name="data")]
            self.model_marks = [marks.curve(line, self._over(line[:, None]), name=self._name)]
        return [*points, *self.residual_marks, *self.model_marks], dict(
            x=dict(title=x_name, range=list(span)),
            y=dict(title=table.y_name, range=self.heights),
            aspect=ASPECT if self._squares else None,
            description=f"{table.y_name} against {x_name}, with {self._name}",
        )

    def _surface(self) -> tuple[list[marks.Trace], dict[str, Any]]:
        flat, y, predicted, table = self._flat, self._y, self.model.predicted, self.model.table
        count = 6 if flat.straight else 21
        across, along = (np.linspace(low, high, count) for low, high in flat.reach)
        sheet = self._over(marks.grid(across, along)).reshape(count, count)
        self.model_marks = [marks.surface(across, along, sheet, name=self._name, opacity=0.3)]
        at = *map(live.array, flat.values), y
        below = dict(color=colors.RESIDUAL_BELOW, dash="dash" if len(y) <= 100 else "solid")
        self.residual_marks = [
            marks.sticks(
                *at, to=np.where(y < predicted, predicted, np.nan), name="below it", **below
            ),
            marks.sticks(*at, to=np.where(y < predicted, np.nan, predicted), name="above it"),
        ]
        spans = np.vstack([flat.spans, self.heights])
        if flat.straight:
            self.control = live.Button("edge_on", "Edge-on", camera=self._edge_on(spans))
        fitted = (table.y - table.best.residuals)[table.drawn]
        rise = [(each - each.mean()) @ fitted / (np.ptp(each) or 1) for each in flat.values]
        points = marks.points(*flat.values, table.y[table.drawn], name="data")
        titles = [*flat.names, table.y_name]
        return [points, *self.model_marks, *self.residual_marks], dict(
            {a: dict(title=t, range=list(s)) for a, t, s in zip("xyz", titles, spans, strict=True)},
            layout={"scene": {"camera": camera(rise)}},
            description=f"{table.y_name} against {' and '.join(flat.names)}, with {self._name}",
        )

    def _edge_on(self, spans: Array) -> dict[str, Any]:
        """Place the camera in the plane, looking along its level lines."""
        # The camera's coordinates put the box about the origin.
        middle, unit = np.mean(spans, axis=1), _BOX / np.ptp(spans, axis=1)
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


class _Flat:
    """The none, one or two of the caller's own columns over which a table's model can be drawn.

    `spans` are their axes' ranges, and `reach` is the part of those on which the model is drawn.
    """

    def __init__(self, table: Data) -> None:
        self._problem = problem = table.problem
        variables, levels = problem.variables, problem.groups
        count = 0 if levels is None else len(levels.categories)
        room = (1, 2) if not count else (1,) if count <= len(colors.SERIES) else ()
        drawable = len(variables) in room and table.offset is None
        self.names = tuple(variables) if drawable else ()
        self.values = [variables[name][table.drawn] for name in self.names]
        self.straight = self.names == table.names
        self.groups: dict[str, Array] = {}
        self._examples = [0]
        if drawable and levels is not None:
            codes = levels.codes
            self.groups = {
                level: codes[table.drawn] == k for k, level in enumerate(levels.categories)
            }
            self._examples = [int(np.argmax(codes == k)) for k in range(count)]
        # A model with no intercept is tied to the origin, which is worth seeing.
        origin = [0] if self.straight and not table.intercept else []
        self.spans = np.array([padded(each, origin) for each in self.values])
        # A transform such as a log may not exist beyond the data.
        within = np.array([[each.min(), each.max()] for each in self.values])
        self.reach = self.spans if self.straight else within

    @property
    def shape(self) -> str:
        if len(self.names) == 1:
            return "line" if self.straight or self._is_linear() else "curve"
        return "model" if not self.names else "plane" if self.straight else "surface"

    def _is_linear(self) -> bool:
        low, middle, high = self.features(np.linspace(*self.reach[0], 3)[:, None], 0)
        return bool(np.allclose(low + high, 2 * middle, rtol=1e-9, atol=0))

    def features(self, places: Array, group: int) -> Value:
        """Return the (m, d) features at (m, k) places, for one of the groups."""
        if self.straight:
            return places
        values = dict(zip(self.names, places.T, strict=True))
        return self._problem.features_at(values, self._examples[group])

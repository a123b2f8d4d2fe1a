"""A model with made features, over its data: curves, a surface, or observed against predicted."""

from typing import Any

import numpy as np

from lindemo import live
from lindemo.demos.shared.fit_view import BOX, camera
from lindemo.demos.shared.terms import Terms
from lindemo.kit import colors, marks
from lindemo.live.ranges import padded
from lindemo.maths.ols import Array

#: Grid points along each axis, by the number of numeric columns.
GRID = {1: 120, 2: 25}


class CurvedView:
    """The `panel` and `notes` for these `rows`, given formulas for the weights and `predicted`."""

    def __init__(self, terms: Terms, rows: Any, weights: Any, predicted: Any) -> None:
        self.terms, self.problem, self.rows, self.weights = terms, terms.problem, rows, weights
        self.features, self.y = self.problem.features[rows], self.problem.y[rows]
        self.up: dict[str, Any] = dict(title=self.problem.y_name, range=padded(self.y, margin=0.12))
        self.notes: list[str] = []
        bent = self._bent() if len(terms.numeric) in GRID else None
        self.panel = bent or live.Panel(
            [
                marks.curve(
                    self.up["range"], self.up["range"], width=2, name="observed = predicted"
                ),
                marks.points(predicted, self.y, name="data"),
            ],
            x={**self.up, "title": f"predicted {self.problem.y_name}"},
            y=self.up,
            weight=1.4,
            description=f"Observed against predicted {self.problem.y_name}",
        )

    def _bent(self) -> live.Panel | None:
        """Draw the model on a grid, for the commonest levels of any text columns."""
        numeric, names = self.terms.numeric, self.problem.names
        at = self.features[:, numeric].T
        lines = [np.linspace(each.min(), each.max(), GRID[len(numeric)]) for each in at]
        grid = lines[0][:, None] if len(numeric) == 1 else marks.grid(*lines)

        levels = self.features.copy()
        levels[:, numeric] = 0
        kinds, kind_of, counts = np.unique(levels, axis=0, return_inverse=True, return_counts=True)
        most = len(colors.SERIES) if len(numeric) == 1 else 1
        common = np.argsort(-counts, kind="stable")[:most]
        # One-hot rows sort with the baseline first and the other levels backwards.
        common = np.array(sorted(common, key=lambda k: tuple(kinds[k][::-1])))
        everywhere = np.repeat(kinds[common], len(grid), axis=0)
        everywhere[:, numeric] = np.tile(grid, (len(common), 1))
        if (design := self._design(everywhere)) is None:
            return None
        heights = (design @ self.weights).reshape(len(common), -1)
        table = self.terms.table(kinds[common])
        text = [source.label for source in self.problem.encoding.sources if source.levels]
        labels = [", ".join(row) for row in table[text].to_numpy()]
        if len(kinds) > most:
            first = ", ".join(f"{label} = {table[label][0]}" for label in text)
            where = first if most == 1 else f"the {most} commonest groups"
            self.notes.append(f"The model is drawn only for {where}.")

        axes = [
            dict(title=names[j], range=padded(each)) for j, each in zip(numeric, at, strict=True)
        ]
        about = f"{self.problem.y_name} against {' and '.join(names[j] for j in numeric)}"
        options: dict[str, Any] = dict(weight=1.4, description=f"{about}, with the fitted model")
        if len(numeric) == 2:
            sheet = heights.reshape(len(lines[1]), len(lines[0]))
            rise = [(each - each.mean()) @ self.y / (np.ptp(each) or 1) for each in at]
            return live.Panel(
                [
                    marks.points(*at, self.y, name="data"),
                    marks.surface(lines[0], lines[1], sheet, name="fit"),
                ],
                x=axes[0],
                y=axes[1],
                z=self.up,
                layout={
                    "scene": {
                        "aspectratio": {a: 0.92 * side for a, side in BOX.items()},
                        "camera": camera(rise),
                    }
                },
                **options,
            )
        others = ~np.isin(kind_of.ravel(), common) | (len(kinds) == 1)
        traces = [marks.points(at[0][others], self.y[others])]
        if len(kinds) == 1:
            traces.append(marks.curve(lines[0], heights[0], name="fit"))
        else:
            traces += self._by_level(
                at[0], lines[0], heights, kind_of.ravel() == common[:, None], labels
            )
        return live.Panel(traces, x=axes[0], y=self.up, **options)

    def _by_level(
        self, x: Array, line: Array, heights: Any, masks: Any, labels: list[str]
    ) -> list[marks.Trace]:
        """Colour the points by level; each level gets a curve once the model tells them apart."""
        apart = np.max(abs(heights - heights[0])) > 1e-9 * np.ptp(self.up["range"])
        traces = [marks.curve(line, heights[0], color=colors.DATA, visible=~apart)]
        size = marks.points(x, self.y)["marker"]["size"]
        for height, mask, label, color in zip(heights, masks, labels, colors.SERIES, strict=False):
            traces.append(marks.points(x[mask], self.y[mask], color=color, size=size, name=label))
            traces.append(marks.curve(line, height, color=color, width=2, visible=apart))
        return traces

    def _design(self, grid: Array) -> Array | None:
        """Make the features on a grid, or None if the caller's own do not extend to it."""
        count = len(self.features)
        try:
            columns = self.terms.extended(np.vstack([self.features, grid]))
        except ValueError:  # Such as a function that returns a ready-made column.
            return None
        # A function of a whole column, such as a rank, changes when rows are added.
        same = np.allclose(columns[:count], self.terms.columns[self.rows], rtol=1e-12, atol=0)
        return self.terms.design(columns[count:]) if same and np.isfinite(columns).all() else None

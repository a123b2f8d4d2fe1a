"""A demo's table: read, checked, fitted once, and with the rows to draw picked out."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from lindemo import notation
from lindemo.datasets import load_dataset
from lindemo.inputs import Problem, Wanted, is_formula, read_problem
from lindemo.kit.codes import code_notes
from lindemo.kit.rounding import format_within, noise_in
from lindemo.kit.sample import EXACT, MAX_DRAWN, Rows, drawn_rows, sample_notes, stands_for
from lindemo.live.ranges import padded
from lindemo.live.text import written
from lindemo.maths import ols
from lindemo.maths.closeness import Closeness, closeness
from lindemo.maths.inference import leverage
from lindemo.maths.ols import Array

#: Fewer rows are drawn of a wide table, so that a demo sends at most so many of its cells.
_MAX_CELLS = 20_000


class Data:
    """n rows of d features `X` and observations `y`, as `read` returns them.

    `names` and `y_name` are their names, `best` is their least-squares fit, `drawn` lists the rows
    to plot, and `notes` says what was done to the table.
    """

    def __init__(self, problem: Problem, limit: int = MAX_DRAWN, *sizes: Array) -> None:
        self.problem, self.intercept, self.n = problem, problem.intercept, problem.n
        self.X, self.y = problem.features, problem.y
        self.names, self.y_name = problem.names, problem.y_name
        #: Which of the problem's features are in X, and the slopes at which the others are held.
        self.free, self.held = np.arange(len(self.names)), np.zeros(len(self.names))
        #: Which of the problem's rows are in X and y.
        self.rows: Rows | slice = slice(None)
        #: What the held features add to each row's prediction.
        self.offset: Array | None = None
        self._limit, self._sizes, self._notes = limit, sizes, list(problem.notes)

    @property
    def x(self) -> Array:
        """The first feature, of shape (n,)."""
        return self.X[:, 0]

    @property
    def x_name(self) -> str:
        return self.names[0]

    @cached_property
    def best(self) -> ols.Solution:
        """The least-squares fit, with its `weights`, `slopes`, `residuals` and `mse`."""
        left = self.y if self.offset is None else self.y - self.offset
        return ols.solve(self.X, left, self.intercept)

    @cached_property
    def closeness(self) -> Closeness:
        """How far above the best MSE still counts as close."""
        return closeness(self.y, self.best)

    @cached_property
    def noise(self) -> float:
        """A size, in y's units, below which a number is rounding error."""
        return noise_in(self.y)

    @property
    def weight_numbers(self) -> list[int]:
        """Each weight's subscript: the intercept is 0, and slopes count from 1."""
        return [0] * self.intercept + (self.free + 1).tolist()

    @property
    def symbols(self) -> list[str]:
        """The weights' symbols in the notation in use, such as w₀ and w₁."""
        return [notation.current().weight(j) for j in self.weight_numbers]

    @property
    def weight_names(self) -> tuple[str, ...]:
        return (*self.problem.weight_names[: self.intercept], *self.names)

    @cached_property
    def sizes(self) -> tuple[Array, ...]:
        """The (n,) measures whose extremes are always drawn: residuals, leverage, y, any given."""
        return (
            self.best.residuals,
            leverage(self.best, self.X),
            self.y - self.y.mean(),
            *self._sizes,
        )

    @cached_property
    def drawn(self) -> Rows:
        """The rows to plot: all, or a sample with the largest residuals and leverage in it."""
        return drawn_rows(self.n, self.room, *(self.sizes if self.n > self.room else ()))

    @cached_property
    def stands_for(self) -> Array:
        """How many rows each drawn one stands for: the weights that estimate a sum over all."""
        return stands_for(self.n, self.drawn, *(self.sizes if self.n > self.room else ()))

    @property
    def notes(self) -> list[str]:
        """Sentences on the columns chosen, the rows left out and the sample drawn."""
        return self.notes_with(EXACT)

    def notes_with(self, claim: str) -> list[str]:
        """Return the notes with this `claim` in place of the usual one about a sample."""
        return [*self._notes, *sample_notes(self.n, self.room, claim)]

    def subset(self) -> "Data":
        """Keep only the drawn rows, for a demo whose numbers need every row in the page."""
        if len(self.drawn) == self.n:
            return self
        rows, few = self.drawn, self._copy()
        few.rows, few.n, few.X, few.y = rows, len(rows), self.X[rows], self.y[rows]
        few.offset = None if self.offset is None else self.offset[rows]
        few._sizes = tuple(size[rows] for size in self._sizes)
        few._notes.append(
            f"Using {few.n:,} of {self.n:,} rows: the most extreme, and others at random. "
            "The numbers are for these alone."
        )
        return few

    def narrowed(self, count: int, slopes: Array | None = None) -> "Data":
        """Keep the `count` features that matter most, and hold the rest at their best slopes.

        `slopes`, of shape (d,), holds them at other values.
        """
        d = len(self.names)
        if d <= count:
            return self
        at = "best" if slopes is None else "first"
        slopes = self.best.slopes if slopes is None else slopes
        effects = np.abs(slopes) * np.linalg.norm(self.best.factor, axis=0)
        free = np.sort(np.argsort(-effects, kind="stable")[:count])
        narrow, held = self._copy(), slopes.copy()
        held[free] = 0
        narrow.closeness, narrow.free, narrow.held = (
            self.closeness,
            self.free[free],
            self.held.copy(),
        )
        narrow.held[self.free] = held
        narrow.X = self.X[:, free]
        narrow.offset = self.X @ held + (0 if self.offset is None else self.offset)
        narrow.names = tuple(self.names[j] for j in free)
        others = (
            f"is held at its {at} value" if d == count + 1 else f"are held at their {at} values"
        )
        narrow._notes.append(
            f"The {count} slopes that matter most can be moved. The other {d - count:,} {others}."
        )
        return narrow

    def _copy(self) -> "Data":
        """Return the same table, with nothing yet worked out from it."""
        twin = Data(self.problem, self._limit)
        vars(twin).update({name: getattr(self, name) for name in vars(twin)}, _notes=[*self._notes])
        return twin

    @property
    def room(self) -> int:
        """The most rows that may be drawn."""
        return min(self._limit, max(_MAX_CELLS // (len(self.names) + 1), 200))


def require_table(table: object, taker: str) -> None:
    """Refuse anything but what `read` returns, such as the DataFrame itself."""
    if not isinstance(table, Data):
        raise TypeError(
            f"{taker} takes a table that has been read, not a {type(table).__name__}. "
            "Make one first: table = kit.read(data, y, x)."
        )


def read(
    data: Any,
    y: Any,
    x: Any = None,
    intercept: bool = True,
    *,
    features: Wanted | tuple[Wanted, Wanted] | None = "usable",
    default: tuple[Any, Any, Any] | None = None,
    limit: int = MAX_DRAWN,
    yes_no: bool = False,
) -> Data:
    """Read a demo's `(data, y, x)`, of which at most `limit` rows will be drawn.

    `features` is how many the demo can show, as a number or a range. With no `x`, that many are
    chosen; by default, every column that can be used. With 0, `x` only leaves out rows with gaps.
    A pair gives how many to choose, then how many `x` or a formula may make. `yes_no` reads y as
    0s and 1s. With no data, `default` gives the table or a shipped one's name, and its y and x.

    >>> table = read(None, None, features=1, default=("tips", "tip", "total_bill"))
    >>> table.n, table.x_name, table.best.weights.round(2)
    (244, 'total_bill', array([0.92, 0.11]))
    """
    if limit < 1:
        raise ValueError(f"limit is how many rows to draw, and must be 1 or more, not {limit}.")
    if data is None and default is not None:
        data = load_dataset(default[0]) if isinstance(default[0], str) else default[0]
        # Another y makes the usual x no better a choice than any other.
        y, x = (default[1], default[2] if x is None else x) if y is None else (y, x)
    if features == 0:
        y = data if y is None and np.ndim(data) == 1 else y
        x, features = [] if x is None and not is_formula(data, y) else x, None
    if isinstance(features, tuple):
        features = features[0] if x is None and not is_formula(data, y) else features[1]
    problem = read_problem(data, y, x, intercept, features=features, yes_no=yes_no)
    problem = replace(problem, notes=(*problem.notes, *code_notes(problem)))
    return Data(_split(problem) if yes_no else problem, limit)


def _split(problem: Problem) -> Problem:
    """Make a y of many numbers into a yes or no, by whether it is above its median."""
    values = np.unique(problem.y)
    if len(values) == 1:
        raise ValueError(f"{problem.y_name!r} is the same in all rows, and needs a yes and a no.")
    if values.tolist() == [0, 1]:
        return problem
    middle = min(float(np.median(problem.y)), values[-2])
    note = f"{problem.y_name} has many values, so it is split into yes and no at its median."
    name = f"{problem.y_name} > {written(middle, format_within(padded(values)))}"
    return replace(
        problem, y=(problem.y > middle).astype(float), y_name=name, notes=(*problem.notes, note)
    )

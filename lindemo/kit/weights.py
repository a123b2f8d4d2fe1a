"""A least-squares model that is tuned by hand, and the demo that holds one."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lindemo import live
from lindemo.kit.data import Data, require_table
from lindemo.kit.model import Model
from lindemo.kit.sliders import Pivot, Sliders
from lindemo.maths.ols import Array

MAX_SLIDERS = 12


class Weights(Sliders, Model):
    """A model whose weights are `sliders` named w0, w1, …, with ranges that suit the table.

    Past 12 weights, those that matter least are held still, and `table` has only the others.
    `start` gives all the first weights; by default the model starts flat. `pivot` is the first
    state of the "Pivot at the mean" toggle: None decides from the data, and "never" leaves it out.
    `gauges` puts a bar beside each slider that points the way to move it.

    >>> from lindemo.kit import read
    >>> weights = Weights(read({"x": [0, 1, 2], "y": [1, 3, 4]}, "y"))
    >>> [slider.name for slider in weights.sliders]
    ['w0', 'w1']
    """

    def __init__(
        self,
        table: Data,
        start: ArrayLike | None = None,
        *,
        pivot: Pivot = None,
        gauges: bool = True,
    ) -> None:
        require_table(table, "Weights")
        first = int(table.intercept)
        given = None if start is None else np.asarray(start, dtype=float)
        numbers = table.weight_numbers
        if given is not None and given.shape != (len(numbers),):
            raise ValueError(
                f"start needs {len(numbers)} weights ({', '.join(table.weight_names)}), "
                f"not {given.size}."
            )
        table = table.narrowed(MAX_SLIDERS - first, None if given is None else given[first:])
        if given is not None:
            given = given[np.isin(numbers, table.weight_numbers)]
        Sliders.__init__(self, table, table.best, table.closeness, given, pivot)
        Model.__init__(self, table, self.w)
        error = np.sqrt(self.mse + table.closeness.allowance)
        self.guide(self.untangled(self.xte(self.centred)), error, None, gauges)

    @property
    def notes(self) -> list[str]:
        """The table's notes, and whether its best weights are unique."""
        tied = "The columns are dependent, so many weights share the best MSE."
        return [*self.table.notes, *([tied] if self.table.best.rank < len(self.sliders) else [])]


class WeightsDemo(live.Demo):
    """A demo of `Weights`, whose `weights`, `mse` and `best_mse` can be read from Python.

    >>> from lindemo.kit import read
    >>> weights = Weights(read({"x": [0, 1, 2], "y": [1, 3, 4]}, "y"))
    >>> demo = WeightsDemo("A line", weights, controls=weights.controls)
    >>> demo.weights = [1, 1]
    >>> round(demo.mse, 3)
    0.667
    """

    def __init__(self, title: str, weights: Sliders, *args: Any, **kwargs: Any) -> None:
        table = weights.table
        self._places = np.array(table.weight_numbers) - (not table.intercept)
        self._held = np.hstack([[0.0] * table.intercept, table.held])
        self._sliders = [slider.name for slider in weights.sliders]
        values = kwargs.pop("values", {})
        if isinstance(weights, Model):
            values = {"mse": weights.mse, "best_mse": table.best.mse, **values}
        super().__init__(title, *args, values=values, **kwargs)

    @property
    def weights(self) -> Array:
        """All the weights, the intercept first. Assign a list to set them together."""
        values = self._held.copy()
        values[self._places] = [getattr(self, name) for name in self._sliders]
        values.flags.writeable = False  # Or `demo.weights[0] = 1` would silently move nothing.
        return values

    @weights.setter
    def weights(self, values: ArrayLike) -> None:
        given, count = np.ravel(values), len(self._held)
        if len(given) != count:
            names = f" ({', '.join(self._sliders)})" if count == len(self._sliders) else ""
            raise ValueError(f"weights needs {count} numbers{names}, not {len(given)}.")
        for place in np.setdiff1d(np.arange(count), self._places):
            if not np.isclose(given[place], self._held[place], rtol=1e-6, atol=0):
                raise ValueError(
                    f"weights[{place}] has no slider, and is held at {self._held[place].item()!r}. "
                    f"Only {', '.join(self._sliders)} can change."
                )
        self.set(**dict(zip(self._sliders, given[self._places].tolist(), strict=True)))
